"""Finds what is near a place, at a cost that does not depend on what is elsewhere."""

from collections.abc import Iterable, Iterator
from typing import Generic, TypeVar

from fgai.scenery.index import SphereIndex, earth_centred
from fgai.world.geodesy import LatLon, distance_m
from fgai.world.track import Pose

T = TypeVar("T")


class Nearby(Generic[T]):
    def __init__(self, within_m: float, items: Iterable[tuple[LatLon, T]] = ()) -> None:
        self._within_m = within_m
        self._items: list[tuple[LatLon, T]] = []
        self._index: SphereIndex[int] = SphereIndex()
        for place, item in items:
            self.add(place, item)

    def add(self, place: LatLon, item: T) -> None:
        self._index.add(len(self._items), earth_centred(Pose(*place, 0.0, 0.0)), self._within_m)
        self._items.append((place, item))

    def at(self, place: LatLon) -> Iterator[T]:
        """In the order of their adding."""
        close = (self._items[number] for number in self._index.near(earth_centred(Pose(*place, 0.0, 0.0))))
        return (item for other, item in close if distance_m(place, other) < self._within_m)

    def __contains__(self, place: LatLon) -> bool:
        return any(True for _ in self.at(place))
