"""The height of an airport's ground, probed on a grid as far as aircraft need it, and kept."""

import numpy as np

from fgai.geometry.points import Floats, Points
from fgai.world.geodesy import LocalPlane
from fgai.world.ground import Ground

CELL_M = 10.0
ROOF_M = 2.0  # a corner this far above its neighbours is a roof or a parked object, not the ground
_ROW = 1 << 16
_CORNERS = np.array([0, 1, _ROW, _ROW + 1])


class TerrainGrid:
    def __init__(self, plane: LocalPlane, ground: Ground) -> None:
        self._plane, self._ground = plane, ground
        self._heights_m: dict[int, float] = {}

    def knows(self, points: Points) -> bool:
        """If not, the rest has now been asked for."""
        corners = np.unique(np.unique(_cells(points)[0])[:, None] + _CORNERS).tolist()
        if missing := [corner for corner in corners if corner not in self._heights_m]:
            places = (np.divmod(corner, _ROW) for corner in missing)
            half = _ROW // 2
            answers = self._ground.known_m(
                self._plane.to_latlon(CELL_M * float(x - half), CELL_M * float(y - half)) for y, x in places
            )
            self._heights_m |= {key: m for key, m in zip(missing, answers, strict=True) if m is not None}
            return None not in answers
        return True

    def heights_m(self, points: Points) -> Floats:
        """Of points that it `knows`."""
        cells, east, north = _cells(points)
        unique, back = np.unique(cells, return_inverse=True)
        corners = (unique[:, None] + _CORNERS).ravel().tolist()
        known_m = np.array([self._heights_m[corner] for corner in corners]).reshape(-1, 4)
        lowest_m = known_m.min(axis=1, keepdims=True)
        a, b, c, d = np.where(known_m > lowest_m + ROOF_M, lowest_m, known_m)[back].T
        return np.asarray((a + east * (b - a)) * (1 - north) + (c + east * (d - c)) * north)


def _cells(points: Points) -> tuple[np.ndarray, Floats, Floats]:
    (x, east), (y, north) = np.divmod(points.real / CELL_M, 1.0), np.divmod(points.imag / CELL_M, 1.0)
    return ((y + _ROW // 2) * _ROW + x + _ROW // 2).astype(np.int64), east, north
