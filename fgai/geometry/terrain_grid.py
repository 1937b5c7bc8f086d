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
        # The corners that are known, in order. The last key is beyond all others, and has no height.
        self._keys, self._heights_m = np.array([_ROW**2]), np.array([np.nan], np.float32)

    def ask(self, points: Points) -> list[int]:
        """Have the ground at these points probed. Gives the keys of the probes that have no answer yet."""
        corners = np.unique(np.unique(self._cells(points)[0])[:, None] + _CORNERS)
        missing = corners[np.isnan(self._known_m(corners))]
        if not len(missing):
            return []
        places = np.array(np.divmod(missing, _ROW)).T - _ROW // 2
        answers = self._ground.known_m(
            self._plane.to_latlon(east_m, north_m) for north_m, east_m in (self._cell_m * places).tolist()
        )
        heights_m = np.array(answers, float)
        if (known := ~np.isnan(heights_m)).any():
            before = self._keys.searchsorted(missing[known])
            self._keys = np.insert(self._keys, before, missing[known])
            self._heights_m = np.insert(self._heights_m, before, heights_m[known])
        return list(missing[~known].tolist())

    def heights_m(self, points: Points) -> Floats:
        """NaN where there is no answer."""
        cells, east, north = self._cells(points)
        known_m = self._known_m(cells[:, None] + _CORNERS)
        lowest_m = known_m.min(axis=1, keepdims=True)
        a, b, c, d = np.where(known_m > lowest_m + self._roof_m, lowest_m, known_m).T
        return np.asarray((a + east * (b - a)) * (1 - north) + (c + east * (d - c)) * north)

    def _known_m(self, corners: np.ndarray) -> Floats:
        at = self._keys.searchsorted(corners).clip(max=len(self._keys) - 1)
        return np.where(self._keys[at] == corners, self._heights_m[at].astype(float), np.nan)

    def _cells(self, points: Points) -> tuple[np.ndarray, Floats, Floats]:
        (x, east), (y, north) = (np.divmod(axis / self._cell_m, 1.0) for axis in (points.real, points.imag))
        return ((y + _ROW // 2) * _ROW + x + _ROW // 2).astype(np.int64), east, north
