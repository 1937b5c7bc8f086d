"""How much the enemy threatens a place, and which enemy a guard should turn on."""

import math
from typing import NamedTuple

from fgai.behaviours.combat.engage import AttackGroup
from fgai.behaviours.combat.harm import strength
from fgai.goals.objectives import Post, Situation
from fgai.tasks.contacts import country_of
from fgai.world.geodesy import LatLon, distance_m

NEAR_M, FAR_M = 10_000.0, 60_000.0
COUNTED_M = 30_000.0  # an enemy this near must be matched in strength
CLOSE_M = 2000.0  # an enemy this near is about to strike, however short its range
KEPT = 1.25  # an attack is broken off at this many times the distance at which it would begin


def nearness(away_m: float) -> float:
    return min(1.0, max(0.0, (FAR_M - away_m) / (FAR_M - NEAR_M)))


class Danger(NamedTuple):
    away_m: float  # of the nearest enemy warship
    strength: float

    @property
    def nearness(self) -> float:
        return nearness(self.away_m)

    def __str__(self) -> str:
        return (
            f"an enemy warship {self.away_m / 1000:.0f} km off" if self.nearness else "no enemy warship near"
        )


def danger_at(situation: Situation, centre: LatLon, radius_m: float = 0.0) -> Danger:
    away_m = {
        unit: max(0.0, distance_m(centre, position) - radius_m)
        for unit, position in situation.threats.items()
        if unit.type.category == "ship"
    }
    near = (unit for unit, metres in away_m.items() if metres < COUNTED_M)
    return Danger(min(away_m.values(), default=math.inf), sum(map(strength, near)))


def intruder(
    situation: Situation,
    post: Post,
    centre: LatLon | None = None,
    radius_m: float = 0.0,
    unarmed: bool = False,
) -> str | None:
    """The group to attack: one that is in a circle or can fire at its centre, or one that a duel is on with.

    The guard keeps to its present target unless another is twice as near to it.
    """
    present = post.task.target if isinstance(post.task, AttackGroup) else None
    own, here = post.force.type, post.force.position
    enemies = dict(situation.threats)
    if unarmed:
        warships = {ship: at for ship, at in situation.ships.items() if ship.type.role == "warship"}
        enemies |= {ship: at for ship, at in warships.items() if situation.is_enemy(country_of(ship))}
    found: dict[str, float] = {}
    for unit, position in enemies.items():
        if unit.type.category not in own.engages:
            continue
        name, away_m, reach_m = (
            (unit.group or unit).id,
            distance_m(here, position),
            unit.type.weapon_range_m or 0.0,
        )
        slack = KEPT if name == present else 1.0
        is_duel = away_m < slack * min(own.weapon_range_m or 0.0, max(reach_m, CLOSE_M))
        is_inside = centre and distance_m(centre, position) < slack * max(radius_m, reach_m)
        if is_duel or (is_inside and unit.type.category == "ship"):
            found[name] = min(found.get(name, math.inf), away_m / (2 if name == present else 1))
    return min(found, key=found.__getitem__, default=None)
