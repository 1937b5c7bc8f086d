"""`fgai airport`."""

from pathlib import Path
from typing import Annotated

import typer

from fgai.cli import options
from fgai.cli.output import say, say_json
from fgai.world.errors import FgaiError
from fgai.world.lines import Lines

app = typer.Typer(no_args_is_help=True, rich_markup_mode=None, help="Work with an airport's layout.")


@app.command()
def check(
    icao: Annotated[str, typer.Argument(metavar="ICAO", help="The airport's code, such as BIKF.")],
    scenery: options.Scenery = None,
    as_json: options.Json = False,
    out: options.Picture = None,
) -> None:
    """Show which stands and runways the traffic can use, and what is wrong."""
    format_ = out and options.picture_format(out)
    from fgai.authoring.airport_check import wording
    from fgai.authoring.airport_check.report import Finding, check_airport
    from fgai.cli.progress import working
    from fgai.files.airport.finding import AirportFinder
    from fgai.files.airport.reading import UnusableAirport
    from fgai.layout.model import Fault
    from fgai.link.installation import find_installation
    from stg_tools.files import write_atomically

    installation = find_installation()
    try:
        roots = installation.scenery(scenery)
        with working(f"Laying out {icao}, and trying its stands"):
            report = check_airport(
                icao, AirportFinder(roots, installation.fg_root, installation.data_folders())
            )
    except FgaiError as error:
        if not as_json:
            raise
        fault = error.fault if isinstance(error, UnusableAirport) else Fault("unknown", str(error))
        faults = [wording.finding_record(Finding(1, "error", fault))]
        say_json(
            {
                "icao": icao,
                "network": None,
                "valid": False,
                "reason": fault.cause,
                "runways": [],
                "stands": [],
                "jetways": [],
                "faults": faults,
            }
        )
        raise typer.Exit(1) from None
    if as_json:
        say_json(wording.record(report))
    else:
        say(Lines(wording.lines(report)))
    if out and format_:
        from fgai.authoring.airport_check.picture import draw_report

        write_atomically(out, draw_report(report, format_))
    if not as_json:
        say(f"The picture is {out}." if out else "Add --out PICTURE.png to see it drawn.")
    raise typer.Exit(1 if report.why_still else 0)


@app.command()
def export(
    icao: Annotated[str, typer.Argument(metavar="ICAO", help="The airport's code, such as KORD.")],
    out: Annotated[Path, typer.Option(metavar="DIR", file_okay=False, help="The scenery folder to write.")],
    scenery: options.Scenery = None,
    force: Annotated[bool, typer.Option("--force", help="Replace a ground network that is there.")] = False,
) -> None:
    """Write the layout in use as a ground network, for FlightGear and for you to refine."""
    from fgai.authoring.exports.groundnet import groundnet_path, write_groundnet
    from fgai.cli.progress import working
    from fgai.files.airport.finding import AirportFinder
    from fgai.link.installation import find_installation
    from stg_tools.files import write_atomically

    installation = find_installation()
    find = AirportFinder(installation.scenery(scenery), installation.fg_root, installation.data_folders())
    with working(f"Laying out {icao}"):
        airport = find(icao)
    file, data = groundnet_path(out, airport.icao), write_groundnet(airport)
    if not (airport.stands or airport.network.arcs):
        raise FgaiError(
            f"{airport.icao} has no stands or taxi lines to write. Draw some in its ground network."
        )
    if file.is_file() and not force and file.read_bytes() != data:
        raise FgaiError(f"{file} is there already. Choose another folder, or add --force to replace it.")
    write_atomically(file, data)
    say(f"Wrote {file}: {len(airport.stands)} stands and {len(airport.network.arcs)} arcs.")
    say(f"Put {out} first among FlightGear's scenery folders to use it.")
