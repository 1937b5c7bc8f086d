"""Who is hostile to whom."""

from typing import Literal

from fgai.tasks.contacts import country_of
from fgai.tasks.context import Context
from fgai.tasks.task import Action
from fgai.world.entity import Entity, Group, Vehicle
from fgai.world.errors import FgaiError, suggestion
from fgai.world.world import USER, World

USER_COUNTRY = "/fgai/user/country"
THE_USER = Entity(USER)  # stands for the user's aircraft as a target, and is never changed


def side_of(world: World, entity: Entity) -> str:
    if entity.id == USER:
        return str(world.properties.read(USER_COUNTRY) or "").strip().upper()
    return country_of(entity)


def at_war(world: World, country: str, other: str) -> bool:
    return bool(country and other) and country != other and frozenset((country, other)) not in world.alliances


def are_hostile(world: World, a: Entity, b: Entity) -> bool:
    """For units, groups and the user's aircraft. A civil type, or one with no country, has no enemy."""
    return not _is_civil(a) and not _is_civil(b) and at_war(world, side_of(world, a), side_of(world, b))


def _is_civil(entity: Entity) -> bool:
    if isinstance(entity, Group):
        return bool(entity.units) and all(map(_is_civil, entity.units))
    return isinstance(entity, Vehicle) and entity.id != USER and entity.type.role is None


class SetRelation(Action):
    """Make peace or war between its own country and another."""

    type_name = "set-relation"
    performers = (Vehicle, Group)

    country: str
    relation: Literal["allied", "hostile"]

    def check(self, context: Context) -> None:
        if not country_of(context.entity):
            raise FgaiError(f'"{context.entity.id}" has no country. Give its group one.')
        if context.job.issuer == USER:  # a mission may name a country that comes later
            _refuse_a_slip(context.world, self.country.strip().upper())

    def apply(self, context: Context) -> None:
        self.check(context)
        pair = frozenset((country_of(context.entity), self.country.strip().upper()))
        if self.relation == "allied":
            context.world.alliances.add(pair)
        else:
            context.world.alliances.discard(pair)


def _refuse_a_slip(world: World, country: str) -> None:
    known = {side_of(world, each) for each in (THE_USER, *world.entities.values())}
    if country not in known and (hint := suggestion(country, sorted(known))):
        raise FgaiError(f'nobody is of the country "{country}".{hint}')
