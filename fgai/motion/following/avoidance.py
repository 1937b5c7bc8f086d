"""Bends a follower's way to its slot round the other units (velocity obstacles)."""

import cmath
import math
from collections.abc import Sequence
from typing import NamedTuple

from fgai.motion.following.steps import towards, unit
from fgai.motion.formation import coasting, direction
from fgai.motion.limits import clamp
from fgai.world.track import Pose, Track


class Neighbour(NamedTuple):
    """Something to keep clear of."""

    track: Track
    touch_m: float  # the distance between centres at which the two could touch
    leads: bool = False  # the slot may have been put closer to it than that


class _Cone(NamedTuple):
    """The velocities that lead too close to another unit."""

    moving: complex
    apart: complex
    half_angle: float

    def holds(self, velocity: complex) -> bool:
        return abs(cmath.phase((velocity - self.moving) / self.apart)) < self.half_angle - 1e-6

    def edges(self, velocity: complex) -> list[complex]:
        straight = abs(velocity - self.moving) * unit(self.apart)
        return [self.moving + straight * cmath.rect(1.0, side * self.half_angle) for side in (-1, 1)]


def clear_of(
    traffic: Sequence[Neighbour], time_s: float, pose: Pose, error: complex, wanted: complex
) -> complex:
    """The velocity nearest to `wanted` that passes all the others on the way to the slot."""
    cones = []
    for other in traffic:
        there = coasting(other.track, time_s)
        if there.speed_mps and time_s > other.track.end_s and not other.leads:
            continue  # it will have a new plan by then
        apart = towards(pose.position, there.position)
        radius_m = clamp(0.9 * abs(apart - error), 0.0 if other.leads else other.touch_m, 2 * other.touch_m)
        if apart and abs(apart) - radius_m < abs(error):
            moving = there.speed_mps * direction(there.heading_deg)
            cones.append(_Cone(moving, apart, math.asin(min(radius_m / abs(apart), 1.0))))
    if not any(cone.holds(wanted) for cone in cones):
        return wanted
    return min(
        (edge for cone in cones for edge in cone.edges(wanted)),
        key=lambda edge: (sum(cone.holds(edge) / abs(cone.apart) for cone in cones), abs(edge - wanted)),
    )
