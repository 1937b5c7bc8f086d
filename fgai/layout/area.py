"""An airport's ground: near its runways, taxi lines and stands, and all that they enclose."""

from functools import lru_cache

import numpy as np
import shapely

from fgai.geometry.points import Floats, Points
from fgai.layout.model import AirportLayout
from fgai.layout.runways import strips

MARGIN_M = 75.0  # so that what stands at its edge is clear of a runway and of any wing
BEYOND_M, GATE_EVERY_M = 20.0, 40.0
OFF_LINE_COST = 8.0  # for a vehicle, a metre off the taxi lines counts as this many


@lru_cache(maxsize=32)
def area(airport: AirportLayout) -> shapely.Geometry:
    """In the airport's plane."""
    ends = [(runway.start.point, runway.start.ahead(runway.length_m)) for runway in strips(airport)]
    ends += zip(airport.network.begins, airport.network.ends, strict=True)
    ends += ((point, point + 1) for point in airport.stand_circles[0])
    lines = shapely.linestrings(np.array(ends, complex).view(float).reshape(-1, 2, 2))
    parts = shapely.get_parts(shapely.union_all(shapely.buffer(lines, MARGIN_M, quad_segs=2)))
    return shapely.union_all(shapely.polygons(shapely.get_exterior_ring(parts)))


@lru_cache(maxsize=32)
def _gates(airport: AirportLayout) -> tuple[Points, Floats]:
    """Points just outside the area, and how far each is from a taxi line."""
    rings = shapely.get_exterior_ring(shapely.get_parts(area(airport).buffer(BEYOND_M, quad_segs=2)))
    corners = shapely.get_coordinates(shapely.segmentize(rings, GATE_EVERY_M))
    points = corners[:, 0] + 1j * corners[:, 1]
    off_m = [airport.network.distances_m(point).min() if airport.network.arcs else 0.0 for point in points]
    return points, np.array(off_m)


def gate(airport: AirportLayout, outside: complex, inside: complex) -> complex | None:
    """Where a vehicle between two points passes the edge: near a taxi line, and in sight of `outside`."""
    points, off_m = _gates(airport)
    costs_m = OFF_LINE_COST * off_m + np.abs(points - outside) + np.abs(points - inside)
    in_sight = (point for point in points[np.argsort(costs_m)] if not stretch_within(airport, point, outside))
    return next(map(complex, in_sight), None)


def stretch_within(airport: AirportLayout, start: complex, end: complex) -> tuple[float, float] | None:
    """How far from `start` a straight line first enters the area, and last leaves it."""
    line = shapely.LineString([(start.real, start.imag), (end.real + 0.01, end.imag)])
    corners = shapely.get_coordinates(line.intersection(area(airport)))
    along_m = np.abs(corners[:, 0] + 1j * corners[:, 1] - start)
    return (float(along_m.min()), float(along_m.max())) if len(along_m) else None
