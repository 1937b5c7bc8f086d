"""Sides, weapons and damage. The tasks that use them are in `fgai.behaviours.combat.engage`."""

from fgai.behaviours.combat.harm import damage, is_destroyed, strength
from fgai.behaviours.combat.sides import are_hostile

__all__ = ["are_hostile", "damage", "hit_points", "is_destroyed", "strength"]
