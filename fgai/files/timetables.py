"""Reads one airport's flights from FlightGear's AI/Traffic. A bad file or flight is left out, and listed."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from fgai.files.folders import children
from fgai.files.numbers import parse_number
from fgai.files.timetable_records import Record, read_records
from fgai.traffic.schedule.timetable import WEEK_S, Aircraft, Fleet, Timetable
from fgai.traffic.schedule.visit import Flight
from fgai.world.clock import DAY_S
from fgai.world.errors import FgaiError
from fgai.world.types import VehicleType
from stg_tools.errors import FileError

LIMIT_MOVEMENTS = 100_000  # in a week; the busiest airports have a fifth of that
LIMIT_AIRCRAFT = 20_000  # that fly them
SUNDAY_S = 3 * DAY_S  # the first of 1970

_TIME = re.compile(r"(?:([0-7])/)?([0-4]?[0-9]):([0-5]?[0-9])(?::([0-5]?[0-9]))?")

TypeOf = Callable[[str, float], VehicleType]


def read_timetable(icao: str, roots: Sequence[Path], type_of: TypeOf) -> Timetable:
    """The flights of all `roots` add up. The last is FlightGear's data folder, which others may outdate.

    `type_of` is given a <model> and a <radius>.
    """
    if files := timetable_files(roots):
        return _Reader(icao.strip().upper(), type_of).read(files, roots[-1])
    places = ", ".join(map(str, roots)) or "no folder"
    return Timetable((), [f"there are no timetables in AI/Traffic (looked in: {places}). Set FG_ROOT."])


class TimetableFile(NamedTuple):
    root: Path
    path: Path

    @property
    def name(self) -> str:
        return f"{self.path.parent.name}/{self.path.name}".casefold()

    @property
    def is_from_terrasync(self) -> bool:
        return self.root.name.casefold() == "terrasync" or (self.path.parent / ".dirindex").exists()

    def records(self, icao: str, words: Collection[str]) -> list[tuple[str, Record]]:
        return read_records(self.path, icao, words, [self.path.parents[1], self.root / "Traffic"])


def timetable_files(roots: Sequence[Path]) -> list[TimetableFile]:
    return [
        TimetableFile(root, path)
        for root in dict.fromkeys(roots)
        for path in children([root], "ai/traffic/*/*")
        if path.suffix.lower() == ".xml"
    ]


class _Reader:
    def __init__(self, icao: str, type_of: TypeOf) -> None:
        self._icao, self._type_of = icao, type_of
        self._problems: dict[str, None] = {}
        self._movements: dict[str, tuple[dict[Flight, None], dict[Flight, None]]] = {}  # by fleet: in, out
        self._count = self._aircraft_count = 0
        self._first_flights: dict[str, Record] = {}
        self._aircraft: dict[str, list[Aircraft]] = defaultdict(list)

    def read(self, files: list[TimetableFile], data_folder: Path) -> Timetable:
        """Only a file that has flights at this airport outdates another, so none can empty it."""
        outdated: set[str] = set()
        has_terrasync = False
        for file in files:
            if file.root == data_folder and (has_terrasync or file.name in outdated):
                continue
            before = self._count
            self._search(file, [self._icao], take_flights=True)
            if self._count > before and file.root != data_folder:
                outdated.add(file.name)
                has_terrasync |= file.is_from_terrasync
        for _, alike in groupby(files, lambda file: file.root):
            elsewhere = {name for name in self._movements if not self._aircraft[name]}
            for file in alike if elsewhere else ():
                self._search(file, elsewhere, take_flights=False)
        fleets = []
        for name, (arrivals, departures) in self._movements.items():
            if self._aircraft[name]:
                fleets.append(Fleet(self._aircraft[name], list(arrivals), list(departures)))
            else:
                cause = f'no usable <aircraft> has the <required-aircraft> "{name[:60]}"'
                self._report(self._first_flights[name], f"{cause}, so its flights are left out. Add one.")
        return Timetable(fleets, self._problems)

    def _report(self, record: Record, message: str) -> None:
        self._problems[str(FileError(record.path, record.line, message))] = None

    def _search(self, file: TimetableFile, words: Collection[str], take_flights: bool) -> None:
        try:
            records = file.records(self._icao, words)
        except FileError as error:
            self._problems[str(error)] = None
        else:
            self._take(records, take_flights, None if take_flights else words)

    def _take(
        self, records: list[tuple[str, Record]], take_flights: bool, only: Collection[str] | None
    ) -> None:
        loose: list[Record] = []  # flights that name no fleet go to the aircraft that ends next
        aircraft: list[tuple[str, Record]] = []
        for tag, record in records:
            fleet = record.values.get("required-aircraft")
            if tag == "aircraft":
                fleet = fleet or f"{record.path}:{record.line}:{len(aircraft)}"
                aircraft.append((fleet, record))
            elif not fleet:
                loose.append(record)
                continue
            flights, loose = (loose, []) if tag == "aircraft" else ([record], loose)
            for flight in flights if take_flights else ():
                self._add_flight(fleet, flight)
        for flight in loose if take_flights else ():
            self._add_flight("", flight)
        for fleet, record in aircraft:
            if fleet in (self._movements if only is None else only):
                self._add_aircraft(fleet, record)

    def _add_flight(self, fleet: str, flight: Record) -> None:
        ports = [flight.values.get(f"{end}/port", "").upper() for end in ("arrival", "departure")]
        if self._icao not in ports or self._count > LIMIT_MOVEMENTS:
            return
        try:
            if not fleet:
                raise ValueError("it has no <required-aircraft>. Add it, or put the flight in an <aircraft>")
            callsign = flight.text("callsign")
            arrivals, departures = (
                [Flight(callsign, time_s, other) for time_s in _times_s(flight, end)]
                if here == self._icao
                else []
                for end, here, other in (("arrival", *ports), ("departure", *ports[::-1]))
            )
        except ValueError as error:
            self._report(flight, f"this flight is left out: {error}.")
            return
        self._count += len(arrivals) + len(departures)
        if self._count > LIMIT_MOVEMENTS:
            cause = f"{self._icao} is over the limit of {LIMIT_MOVEMENTS:,} movements a week"
            self._report(flight._replace(line=None), f"{cause}, so the rest are left out. Remove some.")
            return
        self._first_flights.setdefault(fleet, flight)
        for known, new in zip(
            self._movements.setdefault(fleet, ({}, {})), (arrivals, departures), strict=True
        ):
            known.update(dict.fromkeys(new))

    def _add_aircraft(self, fleet: str, record: Record) -> None:
        values = record.values
        self._aircraft_count += 1
        if self._aircraft_count > LIMIT_AIRCRAFT:
            cause = f"{self._icao} is over the limit of {LIMIT_AIRCRAFT:,} aircraft"
            self._report(record._replace(line=None), f"{cause}, so the rest are left out. Remove some.")
            return
        try:
            type_ = self._type_of(record.text("model"), parse_number(values.get("radius") or "0"))
        except (ValueError, FgaiError) as error:
            self._report(record, f"this aircraft is left out: {str(error).rstrip('.')}.")
            return
        stand_type = (values.get("flighttype") or "gate").lower()
        self._aircraft[fleet].append(Aircraft(type_, values.get("airline", "").upper(), stand_type))


def _times_s(flight: Record, end: str) -> list[float]:
    """Each time in a week that the flight arrives, or departs."""
    first_s, period_s = repeats(flight, end)
    return [float((first_s + i * period_s) % WEEK_S) for i in range(max(round(WEEK_S / period_s), 1))]


def repeats(flight: Record, end: str) -> tuple[int, int]:
    """The first such time in 1970, and the seconds to the next. Raises ValueError."""
    text, repeat = flight.text(f"{end}/time"), flight.text("repeat")
    if not (time := _TIME.fullmatch(text)):
        raise ValueError(f'"{text[:40]}" is not a time. Write it like 13:05:00, or 1/13:05:00 for a Monday')
    day, hour, minute, second = (int(part or 0) for part in time.groups())
    if "WEEK" in repeat.upper():
        period_s = WEEK_S if time[1] else DAY_S  # with no day, FlightGear flies it on the day that it starts
    elif (hours := re.fullmatch(r"([0-9]{1,3}) ?hrs?", repeat, re.IGNORECASE)) and int(hours[1]):
        period_s = int(hours[1]) * 3600
    else:
        raise ValueError(f'"{repeat[:40]}" is not a <repeat>. Write WEEK, or hours like 24Hr')
    return SUNDAY_S + day * DAY_S + hour * 3600 + minute * 60 + second, period_s
