"""The height of the ground round an airport, probed on a grid as far as it is needed, and kept."""

import math

import numpy as np

from fgai.geometry.points import Floats, Points
from fgai.world.geodesy import LocalPlane
from fgai.world.ground import Ground

_ROW = 1 << 20
_CORNERS = np.array([0, 1, _ROW, _ROW + 1])


class TerrainGrid:
    def __init__(self, plane: LocalPlane, ground: Ground, cell_m: float, roof_m: float = math.inf) -> None:
        """A corner `roof_m` above its neighbours is taken for a roof or a parked object, not the ground."""
        self._plane, self._ground, self._cell_m, self._roof_m = plane, ground, cell_m, roof_m
        self._heights_m: dict[int, float] = {}

    def ask(self, points: Points) -> list[int]:
        """Have the ground at these points probed. Gives the keys of the probes that have no answer yet."""
        corners = np.unique(np.unique(self._cells(points)[0])[:, None] + _CORNERS).tolist()
        if missing := [corner for corner in corners if corner not in self._heights_m]:
            places = np.array(np.divmod(missing, _ROW)).T - _ROW // 2
            answers = self._ground.known_m(
                self._plane.to_latlon(east_m, north_m) for north_m, east_m in (self._cell_m * places).tolist()
            )
            self._heights_m |= {key: m for key, m in zip(missing, answers, strict=True) if m is not None}
        return [corner for corner in missing if corner not in self._heights_m]

    def heights_m(self, points: Points) -> Floats:
        """NaN where there is no answer."""
        cells, east, north = self._cells(points)
        unique, back = np.unique(cells, return_inverse=True)
        corners = (unique[:, None] + _CORNERS).ravel().tolist()
        known_m = np.array([self._heights_m.get(corner, math.nan) for corner in corners]).reshape(-1, 4)
        lowest_m = known_m.min(axis=1, keepdims=True)
        a, b, c, d = np.where(known_m > lowest_m + self._roof_m, lowest_m, known_m)[back].T
        return np.asarray((a + east * (b - a)) * (1 - north) + (c + east * (d - c)) * north)

    def _cells(self, points: Points) -> tuple[np.ndarray, Floats, Floats]:
        (x, east), (y, north) = (np.divmod(axis / self._cell_m, 1.0) for axis in (points.real, points.imag))
        return ((y + _ROW // 2) * _ROW + x + _ROW // 2).astype(np.int64), east, north
