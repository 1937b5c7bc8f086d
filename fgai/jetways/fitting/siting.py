"""Where a jetway should stand to serve a door."""

import itertools
import math
from collections.abc import Iterator

from fgai.jetways.jetway import Jetway
from fgai.jetways.kinematics import Geometry
from fgai.jetways.top_view import jetway_line
from fgai.world.geodesy import LatLon, course_and_distance, distance_m, offset
from fgai.world.track import Pose
from fgai.world.types import BodyPoint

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


def poses_near(jetway: Jetway, aircraft: Pose, door: BodyPoint) -> Iterator[tuple[Pose, float]]:
    """From which it may dock at the door, and how many metres its rotunda moves for each."""
    shape, here = jetway.geometry, jetway_line(jetway, 0.0)[0]
    sill = offset(aircraft.position, aircraft.heading_deg, door.forward_m, door.right_m)
    usual = (rotunda_for(aircraft, door, shape, *layout) for layout in (*FRONT_DOOR, *SECOND_DOOR))
    for rotunda in (here, *_steps(here, sill), *usual):
        heading_deg = course_and_distance(sill, rotunda)[0]
        yield pose_about(rotunda, shape, heading_deg, jetway.placement.pose.alt_m), distance_m(here, rotunda)


def _steps(start: LatLon, towards: LatLon) -> Iterator[LatLon]:
    course_deg = course_and_distance(start, towards)[0]
    return (offset(start, course_deg, metres) for metres in (-10, -5, -2, 2, 5, 10))
