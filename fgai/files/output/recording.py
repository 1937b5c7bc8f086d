"""Writes `tracks.csv`, `events.jsonl` and `flight.acmi` while a simulation runs."""

import csv
import json
from collections.abc import Iterable
from typing import TextIO

from fgai.files.output.acmi import AcmiWriter
from fgai.world.entity import Entity, Vehicle
from fgai.world.geodesy import M_PER_FT, MPS_PER_KT
from fgai.world.track import Pose, Track
from fgai.world.world import Event, World

COLUMNS = (
    "time_s", "id", "type", "lat_deg", "lon_deg", "alt_ft", "heading_deg",
    "speed_kt", "on_ground", "length_m", "span_m",
)  # fmt: skip


def id_cell(entity_id: str) -> str:
    """An ID as `tracks.csv` has it: on one line, and with an apostrophe before what looks like a formula."""
    text = " ".join(entity_id.splitlines())
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


class Recorder:
    """Call `record` once a simulated second."""

    def __init__(self, world: World, tracks: TextIO, events: TextIO, acmi: AcmiWriter) -> None:
        self._world, self._events, self._acmi = world, events, acmi
        self._rows = csv.writer(tracks, lineterminator="\n")
        self._rows.writerow(COLUMNS)
        self._moving: dict[Vehicle, None] = {}
        self._finished: dict[Vehicle, Track] = {}  # whose last row holds
        self._user: Pose | None = None

    def record(self, changed: Iterable[Entity], events: Iterable[Event], user: Pose | None = None) -> None:
        now_s = self._world.now_s
        samples, removed = [], []
        for entity in changed:
            if not isinstance(entity, Vehicle):
                continue
            if not self._world.holds(entity):
                self._finished.pop(entity, None)
                removed.append(entity)
            elif entity.track is not self._finished.get(entity):
                self._moving[entity] = None
        for vehicle in list(self._moving):
            if vehicle.track is None or not self._world.holds(vehicle):
                del self._moving[vehicle]
                continue
            samples.append((vehicle, vehicle.seen_at(now_s, self._world.wind)))
            if vehicle.track.end_s <= now_s:
                del self._moving[vehicle]
                self._finished[vehicle] = vehicle.track
        if user and user != self._user and self._world.user_aircraft:
            samples.append((self._world.user_aircraft, user))
        self._user = user
        self._rows.writerows(
            (
                f"{now_s:.0f}", id_cell(vehicle.id), id_cell(vehicle.type.name),
                f"{pose.lat_deg:.8f}", f"{pose.lon_deg:.8f}",
                f"{pose.alt_m / M_PER_FT:.2f}", f"{round(pose.heading_deg, 2) % 360:.2f}",
                f"{abs(pose.speed_mps) / MPS_PER_KT:.2f}", int(pose.on_ground),
                vehicle.type.length_m, vehicle.type.span_m,
            )
            for vehicle, pose in samples
        )  # fmt: skip
        self._acmi.write(now_s, samples, removed)
        self._events.writelines(json.dumps(event.record(), ensure_ascii=False) + "\n" for event in events)
