"""Which runways are in use: those that the airport prefers, or else the ATIS's and its parallels."""

import math
from collections.abc import Callable, Sequence
from itertools import product
from typing import NamedTuple

from fgai.geometry.points import turn
from fgai.layout.active_runway import active_runway
from fgai.layout.runways import RunwayDirection, why_unfit
from fgai.surface.surface import Surface, Use
from fgai.world.clock import DAY_S
from fgai.world.types import VehicleType
from fgai.world.wind import Wind

PARALLEL, OPPOSED = math.radians(15.0), math.radians(120.0)
MAX_TAILWIND_KT = 10.0  # on a runway other than the ATIS's
EASY_TAILWIND_KT, EASY_CROSSWIND_KT = 5.0, 20.0  # on one that is taken into use for its capacity
# Movements: on one runway with ease, on one at the most, and on its close parallel.
EASY_PER_HOUR, RUNWAY_PER_HOUR, CLOSE_PER_HOUR = 25.0, 40.0, 25.0
# Costs are in metres of taxiing.
NOT_PARALLEL_M, NO_LINES_M, NOT_ATIS_M, TAILWIND_COST_M = 1e5, 1e6, 600.0, 2500.0
SHARED_COST_M, BUSY_COST_M, OPPOSED_COST_M = 1500.0, 9000.0, 1e7
CLOSE_PARALLEL_SHARE = 0.3  # two take turns as one does, but departures line up and cross sooner
SHORT_COST, LONG_M = 3.0, 2700.0  # for each metre less than this length
RUNWAY_PER_SPAN, LONGEST_NEEDED_M = 45.0, 2400.0  # heavy aircraft take a long runway where there is one
# Seconds that a flight will wait to keep to the runways in use, and off those for the other purpose.
QUIET_KEEPS_S, BUSY_KEEPS_S, MIXES_S = 300.0, 30.0, 60.0
_NONE: list[RunwayDirection | None] = [None]


class RunwaySettings(NamedTuple):
    """What an airport's timetable traffic asks of its runways."""

    usual: VehicleType  # the type that the runways in use are chosen for
    per_hour: float = 0.0  # movements, in its busiest hour
    wind: Wind | None = None  # in place of FlightGear's
    named: tuple[RunwayDirection, RunwayDirection] | None = None  # to land on and to take off from
    utc_offset_s: float | None = None  # from the world's time


class RunwayPlan:
    def __init__(
        self, surface: Surface, can_fly: Callable[[RunwayDirection, VehicleType, bool], bool]
    ) -> None:
        self.settings: RunwaySettings | None = None
        self.landing: RunwayDirection | None = None
        self.take_off: RunwayDirection | None = None
        self.is_binding = False  # an ATIS or other traffic sets the direction, so that all must keep to it
        self.in_use: list[Use] = []
        self.relievers: list[RunwayDirection] = []  # those, and all that may take some of their traffic
        self._keeps_to_own = False  # they are named, or the airport's own choice
        self._surface, self._can_fly = surface, can_fly
        self._decided_by: tuple[Wind | None, RunwaySettings | None] = None, None
        self._wind = Wind()
        self.atis = self._lead = active_runway(surface.router.airport, 0.0)  # the lead sets the direction

    def update(self, wind: Wind | None, now_s: float) -> None:
        """`wind` is FlightGear's, if there is a simulator."""
        settings = self.settings
        wind = (settings and settings.wind) or wind
        self.is_binding = bool(wind or settings)
        if (wind, settings) != self._decided_by:
            self._decided_by, self._wind = (wind, settings), wind or Wind()
            self.atis = self._lead = active_runway(self._surface.router.airport, self._wind.from_deg)
            if settings:
                self.atis = self.atis if wind else None
                self._lead = self._best_lead(settings)
        own = self._own_choice(settings, now_s) if settings and not settings.named else []
        self.landing, self.take_off = (settings and settings.named) or (
            [next(runway for runway, use in own if use == lands) for lands in (True, False)]
            if own
            else self._best_pair(self._lead)
        )
        self.in_use = own or [
            (each, lands) for each, lands in ((self.landing, True), (self.take_off, False)) if each
        ]
        self.relievers = (
            self._beside([each for each, _ in self.in_use], settings)
            if settings and not settings.named
            else []
        )
        self._keeps_to_own = bool(own or (settings and settings.named))

    def shared(
        self, runways: Sequence[RunwayDirection], type_: VehicleType, lands: bool
    ) -> dict[RunwayDirection, float]:
        """Of a flight's `choices`, the first and those that may relieve it, each with a cost in seconds."""
        costs_s, keeps_s = dict.fromkeys(runways[:1], 0.0), BUSY_KEEPS_S if self._is_busy else QUIET_KEEPS_S
        for runway in runways[1:]:
            if (
                runway in self.relievers
                and (runway, lands) in self._surface.taxi_m
                and runway.length_m >= _needed_m(type_)
            ):
                mixes_s = MIXES_S * ((runway, not lands) in self.in_use)
                costs_s[runway] = 0.0 if (runway, lands) in self.in_use else keeps_s + mixes_s
        return costs_s

    def choices(self, type_: VehicleType, lands: bool) -> list[RunwayDirection]:
        """Those that the type can use: the runway in use first, and never one against it."""
        own, other = (self.landing, self.take_off) if lands else (self.take_off, self.landing)
        needed_m, lead = _needed_m(type_), own if self._keeps_to_own else self._lead

        def rank(runway: RunwayDirection) -> tuple[bool, float]:
            cost_m = self._pair_m(lead, *((runway, other) if lands else (other, runway)))
            return runway.length_m < needed_m or cost_m >= NO_LINES_M, cost_m * (runway != own)

        return sorted(self._allowed(lead, type_, lands), key=rank)

    @property
    def is_crowded(self) -> bool:
        return bool(self.settings and self.settings.per_hour > RUNWAY_PER_HOUR)

    @property
    def _is_busy(self) -> bool:
        return bool(self.settings and self.settings.per_hour > EASY_PER_HOUR)

    def _best_lead(self, settings: RunwaySettings) -> RunwayDirection | None:
        """The ATIS's, unless the traffic needs runways that lie another way and suit the wind too."""

        def rank(lead: RunwayDirection) -> tuple[float, bool, float]:
            pair = self._best_pair(lead)
            cost_m = self._pair_m(lead, *pair) + NO_LINES_M * pair.count(None)
            runways = self._beside(list(filter(None, pair)), settings) if cost_m < NO_LINES_M else []
            lacks = max(settings.per_hour - _capacity(runways), 0.0) * self._is_busy
            return round(lacks / EASY_PER_HOUR * 2), bool(self.atis) and lead != self.atis, cost_m

        others = (each for each in self._surface.router.junctions if self._suits_wind(each))
        return min([*filter(None, [self.atis]), *others], key=rank, default=None)

    def _beside(self, in_use: list[RunwayDirection], settings: RunwaySettings) -> list[RunwayDirection]:
        """Those, their parallels, and where it is busy all that suit the wind and cross none of them."""
        found, taxi_m = list(dict.fromkeys(in_use)), self._surface.taxi_m
        usable = [
            each
            for each in self._surface.router.junctions
            if each not in found and not why_unfit(each, settings.usual, True)
            if (each, True) in taxi_m or (each, False) in taxi_m
        ]
        found += [each for each in usable if any(_angle(each, other) < PARALLEL for other in in_use)]
        for runway in (
            sorted(usable, key=lambda each: -each.length_m) if settings.per_hour > _capacity(found) else ()
        ):
            if self._suits_wind(runway) and all(
                _angle(runway, other) < OPPOSED and not runway.interferes_with(other) for other in found
            ):
                found.append(runway)
        return found

    def _suits_wind(self, runway: RunwayDirection) -> bool:
        on, is_opposed = (
            self._wind.on(runway.threshold.heading_deg),
            self.atis and _angle(runway, self.atis) >= OPPOSED,
        )
        return -on.real <= EASY_TAILWIND_KT and abs(on.imag) <= EASY_CROSSWIND_KT and not is_opposed

    def _own_choice(self, settings: RunwaySettings, now_s: float) -> list[Use]:
        """The first that suits the time and the wind, and is not against the ATIS. Along that is best."""
        day_s, found = (now_s + (settings.utc_offset_s or 0.0)) % DAY_S, []
        for each in self._surface.router.airport.runway_uses:
            if (day_s - each.from_s) % DAY_S >= (each.until_s - each.from_s - 1) % DAY_S + 1:
                continue
            uses = [
                (runway, lands)
                for names, lands in ((each.landing, True), (each.take_off, False))
                for name, runway in product(names, self._surface.router.junctions)
                if runway.threshold.is_called(name) and (runway, lands) in self._surface.taxi_m
                if not why_unfit(runway, settings.usual, lands)
                and self._can_fly(runway, settings.usual, lands)
            ]
            winds = [self._wind.on(runway.threshold.heading_deg) for runway, _ in uses]
            off_atis = [_angle(runway, self.atis) if self.atis else 0.0 for runway, _ in uses]
            suits = all(-on.real <= each.tailwind_kt and abs(on.imag) <= each.crosswind_kt for on in winds)
            if suits and len({lands for _, lands in uses}) == 2 and max(off_atis) < OPPOSED:
                found.append((min(off_atis) >= PARALLEL and not self._is_busy, uses))
        return min(found, key=lambda choice: choice[0], default=(False, []))[1]

    def _best_pair(
        self, atis: RunwayDirection | None
    ) -> tuple[RunwayDirection | None, RunwayDirection | None]:
        usual = self.settings.usual if self.settings else None
        landings, take_offs = (self._allowed(atis, usual, lands) or _NONE for lands in (True, False))
        return min(product(landings, take_offs), key=lambda pair: self._pair_m(atis, *pair))

    def _allowed(
        self, lead: RunwayDirection | None, type_: VehicleType | None, lands: bool
    ) -> list[RunwayDirection]:
        return [
            runway
            for runway in self._surface.router.junctions
            if lead
            and (
                _angle(runway, lead) < PARALLEL
                or self._wind.on(runway.threshold.heading_deg).real > -MAX_TAILWIND_KT
            )
            and _angle(runway, lead) < OPPOSED
            and (not type_ or (not why_unfit(runway, type_, lands) and self._can_fly(runway, type_, lands)))
        ]

    def _pair_m(
        self, atis: RunwayDirection | None, landing: RunwayDirection | None, take_off: RunwayDirection | None
    ) -> float:
        cost_m = NOT_ATIS_M * (atis not in (landing, take_off))
        for runway, lands in (landing, True), (take_off, False):
            if runway and atis:
                cost_m += self._surface.taxi_m.get((runway, lands), NO_LINES_M)
                cost_m += SHORT_COST * max(LONG_M - runway.length_m, 0.0)
                if _angle(runway, atis) >= PARALLEL:
                    cost_m += NOT_PARALLEL_M - TAILWIND_COST_M * min(
                        self._wind.on(runway.threshold.heading_deg).real, 0.0
                    )
        if landing and take_off:
            if landing.interferes_with(take_off):
                sharing_m = SHARED_COST_M + BUSY_COST_M * self._is_busy
                if landing == take_off:
                    cost_m += sharing_m
                elif _angle(landing, take_off) < PARALLEL:
                    cost_m += CLOSE_PARALLEL_SHARE * sharing_m
                else:
                    cost_m += sharing_m + SHARED_COST_M
            cost_m += OPPOSED_COST_M * (_angle(landing, take_off) >= OPPOSED)
        return cost_m


def _capacity(runways: Sequence[RunwayDirection]) -> float:
    per_hour = 0.0
    for index, runway in enumerate(runways):
        if not any(map(runway.interferes_with, runways[:index])):
            per_hour += (
                CLOSE_PER_HOUR if any(map(runway.shares_wake_with, runways[:index])) else RUNWAY_PER_HOUR
            )
    return per_hour


def _needed_m(type_: VehicleType) -> float:
    return min(RUNWAY_PER_SPAN * type_.span_m, LONGEST_NEEDED_M)


def _angle(one: RunwayDirection, other: RunwayDirection) -> float:
    return turn(one.start.direction, other.start.direction)
