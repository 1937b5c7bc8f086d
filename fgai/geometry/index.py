"""Finds the things near a point, at a cost that hardly depends on the things elsewhere."""

import heapq
import math
from collections.abc import Hashable, Iterable, Iterator
from operator import itemgetter
from typing import Generic, NamedTuple, TypeVar

from scipy.spatial import cKDTree

from fgai.world.geodesy import Point

T = TypeVar("T", bound=Hashable)

MOST_UNFILED = 32  # things that are measured one by one, so that adding one does not rebuild the trees
FIRST_NEAREST = 4  # most searches for the nearest end by then


class _Sphere(NamedTuple):
    centre: Point
    radius_m: float
    serial: int


class SpatialIndex(Generic[T]):
    """Points or spheres, in three dimensions.

    >>> index = SpatialIndex([("tower", (0.0, 0.0, 0.0)), ("hangar", (300.0, 0.0, 0.0))])
    >>> index.within((250.0, 0.0, 0.0), 100.0)
    ['hangar']
    """

    def __init__(self, points: Iterable[tuple[T, Point]] = ()) -> None:
        self._spheres = {item: _Sphere(point, 0.0, serial) for serial, (item, point) in enumerate(points)}
        self._serial = len(self._spheres)
        self._unfiled = dict.fromkeys(self._spheres)
        self._removed = 0
        self._trees: list[tuple[cKDTree, list[T], float]] = []  # with their things and their largest radius

    def __len__(self) -> int:
        return len(self._spheres)

    def __contains__(self, item: T) -> bool:
        return item in self._spheres

    def add(self, item: T, centre: Point, radius_m: float = 0.0) -> None:
        self._spheres[item] = _Sphere(centre, radius_m, self._serial)
        self._unfiled[item] = None
        self._serial += 1

    def remove(self, item: T) -> None:
        del self._spheres[item]
        self._unfiled.pop(item, None)
        self._removed += 1

    def within(self, point: Point, reach_m: float = 0.0) -> list[T]:
        """The things that come within reach of the point, in the order in which they were added."""
        self._tidy()
        candidates = set(self._unfiled)
        for tree, items, radius_m in self._trees:
            candidates.update(items[row] for row in tree.query_ball_point(point, reach_m + radius_m))
        found = [
            (sphere.serial, item)
            for item in candidates
            if (sphere := self._spheres.get(item))
            and math.dist(point, sphere.centre) <= reach_m + sphere.radius_m
        ]
        return [item for _, item in sorted(found)]

    def nearest_first(self, point: Point, reach_m: float) -> Iterator[tuple[float, T]]:
        """The things whose centres are within reach, with their distances. For an index of points."""
        self._tidy()
        unfiled = [(math.dist(point, self._spheres[item].centre), item) for item in self._unfiled]
        near = sorted((each for each in unfiled if each[0] < reach_m), key=itemgetter(0))
        return heapq.merge(near, self._filed_nearest_first(point, reach_m), key=itemgetter(0))

    def _filed_nearest_first(self, point: Point, reach_m: float) -> Iterator[tuple[float, T]]:
        for tree, items, _ in self._trees:
            seen: set[int] = set()
            count = FIRST_NEAREST
            while len(seen) < len(items):
                distances_m, rows = tree.query(point, count, distance_upper_bound=reach_m)
                for metres, row in zip(distances_m.tolist(), rows.tolist(), strict=True):
                    if row == len(items):
                        return
                    if row not in seen:
                        seen.add(row)
                        if (item := items[row]) in self._spheres and item not in self._unfiled:
                            yield metres, item
                count *= 8

    def _tidy(self) -> None:
        """Spheres of like size share a tree, so that one huge sphere does not widen every search."""
        if len(self._unfiled) <= MOST_UNFILED and self._removed <= len(self._spheres):
            return
        sizes: dict[int, list[T]] = {}
        for item, sphere in self._spheres.items():
            sizes.setdefault(math.frexp(sphere.radius_m)[1], []).append(item)
        self._trees = []
        for items in sizes.values():
            centres, radii_m, _ = zip(*map(self._spheres.__getitem__, items), strict=True)
            self._trees.append((cKDTree(centres), items, max(radii_m)))
        self._unfiled, self._removed = {}, 0
