"""An arrival's flight from where it is, or appears, to its touchdown at a given second."""

import math
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from fgai.geometry.path import Place
from fgai.geometry.points import Floats
from fgai.geometry.turns import Turns
from fgai.motion.limits import Limits
from fgai.motion.terminal.clearance import TerrainClearance, ramped
from fgai.motion.terminal.flight_path import (
    APPROACH_PITCH_DEG,
    SLOW_MPS,
    FlightPath,
    FlightState,
    flown_m,
    pattern_mps,
    rounded,
    turn_radius_m,
    with_attitude,
)
from fgai.motion.terminal.manoeuvres import VERTICAL_MPS2
from fgai.world.geodesy import MPS_PER_KT
from fgai.world.types import VehicleType

SLOPE = math.tan(math.radians(3.0))
STEEPEST = 0.085  # before the final
QUICKEST_DESCENT_MPS = 20.0  # even in a fighter
IN_HAND = 0.88  # of the type's limits is planned for
FLARE_S, TOUCHDOWN_SINK_MPS = 4.0, 0.3
STABLE_S, STABLE_SHARE = 110.0, 0.7  # at the approach speed: so long, or that share of a shorter final
SLOWING_MPS2 = 0.4  # on the final
USUAL_FINAL_S, SHORTEST_FINAL_S, LONGEST_FINAL_M = 154.0, 60.0, 50_000.0
ENTRY_S = 200  # an arrival appears this long before touchdown
CIRCUIT_M = 300.0  # above the runway, at the least, until it meets the slope
ON_TIME_S, SPEEDS_TRIED = 1.0, 4096


class Final(NamedTuple):
    """The shape of the last part of an approach."""

    slope: float = SLOPE
    bend: float = 0.0  # radians to the left, of a turn onto the centre line
    straight_s: float = 0.0  # from that turn to the touchdown
    join: float = 0.0  # radians to the left, of the turn by which a new arrival joins the final


def finals(type_: VehicleType) -> Iterator[Final]:
    """The usual one first; then ever steeper and more bent ones, for terrain."""
    slow = type_.approach_speed_kt * MPS_PER_KT < SLOW_MPS
    slopes = [math.tan(math.radians(degrees)) for degrees in (3.0, 3.7, 4.5, *[6.0] * slow)]
    yield from (Final(join=join) for join in (-0.7, 0.7) * slow)
    yield from map(Final, slopes[:2])
    for straight_s, bend in (45.0, 0.5), (45.0, 1.0), (45.0, 1.6), (22.0, 0.8), (22.0, 1.6), (22.0, 3.0):
        yield from (Final(slope, side * bend, straight_s) for slope in slopes[:2] for side in (1, -1))
    yield from map(Final, slopes[2:])
    yield from (Final(slopes[-1], side * bend, 22.0) for bend in (0.8, 1.6, 3.0) for side in (1, -1))


class _Pace(NamedTuple):
    """Along a way to the touchdown, from that backwards."""

    turns: Turns  # up to the final
    final_m: float
    speeds: Floats
    before_s: Floats
    can_slow: bool  # in time, from the speed at the start

    @property
    def total_s(self) -> float:
        return float(self.before_s[-1])


@dataclass(frozen=True)
class ApproachPlanner:
    """One type's approach to one touchdown point."""

    type: VehicleType
    limits: Limits
    clearance: TerrainClearance
    final: Final
    touchdown: Place  # of the middle of the fuselage
    ground_m: float
    uphill: float = 0.0
    headwind_mps: float = 0.0  # on the final

    def entry(self, touchdown_s: int) -> FlightPath | None:
        """For an aircraft that appears on its way in. None if the terrain does not allow it."""
        final_m, speed_mps = max(USUAL_FINAL_S * self._speed_mps, self._shortest_m), pattern_mps(self.type)
        fix, joining_m = self._fix(final_m), (ENTRY_S - USUAL_FINAL_S) * speed_mps
        outward = Place(fix.point, fix.angle - self.final.join)
        sink_mps = 0.0 if self.final.join else self.final.slope * speed_mps  # one that joins is level
        alt_m = (
            self.ground_m
            + self.final.slope * (final_m - FLARE_S * self._speed_mps)
            + sink_mps * joining_m / speed_mps
        )
        start = FlightState(0, Place(outward.ahead(-joining_m), outward.angle), alt_m, speed_mps, -sink_mps)
        pace = self._pace(start, final_m, speed_mps)
        return self._flight(start._replace(time_s=touchdown_s - round(pace.total_s)), pace, touchdown_s)

    def soonest_s(self, start: FlightState, speed_mps: float = 0.0) -> int:
        """Of the touchdown: at that speed as far as it can, or else at the speed that it has."""
        level_mps = min(max(speed_mps or start.speed_mps, pattern_mps(self.type)), self._top_mps)
        pace = self._pace(start, self._least_m(start, level_mps), level_mps)
        return start.time_s + math.ceil(pace.total_s)

    def hurried_s(self, start: FlightState) -> int:
        """Of the touchdown. Its top speed may leave it too little time to come down."""
        return min(self.soonest_s(start, speed_mps) for speed_mps in self._levels_mps)

    def plan(self, start: FlightState, touchdown_s: int) -> FlightPath | None:
        """Less speed, and then a longer final, make it later. None if it cannot touch down just then."""
        wanted_s, usual_mps = touchdown_s - start.time_s, pattern_mps(self.type)
        short_m, long_m = self._least_m(start, usual_mps), LONGEST_FINAL_M
        if self._pace(start, short_m, usual_mps).total_s < wanted_s:
            while long_m - short_m > 50.0:
                middle_m = (short_m + long_m) / 2
                early = self._pace(start, middle_m, usual_mps).total_s < wanted_s
                short_m, long_m = (middle_m, long_m) if early else (short_m, middle_m)
            return self._timed(start, short_m, touchdown_s)
        # At speed it has less time to come down, and may need a longer final for that.
        finals_m = {self._least_m(start, mps) for mps in (start.speed_mps, *self._levels_mps)}
        return next(
            filter(None, (self._timed(start, each_m, touchdown_s) for each_m in sorted(finals_m))), None
        )

    @property
    def _speed_mps(self) -> float:
        return self.type.approach_speed_kt * MPS_PER_KT - self.headwind_mps

    @property
    def _top_mps(self) -> float:
        return max(self.limits.max_mps, pattern_mps(self.type))

    @property
    def _levels_mps(self) -> list[float]:
        return list(np.linspace(pattern_mps(self.type), self._top_mps, 6))

    @cached_property
    def _bend(self) -> tuple[Turns, float]:
        """The turn onto the centre line, and how far from the touchdown it begins."""
        radii_m, straight_m = (turn_radius_m(self.type), 1.0), self.final.straight_s * self._speed_mps
        aligned = Place(self.touchdown.ahead(-straight_m), self.touchdown.angle)
        back = Turns(aligned.about(), radii_m, -self.final.bend, 0.0, 0.0)
        (point,), (angle,) = back.at(np.array([back.length_m]))
        return Turns(
            Place(complex(point), float(angle) - math.pi), radii_m, self.final.bend, 0.0, 0.0
        ), straight_m + back.length_m

    @property
    def _shortest_m(self) -> float:
        return max(SHORTEST_FINAL_S * self._speed_mps, self._bend[1])

    def _fix(self, final_m: float) -> Place:
        """Where a final of this length begins."""
        bend, bend_m = self._bend
        return Place(bend.start.ahead(bend_m - final_m), bend.start.angle)

    def _least_m(self, start: FlightState, level_mps: float) -> float:
        """The shortest final that gives it room to slow down and to come down."""
        for final_m in np.arange(self._shortest_m, LONGEST_FINAL_M, 1000.0).tolist():
            pace = self._pace(start, final_m, level_mps)
            out_m = np.linspace(0.0, pace.turns.length_m + final_m, len(pace.speeds))
            sinking_mps = self._sinking_mps(out_m, pace.speeds, self._steep_from_m(final_m))
            if pace.can_slow and start.alt_m < self.ground_m + 0.97 * (
                sinking_mps[1:] @ np.diff(pace.before_s)
            ):
                break
        return float(final_m)

    def _pace(self, start: FlightState, final_m: float, level_mps: float) -> _Pace:
        """It changes to `level_mps` after its first turn, and has the pattern's speed for its last."""
        type_, usual_mps = self.type, pattern_mps(self.type)
        radii_m = turn_radius_m(type_, start.speed_mps), turn_radius_m(type_)
        turns = Turns.between(start.place, self._fix(final_m), *radii_m)
        out_m = np.linspace(0.0, turns.length_m + final_m, 250)
        gone_m, stable_m = out_m[::-1], min(STABLE_S * self._speed_mps, STABLE_SHARE * final_m)
        turned_m = final_m + turns.last_m
        gain, loss = 2 * IN_HAND * self.limits.acceleration_mps2, 2 * IN_HAND * self.limits.deceleration_mps2
        slowing = self._speed_mps**2 + min(2 * SLOWING_MPS2, loss) * np.clip(
            out_m - stable_m, 0.0, turned_m - stable_m
        )
        most = np.minimum(slowing, usual_mps**2) + loss * np.maximum(out_m - turned_m, 0.0)
        turning = max(start.speed_mps, usual_mps) ** 2 + gain * np.maximum(gone_m - turns.first_m, 0.0)
        squares = np.clip(
            level_mps**2, start.speed_mps**2 - loss * gone_m, start.speed_mps**2 + gain * gone_m
        )
        speeds = np.sqrt(np.minimum(squares, np.minimum(most, turning)))
        before_s = np.concatenate(([0.0], np.cumsum(2 * out_m[1] / (speeds[1:] + speeds[:-1]))))
        return _Pace(turns, final_m, speeds, before_s, bool(speeds[-1] > start.speed_mps - 0.5))

    def _timed(self, start: FlightState, final_m: float, touchdown_s: int) -> FlightPath | None:
        def late_s(level_mps: float) -> float:
            return start.time_s + self._pace(start, final_m, level_mps).total_s - touchdown_s

        level_mps = self._speed_mps
        if late_s(level_mps) > 0.0:
            faster_mps = np.linspace(level_mps, self._top_mps, SPEEDS_TRIED)
            level_mps = float(
                faster_mps[bisect_left(faster_mps[:-1], 0.0, key=lambda mps: -late_s(float(mps)))]
            )
        pace = self._pace(start, final_m, level_mps)
        on_time = abs(start.time_s + pace.total_s - touchdown_s) <= ON_TIME_S
        return self._flight(start, pace, touchdown_s) if on_time and pace.can_slow else None

    def _flight(self, start: FlightState, pace: _Pace, touchdown_s: int) -> FlightPath | None:
        turns, since_s = pace.turns, np.arange(touchdown_s - start.time_s + 1.0)
        total_m = turns.length_m + pace.final_m
        speeds = np.interp(since_s[::-1] * pace.total_s / since_s[-1], pace.before_s, pace.speeds)
        early_on = np.sin(np.pi * np.minimum(since_s / (since_s[-1] - SHORTEST_FINAL_S / 3), 1.0)) ** 2
        speeds += early_on * (total_m - flown_m(speeds)[-1]) / early_on.sum()  # to cover just that distance
        out_m, (bend, bend_m) = total_m - flown_m(speeds), self._bend
        points, angles = np.where(out_m > pace.final_m, turns.at(total_m - out_m), bend.at(bend_m - out_m))
        alts_m = self._alts_m(start, self.clearance.floor_m(points), out_m, speeds, pace.final_m)
        if alts_m is None:
            return None
        flight = with_attitude(self.type, start, points, np.unwrap(angles.real), alts_m, speeds)
        return flight if self.clearance.is_clear(flight) else None

    def _steep_from_m(self, final_m: float) -> float:
        return min(final_m, max(STABLE_S * self._speed_mps, self._shortest_m))

    def _sinking_mps(self, out_m: Floats, speeds: Floats, steep_from_m: float) -> Floats:
        """In the flare, on the slope, and before `steep_from_m` as steeply as it may."""
        last, slope = TOUCHDOWN_SINK_MPS / self._speed_mps - self.uphill, self.final.slope
        stations_m = [0.0, FLARE_S * self._speed_mps, steep_from_m, steep_from_m + 1]
        slopes = np.interp(out_m, stations_m, [last, slope, slope, max(STEEPEST, slope)])
        return np.minimum(slopes * speeds, min(IN_HAND * self.limits.descent_mps, QUICKEST_DESCENT_MPS))

    def _alts_m(
        self, start: FlightState, floor_m: Floats, out_m: Floats, speeds: Floats, final_m: float
    ) -> Floats | None:
        """Level or steep up to the final, and over any hill; then down the slope. None if too steep."""
        easy_m, steep_m = (
            flown_m(self._sinking_mps(out_m, speeds, m)) for m in (out_m[0] + 1, self._steep_from_m(final_m))
        )
        slope_m, highest_m = self.ground_m + easy_m[-1] - easy_m, self.ground_m + steep_m[-1] - steep_m
        if start.alt_m > highest_m[0] + 20.0 or (floor_m > highest_m).any():
            return None
        since_s = np.arange(len(out_m), dtype=float)
        share = np.clip((start.alt_m - slope_m[0]) / max(highest_m[0] - slope_m[0], 1.0), 0.0, 1.0)
        climbs_m = min(IN_HAND * self.limits.climb_mps, QUICKEST_DESCENT_MPS) * since_s
        floor_m = ramped(
            np.maximum(floor_m, np.minimum(slope_m, self.ground_m + CIRCUIT_M)), climbs_m, steep_m
        )
        alts_m = np.maximum(np.minimum(slope_m + share * (highest_m - slope_m), start.alt_m), floor_m)
        # It takes time to go over from its present rate of climb, and then makes up for that.
        up_mps = np.minimum(start.climb_mps + VERTICAL_MPS2 * since_s, max(climbs_m[1], start.climb_mps))
        down_mps = np.minimum(VERTICAL_MPS2 * since_s - start.climb_mps, 0.95 * self.limits.descent_mps)
        alts_m = np.clip(alts_m, start.alt_m - flown_m(down_mps), start.alt_m + flown_m(up_mps))
        steady = round(SHORTEST_FINAL_S / 3)
        if abs(alts_m[-steady] - slope_m[-steady]) > 0.5:
            return None
        return rounded(alts_m, keep=steady)


def touchdown_pitch_deg(type_: VehicleType) -> float:
    """Above the runway's slope."""
    return APPROACH_PITCH_DEG - math.degrees(TOUCHDOWN_SINK_MPS / (type_.approach_speed_kt * MPS_PER_KT))
