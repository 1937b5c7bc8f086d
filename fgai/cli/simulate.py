"""`fgai simulate`."""

from __future__ import annotations

from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from fgai.cli import options
from fgai.cli.output import Printer, complain, say, say_json

if TYPE_CHECKING:
    from fgai.world.world import Event

LONGEST_S = 366 * 86_400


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
    runways: options.Runways = None,
    wind: Annotated[
        str | None, typer.Option(metavar="DEG/KT", help="The traffic's wind, like 270/12.")
    ] = None,
    start: Annotated[
        str | None, typer.Option(metavar="TIME", help="Where the timetable begins, like 'Sat 14:30' (UTC).")
    ] = None,
    user_at: options.UserAt = None,
    user_track: Annotated[
        Path | None,
        typer.Option(metavar="FILE.csv", help="The user follows its columns time_s,lat_deg,lon_deg,alt_ft."),
    ] = None,
    seed: options.Seed = 0,
    trust_missions: options.TrustMissions = False,
    as_json: options.Json = False,
) -> None:
    """Run the world with no simulator, as fast as it can, and write its tracks, events and map."""
    summary = _Summary(as_json)
    command = options.with_traffic(
        command, traffic, movements_per_hour, delays, wind=wind, start=start, runways=runways
    )
    if user_track and user_at:
        raise typer.BadParameter("the track tells where the user is. Leave this out.", param_hint="--user-at")
    seconds, place = _seconds(duration), options.user_pose(user_at)

    from fgai.cli.offline import new_world, record, with_overlay
    from fgai.files.user_track import read_user_track
    from fgai.link.installation import find_installation

    found, user = find_installation(), read_user_track(user_track) if user_track else place
    folders = with_overlay(found, scenery or [])
    record(
        new_world(found, folders, summary, seed, user, missions or [], command, trust_missions), seconds, out
    )
    if as_json:
        say_json(
            {"out": str(out), "events": summary.events, "problems": summary.problems, "notes": summary.notes}
        )
    else:
        counts = ", ".join(f"{count} {name}" for name, count in summary.events.items()) or "none"
        say(f"Events: {counts}.")
        say(f"The tracks, events and map are in {out}.")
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
        elif event.event == "off-altitude":
            flown_ft, wanted_ft = event.details["altitude_ft"], event.details["wanted_ft"]
            self.news(
                f'"{event.id}" is at {flown_ft} ft at waypoint {event.details["number"]}, not {wanted_ft}.'
            )
        elif event.event == "fell-short":
            metres, reason = event.details["distance_m"], event.details["reason"]
            self.news(f'"{event.id}" stays {metres} m from waypoint {event.details["number"]}: {reason}.')
        elif event.event == "task-failed" and event.details["reason"] != self._last_failure:
            self._last_failure = event.details["reason"]  # a subtask's failure comes again as its parent's
            task, reason = event.details["task"], event.details["reason"]
            self.problem(f'"{event.id}": {task} failed at {event.time_s:.0f} s: {reason}')


def _seconds(text: str) -> int:
    from fgai.world.clock import parse_duration

    with suppress(ValueError):
        if 1 <= (seconds := parse_duration(text)) <= LONGEST_S:
            return round(seconds)
    raise typer.BadParameter("give a time from 1s to 366d, like 90s, 20m or 1h30m.", param_hint="--for")
