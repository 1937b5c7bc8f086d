"""Units fire back, aircraft react to fire, and air defence engages, with no task that tells them to."""

from contextlib import suppress

from fgai.behaviours.combat.engage import LOOK_S, EngageTargets
from fgai.behaviours.combat.fight import FireInPassing, Interruption, is_in_a_fight
from fgai.behaviours.combat.targets import Sighted, is_ready, is_there, pose_at
from fgai.behaviours.piloting.legs import Leg, Legs
from fgai.behaviours.standing.bases import Bases
from fgai.tasks.manager import TaskManager
from fgai.tasks.task import Task
from fgai.world.entity import Entity, Vehicle, vehicles_of
from fgai.world.errors import FgaiError
from fgai.world.geodesy import MPS_PER_KT, course_and_distance, offset, wrap_deg
from fgai.world.track import Pose

PRIORITY = -1e9  # every order goes first
EVADES_S, BREAK_DEG = 40.0, 45.0  # from straight away


class Defend(FireInPassing):
    """It fires from where its task takes it."""

    def may_go_on(self, manager: TaskManager, unit: Vehicle) -> bool:
        return is_ready(manager.world, unit) and not is_in_a_fight(manager, unit)


class Defence:
    def __init__(self, manager: TaskManager, bases: Bases) -> None:
        self._manager, self._world, self._bases = manager, manager.world, bases
        self._batteries: list[Vehicle] = []
        manager.contacts.on_fired_at.append(self._fired_at)

    def post(self, unit: Vehicle) -> None:
        if unit.type.role == "air-defence":
            if not self._batteries:
                self._manager.call_at((self._world.now_s // LOOK_S + 1) * LOOK_S, self._scan)
            self._batteries.append(unit)

    def _scan(self) -> None:
        self._batteries = [each for each in self._batteries if self._world.holds(each)]
        for unit in self._batteries:
            if (
                unit.options.roe == "weapons-free"
                and is_there(self._world, unit)
                and not self._has_orders(unit)
            ):
                self._fire(unit, Sighted(frozenset(("aircraft", "helicopter")), within_m=_range_m(unit)))
        if self._batteries:
            self._manager.call_at(self._world.now_s + LOOK_S, self._scan)

    def _fired_at(self, target: Vehicle, attacker: Vehicle) -> None:
        """The attacker's task is running now, so this one begins after it."""
        self._manager.call_at(self._world.now_s, lambda: self._react(target, attacker))

    def _react(self, target: Vehicle, attacker: Vehicle) -> None:
        if not (is_there(self._world, target) and is_there(self._world, attacker)) or target.scheduled:
            return
        entity = target.group if target.group and not target.independent else target
        reaction = entity.options.under_fire if target.type.flies else "fight-back"
        is_free = target.type.flies and not (target.guided or self._pose(target).on_ground)
        if reaction == "abort" and is_free:
            self._bases.send_home(entity, f'"{attacker.id}" has fired at it')
        elif reaction == "evade" and is_free and not self._is_reacting(entity):
            self._world.emit(entity, "evading", attacker=attacker.id)
            self._start(entity, self._evasion(target, attacker))
        elif reaction == "fight-back" and not self._has_orders(target):
            fight = Interruption(choice=Sighted(only_attackers=True))
            is_busy = self._is_reacting(entity) or is_in_a_fight(self._manager, target)
            if is_free and not is_busy and fight.has_work(self._manager, target):
                return self._start(entity, fight)
            for unit in vehicles_of(entity):
                self._fire(unit, Sighted(within_m=_range_m(unit), only_attackers=True))

    def _fire(self, unit: Vehicle, choice: Sighted) -> None:
        fight = Defend(choice=choice)
        if not self._is_reacting(unit) and fight.has_work(self._manager, unit):
            self._start(unit, fight)

    def _evasion(self, unit: Vehicle, attacker: Vehicle) -> Task:
        """At its top speed, and across the attacker's line of fire."""
        pose, speed_mps = self._pose(unit), unit.type.max_speed_kt * MPS_PER_KT
        away_deg, _ = course_and_distance(self._pose(attacker).position, pose.position)
        side = 1 if wrap_deg(pose.heading_deg - away_deg) >= 0.0 else -1
        place = offset(pose.position, away_deg + side * BREAK_DEG, EVADES_S * speed_mps)
        return Legs(legs=(Leg(0, place, speed_mps=speed_mps, speed_locked=True, announce=False),))

    def _start(self, entity: Entity, task: Task) -> None:
        with suppress(FgaiError):  # as for one that has too many tasks
            self._manager.start(entity, task, entity.id, priority=PRIORITY)

    def _has_orders(self, unit: Vehicle) -> bool:
        """A task that chooses its targets, and answers fire too."""
        jobs = (job for each in (unit, unit.group) if each for job in self._manager.controller(each).jobs)
        return any(isinstance(job.task, EngageTargets) for job in jobs)

    def _is_reacting(self, entity: Entity) -> bool:
        return any(job.priority == PRIORITY for job in self._manager.controller(entity).jobs)

    def _pose(self, unit: Vehicle) -> Pose:
        return pose_at(self._world, unit, self._world.now_s)


def _range_m(unit: Vehicle) -> float:
    return unit.type.weapon_range_m or 0.0
