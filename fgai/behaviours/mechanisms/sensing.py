"""Whether something is in a trigger's place, or will be."""

import cmath
import math

from shapely import LineString, Point, box

from fgai.behaviours.mechanisms.declaration import Trigger
from fgai.tasks.lookout import Sighting
from fgai.world.geodesy import LocalPlane
from fgai.world.track import Pose
from fgai.world.world import USER

STEP_S = 1.0
LENGTHWISE_DEG = 60.0


def radius_m(trigger: Trigger) -> float:
    """Of a circle about the model's origin that holds the trigger's place."""
    if zone := trigger.zone:
        return math.hypot(abs(zone.x_m) + zone.length_m / 2, abs(zone.y_m) + zone.width_m / 2)
    return trigger.within_m or 0.0


def comes(trigger: Trigger, origin: Pose, seen: Sighting, now_s: float, ahead_s: float, active: bool) -> bool:
    """By its whole length and width. Past the end of its plan, and with none, it is taken to go straight."""
    plane, zone = LocalPlane(origin.position), trigger.zone
    place, slack_m = Point(0, 0), seen.width_m / 2 + (trigger.within_m or 0.0)
    if zone:
        x_m, y_m = zone.length_m / 2, zone.width_m / 2
        place = box(zone.x_m - x_m, zone.y_m - y_m, zone.x_m + x_m, zone.y_m + y_m)
    half_m = (trigger.user_length_m if seen.kind == USER else seen.length_m) / 2
    reach_m = radius_m(trigger) + half_m + seen.width_m / 2
    # A model's x is aft and its y to the right.
    to_model = cmath.rect(1, math.radians(origin.heading_deg + 90))
    for step in range(math.ceil(ahead_s / STEP_S) + 1):
        time_s = now_s + step * STEP_S
        pose, beyond_s = seen.pose, time_s - now_s
        if seen.track:
            pose, beyond_s = seen.track.at(time_s), max(time_s - seen.track.end_s, 0.0)
        bow = -cmath.rect(1, math.radians(origin.heading_deg - pose.heading_deg))
        centre = complex(*plane.to_xy(pose.position)) * to_model + bow * pose.speed_mps * beyond_s
        run_m = pose.speed_mps * STEP_S if step else 0.0  # so that nothing slips through between steps
        crosswise = bool(zone and zone.lengthwise) and abs(bow.real) < math.cos(math.radians(LENGTHWISE_DEG))
        if abs(centre) > reach_m + abs(run_m) or pose.alt_m - origin.alt_m > trigger.below_m:
            continue
        if crosswise and (step or not active):  # one that turns inside keeps it
            continue
        ends = (centre + bow * (half_m + max(run_m, 0.0) + 1e-3), centre - bow * (half_m - min(run_m, 0.0)))
        if place.distance(LineString([(end.real, end.imag) for end in ends])) <= slack_m:
            return True
    return False
