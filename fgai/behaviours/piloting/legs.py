"""Going through waypoints, and what all tasks that use the motion planner share."""

import math
from collections.abc import Callable, Generator

from fgai.behaviours.piloting.sailing import sail, sail_legs
from fgai.motion.limits import present_limits
from fgai.motion.pilot import Height, Manoeuvre, Mark, Pilot
from fgai.motion.plan import OVERRUN_S, Plan
from fgai.motion.route import Leg, follow_legs
from fgai.motion.sea.watch import watch_of
from fgai.tasks.context import GROUND_POLL_S, Context
from fgai.tasks.job import Steps
from fgai.tasks.task import Task
from fgai.world.entity import Vehicle
from fgai.world.errors import FgaiError
from fgai.world.geodesy import LatLon, course_and_distance
from fgai.world.track import Pose, Track

__all__ = ["Leg", "Legs", "first_track", "perform", "require_under_way"]

TERRAIN_PATIENCE_S = 3.0
LATE_AGAIN_S = 10.0  # a prediction is reported again once it has changed by this, and by a tenth


class Legs(Task):
    """Go through legs[first:], and end on passing legs[last]."""

    type_name = "legs"
    performers = (Vehicle,)

    legs: tuple[Leg, ...]
    first: int = 0
    last: int | None = None

    def check(self, context: Context) -> None:
        require_under_way(context)

    def run(self, context: Context) -> Steps:
        memory, legs = context.memory, self.legs
        first = memory.setdefault("next", self.first)
        last = len(legs) - 1 if self.last is None else self.last
        if first > last:
            return

        def on_mark(mark: Mark) -> bool:
            leg = legs[mark.number]
            if mark.kind == "late":
                _report_late(context, leg, mark.value)
                return False
            memory["next"] = mark.number + 1
            if leg.announce:
                context.world.emit(context.entity, "waypoint", number=leg.number)
            return mark.number >= last

        if context.entity.type.category == "ship":
            yield from sail_legs(context, legs, first, on_mark)
            return
        hovers = context.entity.type.category == "helicopter" and legs[last].passing == "end"
        settle = hovers and last == len(legs) - 1
        yield from perform(context, lambda pilot: follow_legs(pilot, legs, first), on_mark, settle)


def _report_late(context: Context, leg: Leg, late_s: float) -> None:
    job = context.job.parent or context.job  # a route is flown by one subtask after another
    number, told_s = job.memory.get("late", (None, 0.0))
    if number != leg.number or abs(late_s - told_s) > max(LATE_AGAIN_S, told_s / 10):
        job.memory["late"] = leg.number, late_s
        context.world.emit(context.entity, "late", number=leg.number, late_s=round(late_s, 1))


def require_under_way(context: Context) -> None:
    vehicle = context.entity
    if vehicle.track is None:
        raise FgaiError(f'"{vehicle.id}" has not been placed yet.')
    if vehicle.type.flies and vehicle.track.at(context.now_s + 1.0).on_ground:
        raise FgaiError(f'"{vehicle.id}" is on the ground. Have it take off first.')


def perform(
    context: Context,
    manoeuvre: Callable[[Pilot], Manoeuvre],
    on_mark: Callable[[Mark], bool],
    settle: bool = False,
    goal: Callable[[], LatLon | None] = lambda: None,
) -> Steps:
    """Publish a manoeuvre window by window, until `on_mark` says that it is over.

    With `settle`, a helicopter then also finishes its climb or descent. A ship begins `manoeuvre` again
    after each time that it has kept clear, and makes for `goal` while land is in its way.
    """
    vehicle, ground = context.entity, context.world.ground
    if vehicle.type.category == "ship":
        with watch_of(context.world, vehicle) as watch:
            yield from sail(watch, manoeuvre, on_mark, goal)
        return
    plan = Plan(vehicle, ground, context.now_s, manoeuvre)
    marks, began_s, renew_s, over = plan.pilot.marks, context.now_s, context.now_s, False
    while True:
        now_s = context.now_s
        if now_s >= renew_s:
            vehicle.move(plan.renew(vehicle.track, now_s))
            renew_s = plan.renew_s
            if plan.unknown_s < renew_s + OVERRUN_S or (plan.unknown_s < math.inf and now_s == began_s):
                renew_s = now_s + min(max(now_s - began_s, 0.5), 5.0)
            if plan.unknown_s < now_s + TERRAIN_PATIENCE_S and now_s >= began_s + TERRAIN_PATIENCE_S:
                _report_no_terrain(context)
        while marks and marks[0].time_s <= now_s and not over:
            over = on_mark(marks.pop(0))
        if over and not (settle and _changes_height(vehicle.track, now_s)):
            return
        yield min(renew_s, now_s + 1.0 if over else marks[0].time_s if marks else math.inf)


def _changes_height(track: Track, now_s: float) -> bool:
    return any(abs(track.at(now_s + later_s).alt_m - track.at(now_s).alt_m) > 0.01 for later_s in (-1, 1, 5))


def _report_no_terrain(context: Context) -> None:
    memory = (context.job.parent or context.job).memory
    if not memory.get("no-terrain"):
        memory["no-terrain"] = True
        reason = "the terrain's height is not known here, so it keeps to the last known ground"
        context.world.emit(context.entity, "no-terrain", reason=reason)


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
            _report_no_terrain(context)
        alt_m += ground_m or 0.0
    course_deg, metres = course_and_distance(start, toward)
    speed_mps = limits.allowed_mps(speed_mps if metres else 0.0)
    pose = Pose(*start, alt_m, course_deg, speed_mps=speed_mps, on_ground=not limits.flies)
    pilot = Pilot(limits, context.now_s, pose, 0.0, Height(alt_m))
    times, poses = [context.now_s], [pose]
    while pilot.time_s < context.now_s + OVERRUN_S:
        pilot.leap(OVERRUN_S)
        heading_deg = math.degrees(pilot.heading) % 360.0
        times.append(pilot.time_s)
        poses.append(pose._replace(lat_deg=pilot.lat_deg, lon_deg=pilot.lon_deg, heading_deg=heading_deg))
    vehicle.move(Track(times, poses))
