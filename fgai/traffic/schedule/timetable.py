"""An airport's week of flights, as the visits of the aircraft that fly them."""

import heapq
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count, cycle
from typing import NamedTuple

from fgai.traffic.schedule.visit import Flight, Visit
from fgai.world.types import VehicleType

WEEK_S = 7 * 86_400
UNPAIRED_STAY_S = 3600  # on its stand, for an aircraft that no flight brought
TURNAROUNDS_S = ((30.0, 15 * 60), (45.0, 20 * 60), (float("inf"), 40 * 60))  # the least, up to each span


class Aircraft(NamedTuple):
    type: VehicleType
    airline: str = ""
    stand_type: str = "gate"


class Fleet(NamedTuple):
    """Aircraft that can take each other's flights. Each flight comes again every week."""

    aircraft: Sequence[Aircraft]
    arrivals: Sequence[Flight]
    departures: Sequence[Flight]


class Timetable:
    def __init__(self, fleets: Iterable[Fleet] = (), problems: Iterable[str] = ()) -> None:
        self.problems = tuple(problems)  # what is wrong in its files, each with its place
        self._week = sorted((visit for fleet in fleets for visit in _visits(fleet)), key=_begin_s)

    def fleet(self) -> list[Visit]:
        """The visits that begin in the first week of 1970."""
        return list(self._week)

    def visits(self, from_s: float) -> Iterator[Visit]:
        """Those on the ground at `from_s`, then all that begin later: endless, if there is any flight."""
        if not self._week:
            return
        longest_s = max((v.departure.time_s - v.begin_s for v in self._week if v.departure), default=0)
        for week in count(int((from_s - longest_s) // WEEK_S)):
            shift_s = week * WEEK_S
            for visit in self._week:
                if max(visit.begin_s, visit.departure.time_s if visit.departure else 0.0) + shift_s >= from_s:
                    yield from _shifted(visit, shift_s).seen_from(from_s)


def _begin_s(visit: Visit) -> float:
    return visit.begin_s


def _later(flight: Flight, by_s: float) -> Flight:
    return Flight(flight.callsign, flight.time_s + by_s, flight.other_airport)


def _shifted(visit: Visit, by_s: float) -> Visit:
    return replace(
        visit,
        arrival=visit.arrival and _later(visit.arrival, by_s),
        departure=visit.departure and _later(visit.departure, by_s),
        since_s=visit.begin_s + by_s,
    )


def _visits(fleet: Fleet) -> Iterator[Visit]:
    span_m = max(aircraft.type.span_m for aircraft in fleet.aircraft)
    least_s = next(seconds for up_to_m, seconds in TURNAROUNDS_S if span_m <= up_to_m)
    pairs = _pairs(_in_one_week(fleet.arrivals, least_s), _in_one_week(fleet.departures, 0), least_s)
    for (arrival, departure), aircraft in zip(pairs, cycle(fleet.aircraft)):
        since_s = departure.time_s - UNPAIRED_STAY_S if departure else 0.0
        visit = Visit(aircraft.type, arrival, departure, aircraft.airline, aircraft.stand_type, since_s)
        yield _shifted(visit, -(visit.begin_s // WEEK_S) * WEEK_S)


def _in_one_week(flights: Iterable[Flight], ready_after_s: float) -> list[Flight]:
    """In order, and moved by whole weeks so that each is ready in the first."""
    moved = (_later(f, -((f.time_s + ready_after_s) // WEEK_S) * WEEK_S) for f in flights)
    return sorted(moved, key=lambda flight: (flight.time_s, flight.callsign))


def _pairs(
    arrivals: list[Flight], departures: list[Flight], least_s: float
) -> Iterator[tuple[Flight | None, Flight | None]]:
    """As many pairs as can be, first in first out, with the fewest aircraft on the ground."""
    spare_in, spare_out = _spare([f.time_s + least_s for f in arrivals], [f.time_s for f in departures])
    yield from ((arrivals[i], None) for i in sorted(spare_in))
    yield from ((None, departures[i]) for i in sorted(spare_out))
    arrivals = [flight for i, flight in enumerate(arrivals) if i not in spare_in]
    departures = [flight for i, flight in enumerate(departures) if i not in spare_out]
    times_s = [flight.time_s for flight in departures]
    # So many stay over from the week before, and take the first departures.
    held = max((bisect_left(times_s, f.time_s + least_s) - i for i, f in enumerate(arrivals)), default=0)
    for i, arrival in enumerate(arrivals):
        weeks, index = divmod(i + held, len(departures))
        yield arrival, _later(departures[index], weeks * WEEK_S)


def _spare(ready_s: list[float], leaving_s: list[float]) -> tuple[set[int], set[int]]:
    """What is left of either list when each departure takes the aircraft that was ready last."""
    waiting: list[int] = []
    unserved = []
    ready = ((time_s, False, i) for i, time_s in enumerate(ready_s))
    for _, leaves, index in heapq.merge(ready, ((time_s, True, i) for i, time_s in enumerate(leaving_s))):
        if not leaves:
            waiting.append(index)
        elif waiting:
            waiting.pop()
        else:
            unserved.append(index)
    over_the_weekend = min(len(waiting), len(unserved))
    return set(waiting[: len(waiting) - over_the_weekend]), set(unserved[over_the_weekend:])
