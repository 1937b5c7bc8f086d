"""The take-off roll, and the climb straight ahead."""

import math
from dataclasses import dataclass, replace

import numpy as np

from fgai.airport.taxiing.rolling import Motion, samples
from fgai.geometry.points import Floats
from fgai.world.geodesy import GEOD, M_PER_FT, MPS_PER_KT
from fgai.world.track import Pose, Track
from fgai.world.types import VehicleType

CLIMB_OUT_M = 500 * M_PER_FT
BEYOND_S = 30  # how far a climb's track reaches past that height
ROTATION_S = 3.0
LIFT_OFF_PITCH_DEG = 7.0
PITCH_DEG_PER_S = 2.5
VERTICAL_MPS2 = 1.2
MAX_GRADIENT = 0.18
HOVER_M = 20.0  # a helicopter moves off at this height
HARDEST_BRAKING = 2.0  # times the type's usual, to stay on the runway


@dataclass(frozen=True, slots=True, eq=False)
class ClimbOut(Track):
    """A track that is too near the ground to be left for a turn or level flight before `safe_s`."""

    @property
    def safe_s(self) -> float:
        return self.end_s - BEYOND_S


def towards(value: float, target: float, step: float) -> float:
    return value + max(-step, min(step, target - value))


def nose_up(pose: Pose, type_: VehicleType, degrees: float) -> Pose:
    """Pitched about the main gear."""
    pitch_deg = pose.pitch_deg + degrees
    lift = math.sin(math.radians(pitch_deg)) - math.sin(math.radians(pose.pitch_deg))
    return pose._replace(alt_m=pose.alt_m - lift * type_.main_gear_forward_m, pitch_deg=pitch_deg)


def climb(type_: VehicleType, start: Pose, climb_mps: float, to_m: float, limit_mps: float) -> list[Pose]:
    """A pose a second from `start` on, until `BEYOND_S` after passing the altitude `to_m`."""
    rotor = type_.category == "helicopter"
    slowest_mps, usual_mps = type_.approach_speed_kt * MPS_PER_KT, type_.cruise_speed_kt * MPS_PER_KT
    wanted_mps = min(usual_mps, max(1.25 * slowest_mps, 0.5 * usual_mps if rotor else start.speed_mps))
    wanted_mps = max(min(wanted_mps, limit_mps), 0.0 if rotor else slowest_mps)
    best_mps = 0.9 * type_.climb_fpm * M_PER_FT / 60
    step_mps = 0.7 * min(type_.acceleration_mps2, type_.deceleration_mps2)
    poses, left_s = [start], BEYOND_S
    while left_s:
        last = poses[-1]
        rising = rotor and start.on_ground and last.alt_m < start.alt_m + HOVER_M
        speed_mps = last.speed_mps if rising else towards(last.speed_mps, wanted_mps, step_mps)
        up_mps = min(best_mps, max(MAX_GRADIENT * speed_mps, 2.5))
        up_mps = towards(climb_mps, up_mps, VERTICAL_MPS2)
        if rotor:
            pitch_deg = -math.degrees((speed_mps - last.speed_mps) / 9.81)
        else:
            pitch_deg = math.degrees(math.atan2(up_mps, speed_mps)) + 5.0
        lon_deg, lat_deg, back_deg = GEOD.fwd(
            last.lon_deg, last.lat_deg, last.heading_deg, (last.speed_mps + speed_mps) / 2
        )
        poses.append(
            Pose(
                lat_deg,
                lon_deg,
                last.alt_m + (climb_mps + up_mps) / 2,
                (back_deg + 180.0) % 360.0,
                towards(last.pitch_deg, pitch_deg, PITCH_DEG_PER_S),
                towards(last.roll_deg, 0.0, type_.roll_deg_per_s),
                speed_mps,
                on_ground=False,
            )
        )
        climb_mps = up_mps
        left_s -= last.alt_m >= to_m
    return poses


def climb_away(type_: VehicleType, track: Track, now_s: float, to_m: float, limit_mps: float) -> ClimbOut:
    """Leave a track that is in the air, one second from now."""
    here, there = track.at(now_s), track.at(now_s + 1.0)
    poses = [here, *climb(type_, there, there.alt_m - here.alt_m, to_m, limit_mps)]
    return ClimbOut(each_second(now_s, poses).times_s, poses)


def each_second(start_s: float, poses: list[Pose]) -> Track:
    return Track([start_s + tick for tick in range(len(poses))], poses)


@dataclass(frozen=True, eq=False)
class Departure:
    """From rest to the end of the climb, a pose a second."""

    start_s: float
    poses: list[Pose]
    lift_off: int  # the last pose on the ground
    taxi: Motion | None = None
    run: Motion | None = None  # along the runway to its end
    line_up: int = 0  # the first pose of the roll

    @classmethod
    def vertical(cls, type_: VehicleType, start: Pose, start_s: float, limit_mps: float) -> "Departure":
        return cls(start_s, climb(type_, start, 0.0, start.alt_m + CLIMB_OUT_M, limit_mps), 0)

    @classmethod
    def rolling(cls, taxi: Motion | None, run: Motion, limit_mps: float) -> "Departure":
        type_ = run.type
        before = list(taxi.track().poses) if taxi else [run.start]
        run = replace(run, start=before[-1])
        along_m, speeds = _roll(type_)
        poses = [
            nose_up(pose, type_, LIFT_OFF_PITCH_DEG * max(1.0 - (len(along_m) - 1 - tick) / ROTATION_S, 0.0))
            for tick, pose in enumerate(run.poses(along_m, speeds))
        ]
        # It leaves along the runway's slope, and never sinks into a rise that lies just ahead.
        ahead = run.poses(
            np.minimum(along_m[-1] + speeds[-1] * np.arange(6), run.survey.path.length_m), np.zeros(6)
        )
        up_mps = max(
            (pose.alt_m - ahead[0].alt_m) / tick - VERTICAL_MPS2 * (tick - 1) / 4
            for tick, pose in enumerate(ahead[1:], 1)
        )
        air = climb(type_, poses[-1], up_mps, poses[-1].alt_m + CLIMB_OUT_M, limit_mps)
        ground = before[:-1] + poses
        return cls(run.start_s, ground + air[1:], len(ground) - 1, taxi, run, len(before) - 1)

    @property
    def lift_off_s(self) -> float:
        return self.start_s + self.lift_off

    @property
    def top_m(self) -> float:
        return self.poses[self.lift_off].alt_m + CLIMB_OUT_M

    @property
    def clear_s(self) -> float:
        """When it is off the airport. A helicopter is over its stand until it moves away."""
        moving = (tick for tick in range(self.lift_off, len(self.poses)) if self.poses[tick].speed_mps)
        return self.start_s + next(moving)

    def track(self) -> ClimbOut:
        return ClimbOut(each_second(self.start_s, self.poses).times_s, self.poses)

    def rejected(self, brake_s: float) -> Track | None:
        """The same up to `brake_s`, and then a halt. None if it is too late for that."""
        knot = math.ceil(brake_s - self.start_s)
        if knot <= 0:
            return Track.at_rest(self.poses[0])
        if self.taxi and knot <= self.line_up:
            return replace(self.taxi, start_s=self.start_s).track(brake_s)
        if not self.run or knot >= self.lift_off:
            return None
        type_, tick = self.run.type, knot - self.line_up
        from_m, from_mps = (float(column[tick]) for column in _roll(type_))
        usual_m = from_mps**2 / (2 * type_.runway_acceleration_mps2)
        halt_m = min(usual_m, self.run.survey.path.length_m - type_.length_m / 2 - from_m)
        if halt_m * HARDEST_BRAKING < usual_m:
            return None
        poses = self.run.poses(*samples(np.array([from_m, from_m + halt_m]), np.array([from_mps, 0.0])))
        raised_deg = self.poses[knot].pitch_deg - poses[0].pitch_deg
        poses = [nose_up(p, type_, max(raised_deg - PITCH_DEG_PER_S * i, 0.0)) for i, p in enumerate(poses)]
        return each_second(self.start_s, self.poses[:knot] + poses)


def _roll(type_: VehicleType) -> tuple[Floats, Floats]:
    """Distance and speed at each second. The first second is gentler, so that lift-off falls on a knot."""
    top_mps, gain_mps = type_.approach_speed_kt * MPS_PER_KT, type_.runway_acceleration_mps2
    speeds = np.maximum(top_mps - gain_mps * np.arange(math.ceil(top_mps / gain_mps), -1, -1), 0.0)
    return np.concatenate(([0.0], np.cumsum((speeds[1:] + speeds[:-1]) / 2))), speeds
