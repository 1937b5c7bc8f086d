"""A parked aircraft as a jetway sees it: the door to go to, and the shape to keep out of."""

import math

import numpy as np
from numpy.typing import NDArray

from fgai.scenery.kinematics import Geometry, Joints
from fgai.world.geodesy import LocalPlane
from fgai.world.track import Pose
from fgai.world.types import BodyPoint, VehicleType

STAND_OFF_M = 1.5  # the cab lines up this far from the door, and creeps in from there
CLEARANCE_M = 0.5  # kept from the aircraft everywhere else
ROUTE_SAMPLES = 16

_BODY_TO_MODEL = np.diag([-1.0, 1.0, 1.0])  # a model's x points aft


class Berth:
    def __init__(
        self, geometry: Geometry, origin: Pose, pose: Pose, type_: VehicleType, door: BodyPoint
    ) -> None:
        """`origin` is the pose of the jetway's model, and `pose` the aircraft's."""
        self.geometry = geometry
        # FlightGear draws a static object without its roll.
        world_to_model = _BODY_TO_MODEL @ _attitude(origin._replace(roll_deg=0.0)).T
        east_m, north_m = LocalPlane(origin.position).to_xy(pose.position)
        self._centre = world_to_model @ (north_m, east_m, pose.alt_m - origin.alt_m)
        self._axes = world_to_model @ _attitude(pose)

        # Half-widths from the wing tips to the nose. They never shrink aft, so the shape also covers what
        # the aircraft sweeps as it taxis in. The fractions enclose the engines and wings of airliners.
        side_m, gear_m, nose_m = abs(door.right_m), type_.main_gear_forward_m, type_.length_m / 2
        inlet_m = min(gear_m + 0.19 * type_.length_m, door.forward_m - 3.0)
        shoulder_m = (door.forward_m + nose_m) / 2
        self._stations_m = (inlet_m - 0.11 * type_.length_m, inlet_m, inlet_m + 0.5, shoulder_m, nose_m)
        self._half_widths_m = (type_.span_m / 2, 0.22 * type_.span_m, side_m, side_m, side_m / 3)

        self.sill = self._from_body(door.forward_m, door.right_m, door.up_m)
        outside = self._from_body(door.forward_m, door.right_m - STAND_OFF_M, door.up_m)
        self._facing_deg = -math.degrees(math.atan2(self._axes[1, 1], self._axes[0, 1]))
        # The hood carries the lip, so the pose is solved with it lowered.
        self.docked = geometry.solve(self.sill, self._facing_deg, geometry.docked_hood_deg)
        self.lined_up = geometry.solve(outside, self._facing_deg, geometry.docked_hood_deg)._replace(
            hood_deg=0.0
        )

    def gap_m(self, joints: Joints) -> float:
        return math.dist(self.geometry.lip(joints), self.sill)

    def is_clear(self, joints: Joints, margin_m: float = CLEARANCE_M) -> bool:
        forward_m, right_m, _ = ((np.array(self.geometry.outline(joints)) - self._centre) @ self._axes).T
        half_m = np.interp(forward_m - margin_m, self._stations_m, self._half_widths_m, right=-np.inf)
        return bool((np.abs(right_m) > half_m + margin_m).all())

    def is_on_approach(self, joints: Joints) -> bool:
        """Whether the cab is on the straight between `lined_up` and the door."""
        fraction = min(max(1 - self.gap_m(joints) / STAND_OFF_M, 0.0), 1.0)
        return math.dist(joints[:4], self.lined_up.towards(self.docked, fraction)[:4]) < 0.3

    def route(self, start: Joints, end: Joints) -> list[Joints] | None:
        """Poses to drive through, up to `end`, that keep clear of the aircraft; None if there are none."""
        shorter_m = min(start.extension_m, end.extension_m)
        routes = [[end]] + [
            [start._replace(extension_m=drawn_in_m), end._replace(extension_m=drawn_in_m), end]
            for drawn_in_m in (shorter_m, self.geometry.min_extension_m)
        ]
        for route in routes:
            if all(
                self.is_clear(a.towards(b, step / ROUTE_SAMPLES))
                for a, b in zip([start, *route], route, strict=False)
                for step in range(1, ROUTE_SAMPLES + 1)
            ):
                return route
        return None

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
