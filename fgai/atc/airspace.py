"""Keeps an aerodrome's aircraft apart in the air, and gives out the places to hold."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np

from fgai.atc.participant import Participant
from fgai.geometry.path import Place
from fgai.geometry.points import Floats, Points
from fgai.layout.runways import RunwayDirection
from fgai.motion.terminal.clearance import TerrainClearance
from fgai.motion.terminal.flight_path import FlightPath
from fgai.world.entity import Vehicle

# Metres across and in height, of which a plan keeps one: from other flights, and from those who keep no plan.
APART_M, FROM_UNPLANNED_M = (2000.0, 165.0), (2500.0, 220.0)
TOO_NEAR = {True: 0.97, False: 0.85}  # of those, at which it gives way; by whether the other keeps a plan
BY_RUNWAY_M, LOW_M = (700.0, 140.0), 150.0  # on parallel centre lines, or low, where runway turns part them
FANS_OUT_M = 700.0  # below this height, two may turn apart from parallel centre lines
FREE_M = 4000.0, 400.0  # from all others, a departure is left to turn on course
CLOSING_IN = 0.7  # two that start closer than that, as in a formation, keep this share of their distance
LANE_M, LANE_SPLAY, ESTABLISHED = 150.0, 0.03, math.radians(4.0)
HOLD_OUT_M, HOLD_ASIDE_M = 9000.0, 8000.0  # from the runway's end
LOWEST_HOLD_M, HOLD_STEP_M, LEVELS = 900.0, 300.0, 4
OVER_HILLS_M = 200.0  # more than the lowest safe altitude
HOLDS = 2 * LEVELS  # that new arrivals are sent to; one that is in the air always finds one more
_ROUND = np.outer([1500.0, 2500.0, 3500.0], np.exp(2j * np.pi * np.arange(24) / 24)).ravel()

Hold = tuple[complex, float]  # its centre and altitude


class Way(NamedTuple):
    """A point and an altitude for each second."""

    start_s: int
    points: Points
    alts_m: Floats

    @classmethod
    def of(cls, flight: FlightPath) -> "Way":
        return cls(flight.start_s, flight.rows.middles, flight.rows.alts_m)

    @property
    def end_s(self) -> int:
        return self.start_s + len(self.points) - 1

    def between(self, first_s: int, last_s: int) -> "Way":
        part = slice(max(first_s - self.start_s, 0), max(last_s + 1 - self.start_s, 0))
        return Way(max(first_s, self.start_s), self.points[part], self.alts_m[part])


class Stranger(NamedTuple):
    """An aircraft that the aerodrome does not control."""

    name: str
    way: Way
    vehicle: Vehicle | None  # None if it keeps no plan


class Airspace:
    def __init__(self, clearance: TerrainClearance, runways: Sequence[RunwayDirection]) -> None:
        self.flights: dict[Participant, FlightPath] = {}
        self.holding: dict[Participant, Hold] = {}
        self.strangers: Callable[[bool], Sequence[Stranger]] = lambda unplanned_only: ()
        self.ground_m = 0.0
        self._clearance, self._runways = clearance, runways

    def separation(self, own: Participant, flight: FlightPath, under_way: bool = True) -> float:
        """From the nearest aircraft, as a share of what is required. If `under_way`, its start is given."""
        return float(self.shares(own, Way.of(flight), under_way).min())

    def shares(self, own: Participant, way: Way, under_way: bool = True) -> Floats:
        """That for each second."""
        least = np.full(len(way.points), np.inf)
        for _, theirs, is_planned in self._others(own):
            if len(shares := self._shares(way, theirs, is_planned, under_way)):
                shared = least[max(theirs.start_s - way.start_s, 0) :][: len(shares)]
                np.minimum(shared, shares, out=shared)
        return least

    def has_company(self, own: Participant, time_s: int) -> bool:
        """Whether another flight is then too near for it to turn as it likes."""
        ways = {key: Way.of(each).between(time_s, time_s) for key, each in self.flights.items()}
        here = ways.pop(own, None)
        return here is not None and any(
            (np.abs(each.points - here.points) < FREE_M[0]) @ (np.abs(each.alts_m - here.alts_m) < FREE_M[1])
            for each in ways.values()
            if len(each.points) and len(here.points)
        )

    def threat(self, own: Participant, way: Way) -> str:
        """The name of the nearest that it must give way to on that way; empty if there is none."""
        group = own.vehicle.group
        mates = {each.name for each in self.flights if group and each.vehicle.group is group}
        found = (
            (self._shares(way, theirs, is_planned, False).min(initial=np.inf) / TOO_NEAR[is_planned], name)
            for name, theirs, is_planned in self._others(own)
            if name not in mates
        )
        share, name = min(found, default=(math.inf, ""))
        return name if share < 1.0 else ""

    def nearest_unplanned(self, way: Way) -> tuple[float, str]:
        found = (
            (float(self._shares(way, theirs, False, False).min(initial=np.inf)), name)
            for name, theirs, _ in self.strangers(True)
        )
        return min(found, default=(math.inf, ""))

    def _others(self, own: Participant) -> Iterator[tuple[str, Way, bool]]:
        """Each with its way, and whether it keeps a plan."""
        group = own.vehicle.group
        yield from (
            (key.name, Way.of(flight), True) for key, flight in self.flights.items() if key is not own
        )
        for name, way, vehicle in self.strangers(False):
            if not vehicle or not (vehicle is own.vehicle or (group and vehicle.group is group)):
                yield name, way, vehicle is not None

    def _shares(self, own: Way, other: Way, is_planned: bool, under_way: bool) -> Floats:
        a, b = own.between(other.start_s, other.end_s), other.between(own.start_s, own.end_s)
        across_m, up_m = np.abs(a.points - b.points), np.abs(a.alts_m - b.alts_m)
        wanted_m = APART_M if is_planned else FROM_UNPLANNED_M
        shares: Floats = np.maximum(across_m / wanted_m[0], up_m / wanted_m[1])
        if len(near := np.flatnonzero(shares < 1.0)):
            before, after = np.maximum(near - 1, 0), np.minimum(near + 1, len(shares) - 1)
            own_step, their_step = (each.points[after] - each.points[before] for each in (a, b))
            angles = np.abs(np.angle(own_step * their_step.conj()))
            eased = self._are_on_parallels(a.points[near], b.points[near]) & (angles <= math.pi / 2)
            if not is_planned:
                shares[near[eased]] = np.inf
                return shares
            heights_m = np.minimum(a.alts_m[near], b.alts_m[near]) - self.ground_m
            eased &= (angles < ESTABLISHED) | (
                (across_m[after] > across_m[before]) & (heights_m < FANS_OUT_M)
            )
            eased = near[eased | (heights_m < LOW_M)]
            shares[eased] = np.maximum(across_m[eased] / BY_RUNWAY_M[0], up_m[eased] / BY_RUNWAY_M[1])
            if under_way and a.start_s == own.start_s and shares[0] < 1.0:
                apart_m = np.hypot(across_m, up_m)
                shares = np.maximum(shares, apart_m / max(CLOSING_IN * apart_m[0], 1.0))
        return shares

    def _are_on_parallels(self, *both: Points) -> np.ndarray:
        """Whether the two are on the centre lines of different runways that lie side by side."""
        if len(self._runways) < 2:
            return np.zeros(len(both[0]), bool)
        middles = np.array([each.start.ahead(each.length_m / 2) for each in self._runways])
        directions = np.array([each.start.direction for each in self._runways])
        seen = (np.array(both)[..., None] - middles) / directions
        off = np.abs(seen.imag) / (LANE_M + LANE_SPLAY * np.abs(seen.real))
        own, theirs = off.argmin(axis=-1)
        are_parallel = np.abs((directions[own] / directions[theirs]).imag) < 0.26
        return np.asarray((off.min(axis=-1) < 1.0).all(axis=0) & (own != theirs) & are_parallel)

    def free_holds(self, runway_end: Place, airport_m: float) -> Iterator[Hold]:
        """Two stacks before that end, one on each side, the lowest levels first; then further out."""
        for ring in count(1):
            holds = []
            for side in 1j, -1j:
                centre = runway_end.ahead(-HOLD_OUT_M) + side * ring * HOLD_ASIDE_M * runway_end.direction
                hills_m = float(self._clearance.floor_m(centre + _ROUND).max()) + OVER_HILLS_M
                lowest = math.ceil(max(hills_m - airport_m, LOWEST_HOLD_M) / HOLD_STEP_M)
                holds += [(centre, airport_m + (lowest + level) * HOLD_STEP_M) for level in range(LEVELS)]
            yield from (
                hold for hold in sorted(holds, key=lambda h: h[1]) if hold not in self.holding.values()
            )

    def leave(self, own: Participant) -> None:
        self.flights.pop(own, None)
        self.holding.pop(own, None)
