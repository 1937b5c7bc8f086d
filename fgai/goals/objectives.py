"""What a type of objective is, and what it may look at."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

from fgai.behaviours.combat.harm import can_fight
from fgai.behaviours.combat.sides import at_war
from fgai.behaviours.combat.targets import is_there
from fgai.goals.enemies import Enemies
from fgai.goals.forces import Force, position_of
from fgai.goals.minefield import Minefield
from fgai.routes.mission import CoastPlan, ObjectivePlan
from fgai.tasks.contacts import country_of
from fgai.tasks.task import Task
from fgai.world.entity import Vehicle
from fgai.world.geodesy import LatLon
from fgai.world.world import World


@dataclass(frozen=True)
class Objective:
    target: str  # its name, which tells it from others of its type
    position: LatLon
    importance: float  # from 0 to 1; the mission's own figure goes before it
    basis: str = ""  # why it is that important, for people
    wants: float = 0.0  # spare groups join the first until their `worth` adds up to this
    subject: Any = None  # for the type's own use


class Post(NamedTuple):
    """A group's part in an objective."""

    force: Force
    rank: int  # among the groups that serve it, from 0
    of: int
    task: Task | None  # its present orders for this objective


@dataclass(frozen=True)
class Situation:
    """The world at one moment, for one commander."""

    world: World
    country: str
    forces: Sequence[Force]  # of all countries; each has units
    minefields: Sequence[Minefield]
    coasts: Sequence[CoastPlan]
    plans: Sequence[ObjectivePlan]

    def declared(self, type_name: str) -> list[ObjectivePlan]:
        """The commander's `objective` elements of one type."""
        return [plan for plan in self.plans if plan.type == type_name]

    def is_enemy(self, country: str) -> bool:
        return at_war(self.world, self.country, country)

    @cached_property
    def threats(self) -> dict[Vehicle, LatLon]:
        """The enemy's units that can harm a ship, and where they are."""
        return {
            unit: position_of(self.world, unit)
            for unit in self.world.all(Vehicle)
            if can_fight(unit) and "ship" in unit.type.engages
            if self.is_enemy(country_of(unit)) and is_there(self.world, unit)
        }

    @cached_property
    def ships(self) -> dict[Vehicle, LatLon]:
        """All that are afloat, and where."""
        ships = (unit for unit in self.world.all(Vehicle) if unit.type.category == "ship")
        return {ship: position_of(self.world, ship) for ship in ships if is_there(self.world, ship)}

    @cached_property
    def armed_enemies(self) -> Enemies:
        return Enemies(self.threats)

    @cached_property
    def all_enemies(self) -> Enemies:
        """With the enemy's warships that cannot fight."""
        warships = ((ship, at) for ship, at in self.ships.items() if ship.type.role == "warship")
        return Enemies(self.threats | {ship: at for ship, at in warships if self.is_enemy(country_of(ship))})


class ObjectiveType:
    """Each commander makes its own instance, which may remember things between its looks at the world."""

    type_name: ClassVar[str]  # as in `objective_type = convoy_protection`
    needs: ClassVar[str] = "a ship"  # what `worth` asks for, to say why nobody serves an objective

    def find(self, situation: Situation) -> Iterable[Objective]:
        """The objectives that exist now. One that is no longer given is over."""
        raise NotImplementedError

    def worth(self, force: Force) -> float:
        """How much a group can do for such an objective: 0 if it is not able."""
        return len(force.units) * (force.type.category == "ship")

    def orders(self, objective: Objective, post: Post, situation: Situation) -> Task:
        """What a group should do now. It is disturbed only by a task that differs from `post.task`."""
        raise NotImplementedError
