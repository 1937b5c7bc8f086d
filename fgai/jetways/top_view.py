"""A jetway as maps draw it."""

from fgai.jetways.jetway import Jetway
from fgai.world.geodesy import LatLon, offset


def jetway_line(jetway: Jetway, time_s: float) -> list[LatLon]:
    """Its rotunda, the cab's pivot and the cab's lip."""
    shape, joints, pose = jetway.geometry, jetway.joints_at(time_s), jetway.placement.pose
    points = ((shape.rotunda_x_m, shape.rotunda_y_m), shape.pivot(joints)[:2], shape.lip(joints)[:2])
    return [offset(pose.position, pose.heading_deg, -x_m, y_m) for x_m, y_m in points]
