"""What ships and vehicles know of each other."""

from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from fgai.geometry.index import SpatialIndex
from fgai.world.entity import Entity, Vehicle
from fgai.world.geodesy import LatLon, at_sea_level
from fgai.world.track import Track
from fgai.world.world import World

REFRESH_S = 5.0
SPARE_M = 1000.0  # for the length of a ship, and for how far it has moved since it was filed


class StationClaim(NamedTuple):
    """The place that a follower has taken."""

    leader: Entity
    place: complex  # metres forward + 1j * metres right


class SurfaceTraffic:
    def __init__(self, world: World) -> None:
        self.world = world
        self.watches: dict[Vehicle, object] = {}  # whose the claims below are
        self.berths: dict[Vehicle, LatLon] = {}  # where a unit is about to stop
        self.stations: dict[Vehicle, StationClaim] = {}
        self.may_touch: dict[Vehicle, str] = {}
        self.evasions: dict[Vehicle, tuple[Track, float]] = {}  # and until when each is kept to
        self._index: SpatialIndex[Vehicle] = SpatialIndex()
        self._filed_s = -inf
        world.on_remove.append(self._forget)

    def file(self, unit: Vehicle) -> None:
        """Make a unit known to the others before the next refresh would."""
        if unit.track and unit not in self._index:
            self._index.add(unit, at_sea_level(unit.track.at(self.world.now_s).position))

    def release(self, unit: Vehicle) -> None:
        for claims in (self.watches, self.may_touch, self.berths, self.stations):
            claims.pop(unit, None)

    def near(self, place: LatLon, reach_m: float) -> Iterator[Vehicle]:
        """All units within reach, and some that are a little further off, with about the nearest first."""
        if self.world.now_s >= self._filed_s + REFRESH_S:
            self._index, self._filed_s = SpatialIndex(), self.world.now_s
            for unit in self.world.all(Vehicle):
                if not unit.type.flies:
                    self.file(unit)
            self.evasions = {unit: each for unit, each in self.evasions.items() if unit in self._index}
        return (unit for _, unit in self._index.nearest_first(at_sea_level(place), reach_m + SPARE_M))

    def _forget(self, entity: Entity) -> None:
        if isinstance(entity, Vehicle) and entity in self._index:
            self._index.remove(entity)
            self.evasions.pop(entity, None)
