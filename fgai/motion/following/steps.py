"""A follower's step of one second, and the sums that steer it. Level vectors are north + 1j * east."""

import math
from typing import NamedTuple

from fgai.motion.formation import direction
from fgai.world.geodesy import LatLon, course_and_distance
from fgai.world.track import Pose

STEP_S = 1.0


class Step(NamedTuple):
    pose: Pose  # level: its height is fitted afterwards
    astray_m: float  # from the slot; infinite while circling
    joining: bool  # rather than keeping its place


def closing_speed(distance: float, per_s: float, brake: float) -> tuple[float, float]:
    """The speed at which to near a goal, braking evenly and then easing in, and its slope by distance."""
    if distance * per_s**2 <= brake:
        return distance * per_s, per_s
    speed = math.sqrt(2 * brake * distance - (brake / per_s) ** 2)
    return speed, brake / speed


def towards(start: LatLon, end: LatLon) -> complex:
    course_deg, metres = course_and_distance(start, end)
    return metres * direction(course_deg)


def unit(vector: complex) -> complex:
    return vector / abs(vector) if vector else 0j


def along(vector: complex, way: complex) -> float:
    return (vector * unit(way).conjugate()).real
