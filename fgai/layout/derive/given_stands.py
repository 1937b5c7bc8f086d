"""Stands where something shows that one belongs: a start place, or a painted lead-in line."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from fgai.geometry.path import Place
from fgai.geometry.points import Points
from fgai.layout.derive.apron import Apron, Site
from fgai.layout.derive.needs import Size

LEAST_APART_M = 10.0  # nearer than this, two places are one stand
NOSE_M = 3.0  # beyond the end of a painted line


def place_given(apron: Apron, sites: Sequence[Site], sizes: Sequence[Size]) -> list[Site]:
    """Each as large as its neighbours and its own size allow, and turned if it must be. Gives those left."""
    points, left = np.array([site.place.point for site in sites], complex), []
    for site in sites:
        most_m = min(room_m(points, site.place.point, LEAST_APART_M), site.size.radius_m)
        fitting = [size for size in sizes if size.radius_m <= most_m] or sizes[-1:]
        turned = [
            Place(site.place.point, site.place.angle + step * math.pi / 4)
            for step in (4, 2, -2, 1, -1, 3, -3)
        ]
        tries = [*product([site.place], fitting), *((place, size) for size in fitting for place in turned)]
        if not _take_first(apron, (replace(site, place=place, size=size) for place, size in tries)):
            left.append(site)
    return left


def place_on_paint(apron: Apron, tips: Sequence[Place], size: Size) -> None:
    """At the ends of painted lines that lead in from a taxi line, as far as such stands are wanted."""
    points = np.array([tip.point for tip in tips], complex)
    for tip in tips:
        if apron.count(size) >= size.wanted:
            return
        if room_m(points, tip.point, LEAST_APART_M) > 0.8 * size.radius_m:
            site = nose_at(Place(tip.ahead(NOSE_M), tip.angle), size)
            if apron.fit(site, size.radius_m) and not site.lane:
                apron.take(site)


def _take_first(apron: Apron, sites: Iterable[Site]) -> bool:
    if site := next((each for each in sites if apron.fit(each, each.size.radius_m, is_tight=True)), None):
        apron.take(site)
    return site is not None


def nose_at(nose: Place, size: Size, name: str = "", kind: str = "") -> Site:
    return Site(Place(nose.ahead(-size.length_m / 2), nose.angle), size, name, kind, is_given=bool(kind))


def room_m(points: Points, own: complex, least_m: float) -> float:
    """Half the way to the nearest neighbour."""
    apart_m = np.abs(points - own)
    return float(apart_m[apart_m > least_m].min(initial=math.inf)) / 2
