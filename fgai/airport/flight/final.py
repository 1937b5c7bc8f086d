"""The final approach: down the glide slope, the flare, and the roll to a halt."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from fgai.airport.flight.departure import PITCH_DEG_PER_S, nose_up, towards
from fgai.airport.taxiing.rolling import Motion, Survey, samples
from fgai.geometry.path import Place
from fgai.geometry.points import Floats, Points
from fgai.layout.runways import RunwayDirection, roll_m
from fgai.motion.limits import G_MPS2
from fgai.world.geodesy import M_PER_FT, MPS_PER_KT, LocalPlane
from fgai.world.track import Pose, Track
from fgai.world.types import VehicleType

SLOPE = math.tan(math.radians(3.0))
FLARE_S = 4.0
TOUCHDOWN_S = 5.5  # after the threshold: 400 m in for an airliner, which crosses it 15 m up
TOUCHDOWN_SINK_MPS = 0.3
STEADY_S = 20.0  # on slope, centre line and speed for this long before touchdown
APPROACH_PITCH_DEG = 5.0  # above the flight path
COAST_MPS = 25.0  # to an exit that is further on than the brakes need


def touchdown_m(strip: RunwayDirection, type_: VehicleType) -> float:
    return strip.threshold.displaced_m + TOUCHDOWN_S * (type_.approach_speed_kt * MPS_PER_KT)


@dataclass(frozen=True, eq=False)
class Landing:
    track: Track
    threshold_s: float
    touchdown_s: float


@dataclass(frozen=True, eq=False)
class Final:
    """One type's approach to one runway. Distances `out` count back from the touchdown point."""

    plane: LocalPlane
    strip: RunwayDirection
    type: VehicleType

    @property
    def speed_mps(self) -> float:
        return self.type.approach_speed_kt * MPS_PER_KT

    @property
    def descent_mps(self) -> float:
        return self.type.descent_fpm * M_PER_FT / 60

    @property
    def touchdown_m(self) -> float:
        return touchdown_m(self.strip, self.type)

    @property
    def shortest_m(self) -> float:
        """Where along the runway the main gear stops at the earliest."""
        return self.touchdown_m + roll_m(self.type)

    @cached_property
    def survey(self) -> Survey:
        return Survey(self.strip.centre_line(), self.type)

    def fix(self, speed_mps: float, spare_s: float = 0.0) -> tuple[Place, float, float]:
        """Where to join at this speed; the height there above touchdown; the time on to the threshold."""
        slowing_m = max(speed_mps**2 - self.speed_mps**2, 0.0) / (1.6 * self.type.deceleration_mps2)
        out_m = max(60.0 * self.speed_mps, 2500.0) + slowing_m + spare_s * speed_mps
        stations_m, speeds, times_s = self._pace(out_m, speed_mps, speed_mps)
        height_m = float(self._heights_m(stations_m, speeds, 0.0)[-1])
        return self.strip.place(self.touchdown_m - out_m), height_m, float(times_s[-1]) - TOUCHDOWN_S

    def plan(
        self, old: Track, now_s: float, ground_m: Floats, stop_m: float, due_s: float | None, limit_mps: float
    ) -> Landing | None:
        """Join `old` a second from now. None if the runway cannot be reached from there within the limits."""
        here, start, start_s = old.at(now_s), old.at(now_s + 1.0), now_s + 1.0
        first, second = (
            self.strip.start.sees(Place.of(self.plane, pose.position, pose.heading_deg, self.type).point)
            for pose in (start, old.at(start_s + 0.1))
        )
        velocity, out_m = (second - first) / 0.1, self.touchdown_m - first.real
        slowing_m = (velocity.real**2 - self.speed_mps**2) / (1.9 * self.type.deceleration_mps2)
        too_near = out_m < max(slowing_m, 0.0) + STEADY_S * self.speed_mps
        if too_near or velocity.real <= 0.9 * abs(velocity):
            return None
        left_s = None if due_s is None else due_s + TOUCHDOWN_S - start_s
        stations_m, speeds, before_s = self._timed_pace(out_m, velocity.real, left_s, limit_mps)
        total_s = float(before_s[-1])
        # Touchdown is on a knot, so the first step is the odd one.
        ticks_s = np.concatenate(([0.0], total_s - np.arange(round(total_s) - 1, -1.0, -1.0)))
        outs_m, along_mps = (
            np.interp(total_s - ticks_s, before_s, column) for column in (stations_m, speeds)
        )

        run = Motion(self.plane, self.type, self.survey, ground_m, 0.0, start, start_s, settles=False)
        under = run.poses(np.clip(self.touchdown_m - outs_m, 0.0, None), along_mps)
        floor_m = np.array([pose.alt_m for pose in under])
        uphill = (floor_m[-1] - floor_m[-2]) / self.speed_mps
        alts_m = floor_m[-1] + np.interp(outs_m, stations_m, self._heights_m(stations_m, speeds, uphill))
        over_runway = outs_m < self.touchdown_m
        alts_m[over_runway] = np.maximum(alts_m, floor_m + TOUCHDOWN_SINK_MPS * (total_s - ticks_s))[
            over_runway
        ]
        climb_mps = (old.at(start_s + 0.1).alt_m - start.alt_m) / 0.1
        slope_mps = (alts_m[1] - alts_m[0]) / ticks_s[1]
        joins = self._joins(ticks_s, alts_m, first.imag, velocity.imag, start.alt_m, climb_mps - slope_mps)
        if joins is None:
            return None
        points = self.touchdown_m - outs_m + 1j * joins[0]
        air = self._in_the_air(start, ticks_s, points, joins[1], along_mps)
        flare_deg = air[-1].pitch_deg - under[-1].pitch_deg
        rolling = [
            nose_up(pose, self.type, max(flare_deg - 0.6 * PITCH_DEG_PER_S * tick, 0.0))
            for tick, pose in enumerate(run.poses(*self._roll(stop_m)))
        ]
        touchdown_s = start_s + total_s
        times_s = [now_s, *(start_s + ticks_s[:-1]).tolist(), *(touchdown_s + i for i in range(len(rolling)))]
        return Landing(Track(times_s, [here, *air[:-1], *rolling]), touchdown_s - TOUCHDOWN_S, touchdown_s)

    def _pace(self, out_m: float, entry_mps: float, level_mps: float) -> tuple[Floats, Floats, Floats]:
        """Stations out, with speed and time to touchdown: it changes to `level_mps`, and slows down late."""
        stations_m = np.linspace(0.0, out_m, 1500)
        flown_m, slowing = out_m - stations_m, 1.9 * self.type.deceleration_mps2
        squares = np.clip(
            level_mps**2,
            entry_mps**2 - slowing * flown_m,
            entry_mps**2 + 1.9 * self.type.acceleration_mps2 * flown_m,
        )
        room_m = np.maximum(stations_m - STEADY_S * self.speed_mps, 0.0)
        speeds = np.sqrt(np.minimum(squares, self.speed_mps**2 + slowing * room_m))
        steps_s = 2 * np.diff(stations_m) / (speeds[1:] + speeds[:-1])
        return stations_m, speeds, np.concatenate(([0.0], np.cumsum(steps_s)))

    def _timed_pace(
        self, out_m: float, entry_mps: float, left_s: float | None, limit_mps: float
    ) -> tuple[Floats, Floats, Floats]:
        low_mps = self.speed_mps
        high_mps = max(min(self.type.max_speed_kt * MPS_PER_KT, limit_mps), low_mps)
        if left_s is None:
            return self._pace(out_m, entry_mps, min(max(entry_mps, low_mps), high_mps))
        for _ in range(16):
            level_mps = (low_mps + high_mps) / 2
            pace = self._pace(out_m, entry_mps, level_mps)
            low_mps, high_mps = (level_mps, high_mps) if pace[2][-1] > left_s else (low_mps, level_mps)
        return pace

    def _heights_m(self, stations_m: Floats, speeds: Floats, uphill: float) -> Floats:
        """Above touchdown. The slope is flatter where the speed would make it too quick a descent."""
        last = TOUCHDOWN_SINK_MPS / self.speed_mps - uphill
        slopes = np.interp(stations_m, [0.0, FLARE_S * self.speed_mps], [last, SLOPE])
        slopes = np.minimum(slopes, 0.7 * self.descent_mps / speeds)
        return np.concatenate(([0.0], np.cumsum(np.diff(stations_m) * (slopes[1:] + slopes[:-1]) / 2)))

    def _joins(
        self, ticks_s: Floats, slope_m: Floats, left_m: float, left_mps: float, alt_m: float, above_mps: float
    ) -> tuple[Floats, Floats] | None:
        """Offsets from the centre line and altitudes: the quickest join that keeps within the limits."""
        longest_s = max(ticks_s[-1] - STEADY_S, ticks_s[-1] / 2)
        most_sideways_mps2 = 0.5 * G_MPS2 * math.tan(math.radians(min(self.type.max_bank_deg, 30.0)))
        heights_m = np.maximum(slope_m - slope_m[-1], 0.0)
        most_below_m = np.maximum(0.4 * heights_m, heights_m - 300.0)
        for join_s in np.geomspace(min(15.0, longest_s), longest_s, 5):
            lefts_m = fade(ticks_s, join_s, left_m, left_mps)
            alts_m = slope_m + fade(ticks_s, join_s, alt_m - slope_m[0], above_mps)
            sideways, upwards = (np.diff(each) / np.diff(ticks_s) for each in (lefts_m, alts_m))
            joining = upwards[ticks_s[1:] <= join_s]
            if (
                np.abs(np.diff(sideways)).max() < most_sideways_mps2
                and np.abs(sideways).max() < 0.45 * self.speed_mps
                and -self.descent_mps * 1.001 <= upwards.min()
                and joining.max() <= max(joining[0], 0.5)
                and np.abs(np.diff(joining)).max() < 1.5
                and (slope_m - alts_m <= most_below_m).all()
            ):
                return lefts_m, alts_m
        return None

    def _in_the_air(
        self, start: Pose, ticks_s: Floats, points: Points, alts_m: Floats, along_mps: Floats
    ) -> list[Pose]:
        velocities = along_mps + 1j * np.gradient(points.imag, ticks_s)
        angles = np.angle(velocities)
        banks_deg = bank_deg(np.gradient(angles, ticks_s), np.abs(velocities))
        pitches_deg = np.degrees(np.arctan2(np.gradient(alts_m, ticks_s), along_mps))
        pitches_deg += attack_deg(self.type, along_mps)
        poses = [start]
        for i in range(1, len(ticks_s)):
            step_s, runway = float(ticks_s[i] - ticks_s[i - 1]), self.strip.start
            place = Place(
                runway.point + complex(points[i]) * runway.direction, runway.angle + float(angles[i])
            )
            position, heading_deg = place.locate(self.plane, self.type)
            pitch_deg = towards(poses[-1].pitch_deg, float(pitches_deg[i]), PITCH_DEG_PER_S * step_s)
            roll_deg = towards(poses[-1].roll_deg, float(banks_deg[i]), self.type.roll_deg_per_s * step_s)
            # The slope is the main gear's, more so the nearer the ground.
            lift_m = -math.sin(math.radians(pitch_deg)) * self.type.main_gear_forward_m * i / len(ticks_s)
            alt_m, speed_mps = float(alts_m[i]) + lift_m, float(abs(velocities[i]))
            poses.append(Pose(*position, alt_m, heading_deg, pitch_deg, roll_deg, speed_mps, on_ground=False))
        return poses

    def _roll(self, stop_m: float) -> tuple[Floats, Floats]:
        along_m = np.linspace(self.touchdown_m, stop_m, 400)
        braking = 2 * self.type.runway_acceleration_mps2
        coast_mps = min(COAST_MPS, 0.7 * self.speed_mps)
        squares = np.maximum(self.speed_mps**2 - braking * (along_m - self.touchdown_m), coast_mps**2)
        return samples(along_m, np.sqrt(np.maximum(np.minimum(squares, braking * (stop_m - along_m)), 0.0)))


def bank_deg(turn_rates: Floats, speeds: Floats) -> Floats:
    """In a balanced turn, at radians a second to the left."""
    return np.asarray(-np.degrees(np.arctan(turn_rates * speeds / G_MPS2)))


def attack_deg(type_: VehicleType, speeds: Floats) -> Floats:
    """The pitch above the flight path."""
    return np.asarray(
        APPROACH_PITCH_DEG * np.minimum(type_.approach_speed_kt * MPS_PER_KT / speeds, 1.0) ** 2
    )


def fade(times_s: Floats, over_s: float, value: complex, rate: complex) -> np.ndarray:
    """A cubic from a value and its rate of change to rest at zero."""
    t = np.minimum(times_s / over_s, 1.0)
    return np.asarray((1 - t) ** 2 * (value * (1 + 2 * t) + rate * over_s * t))
