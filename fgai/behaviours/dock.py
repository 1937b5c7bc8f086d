"""A jetway goes to an aircraft's front left door."""

import math
from functools import partial

from fgai.behaviours.retract import Retract
from fgai.scenery.berth import Berth
from fgai.scenery.jetway import Jetway, best_stop_m, shifted
from fgai.tasks.context import Context
from fgai.tasks.job import Steps
from fgai.tasks.task import Task
from fgai.world.entity import Vehicle
from fgai.world.errors import FgaiError
from fgai.world.geodesy import distance_m
from fgai.world.track import Pose

WATCH_S = 1.0
DOCKED_WITHIN_M = 0.05


class Dock(Task):
    """Dock at the front left door of the named aircraft, or else of the nearest one in reach."""

    type_name = "dock"
    performers = (Jetway,)

    aircraft: str | None = None

    def check(self, context: Context) -> None:
        self._choose(context)

    def run(self, context: Context) -> Steps:
        jetway: Jetway = context.entity
        aircraft = self._choose(context)
        berth = jetway.berth(_pose(context, aircraft), aircraft.type)
        if jetway.state == "docked" and berth.gap_m(jetway.joints_at(context.now_s)) < DOCKED_WITHIN_M:
            return
        if jetway.aircraft is not aircraft:
            jetway.hold(aircraft)
            aircraft.on_removed.append(partial(_give_up, context, aircraft))
        jetway.state = "docking"
        try:
            yield from _watch(context, aircraft, berth)  # it may still be braking from the task before
            _drive_in(jetway, berth, context.now_s)
            yield from _watch(context, aircraft, berth)
        except BaseException:
            jetway.halt(context.now_s)
            raise
        jetway.state = "docked"
        gap_m = berth.gap_m(jetway.joints_at(context.now_s))
        context.world.emit(aircraft, "docked", jetway=jetway.id, gap_m=round(gap_m, 3))

    def _choose(self, context: Context) -> Vehicle:
        jetway: Jetway = context.entity
        if jetway.frozen:
            raise FgaiError(
                f'"{jetway.id}" cannot move while /sim/ai/ai-scenery-objects-enabled is "static". '
                'Set it to "animated".'
            )
        refusals = []
        for aircraft in self._candidates(context):
            if not (refusal := _refusal(context, aircraft)):
                return aircraft
            refusals.append(f'"{jetway.id}" cannot dock at "{aircraft.id}": {refusal}.')
        raise FgaiError(
            refusals[0] if refusals else f'no aircraft is near "{jetway.id}". Taxi one to its stand.'
        )

    def _candidates(self, context: Context) -> list[Vehicle]:
        jetway: Jetway = context.entity
        if self.aircraft is not None:
            named = context.world.find(self.aircraft)
            if not isinstance(named, Vehicle):
                raise FgaiError(f'"{named.id}" is not an aircraft. `list` shows the names.')
            return [named]
        if jetway.aircraft:
            return [jetway.aircraft]
        poses = {each: each.track.at(context.now_s) for each in context.world.all(Vehicle) if each.track}
        near = [each for each, pose in poses.items() if pose.on_ground and jetway.is_near(pose, each.type)]
        return sorted(near, key=lambda each: distance_m(jetway.placement.pose.position, poses[each].position))


def _pose(context: Context, aircraft: Vehicle) -> Pose:
    assert aircraft.track  # one that has not been placed is refused
    return aircraft.track.at(context.now_s)


def _is_moving(context: Context, aircraft: Vehicle) -> bool:
    """Now, or by a plan that it already has."""
    assert aircraft.track
    now, last = _pose(context, aircraft), aircraft.track.poses[-1]
    return abs(now.speed_mps) > 0.01 or not now.on_ground or distance_m(now.position, last.position) > 0.01


def _refusal(context: Context, aircraft: Vehicle) -> str:
    jetway: Jetway = context.entity
    if jetway.aircraft and jetway.aircraft is not aircraft:
        return f'it is at "{jetway.aircraft.id}". Retract it first'
    if aircraft.track is None:
        return "the aircraft has not been placed yet"
    if _is_moving(context, aircraft):
        return "the aircraft is still moving. Wait until it has stopped"
    if others := sorted(aircraft.attached - {jetway.id}):
        return f'"{others[0]}" is at that door. Retract it first'
    pose = _pose(context, aircraft)
    if reach := jetway.reach(pose, aircraft.type):
        return ""
    reason = reach.reason + (f" (out of reach by {reach.short_m:.1f} m)" if reach.short_m else "")
    if aircraft.type.door is None:
        return f"{reason}. Add a <door> to its file"
    shift_m = best_stop_m(jetway, pose, aircraft.type)
    if shift_m and jetway.reach(shifted(pose, shift_m), aircraft.type):
        return f"{reason}. Move the aircraft {abs(shift_m):.1f} m {'forward' if shift_m > 0 else 'back'}"
    return f"{reason}. No stop on this line is in reach: use another stand"


def _drive_in(jetway: Jetway, berth: Berth, now_s: float) -> None:
    shape, start = jetway.geometry, jetway.joints_at(now_s)
    legs = []
    if not berth.is_on_approach(start):
        if not (route := berth.route(start, berth.lined_up)):
            raise FgaiError(f'the aircraft is in the way of the cab of "{jetway.id}". Retract it first.')
        legs = [(joints, shape.drive_mps) for joints in route]
    hood_deg = 0.0 if legs else start.hood_deg
    at_door = berth.docked._replace(hood_deg=hood_deg)
    jetway.drive(now_s, [*legs, (at_door, shape.creep_mps), (berth.docked, shape.creep_mps)])


def _watch(context: Context, aircraft: Vehicle, berth: Berth) -> Steps:
    """Wait until the jetway is still. Fails as soon as the door is no longer where it is going."""
    jetway: Jetway = context.entity
    while context.now_s < jetway.still_from_s:
        yield min(context.now_s + WATCH_S, jetway.still_from_s)
        if jetway.aircraft is not aircraft:
            raise FgaiError(f'"{jetway.id}" was put back to rest.')
        sill = jetway.berth(_pose(context, aircraft), aircraft.type).sill
        if _is_moving(context, aircraft) or math.dist(sill, berth.sill) > DOCKED_WITHIN_M:
            raise FgaiError(
                f'"{aircraft.id}" moved while "{jetway.id}" was docking. Dock again when it has stopped.'
            )


def _give_up(context: Context, aircraft: Vehicle) -> None:
    """The aircraft is gone: get out of the way of the next one."""
    jetway: Jetway = context.entity
    if jetway.aircraft is aircraft:
        jetway.let_go()
        context.manager.stop(jetway, f'"{aircraft.id}" was removed')
        jetway.state = "stopped" if jetway.state == "docked" else jetway.state
        context.manager.start(jetway, Retract())
