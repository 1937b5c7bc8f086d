"""`fgai airport`."""

from typing import Annotated

import typer

from fgai.cli import options
from fgai.cli.output import say, say_json

app = typer.Typer(no_args_is_help=True, rich_markup_mode=None, help="Work with an airport's ground network.")


@app.command()
def check(
    icao: Annotated[str, typer.Argument(metavar="ICAO", help="The airport's code, such as BIKF.")],
    scenery: options.Scenery = None,
    as_json: options.Json = False,
) -> None:
    """Show what is wrong in an airport's files."""
    from fgai.files.airports import AirportFinder
    from fgai.link.installation import find_installation

    installation = find_installation()
    airport = AirportFinder(installation.scenery(scenery or []), installation.fg_root)(icao)
    if as_json:
        say_json({"icao": airport.icao, "problems": airport.problems})
    else:
        say("\n".join(airport.problems))
