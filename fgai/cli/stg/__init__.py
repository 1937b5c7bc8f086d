"""`fgai stg`."""

from pathlib import Path
from typing import Annotated

import typer

from fgai.cli import options
from fgai.cli.stg import convert, edit, film, fix, plan, read, share

app = typer.Typer(no_args_is_help=True, help="Work on scenery.", rich_markup_mode=None)
app.command("list")(read.list_)
app.command()(read.check)
app.command()(fix.fix)
app.command()(plan.plan)
app.command()(film.film)
app.command()(edit.add)
app.command()(edit.move)
app.command()(edit.remove)
app.command()(convert.convert)
app.command()(share.export)
app.command()(share.diff)
app.command()(share.merge)


@app.command()
def adopt(
    icao: Annotated[str, typer.Argument(help="The airport's ICAO code, like BIKF.")],
    out: Annotated[
        Path | None,
        typer.Option(metavar="DIR", file_okay=False, help="The overlay's folder. [default: ICAO-overlay]"),
    ] = None,
    install: options.Install = False,
    scenery: options.Scenery = None,
    fill: Annotated[bool, typer.Option("--fill", help="Place new jetways at gates that have none.")] = False,
    stand: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Place new ones at this stand only. May repeat.")
    ] = None,
    bare: Annotated[bool, typer.Option("--bare", help="Write OBJECT_AI with no #! before it.")] = False,
    as_json: options.Json = False,
) -> None:
    """Write an overlay that turns an airport's static jetways into OBJECT_AI ones."""
    from fgai.authoring.adopt import adopt
    from fgai.link.installation import find_installation

    installation = find_installation()
    roots = convert.sources(installation, scenery)
    icao = icao.strip().upper()
    part = convert.installed_part(installation, "adopt", icao, out, install)
    out = part or out or Path(f"{icao}-overlay")
    stands = stand or ([] if fill else None)
    result = adopt(icao, out, roots, installation.fg_root, bare, True, stands)
    if part:
        result = convert.joined(installation, result)
    convert.report(result, as_json, scenery or (), installed=part is not None)
