"""`fgai route`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from fgai.cli import options
from fgai.cli.output import complain, say_json
from stg_tools.errors import FileError

if TYPE_CHECKING:
    from fgai.files.missions import CheckedGroup, CheckedMission

app = typer.Typer(no_args_is_help=True, rich_markup_mode=None, help="Work with the routes of a mission.")


@app.command()
def check(
    mission: Annotated[Path, typer.Argument(metavar="MISSION", help="A PropertyList or JSON file.")],
    scenery: options.Scenery = None,
    trust_missions: options.TrustMissions = False,
    as_json: options.Json = False,
) -> None:
    """Fly the mission with no simulator, to show each waypoint's speed and time, and what is wrong."""
    try:
        checked, unresolved = _load(mission, scenery or [], trust_missions)
    except FileError as error:
        if not as_json:
            raise
        fault = {"code": "unreadable", "waypoints": [], "message": str(error), **_place(error)}
        say_json({"valid": False, "groups": [], "errors": [fault]})
        raise typer.Exit(1) from None
    if as_json:
        report = {"valid": checked.valid, "groups": [_record(group) for group in checked.groups]}
        warnings = [{"message": str(each), **_place(each)} for each in unresolved]
        say_json(report | ({"warnings": warnings} if warnings else {}))
    else:
        from fgai.cli.route_table import show

        show(checked)
        for each in unresolved:
            complain(str(each))
    raise typer.Exit(0 if checked.valid else 1)


def _load(path: Path, scenery: list[Path], is_trusted: bool) -> tuple[CheckedMission, list[FileError]]:
    from fgai.bridge.trial.trials import Trials
    from fgai.cli.mission_warnings import warnings
    from fgai.cli.offline import with_overlay
    from fgai.cli.progress import working
    from fgai.files.airport.finding import AirportFinder
    from fgai.files.catalogue import new_simulation
    from fgai.files.missions import load_mission
    from fgai.files.terrain import TerrainFiles
    from fgai.link.installation import find_installation

    installation = find_installation()
    roots = installation.scenery(with_overlay(installation, scenery))
    airports = AirportFinder(roots, installation.fg_root, installation.data_folders())
    simulation = new_simulation(airports)
    simulation.trusts_missions, types = is_trusted, simulation.all_types()
    checked = load_mission(path, types, airports, simulation.parse_task, simulation.theatre.kinds)
    with working("Flying the mission"):
        checked = Trials(airports, TerrainFiles(roots)).judged(checked)
    return checked, [*warnings(simulation, [path], [checked.mission]), *checked.warnings]


def _record(group: CheckedGroup) -> dict[str, Any]:
    waypoints = [
        {
            "number": each.number,
            "type": each.type,
            "speed-kt": each.speed_kt,
            "time-s": each.time_s,
            "speed-locked": each.speed_locked,
            "time-locked": each.time_locked,
        }
        | ({"runway": group.runways[each.number]} if each.number in group.runways else {})
        | ({"stand": group.stands[each.number]} if each.number in group.stands else {})
        for each in group.waypoints
    ]
    errors = [
        {"code": error.code, "waypoints": error.waypoints, "message": error.message, **_place(fault)}
        for error, fault in zip(group.solution.errors, group.faults, strict=True)
    ]
    return {"name": group.plan.name, "waypoints": waypoints, "errors": errors}


def _place(fault: FileError) -> dict[str, Any]:
    return {"file": str(fault.file), "line": fault.line}
