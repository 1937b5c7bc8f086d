"""What it costs an apron vehicle to drive on each part of an airport. It is least along the apron's edge."""

from collections.abc import Sequence

import numpy as np
import shapely
from numpy.typing import NDArray
from scipy.spatial import KDTree

from fgai.geometry.path import resample
from fgai.geometry.points import Floats, Points
from fgai.layout.model import AirportLayout
from fgai.layout.runways import strips

CELL_M, TILE = 2.0, 64  # the second is in cells
LINE_STEP, FAR_M = 4, 100.0  # between the points that stand for a line; no distance counts as more
# For a metre, where one on open pavement costs 1.
GRASS, ON_LINE, ON_STAND, ON_RUNWAY, BARRED = 3.0, 6.0, 1.5, 60.0, 400.0
THIN_M = 0.6  # what is under twice as wide is a fence or a sign, and has a gap somewhere
HALF_WIDTH_M = 1.3  # of a vehicle
SWEPT_M, RUNWAY_M, WALL_M = 34.0, 55.0, 2.4  # from a taxi line, a runway's centre line and a building


class ApronGround:
    def __init__(self, airport: AirportLayout) -> None:
        self.airport, network = airport, airport.network
        arcs = zip(network.arcs, network.begins.tolist(), network.ends.tolist(), strict=True)
        lines = [ends for arc, *ends in arcs if not any(network.nodes[each].is_stand for each in arc)]
        self._lines, self._all_lines = (
            _tree(lines),
            _tree(list(zip(network.begins, network.ends, strict=True))),
        )
        self._runways = _tree(
            [(each.start.point, each.start.ahead(each.length_m)) for each in strips(airport)]
        )
        jetways = (complex(*airport.plane.to_xy(each.placement.pose.position)) for each in airport.jetways)
        self._jetways = _tree([(each, each + 1) for each in jetways])
        self.walls = airport.structures.all.buffer(-THIN_M, join_style="mitre").buffer(
            THIN_M, join_style="mitre"
        )
        self._near_walls, self._pavement = self.walls.buffer(WALL_M, quad_segs=1), airport.pavement
        self._at_walls = self.walls.buffer(HALF_WIDTH_M, quad_segs=2)
        shapely.prepare([self.walls, self._at_walls, self._near_walls, self._pavement])
        self._tiles: dict[tuple[int, int], NDArray[np.float16]] = {}

    def costs(self, west: int, south: int, east: int, north: int) -> Floats:
        """Of those cells, but for the last row and column. A cell's middle is its numbers times `CELL_M`."""
        columns, rows = range(west // TILE, east // TILE + 1), range(south // TILE, north // TILE + 1)
        whole = np.block([[self._tile(column, row) for column in columns] for row in rows])
        return whole[south % TILE :, west % TILE :][: north - south, : east - west].astype(float)

    def from_lines_m(self, points: Points) -> Floats:
        """The stands' own lines count too."""
        return _distances_m(self._all_lines, points)

    def from_runways_m(self, points: Points) -> Floats:
        return _distances_m(self._runways, points)

    def from_jetways_m(self, points: Points) -> Floats:
        return _distances_m(self._jetways, points)

    def from_stands_m(self, points: Points) -> Floats:
        """From the nearest one's circle."""
        centres, radii_m = self.airport.stand_circles
        middle = points.mean()
        near = np.abs(centres - middle) < np.abs(points - middle).max() + radii_m + FAR_M / 2
        return np.asarray(
            (np.abs(points[:, None] - centres[near]) - radii_m[near]).min(axis=1, initial=FAR_M)
        )

    def is_at_wall(self, points: Points) -> NDArray[np.bool_]:
        return np.asarray(shapely.contains_xy(self._at_walls, points.real, points.imag))

    def is_grass(self, points: Points) -> NDArray[np.bool_]:
        is_paved = shapely.contains_xy(self._pavement, points.real, points.imag)
        return np.asarray(~is_paved & (not self._pavement.is_empty))

    def _tile(self, column: int, row: int) -> NDArray[np.float16]:
        if (column, row) not in self._tiles:
            steps = np.arange(TILE)
            points = CELL_M * (column * TILE + steps + 1j * (row * TILE + steps[:, None]))
            coarse: Points = (points[::2, ::2].ravel() + CELL_M / 2 * (1 + 1j)).astype(complex)
            costs = 1.0 + ON_LINE * np.maximum(1.0 - _distances_m(self._lines, coarse) / SWEPT_M, 0.0) ** 0.5
            costs += GRASS * self.is_grass(coarse) + ON_STAND * (self.from_stands_m(coarse) < 0.0)
            costs += ON_RUNWAY * (self.from_runways_m(coarse) < RUNWAY_M)
            costs = costs.reshape(TILE // 2, -1).repeat(2, 0).repeat(2, 1)
            costs += 3 * BARRED * shapely.contains_xy(self._near_walls, points.real, points.imag)
            self._tiles[column, row] = costs.astype(np.float16)
        return self._tiles[column, row]


def _tree(lines: Sequence[Sequence[complex]]) -> KDTree:
    points = np.concatenate([[1e9 + 0j], *(resample(each)[::LINE_STEP] for each in lines)])
    return KDTree(points.view(float).reshape(-1, 2))


def _distances_m(tree: KDTree, points: Points) -> Floats:
    found_m = tree.query(np.column_stack([points.real, points.imag]), distance_upper_bound=FAR_M)[0]
    return np.asarray(np.minimum(found_m, FAR_M))
