"""A new vehicle's first track."""

import math
from collections.abc import Generator

from fgai.behaviours.piloting.terrain_events import TERRAIN_PATIENCE_S, report_no_terrain
from fgai.motion.ground_ahead import GroundAhead
from fgai.motion.limits import Limits, present_limits
from fgai.motion.pilot import Height, Pilot
from fgai.motion.plan import OVERRUN_S
from fgai.motion.safe_altitude import CLEARANCE_M, HIGHEST_TERRAIN_M, NO_GROUND_M, SafeAltitude
from fgai.motion.terrain import Sample
from fgai.tasks.context import GROUND_POLL_S, Context
from fgai.world.geodesy import LatLon, course_and_distance, offset
from fgai.world.track import Pose, Track

BARO_PATIENCE_S = 1.0  # for each round of probes where an aircraft appears
ROOM_TURNS, ROOM_S = 1.5, 10  # the radii and seconds that it needs to turn away


def first_track(
    context: Context, start: LatLon, altitude_m: float | None, radio: bool, toward: LatLon, speed_mps: float
) -> Generator[float, None, None]:
    """Place a new entity at `start`, already under way to `toward`."""
    vehicle = context.entity
    limits = present_limits(vehicle)
    alt_m = (altitude_m or 0.0) if limits.flies else 0.0
    if limits.category == "vehicle" or (radio and limits.flies):
        until_s = context.now_s + TERRAIN_PATIENCE_S
        while (ground_m := context.world.ground.known_m([start])[0]) is None and context.now_s < until_s:
            yield context.now_s + GROUND_POLL_S
        if ground_m is None and not limits.flies:
            (ground_m,) = yield from context.elevations_m([start])
        if ground_m is None:
            report_no_terrain(context)
        alt_m += ground_m or 0.0
    course_deg, metres = course_and_distance(start, toward)
    speed_mps = limits.allowed_mps(speed_mps if metres else 0.0)
    if limits.flies and alt_m < HIGHEST_TERRAIN_M:
        alt_m = yield from _clear_start_m(
            context, limits, Pose(*start, alt_m, course_deg, speed_mps=speed_mps)
        )
    pose = Pose(*start, alt_m, course_deg, speed_mps=speed_mps, on_ground=not limits.flies)
    pilot = Pilot(limits, context.now_s, pose, 0.0, Height(alt_m))
    times, poses = [context.now_s], [pose]
    while pilot.time_s < context.now_s + OVERRUN_S:
        pilot.leap(OVERRUN_S)
        heading_deg = math.degrees(pilot.heading) % 360.0
        times.append(pilot.time_s)
        poses.append(pose._replace(lat_deg=pilot.lat_deg, lon_deg=pilot.lon_deg, heading_deg=heading_deg))
    vehicle.move(Track(times, poses))


def _clear_start_m(context: Context, limits: Limits, pose: Pose) -> Generator[float, None, float]:
    """Its altitude; or a safe one, if that is in a hill or too near one to climb over it in good time."""
    seconds = math.ceil(ROOM_TURNS * limits.radius_m(pose.speed_mps) / max(pose.speed_mps, 1.0)) + ROOM_S
    end = offset(pose.position, pose.heading_deg, pose.speed_mps * seconds)
    path = [
        Sample(time_s, *place, pose.heading_deg, pose.speed_mps, 0.0, Height(pose.alt_m))
        for time_s, place in ((0.0, pose.position), (seconds, end))
    ]
    ahead, until_s = GroundAhead(context.world.ground, ()), context.now_s
    while True:
        probes = len(ahead.probes)
        ahead.survey(path, seconds, lambda time_s: pose.alt_m)
        if len(ahead.probes) > probes:
            until_s = context.now_s + BARO_PATIENCE_S
        if not ahead.unanswered or context.now_s >= until_s:
            break
        yield context.now_s + GROUND_POLL_S
    if ahead.highest_m + CLEARANCE_M[limits.category] < pose.alt_m:
        return pose.alt_m
    obstacle = SafeAltitude(limits, path, ahead.probes, NO_GROUND_M).obstacle(pose.alt_m, 0.0)
    return max(obstacle.entry_m, pose.alt_m) if obstacle else pose.alt_m
