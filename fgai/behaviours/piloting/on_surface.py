"""How a ship or a vehicle performs a manoeuvre: its watch may break that off and begin it again."""

import math
from collections.abc import Callable, Sequence

from fgai.behaviours.piloting.terrain_events import report_unknown
from fgai.motion.keeping_clear.passage import ON_LAND, TAKEN, Passage
from fgai.motion.keeping_clear.watch import Watch, watch_of
from fgai.motion.pilot import Manoeuvre, Mark, Pilot
from fgai.motion.route import Leg, follow_legs
from fgai.motion.surface_plan import SurfacePlan
from fgai.tasks.context import Context
from fgai.tasks.job import Steps
from fgai.world.errors import FgaiError
from fgai.world.geodesy import LatLon, distance_m

STUCK_PATIENCES = 6


def keep_clear(
    context: Context,
    watch: Watch,
    manoeuvre: Callable[[Pilot], Manoeuvre],
    on_mark: Callable[[Mark], bool],
    goal: Callable[[], LatLon | None] = lambda: None,
    revise: Callable[[], bool] = lambda: False,
) -> Steps:
    """`manoeuvre` is called anew after each evasion, and when `revise` says that it has changed."""
    world, unit = watch.world, watch.unit
    plan: SurfacePlan | None = None
    while True:
        marks = plan.pilot.marks if plan else []
        while marks and marks[0].time_s <= world.now_s:
            if on_mark(marks.pop(0)):
                return
        if world.now_s < watch.look_s:
            yield min(watch.look_s, marks[0].time_s if marks else math.inf)
            continue
        if revise() or plan is None:
            plan = SurfacePlan(unit, world.ground, world.now_s, manoeuvre)
        assert unit.track
        wanted = plan.renew(unit.track, world.now_s) if world.now_s >= plan.renew_s else unit.track
        report_unknown(context, plan)
        if not watch.steer(wanted, goal):
            plan = None
            if watch.settling and not watch.pose.speed_mps:
                return
        elif plan.renew_s < watch.look_s:
            watch.look_s = plan.renew_s


def surface_legs(
    context: Context,
    legs: Sequence[Leg],
    first: int,
    on_mark: Callable[[Mark], bool],
    may_touch: str | None = None,
) -> Steps:
    """Marks are numbered as in `legs`, whatever turning points the land adds."""
    with watch_of(context.manager.surface_traffic, context.entity, may_touch) as watch:
        passage = Passage(watch, legs, first)
        over, nearest_m, nearer_s, was_clear = False, math.inf, context.now_s, True

        def on_own_mark(mark: Mark) -> bool:
            nonlocal over, nearest_m
            origin = passage.origins[mark.number]
            if mark.kind == "pass":
                passage.next, nearest_m = mark.number + 1, math.inf
                if origin in passage.reasons and legs[origin].announce:
                    _report_short(context, watch, legs[origin], passage.reasons[origin])
            over = origin is not None and on_mark(mark._replace(number=origin))
            return over

        def revise() -> bool:
            nonlocal nearest_m, nearer_s, was_clear
            changed = passage.revise()
            metres = distance_m(watch.pose.position, passage.legs[passage.next].position)
            if metres < nearest_m - watch.chart.size_m or (was_clear and not watch.evading):
                nearest_m, nearer_s = metres, context.now_s
            elif context.now_s > nearer_s + STUCK_PATIENCES * watch.patience_s:
                others = f"{watch.chart.bar} or other {watch.unit.type.category}s"
                raise FgaiError(f"{others} bar its way. Give it another route.")
            was_clear = not watch.evading
            return changed

        def manoeuvre(pilot: Pilot) -> Manoeuvre:
            first = passage.next
            if watch.evading and passage.is_abeam():
                gone_by.append(Mark(context.now_s, "pass", first))
                first += 1
            return follow_legs(pilot, passage.legs, first)

        gone_by: list[Mark] = []
        for wake in keep_clear(
            context, watch, manoeuvre, on_own_mark, lambda: passage.legs[passage.next].position, revise
        ):
            if gone_by and on_own_mark(gone_by.pop()):
                return
            yield wake
        if not over:  # it has stopped as near as it could get
            last = len(legs) - 1
            passage.reasons.setdefault(
                last, TAKEN if any(watch.others(watch.pose.position, watch.near_m)) else ON_LAND
            )
            for number in range(passage.next, len(passage.legs)):
                if on_own_mark(Mark(context.now_s, "pass", number)):
                    return


def _report_short(context: Context, watch: Watch, leg: Leg, reason: str) -> None:
    metres = round(distance_m(watch.pose.position, leg.position))
    reason = reason.format(category=watch.unit.type.category, bar=watch.chart.bar)
    context.world.emit(context.entity, "fell-short", number=leg.number, distance_m=metres, reason=reason)
