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
    radius_m: float
    first: float  # radians, positive to the left
    straight_m: float
    last: float

    @classmethod
    def between(cls, start: Place, end: Place, radius_m: float) -> "Turns":
        ways = []
        for first, last in itertools.product((1, -1), repeat=2):
            across = (
                end.point - start.point + 1j * radius_m * (last * end.direction - first * start.direction)
            )
            aside_m = (last - first) * radius_m
            if abs(across) >= abs(aside_m):
                angle = cmath.phase(across) - math.asin(aside_m / abs(across)) if across else start.angle
                # Rounding must not make a whole circle of no turn.
                before = (first * (angle - start.angle) + 1e-6) % math.tau - 1e-6
                after = (last * (end.angle - angle) + 1e-6) % math.tau - 1e-6
                straight_m = math.sqrt(abs(across) ** 2 - aside_m**2)
                ways.append(cls(start, radius_m, first * before, straight_m, last * after))
        return min(ways, key=lambda way: way.length_m)

    @property
    def length_m(self) -> float:
        return self.straight_m + self.radius_m * (abs(self.first) + abs(self.last))

    def at(self, along_m: Floats) -> tuple[Points, Floats]:
        """Points and angles. Beyond its end it goes straight on."""
        points, angles = np.full(len(along_m), self.start.point), np.full(len(along_m), self.start.angle)
        for turn, straight_m in (self.first, self.straight_m), (self.last, math.inf):
            side, arc_m = math.copysign(1.0, turn), abs(turn) * self.radius_m
            turned = angles + side * np.clip(along_m, 0.0, arc_m) / self.radius_m
            points = points - 1j * side * self.radius_m * (np.exp(1j * turned) - np.exp(1j * angles))
            points, angles = points + np.clip(along_m - arc_m, 0.0, straight_m) * np.exp(1j * turned), turned
            along_m = along_m - arc_m - straight_m
        return points, angles

    def path(self) -> Path:
        return Path(*self.at(np.linspace(0.0, self.length_m, math.ceil(self.length_m / STEP_M) + 2)))
