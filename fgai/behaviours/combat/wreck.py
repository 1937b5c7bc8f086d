"""What is destroyed sinks, falls or burns, and is then removed."""

import math

from fgai.behaviours.combat import effects
from fgai.behaviours.combat.stance import DESTROYED, STATE, TARGET
from fgai.motion.configuration import set_lights
from fgai.motion.limits import G_MPS2
from fgai.motion.plan import join_s
from fgai.tasks.manager import TaskManager
from fgai.world.entity import Vehicle
from fgai.world.geodesy import offset
from fgai.world.track import Pose, Track

BURN_S = 60  # on the ground
TERMINAL_MPS = 120.0
AIR_DRAG_PER_S, GROUND_DRAG_PER_S, SEA_DRAG_PER_S = 0.08, 0.6, 0.1
LONGEST_FALL_S = 300


def wreck(manager: TaskManager, vehicle: Vehicle) -> None:
    world = manager.world
    group = vehicle.group
    manager.disable(vehicle, "it was destroyed")
    world.note_loss(vehicle)
    if group:
        group.losses += 1
        if not group.units:
            world.note_loss(group)
    vehicle.set(STATE, DESTROYED)
    vehicle.set(TARGET, "")
    set_lights(vehicle, beacon=False)
    if (old := vehicle.track) is None:
        return _remove(manager, vehicle, "it was destroyed")
    start_s = join_s(old, world.now_s)
    start = old.at(start_s)
    if vehicle.type.category == "ship":
        poses, reason = _sinking(start, vehicle.type.length_m), "it sank"
    elif start.on_ground:
        poses, reason = _burning(start), "it burnt out"
    else:
        return _fall(manager, vehicle, old, start_s)
    end_s = _play(manager, vehicle, old, start_s, poses)
    effects.smoke(manager, vehicle)
    manager.call_at(end_s, lambda: _remove(manager, vehicle, reason))


def _play(manager: TaskManager, vehicle: Vehicle, old: Track, start_s: float, poses: list[Pose]) -> float:
    now_s = manager.world.now_s
    lead = [now_s] if now_s < start_s else []
    times_s = [start_s + second for second in range(len(poses))]
    vehicle.move(Track([*lead, *times_s], [*map(old.at, lead), *poses]))
    return times_s[-1]


def _fall(manager: TaskManager, vehicle: Vehicle, old: Track, start_s: float) -> None:
    """The terrain under its path is asked for now, and looked at as it comes down."""
    world = manager.world
    poses = _falling(old.at(start_s), old.at(start_s).alt_m - old.at(start_s - 1.0).alt_m)
    _play(manager, vehicle, old, start_s, poses)
    effects.smoke(manager, vehicle)
    world.ground.known_m(pose.position for pose in poses)

    def look(second: int) -> None:
        if not world.holds(vehicle):
            return
        pose = poses[second]
        (ground_m,) = world.ground.known_m([pose.position])
        if pose.alt_m > (ground_m or 0.0) and second + 1 < len(poses):
            return manager.call_at(start_s + second + 1, lambda: look(second + 1))
        effects.flash(manager, pose._replace(alt_m=ground_m or 0.0), 3 * vehicle.type.length_m)
        _remove(manager, vehicle, "it crashed")

    manager.call_at(start_s, lambda: look(0))


def _remove(manager: TaskManager, vehicle: Vehicle, reason: str) -> None:
    if manager.world.holds(vehicle):
        manager.world.emit(vehicle, "removed", reason=reason)
        manager.world.remove(vehicle)


def _coasted(pose: Pose, drag_per_s: float) -> Pose:
    """A second later."""
    speed_mps = pose.speed_mps * (1 - drag_per_s)
    lat_deg, lon_deg = offset(pose.position, pose.heading_deg, (pose.speed_mps + speed_mps) / 2)
    return pose._replace(lat_deg=lat_deg, lon_deg=lon_deg, speed_mps=speed_mps)


def _burning(start: Pose) -> list[Pose]:
    poses = [start]
    for _ in range(BURN_S):
        poses.append(_coasted(poses[-1], GROUND_DRAG_PER_S))
    return poses


def _sinking(start: Pose, length_m: float) -> list[Pose]:
    """It lists and settles. FlightGear shows no pitch of a ship."""
    seconds, poses = round(20 + length_m / 3), [start]
    for second in range(1, seconds + 1):
        part = second / seconds
        alt_m = start.alt_m - (10 + length_m / 2) * part**3
        poses.append(_coasted(poses[-1], SEA_DRAG_PER_S)._replace(alt_m=alt_m, roll_deg=70 * part))
    return poses


def _falling(start: Pose, climb_mps: float) -> list[Pose]:
    poses = [start]
    while poses[-1].alt_m > 0.0 and len(poses) < LONGEST_FALL_S:
        pose = _coasted(poses[-1], AIR_DRAG_PER_S)
        climb_mps -= G_MPS2 * (1 + climb_mps * abs(climb_mps) / TERMINAL_MPS**2)
        pitch_deg = (pose.pitch_deg + math.degrees(math.atan2(climb_mps, pose.speed_mps + 20.0))) / 2
        roll_deg = min(pose.roll_deg + 15.0, 150.0)
        poses.append(pose._replace(alt_m=pose.alt_m + climb_mps, pitch_deg=pitch_deg, roll_deg=roll_deg))
    return poses
