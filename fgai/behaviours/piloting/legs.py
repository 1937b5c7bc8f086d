"""Going through waypoints, and what all tasks that use the motion planner share."""

from collections.abc import Callable

from fgai.behaviours.piloting.across_airports import drive_legs
from fgai.behaviours.piloting.flying import fly
from fgai.behaviours.piloting.on_surface import keep_clear
from fgai.behaviours.piloting.under_control import handed_over
from fgai.behaviours.piloting.waypoints import report_waypoint
from fgai.motion.keeping_clear.watch import watch_of
from fgai.motion.pilot import Manoeuvre, Mark, Pilot
from fgai.motion.route import Leg, follow_legs
from fgai.tasks.context import Context
from fgai.tasks.job import Steps
from fgai.tasks.task import Task
from fgai.world.entity import Vehicle
from fgai.world.errors import FgaiError
from fgai.world.geodesy import M_PER_FT, LatLon

__all__ = ["Leg", "Legs", "perform", "report_height", "require_under_way"]

OFF_ALTITUDE_M = 300 * M_PER_FT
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
                report_height(context, leg)
                report_waypoint(context, context.entity, leg.number)
            return mark.number >= last

        if not context.entity.type.flies:
            yield from drive_legs(context, legs, first, on_mark)
            return
        hovers = context.entity.type.category == "helicopter" and legs[last].passing == "end"
        settle = hovers and last == len(legs) - 1
        yield from perform(context, lambda pilot: follow_legs(pilot, legs, memory["next"]), on_mark, settle)


def report_height(context: Context[Vehicle], leg: Leg) -> None:
    """If it passes far from the altitude that was asked for. A helicopter that stops there will reach it."""
    vehicle, wanted_m = context.entity, leg.altitude_m
    stops = vehicle.type.category == "helicopter" and leg.passing == "end"
    if wanted_m is None or stops or not (vehicle.type.flies and vehicle.track):
        return
    pose = vehicle.track.at(context.now_s)
    if (base_m := context.world.ground.around_m(pose.position) if leg.radio else 0.0) is None:
        return
    off_m = pose.alt_m - base_m - wanted_m
    if off_m < -OFF_ALTITUDE_M or (off_m > OFF_ALTITUDE_M and not leg.radio):  # hills keep a radio leg higher
        altitude_ft, wanted_ft = round((wanted_m + off_m) / M_PER_FT), round(wanted_m / M_PER_FT)
        context.world.emit(
            vehicle, "off-altitude", number=leg.number, altitude_ft=altitude_ft, wanted_ft=wanted_ft
        )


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

    With `settle`, a helicopter then also finishes its climb or descent. `manoeuvre` is begun again after
    each time that the vehicle has kept clear of something. A ship makes for `goal` while land is in its way.
    """
    yield from handed_over(context)
    if context.entity.type.flies:
        yield from fly(context, manoeuvre, on_mark, settle)
        return
    with watch_of(context.manager.surface_traffic, context.entity) as watch:
        yield from keep_clear(context, watch, manoeuvre, on_mark, goal)
