"""The traffic's flying near the airport: approach, hold, go-around and climb-out, a pose each second."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from fgai.airport.flight.departure import MAX_GRADIENT, VERTICAL_MPS2
from fgai.airport.flight.final import APPROACH_PITCH_DEG, FLARE_S, SLOPE, TOUCHDOWN_SINK_MPS, fade
from fgai.airport.flight.pattern import PATTERN_SPEED, turn_radius_m
from fgai.airport.geometry.path import Place
from fgai.airport.geometry.points import Floats, Points
from fgai.airport.geometry.turns import Turns
from fgai.motion.limits import G_MPS2
from fgai.traffic.movement.poses import Rows
from fgai.world.geodesy import M_PER_FT, MPS_PER_KT
from fgai.world.types import VehicleType

FINAL_S, SLOWING_S = 110.0, 40.0  # at the approach speed; and before that, slowing to it
ENTRY_S = 200  # an arrival appears at least this long before touchdown
ENTRY_M = 1200.0  # above the runway, at the most
SLOW_MPS = 55.0  # slower aircraft join and leave from the side, out of the jets' way
STEEPEST = 0.085  # before the final
MAX_EXTENSION_M = 40_000.0
TURN_HEIGHT_S = 35.0  # after lift-off or the start of a go-around, it flies straight ahead this long
APART_M, APART_HEIGHT_M = 700.0, 140.0


class State(NamedTuple):
    time_s: int
    place: Place  # of the middle of the fuselage
    alt_m: float
    speed_mps: float
    climb_mps: float = 0.0
    pitch_deg: float | None = None
    roll_deg: float = 0.0


@dataclass(frozen=True, eq=False)
class Flying:
    start_s: int
    rows: Rows

    @property
    def end_s(self) -> int:
        return self.start_s + len(self.rows.middles) - 1

    def state(self, time_s: int) -> State:
        rows, index = self.rows, min(time_s, self.end_s) - self.start_s
        middle, angle, alt_m, pitch_deg, roll_deg, speed_mps = (column[index].item() for column in rows)
        before = max(index - 1, 0)
        climb_mps = float(rows.alts_m[before + 1] - rows.alts_m[before])
        return State(time_s, Place(middle, angle), alt_m, speed_mps, climb_mps, pitch_deg, roll_deg)

    def then(self, more: "Flying", from_s: int) -> "Flying":
        """From `from_s` on, up to where `more` takes over."""
        from_s = max(from_s, self.start_s)
        kept = self.rows.part(slice(from_s - self.start_s, more.start_s - self.start_s))
        return Flying(from_s, Rows._make(map(np.concatenate, zip(kept, more.rows, strict=True))))

    def comes_near(self, other: "Flying") -> bool:
        first, last = max(self.start_s, other.start_s), min(self.end_s, other.end_s)
        if last < first:
            return False
        a, b = (
            each.rows.part(slice(first - each.start_s, last + 1 - each.start_s)) for each in (self, other)
        )
        near = (np.abs(a.middles - b.middles) < APART_M) & (np.abs(a.alts_m - b.alts_m) < APART_HEIGHT_M)
        return bool(near.any())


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

    def plan(self, start: State, touchdown_s: int) -> Flying | None:
        """A longer final makes it later. None if it cannot touch down just then."""
        short_m, long_m = self._least_m(start), MAX_EXTENSION_M
        if self._touchdown_s(start, short_m) < touchdown_s - 3.0:
            for _ in range(16):
                middle_m = (short_m + long_m) / 2
                early = self._touchdown_s(start, middle_m) < touchdown_s
                short_m, long_m = (middle_m, long_m) if early else (short_m, middle_m)
        if abs(self._touchdown_s(start, short_m) - touchdown_s) > 4.0:
            return None
        turns, before_s = self._turns(start, short_m), np.arange(touchdown_s - start.time_s, -1.0, -1.0)
        speeds = self._speed_mps * np.interp(before_s, [FINAL_S, FINAL_S + SLOWING_S], [1.0, PATTERN_SPEED])
        speeds += fade(before_s[::-1], 30.0, start.speed_mps - speeds[0], 0.0)
        total_m = turns.length_m + self._final_m + short_m
        early_on = np.sin(np.pi * np.minimum(before_s[::-1] / (before_s[0] - FINAL_S / 2), 1.0)) ** 2
        speeds += early_on * (total_m - _flown_m(speeds)[-1]) / early_on.sum()
        out_m = total_m - _flown_m(speeds)
        last = max(TOUCHDOWN_SINK_MPS / self._speed_mps - self.uphill, 0.001)
        steep = max((start.alt_m - self.ground_m - SLOPE * self._final_m) / (total_m - self._final_m), SLOPE)
        slopes = np.interp(
            out_m,
            [0.0, FLARE_S * self._speed_mps, self._final_m, self._final_m + 1],
            [last, SLOPE, SLOPE, steep],
        )
        drops_m = _flown_m(slopes * speeds)
        alts_m = _rounded(
            np.minimum(self.ground_m + drops_m[-1] - drops_m, start.alt_m), keep=round(FINAL_S / 2)
        )
        alts_m += fade(
            before_s[::-1], 20.0, start.alt_m - alts_m[0], start.climb_mps - (alts_m[1] - alts_m[0])
        )
        return _flying(self.type, start, *turns.at(total_m - out_m), alts_m, speeds)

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


def pattern_radius_m(type_: VehicleType) -> float:
    return turn_radius_m(type_, PATTERN_SPEED * type_.approach_speed_kt * MPS_PER_KT)


def on_circle(type_: VehicleType, time_s: int, centre: complex, alt_m: float) -> State:
    """In a hold, which turns right."""
    place = Place(centre + 1.5j * pattern_radius_m(type_), 0.0)
    return State(time_s, place, alt_m, PATTERN_SPEED * type_.approach_speed_kt * MPS_PER_KT)


def hold(
    type_: VehicleType, start: State, centre: complex, alt_m: float, seconds: int, ahead_s: float
) -> Flying:
    """Straight on for `ahead_s`, then to a circle and round it."""
    circle = on_circle(type_, 0, centre, alt_m)
    speeds = _ramp(start.speed_mps, circle.speed_mps, 0.5 * type_.acceleration_mps2, seconds)
    along_m, ahead_m = _flown_m(speeds), ahead_s * start.speed_mps
    turns = Turns.between(
        Place(start.place.ahead(ahead_m), start.place.angle), circle.place, pattern_radius_m(type_)
    )
    joined_m = ahead_m + (turns.length_m if start.place != circle.place else 0.0)
    points, angles = turns.at(np.clip(along_m - ahead_m, 0.0, joined_m - ahead_m))
    points += np.minimum(along_m - ahead_m, 0.0) * start.place.direction
    turned = np.maximum(along_m - joined_m, 0.0) / abs(circle.place.point - centre)
    points = centre + (points - centre) * np.exp(-1j * turned)
    return _flying(type_, start, points, angles - turned, _climb(type_, start, alt_m, speeds), speeds)


def fly_away(type_: VehicleType, start: State, turn: float, alt_m: float, seconds: int) -> Flying:
    """Straight ahead at first, then through `turn` radians, climbing and gathering speed."""
    usual_mps = min(type_.cruise_speed_kt, max(250.0, 1.3 * type_.approach_speed_kt)) * MPS_PER_KT
    speeds = _ramp(start.speed_mps, usual_mps, 0.4 * type_.acceleration_mps2, seconds)
    turn_s = abs(turn) * turn_radius_m(type_, usual_mps) / usual_mps + 1.0
    angles = start.place.angle + turn * np.clip((np.arange(seconds + 1) - TURN_HEIGHT_S) / turn_s, 0.0, 1.0)
    points = start.place.point + _flown_m(speeds * np.exp(1j * angles))
    return _flying(type_, start, points, angles, _climb(type_, start, alt_m, speeds), speeds)


def _ramp(start: float, end: float, rate: float, seconds: int) -> Floats:
    return np.asarray(
        start + np.sign(end - start) * np.minimum(rate * np.arange(seconds + 1), abs(end - start))
    )


def _flown_m(speeds: np.ndarray) -> np.ndarray:
    return np.concatenate(([0.0], np.cumsum((speeds[1:] + speeds[:-1]) / 2)))


def _climb(type_: VehicleType, start: State, to_m: float, speeds: Floats) -> Floats:
    best_mps = np.minimum(0.8 * type_.climb_fpm * M_PER_FT / 60, MAX_GRADIENT * speeds)
    rates = np.minimum(start.climb_mps + VERTICAL_MPS2 * np.arange(len(speeds)), best_mps)
    alts_m = np.minimum(start.alt_m + _flown_m(rates), max(to_m, start.alt_m))
    alts_m = _rounded(alts_m[::-1], keep=1)[::-1]
    kink_mps = start.climb_mps + VERTICAL_MPS2 / 2 - (alts_m[1] - alts_m[0])
    return np.asarray(alts_m + fade(np.arange(len(alts_m), dtype=float), 25.0, 0.0, kink_mps))


def _rounded(values: Floats, keep: int, over: int = 9) -> Floats:
    """Without sharp corners. The last `keep` stay as they are."""
    padded = np.pad(values, over // 2, "reflect", reflect_type="odd")
    smooth = np.convolve(padded, np.full(over, 1 / over), "valid")
    share = np.clip((len(values) - keep - np.arange(len(values))) / over, 0.0, 1.0)
    return np.asarray(values + share * (smooth - values))


def _flying(
    type_: VehicleType, start: State, points: Points, angles: Floats, alts_m: Floats, speeds: Floats
) -> Flying:
    """With the bank and pitch that go with the path, joined to those that it starts with."""
    ticks_s, slowest_mps = np.arange(len(points), dtype=float), type_.approach_speed_kt * MPS_PER_KT
    rolls_deg = _rounded(-np.degrees(np.arctan(np.gradient(angles) * speeds / G_MPS2)), keep=0)
    attack_deg = APPROACH_PITCH_DEG * np.minimum(slowest_mps / speeds, 1.0) ** 2
    pitches_deg = np.degrees(np.arctan2(np.gradient(alts_m), speeds)) + attack_deg
    if start.pitch_deg is not None:
        rolls_deg += fade(ticks_s, 8.0, start.roll_deg - rolls_deg[0], 0.0)
        pitches_deg += fade(ticks_s, 8.0, start.pitch_deg - pitches_deg[0], 0.0)
    return Flying(start.time_s, Rows(points, angles, alts_m, pitches_deg, rolls_deg, speeds))


def touchdown_pitch_deg(type_: VehicleType) -> float:
    """Above the runway's slope."""
    return APPROACH_PITCH_DEG - math.degrees(TOUCHDOWN_SINK_MPS / (type_.approach_speed_kt * MPS_PER_KT))
