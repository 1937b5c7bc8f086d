"""A run's tracks and events, as arrays that are sorted by aircraft and then by time."""

import json
import re
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tests.support.audit.types import stock_types

KT = 1852 / 3600
USER = "the user"
ROW_KEY = 2**32  # more seconds than any run has


@dataclass
class Life:
    """One aircraft or vehicle from `activated` to `removed`: an ID may be used again."""

    id: str
    rows: slice = field(default_factory=lambda: slice(0, 0))
    events: list = field(default_factory=list)
    type: str = ""
    category: str = "aircraft"  # which is an aeroplane; or "helicopter", "vehicle" or "ship"
    aerobatic: bool = False
    timetabled: bool = False
    group: str | None = None

    def times(self, *names):
        return [event["time_s"] for event in self.events if event["event"] in names]

    def group_at(self, time_s):
        """None while it has left its group."""
        changes = [
            e for e in self.events if e["event"] in ("left-group", "rejoined") and e["time_s"] <= time_s
        ]
        return None if changes and changes[-1]["event"] == "left-group" else self.group


class Fault(NamedTuple):
    time_s: float
    ids: tuple
    what: str

    def __str__(self):
        return f"{self.time_s:.0f} s, {' and '.join(self.ids)}: {self.what}"


class Run:
    def __init__(self, folder, airfield, user=None, groups=None, categories=None):
        lines = (Path(folder) / "events.jsonl").read_text(encoding="utf-8").splitlines()
        self.events = [json.loads(line) for line in lines if line.strip()]
        self.events_of = defaultdict(list)
        for event in self.events:
            self.events_of[event["id"]].append(event)
        numbers, types = defaultdict(lambda: len(numbers)), defaultdict(lambda: len(types))
        with (Path(folder) / "tracks.csv").open(encoding="utf-8") as file:
            names = file.readline().strip().split(",")
            wanted = "time_s id lat_deg lon_deg alt_ft heading_deg speed_kt on_ground length_m span_m type"
            table = np.loadtxt(
                file, delimiter=",", quotechar='"', comments=None, ndmin=2,
                usecols=[names.index(name) for name in wanted.split()],
                converters={names.index("id"): numbers.__getitem__, names.index("type"): types.__getitem__},
            )  # fmt: skip
        self.end_s = int(max([table[:, 0].max(initial=0), *(event["time_s"] for event in self.events)]))
        if user:
            lat, lon, heading, length, span = user
            beside = table[table[:, 7] == 1]
            near = np.abs(airfield.point(beside[:, 2], beside[:, 3]) - airfield.point(lat, lon))
            alt_ft = beside[near.argmin(), 4] if len(near) else 0
            row = [0, numbers[USER], lat, lon, alt_ft, heading, 0, 1, length, span, types[USER]]
            table = np.vstack([table, row])
        table = table[np.lexsort((table[:, 0], table[:, 1]))]
        time_s, number, lat, lon, alt_ft, heading, speed_kt, ground, length, span, type_ = table.T.copy()
        self.lat, self.lon, self.length, self.span = lat, lon, length, span
        self.time = np.rint(time_s).astype(np.int64)
        self.point, self.alt, self.speed = airfield.point(lat, lon), alt_ft * 0.3048, np.abs(speed_kt) * KT
        north = np.angle(airfield.point(lat + 1e-4, lon) - self.point)  # the meridians converge
        self.ahead, self.ground = np.exp(1j * (north - np.radians(heading))), ground == 1
        self.lives = list(self._lives(numbers, number))
        sizes = [life.rows.stop - life.rows.start for life in self.lives]
        self.life = np.repeat(np.arange(len(sizes)), sizes)
        type_names = np.array(list(types))[type_[[life.rows.start for life in self.lives]].astype(int)]
        self._classify(type_names, groups, categories or {})
        self.aeroplane = self.rows_of(lambda life: life.category == "aircraft")
        self.helicopter = self.rows_of(lambda life: life.category == "helicopter")
        wrecked_s = np.array([min(life.times("destroyed"), default=np.inf) for life in self.lives])
        self.wreck = self.time >= wrecked_s[self.life] - 1
        self._keys = self.life * ROW_KEY + self.time
        self.until = np.roll(self.time, -1)  # a row holds up to this second, and not in it
        for life in self.lives:
            last = life.rows.stop - 1
            self.until[last] = max(
                self.time[last] + 1, np.ceil(min([self.end_s + 1, *life.times("removed")]))
            )

    def _lives(self, numbers, number):
        by_id = defaultdict(list)
        for event in self.events:
            lives = by_id[event["id"]]
            if not lives or (event["event"] == "activated" and lives[-1].times("removed")):
                lives.append(Life(event["id"]))
            lives[-1].events.append(event)
        for cell, index in numbers.items():
            name = cell if cell in by_id else cell.removeprefix("'")
            lives = by_id.get(name) or [Life(name)]
            start, stop = np.searchsorted(number, [index, index + 1])
            cuts = start + np.searchsorted(self.time[start:stop], [x.events[0]["time_s"] for x in lives[1:]])
            for life, begin, end in zip(lives, [start, *cuts], [*cuts, stop], strict=True):
                if begin < end:
                    life.rows = slice(begin, end)
                    yield life

    def _classify(self, type_names, groups, categories):
        """A group's units are named NAME-1, NAME-2 and so on, and are of one type."""
        units = defaultdict(list)
        for life, name in zip(self.lives, type_names, strict=True):
            category, life.aerobatic = stock_types().get(name, ("aircraft", False))
            life.type, life.category = name, categories.get(name, category)
            life.timetabled = any(event["event"] == "scheduled" for event in self.events_of.get(life.id, ()))
            if not life.timetabled and (match := re.fullmatch(r"(.+)-\d+", life.id)):
                units[match[1], name].append(life)
        for (group, _), lives in units.items():
            if groups is None or group in groups:
                for life in lives:
                    life.group = group

    def rows_of(self, test):
        """For each row, whether its life passes the test."""
        return np.array([bool(test(life)) for life in self.lives], bool)[self.life]

    def row(self, life, time_s):
        """The row that holds at a whole second."""
        return np.searchsorted(self._keys, life * ROW_KEY + time_s, "right") - 1

    def fault(self, row, what):
        return Fault(float(self.time[row]), (self.lives[self.life[row]].id,), what)


def ranges(starts, stops):
    """All of the ranges end to end, and for each value the range that it came from."""
    sizes = np.maximum(stops - starts, 0)
    source = np.repeat(np.arange(len(sizes)), sizes)
    return np.arange(len(source)) - (np.cumsum(sizes) - sizes - starts)[source], source
