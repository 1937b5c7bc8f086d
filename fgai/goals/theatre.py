"""All that commanders contend over: the missions' groups, minefields and coasts."""

from collections.abc import Iterable, Sequence

from fgai.behaviours.combat.harm import is_destroyed
from fgai.goals.commander import Command, Commander
from fgai.goals.forces import Force
from fgai.goals.minefield import LieInWait, Minefield
from fgai.goals.objectives import ObjectiveType, Situation
from fgai.goals.scoring import Goal
from fgai.routes.mission import CoastPlan, CommanderPlan, MinefieldPlan
from fgai.tasks.manager import TaskManager
from fgai.world.entity import Entity, units_of
from fgai.world.errors import FgaiError

ARRIVALS = {"convoy": "convoy-arrived", "invasion": "troops-landed"}


class Theatre:
    def __init__(self, manager: TaskManager, kinds: Iterable[type[ObjectiveType]]) -> None:
        self.kinds = {kind.type_name: kind for kind in kinds}
        self.commanders: dict[str, Commander] = {}  # by country, in upper case
        self._manager, self._world = manager, manager.world
        self._forces: dict[Entity, Force] = {}
        self._force_of: dict[Entity, Force] = {}  # by unit: a wreck has left its group
        self._minefields: list[Minefield] = []
        self.coasts: dict[CoastPlan, None] = {}  # the editor may fly a mission again and again
        self._world.on_remove.append(self._forget)
        self._world.on_destroyed.append(self._forget)

    def enlist(self, force: Force) -> None:
        self._forces[force.entity] = force
        self._force_of |= dict.fromkeys(units_of(force.entity), force)
        if force.role in ARRIVALS:
            force.passage.on_end.append(lambda job: self._report_arrival(force))

    def add_areas(self, minefields: Iterable[MinefieldPlan], coasts: Iterable[CoastPlan]) -> None:
        self.coasts |= dict.fromkeys(coasts)
        for plan in minefields:
            self._minefields.append(field := self._world.add(Minefield(plan, self._world)))
            self._manager.start(field, LieInWait(), field.id)

    def remove_coasts(self, coasts: Iterable[CoastPlan]) -> None:
        for each in coasts:
            self.coasts.pop(each, None)

    def appoint(self, plan: CommanderPlan, goals: Sequence[Goal]) -> None:
        if (tag := plan.country.upper()) in self.commanders:
            raise FgaiError(f"{tag} has a commander from an earlier mission. Keep one of the two.")
        commander = Commander(plan, goals, self.kinds.values(), self._manager, self.situation)
        self.commanders[tag] = self._world.add(commander)
        self._manager.start(commander, Command(), commander.id)

    def situation(self, plan: CommanderPlan) -> Situation:
        forces = [force for force in self._forces.values() if force.units]
        return Situation(
            self._world, plan.country.upper(), forces, self._minefields, list(self.coasts), plan.objective
        )

    def _report_arrival(self, force: Force) -> None:
        if force.has_arrived and self.commanders:
            for unit in force.units:
                self._world.emit(unit, ARRIVALS[force.role], group=force.name)

    def _forget(self, entity: Entity) -> None:
        """The loss of a group's last unit ends its tasks, and its escorts'. That is no failure of theirs."""
        if isinstance(entity, Minefield):
            self._minefields.remove(entity)
        elif isinstance(entity, Commander):
            del self.commanders[entity.country]
        force = self._force_of.pop(entity, None) or self._forces.get(entity)
        if not force or (entity is not force.entity and not is_destroyed(force.entity)):
            return
        self._forces.pop(force.entity, None)
        if entity is not force.entity and self._world.holds(force.entity):
            self._manager.stop(force.entity, "it has lost its last unit")
            self._manager.call_at(self._world.now_s, lambda: self._disband(force.entity))
        for commander in self.commanders.values():
            commander.call_off(force)

    def _disband(self, group: Entity) -> None:
        if self._world.holds(group):
            self._world.remove(group)
