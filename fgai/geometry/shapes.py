"""Between complex points and shapely's geometries."""

from collections.abc import Sequence

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import Geometry

from fgai.geometry.path import Place
from fgai.geometry.points import Floats, Points

Shapes = NDArray[np.object_]

NOTHING = shapely.Polygon()


def xy(points: Sequence[complex] | Points) -> Floats:
    """With one more axis, for east and north."""
    points = np.asarray(points, complex)
    return np.stack((points.real, points.imag), axis=-1)


def corners(shape: Geometry | Shapes) -> Points:
    return np.asarray(shapely.get_coordinates(shape) @ np.array([1.0, 1.0j]))


def dots(points: Sequence[complex] | Points) -> Shapes:
    return np.asarray(shapely.points(xy(points)))


def polyline(points: Sequence[complex] | Points) -> Geometry:
    return shapely.linestrings(xy(points))


def segments(begins: Sequence[complex] | Points, ends: Sequence[complex] | Points) -> Shapes:
    return np.asarray(shapely.linestrings(np.stack((xy(begins), xy(ends)), axis=1)))


def strip(place: Place, from_m: float, to_m: float, half_width_m: float) -> Geometry:
    """A rectangle along the line through a place."""
    side = 1j * half_width_m
    box = np.array([from_m - side, to_m - side, to_m + side, from_m + side])
    return shapely.polygons(xy(place.point + box * place.direction))


def covers(area: Geometry, points: Points) -> NDArray[np.bool_]:
    return np.asarray(shapely.contains_xy(area, points.real, points.imag))


def prepared(area: Geometry) -> Geometry:
    """For many tests."""
    shapely.prepare(area)
    return area


def rings(area: Geometry) -> Shapes:
    """The outer edges of its parts, and those of their holes."""
    return np.asarray(shapely.get_rings(shapely.get_parts(area)))


class Edges:
    """Tells how far things are from the edge of an area."""

    def __init__(self, area: Geometry) -> None:
        points, ring = shapely.get_coordinates(rings(area), return_index=True)
        sides = np.stack((points[:-1], points[1:]), axis=1)[ring[:-1] == ring[1:]]
        self._tree = shapely.STRtree(shapely.linestrings(sides))

    def distances_m(self, shapes: Shapes) -> Floats:
        return np.asarray(self._tree.query_nearest(shapes, return_distance=True, all_matches=False)[1])
