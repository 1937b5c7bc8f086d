"""From a path to a track: how fast to roll, and how to sit on the ground."""

import math
from dataclasses import dataclass

import numpy as np

from fgai.geometry.path import Path, Place
from fgai.geometry.points import Floats, Points
from fgai.world.geodesy import LatLon, LocalPlane
from fgai.world.track import Pose, Track
from fgai.world.types import VehicleType

ACCELERATION_MPS2 = 0.5
BRAKING_MPS2 = 0.9  # when a task is stopped
LATERAL_MPS2 = 0.7  # at the nose gear
YAW_RAD_PER_S = math.radians(8.0)
STEERING_RAD_PER_S = math.radians(20.0)
CREEP_MPS = 0.7
CREEP_M = 3.0
APPROACH_MPS2 = 0.12  # the gentle slowing that leads to the creep
PROBE_SPACING_M = 4.0
MAX_STATIONS = 240
SLOPE_EVERY = 4  # stations
SETTLE_M = 15.0


def turning_limits_mps(path: Path, type_: VehicleType, top_mps: float | Floats) -> Floats:
    """The most that the bends of a path allow the main gear at each of its points."""
    steps = np.concatenate(([0.0], path.curvatures, [0.0]))
    curvature = np.maximum(np.maximum(np.abs(steps[:-1]), np.abs(steps[1:])), 1e-9)
    nose_ratio = np.hypot(1.0, type_.wheelbase_m * curvature)  # the nose gear runs on a wider circle
    steering = np.abs(np.diff(np.arctan(type_.wheelbase_m * steps))) / np.gradient(path.along_m)
    limits = [
        top_mps / nose_ratio,
        np.sqrt(LATERAL_MPS2 / (curvature * nose_ratio)),
        YAW_RAD_PER_S / curvature,
        STEERING_RAD_PER_S / np.maximum(steering, 1e-9),
    ]
    return np.asarray(np.minimum.reduce(limits))


def speeds_mps(path: Path, type_: VehicleType, top_mps: float) -> Floats:
    """The main gear's speed at each point of a path, from rest to rest."""
    along_m = path.along_m
    creep_mps = np.sqrt(CREEP_MPS**2 + 2 * APPROACH_MPS2 * np.maximum(path.length_m - CREEP_M - along_m, 0.0))
    limits = np.minimum(turning_limits_mps(path, type_, top_mps), creep_mps)
    limits[[0, -1]] = 0.0
    gain = 2 * ACCELERATION_MPS2 * along_m  # the square of the speed changes by at most this
    squares = np.minimum.accumulate(limits**2 - gain) + gain
    squares = np.minimum.accumulate((squares + gain)[::-1])[::-1] - gain
    return np.asarray(np.sqrt(np.maximum(squares, 0.0)))


def samples(along_m: Floats, speeds: Floats) -> tuple[Floats, Floats]:
    """Distance and speed at each second, with even acceleration between the given points."""
    times_s = np.concatenate(([0.0], np.cumsum(2 * np.diff(along_m) / (speeds[:-1] + speeds[1:]))))
    ticks_s = np.minimum(np.arange(math.ceil(times_s[-1]) + 1.0), times_s[-1])
    step = np.searchsorted(times_s, ticks_s, "right") - 1
    now_mps = np.interp(ticks_s, times_s, speeds)
    return along_m[step] + (ticks_s - times_s[step]) * (speeds[step] + now_mps) / 2, now_mps


class Survey:
    """The ground along a path: its height under the main gear at close stations, its slope at fewer."""

    def __init__(self, path: Path, type_: VehicleType) -> None:
        self.path = path
        count = min(math.ceil(path.length_m / PROBE_SPACING_M) + 1, MAX_STATIONS)
        self.stations_m = np.linspace(0.0, path.length_m, count)
        self.slope_stations_m = np.linspace(0.0, path.length_m, count // SLOPE_EVERY + 2)
        self.wheels = np.array([type_.wheelbase_m, 0.5j * type_.gear_track_m, -0.5j * type_.gear_track_m])
        self.points: Points = np.concatenate(
            (path.at(self.stations_m)[0], self._wheels_at(self.slope_stations_m).ravel())
        )

    def _wheels_at(self, along_m: Floats) -> Points:
        points, angles = self.path.at(along_m)
        return np.asarray(points + np.exp(1j * angles) * self.wheels[:, None])

    def wheel_heights_m(self, heights_m: Floats, along_m: Floats) -> Floats:
        """Under the nose, left and right wheels, given the heights of `points`."""
        centre_m = heights_m[: len(self.stations_m)]
        nose_m, left_m, right_m = heights_m[len(self.stations_m) :].reshape(3, -1)
        slopes = (nose_m - (left_m + right_m) / 2) / self.wheels[0].real
        slopes = slopes + 1j * (left_m - right_m) / (2 * self.wheels[1].imag)
        slopes = slopes * np.exp(1j * self.path.at(self.slope_stations_m)[1])  # uphill, in the plane
        rows = []
        for wheel, points in zip(self.wheels, self._wheels_at(along_m), strict=True):
            beside_m = np.clip(
                along_m + (-1 if self.path.backwards else 1) * wheel.real, 0, self.path.length_m
            )
            aside = points - self.path.at(beside_m)[0]
            slope = np.interp(along_m, self.slope_stations_m, slopes)
            rows.append(np.interp(beside_m, self.stations_m, centre_m) + (aside * slope.conj()).real)
        return np.array(rows)


@dataclass(frozen=True, eq=False)
class Motion:
    """One run along a surveyed path, from rest at the pose `start` to rest."""

    plane: LocalPlane
    type: VehicleType
    survey: Survey
    heights_m: Floats  # of the survey's points
    top_mps: float
    start: Pose
    start_s: float
    settles: bool = True  # false if `start` is not on the path

    def track(self, brake_s: float = math.inf) -> Track:
        """The whole run; or the same up to the first knot from `brake_s` on, and then a halt on the path."""
        path = self.survey.path
        planned_mps = speeds_mps(path, self.type, self.top_mps)
        along_m, speeds = samples(path.along_m, planned_mps)
        if brake_s <= self.start_s:
            return Track.at_rest(self.start)
        if brake_s < self.start_s + len(along_m) - 2:
            knot = math.ceil(brake_s - self.start_s)
            halt_m = min(along_m[knot] + speeds[knot] ** 2 / (2 * BRAKING_MPS2), path.length_m)
            # Braking is harder than any planned slowing, so it keeps within the planned speeds.
            more_m, more_mps = samples(np.array([along_m[knot], halt_m]), np.array([speeds[knot], 0.0]))
            along_m, speeds = np.append(along_m[:knot], more_m), np.append(speeds[:knot], more_mps)
        return Track([self.start_s + tick for tick in range(len(along_m))], self.poses(along_m, speeds))

    def poses(self, along_m: Floats, speeds: Floats) -> list[Pose]:
        """On its wheels, at these distances along the path."""
        path, type_ = self.survey.path, self.type
        nose_m, left_m, right_m = self.survey.wheel_heights_m(self.heights_m, along_m)
        main_m = (left_m + right_m) / 2
        rise = (nose_m - main_m) / type_.wheelbase_m
        seats = np.column_stack(
            (
                main_m - rise * type_.main_gear_forward_m,
                np.degrees(np.arctan(rise)),
                np.degrees(np.arctan((left_m - right_m) / type_.gear_track_m)),
            )
        )
        # An aircraft that was placed off the ground settles onto it as it rolls, rather than jump.
        error = np.array([self.start.alt_m, self.start.pitch_deg, self.start.roll_deg]) - seats[0]
        if self.settles:
            seats += np.maximum(1.0 - along_m / min(SETTLE_M, path.length_m), 0.0)[:, None] * error
        poses = []
        signed_mps = (-speeds if path.backwards else speeds) + 0.0  # adding zero clears a negative zero
        columns = (column.tolist() for column in (*path.at(along_m), seats, signed_mps))
        for point, angle, (alt_m, pitch_deg, roll_deg), speed_mps in zip(*columns, strict=True):
            middle, heading_deg = Place(point, angle).locate(self.plane, type_)
            poses.append(Pose(*middle, alt_m, heading_deg, pitch_deg, roll_deg, speed_mps))
        return poses


def probe_positions(plane: LocalPlane, survey: Survey) -> list[LatLon]:
    return [plane.to_latlon(point.real, point.imag) for point in survey.points.tolist()]
