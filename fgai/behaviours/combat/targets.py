"""What a unit can see, and what its orders and options let it attack."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from heapq import merge
from itertools import islice
from operator import itemgetter

from fgai.behaviours.combat.harm import can_fight, is_destroyed
from fgai.behaviours.combat.sides import THE_USER, are_hostile, at_war
from fgai.motion.formation import coasting
from fgai.tasks.contacts import country_of
from fgai.tasks.manager import TaskManager
from fgai.world.entity import Entity, Group, Vehicle
from fgai.world.geodesy import LatLon, distance_m
from fgai.world.track import Pose, Track
from fgai.world.types import VehicleType
from fgai.world.world import USER, World

EYE_M = 8000.0  # to see further takes radar
KEPT = {"low": 1.2, "normal": 1.2, "high": 2.0}  # a target is lost at this many times the sight range
ZONE_KEPT = 1.1


def pose_at(world: World, target: Entity, time_s: float) -> Pose:
    """The user's aircraft is taken to go straight on."""
    track = Track((world.now_s,), (world.user,)) if target is THE_USER and world.user else target.track
    assert track
    return coasting(track, time_s)


def apart_m(a: Pose, b: Pose) -> float:
    return math.dist(a.point, b.point)


def is_there(world: World, target: Entity) -> bool:
    if target is THE_USER:
        return world.user is not None and all(map(math.isfinite, world.user))
    return world.holds(target) and target.track is not None and not is_destroyed(target)


def is_ready(world: World, unit: Entity) -> bool:
    """Armed, placed, and if it flies, in the air."""
    if not isinstance(unit, Vehicle) or unit.track is None or not can_fight(unit):
        return False
    return not (unit.type.flies and (unit.guided or unit.track.at(world.now_s + 1.0).on_ground))


def category_of(target: Entity) -> str:
    return target.type.category if isinstance(target, Vehicle) else "aircraft"


def sight_m(unit: Vehicle, engaged: bool) -> float:
    options = unit.options
    by_eye = options.radar == "off" or (options.radar == "attack-only" and not engaged)
    range_m = min(unit.type.sight_range_m, EYE_M) if by_eye else unit.type.sight_range_m
    return range_m * (KEPT[options.aggressiveness] if engaged else 1.0)


def attackers(manager: TaskManager, unit: Vehicle) -> list[Entity]:
    """Those that have lately fired at it, or at its group."""
    return manager.contacts.record(unit.group or unit).fired_on_by.all(manager.world.now_s)


def has_fired_on(manager: TaskManager, other: Entity, unit: Vehicle) -> bool:
    return manager.contacts.record(unit.group or unit).fired_on_by.holds(other, manager.world.now_s)


def may_fire(manager: TaskManager, unit: Vehicle, target: Entity) -> bool:
    roe = unit.options.roe
    return roe != "weapons-hold" and (roe != "return-fire" or has_fired_on(manager, target, unit))


class Choice:
    """A task's targets."""

    def pick(self, manager: TaskManager, unit: Vehicle, rank: int = 0) -> Entity | None:
        """The units of a group spread over the nearest targets by their rank."""
        nearest = list(islice(self.candidates(manager, unit), rank + 1))
        return nearest[rank % len(nearest)] if nearest else None

    def candidates(self, manager: TaskManager, unit: Vehicle) -> Iterator[Entity]:
        raise NotImplementedError

    def keeps(self, manager: TaskManager, unit: Vehicle, target: Entity, range_m: float) -> bool:
        raise NotImplementedError


@dataclass(frozen=True)
class Named(Choice):
    """A unit, a group or the user, on any side and at any distance."""

    entity: Entity

    def units(self) -> list[Entity]:
        return list(self.entity.units) if isinstance(self.entity, Group) else [self.entity]

    def candidates(self, manager: TaskManager, unit: Vehicle) -> Iterator[Entity]:
        world = manager.world
        here = pose_at(world, unit, world.now_s)
        there = [each for each in self.units() if is_there(world, each)]
        return iter(sorted(there, key=lambda each: apart_m(here, pose_at(world, each, world.now_s))))

    def keeps(self, manager: TaskManager, unit: Vehicle, target: Entity, range_m: float) -> bool:
        return True


@dataclass(frozen=True)
class Sighted(Choice):
    """The enemies in sight that are of some kinds, and in a zone."""

    kinds: frozenset[str] = frozenset()
    centre: LatLon | None = None
    radius_m: float = math.inf
    within_m: float = math.inf  # of the unit
    ward: str = ""  # the zone's centre is where this entity is
    only_attackers: bool = False

    def candidates(self, manager: TaskManager, unit: Vehicle) -> Iterator[Entity]:
        world, roe = manager.world, unit.options.roe
        if roe == "weapons-hold":
            return
        here = pose_at(world, unit, world.now_s)
        point, reach_m = here.point, self._reach_m(unit, engaged=False)
        others = [THE_USER, *attackers(manager, unit)]
        lists: list[Iterator[tuple[float, Entity]]] = [
            iter([(apart_m(here, pose_at(world, other, world.now_s)), other)])
            for other in others
            if is_there(world, other)
        ]
        if roe != "return-fire" and not self.only_attackers and self._sees_zone(world, here, reach_m):
            country = country_of(unit)
            lists += [
                squad.near(point, reach_m)
                for squad in manager.contacts.squads()
                if at_war(world, country, squad.country)
                and squad.type.category in unit.type.engages
                and self._is_of_kind(squad.type)
            ]
        given_up = manager.contacts.record(unit).given_up
        for range_m, other in merge(*lists, key=itemgetter(0)):
            if given_up.holds(other, world.now_s) and range_m > (unit.type.weapon_range_m or 0.0):
                continue
            if range_m <= reach_m and is_there(world, other) and self._allows(manager, unit, other, 1.0):
                yield other

    def keeps(self, manager: TaskManager, unit: Vehicle, target: Entity, range_m: float) -> bool:
        return range_m <= self._reach_m(unit, engaged=True) and self._allows(manager, unit, target, ZONE_KEPT)

    def _reach_m(self, unit: Vehicle, engaged: bool) -> float:
        reach_m = min(sight_m(unit, engaged), self.within_m * (KEPT["normal"] if engaged else 1.0))
        if unit.options.aggressiveness == "low":  # it will go no nearer
            return min(reach_m, (unit.type.weapon_range_m or 0.0) * (KEPT["low"] if engaged else 1.0))
        return reach_m

    def _sees_zone(self, world: World, here: Pose, reach_m: float) -> bool:
        return self._from_centre_m(world, here) <= self.radius_m + reach_m

    def _from_centre_m(self, world: World, pose: Pose) -> float:
        if self.ward:
            ward = world.pose_of(self.ward)
            return distance_m(ward.position, pose.position) if ward else math.inf
        return distance_m(self.centre, pose.position) if self.centre else 0.0

    def _is_of_kind(self, type_: VehicleType) -> bool:
        return not self.kinds or type_.category in self.kinds or type_.role in self.kinds

    def _allows(self, manager: TaskManager, unit: Vehicle, other: Entity, margin: float) -> bool:
        world, roe = manager.world, unit.options.roe
        if roe == "weapons-hold" or category_of(other) not in unit.type.engages:
            return False
        if roe != "open-fire" and has_fired_on(manager, other, unit):
            return True
        if roe == "return-fire" or self.only_attackers or not are_hostile(world, unit, other):
            return False
        if isinstance(other, Vehicle):
            of_kind = self._is_of_kind(other.type)
        else:
            of_kind = not self.kinds or not self.kinds.isdisjoint((USER, "aircraft"))
        if not (of_kind and (self.centre or self.ward)):
            return of_kind
        return self._from_centre_m(world, pose_at(world, other, world.now_s)) <= self.radius_m * margin
