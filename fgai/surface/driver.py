"""Rolls one aircraft or vehicle along its route as far as it may go, and makes a track of that.

A track always ends at rest short of anything that is not yet free, so nothing depends on the next one
coming in time.
"""

import math
from bisect import bisect_right
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np

from fgai.geometry.path import Place
from fgai.geometry.points import Floats, Points
from fgai.geometry.terrain_grid import TerrainGrid
from fgai.motion.terminal.approach import touchdown_pitch_deg
from fgai.motion.terminal.flight_path import FlightPath, FlightState
from fgai.motion.terminal.rows import LazyPoses, Maker, Rows, flown
from fgai.surface.movement import CLEARANCE_S, Movement
from fgai.surface.route import TaxiRoute
from fgai.surface.towing import reach_m
from fgai.world.geodesy import MPS_PER_KT, LocalPlane
from fgai.world.track import Curve, Pose, Track

NOTICE_S = 2  # a track changes no sooner than this, so that FlightGear has the new one in time
TICK_S = 2
HARDEST_MPS2 = 3.0
NOSE_DOWN_S = 4.0
ROTATION_S, LIFT_OFF_PITCH_DEG = 3.0, 7.0
SETTLE_M = 15.0  # within which it goes over from the pose that it had to the ground that it has probed
THERE_M = 0.02


class Pause(NamedTuple):
    along_m: float
    seconds: float
    reason: str = ""


def wheel_points(route: TaxiRoute, along_m: Floats) -> Points:
    """Under the nose, left and right wheels."""
    points, angles = (np.interp(along_m, route.along_m, each) for each in (route.points, route.angles))
    wheels = np.array(
        [route.type.wheelbase_m, 0.5j * route.type.gear_track_m, -0.5j * route.type.gear_track_m]
    )
    return np.asarray(points + np.exp(1j * angles) * wheels[:, None])


def ground_of(route: TaxiRoute) -> Points:
    """The points whose heights a `Driver` needs."""
    return wheel_points(route, _seat_stations_m(route)).ravel()


def _seat_stations_m(route: TaxiRoute) -> Floats:
    return np.linspace(0.0, route.length_m, math.ceil(route.length_m / 4.0) + 1)


class Driver:
    def __init__(
        self, move: Movement, plane: LocalPlane, terrain: TerrainGrid, now_s: float, start: Pose | None = None
    ) -> None:
        self.move, self.route = move, move.route
        self.pauses = [Pause(self.route.pushed_m, self.route.pause_s)] if self.route.pushed_m else []
        self.resting_until_s = move.start_s
        self.rest_reason = ""
        self.rerouting = False  # it is to stop as soon as it may, to be given another route
        self.stop_m: float | None = None  # where it is to stop, for want of a task; it keeps its turn
        self.has_new_chance = False  # of another route, so it need not sit out the time between two tries
        self.is_obstructed = False  # by something that stays, a long wait, or its own rejected take-off
        self.is_held_up = False  # by those before it, for so long that another route or turn may be sooner
        self.to_stand = False  # its route ends on the stand that it has booked
        self.rejected = False  # it has broken off its take-off
        self.approach: FlightPath | None = None  # up to the start of its route
        self.leaves_hold_s = -math.inf  # or appears
        self.climb: FlightPath | None = None  # from the end of it
        self.climb_barred = -math.inf, ""  # until when, and by whom
        self.tug: Driver | None = None  # it only gives the tug's poses
        self._plane, self._terrain, self._start = plane, terrain, start
        self._samples_m: list[float] = self.route.samples_m.tolist()
        # The plan: distance and speed at each second from `start_s`, to a halt at `target_m`.
        self.start_s = round(move.start_s) + CLEARANCE_S if self.route.lands else math.floor(now_s)
        self._along_m, self._speeds = [0.0], [math.sqrt(self.route.squares[0])]
        self.target_m, self._braking_s = 0.0, -math.inf

    @property
    def end_s(self) -> int:
        return self.start_s + len(self._along_m) - 1

    @property
    def reaches_end(self) -> bool:
        return self.target_m >= self.route.length_m - THERE_M

    def has_stopped(self, now_s: float) -> bool:
        """For want of a task, where it was to stop or short of that."""
        at_rest = self.stop_m is not None and now_s >= self.end_s and not self._speeds[-1]
        return (
            at_rest and not self.reaches_end and not (self.route.lands and self.move.at < self.route.vacated)
        )

    def state(self, time_s: int) -> tuple[float, float]:
        """Distance and speed."""
        index = min(max(time_s - self.start_s, 0), len(self._along_m) - 1)
        return self._along_m[index], self._speeds[index]

    def time_at(self, along_m: float) -> float:
        """When the plan has passed that distance, if ever."""
        index = bisect_right(self._along_m, along_m)
        return self.start_s + index if index < len(self._along_m) else math.inf

    def sample_m(self, index: int) -> float:
        return self._samples_m[max(index, 0)]

    def halt_m(self, time_s: int) -> float:
        """Where it would stand if it began to brake then."""
        route, (along_m, speed_mps) = self.route, self.state(time_s)
        if not speed_mps:
            return along_m
        index = int(
            route.loss.searchsorted(route.loss[route.along_m.searchsorted(along_m - 1e-6)] + speed_mps**2)
        )
        return min(float(route.along_m[min(index, len(route.loss) - 1)]), self.target_m)

    def report(self, time_s: int) -> None:
        """Tell the reservations where it will be then, whatever is decided now."""
        move, (along_m, speed_mps) = self.move, self.state(time_s)
        if time_s < self.start_s:
            return
        move.at = at = bisect_right(self._samples_m, along_m + THERE_M) - 1
        halt_m = self.halt_m(time_s + TICK_S)
        move.committed = max(bisect_right(self._samples_m, halt_m - THERE_M), at)
        if at + 1 < len(self._samples_m):
            share = (self._samples_m[at + 1] - along_m) / (self._samples_m[at + 1] - self._samples_m[at])
            start_s = time_s if speed_mps else max(time_s, self.resting_until_s)
            move.next_s = start_s + min(share * (move.free_s[at + 1] - move.free_s[at]), 30.0)
        else:
            move.next_s = self.end_s + float(min(move.free_s[-1] - move.free_s[-2], 1e9))
        if along_m > self.route.roll_from_m + THERE_M and move.runs[-1].moment_s is None:
            move.runs[-1].moment_s = float(self.time_at(self.route.roll_from_m + THERE_M))

    def drive(self, now_s: float, time_s: int, limit_m: float) -> bool:
        """From `time_s` on, go as far as `limit_m` and no further. True if the plan has changed."""
        time_s = max(time_s, self.start_s)
        along_m, speed_mps = self.state(time_s)
        if self.pauses and not speed_mps and along_m >= self.pauses[0].along_m - THERE_M:
            _, seconds, self.rest_reason = self.pauses.pop(0)
            self.resting_until_s = time_s + seconds
        if not speed_mps and time_s < self.resting_until_s:
            return False
        limit_m = max(min(limit_m, self.pauses[0].along_m) if self.pauses else limit_m, along_m)
        if limit_m < self.target_m - THERE_M:
            hardest_m = along_m + speed_mps**2 / (2 * HARDEST_MPS2)
            if hardest_m > limit_m and along_m > self.route.roll_from_m + THERE_M:
                return False  # it is too fast to stop short, and flies on
            limit_m = max(limit_m, hardest_m)
            if limit_m >= self.target_m - THERE_M:
                return False
        elif limit_m <= self.target_m + THERE_M or time_s + TICK_S < self._braking_s:
            return False
        self._plan(now_s, time_s, limit_m)
        return True

    def _plan(self, now_s: float, time_s: int, limit_m: float) -> None:
        route, (along_m, speed_mps) = self.route, self.state(time_s)
        first_s = min(max(math.floor(now_s), self.start_s), time_s)
        kept = [self.state(each) for each in range(first_s, time_s)]
        self.target_m, self._braking_s = limit_m, math.inf
        more_m, more_mps = [along_m], [0.0]
        if limit_m > along_m + 1e-4:
            within = slice(*route.along_m.searchsorted([along_m + 0.05, limit_m - 0.05]))
            inner_m = route.along_m[within] if within.stop > within.start else [(along_m + limit_m) / 2]
            stations_m = np.concatenate(([along_m], inner_m, [limit_m]))
            gain, loss, free = (
                np.interp(stations_m, route.along_m, x) for x in (route.gain, route.loss, route.squares)
            )
            free = np.maximum(free, (0.02 if route.is_towed else 0.2) ** 2)
            free[0] = speed_mps**2
            squares = np.minimum.accumulate(free - gain) + gain
            if not (route.takes_off and self.reaches_end):
                left = loss[-1] - loss
                braked = left * max(speed_mps**2 / left[0], 1.0)
                bites = int(np.argmax(braked < squares))
                squares = np.minimum(squares, braked)
            ticks_m, ticks_mps = _samples(stations_m, np.sqrt(np.maximum(squares, 0.0)))
            if route.takes_off and self.reaches_end:
                ticks_m, ticks_mps = ticks_m[:-1], ticks_mps[:-1]  # lift-off is on a whole second
            elif not self.reaches_end:
                self._braking_s = time_s + int(ticks_m.searchsorted(stations_m[max(bites - 1, 0)])) - 1
            more_m, more_mps = ticks_m.tolist(), ticks_mps.tolist()
        else:
            self._braking_s = -math.inf
        self.start_s = first_s
        self._along_m, self._speeds = [m for m, _ in kept] + more_m, [mps for _, mps in kept] + more_mps

    def lift_off(self) -> FlightState:
        """At the end of its plan, if that is a take-off's; else as it would be at the end of its route."""
        along_m, speed_mps = self.route.length_m, math.sqrt(self.route.squares[-1])
        if self.reaches_end:
            along_m, speed_mps = self.state(self.end_s)
        rows = self.rows(np.array([along_m, max(along_m - speed_mps, 0.0)]), np.full(2, speed_mps))
        middle, angle, alt_m, pitch_deg, roll_deg, _ = (column[0].item() for column in rows)
        climb_mps = max(float(rows.alts_m[0] - rows.alts_m[1]), 0.0) + 0.3
        return FlightState(self.end_s, Place(middle, angle), alt_m, speed_mps, climb_mps, pitch_deg, roll_deg)

    def track(self) -> Track:
        along_m, speeds = self._along_m, self._speeds
        parts: list[tuple[int, Maker]] = [(len(along_m), partial(self._poses, along_m, speeds))]
        first_s = self.start_s
        if self.approach and self.approach.end_s == self.start_s:
            first_s = self.approach.start_s
            parts.insert(0, (self.start_s - first_s, partial(flown, self._plane, self.approach.rows)))
        if self.climb:
            rows = self.climb.rows.part(slice(1, None))
            parts.append((len(rows.middles), partial(flown, self._plane, rows)))
        poses = LazyPoses(*parts)
        return Track(range(first_s, first_s + len(poses)), poses)

    def tug_plans(self, tug: "Driver") -> tuple[Track, Curve]:
        """The track of the tug that moves it, and the degrees by which the bar points to the tug's left."""
        route, own, along_m = self.route, tug.route, np.array(self._along_m)
        stations_m, times_s = route.along_m[: len(own.points)], range(self.start_s, self.end_s + 1)
        rolled_m = np.interp(along_m, stations_m, own.along_m)
        speeds = np.interp(along_m, stations_m, np.gradient(own.along_m, stations_m)) * self._speeds
        noses = route.points + route.type.wheelbase_m * np.exp(1j * route.angles)
        bars = (noses[: len(own.points)] - own.points) / np.exp(1j * own.angles) - reach_m(own.type)
        bars_deg = np.interp(along_m, stations_m, np.angle(bars, deg=True))
        poses = LazyPoses((len(times_s), partial(tug._poses, rolled_m.tolist(), speeds.tolist())))
        return Track(times_s, poses), Curve(times_s, bars_deg.tolist())

    def rows(self, along_m: Floats, speeds: Floats) -> Rows:
        """On its wheels."""
        route, type_ = self.route, self.route.type
        points, angles = (
            np.interp(along_m, route.along_m, route.points),
            np.interp(along_m, route.along_m, route.angles),
        )
        stations_m, main_m, rises, rolls_deg = self._seats
        main_m, rises, rolls_deg = (
            np.interp(along_m, stations_m, each) for each in (main_m, rises, rolls_deg)
        )
        pitches_deg, flying_mps = np.degrees(np.arctan(rises)), type_.approach_speed_kt * MPS_PER_KT
        if route.lands:
            pitches_deg += touchdown_pitch_deg(type_) * np.maximum(
                1 - along_m / (NOSE_DOWN_S * flying_mps), 0.0
            )
        if route.takes_off:
            rotating = (along_m - route.length_m) / ((ROTATION_S + 1) * flying_mps) + 1
            pitches_deg += LIFT_OFF_PITCH_DEG * np.maximum(rotating, 0.0) * (speeds / flying_mps) ** 2
        alts_m = main_m - np.sin(np.radians(pitches_deg)) * type_.main_gear_forward_m
        middles = points - np.exp(1j * angles) * type_.main_gear_forward_m
        signed = np.where(along_m < route.pushed_m, -speeds, speeds) + 0.0
        return Rows(middles, angles, alts_m, pitches_deg, rolls_deg, signed)

    def _poses(self, along_m: list[float], speeds: list[float], which: slice) -> list[Pose]:
        return self.rows(np.array(along_m[which]), np.array(speeds[which])).poses(self._plane, True)

    @cached_property
    def _seats(self) -> tuple[Floats, Floats, Floats, Floats]:
        """Stations, and at each the main gear's height, the rise to the nose gear, and the roll."""
        type_, stations_m = self.route.type, _seat_stations_m(self.route)
        nose_m, left_m, right_m = self._terrain.heights_m(ground_of(self.route)).reshape(3, -1)
        main_m = (left_m + right_m) / 2
        rolls_deg = np.degrees(np.arctan((left_m - right_m) / type_.gear_track_m))
        rises = (nose_m - main_m) / type_.wheelbase_m
        if start := self._start:
            share, pitch = (
                np.maximum(1.0 - stations_m / min(SETTLE_M, stations_m[-1]), 0.0),
                math.radians(start.pitch_deg),
            )
            main_m += share * (start.alt_m + math.sin(pitch) * type_.main_gear_forward_m - main_m[0])
            rises += share * (math.tan(pitch) - rises[0])
            rolls_deg += share * (start.roll_deg - rolls_deg[0])
        return stations_m, main_m, rises, rolls_deg


def _samples(along_m: Floats, speeds: Floats) -> tuple[Floats, Floats]:
    """Distance and speed at each second, with even acceleration between the given points."""
    times_s = np.concatenate(([0.0], np.cumsum(2 * np.diff(along_m) / (speeds[:-1] + speeds[1:]))))
    ticks_s = np.minimum(np.arange(math.ceil(times_s[-1]) + 1.0), times_s[-1])
    step = np.searchsorted(times_s, ticks_s, "right") - 1
    now_mps = np.interp(ticks_s, times_s, speeds)
    return along_m[step] + (ticks_s - times_s[step]) * (speeds[step] + now_mps) / 2, now_mps
