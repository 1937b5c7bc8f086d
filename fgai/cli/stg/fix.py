"""`fgai stg fix`."""

from pathlib import Path
from typing import Annotated

import typer

from fgai.cli import options
from fgai.cli.output import say, say_json
from fgai.cli.stg.edit import DryRun


def fix(
    source: Annotated[Path, typer.Argument(metavar="SCENERY", help="A scenery folder, or an STG file.")],
    stands: Annotated[
        bool, typer.Option("--stands", help="Also add stands for the jetways to the folder's ground network.")
    ] = False,
    scenery: options.Scenery = None,
    dry_run: DryRun = False,
    as_json: options.Json = False,
) -> None:
    """Move the jetways that reach no stand, as `check` suggests."""
    from fgai.authoring.fix import fix
    from fgai.link.installation import find_installation

    installation = find_installation()
    fixes = fix(source, installation.scenery(scenery), installation.fg_root, stands, dry_run)
    left = sum(each.action == "none" for each in fixes)
    if as_json:
        say_json({"written": not dry_run, "jetways": [each._asdict() for each in fixes]})
    else:
        for name, action, stand, detail in fixes:
            done = {
                "move": f"moves {detail}, to serve stand {stand}",
                "add-stand": f"gets stand {stand}, {detail}",
            }
            say(f'"{name}" {done.get(action, f"still reaches no stand: {detail}")}.')
        done_or_not = f"Mended: {len(fixes) - left} of {len(fixes)}." if fixes else "Nothing to fix."
        say("Nothing was written." if dry_run and fixes else done_or_not)
    raise typer.Exit(int(left > 0))
