"""A checked mission as tables. Users' text goes in as `Text`, so that rich reads no markup in it."""

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from fgai.cli.output import reporting
from fgai.files.missions import CheckedGroup, CheckedMission
from fgai.routes.mission import Waypoint
from fgai.world.clock import DAY_S, format_time


@reporting()
def show(checked: CheckedMission) -> None:
    console = Console(highlight=False, markup=False, emoji=False)
    for group in checked.groups:
        plan = group.plan
        console.print(
            _text(f"{plan.name}: {plan.units} x {plan.type}", "bold" if group.solution.valid else "red")
        )
        console.print(_table(group, checked.mission.start_time))
        for error, fault in zip(group.solution.errors, group.faults, strict=True):
            console.print(_text(f"{fault} [{error.code}]", "red"), soft_wrap=True)
        console.print()
    faults = sum(len(group.faults) for group in checked.groups)
    verdict = f"invalid: {faults} fault{'s' if faults > 1 else ''}" if faults else "valid"
    console.print(f"~ marks an estimate, ! a fault. The mission is {verdict}.")


def _table(group: CheckedGroup, start_time_s: float) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, padding=(0, 1, 0, 0))
    for heading in ("#", "Name", "Type", "Altitude ft", "Speed kt", "Time", "Locks"):
        words = heading in ("Name", "Type", "Locks")
        table.add_column(heading, justify="left" if words else "right", no_wrap=not words, overflow="fold")
    at_fault = {number for error in group.solution.errors for number in error.waypoints}
    for waypoint, solved in zip(group.plan.waypoint, group.waypoints, strict=True):
        number = waypoint.number
        speed = None if solved.speed_kt is None else f"{solved.speed_kt:.1f}"
        time = None if solved.time_s is None else format_time(round(start_time_s + solved.time_s) % DAY_S)
        place = [waypoint.name, waypoint.airport, group.stands.get(number), group.runways.get(number)]
        locks = {"speed": solved.speed_locked, "time": solved.time_locked}
        cells = (
            f"{'!' if number in at_fault else ''}{number}",
            " ".join(filter(None, place)),
            waypoint.type,
            _altitude(waypoint),
            _figure(speed, solved.speed_locked) if number else "",
            _figure(time, solved.time_locked),
            " ".join(name for name, locked in locks.items() if locked),
        )
        table.add_row(*map(_text, cells), style="red" if number in at_fault else None)
    return table


def _altitude(waypoint: Waypoint) -> str:
    if waypoint.altitude_ft is None or waypoint.on_ground:
        return ""
    return f"{waypoint.altitude_ft:.0f} {waypoint.altitude_type}"


def _figure(text: str | None, locked: bool) -> str:
    return "?" if text is None else text if locked else f"~{text}"


def _text(text: str, style: str = "") -> Text:
    return Text("".join(letter if letter.isprintable() else "?" for letter in text), style)
