"""The wind, which is the same at every height, and what it does to an aircraft."""

import cmath
import math
from typing import NamedTuple

from fgai.world.geodesy import MPS_PER_KT
from fgai.world.track import Pose, Track

DECRAB_S, WEATHERVANE_S = 4, 8  # before touchdown, and after lift-off
MOST_CRAB_DEG = 35.0
LEAST_SHARE = 0.5  # of its airspeed: in a gale an aircraft speeds up rather than stand still


class Wind(NamedTuple):
    from_deg: float = 0.0
    speed_kt: float = 0.0

    def on(self, course_deg: float) -> complex:
        """In knots: the headwind plus i times the wind from the right."""
        return cmath.rect(self.speed_kt, math.radians(self.from_deg - course_deg))

    def ground_mps(self, air_mps: float, course_deg: float) -> float:
        felt_mps = self.on(course_deg) * MPS_PER_KT
        along_mps = math.sqrt(max(air_mps**2 - felt_mps.imag**2, 0.0))
        return max(along_mps - felt_mps.real, LEAST_SHARE * air_mps)

    def crabbed(self, track: Track, time_s: float) -> Pose:
        """An aeroplane's pose as it is seen. A track's own heading is its course over the ground."""
        pose = track.at(time_s)
        if pose.on_ground or not self.speed_kt:
            return pose
        crab_deg = math.degrees(cmath.phase(pose.speed_mps + self.on(pose.heading_deg) * MPS_PER_KT))
        share = min(_airborne_share(track, time_s, DECRAB_S), _airborne_share(track, time_s, -WEATHERVANE_S))
        crab_deg = share * min(max(crab_deg, -MOST_CRAB_DEG), MOST_CRAB_DEG)
        return pose._replace(heading_deg=(pose.heading_deg + crab_deg) % 360.0)


CALM = Wind()


def _airborne_share(track: Track, time_s: float, seconds: int) -> float:
    """Of so many seconds from then on, or before."""
    if not track.at(time_s + seconds).on_ground:
        return 1.0
    steps = range(0, seconds, 1 if seconds > 0 else -1)
    return sum(not track.at(time_s + each).on_ground for each in steps) / abs(seconds)
