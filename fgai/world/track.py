"""Timed plans. FlightGear plays them by linear interpolation, and so does everything here.

Both kinds are immutable, and hold their first value before their start and their last after their end.
"""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from fgai.world.geodesy import LatLon, Point, earth_centred, wrap_deg


class Pose(NamedTuple):
    """Where an entity is. For an aircraft: the middle of the fuselage, at the height of its wheels."""

    lat_deg: float
    lon_deg: float
    alt_m: float
    heading_deg: float
    pitch_deg: float = 0.0
    roll_deg: float = 0.0
    speed_mps: float = 0.0  # over the ground; negative when moving backwards
    on_ground: bool = True

    @property
    def position(self) -> LatLon:
        return LatLon(self.lat_deg, self.lon_deg)

    @property
    def point(self) -> Point:
        return earth_centred(self.lat_deg, self.lon_deg, self.alt_m)


@dataclass(frozen=True, slots=True, eq=False)
class Track:
    """Poses at rising times. Samples a second apart suit FlightGear; a straight run needs only its ends."""

    times_s: Sequence[float]
    poses: Sequence[Pose]

    @classmethod
    def at_rest(cls, pose: Pose, time_s: float = 0.0) -> "Track":
        return cls((time_s,), (pose._replace(speed_mps=0.0),))

    @property
    def end_s(self) -> float:
        return self.times_s[-1]

    def at(self, time_s: float) -> Pose:
        after = bisect_right(self.times_s, time_s)
        if after == 0:
            return self.poses[0]
        if after == len(self.times_s):
            return self.poses[-1]
        a, b = self.poses[after - 1], self.poses[after]
        f = (time_s - self.times_s[after - 1]) / (self.times_s[after] - self.times_s[after - 1])
        return Pose(
            a.lat_deg + f * (b.lat_deg - a.lat_deg),
            wrap_deg(a.lon_deg + f * wrap_deg(b.lon_deg - a.lon_deg)),
            a.alt_m + f * (b.alt_m - a.alt_m),
            (a.heading_deg + f * wrap_deg(b.heading_deg - a.heading_deg)) % 360.0,
            a.pitch_deg + f * (b.pitch_deg - a.pitch_deg),
            a.roll_deg + f * (b.roll_deg - a.roll_deg),
            a.speed_mps + f * (b.speed_mps - a.speed_mps),
            a.on_ground and (b.on_ground or f == 0.0),
        )


@dataclass(frozen=True, slots=True, eq=False)
class Curve:
    """One animation property's values at rising times."""

    times_s: Sequence[float]
    values: Sequence[float]

    @classmethod
    def constant(cls, value: float) -> "Curve":
        return cls((0.0,), (value,))

    @property
    def end_s(self) -> float:
        return self.times_s[-1]

    def at(self, time_s: float) -> float:
        after = bisect_right(self.times_s, time_s)
        if after == 0:
            return self.values[0]
        if after == len(self.times_s):
            return self.values[-1]
        f = (time_s - self.times_s[after - 1]) / (self.times_s[after] - self.times_s[after - 1])
        return self.values[after - 1] + f * (self.values[after] - self.values[after - 1])
