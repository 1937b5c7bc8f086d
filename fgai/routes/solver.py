"""The lock solver: every leg's speed and every waypoint's time, from those that are locked.

Leg n leads to waypoint n, and takes its length over its speed. Turns and acceleration are left to the flight.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from fgai.routes.faults import RouteError, check_waypoints, numbered
from fgai.routes.mission import GroupPlan, Waypoint, WaypointType
from fgai.world.clock import DAY_S, format_time
from fgai.world.geodesy import M_PER_FT, MPS_PER_KT, LatLon, distance_m
from fgai.world.performance import usual_speed_kt
from fgai.world.types import VehicleType

INSTANT_S = 0.001  # the finest time that a mission file keeps
SAME_PLACE_M = 0.001
SAME_SPEED_KT = 1e-6
PATTERN_S = 900.0  # that an approach may add to the straight way
CRAWL_KT = 0.01  # a leg locked to less never ends


@dataclass(frozen=True, slots=True)
class SolvedWaypoint:
    """What cannot be worked out is None. In a solution with no errors, that is only waypoint 0's speed."""

    number: int
    position: LatLon | None
    type: WaypointType
    speed_kt: float | None  # on the leg to here
    time_s: float | None  # from the mission's start-time
    speed_locked: bool
    time_locked: bool


@dataclass(frozen=True, slots=True)
class Solution:
    waypoints: tuple[SolvedWaypoint, ...]
    errors: tuple[RouteError, ...]

    @property
    def valid(self) -> bool:
        return not self.errors


def solve(
    group: GroupPlan,
    type_: VehicleType | None,
    start_time_s: float,
    positions: Sequence[LatLon | None],
    stays_s: Sequence[float] | None = None,
) -> Solution:
    """`positions` has one for each waypoint. Whoever passes None for one, or for the type, reports why.

    `stays_s` has for each waypoint the time that passes there before the next leg begins, in a take-off or in
    actions. Until that is known, no leg after such a waypoint is found too slow.
    """
    route = _Route(group.waypoint, type_, start_time_s, positions, stays_s)
    route.solve()
    waypoints = tuple(
        SolvedWaypoint(
            each.number, position, each.type, speed_kt, time_s, each.speed_locked, each.time_locked
        )
        for each, position, speed_kt, time_s in zip(
            group.waypoint, positions, route.speeds_kt, route.times_s, strict=True
        )
    )
    errors = [*check_waypoints(group.waypoint, type_), *route.errors]
    return Solution(waypoints, tuple(sorted(errors, key=lambda error: error.waypoints[0])))


def _locked_times_s(waypoints: Iterable[Waypoint], start_time_s: float) -> dict[int, float]:
    """A time of day over 12 hours before the locked time ahead of it is on a later day."""
    times_s, previous_s = {}, 0.0
    for waypoint in waypoints:
        if waypoint.time_locked:
            time_s = 0.0 if waypoint.time is None else waypoint.time - start_time_s
            while time_s < previous_s - DAY_S / 2:
                time_s += DAY_S
            times_s[waypoint.number] = previous_s = time_s
    return times_s


def _altitudes_m(waypoints: Iterable[Waypoint]) -> Iterator[float]:
    """At which the leg to each is flown."""
    alt_m = 0.0
    for waypoint in waypoints:
        if waypoint.altitude_ft is not None and not waypoint.on_ground:
            alt_m = waypoint.altitude_ft * M_PER_FT
        yield alt_m


class _Route:
    """Its lists are indexed by waypoint number."""

    def __init__(
        self,
        waypoints: Sequence[Waypoint],
        type_: VehicleType | None,
        start_time_s: float,
        positions: Sequence[LatLon | None],
        stays_s: Sequence[float] | None,
    ) -> None:
        self._stays_s = stays_s
        self._waypoints, self._type, self._start_time_s = waypoints, type_, start_time_s
        self._locked_s = _locked_times_s(waypoints, start_time_s)
        self._usual_kt = [
            usual_speed_kt(type_, alt_m) if type_ else None for alt_m in _altitudes_m(waypoints)
        ]
        self._min_kt = type_.min_speed_kt if type_ and type_.category == "aircraft" else 0.0
        self._lengths_m = [None, *(distance_m(a, b) if a and b else None for a, b in pairwise(positions))]
        self.speeds_kt = [
            None,
            *(
                w.speed_kt if w.speed_locked else kt
                for w, kt in zip(waypoints[1:], self._usual_kt[1:], strict=True)
            ),
        ]
        self.times_s = [self._locked_s.get(number) for number in range(len(waypoints))]
        self._durations_s = [
            metres / (speed_kt * MPS_PER_KT)
            if metres is not None and speed_kt is not None and speed_kt >= CRAWL_KT
            else None
            for metres, speed_kt in zip(self._lengths_m, self.speeds_kt, strict=True)
        ]
        self.errors: list[RouteError] = []

    def solve(self) -> None:
        for waypoint in self._waypoints[1:]:
            if waypoint.speed_locked and waypoint.speed_kt is not None:
                self._check_locked_speed(waypoint.number, waypoint.speed_kt)
        if not self._locked_s:
            message = "the route has no waypoint with a locked time. Lock the time of one, such as the first."
            self._fault("no-locked-time", range(len(self._waypoints)), message)
            return
        for first, last in pairwise(self._locked_s):
            self._share_time(first, last)
        self._fill_in_times()
        self._check_activation()

    def _share_time(self, first: int, last: int) -> None:
        """The unlocked legs between two locked times share one speed, which uses up the time that is left."""
        legs = range(first + 1, last + 1)
        free = [leg for leg in legs if not self._waypoints[leg].speed_locked]
        fixed = [leg for leg in legs if self._waypoints[leg].speed_locked]
        for leg in free:
            self.speeds_kt[leg] = self._durations_s[leg] = None
        between = f"between the locked times of waypoints {first} and {last}"
        span_s = self._locked_s[last] - self._locked_s[first]
        if not free:
            message = f"every speed is locked {between}. Unlock one of the speeds, or one of the two times."
            self._fault("over-constrained", [first, *legs], message)
        if span_s < 0:
            message = (
                f"waypoint {last} is locked to {self._clock(last)}, which is before waypoint {first} "
                f"at {self._clock(first)}. Make it later, or unlock one of the two times."
            )
            self._fault("time-unreachable", [first, last], message)
            return
        fixed_s = _total(self._durations_s[leg] for leg in fixed)
        free_m = _total(self._lengths_m[leg] for leg in free)
        if not free or fixed_s is None or free_m is None:
            return
        left_s = span_s - fixed_s - sum((self._stays_s or ())[first:last])
        if free_m < SAME_PLACE_M and left_s > -INSTANT_S:  # nowhere to go: any time left is spent standing
            speed_kt = 0.0 if left_s > INSTANT_S else self._usual_kt[last]
            for leg in free:
                self.speeds_kt[leg], self._durations_s[leg] = speed_kt, 0.0
            self._durations_s[free[-1]] = max(left_s, 0.0)
        elif left_s < INSTANT_S:
            cause = f"the legs with locked speeds take {fixed_s:,.0f} s of the" if fixed else "there are"
            cure = "raise or unlock those speeds" if fixed else "unlock it"
            message = (
                f"{cause} {span_s:,.0f} s {between}, which leaves no time to reach {numbered(free)}. "
                f"Make the time of waypoint {last} later, or {cure}."
            )
            self._fault("time-unreachable", sorted({first, *fixed, last}), message)
            return
        else:
            speed_kt = free_m / left_s / MPS_PER_KT
            for leg in free:
                self.speeds_kt[leg] = speed_kt
                self._durations_s[leg] = left_s * (self._lengths_m[leg] or 0.0) / free_m
        stays = self._stays_s is None and any(
            each.on_ground or each.action for each in self._waypoints[first:last]
        )
        pattern_s = PATTERN_S * (self._waypoints[last].type == "landing")
        if speed_kt is None:
            return
        if speed_kt < self._min_kt and (stays or free_m >= (left_s - pattern_s) * self._min_kt * MPS_PER_KT):
            for leg in free:
                self.speeds_kt[leg] = self._min_kt
        else:
            self._check_estimated_speed(free, speed_kt, free_m, left_s, last)

    def _fill_in_times(self) -> None:
        """Onward from each locked time, then back to what is still unknown, such as the activation."""
        times_s, durations_s = self.times_s, self._durations_s
        for leg in range(1, len(times_s)):
            if times_s[leg] is None:
                stay_s = self._stays_s[leg - 1] if self._stays_s else 0.0
                times_s[leg] = _total([times_s[leg - 1], stay_s, durations_s[leg]])
        for leg in range(len(times_s) - 1, 0, -1):
            time_s, duration_s = times_s[leg], durations_s[leg]
            if times_s[leg - 1] is None and time_s is not None and duration_s is not None:
                times_s[leg - 1] = time_s - duration_s

    def _check_activation(self) -> None:
        if (time_s := self.times_s[0]) is None or time_s > -INSTANT_S:
            return
        anchor = min(self._locked_s)
        message = (
            f"the group would be activated {-time_s:,.0f} s before start-time. "
            f"Make the time of waypoint {anchor} later, or start-time earlier."
        )
        self._fault("before-start", sorted({0, anchor}), message)

    def _check_locked_speed(self, leg: int, speed_kt: float) -> None:
        locked = f"the speed to waypoint {leg} is locked to {speed_kt:g} kt"
        if self._type and speed_kt > self._type.max_speed_kt:
            limit = f"the {self._type.name}'s maximum of {self._type.max_speed_kt:g} kt"
            self._fault("too-fast", [leg], f"{locked}, over {limit}. Lower it, or unlock it.")
        elif self._type and speed_kt < self._min_kt:
            limit = f"the {self._type.name}'s minimum of {self._min_kt:g} kt"
            self._fault("too-slow", [leg], f"{locked}, under {limit}. Raise it, or unlock it.")
        elif speed_kt < CRAWL_KT:
            self._fault("too-slow", [leg], f"{locked}, so the group never arrives. Raise it, or unlock it.")

    def _check_estimated_speed(
        self, legs: list[int], speed_kt: float, length_m: float, left_s: float, target: int
    ) -> None:
        if self._type is None:
            return
        if speed_kt > self._type.max_speed_kt + SAME_SPEED_KT:
            code, limit_kt, past, cure = "too-fast", self._type.max_speed_kt, "over", "later, or shorten"
        elif speed_kt < self._min_kt - SAME_SPEED_KT:
            code, limit_kt, past, cure = "too-slow", self._min_kt, "under", "earlier, or lengthen"
        else:
            return
        shift_s = abs(length_m / (limit_kt * MPS_PER_KT) - left_s)
        message = (
            f"reaching waypoint {target} at {self._clock(target)} takes {speed_kt:,.1f} kt "
            f"on the way to {numbered(legs)}, {past} the {self._type.name}'s limit of {limit_kt:g} kt. "
            f"Make that time {math.ceil(shift_s):,} s {cure} the route."
        )
        self._fault(code, legs, message)

    def _clock(self, number: int) -> str:
        return format_time(self._start_time_s + self._locked_s[number])

    def _fault(self, code: str, waypoints: Iterable[int], message: str) -> None:
        self.errors.append(RouteError(code, tuple(waypoints), message))


def _total(values: Iterable[float | None]) -> float | None:
    total = 0.0
    for value in values:
        if value is None:
            return None
        total += value
    return total
