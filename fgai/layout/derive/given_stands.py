"""Stands where something shows that one belongs: a start place, a jetway, or a painted lead-in line."""

import cmath
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import product

import numpy as np
import shapely
from scipy.spatial import Delaunay, QhullError
from shapely import Geometry

from fgai.geometry.path import Place
from fgai.geometry.points import Points
from fgai.geometry.shapes import NOTHING, segments, xy
from fgai.layout.derive.apron import Apron, Site
from fgai.layout.derive.chart import JetwaySite
from fgai.layout.derive.needs import Size

LEAST_APART_M = 10.0  # nearer than this, two places are one stand
SAME_STAND_M, SAME_FACE_M, SAME_PIER_M = 22.0, 100.0, 85.0  # between jetways
DOOR_OUT_M, DOOR_BACK_M, DOOR_LEFT_M = 21.0, 5.5, 2.5  # from the rotunda, the nose, and the centre line
# From a tunnel at rest to the aircraft that it serves, as at the airports that have both drawn.
USUAL_TURN, TURNS = math.radians(125.0), np.radians(np.arange(85.0, 170.0, 10.0))
NOSE_M = 3.0  # beyond the end of a painted line


def place_given(apron: Apron, sites: Sequence[Site], sizes: Sequence[Size]) -> list[Site]:
    """Each as large as its neighbours and its own size allow, and turned if it must be. Gives those left."""
    points, left = np.array([site.place.point for site in sites], complex), []
    for site in sites:
        most_m = min(_room_m(points, site.place.point, LEAST_APART_M), site.size.radius_m)
        fitting = [size for size in sizes if size.radius_m <= most_m] or sizes[-1:]
        turned = [
            Place(site.place.point, site.place.angle + step * math.pi / 4)
            for step in (4, 2, -2, 1, -1, 3, -3)
        ]
        tries = [*product([site.place], fitting), *((place, size) for size in fitting for place in turned)]
        if not _take_first(apron, (replace(site, place=place, size=size) for place, size in tries)):
            left.append(site)
    return left


def place_at_jetways(
    apron: Apron, jetways: Sequence[JetwaySite], tips: Sequence[Place], sizes: Sequence[Size]
) -> None:
    """On the painted line that ends beside each jetway, or else square to the building."""
    rotundas, lead_ins = (
        np.array([place.point for place in each], complex) for each in ([j.tunnel for j in jetways], tips)
    )
    directions = np.array([tip.direction for tip in tips], complex)
    served = [site.place for site in apron.sites]
    for name, tunnel in jetways:
        if any(_serves(place.sees(tunnel.point), 45.0) for place in served):
            continue
        seen = (tunnel.point - lead_ins) / directions
        painted = [tips[i] for i in np.argsort(np.abs(seen))[:4] if _serves(complex(seen[i]), 35.0)]
        noses = [Place(tip.ahead(NOSE_M), tip.angle) for tip in painted]
        for angle in _headings(tunnel, rotundas):
            door = Place(tunnel.ahead(DOOR_OUT_M), angle)
            noses.append(Place(door.point + (DOOR_BACK_M - 1j * DOOR_LEFT_M) * door.direction, angle))
        most_m = max(_room_m(rotundas, tunnel.point, SAME_STAND_M), 20.0)
        fitting = [size for size in sizes if 11.0 < size.radius_m <= most_m and size.wanted] or sizes[:1]
        tries = (_nose_at(nose, size, name) for nose, size in product(noses, fitting[:3]))
        if _take_first(apron, (replace(site, kind="gate", is_given=True) for site in tries)):
            served.append(apron.sites[-1].place)


def place_on_paint(apron: Apron, tips: Sequence[Place], size: Size) -> None:
    """At the ends of painted lines that lead in from a taxi line, as far as such stands are wanted."""
    points = np.array([tip.point for tip in tips], complex)
    for tip in tips:
        if apron.count(size) >= size.wanted:
            return
        if _room_m(points, tip.point, LEAST_APART_M) > 0.8 * size.radius_m:
            site = _nose_at(Place(tip.ahead(NOSE_M), tip.angle), size)
            if apron.fit(site, size.radius_m) and not site.lane:
                apron.take(site)


def terminals(jetways: Sequence[JetwaySite]) -> Geometry:
    """Where buildings must be, for jetways to stand as they do: between rotundas that are near each other."""
    rotundas = np.unique([each.tunnel.point for each in jetways])
    try:
        triangles = rotundas[Delaunay(xy(rotundas)).simplices]
    except (QhullError, ValueError):  # too few, or all in a row
        return NOTHING
    short = np.abs(triangles - (following := np.roll(triangles, 1, axis=1))) < SAME_PIER_M
    walls = shapely.buffer(segments(triangles[short], following[short]), 2.0, quad_segs=1)
    return shapely.union_all([*walls, *shapely.polygons(xy(triangles[short.all(axis=1)]))])


def _take_first(apron: Apron, sites: Iterable[Site]) -> bool:
    if site := next((each for each in sites if apron.fit(each, each.size.radius_m, is_tight=True)), None):
        apron.take(site)
    return site is not None


def _nose_at(nose: Place, size: Size, name: str = "") -> Site:
    return Site(Place(nose.ahead(-size.length_m / 2), nose.angle), size, name)


def _room_m(points: Points, own: complex, least_m: float) -> float:
    """Half the way to the nearest neighbour."""
    apart_m = np.abs(points - own)
    return float(apart_m[apart_m > least_m].min(initial=math.inf)) / 2


def _serves(rotunda: complex, ahead_m: float) -> bool:
    """`rotunda` is as an aircraft sees it."""
    return 6.0 < rotunda.imag < 35.0 and ahead_m - 55.0 < rotunda.real < ahead_m


def _headings(tunnel: Place, rotundas: Points) -> Iterator[float]:
    """Of an aircraft at a jetway, the likeliest first. The rotundas beside it show the building's face."""
    near = rotundas[np.abs(rotundas - tunnel.point) < SAME_FACE_M] - tunnel.point
    usual = tunnel.angle + USUAL_TURN
    beside = near[
        (np.abs(near) > SAME_STAND_M) & (np.abs((near / cmath.rect(1.0, usual)).real) < 0.7 * np.abs(near))
    ]
    if len(beside):
        face = cmath.phase(complex((beside**2 / np.abs(beside) ** 3).sum())) / 2
        usual = min((face + math.pi / 2, face - math.pi / 2), key=lambda angle: -math.cos(angle - usual))
        yield usual
    yield from sorted((tunnel.angle + TURNS).tolist(), key=lambda angle: -math.cos(angle - usual))[:5]
