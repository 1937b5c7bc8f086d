"""A helicopter's way to a spot that may move, as a ship's deck does."""

import cmath
import math
from collections.abc import Callable

import numpy as np

from fgai.motion.limits import G_MPS2
from fgai.motion.terminal.flight_path import fade
from fgai.motion.terminal.hover import SET_DOWN_MPS, YAW_DEG_PER_S
from fgai.world.geodesy import M_PER_FT, MPS_PER_KT, LocalPlane, offset, wrap_deg
from fgai.world.track import Pose, Track
from fgai.world.types import VehicleType

STAYS_S = 20  # that the track goes on at its goal
IN_HAND, FACES_ABOVE_MPS, SLOW_BELOW_M = 0.6, 8.0, 30.0


def on_deck(ship: VehicleType, pose: Pose) -> Pose:
    assert ship.deck
    place = offset(pose.position, pose.heading_deg, ship.deck.forward_m, ship.deck.right_m)
    return Pose(*place, pose.alt_m + ship.deck.up_m, pose.heading_deg, speed_mps=pose.speed_mps)


def close_on(type_: VehicleType, old: Track, now_s: float, goal: Callable[[float], Pose]) -> Track:
    """It is there `STAYS_S` before the track's end, and faces as the goal does."""
    start, plane = old.at(now_s), LocalPlane(goal(now_s).position)

    def point(pose: Pose) -> complex:
        return complex(*plane.to_xy(pose.position))

    def apart(time_s: float) -> tuple[complex, float]:
        return point(old.at(time_s)) - point(goal(time_s)), old.at(time_s).alt_m - goal(time_s).alt_m

    (away, above_m), (later, later_m) = apart(now_s), apart(now_s + 0.5)
    velocity, climb_mps = 2 * (later - away), 2 * (later_m - above_m)
    gain_mps2 = IN_HAND * min(type_.acceleration_mps2, type_.deceleration_mps2)
    sink_mps = SET_DOWN_MPS if above_m < SLOW_BELOW_M else IN_HAND * type_.descent_fpm * M_PER_FT / 60
    least_s = max(
        1.5 * abs(above_m) / sink_mps,
        4.0,  # in fewer steps, their differences would not show the acceleration
        1.5 * abs(away) / (type_.cruise_speed_kt * MPS_PER_KT),
        abs(wrap_deg(goal(now_s).heading_deg - start.heading_deg)) / YAW_DEG_PER_S + 2.0,
    )
    seconds = math.ceil(least_s)
    while np.abs(np.diff(fade(np.arange(seconds + 1.0), seconds, away, velocity), 2)).max() > gain_mps2:
        seconds = math.ceil(1.1 * seconds)
    ticks_s = np.arange(seconds + STAYS_S + 1.0)
    goals = [goal(now_s + tick_s) for tick_s in ticks_s.tolist()]
    gaps, heights_m = fade(ticks_s, seconds, away, velocity), fade(ticks_s, seconds, above_m, climb_mps)
    points = np.array([point(each) for each in goals]) + gaps
    velocities, closing, poses = np.gradient(points), np.gradient(gaps), [start]
    for tick, there in enumerate(goals[1:], 1):
        is_under_way = abs(closing[tick]) > FACES_ABOVE_MPS
        wanted_deg = 90.0 - math.degrees(cmath.phase(velocities[tick])) if is_under_way else there.heading_deg
        off_deg = wrap_deg(wanted_deg - poses[-1].heading_deg)
        heading_deg = (poses[-1].heading_deg + max(-YAW_DEG_PER_S, min(off_deg, YAW_DEG_PER_S))) % 360.0
        gain = (velocities[tick] - velocities[tick - 1]) / cmath.rect(
            G_MPS2, math.radians(90.0 - heading_deg)
        )
        place = plane.to_latlon(points[tick].real, points[tick].imag)
        pitch_deg, roll_deg = (
            there.pitch_deg - math.degrees(gain.real),
            there.roll_deg - math.degrees(gain.imag),
        )
        alt_m, is_down = (
            there.alt_m + max(float(heights_m[tick]), min(above_m, 0.0)),
            there.on_ground and tick >= seconds,
        )
        poses.append(
            Pose(*place, alt_m, heading_deg, pitch_deg, roll_deg, float(abs(velocities[tick])), is_down)
        )
    return Track((now_s + ticks_s).tolist(), poses)
