"""A parked aircraft's door as a jetway sees it, and the poses that take the cab there."""

import math

import numpy as np
from numpy.typing import NDArray

from fgai.jetways.arm import STAND_OFF_M
from fgai.jetways.kinematics import Geometry, Joints
from fgai.world.geodesy import LocalPlane
from fgai.world.track import Pose
from fgai.world.types import VehicleType

_BEYOND_LIMITS = (
    ("the door is too near the rotunda", "the door is too far away"),
    ("the tunnel cannot swing so far left", "the tunnel cannot swing so far right"),
    ("the door is too low", "the door is too high"),
    (
        "the cab cannot turn far enough left to face the door",
        "the cab cannot turn far enough right to face the door",
    ),
)
_BODY_TO_MODEL = np.diag([-1.0, 1.0, 1.0])  # a model's x points aft


class Berth:
    def __init__(self, geometry: Geometry, origin: Pose, pose: Pose, type_: VehicleType, door: int) -> None:
        """`origin` is the pose of the jetway's model, and `pose` the aircraft's. Doors count from 1."""
        self.geometry, self.pose, self.type, self.door = geometry, pose, type_, door
        # FlightGear draws a static object without its roll.
        world_to_model = _BODY_TO_MODEL @ _attitude(origin._replace(roll_deg=0.0)).T
        east_m, north_m = LocalPlane(origin.position).to_xy(pose.position)
        self._centre = world_to_model @ (north_m, east_m, pose.alt_m - origin.alt_m)
        self._axes = world_to_model @ _attitude(pose)

        point = type_.doors[door - 1]
        self.sill = self._from_body(point.forward_m, point.right_m, point.up_m)
        outside = self._from_body(point.forward_m, point.right_m - STAND_OFF_M, point.up_m)
        self._facing_deg = -math.degrees(math.atan2(self._axes[1, 1], self._axes[0, 1]))
        # The hood carries the lip, so the pose is solved with it lowered.
        self.docked = geometry.solve(self.sill, self._facing_deg, geometry.docked_hood_deg)
        self.lined_up = geometry.solve(outside, self._facing_deg, geometry.docked_hood_deg)._replace(
            hood_deg=0.0
        )

    def gap_m(self, joints: Joints) -> float:
        return math.dist(self.geometry.lip(joints), self.sill)

    def beyond_limits(self) -> tuple[str, float] | None:
        """Why the joints cannot take the cab there, and how far from it the cab would stay."""
        shape = self.geometry
        for joints, what in ((self.docked, ""), (self.lined_up, "there is no room to line up: ")):
            for value, (low, high), reasons in zip(joints, shape.limits, _BEYOND_LIMITS, strict=False):
                if not low <= value <= high:
                    short_m = math.dist(shape.lip(shape.clamp(joints)), shape.lip(joints))
                    return what + reasons[value > high], short_m
        return ("the door is too near the rotunda", 0.0) if self.gap_m(self.docked) > 0.01 else None

    def is_on_approach(self, joints: Joints) -> bool:
        """Whether the cab is on the straight between `lined_up` and the door."""
        fraction = min(max(1 - self.gap_m(joints) / STAND_OFF_M, 0.0), 1.0)
        return math.dist(joints[:4], self.lined_up.towards(self.docked, fraction)[:4]) < 0.3

    def _from_body(self, forward_m: float, right_m: float, up_m: float) -> tuple[float, float, float]:
        x, y, z = (self._centre + self._axes @ (forward_m, right_m, up_m)).tolist()
        return x, y, z


def _attitude(pose: Pose) -> NDArray[np.float64]:
    """Turns (forward, right, up) into (north, east, up)."""
    angles = np.radians([pose.heading_deg, pose.pitch_deg, pose.roll_deg])
    (ch, cp, cr), (sh, sp, sr) = np.cos(angles), np.sin(angles)
    heading = np.array([[ch, -sh, 0], [sh, ch, 0], [0, 0, 1]])
    pitch = np.array([[cp, 0, -sp], [0, 1, 0], [sp, 0, cp]])
    roll = np.array([[1, 0, 0], [0, cr, sr], [0, -sr, cr]])
    return np.asarray(heading @ pitch @ roll, dtype=np.float64)
