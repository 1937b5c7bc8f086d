"""Enemy units at one moment, as columns, so that each objective can measure all those near it at once."""

from collections.abc import Mapping

import numpy as np

from fgai.behaviours.combat.harm import strength
from fgai.scenery.index import Point, earth_centred
from fgai.world.entity import Vehicle
from fgai.world.geodesy import LatLon
from fgai.world.nearby import Nearby
from fgai.world.track import Pose
from fgai.world.types import CATEGORIES


def point_of(position: LatLon) -> Point:
    """Distances between these go through the Earth: at 100 km they are 1 m short."""
    return earth_centred(Pose(*position, 0.0, 0.0))


class Enemies:
    """Each column is in the order of `nearby.items`."""

    def __init__(self, positions: Mapping[Vehicle, LatLon]) -> None:
        self.nearby = Nearby(list(positions), [point_of(each) for each in positions.values()])
        units = self.nearby.items
        self.names: list[str] = [(unit.group or unit).id for unit in units]
        self.number_of = {name: row for row, name in enumerate(self.names)}  # one for a whole group
        self.number = np.array([self.number_of[name] for name in self.names], int)
        self.category = np.array([CATEGORIES.index(unit.type.category) for unit in units], int)
        self.is_ship = self.category == CATEGORIES.index("ship")
        self.strength = np.array([strength(unit) for unit in units], float)
        self.range_m = np.array([unit.type.weapon_range_m or 0.0 for unit in units], float)
        self.longest_range_m = float(self.range_m.max(initial=0.0))
