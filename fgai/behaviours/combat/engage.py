"""The tasks that fight."""

import math
from typing import Annotated, Literal

from pydantic import BeforeValidator, PositiveFloat

from fgai.behaviours.combat.bombing import BombPoint
from fgai.behaviours.combat.fight import Fight, FireInPassing, Interruption, require_airborne
from fgai.behaviours.combat.harm import can_fight, is_destroyed
from fgai.behaviours.combat.sides import THE_USER, SetRelation
from fgai.behaviours.combat.stance import STATE, Stance
from fgai.behaviours.combat.targets import Named, Sighted, category_of, is_ready, is_there
from fgai.tasks.background import Background
from fgai.tasks.context import Context
from fgai.tasks.job import Steps
from fgai.tasks.task import Task
from fgai.world.entity import Entity, Group, Vehicle, units_of, vehicles_of
from fgai.world.errors import FgaiError
from fgai.world.geodesy import LatLon
from fgai.world.lists import listed
from fgai.world.notation import Latitude, Longitude
from fgai.world.types import Category, Role
from fgai.world.world import USER

LOOK_S, CONTINUOUS_LOOK_S = 2.0, 1.0

Kinds = Annotated[tuple[Literal[Category, Role, "user"], ...], BeforeValidator(listed)]


def require_weapon(entity: Entity) -> None:
    if not any(unit.type.is_armed for unit in vehicles_of(entity)):
        raise FgaiError(f'"{entity.id}" is unarmed. Choose a type that has a weapon-range-m.')


class EngageTargets(Background):
    """In the background: attack the enemies that come in sight, or only those of some kinds."""

    type_name = "engage-targets"
    performers = (Vehicle, Group)

    kind: Kinds = ()
    within_m: PositiveFloat | None = None

    def check(self, context: Context) -> None:
        require_weapon(context.entity)

    def _choice(self) -> Sighted:
        return Sighted(frozenset(self.kind), within_m=self.within_m or math.inf)

    def watch(self, context: Context) -> Steps:
        entity, world, choice = context.entity, context.world, self._choice()
        in_passing, in_earnest = FireInPassing(choice=choice), Interruption(choice=choice)
        for unit in vehicles_of(entity):
            unit.set(STATE, unit.properties.get(STATE, Stance.IDLE.value))
        while not is_destroyed(entity):
            # All of an entity's background tasks look at the same moments, so priority alone decides.
            look_s = CONTINUOUS_LOOK_S if entity.options.radar == "continuous" else LOOK_S
            yield (world.now_s // look_s + 1) * look_s
            fight = in_passing if entity.options.aggressiveness == "low" else in_earnest
            if any(fight.has_work(context.manager, unit) for unit in vehicles_of(entity)):
                yield from self.interrupt(context, fight)


class EngageInZone(EngageTargets):
    """In the background: attack the enemies in sight that are inside a circle."""

    type_name = "engage-in-zone"

    latitude_deg: Latitude
    longitude_deg: Longitude
    radius_m: PositiveFloat

    def _choice(self) -> Sighted:
        centre = LatLon(self.latitude_deg, self.longitude_deg)
        return Sighted(frozenset(self.kind), centre, self.radius_m, self.within_m or math.inf)


class AttackGroup(Task):
    """Attack a group, a unit or `user`, on whatever side and however far off, until it is destroyed."""

    type_name = "attack-group"
    flies_close = True
    performers = (Vehicle, Group)

    target: str

    def check(self, context: Context) -> None:
        entity = context.entity
        require_weapon(entity)
        if self._is_gone(context):
            return
        target = self._find(context)
        if not (target is THE_USER or isinstance(target, Vehicle | Group)):
            raise FgaiError(f'"{target.id}" is scenery. Name a unit, a group or user.')
        units = Named(target).units()
        if target is entity or not set(units).isdisjoint(units_of(entity)):
            raise FgaiError(f'"{entity.id}" cannot attack itself. Name another target.')
        engages = {category for unit in vehicles_of(entity) for category in unit.type.engages}
        if units and (category := category_of(units[0])) not in engages:
            raise FgaiError(f'"{entity.id}" has no weapon against any {category}. Name another target.')

    def run(self, context: Context) -> Steps:
        entity, world = context.entity, context.world
        if "target" not in context.memory:
            if self._is_gone(context):
                return
            context.memory["target"] = self._find(context)
        choice = Named(target := context.memory["target"])
        while not is_destroyed(target):
            if target is not THE_USER and not world.holds(target):
                raise FgaiError(f'"{target.id}", which it attacked, was removed.')
            require_ammunition(entity)
            units = [unit for unit in vehicles_of(entity) if is_ready(world, unit)]
            if units and any(is_there(world, unit) for unit in choice.units()):
                yield from context.do(Fight(choice=choice))
                if not is_destroyed(target):
                    yield world.now_s + _last_shot_s(entity)
            else:
                require_airborne(context)
                yield world.now_s + LOOK_S

    def _is_gone(self, context: Context) -> bool:
        """Somebody else got there first."""
        return context.world.is_lost(self.target)

    def _find(self, context: Context) -> Entity:
        return THE_USER if self.target.casefold() == USER else context.world.find(self.target)


def _last_shot_s(entity: Entity) -> float:
    """The longest that a shot may still be in the air."""
    types = [unit.type for unit in vehicles_of(entity)]
    return 1.0 + max(((type_.weapon_range_m or 0.0) / type_.shot_speed_mps for type_ in types), default=0.0)


def require_ammunition(entity: Entity) -> None:
    if not any(map(can_fight, vehicles_of(entity))):
        raise FgaiError(f'"{entity.id}" has no {"units" if is_destroyed(entity) else "ammunition"} left.')


COMBAT_TASKS: tuple[type[Task], ...] = (EngageTargets, EngageInZone, AttackGroup, BombPoint, SetRelation)
