"""Reads all timetables, for the flights that cross the sky. An airport's own reader tells of faults."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from fgai.files.cache import cached
from fgai.files.numbers import parse_number
from fgai.files.stamps import stamp
from fgai.files.timetables import TimetableFile, repeats, timetable_files
from fgai.traffic.schedule.flights import Flights, Livery
from fgai.world.clock import DAY_S
from fgai.world.geodesy import LatLon
from stg_tools.errors import FileError

LONGEST_S = 20 * 3600


class _Part(NamedTuple):
    """What one file has."""

    names: np.ndarray  # for each flight: its two airports, its callsign and its fleet
    times_s: np.ndarray
    liveries: dict[bytes, list[Livery]]  # by fleet


def read_flights(roots: Sequence[Path], place_of: Callable[[str], LatLon | None]) -> Flights:
    """Of two files with one name, the first counts."""
    files = {file.name: file for file in timetable_files(roots)[::-1]}.values()
    codes: dict[bytes, int] = {}
    fleets: dict[bytes, int] = {}
    liveries: dict[bytes, list[Livery]] = defaultdict(list)
    numbers, times_s, callsigns = (
        [np.empty((0, 3), np.int32)],
        [np.empty((0, 3), np.int32)],
        [np.empty(0, "S1")],
    )
    for file in files:
        part = cached("flights", file.path, stamp(file.path), partial(_read, file))
        for fleet, own in part.liveries.items():
            liveries[fleet] += own
        rows = [
            (
                codes.setdefault(origin, len(codes)),
                codes.setdefault(to, len(codes)),
                fleets.setdefault(fleet, len(fleets)),
            )
            for origin, to, _, fleet in part.names.tolist()
        ]
        numbers.append(np.array(rows, np.int32).reshape(-1, 3))
        times_s.append(part.times_s)
        callsigns.append(part.names[:, 2].astype("S24"))
    columns, names = np.vstack(numbers), [code.decode(errors="replace") for code in codes]
    flown = np.array([bool(liveries[fleet]) for fleet in fleets], bool)[columns[:, 2]]
    places = np.array([place_of(name) or (np.nan, np.nan) for name in names], float).reshape(-1, 2)
    return Flights(
        names,
        places,
        columns[flown, :2],
        np.vstack(times_s)[flown],
        np.concatenate(callsigns)[flown],
        columns[flown, 2],
        [liveries[fleet] for fleet in fleets],
    )


def _read(file: TimetableFile) -> _Part:
    names, times_s, loose = [], [], list[list[str]]()
    liveries: dict[bytes, dict[Livery, None]] = defaultdict(dict)
    try:
        records = file.records("", [""])
    except FileError:
        records = []
    for number, (tag, record) in enumerate(records):
        fleet = record.values.get("required-aircraft", "")
        with suppress(ValueError):
            if tag == "aircraft":
                fleet, radius_m = (
                    fleet or f"{file.name}:{number}",
                    parse_number(record.values.get("radius") or "0"),
                )
                livery = Livery(record.text("model"), radius_m, record.values.get("airline", "").upper())
                liveries[fleet.encode()][livery] = None
                while loose:  # flights that name no fleet go to the aircraft that ends next
                    loose.pop()[-1] = fleet
                continue
            (leaves_s, period_s), (arrives_s, _) = repeats(record, "departure"), repeats(record, "arrival")
            ports = [record.text(f"{end}/port").upper() for end in ("departure", "arrival")]
            if (lasts_s := (arrives_s - leaves_s) % DAY_S) < LONGEST_S:
                names.append([*ports, record.text("callsign"), fleet])
                times_s.append((leaves_s, lasts_s, period_s))
                loose += names[-1:] * (not fleet)
    encoded = np.array([[text.encode()[:80] for text in row] for row in names], "S").reshape(-1, 4)
    return _Part(
        encoded, np.array(times_s, np.int32).reshape(-1, 3), {key: list(own) for key, own in liveries.items()}
    )
