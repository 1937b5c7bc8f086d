"""What conditions and scripts can read of a unit, a group or the user's aircraft."""

from typing import Literal, get_args

from fgai.world.entity import Group, Value, Vehicle
from fgai.world.geodesy import M_PER_FT, MPS_PER_KT
from fgai.world.world import World

Reading = Literal["destroyed", "damage-norm", "fuel-norm", "altitude-ft", "height-ft", "speed-kt"]
READINGS: tuple[Reading, ...] = get_args(Reading)


def units_named(world: World, name: str) -> list[Vehicle]:
    entity = world.named(name)
    return entity.units if isinstance(entity, Group) else [entity] if isinstance(entity, Vehicle) else []


def read(world: World, name: str, reading: Reading) -> Value | None:
    """None while it is not known. A group has its leader's height and speed, and its emptiest tank's fuel."""
    if reading == "destroyed" or (reading == "damage-norm" and world.is_lost(name)):
        return world.is_lost(name) if reading == "destroyed" else 1.0
    entity, units = world.named(name), [each for each in units_named(world, name) if each.track]
    if reading in ("damage-norm", "fuel-norm"):
        if not units or entity is world.user_aircraft:
            return None
        if reading == "fuel-norm":
            return min(each.fuel_norm(world.now_s) for each in units)
        lost = entity.losses if isinstance(entity, Group) else 0
        return 1.0 - sum(each.hit_points / each.type.hit_points for each in units) / (len(units) + lost)
    if (pose := world.pose_of(name)) is None:
        return None
    if reading == "speed-kt":
        return abs(pose.speed_mps) / MPS_PER_KT
    if reading == "altitude-ft":
        return pose.alt_m / M_PER_FT
    ground_m = pose.alt_m if pose.on_ground else world.ground.around_m(pose.position)
    return None if ground_m is None else (pose.alt_m - ground_m) / M_PER_FT
