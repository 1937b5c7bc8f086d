"""Tells sea from land by height, on a lattice of soundings that is filled in as ships need it.

A vehicle has the same chart, on which water and steep ground are what land is to a ship.

In FlightGear's Iceland the sea is at 0 m on the coast, and sags by up to 20 m offshore.
"""

from collections.abc import Iterable
from itertools import product
from math import cos, floor, hypot, radians

import numpy as np
from numpy.typing import NDArray

from fgai.motion.formation import size_m
from fgai.world.geodesy import GEOD, LatLon, course_and_distance, offset, wrap_deg
from fgai.world.ground import Ground, Water
from fgai.world.types import VehicleType

LAND_M = 0.1  # the scenery's sea is at 0 on its vertices, and sags between them
M_PER_DEG = 111_200.0
SMALL_M, FINE_M, COARSE_M = 50.0, 25.0, 50.0  # a ship smaller than the first has the finer soundings
SIGHT_M = 100_000.0  # how far ahead a leg is sounded
THINNING = 50  # soundings along a leg are up to their distance from the ship over this apart
NEAREST_WATER_M = 30_000.0
STEEPEST = 0.5  # of the slopes that a vehicle takes
RAYS = 24
BLOCK = 3  # where answers take time, a search asks for this many cells to each side at once

Cell = tuple[int, int]
MAX_SOUNDINGS = 1_000_000
Floats = NDArray[np.float64]


class Chart:
    """For one type of ship, near one place. What is not known counts as water, and is asked for."""

    open, bar, place_to_give = "sea", "land", "at sea"  # in messages

    def __init__(self, ground: Ground, type_: VehicleType, near: LatLon) -> None:
        self._ground, self.size_m = ground, size_m(type_)
        self.cell_m = FINE_M if self.size_m < SMALL_M else COARSE_M
        self._lat_step = self.cell_m / M_PER_DEG
        self._lon_step = self._lat_step * round(2 / max(cos(radians(near.lat_deg)), 0.01)) / 2
        self._lon_deg = 180 * (abs(near.lon_deg) > 90)  # keeps the lattice's seam far away
        self._land = ground.soundings.setdefault((self._lon_step + self.cell_m, self._lon_deg, self.bar), {})
        if len(self._land) > MAX_SOUNDINGS:
            self._land.clear()
        self.unknown: dict[Cell, None] = {}

    def cell(self, place: LatLon) -> tuple[float, float]:
        return place.lat_deg / self._lat_step, wrap_deg(place.lon_deg - self._lon_deg) / self._lon_step

    def cells(self, lats_deg: Floats, lons_deg: Floats) -> tuple[Floats, Floats]:
        return lats_deg / self._lat_step, ((lons_deg - self._lon_deg + 180) % 360 - 180) / self._lon_step

    def place(self, row: float, column: float) -> LatLon:
        lat_deg = min(max(row * self._lat_step, -90.0), 90.0)
        return LatLon(lat_deg, wrap_deg(column * self._lon_step + self._lon_deg))

    def is_barred(self, cell: Cell) -> bool:
        land = self._land.get(cell)
        if land is None and cell not in self.unknown:
            if (land := self._sound(cell)) is None:
                self.unknown[cell] = None
            else:
                self._land[cell] = land
        return bool(land)

    def _sound(self, cell: Cell) -> bool | None:
        (height_m,) = self._ground.known_m([self.place(*cell)])
        return None if height_m is None else bool(height_m > LAND_M)

    def ask_around(self, cell: Cell, stride: int) -> None:
        """So that a coast is not learnt one answer at a time."""
        if not self._ground.oracle:
            for up, over in product(range(-BLOCK * stride, BLOCK * stride + 1, stride), repeat=2):
                self.is_barred((cell[0] + up, cell[1] + over))

    def has_learnt_bar(self, cells: Iterable[Cell]) -> bool:
        return any([self.is_barred(cell) for cell in cells])  # noqa: C419 - asks for them all again

    def corners(self, row: float, column: float) -> int:
        """How many of the four soundings round a point are land."""
        r, c, land, get = floor(row), floor(column), self.is_barred, self._land.get
        if get((r, c)) is get((r + 1, c)) is get((r, c + 1)) is get((r + 1, c + 1)) is False:
            return 0
        return land((r, c)) + land((r + 1, c)) + land((r, c + 1)) + land((r + 1, c + 1))

    def is_afloat(self, place: LatLon) -> bool:
        return self.corners(*self.cell(place)) < 4

    def has_room(self, place: LatLon) -> bool:
        """Whether the ship can lie here, whichever way it faces."""
        row, column = self.cell(place)
        reach = 0.6 * self.size_m / self.cell_m + 0.5
        rows, columns = (range(floor(at - reach), floor(at + reach) + 2) for at in (row, column))
        return not any(self.is_barred(cell) for cell in product(rows, columns))

    def nearest_room(self, place: LatLon) -> LatLon | None:
        metres = self.cell_m
        if self.has_room(place):
            return place
        while metres < NEAREST_WATER_M:
            for ray in range(RAYS):
                if self.has_room(there := offset(place, ray * 360 / RAYS, metres)):
                    return there
            metres += max(self.cell_m, metres / 25)
        return None

    def is_open(self, start: LatLon, end: LatLon, sailed_m: float = 0.0) -> bool:
        """Whether the geodesic stays at sea. It begins `sailed_m` ahead of the ship."""
        course_deg, length_m = course_and_distance(start, end)
        runs_m, run_m = [], 0.0
        while run_m < min(length_m, SIGHT_M - sailed_m):
            runs_m.append(run_m)
            run_m += max(self.cell_m, (sailed_m + run_m) / THINNING)
        if not runs_m:
            return True
        for run_m, row, column in zip(runs_m, *self.along(start, course_deg, np.array(runs_m)), strict=True):
            # Far soundings lie on a wider lattice, where the next look finds them known.
            stride = 1 << max(int((sailed_m + run_m) / THINNING / self.cell_m).bit_length() - 1, 0)
            wide = round(row / stride) * stride, round(column / stride) * stride
            if self.is_barred(wide) and self.is_barred((round(row), round(column))):
                return False
        return True

    def along(self, start: LatLon, course_deg: float, runs_m: Floats) -> tuple[list[float], list[float]]:
        same = np.ones_like(runs_m)
        lons, lats, _ = GEOD.fwd(same * start.lon_deg, same * start.lat_deg, same * course_deg, runs_m)
        rows, columns = self.cells(np.atleast_1d(lats), np.atleast_1d(lons))
        return rows.tolist(), columns.tolist()


class LandChart(Chart):
    open, bar, place_to_give = "level land", "water or steep ground", "on level land"

    def _sound(self, cell: Cell) -> bool | None:
        places = (self.place(cell[0] + up, cell[1] + over) for up, over in ((0, 0), (1, 0), (0, 1)))
        if (heights_m := self._ground.elevations_m(places)) is None:
            return None
        here_m, north_m, east_m = heights_m
        return isinstance(here_m, Water) or hypot(north_m - here_m, east_m - here_m) > STEEPEST * self.cell_m


def chart_for(ground: Ground, type_: VehicleType, near: LatLon) -> Chart:
    return (Chart if type_.category == "ship" else LandChart)(ground, type_, near)
