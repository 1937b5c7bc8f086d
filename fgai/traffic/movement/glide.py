"""An arrival's flight from where it is, or appears, to its touchdown at a given second."""

import math
from dataclasses import dataclass

import numpy as np

from fgai.airport.flight.final import APPROACH_PITCH_DEG, FLARE_S, SLOPE, TOUCHDOWN_SINK_MPS, fade
from fgai.airport.flight.pattern import PATTERN_SPEED
from fgai.geometry.path import Place
from fgai.geometry.points import Floats
from fgai.geometry.turns import Turns
from fgai.traffic.movement.flying import (
    SLOW_MPS,
    FlightPath,
    State,
    flown_m,
    pattern_radius_m,
    rounded,
    with_attitude,
)
from fgai.world.geodesy import MPS_PER_KT
from fgai.world.types import VehicleType

FINAL_S, SLOWING_S = 110.0, 40.0  # at the approach speed; and before that, slowing to it
ENTRY_S = 200  # an arrival appears at least this long before touchdown
ENTRY_M = 1200.0  # above the runway, at the most
STEEPEST = 0.085  # before the final
MAX_EXTENSION_M = 40_000.0


@dataclass(frozen=True)
class Glide:
    """One type's approach to one touchdown point."""

    type: VehicleType
    touchdown: Place  # of the middle of the fuselage
    ground_m: float
    uphill: float = 0.0

    @property
    def _speed_mps(self) -> float:
        return self.type.approach_speed_kt * MPS_PER_KT

    @property
    def _final_m(self) -> float:
        return (FINAL_S + SLOWING_S * (1 + PATTERN_SPEED) / 2) * self._speed_mps

    def entry(self, now_s: int, touchdown_s: int) -> State:
        """Where an aircraft must appear to touch down then."""
        pattern_mps = PATTERN_SPEED * self._speed_mps
        joining_m = (touchdown_s - now_s - FINAL_S - SLOWING_S) * pattern_mps
        fix = self._fix(0.0)
        aside = 0.7 * (self._speed_mps < SLOW_MPS)
        start = Place(Place(fix.point, fix.angle + aside).ahead(-joining_m), fix.angle + aside)
        most_m = ENTRY_M if not aside else SLOPE * self._final_m
        return State(
            now_s, start, self.ground_m + min(SLOPE * (self._final_m + joining_m), most_m), pattern_mps
        )

    def earliest_s(self, start: State) -> int:
        return math.ceil(self._touchdown_s(start, self._least_m(start)))

    def plan(self, start: State, touchdown_s: int) -> FlightPath | None:
        """A longer final makes it later. None if it cannot touch down just then."""
        if (extension_m := self._extension_m(start, touchdown_s)) is None:
            return None
        turns, since_s = self._turns(start, extension_m), np.arange(touchdown_s - start.time_s + 1.0)
        total_m = turns.length_m + self._final_m + extension_m
        speeds = self._speeds(start, since_s, total_m)
        out_m = total_m - flown_m(speeds)
        alts_m = self._alts_m(start, total_m, out_m, speeds)
        alts_m += fade(since_s, 20.0, start.alt_m - alts_m[0], start.climb_mps - (alts_m[1] - alts_m[0]))
        return with_attitude(self.type, start, *turns.at(total_m - out_m), alts_m, speeds)

    def _extension_m(self, start: State, touchdown_s: int) -> float | None:
        """Of the final, by bisection. The speed makes up the last few seconds."""
        short_m, long_m = self._least_m(start), MAX_EXTENSION_M
        if self._touchdown_s(start, short_m) < touchdown_s - 3.0:
            for _ in range(16):
                middle_m = (short_m + long_m) / 2
                early = self._touchdown_s(start, middle_m) < touchdown_s
                short_m, long_m = (middle_m, long_m) if early else (short_m, middle_m)
        return short_m if abs(self._touchdown_s(start, short_m) - touchdown_s) <= 4.0 else None

    def _speeds(self, start: State, since_s: Floats, total_m: float) -> Floats:
        """The usual ones, changed early on so that they cover just `total_m`."""
        before_s = since_s[::-1]
        speeds = self._speed_mps * np.interp(before_s, [FINAL_S, FINAL_S + SLOWING_S], [1.0, PATTERN_SPEED])
        speeds += fade(since_s, 30.0, start.speed_mps - speeds[0], 0.0)
        early_on = np.sin(np.pi * np.minimum(since_s / (before_s[0] - FINAL_S / 2), 1.0)) ** 2
        return np.asarray(speeds + early_on * (total_m - flown_m(speeds)[-1]) / early_on.sum())

    def _alts_m(self, start: State, total_m: float, out_m: Floats, speeds: Floats) -> Floats:
        """Level or steep up to the final, then down the glide slope and the flare."""
        last = max(TOUCHDOWN_SINK_MPS / self._speed_mps - self.uphill, 0.001)
        steep = max((start.alt_m - self.ground_m - SLOPE * self._final_m) / (total_m - self._final_m), SLOPE)
        stations_m = [0.0, FLARE_S * self._speed_mps, self._final_m, self._final_m + 1]
        drops_m = flown_m(np.interp(out_m, stations_m, [last, SLOPE, SLOPE, steep]) * speeds)
        return rounded(
            np.minimum(self.ground_m + drops_m[-1] - drops_m, start.alt_m), keep=round(FINAL_S / 2)
        )

    def _fix(self, extension_m: float) -> Place:
        return Place(self.touchdown.ahead(-self._final_m - extension_m), self.touchdown.angle)

    def _turns(self, start: State, extension_m: float) -> Turns:
        return Turns.between(start.place, self._fix(extension_m), pattern_radius_m(self.type))

    def _touchdown_s(self, start: State, extension_m: float) -> float:
        joining_m = self._turns(start, extension_m).length_m + extension_m
        return start.time_s + joining_m / (PATTERN_SPEED * self._speed_mps) + FINAL_S + SLOWING_S

    def _least_m(self, start: State) -> float:
        """The final that gives it room to come down."""
        needed_m, extension_m = (start.alt_m - self.ground_m - SLOPE * self._final_m) / STEEPEST, 0.0
        while self._turns(start, extension_m).length_m + extension_m < needed_m:
            extension_m += 500.0
        return extension_m


def touchdown_pitch_deg(type_: VehicleType) -> float:
    """Above the runway's slope."""
    return APPROACH_PITCH_DEG - math.degrees(TOUCHDOWN_SINK_MPS / (type_.approach_speed_kt * MPS_PER_KT))
