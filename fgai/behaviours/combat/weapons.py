"""Shots and ramming."""

import math

from fgai.behaviours.combat import effects
from fgai.behaviours.combat.harm import damage
from fgai.behaviours.combat.targets import apart_m, is_there, pose_at
from fgai.tasks.manager import TaskManager
from fgai.world.entity import Entity, Vehicle
from fgai.world.geodesy import course_and_distance, offset, wrap_deg
from fgai.world.track import Pose
from fgai.world.world import World

CONE_DEG = 25.0  # an aircraft fires only this near to its heading
MISS_M = (25.0, 70.0)
SHORTEST_FLIGHT_S = 1.0  # or FlightGear has no time to draw it
FUSE_M = 20.0  # between what flies and what it rams
USER_SIZE_M = 15.0
CONTACT_STEP_M = 3.0


def is_aimed(world: World, unit: Vehicle, target: Entity) -> bool:
    if unit.type.category != "aircraft":
        return True
    here, there = pose_at(world, unit, world.now_s), pose_at(world, target, world.now_s)
    return abs(wrap_deg(course_and_distance(here.position, there.position)[0] - here.heading_deg)) <= CONE_DEG


def spend(world: World, unit: Vehicle) -> int:
    """Takes one shot's rounds, and gives how many are left."""
    left = max(int(unit.properties[Vehicle.AMMUNITION]) - unit.type.rounds_per_shot, 0)
    unit.set(Vehicle.AMMUNITION, left)
    if not left:
        world.emit(unit, "out-of-ammunition")
    return left


def fire(manager: TaskManager, unit: Vehicle, target: Entity, range_m: float) -> None:
    """If it is loaded. Whether the shot hits is drawn now, and takes effect when it arrives."""
    world, type_, record = manager.world, unit.type, manager.contacts.record(unit)
    if world.now_s < record.loaded_s or not type_.weapon_range_m:
        return
    record.loaded_s = world.now_s + type_.reload_s
    world.emit(unit, "shot", target=target.id, distance_m=round(range_m, 1))
    spend(world, unit)
    _note(manager, unit, target)
    hits = world.random.random() < type_.hit_chance * (1 - range_m / type_.weapon_range_m / 2)
    seconds = max(range_m / type_.shot_speed_mps, SHORTEST_FLIGHT_S)
    end = _top(world, target, world.now_s + seconds)
    if not hits:
        wide = offset(end.position, world.random.uniform(0, 360), world.random.uniform(*MISS_M))
        end = end._replace(lat_deg=wide.lat_deg, lon_deg=wide.lon_deg)
    effects.tracer(manager, _top(world, unit, world.now_s), end, seconds)

    def arrive() -> None:
        if hits and is_there(world, target):
            effects.flash(manager, _top(world, target, world.now_s), blast_m(type_.weapon_damage))
            damage(world, target, type_.weapon_damage, unit.id)

    manager.call_at(world.now_s + seconds, arrive)


def _top(world: World, entity: Entity, time_s: float) -> Pose:
    pose = pose_at(world, entity, time_s)
    return pose._replace(alt_m=pose.alt_m + effects.top_m(entity))


def blast_m(points: float) -> float:
    return 3.0 * math.sqrt(points)


def contact_s(world: World, unit: Vehicle, target: Entity, until_s: float) -> float | None:
    """When the two will first touch, if that is before `until_s`."""
    now_s = world.now_s
    here, there = pose_at(world, unit, now_s), pose_at(world, target, now_s)
    run_m = (abs(here.speed_mps) + abs(there.speed_mps)) * (until_s - now_s)
    size_m = target.type.length_m if isinstance(target, Vehicle) else USER_SIZE_M
    if apart_m(here, there) > run_m + size_m + unit.type.length_m + 2 * FUSE_M:
        return None
    steps = math.ceil(run_m / CONTACT_STEP_M) + 1
    for time_s in (now_s + (until_s - now_s) * step / steps for step in range(steps)):
        if _touches(unit, pose_at(world, unit, time_s), target, pose_at(world, target, time_s)):
            return time_s
    return None


def _touches(unit: Vehicle, here: Pose, target: Entity, there: Pose) -> bool:
    """Its nose is inside the box round the target."""
    length_m, span_m = (
        (target.type.length_m, target.type.span_m) if isinstance(target, Vehicle) else (USER_SIZE_M,) * 2
    )
    margin_m = FUSE_M if unit.type.flies else unit.type.span_m / 2
    nose = offset(here.position, here.heading_deg, unit.type.length_m / 2)
    course_deg, metres = course_and_distance(there.position, nose)
    angle = math.radians(course_deg - there.heading_deg)
    return (
        abs(metres * math.cos(angle)) <= length_m / 2 + margin_m
        and abs(metres * math.sin(angle)) <= span_m / 2 + margin_m
        and abs(here.alt_m - there.alt_m) <= FUSE_M
    )


def ram(manager: TaskManager, unit: Vehicle, target: Entity) -> None:
    """It is the end of the one that rams."""
    world = manager.world
    world.emit(unit, "rammed", target=target.id)
    effects.flash(manager, pose_at(world, unit, world.now_s), blast_m(unit.type.weapon_damage))
    damage(world, target, unit.type.weapon_damage, unit.id)
    damage(world, unit, unit.hit_points, unit.id)


def _note(manager: TaskManager, unit: Vehicle, target: Entity) -> None:
    if isinstance(target, Vehicle):
        manager.contacts.record(target.group or target).fired_on_by.note(unit, manager.world.now_s)
        for react in manager.contacts.on_fired_at:
            react(target, unit)
