"""A helicopter's way into a hover, from there to the ground, and up from it again."""

import math

import numpy as np

from fgai.motion.limits import G_MPS2
from fgai.motion.terminal.flight_path import fade
from fgai.motion.terminal.manoeuvres import VERTICAL_MPS2
from fgai.world.geodesy import M_PER_FT, MPS_PER_KT, LatLon, LocalPlane, offset, wrap_deg
from fgai.world.track import Pose, Track
from fgai.world.types import VehicleType

YAW_DEG_PER_S = 12.0
TILT_DEG_PER_S = 5.0
SET_DOWN_MPS = 1.5  # the mean; it ends at none
HOVER_S = 30  # how far the track of a hover reaches


def come_to_hover(
    type_: VehicleType,
    old: Track,
    now_s: float,
    over: LatLon,
    alt_m: float,
    top_mps: float,
    due_s: float | None,
) -> Track:
    """Leave `old` a second from now. The track hovers for its last `HOVER_S`."""
    plane, (before, start, after) = LocalPlane(over), (old.at(now_s + each_s) for each_s in (0.5, 1.0, 1.5))
    first, point, last_point = (complex(*plane.to_xy(each.position)) for each in (before, start, after))
    velocity, climb_mps = last_point - first, after.alt_m - before.alt_m
    hardest_mps2 = min(
        type_.acceleration_mps2, type_.deceleration_mps2, G_MPS2 * math.tan(math.radians(type_.max_bank_deg))
    )
    vertical_mps = max(min(type_.climb_fpm, type_.descent_fpm) * M_PER_FT / 60, 1.01 * abs(climb_mps))
    seconds = 4
    if due_s is not None:  # a cubic that takes longer than this overshoots
        seconds = max(seconds, round(min(due_s - now_s - 1.0, 3 * abs(point) / max(abs(velocity), 1.0))))
    while True:
        ticks_s = np.arange(seconds + HOVER_S + 1.0)
        points, alts_m = (
            fade(ticks_s, seconds, point, velocity),
            fade(ticks_s, seconds, start.alt_m - alt_m, climb_mps),
        )
        if (
            np.abs(np.diff(points, 2)).max() <= 0.8 * hardest_mps2
            and np.abs(np.diff(points)).max() <= max(top_mps, 1.01 * abs(velocity))
            and np.abs(np.diff(alts_m)).max() <= vertical_mps
            and np.abs(np.diff(alts_m, 2)).max() <= 1.0
        ):
            break
        seconds = math.ceil(1.05 * seconds)
    velocities = np.gradient(points)
    poses = [old.at(now_s), start]
    columns = (points, alts_m + alt_m, velocities, np.gradient(velocities))
    for point, height_m, velocity, gain in zip(*(column[1:].tolist() for column in columns), strict=True):
        last = poses[-1]
        off_deg = (
            wrap_deg(90.0 - math.degrees(np.angle(velocity)) - last.heading_deg)
            if abs(velocity) > 3.0
            else 0.0
        )
        heading_deg = (last.heading_deg + _towards(0.0, off_deg, YAW_DEG_PER_S)) % 360.0
        tilt = gain / np.exp(1j * math.radians(90.0 - heading_deg)) / G_MPS2
        pitch_deg = _towards(last.pitch_deg, -math.degrees(math.atan(tilt.real)), TILT_DEG_PER_S)
        roll_deg = _towards(last.roll_deg, -math.degrees(math.atan(tilt.imag)), TILT_DEG_PER_S)
        position = plane.to_latlon(point.real, point.imag)
        poses.append(
            Pose(*position, height_m, heading_deg, pitch_deg, roll_deg, abs(velocity), on_ground=False)
        )
    return _each_second(now_s, poses)


def set_down(type_: VehicleType, hover: Pose, seat: Pose, now_s: float, due_s: float | None = None) -> Track:
    """Straight down from a hover over `seat`, turning to its heading."""
    turn_deg, drop_m = wrap_deg(hover.heading_deg - seat.heading_deg), hover.alt_m - seat.alt_m
    down_mps = min(SET_DOWN_MPS, 0.6 * type_.descent_fpm * M_PER_FT / 60)
    seconds = math.ceil(max(abs(drop_m) / down_mps, 1.5 * abs(turn_deg) / YAW_DEG_PER_S, 8.0))
    seconds = max(seconds, round((due_s or 0.0) - now_s) - 1)
    poses = [
        seat._replace(
            alt_m=seat.alt_m + left * drop_m,
            heading_deg=(seat.heading_deg + left * turn_deg) % 360.0,
            pitch_deg=seat.pitch_deg + left * (hover.pitch_deg - seat.pitch_deg),
            roll_deg=seat.roll_deg + left * (hover.roll_deg - seat.roll_deg),
            on_ground=False,
        )
        for left in fade(np.arange(float(seconds)), seconds, 1.0, 0.0).tolist()
    ]
    return _each_second(now_s, [hover, *poses, seat])


def lift_off(
    type_: VehicleType, seat: Pose, start_s: float, rise_m: float, to_m: float, top_mps: float
) -> Track:
    """Straight up by `rise_m`, then ahead. The track goes on for `HOVER_S` past the height `to_m`."""
    wanted_mps = min(0.5 * type_.cruise_speed_kt * MPS_PER_KT, top_mps)
    best_mps, gain_mps2 = 0.9 * type_.climb_fpm * M_PER_FT / 60, 0.7 * type_.acceleration_mps2
    poses, climb_mps, left_s = [seat], 0.0, HOVER_S
    while left_s:
        last = poses[-1]
        speed_mps = _towards(last.speed_mps, wanted_mps * (last.alt_m >= seat.alt_m + rise_m), gain_mps2)
        up_mps = _towards(climb_mps, min(best_mps, 2.5 + (last.alt_m - seat.alt_m) / 10), VERTICAL_MPS2)
        position = offset(last.position, seat.heading_deg, (last.speed_mps + speed_mps) / 2)
        pitch_deg = _towards(
            last.pitch_deg, -math.degrees((speed_mps - last.speed_mps) / G_MPS2), TILT_DEG_PER_S
        )
        alt_m, roll_deg = last.alt_m + (climb_mps + up_mps) / 2, _towards(last.roll_deg, 0.0, TILT_DEG_PER_S)
        poses.append(Pose(*position, alt_m, seat.heading_deg, pitch_deg, roll_deg, speed_mps, False))
        climb_mps, left_s = up_mps, left_s - (last.alt_m >= seat.alt_m + to_m)
    return _each_second(start_s, poses)


def _towards(value: float, target: float, step: float) -> float:
    return value + max(-step, min(step, target - value))


def _each_second(start_s: float, poses: list[Pose]) -> Track:
    return Track([start_s + tick for tick in range(len(poses))], poses)
