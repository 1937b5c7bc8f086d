"""Judges what happens in the air, from tracks.csv and events.jsonl alone."""

import csv
import json
from collections import defaultdict
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from pyproj import Geod, Proj
from scipy.spatial import KDTree

NM_M, FT_M = 1852.0, 0.3048
GEOD = Geod(ellps="WGS84")
TIME, LAT, LON, ALT, HEADING, SPEED, GROUND = range(7)
COLUMNS = "time_s", "lat_deg", "lon_deg", "alt_ft", "heading_deg", "speed_kt", "on_ground"


class Loss(NamedTuple):
    """As it begins, with the least distance and height that follow."""

    time_s: float
    ids: tuple[str, str]
    across_m: float
    up_ft: float
    alt_ft: float
    is_parallel: bool  # both fly straight and side by side, as to or from parallel runways


class Sky:
    def __init__(self, folder):
        rows, self.types = defaultdict(list), {}
        with Path(folder, "tracks.csv").open(encoding="utf-8") as stream:
            for row in csv.DictReader(stream):
                rows[row["id"]].append([float(row[name]) for name in COLUMNS])
                self.types[row["id"]] = row["type"]
        self.rows = {name: np.array(own) for name, own in rows.items()}
        lines = Path(folder, "events.jsonl").read_text(encoding="utf-8").splitlines()
        self.events = [json.loads(line) for line in lines]

    def said(self, event, **details):
        return [each for each in self.events if {"event": event, **details}.items() <= each.items()]

    def at(self, name, time_s):
        rows = self.rows[name]
        return rows[max(rows[:, TIME].searchsorted(time_s, "right") - 1, 0)]

    def from_user_m(self, row):
        user = self.at("user", row[TIME])
        return GEOD.inv(user[LON], user[LAT], row[LON], row[LAT])[2]

    def courses_deg(self, name):
        """Over the ground, from each row to the next."""
        rows = self.rows[name]
        courses = GEOD.inv(rows[:-1, LON], rows[:-1, LAT], rows[1:, LON], rows[1:, LAT])[0]
        return np.append(courses, courses[-1:] if len(courses) else 0.0)

    def pops(self, after_s, air_m=74_000, ground_m=20_000):
        """Each appearance or removal that near the user."""
        found = []
        for event in (*self.said("activated"), *self.said("removed")):
            if event["time_s"] > after_s and event["id"] in self.rows:
                row = self.at(event["id"], event["time_s"]).copy()
                row[TIME] = event["time_s"]
                if (away_m := self.from_user_m(row)) < (ground_m if row[GROUND] else air_m):
                    found.append((event, round(away_m)))
        return found

    def losses(self, across_m=NM_M, up_ft=500.0):
        """Each two that came nearer than both, while both were in the air."""
        names = list(self.rows)
        flown = np.vstack(
            [
                np.column_stack([rows, np.full(len(rows), number), self.courses_deg(name)])[
                    rows[:, GROUND] == 0
                ]
                for number, (name, rows) in enumerate(self.rows.items())
            ]
        )
        if not len(flown):
            return []
        x, y = Proj(proj="aeqd", lat_0=np.median(flown[:, LAT]), lon_0=flown[0, LON])(
            flown[:, LON], flown[:, LAT]
        )
        scaled = np.column_stack([2 * flown[:, TIME], x / across_m, y / across_m, flown[:, ALT] / up_ft])
        seconds = defaultdict(list)
        for one, other in KDTree(scaled).query_pairs(1.0, np.inf):
            a, b = flown[one], flown[other]
            bearing_deg, _, metres = GEOD.inv(a[LON], a[LAT], b[LON], b[LAT])
            share, pair = (
                max(metres / across_m, abs(a[ALT] - b[ALT]) / up_ft),
                (names[int(a[7])], names[int(b[7])]),
            )
            aside_m = abs(metres * np.sin(np.radians(bearing_deg - a[8])))
            is_parallel = abs(np.sin(np.radians(a[8] - b[8]))) < 0.1 and aside_m > 150
            if share < 1.0 and pair[0] != pair[1]:
                up, low = round(abs(a[ALT] - b[ALT])), round(min(a[ALT], b[ALT]))
                seconds[pair].append(
                    (Loss(int(a[TIME]), pair, round(metres), up, low, bool(is_parallel)), share)
                )
        found = []
        for own in map(sorted, seconds.values()):
            breaks = [n for n in range(1, len(own)) if own[n][0].time_s > own[n - 1][0].time_s + 20]
            for first, end in pairwise([0, *breaks, len(own)]):
                worst, _ = min(own[first:end], key=lambda each: each[1])
                start, _ = own[first]
                parts = start.is_parallel and worst.across_m > start.across_m - 50  # from parallel runways
                found.append(worst._replace(time_s=start.time_s, is_parallel=worst.is_parallel or parts))
        return sorted(found)
