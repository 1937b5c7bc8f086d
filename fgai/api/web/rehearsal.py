"""The preview's process: a mission in, tracks and events out, as JSON."""

import json
import sys
import time
from pathlib import Path
from typing import Any

from fgai.api.web.charts import point
from fgai.api.web.scene import row
from fgai.bridge.offline import Offline
from fgai.bridge.reporter import Silent
from fgai.link.installation import find_installation
from fgai.world.entity import Vehicle
from fgai.world.errors import FgaiError
from stg_tools.errors import FileError

MAX_SAMPLES = 30_000
MAX_EVENTS, MOST_NAMED = 2000, 3
WORK_S = 30.0  # of CPU time; then it gives what it has


class _Notes(Silent):
    def __init__(self) -> None:
        self.lines: list[str] = []

    def news(self, text: str) -> None:
        self.lines.append(text)

    problem = news


def rehearse(file: str, mission: dict[str, Any], seconds: int, scenery: list[str]) -> dict[str, Any]:
    notes, until_s = _Notes(), time.process_time() + WORK_S
    offline = Offline(find_installation(), [*map(Path, scenery)], notes)
    offline.missions.append(checked := offline.playing.checked(Path(file), mission))
    offline.playing.start(checked, notes.problem)
    world = offline.simulation.world
    every_s = 1 + seconds * len(list(world.all(Vehicle))) // MAX_SAMPLES
    tracks: dict[str, dict[str, Any]] = {}
    events: list[Any] = []
    for second, outputs in enumerate(offline.steps(seconds)):
        events += [event.record() for event in outputs.events[: MAX_EVENTS - len(events)]]
        for each in world.all(Vehicle) if second % every_s == 0 else ():
            if each.track and each.look:
                pose = each.track.at(second)
                if each.id not in tracks:
                    first = [
                        *row(each.id, each.type.category, each.type, pose),
                        each.properties.get("country"),
                    ]
                    tracks[each.id] = {"row": first, "samples": []}
                sample = (
                    *point(pose.position),
                    round(pose.heading_deg),
                    round(pose.alt_m),
                    round(pose.speed_mps, 1),
                )
                tracks[each.id]["samples"].append((second, *sample))
        if time.process_time() > until_s:
            notes.news(f"Only the first {second:,} s were played. `fgai simulate` plays it all.")
            break
    moving = [
        each.id for each in world.all(Vehicle) if each.track and each.track.at(world.now_s).speed_mps > 1
    ]
    if moving := [each for each in moving if each in tracks]:
        names = ", ".join(moving[:MOST_NAMED]) + " and others" * (len(moving) > MOST_NAMED)
        notes.lines.insert(
            0, f"The preview ends after {world.now_s / 60:.0f} minutes, with {names} still under way."
        )
    played = {"seconds": world.now_s, "every": every_s, "tracks": list(tracks.values())}
    return played | {"events": events, "notes": notes.lines[:10]}


if __name__ == "__main__":
    try:
        print(json.dumps(rehearse(**json.load(sys.stdin))))
    except (FgaiError, FileError) as error:
        sys.exit(str(error))
