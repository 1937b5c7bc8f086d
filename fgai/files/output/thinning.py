"""Reads `tracks.csv` back for the map, less the rows that would not show on it."""

import csv
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from fgai.world.geodesy import LatLon, wrap_deg

CRUISING_KT = 12.0  # faster than this, a straight needs few of its rows
STRAIGHT_DEG, STRAIGHT_S = 1.0, 60.0  # rows of a flight this close to the one before are left out


class Row(NamedTuple):
    time_s: float
    position: LatLon
    heading_deg: float
    length_m: float
    span_m: float


def read_tracks(tracks_csv: Path) -> dict[str, list[Row]]:
    tracks: dict[str, list[Row]] = defaultdict(list)
    with tracks_csv.open(encoding="utf-8", newline="") as stream:
        for row in csv.DictReader(stream):
            position = LatLon(float(row["lat_deg"]), float(row["lon_deg"]))
            sizes = (float(row[name]) for name in ("heading_deg", "length_m", "span_m"))
            rows, new = tracks[row["id"]], Row(float(row["time_s"]), position, *sizes)
            if float(row["speed_kt"]) > CRUISING_KT and len(rows) > 1 and _is_straight(rows[-2], new):
                rows.pop()
            rows.append(new)
    return tracks


def _is_straight(old: Row, new: Row) -> bool:
    return (
        abs(wrap_deg(new.heading_deg - old.heading_deg)) < STRAIGHT_DEG
        and new.time_s - old.time_s < STRAIGHT_S
    )
