"""How much the enemy threatens a place, and which enemy a guard should turn on."""

import math
from typing import NamedTuple

import numpy as np

from fgai.behaviours.combat.engage import AttackGroup
from fgai.goals.objectives import Post, Situation
from fgai.world.geodesy import LatLon, at_sea_level
from fgai.world.types import CATEGORIES

NEAR_M, FAR_M = 10_000.0, 60_000.0
COUNTED_M = 30_000.0  # an enemy this near must be matched in strength
CLOSE_M = 2000.0  # an enemy this near is about to strike, however short its range
KEPT = 1.25  # an attack is broken off at this many times the distance at which it would begin


def nearness(away_m: float) -> float:
    return min(1.0, max(0.0, (FAR_M - away_m) / (FAR_M - NEAR_M)))


class Danger(NamedTuple):
    away_m: float  # of the nearest enemy warship; true only within FAR_M
    strength: float

    @property
    def nearness(self) -> float:
        return nearness(self.away_m)

    def __str__(self) -> str:
        return (
            f"an enemy warship {self.away_m / 1000:.0f} km off" if self.nearness else "no enemy warship near"
        )


def danger_at(situation: Situation, centre: LatLon, radius_m: float = 0.0) -> Danger:
    enemies, point = situation.armed_enemies, at_sea_level(centre)
    rows = enemies.index.within(point, radius_m + FAR_M)
    away_m = np.where(enemies.is_ship[rows], enemies.distances_m(point, rows) - radius_m, math.inf)
    nearest_m = max(0.0, float(away_m.min(initial=math.inf)))
    return Danger(nearest_m, float(enemies.strength[rows][away_m < COUNTED_M].sum()))


def nearest_threat(situation: Situation, position: LatLon) -> LatLon | None:
    """None if all are beyond FAR_M."""
    enemies = situation.armed_enemies
    found = enemies.index.nearest_first(at_sea_level(position), FAR_M)
    return next((situation.threats[enemies.units[row]] for _, row in found), None)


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
    enemies = situation.all_enemies if unarmed else situation.armed_enemies
    own, here = post.force.type, at_sea_level(post.force.position)
    own_range_m = own.weapon_range_m or 0.0
    rows = enemies.index.within(here, KEPT * own_range_m)
    if centre:
        more = enemies.index.within(at_sea_level(centre), KEPT * max(radius_m, enemies.longest_range_m))
        rows = sorted({*rows, *more})
    present = post.task.target if isinstance(post.task, AttackGroup) else ""
    is_present = enemies.number[rows] == enemies.number_of.get(present, -1)
    slack, away_m, range_m = (
        np.where(is_present, KEPT, 1.0),
        enemies.distances_m(here, rows),
        enemies.range_m[rows],
    )
    found = away_m < slack * np.minimum(own_range_m, np.maximum(range_m, CLOSE_M))
    if centre:
        is_inside = enemies.distances_m(at_sea_level(centre), rows) < slack * np.maximum(radius_m, range_m)
        found |= is_inside & enemies.is_ship[rows]
    found &= np.array([each in own.engages for each in CATEGORIES])[enemies.category[rows]]
    if not found.any():
        return None
    nearest = rows[int(np.where(found, away_m / (1 + is_present), math.inf).argmin())]
    return enemies.names[nearest]
