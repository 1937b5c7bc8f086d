"""Where a jetway should stand to serve a door."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import replace

from fgai.jetways.jetway import Jetway, best_stop_m
from fgai.jetways.kinematics import Geometry
from fgai.jetways.top_view import jetway_line
from fgai.world.geodesy import LatLon, course_and_distance, distance_m, offset
from fgai.world.track import Pose
from fgai.world.types import BodyPoint, VehicleType

# Where to try the rotunda: the docked tunnel's angle to the fuselage, and its length. The best come first.
FRONT_DOOR = tuple(itertools.product((35, 25, 50, 15, 65, 80), (20, 24, 17)))
SECOND_DOOR = tuple(itertools.product((55, 65, 45, 75, 35), (24, 26, 21, 18)))


def rotunda_for(
    aircraft: Pose, door: BodyPoint, shape: Geometry, angle_deg: float, length_m: float
) -> LatLon:
    ahead_m = door.forward_m + length_m * math.cos(math.radians(angle_deg))
    left_m = shape.lip_x_m - shape.cab_x_m + length_m * math.sin(math.radians(angle_deg))
    return offset(aircraft.position, aircraft.heading_deg, ahead_m, door.right_m - left_m)


def pose_about(rotunda: LatLon, shape: Geometry, heading_deg: float, alt_m: float = 0.0) -> Pose:
    """The tunnel points away from the heading."""
    origin = offset(rotunda, heading_deg, shape.rotunda_x_m, -shape.rotunda_y_m)
    return Pose(*origin, alt_m, heading_deg % 360.0)


def nearest_site(jetway: Jetway, aircraft: Pose, type_: VehicleType) -> tuple[Pose, float] | None:
    """A pose from which it docks at the front door, and how many metres its rotunda moves for that."""
    assert type_.door
    shape, here = jetway.geometry, jetway_line(jetway, 0.0)[0]
    door = offset(aircraft.position, aircraft.heading_deg, type_.door.forward_m, type_.door.right_m)
    usual = (rotunda_for(aircraft, type_.door, shape, *layout) for layout in FRONT_DOOR)
    for rotunda in sorted([here, *_steps(here, door), *usual], key=lambda place: distance_m(here, place)):
        pose = pose_about(rotunda, shape, course_and_distance(door, rotunda)[0], jetway.placement.pose.alt_m)
        if best_stop_m(Jetway(replace(jetway.placement, pose=pose)), aircraft, type_) is not None:
            return pose, distance_m(here, rotunda)
    return None


def _steps(start: LatLon, towards: LatLon) -> Iterator[LatLon]:
    course_deg = course_and_distance(start, towards)[0]
    return (offset(start, course_deg, metres) for metres in (-10, -5, -2, 2, 5, 10))
