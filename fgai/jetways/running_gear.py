"""What follows from a jetway's joints, for its model to show: legs, stairs, wheels and visor."""

import cmath
import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from fgai.jetways.kinematics import Geometry, Joints
from fgai.world.types import VehicleType

LIFT, VISOR = "jetway/lift-m", "jetway/visor-deg"
STEERING, ROLL = "jetway/wheels/heading-deg", "jetway/wheels/roll-deg"
LEGS_BEHIND_M, WHEEL_RADIUS_M = 2.735, 0.45  # the first is from the cab's axis
STEERS_DEG_PER_S = 45.0
# How far the visor leans over a fuselage, by the distance from its middle to the sill.
SIDES_M, VISORS_DEG = (1.9, 2.3, 2.9), (35.0, 12.0, 0.0)


def at_rest(shape: Geometry, joints: Joints) -> dict[str, float]:
    return {LIFT: _lift_m(shape, joints), VISOR: 0.0}


def follow(
    shape: Geometry,
    samples: Sequence[Joints],
    steering_deg: float,
    roll_deg: float,
    type_: VehicleType | None,
) -> dict[str, list[float]]:
    """A value for each sample. The wheels roll forward or back, whichever takes less steering."""
    side_m = max(abs(door.right_m) for door in type_.doors) if type_ and type_.doors else math.inf
    visor = float(np.interp(side_m, SIDES_M, VISORS_DEG)) / (shape.docked_hood_deg or 1.0)
    steerings, rolls = [steering_deg], [roll_deg]
    for before, after in pairwise(samples):
        length_m = _legs_m(shape, before.towards(after, 0.5)) + shape.pitch_x_m - shape.rotunda_x_m
        way = complex(after[0] - before[0], length_m * math.radians(after.heading_deg - before.heading_deg))
        turn_deg = (math.degrees(cmath.phase(way)) - steerings[-1] + 90.0) % 180.0 - 90.0 if way else 0.0
        steerings.append(steerings[-1] + min(max(turn_deg, -STEERS_DEG_PER_S), STEERS_DEG_PER_S))
        ahead_m = (way / cmath.rect(1.0, math.radians(steerings[-1]))).real
        rolls.append(rolls[-1] + math.degrees(ahead_m / WHEEL_RADIUS_M))
    return {
        LIFT: [_lift_m(shape, each) for each in samples],
        VISOR: [visor * each.hood_deg for each in samples],
        STEERING: steerings,
        ROLL: rolls,
    }


def _legs_m(shape: Geometry, joints: Joints) -> float:
    return shape.cab_x_m - LEGS_BEHIND_M - shape.pitch_x_m + joints.extension_m


def _lift_m(shape: Geometry, joints: Joints) -> float:
    return _legs_m(shape, joints) * math.tan(math.radians(joints.pitch_deg))
