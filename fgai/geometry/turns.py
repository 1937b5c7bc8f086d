"""The shortest turn, straight and turn from one place to another (a Dubins path)."""

import cmath
import itertools
import math
from typing import NamedTuple

import numpy as np

from fgai.geometry.path import STEP_M, Path, Place
from fgai.geometry.points import Floats, Points


class Turns(NamedTuple):
    start: Place
    radii_m: tuple[float, float]
    first: float  # radians, positive to the left
    straight_m: float
    last: float

    @classmethod
    def between(cls, start: Place, end: Place, radius_m: float, last_radius_m: float = 0.0) -> "Turns":
        """By default both turns have the same radius."""
        radii_m, ways = (radius_m, last_radius_m or radius_m), []
        for first, last in itertools.product((1, -1), repeat=2):
            first_m, last_m = first * radii_m[0], last * radii_m[1]
            across = end.point - start.point + 1j * (last_m * end.direction - first_m * start.direction)
            aside_m = last_m - first_m
            if abs(across) >= abs(aside_m):
                angle = cmath.phase(across) - math.asin(aside_m / abs(across)) if across else start.angle
                # Rounding must not make a whole circle of no turn.
                before = (first * (angle - start.angle) + 1e-6) % math.tau - 1e-6
                after = (last * (end.angle - angle) + 1e-6) % math.tau - 1e-6
                straight_m = math.sqrt(abs(across) ** 2 - aside_m**2)
                ways.append(cls(start, radii_m, first * before, straight_m, last * after))
        return min(ways, key=lambda way: way.length_m)

    @property
    def first_m(self) -> float:
        return self.radii_m[0] * abs(self.first)

    @property
    def last_m(self) -> float:
        return self.radii_m[1] * abs(self.last)

    @property
    def length_m(self) -> float:
        return self.first_m + self.straight_m + self.last_m

    def at(self, along_m: Floats) -> tuple[Points, Floats]:
        """Points and angles. Before its start and beyond its end it goes straight on."""
        points = self.start.point + np.minimum(along_m, 0.0) * self.start.direction
        angles = np.full(len(along_m), self.start.angle)
        parts = zip((self.first, self.last), self.radii_m, (self.straight_m, math.inf), strict=True)
        for turn, radius_m, straight_m in parts:
            side, arc_m = math.copysign(1.0, turn), abs(turn) * radius_m
            turned = angles + side * np.clip(along_m, 0.0, arc_m) / radius_m
            points = points - 1j * side * radius_m * (np.exp(1j * turned) - np.exp(1j * angles))
            points, angles = points + np.clip(along_m - arc_m, 0.0, straight_m) * np.exp(1j * turned), turned
            along_m = along_m - arc_m - straight_m
        return points, angles

    def path(self) -> Path:
        return Path(*self.at(np.linspace(0.0, self.length_m, math.ceil(self.length_m / STEP_M) + 2)))
