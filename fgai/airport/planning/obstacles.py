"""What stands still on an airport, or has a stand waiting for it: no way is planned through these."""

from typing import NamedTuple

import numpy as np

from fgai.airport.planning.graph import ArcGraph
from fgai.geometry.footprint import Footprints
from fgai.geometry.points import Floats


class _Obstacle(NamedTuple):
    name: str
    footprint: Footprints
    room_m: Floats  # from each arc


class Obstacles:
    def __init__(self, graph: ArcGraph) -> None:
        self._graph = graph
        self._all: dict[object, _Obstacle] = {}
        self._joined: Footprints | None = None

    def put(self, key: object, name: str, footprint: Footprints) -> None:
        room_m = self._graph.room_m(footprint)
        self._all[key], self._joined = _Obstacle(name, footprint, room_m), None

    def take(self, key: object) -> None:
        if self._all.pop(key, None):
            self._joined = None

    def names(self) -> set[str]:
        return {obstacle.name for obstacle in self._all.values()}

    def room_m(self, own: object = None) -> Floats:
        """From each arc to the nearest obstacle but `own`."""
        room_m = np.full(len(self._graph.arcs), np.inf)
        for key, obstacle in self._all.items():
            if key is not own:
                np.minimum(room_m, obstacle.room_m, out=room_m)
        return room_m

    def on_arcs(self, arcs: list[int], within_m: float, own: object = None) -> tuple[str, int] | None:
        """An obstacle but `own` that is this near to one of the arcs, and that arc."""
        indices = np.array(arcs, np.intp)
        for key, obstacle in self._all.items() if arcs else ():
            if key is not own and (room_m := obstacle.room_m[indices]).min() < within_m:
                return obstacle.name, arcs[int(room_m.argmin())]
        return None

    def first_on(self, footprints: Footprints, own: object = None) -> tuple[str, int] | None:
        """The first obstacle but `own` that any of the outlines touches, and which one does."""
        if not self._all:
            return None
        if self._joined is None:
            self._joined = Footprints.joined([obstacle.footprint for obstacle in self._all.values()])
        keys = list(self._all)
        for index, touched in zip(*footprints.touching(self._joined), strict=True):
            if keys[touched] is not own:
                return self._all[keys[touched]].name, int(index)
        return None
