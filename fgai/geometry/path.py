"""The path of an aircraft's main gear: smooth, within its steering limit, and near the taxi lines.

The main gear rolls along the aircraft's heading, so its path fixes the whole pose, and the nose gear's
steering angle is atan(wheelbase * curvature). A path can be driven either way: a pushback and the
turn onto a stand are both worked out backwards from the stand, which is why they are exact there.

Points are complex (see `points`), and angles are radians, counter-clockwise from east.
"""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from fgai.geometry.points import Floats, Points, nearest_on_segments
from fgai.world.geodesy import LatLon, LocalPlane, offset
from fgai.world.types import VehicleType

STEP_M = 1.0
SMOOTHING_M = 5.0  # most networks round their nodes to 1.85 m, which must not make the aircraft weave
STEERING_RAD_PER_M = math.radians(12.0)
JOIN_WITHIN_M = 250


class Place(NamedTuple):
    """Where the middle of the main gear is, and which way the nose points."""

    point: complex
    angle: float

    @classmethod
    def of(cls, plane: LocalPlane, middle: LatLon, heading_deg: float, type_: VehicleType) -> "Place":
        gear = offset(middle, heading_deg, type_.main_gear_forward_m)
        angle = math.radians(90.0 - heading_deg + plane.convergence_deg(middle))
        return cls(complex(*plane.to_xy(gear)), angle)

    def locate(self, plane: LocalPlane, type_: VehicleType) -> tuple[LatLon, float]:
        """The middle of the fuselage, and the true heading."""
        point = self.ahead(-type_.main_gear_forward_m)
        middle = plane.to_latlon(point.real, point.imag)
        return middle, (90.0 - math.degrees(self.angle) + plane.convergence_deg(middle)) % 360.0

    @property
    def direction(self) -> complex:
        return cmath.rect(1.0, self.angle)

    def ahead(self, metres: float) -> complex:
        return self.point + metres * self.direction

    def sees(self, point: complex) -> complex:
        """`point` as metres ahead plus i times metres to the left."""
        return (point - self.point) / self.direction

    def about(self) -> "Place":
        return Place(self.point, self.angle + math.pi)


def lengths_m(points: Points) -> Floats:
    """How far along a polyline each of its points is."""
    return np.concatenate(([0.0], np.cumsum(np.abs(np.diff(points)))))


def resample(line: Sequence[complex] | Points) -> Points:
    """Points on a polyline, at most `STEP_M` apart, from end to end."""
    points = np.asarray(line, complex)
    along_m = lengths_m(points)
    stations_m = np.linspace(0.0, along_m[-1], math.ceil(along_m[-1] / STEP_M) + 2)
    return np.asarray(np.interp(stations_m, along_m, points))


def smoothed(values: np.ndarray, steps: float) -> np.ndarray:
    """By a bell curve of that width. The ends stay where they are."""
    reach = math.ceil(3 * steps)
    weights = np.exp(-0.5 * (np.arange(-reach, reach + 1) / steps) ** 2)
    padded = np.pad(values, reach, "reflect", reflect_type="odd")
    return np.convolve(padded, weights / weights.sum(), "valid")


@dataclass(frozen=True, eq=False)
class Path:
    points: Points  # about `STEP_M` apart
    angles: Floats  # of travel, without jumps of a whole turn
    backwards: bool = False  # the tail leads

    @cached_property
    def along_m(self) -> Floats:
        return lengths_m(self.points)

    @property
    def length_m(self) -> float:
        return float(self.along_m[-1])

    @cached_property
    def curvatures(self) -> Floats:
        """Of each step, in radians a metre."""
        return np.diff(self.angles) / np.maximum(np.diff(self.along_m), 1e-9)

    def place(self, step: int) -> Place:
        """With the angle of travel."""
        return Place(complex(self.points[step]), float(self.angles[step]))

    def part(self, steps: int) -> "Path":
        """Its middle, without so many steps at each end."""
        steps = min(steps, (len(self.points) - 1) // 2)
        return Path(
            self.points[steps : len(self.points) - steps], self.angles[steps : len(self.points) - steps]
        )

    def retraced(self, from_m: float, back_m: float) -> "Path":
        """Backwards along it from there."""
        back_m = min(back_m, from_m)
        stations_m = np.linspace(from_m, from_m - back_m, math.ceil(back_m / STEP_M) + 2)
        points, angles = (np.interp(stations_m, self.along_m, each) for each in (self.points, self.angles))
        return Path(points.astype(complex), angles.real + math.pi, backwards=True)

    def strays_m(self, line: Sequence[complex]) -> Floats:
        """How far each point is from a polyline."""
        corners = np.asarray(line, complex)
        points = self.points[::2, None]
        distances_m = np.abs(nearest_on_segments(points, corners[:-1], corners[1:]) - points).min(axis=1)
        return np.repeat(distances_m, 2)[: len(self.points)]


def max_curvature(type_: VehicleType) -> float:
    steered = math.tan(math.radians(type_.max_steering_deg)) / type_.wheelbase_m
    return steered if type_.flies else min(steered, 1.0 / type_.turn_radius_m)


def straight(start: Place, length_m: float) -> Path:
    points = np.linspace(start.point, start.ahead(length_m), math.ceil(abs(length_m) / STEP_M) + 2)
    return Path(points.astype(complex), np.full(len(points), start.angle))


def follow(start: Place, line: Sequence[complex], type_: VehicleType, straight_m: float = 0.0) -> Path:
    """Roll from `start` to the end of a polyline, steering for a point that runs ahead (pure pursuit).

    The wheels stay straight for the first `straight_m`.
    """
    wheelbase_m, limit = type_.wheelbase_m, math.atan(type_.wheelbase_m * max_curvature(type_))
    look_m = max(0.7 * wheelbase_m, 1.4 / max_curvature(type_), 5.0)
    guide, count = _guide(line, round(2 * look_m / STEP_M) + 2)
    point, angle, steering, target = start.point, start.angle, 0.0, 0
    points, angles = [point], [angle]
    last, done, first_steered = len(guide) - 1, count + look_m / STEP_M, straight_m / STEP_M
    gain, most, rect = 2 * wheelbase_m / look_m, STEERING_RAD_PER_M * STEP_M, cmath.rect
    for step in range(2 * count + 100):  # an aircraft that circles gives up; its path then fails the checks
        while (away_m := abs(ahead := guide[target] - point)) < look_m and target < last:
            target += 1
        if step and target >= done:
            break
        if step >= first_steered:  # every route runs this for each metre, so it calls little
            ahead *= rect(1.0, -angle)
            pull = ahead.imag / away_m if ahead.real > 0.0 else math.copysign(1.0, ahead.imag)
            wanted = math.atan(gain * pull)
            change = (limit if wanted > limit else -limit if wanted < -limit else wanted) - steering
            steering += most if change > most else -most if change < -most else change
        turn = math.tan(steering) / wheelbase_m * STEP_M
        point += rect(STEP_M, angle + turn / 2)
        angle += turn
        points.append(point)
        angles.append(angle)
    return Path(np.array(points), np.array(angles))


def _guide(line: Sequence[complex], beyond: int) -> tuple[list[complex], int]:
    """A polyline with rounded corners, continued past its end; and how many of the points are its own."""
    points = resample(line)
    reach = round(3 * SMOOTHING_M / STEP_M)
    weights = np.exp(-0.5 * (np.arange(-reach, reach + 1) * STEP_M / SMOOTHING_M) ** 2)
    padded = np.concatenate(
        (
            points[0] + (points[1] - points[0]) * np.arange(-reach, 0),
            points,
            points[-1]
            + cmath.rect(STEP_M, cmath.phase(points[-1] - points[-2])) * np.arange(1, beyond + reach),
        )
    )
    return np.convolve(padded, weights / weights.sum(), "valid").tolist(), len(points)


def bridge(start: Place, end: Place, type_: VehicleType) -> Path | None:
    """A cubic from one place to another, if the aircraft can steer along it."""
    chord = end.point - start.point
    if min(start.sees(end.point).real, -end.sees(start.point).real) <= 0.0:
        return None
    t = np.linspace(0.0, 1.0, math.ceil(abs(chord) / STEP_M) + 5)
    first, last = abs(chord) * start.direction, abs(chord) * end.direction
    square, cube = 3 * chord - 2 * first - last, first + last - 2 * chord
    tangents = first + 2 * square * t + 3 * cube * t**2
    path = Path(start.point + first * t + square * t**2 + cube * t**3, np.unwrap(np.angle(tangents)))
    return path if np.abs(path.curvatures).max() <= max_curvature(type_) else None


def connect(
    start: Place, line: Sequence[complex], end: Place, type_: VehicleType, lead_in_m: float
) -> Path | None:
    """From one place to another along a polyline, exact at both ends, the last `lead_in_m` straight.

    It is driven from both ends, and the two halves are bridged where they agree best.
    """
    back = follow(end.about(), line[::-1], type_, lead_in_m)
    home = Path(back.points[::-1], back.angles[::-1] + math.pi)
    out = follow(start, resample(line)[: round(JOIN_WITHIN_M / STEP_M)].tolist(), type_)
    near = slice(round(1.5 * JOIN_WITHIN_M / STEP_M))
    misfit = np.abs(out.points[:, None] - home.points[near])
    misfit += 10.0 * np.abs(np.exp(1j * out.angles)[:, None] - np.exp(1j * home.angles[near]))
    # Among equally good meetings the first wins: a route may pass the same place twice.
    conflicts = np.argsort(np.maximum(misfit.min(axis=1), 0.7), kind="stable")
    half = round(10.0 / STEP_M)
    for conflict in conflicts[:60]:
        leave = max(conflict - half, 0)
        enter = min(int(misfit[conflict].argmin()) + half, len(home.points) - 1 - round(lead_in_m / STEP_M))
        if enter >= 0 and (middle := bridge(out.place(leave), home.place(enter), type_)):
            points = np.concatenate((out.points[:leave], middle.points, home.points[enter + 1 :]))
            angles = np.concatenate((out.angles[:leave], middle.angles, home.angles[enter + 1 :]))
            return Path(points, np.unwrap(angles))
    return None
