"""Where a stand may go in front of a jetway, the likeliest places first."""

import cmath
import math
from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np
import shapely
from scipy.spatial import Delaunay, QhullError
from shapely import Geometry

from fgai.geometry.path import Place
from fgai.geometry.points import Points
from fgai.geometry.shapes import NOTHING, polyline, segments, xy
from fgai.jetways.fitting.verdict import Gates
from fgai.layout.derive.apron import Site
from fgai.layout.derive.given_stands import NOSE_M, nose_at, room_m
from fgai.layout.derive.needs import Size, size_of

SAME_STAND_M, SAME_FACE_M, SAME_PIER_M = 22.0, 100.0, 85.0  # between jetways
DOOR_BACK_M, DOOR_LEFT_M = 5.5, 4.5  # from the nose to the door, and from the centre line to the cab's pivot
# From a tunnel at rest to the aircraft that it serves, as at the airports that have both drawn.
USUAL_TURN, TURNS = math.radians(125.0), np.radians(np.arange(65.0, 190.0, 20.0))
ALL_TURNS = np.radians(np.arange(20.0, 230.0, 15.0))
HEADINGS_TRIED, SIZES_TRIED = 5, 3
# Of the docked cab's pivot, from the rotunda: the tunnel's length, and its swing to the left.
PIVOTS = [
    cmath.rect(length_m, math.radians(swing_deg))
    for length_m, swing_deg in (
        (19, 0),
        (20, -25),
        (20, 25),
        (25, 0),
        (21, -55),
        (21, 55),
        (16, -40),
        (26, -35),
    )
]
SMALL_TYPES = ("B738", "E190", "CRJ9")


def sites(
    gates: Gates, number: int, tips: Sequence[Place], sizes: Sequence[Size], any_heading: bool
) -> Iterator[Site]:
    """On the painted line that ends beside it, or else square to the building."""
    rotunda, pivot, _ = gates.line(gates.jetways[number])
    tunnel = Place(rotunda, cmath.phase(pivot - rotunda))
    seen = np.array([tip.sees(rotunda) for tip in tips], complex)
    beside = (seen.imag > 6.0) & (seen.imag < 35.0) & (seen.real > -20.0) & (seen.real < 35.0)
    painted = sorted(np.flatnonzero(beside).tolist(), key=lambda each: abs(seen[each]))[:3]
    noses = [Place(tips[each].ahead(NOSE_M), tips[each].angle) for each in painted]
    others = product(PIVOTS, (tunnel.angle + ALL_TURNS).tolist() * any_heading)
    for out, angle in (*product(PIVOTS, _headings(tunnel, gates.rotundas)), *others):
        cab = Place(rotunda + out * tunnel.direction, angle)
        if cab.sees(rotunda).imag > 2.0:
            noses.append(Place(cab.point + complex(DOOR_BACK_M, -DOOR_LEFT_M) * cab.direction, angle))
    most_m = max(room_m(gates.rotundas, rotunda, SAME_STAND_M), 21.0)
    large = [size for size in sizes if size.wanted and 17.0 < size.radius_m <= most_m][:SIZES_TRIED]
    small = (size_of([each]) for each in gates.types if each.name in SMALL_TYPES)
    small_sizes = [size for size in small if not large or size.radius_m < large[-1].radius_m - 2.0]
    first = noses[: len(painted) + HEADINGS_TRIED]
    usual = [*large, *small_sizes][: len(large) or 1]
    for nose, size in (*product(first, usual), *((n, s) for s in (usual[-1], *small_sizes) for n in noses)):
        yield nose_at(nose, size, "", "gate")


def occupied(gates: Gates) -> Geometry:
    """The jetways at rest, and where buildings must be for them to stand as they do."""
    tunnels = shapely.buffer([polyline(gates.line(each)) for each in gates.jetways], 1.5, quad_segs=1)
    rotundas = np.unique(gates.rotundas)
    try:
        triangles = rotundas[Delaunay(xy(rotundas)).simplices]
    except (QhullError, ValueError):  # too few, or all in a row
        return shapely.union_all([NOTHING, *tunnels])
    short = np.abs(triangles - (following := np.roll(triangles, 1, axis=1))) < SAME_PIER_M
    walls = shapely.buffer(segments(triangles[short], following[short]), 2.0, quad_segs=1)
    return shapely.union_all([*tunnels, *walls, *shapely.polygons(xy(triangles[short.all(axis=1)]))])


def _headings(tunnel: Place, rotundas: Points) -> list[float]:
    """Of an aircraft at a jetway, the likeliest first. The rotundas beside it show the building's face."""
    near = rotundas[np.abs(rotundas - tunnel.point) < SAME_FACE_M] - tunnel.point
    usual, found = tunnel.angle + USUAL_TURN, []
    is_beside = np.abs((near / cmath.rect(1.0, usual)).real) < 0.7 * np.abs(near)
    if len(beside := near[(np.abs(near) > SAME_STAND_M) & is_beside]):
        face = cmath.phase(complex((beside**2 / np.abs(beside) ** 3).sum())) / 2
        usual = min((face + math.pi / 2, face - math.pi / 2), key=lambda angle: -math.cos(angle - usual))
        found.append(usual)
    found += sorted((tunnel.angle + TURNS).tolist(), key=lambda angle: -math.cos(angle - usual))
    return found[:HEADINGS_TRIED]
