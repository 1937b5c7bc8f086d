"""Enemy units at one moment, as columns, so that each objective can measure all those near it at once."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from fgai.behaviours.combat.harm import strength
from fgai.geometry.index import SpatialIndex
from fgai.world.entity import Vehicle
from fgai.world.geodesy import LatLon, Point, at_sea_level
from fgai.world.types import CATEGORIES


class Enemies:
    """Each column has a row for each of `units`."""

    def __init__(self, positions: Mapping[Vehicle, LatLon]) -> None:
        self.units = units = list(positions)
        points = [at_sea_level(position) for position in positions.values()]
        self.index = SpatialIndex(enumerate(points))  # of rows
        self._points = np.array(points).reshape(-1, 3)
        self.names: list[str] = [(unit.group or unit).id for unit in units]
        self.number_of = {name: row for row, name in enumerate(self.names)}  # one for a whole group
        self.number = np.array([self.number_of[name] for name in self.names], int)
        self.category = np.array([CATEGORIES.index(unit.type.category) for unit in units], int)
        self.is_ship = self.category == CATEGORIES.index("ship")
        self.strength = np.array([strength(unit) for unit in units], float)
        self.range_m = np.array([unit.type.weapon_range_m or 0.0 for unit in units], float)
        self.longest_range_m = float(self.range_m.max(initial=0.0))

    def distances_m(self, point: Point, rows: list[int]) -> NDArray[np.float64]:
        metres: NDArray[np.float64] = np.linalg.norm(self._points[rows] - point, axis=1)
        return metres
