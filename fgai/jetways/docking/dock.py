"""Jetways go to an aircraft's doors."""

import math
from collections.abc import Mapping, Sequence
from functools import partial

from pydantic import Field, PositiveInt

from fgai.jetways.apron import Apron
from fgai.jetways.berth import Berth
from fgai.jetways.docking.dock_plan import is_moving, plan_docking, refuse_if_frozen
from fgai.jetways.docking.retract import RetractOne
from fgai.jetways.docking.waits import POLL_S, is_stuck, while_any
from fgai.jetways.gates import is_serving
from fgai.jetways.jetway import Jetway
from fgai.tasks.context import Context
from fgai.tasks.job import Job, Steps, Wake
from fgai.tasks.manager import TaskManager
from fgai.tasks.task import Task
from fgai.world.entity import Vehicle
from fgai.world.errors import FgaiError
from fgai.world.geodesy import distance_m

DOCKED_WITHIN_M = 0.05


class Dock(Task):
    """Dock the stand's jetways at the named aircraft, or the nearest in reach; with a door, only this one."""

    type_name = "dock"
    performers = (Jetway,)

    aircraft: str | None = None
    door: PositiveInt | None = None

    def check(self, context: Context) -> None:
        self._choose(context)

    def run(self, context: Context[Jetway]) -> Steps:
        jetway = context.entity
        aircraft, plan = self._choose(context)
        jobs = start_docking(context.manager, aircraft, plan, jetway.id, leader=jetway)
        if jetway in plan:
            yield from _dock(context, aircraft, plan[jetway], list(plan)[: list(plan).index(jetway)])
        yield from while_any(context, [each for each in plan if each is not jetway], "docking")
        if jetway not in plan and not any(is_serving(each, aircraft) for each in plan):
            raise FgaiError(jobs[0].reason if jobs and jobs[0].reason else "its group was retracted.")

    def _choose(self, context: Context[Jetway]) -> tuple[Vehicle, dict[Jetway, Berth]]:
        jetway = context.entity
        refuse_if_frozen(jetway)
        refusals = []
        for aircraft in self._candidates(context):
            try:
                return aircraft, plan_docking(context.world, aircraft, jetway, self.door)
            except FgaiError as error:
                refusals.append(str(error))
        raise FgaiError(
            refusals[0] if refusals else f'no aircraft is near "{jetway.id}". Taxi one to its stand.'
        )

    def _candidates(self, context: Context[Jetway]) -> list[Vehicle]:
        jetway = context.entity
        if self.aircraft is not None:
            return [_find(context, self.aircraft)]
        if jetway.aircraft:
            return [jetway.aircraft]
        poses = {each: each.track.at(context.now_s) for each in context.world.all(Vehicle) if each.track}
        near = [each for each, pose in poses.items() if pose.on_ground and jetway.is_near(pose, each.type)]
        return sorted(near, key=lambda each: distance_m(jetway.placement.pose.position, poses[each].position))


class DockOne(Task):
    """One jetway's part in a plan that has been checked already."""

    type_name = "dock"
    performers = (Jetway,)

    aircraft: str
    door: PositiveInt
    after: tuple[str, ...] = Field(default=(), repr=False)  # the jetways that set off before it
    at_once: bool = Field(default=False, repr=False)  # it was docked before anybody looked

    def run(self, context: Context) -> Steps:
        aircraft, entities = _find(context, self.aircraft), context.world.entities
        assert aircraft.track
        berth = context.entity.berth(aircraft.track.at(context.now_s), aircraft.type, self.door)
        before = [each for name in self.after if isinstance(each := entities.get(name), Jetway)]
        yield from _dock(context, aircraft, berth, before, self.at_once)


def start_docking(
    manager: TaskManager,
    aircraft: Vehicle,
    plan: Mapping[Jetway, Berth],
    issuer: str,
    leader: Jetway | None = None,
    at_once: bool = False,
) -> list[Job]:
    """A job for each but `leader`. One that is on its way already is not disturbed."""
    jobs, names = [], tuple(jetway.id for jetway in plan)
    for turn, (jetway, berth) in enumerate(plan.items()):
        if jetway is not leader:
            task = DockOne(aircraft=aircraft.id, door=berth.door, after=names[:turn], at_once=at_once)
            running = manager.current(jetway) if jetway.state == "docking" else None
            jobs.append(job := running or manager.start(jetway, task, issuer))
            if jetway.aircraft is None:  # at once, or another aircraft could call it before its first step
                _hold(manager, jetway, aircraft)
                job.on_end.append(_let_go_if_unbegun)
    return jobs


def _hold(manager: TaskManager, jetway: Jetway, aircraft: Vehicle) -> None:
    jetway.hold(aircraft)
    aircraft.on_removed.append(partial(_give_up, manager, jetway, aircraft))


def _let_go_if_unbegun(job: Job) -> None:
    if isinstance(job.entity, Jetway) and job.entity.state == "parked":
        job.entity.let_go()


def _find(context: Context, name: str) -> Vehicle:
    guest = context.world.guests.get(name)
    named = guest.aircraft if guest and guest.aircraft else context.world.find(name)
    if not isinstance(named, Vehicle):
        raise FgaiError(f'"{named.id}" is not an aircraft. `list` shows the names.')
    return named


def _dock(
    context: Context[Jetway], aircraft: Vehicle, berth: Berth, before: Sequence[Jetway], at_once: bool = False
) -> Steps:
    jetway = context.entity
    refuse_if_frozen(jetway)
    if jetway.state == "docked" and berth.gap_m(jetway.joints_at(context.now_s)) < DOCKED_WITHIN_M:
        return
    if jetway.aircraft is not aircraft:
        if jetway.aircraft:
            raise FgaiError(f'"{jetway.id}" is at "{jetway.aircraft.id}". Retract it first.')
        _hold(context.manager, jetway, aircraft)
    jetway.door, jetway.state = berth.door, "docking"
    try:
        # It may still be braking from the task before; and the rest of its group take their first step.
        yield max(jetway.still_from_s, context.now_s)
        yield from _set_off(context, aircraft, berth, before)
        if at_once:
            jetway.skip(context.now_s)
        while context.now_s < jetway.still_from_s:
            yield Wake(jetway.still_from_s, (aircraft.moved, jetway.changed))
            _require_unchanged(context, aircraft, berth)
    except BaseException:
        jetway.halt(context.now_s)
        raise
    jetway.state = "docked"
    gap_m = berth.gap_m(jetway.joints_at(context.now_s))
    context.world.emit(aircraft, "docked", jetway=jetway.id, gap_m=round(gap_m, 3), door=berth.door)


def _set_off(context: Context[Jetway], aircraft: Vehicle, berth: Berth, before: Sequence[Jetway]) -> Steps:
    jetway = context.entity
    shape, since_s = jetway.geometry, context.now_s
    _require_unchanged(context, aircraft, berth)
    apron = Apron(context.world, berth.pose, berth.type, aircraft)
    while any(map(_is_waiting, before)) or not (way := apron.way_in(jetway, berth)):
        if is_stuck(context, apron, since_s):
            other = apron.in_the_way(jetway, berth.docked)
            what = f'"{other.id}"' if other else "an aircraft"
            raise FgaiError(f'{what} is in the way of "{jetway.id}". Retract, and dock again.')
        yield context.now_s + POLL_S
        _require_unchanged(context, aircraft, berth)
    start, legs = jetway.joints_at(context.now_s), []
    if not berth.is_on_approach(start):
        legs = [(joints, 2 * shape.creep_mps) for joints in apron.way_off(jetway)]
        legs += [(joints, shape.drive_mps) for joints in way]
    at_door = berth.docked._replace(hood_deg=0.0 if legs else start.hood_deg)
    jetway.leaving, jetway.target = jetway.facing(start), berth
    jetway.drive(context.now_s, [*legs, (at_door, shape.creep_mps), (berth.docked, shape.creep_mps)])


def _is_waiting(jetway: Jetway) -> bool:
    under_way = jetway.target and jetway.destination.near(jetway.target.docked)
    return jetway.state == "docking" and not under_way


def _require_unchanged(context: Context[Jetway], aircraft: Vehicle, berth: Berth) -> None:
    """Fails if the door is no longer where the jetway is going."""
    jetway = context.entity
    if jetway.aircraft is not aircraft:
        raise FgaiError(f'"{jetway.id}" was put back to rest.')
    assert aircraft.track
    pose = aircraft.track.at(context.now_s)
    sill = berth.sill if pose == berth.pose else jetway.berth(pose, berth.type, berth.door).sill
    if is_moving(aircraft, context.now_s) or math.dist(sill, berth.sill) > DOCKED_WITHIN_M:
        raise FgaiError(
            f'"{aircraft.id}" moved while "{jetway.id}" was docking. Dock again when it has stopped.'
        )


def _give_up(manager: TaskManager, jetway: Jetway, aircraft: Vehicle) -> None:
    """The aircraft is gone: get out of the way of the next one."""
    if jetway.aircraft is aircraft:
        jetway.let_go()
        manager.stop(jetway, f'"{aircraft.id}" was removed')
        jetway.state = "stopped" if jetway.state == "docked" else jetway.state
        manager.start(jetway, RetractOne())
