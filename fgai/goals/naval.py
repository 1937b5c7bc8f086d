"""The six naval types of objective."""

import math
from collections.abc import Iterator
from typing import ClassVar
from weakref import WeakKeyDictionary

from fgai.behaviours.combat.engage import AttackGroup
from fgai.behaviours.combat.harm import strength
from fgai.behaviours.underway.follow import Follow
from fgai.behaviours.underway.orbit import Orbit
from fgai.goals.forces import SWEEPING_TYPES, Force
from fgai.goals.objectives import Objective, ObjectiveType, Post, Situation
from fgai.goals.sweep import Sweep
from fgai.goals.threats import danger_at, intruder, nearest_threat, nearness
from fgai.routes.mission import Role
from fgai.tasks.task import Task
from fgai.world.geodesy import course_and_distance, distance_m, wrap_deg

FULL_SIZE = 5  # ships: a larger convoy or invasion is no more important
ODDS = 1.5  # the strength wanted, against the enemy's
GUARD_M = 8000.0  # an escort turns on an enemy this near to its charge
STATION_M = 1200.0  # from the leader of its charge
STRIPS_EACH = 4  # of a minefield, for one sweeper


class Warlike(ObjectiveType):
    needs = "an armed ship that has ammunition and may fire"
    barred: ClassVar[tuple[str, ...]] = ("weapons-hold",)

    def worth(self, force: Force) -> float:
        if force.type.category != "ship" or "ship" not in force.type.engages:
            return 0.0
        return sum(strength(unit) for unit in force.units if unit.options.roe not in self.barred)


class AboutGroups(Warlike):
    """Its targets are the groups in one role, and those that the mission names for it, until they arrive."""

    role: ClassVar[Role]

    def groups(self, situation: Situation, enemy: bool) -> Iterator[Force]:
        named = {plan.target.casefold() for plan in situation.declared(self.type_name)}
        for force in situation.forces:
            is_enemy = situation.is_enemy(force.country)
            is_usual = force.role == self.role and (is_enemy or force.country == situation.country)
            if is_enemy == enemy and (is_usual or force.name.casefold() in named) and not force.has_arrived:
                yield force


class Escorting(AboutGroups):
    def __init__(self) -> None:
        self._sides: WeakKeyDictionary[Force, int] = WeakKeyDictionary()

    def _side(self, charge: Force, escort: Force, situation: Situation) -> int:
        """The first escort's: the enemy's side, or else its own. It is kept, to keep off the bows."""
        if charge not in self._sides:
            here, track = charge.position, charge.units[0].track
            assert track
            toward = nearest_threat(situation, here) or escort.position
            off_deg = course_and_distance(here, toward)[0] - track.at(situation.world.now_s).heading_deg
            self._sides[charge] = 1 if wrap_deg(off_deg) >= 0 else -1
        return self._sides[charge]

    def orders(self, objective: Objective, post: Post, situation: Situation) -> Task:
        if enemy := intruder(situation, post, objective.position, GUARD_M):
            return AttackGroup(target=enemy)
        ring, side = divmod(post.rank, 2)  # on either bow, then further out
        right_m = STATION_M * (ring + 1) * (-1) ** side * self._side(objective.subject, post.force, situation)
        return Follow(
            target=objective.target, forward_m=STATION_M / 2, right_m=max(-50e3, min(right_m, 50e3))
        )


class Striking(AboutGroups):
    barred = ("weapons-hold", "return-fire")

    def orders(self, objective: Objective, post: Post, situation: Situation) -> Task:
        """It deals first with an enemy that it has in range and that can fire back."""
        return AttackGroup(target=intruder(situation, post) or objective.target)


class ConvoyProtection(Escorting):
    type_name = "convoy_protection"
    role = "convoy"

    def find(self, situation: Situation) -> Iterator[Objective]:
        for convoy in self.groups(situation, enemy=False):
            danger = danger_at(situation, convoy.position)
            importance = 0.2 + 0.3 * _size(convoy) + 0.5 * danger.nearness
            yield _about(convoy, importance, str(danger), ODDS * danger.strength)


class ConvoyRaiding(Striking):
    type_name = "convoy_raiding"
    role = "convoy"

    def find(self, situation: Situation) -> Iterator[Objective]:
        for convoy in self.groups(situation, enemy=True):
            escort = danger_at(situation, convoy.position)
            importance = 0.2 + 0.5 * _size(convoy) + 0.3 * (1 - escort.nearness)
            yield _about(convoy, importance, str(escort), ODDS * escort.strength)


class InvasionSupport(Escorting):
    type_name = "naval_invasion_support"
    role = "invasion"

    def find(self, situation: Situation) -> Iterator[Objective]:
        for invasion in self.groups(situation, enemy=False):
            danger, to_go_m = danger_at(situation, invasion.position), _to_go_m(invasion)
            at_beach = danger_at(situation, invasion.route[-1])
            importance = 0.2 + 0.2 * _size(invasion) + 0.3 * nearness(to_go_m) + 0.3 * danger.nearness
            basis = f"{to_go_m / 1000:.0f} km from the beach, {danger}"
            yield _about(invasion, importance, basis, ODDS * max(danger.strength, at_beach.strength))


class InvasionDefense(Striking):
    type_name = "naval_invasion_defense"
    role = "invasion"

    def find(self, situation: Situation) -> Iterator[Objective]:
        for invasion in self.groups(situation, enemy=True):
            importance = 0.2 + 0.3 * _size(invasion) + 0.5 * nearness(to_go_m := _to_go_m(invasion))
            yield _about(invasion, importance, f"{to_go_m / 1000:.0f} km from the beach", math.inf)


class CoastDefense(Warlike):
    type_name = "coast_defense"

    def find(self, situation: Situation) -> Iterator[Objective]:
        named = {plan.target.casefold() for plan in situation.declared(self.type_name)}
        for coast in situation.coasts:
            if coast.country.upper() == situation.country or coast.name.casefold() in named:
                danger = danger_at(situation, coast.position, coast.radius_m)
                importance, wants = 0.2 + 0.8 * danger.nearness, ODDS * danger.strength
                yield Objective(coast.name, coast.position, importance, str(danger), wants, coast.radius_m)

    def orders(self, objective: Objective, post: Post, situation: Situation) -> Task:
        centre, radius_m = objective.position, objective.subject
        if enemy := intruder(situation, post, centre, radius_m, unarmed=True):
            return AttackGroup(target=enemy)
        ring_m = max(radius_m / 2, 2 * post.force.type.turn_radius_m) + post.rank * STATION_M / 2
        speed_kt = post.force.type.cruise_speed_kt
        return Orbit(
            latitude_deg=centre.lat_deg, longitude_deg=centre.lon_deg, radius_m=ring_m, speed_kt=speed_kt
        )


class MinesSweeping(ObjectiveType):
    type_name = "mines_sweeping"
    needs = "a minesweeper"

    def find(self, situation: Situation) -> Iterator[Objective]:
        own = [force for force in situation.forces if force.country == situation.country]
        bound = [force for force in own if force.role != "none" and not force.has_arrived]
        for field in situation.minefields:
            if field.known and field.endangers(situation.country) and field.unswept.any():
                centre, importance, basis = field.plan.position, 0.2, "on no convoy's or invasion's route"
                coming = {f.name: distance_m(f.position, centre) for f in bound if field.lies_on(f.route)}
                if coming:
                    name = min(coming, key=coming.__getitem__)
                    importance = 0.6 + 0.4 * nearness(coming[name])
                    basis = f'on the route of "{name}", {coming[name] / 1000:.0f} km off'
                basis += f", {1 - field.unswept.mean():.0%} swept"
                yield Objective(field.id, centre, importance, basis, len(field.cells) / STRIPS_EACH, field)

    def worth(self, force: Force) -> float:
        return len(force.units) * (force.type.name in SWEEPING_TYPES)

    def orders(self, objective: Objective, post: Post, situation: Situation) -> Task:
        return Sweep(field=objective.subject, share=post.rank, shares=post.of)


NAVAL_TYPES: tuple[type[ObjectiveType], ...] = (
    InvasionSupport, InvasionDefense, MinesSweeping, CoastDefense, ConvoyProtection, ConvoyRaiding,
)  # fmt: skip
NAVAL_NAMES = tuple(kind.type_name for kind in NAVAL_TYPES)


def _size(force: Force) -> float:
    return min(len(force.units) / FULL_SIZE, 1.0)


def _to_go_m(force: Force) -> float:
    return distance_m(force.position, force.route[-1])


def _about(force: Force, importance: float, basis: str, wants: float) -> Objective:
    ships = f"{len(force.units)} ship" + "s" * (len(force.units) > 1)
    return Objective(force.name, force.position, importance, f"{ships}, {basis}", wants, force)
