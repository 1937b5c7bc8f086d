"""`fgai stg`."""

from pathlib import Path
from typing import Annotated

import typer

from fgai.cli import convert, options, stg_edit, stg_read

app = typer.Typer(no_args_is_help=True, help="Work on scenery.", rich_markup_mode=None)
app.command("list")(stg_read.list_)
app.command()(stg_read.check)
app.command()(stg_edit.add)
app.command()(stg_edit.move)
app.command()(stg_edit.remove)
app.command()(convert.convert)


@app.command()
def adopt(
    icao: Annotated[str, typer.Argument(help="The airport, like BIKF.")],
    out: Annotated[
        Path | None,
        typer.Option(metavar="DIR", file_okay=False, help="The overlay's folder. [default: ICAO-overlay]"),
    ] = None,
    scenery: options.Scenery = None,
    bare: Annotated[bool, typer.Option("--bare", help="Write OBJECT_AI with no #! before it.")] = False,
    as_json: options.Json = False,
) -> None:
    """Write an overlay that turns an airport's static jetways into OBJECT_AI ones."""
    from fgai.authoring.adopt import adopt
    from fgai.link.installation import find_installation

    installation = find_installation()
    roots = installation.scenery(scenery)
    out = out or Path(f"{icao.strip().upper()}-overlay")
    convert.report(adopt(icao, out, roots, installation.fg_root, bare, picture=True), as_json)
