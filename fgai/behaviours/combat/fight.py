"""The state machine: idle, attacking and chasing."""

import math
from collections.abc import Callable
from enum import StrEnum

from pydantic import InstanceOf

from fgai.behaviours.combat import weapons
from fgai.behaviours.combat.helm import Helm
from fgai.behaviours.combat.targets import Choice, apart_m, is_ready, is_there, may_fire, pose_at
from fgai.behaviours.configuration import configure_for_flight
from fgai.tasks.context import Context
from fgai.tasks.job import Job, Steps, Wake
from fgai.tasks.task import Task
from fgai.world.entity import Entity, Group, Vehicle, units_of
from fgai.world.errors import FgaiError
from fgai.world.world import World

STATE, TARGET = "combat/state", "combat/target"
CLOSED = {"low": 0.8, "normal": 0.8, "high": 0.5}  # a chase ends at this part of the weapon range
SHADOW_M = 500.0  # stands for the range of one that rams, while it may not
RETHINK_S = 10  # between looks for a nearer target
NEARER = 0.5  # which must be this much nearer


class Stance(StrEnum):
    IDLE = "idle"
    ATTACKING = "attacking"
    CHASING = "chasing"


def next_stance(stance: Stance, range_m: float, weapon_m: float, closed: float) -> Stance:
    """With a target. A chase begins at the weapon's range but ends well inside it, so nothing flickers."""
    limit_m = weapon_m * (closed if stance is Stance.CHASING else 1.0)
    return Stance.ATTACKING if weapon_m and range_m <= limit_m else Stance.CHASING


def announce(world: World, unit: Vehicle, stance: Stance, target: str = "", **details: float) -> None:
    before = unit.properties.get(STATE, Stance.IDLE), unit.properties.get(TARGET, "")
    if before[0] == "destroyed":
        return
    unit.set(STATE, stance.value)
    unit.set(TARGET, target)
    if before != (stance, target):
        world.emit(
            unit, "combat-state", state=stance.value, **({"target": target} if target else {}), **details
        )


class Fight(Task):
    """Attack one target after another, until there is none or no ammunition."""

    type_name = "fight"
    performers = (Vehicle, Group)

    choice: InstanceOf[Choice]
    rank: int = 0

    def run(self, context: Context) -> Steps:
        for job in list(context.job.children):
            context.manager.end(job, "the fight has begun anew")
        if isinstance(context.entity, Group):
            yield from each_unit(context, self._for_unit)
            return
        unit: Vehicle = context.entity
        try:
            yield from self._fight(context, unit)
        finally:
            announce(context.world, unit, Stance.IDLE)

    def _for_unit(self, context: Context, unit: Vehicle, rank: int) -> Task | None:
        if is_ready(context.world, unit) and self.choice.pick(context.manager, unit):
            return self.model_copy(update={"rank": rank})
        return None

    def _helm(self, context: Context) -> Helm | None:
        if context.entity.type.flies:
            configure_for_flight(context.entity, context.now_s, at_once=False)
        return Helm(context, self.rank)

    def _is_called_off(self, unit: Vehicle) -> bool:
        return False

    def _fight(self, context: Context, unit: Vehicle) -> Steps:
        world, manager, helm = context.world, context.manager, self._helm(context)
        stance, target, range_m, chosen_s = Stance.IDLE, None, math.inf, context.now_s

        def away_m(other: Entity) -> float:
            return apart_m(pose_at(world, unit, world.now_s), pose_at(world, other, world.now_s))

        while is_ready(world, unit) and not self._is_called_off(unit):
            now_s = world.now_s
            if not (
                target
                and is_there(world, target)
                and self.choice.keeps(manager, unit, target, away_m(target))
            ):
                stance, target, chosen_s = Stance.IDLE, self.choice.pick(manager, unit, self.rank), now_s
                if target is None:
                    return
            elif (
                stance is Stance.CHASING
                and now_s >= chosen_s + RETHINK_S
                and unit.type.category != "aircraft"
            ):
                chosen_s, other = now_s, self.choice.pick(manager, unit)
                if other and away_m(other) < NEARER * away_m(target):
                    stance, target = Stance.IDLE, other
            range_m, free = away_m(target), may_fire(manager, unit, target)
            weapon_m = unit.type.weapon_range_m or (0.0 if free else SHADOW_M)
            stance = next_stance(stance, range_m, weapon_m, CLOSED[unit.options.aggressiveness])
            announce(world, unit, stance, target.id, distance_m=round(range_m, 1))
            if helm and stance is Stance.ATTACKING and unit.type.category != "aircraft":
                helm.stay()
            elif helm:
                helm.close_on(target, ramming=not weapon_m)
            next_s = math.floor(now_s) + 1.0
            if not weapon_m:
                yield now_s  # the helm's new plan is made first
                if (
                    is_there(world, target)
                    and (touch_s := weapons.contact_s(world, unit, target, next_s)) is not None
                ):
                    yield touch_s
                    if world.now_s == touch_s and is_there(world, target):
                        return weapons.ram(manager, unit, target)
            elif stance is Stance.ATTACKING and free and weapons.is_aimed(world, unit, target):
                weapons.fire(manager, unit, target, range_m)
            yield next_s


class Interruption(Fight):
    """A background task's fight."""

    def _is_called_off(self, unit: Vehicle) -> bool:
        return unit.options.aggressiveness == "low"


class FireInPassing(Fight):
    """With low aggressiveness: a fight beside the main task, which keeps the helm."""

    type_name = "fire-in-passing"

    def _helm(self, context: Context) -> None:
        return None

    def _is_called_off(self, unit: Vehicle) -> bool:
        return unit.options.aggressiveness != "low"


def require_airborne(context: Context) -> None:
    for unit in units_of(context.entity):
        if (
            isinstance(unit, Vehicle)
            and unit.type.flies
            and unit.track
            and unit.track.at(context.now_s + 1.0).on_ground
        ):
            raise FgaiError(f'"{unit.id}" is on the ground. Have it take off first.')


def each_unit(context: Context, order: Callable[[Context, Vehicle, int], Task | None]) -> Steps:
    """A group's members each carry out what `order` gives them, until none has anything to do."""
    group, manager = context.entity, context.manager
    jobs: dict[Vehicle, Job] = {}
    top = context.job
    while top.parent:
        top = top.parent
    asked_s = -math.inf
    try:
        while True:
            jobs = {unit: job for unit, job in jobs.items() if not job.is_over}
            if context.now_s > asked_s:
                asked_s = context.now_s
                for rank, unit in enumerate(group.members()):
                    if unit not in jobs and (task := order(context, unit, rank)):
                        jobs[unit] = manager.start(unit, task, group.id, priority=top.priority)
            if not jobs:
                return
            yield Wake(math.floor(context.now_s) + 2.0, [job.ended for job in jobs.values()])
    finally:
        for job in jobs.values():
            manager.end(job, f'"{group.id}" has taken it back')
