"""The state machine: idle, attacking and chasing.

A state is left at another range than it is entered at, so that it does not flicker.
"""

from enum import StrEnum

from fgai.world.entity import Vehicle
from fgai.world.world import World

STATE, TARGET = "combat/state", "combat/target"
DESTROYED = "destroyed"


class Stance(StrEnum):
    IDLE = "idle"
    ATTACKING = "attacking"
    CHASING = "chasing"


def next_stance(stance: Stance, range_m: float, weapon_m: float, closed: float) -> Stance:
    """With a target. A chase begins at the weapon's range but ends well inside it, so nothing flickers."""
    limit_m = weapon_m * (closed if stance is Stance.CHASING else 1.0)
    return Stance.ATTACKING if weapon_m and range_m <= limit_m else Stance.CHASING


def announce(world: World, unit: Vehicle, stance: Stance, target: str = "", **details: float) -> None:
    before = unit.properties.get(STATE, Stance.IDLE), unit.properties.get(TARGET, "")
    if before[0] == DESTROYED:
        return
    unit.set(STATE, stance.value)
    unit.set(TARGET, target)
    if before != (stance, target):
        world.emit(
            unit, "combat-state", state=stance.value, **({"target": target} if target else {}), **details
        )
