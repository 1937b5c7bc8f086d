from fgai.cli.main import main

main()
