"""A stretch of flight near an airport, a pose each second, and the sums that shape one."""

import math
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from fgai.geometry.path import Place
from fgai.geometry.points import Floats, Points
from fgai.motion.limits import G_MPS2
from fgai.motion.terminal.rows import LazyPoses, Rows, flown
from fgai.world.geodesy import MPS_PER_KT, LocalPlane
from fgai.world.track import Track
from fgai.world.types import VehicleType

PATTERN_SPEED = 1.2  # times the approach speed
PATTERN_BANK_DEG = 45.0  # at the most
APPROACH_PITCH_DEG = 5.0  # above the flight path
SLOW_MPS = 55.0  # slower aircraft join and leave from the side, out of the jets' way


class FlightState(NamedTuple):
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

    @classmethod
    def of(cls, track: Track, plane: LocalPlane, from_s: int, until_s: int) -> "FlightPath":
        return cls(from_s, Rows.of([track.at(time_s) for time_s in range(from_s, until_s + 1)], plane))

    @property
    def end_s(self) -> int:
        return self.start_s + len(self.rows.middles) - 1

    def track(self, plane: LocalPlane) -> Track:
        poses = LazyPoses((len(self.rows.middles), partial(flown, plane, self.rows)))
        return Track(range(self.start_s, self.end_s + 1), poses)

    def state(self, time_s: int) -> FlightState:
        rows, index = self.rows, min(time_s, self.end_s) - self.start_s
        middle, angle, alt_m, pitch_deg, roll_deg, speed_mps = (column[index].item() for column in rows)
        before = max(index - 1, 0)
        climb_mps = float(rows.alts_m[before + 1] - rows.alts_m[before])
        return FlightState(time_s, Place(middle, angle), alt_m, speed_mps, climb_mps, pitch_deg, roll_deg)

    def then(self, more: "FlightPath", from_s: int) -> "FlightPath":
        """From `from_s` on, up to where `more` takes over."""
        from_s = max(from_s, self.start_s)
        kept = self.rows.part(slice(from_s - self.start_s, more.start_s - self.start_s))
        return FlightPath(from_s, Rows._make(map(np.concatenate, zip(kept, more.rows, strict=True))))


def pattern_mps(type_: VehicleType) -> float:
    return PATTERN_SPEED * type_.approach_speed_kt * MPS_PER_KT


def turn_radius_m(type_: VehicleType, speed_mps: float = 0.0) -> float:
    """With room to roll in and out, at that speed or else the pattern's."""
    lateral_mps2 = G_MPS2 * math.tan(math.radians(min(type_.max_bank_deg, PATTERN_BANK_DEG)))
    return 1.15 * max(speed_mps, pattern_mps(type_)) ** 2 / lateral_mps2


def flown_m(speeds: np.ndarray) -> np.ndarray:
    return np.concatenate(([0.0], np.cumsum((speeds[1:] + speeds[:-1]) / 2)))


def fade(times_s: Floats, over_s: float, value: complex, rate: complex) -> np.ndarray:
    """A cubic from a value and its rate of change to rest at zero."""
    t = np.minimum(times_s / over_s, 1.0)
    return np.asarray((1 - t) ** 2 * (value * (1 + 2 * t) + rate * over_s * t))


def rounded(values: Floats, keep: int, over: int = 9) -> Floats:
    """Without sharp corners. The last `keep` stay as they are; at `-over` or less, all are rounded fully."""
    padded = np.pad(values, over // 2, "reflect", reflect_type="odd")
    smooth = np.convolve(padded, np.full(over, 1 / over), "valid")
    share = np.clip((len(values) - keep - np.arange(len(values))) / over, 0.0, 1.0)
    return np.asarray(values + share * (smooth - values))


def with_attitude(
    type_: VehicleType, start: FlightState, points: Points, angles: Floats, alts_m: Floats, speeds: Floats
) -> FlightPath:
    """With the bank and pitch that go with the path, joined to those that it starts with."""
    ticks_s = np.arange(len(points), dtype=float)
    rolls_deg = rounded(-np.degrees(np.arctan(np.gradient(angles) * speeds / G_MPS2)), keep=0)
    attack_deg = APPROACH_PITCH_DEG * np.minimum(type_.approach_speed_kt * MPS_PER_KT / speeds, 1.0) ** 2
    pitches_deg = np.degrees(np.arctan2(np.gradient(alts_m), speeds)) + attack_deg
    if start.pitch_deg is not None:
        rolls_deg += fade(ticks_s, 8.0, start.roll_deg - rolls_deg[0], 0.0)
        pitches_deg += fade(ticks_s, 8.0, start.pitch_deg - pitches_deg[0], 0.0)
    rolls_deg = np.clip(rolls_deg, -type_.max_bank_deg, type_.max_bank_deg)
    return FlightPath(start.time_s, Rows(points, angles, alts_m, pitches_deg, rolls_deg, speeds))
