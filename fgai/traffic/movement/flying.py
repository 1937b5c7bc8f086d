"""A stretch of flight near the airport, a pose each second, and the sums that shape one."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from fgai.airport.flight.final import (
    attack_deg,
    bank_deg,
    fade,
)
from fgai.airport.flight.pattern import PATTERN_SPEED, turn_radius_m
from fgai.geometry.path import Place
from fgai.geometry.points import Floats, Points
from fgai.traffic.movement.poses import Rows
from fgai.world.geodesy import MPS_PER_KT
from fgai.world.types import VehicleType

SLOW_MPS = 55.0  # slower aircraft join and leave from the side, out of the jets' way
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
class FlightPath:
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

    def then(self, more: "FlightPath", from_s: int) -> "FlightPath":
        """From `from_s` on, up to where `more` takes over."""
        from_s = max(from_s, self.start_s)
        kept = self.rows.part(slice(from_s - self.start_s, more.start_s - self.start_s))
        return FlightPath(from_s, Rows._make(map(np.concatenate, zip(kept, more.rows, strict=True))))

    def comes_near(self, other: "FlightPath") -> bool:
        first, last = max(self.start_s, other.start_s), min(self.end_s, other.end_s)
        if last < first:
            return False
        a, b = (
            each.rows.part(slice(first - each.start_s, last + 1 - each.start_s)) for each in (self, other)
        )
        near = (np.abs(a.middles - b.middles) < APART_M) & (np.abs(a.alts_m - b.alts_m) < APART_HEIGHT_M)
        return bool(near.any())


def pattern_radius_m(type_: VehicleType) -> float:
    return turn_radius_m(type_, PATTERN_SPEED * type_.approach_speed_kt * MPS_PER_KT)


def flown_m(speeds: np.ndarray) -> np.ndarray:
    return np.concatenate(([0.0], np.cumsum((speeds[1:] + speeds[:-1]) / 2)))


def rounded(values: Floats, keep: int, over: int = 9) -> Floats:
    """Without sharp corners. The last `keep` stay as they are."""
    padded = np.pad(values, over // 2, "reflect", reflect_type="odd")
    smooth = np.convolve(padded, np.full(over, 1 / over), "valid")
    share = np.clip((len(values) - keep - np.arange(len(values))) / over, 0.0, 1.0)
    return np.asarray(values + share * (smooth - values))


def with_attitude(
    type_: VehicleType, start: State, points: Points, angles: Floats, alts_m: Floats, speeds: Floats
) -> FlightPath:
    """With the bank and pitch that go with the path, joined to those that it starts with."""
    ticks_s = np.arange(len(points), dtype=float)
    rolls_deg = rounded(bank_deg(np.gradient(angles), speeds), keep=0)
    pitches_deg = np.degrees(np.arctan2(np.gradient(alts_m), speeds)) + attack_deg(type_, speeds)
    if start.pitch_deg is not None:
        rolls_deg += fade(ticks_s, 8.0, start.roll_deg - rolls_deg[0], 0.0)
        pitches_deg += fade(ticks_s, 8.0, start.pitch_deg - pitches_deg[0], 0.0)
    return FlightPath(start.time_s, Rows(points, angles, alts_m, pitches_deg, rolls_deg, speeds))
