"""`fgai simulate`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from fgai.cli import options
from fgai.cli.output import Printer, complain, say, say_json

if TYPE_CHECKING:
    from fgai.world.track import Pose
    from fgai.world.world import Event

LONGEST_S = 366 * 86_400
LOWEST_FT, HIGHEST_FT = -2000, 100_000


def simulate(
    *,
    missions: options.Missions = None,
    duration: Annotated[
        str, typer.Option("--for", metavar="TIME", help="How long: 90s, 20m, 2h, 1h30m, 7d.")
    ],
    out: Annotated[Path, typer.Option(metavar="DIR", file_okay=False, help="The folder for the results.")],
    scenery: options.Scenery = None,
    command: options.Commands = None,
    traffic: options.Traffic = None,
    movements_per_hour: options.Movements = None,
    delays: options.Delays = False,
    wind: Annotated[
        str | None, typer.Option(metavar="DEG/KT", help="The traffic's wind, like 270/12.")
    ] = None,
    start: Annotated[
        str | None, typer.Option(metavar="TIME", help="Where the timetable begins, like 'Sat 14:30' (UTC).")
    ] = None,
    user_at: Annotated[
        str | None,
        typer.Option(
            metavar="LAT,LON[,FT]", help="Where the user's aircraft stands, or with an altitude hovers."
        ),
    ] = None,
    seed: options.Seed = 0,
    as_json: options.Json = False,
) -> None:
    """Run the world with no simulator, as fast as it can, and write its tracks, events and map."""
    summary = _Summary(as_json)
    command = options.with_traffic(command, traffic, movements_per_hour, delays, wind=wind, start=start)
    seconds, user = _seconds(duration), _user(user_at)
    record(
        seconds, out, [*(scenery or ()), *_installed_overlay()], command, summary, seed, user, missions or []
    )
    if as_json:
        say_json(
            {"out": str(out), "events": summary.events, "problems": summary.problems, "notes": summary.notes}
        )
    else:
        counts = ", ".join(f"{count} {name}" for name, count in summary.events.items()) or "none"
        say(f"Events: {counts}.\nThe tracks, events and map are in {out}.")
    raise typer.Exit(1 if summary.problems else 0)


class _Summary(Printer):
    """Counts the events, and holds everything back from a JSON report until its end."""

    def __init__(self, quiet: bool) -> None:
        self._quiet = quiet
        self.events: Counter[str] = Counter()
        self.problems: list[str] = []
        self.notes: list[str] = []
        self._last_failure: object = None

    def news(self, text: str) -> None:
        self.notes.append(text)
        if not self._quiet:
            say(text)

    def problem(self, text: str) -> None:
        self.problems.append(text)
        if not self._quiet:
            complain(text)

    def event(self, event: Event) -> None:
        self.events[event.event] += 1
        if event.event == "late":
            late_s, number = event.details["late_s"], event.details["number"]
            self.news(f'"{event.id}" will be {late_s:.0f} s late at waypoint {number}.')
        elif event.event == "task-failed" and event.details["reason"] != self._last_failure:
            self._last_failure = event.details["reason"]  # a subtask's failure comes again as its parent's
            task, reason = event.details["task"], event.details["reason"]
            self.problem(f'"{event.id}": {task} failed at {event.time_s:.0f} s: {reason}')


def record(
    seconds: int,
    out: Path,
    scenery: Sequence[Path],
    commands: Sequence[str],
    printer: Printer,
    seed: int = 0,
    user: Pose | None = None,
    missions: Sequence[Path] = (),
) -> None:
    from rich.console import Console
    from rich.progress import Progress

    from fgai.bridge.offline import Offline
    from fgai.bridge.recording import write_run
    from fgai.link.installation import find_installation

    world = Offline(find_installation(), scenery, printer, seed, user, missions, commands)
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        bar = progress.add_task("Simulating", total=seconds)
        write_run(world, seconds, out, lambda: progress.advance(bar))


def _installed_overlay() -> list[Path]:
    """FlightGear tells a live bridge of it. Here there is no FlightGear to ask."""
    from fgai.link.installation import find_installation
    from fgai.setup.install import is_installed

    found = find_installation()
    return [found.overlay] if found.overlay.is_dir() and is_installed(found) else []


def _seconds(text: str) -> int:
    from fgai.world.clock import parse_duration

    with suppress(ValueError):
        if 1 <= (seconds := parse_duration(text)) <= LONGEST_S:
            return round(seconds)
    raise typer.BadParameter("give a time from 1s to 366d, like 90s, 20m or 1h30m.", param_hint="--for")


def _user(text: str | None) -> Pose | None:
    from fgai.world.geodesy import M_PER_FT
    from fgai.world.track import Pose

    if text is None:
        return None
    with suppress(ValueError):
        lat_deg, lon_deg, *feet = map(float, text.split(","))
        (altitude_ft,) = feet or [0.0]
        if abs(lat_deg) <= 90 and abs(lon_deg) <= 180 and LOWEST_FT <= altitude_ft <= HIGHEST_FT:
            return Pose(lat_deg, lon_deg, altitude_ft * M_PER_FT, 0.0, on_ground=not feet)
    raise typer.BadParameter(
        "give latitude and longitude in degrees, like 63.99,-22.62, "
        "and for a user in the air feet above sea level, like 63.99,-22.62,3000.",
        param_hint="--user-at",
    )
