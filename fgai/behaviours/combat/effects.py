"""Tracers, flashes and smoke: objects with a plan, like any other, and only where the user may see them."""

import math

from fgai.tasks.manager import TaskManager
from fgai.world.entity import Entity, Look, Vehicle
from fgai.world.geodesy import course_and_distance, distance_m
from fgai.world.track import Curve, Pose, Track
from fgai.world.world import World

SEEN_WITHIN_M = 30_000.0
MAX_EFFECTS = 30  # of each kind at once; shots beyond that count, but are not drawn
SIZE = "effect/size-m"
TRACER_M = 8.0
DECK_M = 3.0  # over the ground or the waterline
FLASH_S = 3.0
UPRIGHT_DEG = -80.0  # the pitch at which smoke, which trails behind its model, rises


def tracer(manager: TaskManager, start: Pose, end: Pose, seconds: float) -> None:
    start, end, now_s = _raised(start), _raised(end), manager.world.now_s
    course_deg, metres = course_and_distance(start.position, end.position)
    pitch_deg = math.degrees(math.atan2(end.alt_m - start.alt_m, metres))
    poses = [Pose(*pose[:3], course_deg, pitch_deg) for pose in (start, end)]
    _show(manager, "tracer", Track((now_s, now_s + seconds), poses), Curve.constant(TRACER_M))


def bomb(manager: TaskManager, track: Track) -> None:
    _show(manager, "bomb", track, Curve.constant(1.0), "Models/Geometry/mk82.ac")


def flash(manager: TaskManager, pose: Pose, size_m: float) -> None:
    now_s, pose = manager.world.now_s, Pose(*_raised(pose)[:4])
    size = Curve((now_s, now_s + 1.0, now_s + FLASH_S), (size_m / 2, size_m, 0.0))
    _show(manager, "flash", Track((now_s, now_s + FLASH_S), (pose, pose)), size)


def smoke(manager: TaskManager, vehicle: Vehicle) -> None:
    """Along a wreck's track: a trail behind what falls, and a column over the rest."""
    assert vehicle.track
    now_s, track, size_m = manager.world.now_s, vehicle.track, 3 * math.sqrt(vehicle.type.length_m)
    poses = list(track.poses)
    if poses[-1].on_ground:
        poses = [
            Pose(*pose[:2], poses[0].alt_m + DECK_M + top_m(vehicle) / 2, pose.heading_deg, UPRIGHT_DEG)
            for pose in poses
        ]
    size = Curve((now_s, now_s + 3.0), (size_m / 3, size_m))
    if effect := _show(manager, "smoke", Track(track.times_s, poses), size):
        # Later, as the world may be in the midst of removing others.
        vehicle.on_removed.append(lambda: manager.call_at(now_s, lambda: _take_away(manager.world, effect)))


def top_m(entity: Entity) -> float:
    """About how high a ship stands, so that its fire is not hidden in its hull."""
    return 0.6 * entity.type.span_m if isinstance(entity, Vehicle) and entity.type.category == "ship" else 0.0


def _raised(pose: Pose) -> Pose:
    return pose._replace(alt_m=pose.alt_m + DECK_M * pose.on_ground)


def _show(manager: TaskManager, name: str, track: Track, size: Curve, model: str = "") -> Entity | None:
    """It lasts as long as its track."""
    world, ends = manager.world, (track.poses[0], track.poses[-1])
    if not world.user or not any(distance_m(world.user.position, e.position) < SEEN_WITHIN_M for e in ends):
        return None
    names = (f"({name} {number})" for number in range(1, MAX_EFFECTS + 1))
    if not (free := next((each for each in names if each not in world.entities), None)):
        return None
    effect = world.add(Entity(free))
    effect.show(Look(model or f"combat/{name}.xml"))
    effect.move(track)
    effect.animate(SIZE, size)
    manager.call_at(track.end_s, lambda: _take_away(world, effect))
    return effect


def _take_away(world: World, effect: Entity) -> None:
    if world.holds(effect):
        world.remove(effect)
