"""Finds the spheres that may hold a point, at a cost that does not depend on the spheres elsewhere."""

import itertools
import math
from collections.abc import Hashable, Iterator
from typing import Generic, TypeVar

from fgai.world.geodesy import GEOD
from fgai.world.track import Pose

T = TypeVar("T", bound=Hashable)
Point = tuple[float, float, float]
_Cell = tuple[int, ...]


def earth_centred(pose: Pose) -> Point:
    """Metres from the middle of the Earth: these have no seam at the date line or the poles."""
    lat, lon = math.radians(pose.lat_deg), math.radians(pose.lon_deg)
    normal_m = GEOD.a / math.sqrt(1 - GEOD.es * math.sin(lat) ** 2)
    from_axis_m = (normal_m + pose.alt_m) * math.cos(lat)
    north_m = (normal_m * (1 - GEOD.es) + pose.alt_m) * math.sin(lat)
    return from_axis_m * math.cos(lon), from_axis_m * math.sin(lon), north_m


class SphereIndex(Generic[T]):
    """Grids whose cells are a power of two wide. A sphere is in the finest where it meets at most 8 cells."""

    def __init__(self) -> None:
        self._grids: dict[float, dict[_Cell, dict[T, None]]] = {}  # dicts, for an order that repeats

    def add(self, item: T, centre: Point, radius_m: float) -> None:
        width_m, cells = _cover(centre, radius_m)
        for cell in cells:
            self._grids.setdefault(width_m, {}).setdefault(cell, {})[item] = None

    def remove(self, item: T, centre: Point, radius_m: float) -> None:
        width_m, cells = _cover(centre, radius_m)
        grid = self._grids[width_m]
        for cell in cells:
            del grid[cell][item]
            if not grid[cell]:
                del grid[cell]

    def near(self, point: Point) -> Iterator[T]:
        """Every sphere that holds the point, and some that come close."""
        for width_m, grid in self._grids.items():
            yield from grid.get(tuple(math.floor(x / width_m) for x in point), ())


def _cover(centre: Point, radius_m: float) -> tuple[float, Iterator[_Cell]]:
    radius_m = min(radius_m, 1e9)  # far beyond any viewer, and safe from overflow
    width_m = 2.0 ** math.ceil(math.log2(max(2 * radius_m, 64.0)))
    spans = ({math.floor((x - radius_m) / width_m), math.floor((x + radius_m) / width_m)} for x in centre)
    return width_m, itertools.product(*spans)
