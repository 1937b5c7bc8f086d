"""Hit points."""

from fgai.world.entity import Entity, Group, Vehicle
from fgai.world.world import USER, World

USER_HITS, USER_HIT_BY = "/fgai/user/hits", "/fgai/user/hit-by"
MESSAGE = "/sim/messages/copilot"


def is_destroyed(entity: Entity) -> bool:
    """A group is once it has no unit left."""
    if isinstance(entity, Group):
        return not entity.units
    return isinstance(entity, Vehicle) and entity.hit_points <= 0.0


def can_fight(vehicle: Vehicle) -> bool:
    type_ = vehicle.type
    return type_.is_armed and (type_.rams or bool(vehicle.properties[Vehicle.AMMUNITION]))


def strength(entity: Entity) -> float:
    """Fighting value, which adds up over a force: the root of hit points times damage a second.

    It is 0 for what is unarmed, out of ammunition or destroyed. A frigate has 77, a gunboat 24.
    """
    if isinstance(entity, Group):
        return sum(map(strength, entity.units))
    if not isinstance(entity, Vehicle) or not can_fight(entity):
        return 0.0
    type_ = entity.type
    per_s = type_.weapon_damage * (1 / 60 if type_.rams else type_.hit_chance / type_.reload_s)
    return float((entity.hit_points * per_s) ** 0.5)


def damage(world: World, vehicle: Entity, points: float, by: str) -> None:
    """Emits `hit`, and `destroyed` with the last hit point. The user's aircraft is only told."""
    if vehicle.id == USER:
        return _tell_user(world, vehicle, points, by)
    if not isinstance(vehicle, Vehicle) or is_destroyed(vehicle) or not world.holds(vehicle):
        return
    left = max(vehicle.hit_points - max(points, 0.0), 0.0)
    vehicle.set(Vehicle.HIT_POINTS, left)
    world.emit(vehicle, "hit", by=by, points=points, hit_points=left)
    if not left:
        world.emit(vehicle, "destroyed", by=by)
        for callback in world.on_destroyed:
            callback(vehicle)


def _tell_user(world: World, user: Entity, points: float, by: str) -> None:
    properties = world.properties
    hits = int(properties.shown.get(USER_HITS, 0)) + 1
    properties.show(USER_HITS, hits)
    properties.show(USER_HIT_BY, by)
    properties.write(MESSAGE, f"Hit by {by}. Hits so far: {hits}.")
    world.emit(user, "hit", by=by, points=points, hits=hits)
