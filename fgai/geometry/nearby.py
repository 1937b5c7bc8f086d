"""Things on the map, and which of them are within a fixed distance of a place."""

from collections.abc import Iterable
from typing import Generic, TypeVar

from fgai.geometry.index import SpatialIndex
from fgai.world.geodesy import LatLon, at_sea_level

T = TypeVar("T")


class Nearby(Generic[T]):
    def __init__(self, within_m: float, items: Iterable[tuple[LatLon, T]] = ()) -> None:
        self._within_m = within_m
        self._items: list[T] = []
        self._index: SpatialIndex[int] = SpatialIndex()
        for place, item in items:
            self.add(place, item)

    def add(self, place: LatLon, item: T) -> None:
        self._index.add(len(self._items), at_sea_level(place))
        self._items.append(item)

    def at(self, place: LatLon) -> list[T]:
        """In the order in which they were added."""
        return [self._items[number] for number in self._index.within(at_sea_level(place), self._within_m)]

    def __contains__(self, place: LatLon) -> bool:
        return bool(self.at(place))
