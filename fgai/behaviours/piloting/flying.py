"""How an aircraft performs a manoeuvre: it climbs over hills, and circles before one that is too steep."""

import math
from collections.abc import Callable, Generator, Sequence
from functools import partial

from fgai.behaviours.piloting.terrain_events import report_climb, report_unknown
from fgai.motion.flight_plan import FlightPlan
from fgai.motion.patterns import climb_in_circles
from fgai.motion.pilot import Height, Manoeuvre, Mark, Pilot
from fgai.motion.safe_altitude import Obstacle
from fgai.tasks.context import Context
from fgai.tasks.job import Job, Steps, Wake
from fgai.world.errors import FgaiError
from fgai.world.geodesy import M_PER_FT
from fgai.world.track import Track

DECIDE_S = 2  # a plan that is only tried begins this late, so that its probes are answered first
SWINGS = (0.0, math.radians(50))  # a circle beside the path, and one across it, as in a valley
LEAST_GAIN_M = 50.0
LEAST_CIRCLING_S = 15.0
RETRY_S = 10.0  # after no circle was better than going on


def fly(
    context: Context, manoeuvre: Callable[[Pilot], Manoeuvre], on_mark: Callable[[Mark], bool], settle: bool
) -> Steps:
    """`manoeuvre` is called anew each time that the aircraft has given way, or circled to gain height."""
    vehicle = context.entity
    vehicle.gives_way = vehicle.options.separation == "keep" and not context.job.flies_close
    try:
        yield from _fly(context, manoeuvre, on_mark, settle)
    finally:
        vehicle.gives_way = False


def _fly(
    context: Context, manoeuvre: Callable[[Pilot], Manoeuvre], on_mark: Callable[[Mark], bool], settle: bool
) -> Steps:
    vehicle = context.entity
    plan = FlightPlan(vehicle, context.world.ground, context.now_s, manoeuvre)
    over, retry_s = False, -math.inf
    circle: FlightPlan | None = None
    while True:
        now_s, marks = context.now_s, plan.pilot.marks
        if now_s >= plan.renew_s and not circle:
            _publish(context, plan)
            report_unknown(context, plan)
        while marks and marks[0].time_s <= now_s and not over:
            over = on_mark(marks.pop(0))
        if over and not (settle and _changes_height(vehicle.track, now_s)):
            return
        if plan.levels_m != vehicle.levels_m and not (over or circle):
            resumed = partial(_resume, manoeuvre, plan.height_at(now_s))
            plan = FlightPlan(vehicle, context.world.ground, now_s, resumed)
            continue
        wake_s = min(plan.renew_s, now_s + 1.0 if over else marks[0].time_s if marks else math.inf)
        if (obstacle := plan.obstacle) is None:
            circle = None
        elif circle:
            resumed = partial(_resume, manoeuvre, plan.height_at(now_s))
            plan, circle = (yield from _circle_until_clear(context, circle, obstacle, resumed)), None
            continue
        elif obstacle.shortfall_m and now_s >= retry_s:
            circle = yield from best_circle(context, obstacle)
            if _shortfall_m(circle) >= obstacle.shortfall_m:
                circle, retry_s = None, context.now_s + RETRY_S
            continue
        else:
            if now_s >= obstacle.from_s:
                report_climb(context, obstacle, circling=False)
            wake_s = min(wake_s, obstacle.from_s if now_s < obstacle.from_s else math.inf)
            wake_s = min(wake_s, retry_s if obstacle.shortfall_m else math.inf)
        yield Wake(wake_s, (vehicle.relevelled,))


def best_circle(context: Context, obstacle: Obstacle) -> Generator[float, None, FlightPlan]:
    """The climbing circle that is clearest of the ground. Fly it at once, or not at all."""
    vehicle = context.entity
    pose = vehicle.track.at(context.now_s)
    altitude_m = max(obstacle.entry_m, pose.alt_m) + LEAST_GAIN_M
    banked = -1 if pose.roll_deg < -1.0 else 1
    circles = yield from _surveyed(
        context,
        [
            partial(climb_in_circles, altitude_m=altitude_m, side=side, swing=swing)
            for swing in SWINGS
            for side in (banked, -banked)
        ],
    )
    return min(circles, key=_shortfall_m)


def gain_height(context: Context, circle: FlightPlan, obstacle: Obstacle) -> Steps:
    """Fly a plan from `best_circle` up to its altitude. Raises FgaiError if the ceiling is too low."""
    vehicle, ceiling_m = context.entity, circle.pilot.limits.ceiling_m
    _publish(context, circle)
    if (obstacle.ground_m + obstacle.altitude_m) / 2 > ceiling_m and context.job.id:  # an idle one circles on
        raise FgaiError(
            f"the ground ahead rises to {obstacle.ground_m / M_PER_FT:,.0f} ft, which it cannot clear below "
            f"its ceiling of {vehicle.type.ceiling_ft:,.0f} ft. Give it a route round."
        )
    report_climb(context, obstacle, circling=True)
    shortfall_m = _shortfall_m(circle)
    until_s, altitude_m = context.now_s + LEAST_CIRCLING_S, min(circle.pilot.height.altitude_m, ceiling_m)
    while context.now_s < until_s or vehicle.track.at(context.now_s).alt_m < altitude_m - LEAST_GAIN_M / 2:
        yield min(context.now_s + 1.0, circle.renew_s)
        if context.now_s >= circle.renew_s:
            _publish(context, circle)
            if _shortfall_m(circle) > shortfall_m + LEAST_GAIN_M:  # late answers show a hill in the circle
                return


def _circle_until_clear(
    context: Context, circle: FlightPlan, obstacle: Obstacle, manoeuvre: Callable[[Pilot], Manoeuvre]
) -> Generator[float | Job | Wake, None, FlightPlan]:
    """Gives the plan with which the manoeuvre goes on."""
    while True:
        yield from gain_height(context, circle, obstacle)
        (onward,) = yield from _surveyed(context, [manoeuvre])
        if not (onward.obstacle and onward.obstacle.shortfall_m):
            _publish(context, onward)
            return onward
        obstacle = onward.obstacle
        circle = yield from best_circle(context, obstacle)


def _surveyed(
    context: Context, manoeuvres: Sequence[Callable[[Pilot], Manoeuvre]]
) -> Generator[float, None, list[FlightPlan]]:
    """Plans that know the ground under them, and begin as this returns."""
    vehicle, start_s = context.entity, context.now_s + DECIDE_S
    plans = [FlightPlan(vehicle, context.world.ground, start_s, each, urgent=True) for each in manoeuvres]
    while True:
        for plan in plans:
            if context.now_s >= plan.renew_s or plan.renew_s == start_s:
                plan.renew(vehicle.track, context.now_s)
        if context.now_s >= start_s:
            return plans
        yield min(start_s, *(plan.renew_s for plan in plans))


def _resume(manoeuvre: Callable[[Pilot], Manoeuvre], height: Height, pilot: Pilot) -> Manoeuvre:
    pilot.height = height
    return manoeuvre(pilot)


def _publish(context: Context, plan: FlightPlan) -> None:
    vehicle = context.entity
    if (track := plan.renew(vehicle.track, context.now_s)) is not vehicle.track:
        vehicle.move(track)


def _shortfall_m(plan: FlightPlan) -> float:
    return plan.obstacle.shortfall_m if plan.obstacle else 0.0


def _changes_height(track: Track, now_s: float) -> bool:
    return any(abs(track.at(now_s + later_s).alt_m - track.at(now_s).alt_m) > 0.01 for later_s in (-1, 1, 5))
