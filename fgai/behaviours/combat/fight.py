"""The task that runs the state machine, for a unit or for each unit of a group."""

import math
from collections.abc import Callable

from pydantic import InstanceOf

from fgai.behaviours.combat import weapons
from fgai.behaviours.combat.helm import Helm
from fgai.behaviours.combat.stance import Stance, announce, next_stance
from fgai.behaviours.combat.targets import Choice, apart_m, is_ready, is_there, may_fire, pose_at
from fgai.motion.configuration import configure_for_flight
from fgai.tasks.context import Context
from fgai.tasks.job import Job, State, Steps, Wake
from fgai.tasks.manager import TaskManager
from fgai.tasks.task import Task
from fgai.world.entity import Entity, Group, Vehicle, units_of
from fgai.world.errors import FgaiError

CLOSED = {"low": 0.8, "normal": 0.8, "high": 0.5}  # a chase ends at this part of the weapon range
SHADOW_M = 500.0  # stands for the range of one that rams, while it may not
RETHINK_S = 10  # between looks for a nearer target
NEARER = 0.5  # which must be this much nearer
PATIENCE_S, GAIN = 180.0, 0.95  # a chase gets nowhere if the distance does not shrink by this in that time


class Fight(Task):
    """Attack one target after another, until there is none or no ammunition."""

    type_name = "fight"
    flies_close = True
    performers = (Vehicle, Group)

    choice: InstanceOf[Choice]
    rank: int = 0

    def has_work(self, manager: TaskManager, unit: Vehicle) -> bool:
        return self.may_go_on(manager, unit) and self.choice.pick(manager, unit) is not None

    def may_go_on(self, manager: TaskManager, unit: Vehicle) -> bool:
        return is_ready(manager.world, unit)

    def gives_up(self, unit: Vehicle) -> bool:
        """On a chase that gets nowhere."""
        return False

    def run(self, context: Context[Vehicle]) -> Steps:
        if isinstance(context.entity, Group):
            yield from each_unit(context, self._for_unit)
            return
        unit = context.entity
        bout = _Bout(context, self, self._helm(context))
        try:
            while self.may_go_on(context.manager, unit) and (target := bout.choose()):
                yield from bout.act(target)
        finally:
            if bout.helm or not is_in_a_fight(context.manager, unit):
                announce(context.world, unit, Stance.IDLE)

    def _for_unit(self, context: Context, unit: Vehicle, rank: int) -> Task | None:
        return self.model_copy(update={"rank": rank}) if self.has_work(context.manager, unit) else None

    def _helm(self, context: Context) -> Helm | None:
        if context.entity.type.flies:
            configure_for_flight(context.entity, context.now_s, at_once=False)
        return Helm(context, self.rank)


class Interruption(Fight):
    """A background task's fight."""

    def may_go_on(self, manager: TaskManager, unit: Vehicle) -> bool:
        return unit.options.aggressiveness != "low" and is_ready(manager.world, unit)

    def gives_up(self, unit: Vehicle) -> bool:
        return unit.options.aggressiveness != "high"


class FireInPassing(Fight):
    """With low aggressiveness: a fight beside the main task, which keeps the helm."""

    type_name = "fire-in-passing"

    def may_go_on(self, manager: TaskManager, unit: Vehicle) -> bool:
        is_low = unit.options.aggressiveness == "low"
        return is_low and is_ready(manager.world, unit) and not is_in_a_fight(manager, unit)

    def _helm(self, context: Context) -> None:
        return None


def is_in_a_fight(manager: TaskManager, unit: Vehicle) -> bool:
    jobs = manager.controller(unit).everything()
    return any(job.state is State.RUNNING and job.task.type_name in ("fight", "bomb-point") for job in jobs)


class _Bout:
    """One unit's part in a fight, a second at a time."""

    def __init__(self, context: Context[Vehicle], fight: Fight, helm: Helm | None) -> None:
        self.helm, self._fight = helm, fight
        self._manager, self._world = context.manager, context.world
        self._unit = context.entity
        self._target: Entity | None = None
        self._stance, self._range_m = Stance.IDLE, math.inf
        self._chosen_s = self._gained_s = context.now_s
        self._best_m = math.inf

    def choose(self) -> Entity | None:
        manager, unit, choice, now_s = self._manager, self._unit, self._fight.choice, self._world.now_s
        if (target := self._target) and is_there(self._world, target):
            self._range_m = self._away_m(target)
            if self._stance is not Stance.CHASING or self._range_m < GAIN * self._best_m:
                self._gained_s = now_s
                self._best_m = self._range_m if self._stance is Stance.CHASING else math.inf
            if now_s > self._gained_s + PATIENCE_S and self._fight.gives_up(unit):
                manager.contacts.record(unit).given_up.note(target, now_s)
                self._world.emit(unit, "gave-up", target=target.id)
            elif choice.keeps(manager, unit, target, self._range_m):
                return self._take(other) if (other := self._much_nearer()) else target
        other = choice.pick(manager, unit, self._fight.rank)
        return other and self._take(other)

    def act(self, target: Entity) -> Steps:
        world, unit, helm, range_m = self._world, self._unit, self.helm, self._range_m
        free, next_s = may_fire(self._manager, unit, target), math.floor(world.now_s) + 1.0
        weapon_m = unit.type.weapon_range_m or (0.0 if free else SHADOW_M)
        self._stance = next_stance(self._stance, range_m, weapon_m, CLOSED[unit.options.aggressiveness])
        announce(world, unit, self._stance, target.id, distance_m=round(range_m, 1))
        attacking = self._stance is Stance.ATTACKING
        if helm and attacking and unit.type.category != "aircraft":
            helm.stay()
        elif helm:
            helm.close_on(target, ramming=not weapon_m)
        if not weapon_m:
            yield from self._ram(target, next_s)
        elif attacking and free and weapons.is_aimed(world, unit, target):
            weapons.fire(self._manager, unit, target, range_m)
        yield next_s

    def _ram(self, target: Entity, until_s: float) -> Steps:
        world = self._world
        yield world.now_s  # the helm's new plan is made first
        touch_s = weapons.contact_s(world, self._unit, target, until_s) if is_there(world, target) else None
        if touch_s is not None:
            yield touch_s
            if world.now_s == touch_s and is_there(world, target):
                weapons.ram(self._manager, self._unit, target)

    def _much_nearer(self) -> Entity | None:
        """An aircraft keeps to its target, as each pass takes it far away."""
        now_s, unit = self._world.now_s, self._unit
        if (
            self._stance is not Stance.CHASING
            or now_s < self._chosen_s + RETHINK_S
            or unit.type.category == "aircraft"
        ):
            return None
        self._chosen_s, other = now_s, self._fight.choice.pick(self._manager, unit)
        return other if other and self._away_m(other) < NEARER * self._range_m else None

    def _take(self, target: Entity) -> Entity:
        self._target, self._stance, self._range_m = target, Stance.IDLE, self._away_m(target)
        self._chosen_s = self._gained_s = self._world.now_s
        self._best_m = self._range_m
        return target

    def _away_m(self, other: Entity) -> float:
        world = self._world
        return apart_m(pose_at(world, self._unit, world.now_s), pose_at(world, other, world.now_s))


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
    asked_s = -math.inf
    try:
        while True:
            jobs = {unit: job for unit, job in jobs.items() if not job.is_over}
            if context.now_s > asked_s:
                asked_s = context.now_s
                for rank, unit in enumerate(group.members()):
                    if unit not in jobs and (task := order(context, unit, rank)):
                        jobs[unit] = manager.start(unit, task, group.id, priority=context.job.top.priority)
            if not jobs:
                return
            yield Wake(math.floor(context.now_s) + 2.0, [job.ended for job in jobs.values()])
    finally:
        for job in jobs.values():
            manager.end(job, f'"{group.id}" has taken it back')
