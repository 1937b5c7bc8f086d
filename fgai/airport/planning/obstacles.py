"""What stands still on an airport, or has a stand waiting for it: no way is planned through these."""

from typing import NamedTuple

import numpy as np

from fgai.airport.geometry.outline import Outlines
from fgai.airport.geometry.points import Floats
from fgai.airport.planning.graph import ArcGraph


class _Obstacle(NamedTuple):
    name: str
    outline: Outlines
    room_m: Floats  # from each arc


class Obstacles:
    def __init__(self, graph: ArcGraph) -> None:
        self._graph = graph
        self._all: dict[object, _Obstacle] = {}
        self._joined: Outlines | None = None

    def put(self, key: object, name: str, outline: Outlines) -> None:
        room_m = self._graph.room_m(outline)
        self._all[key], self._joined = _Obstacle(name, outline, room_m), None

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

    def first_on(self, outlines: Outlines, own: object = None) -> tuple[str, int] | None:
        """The first obstacle but `own` that any of the outlines touches, and which one does."""
        if not self._all:
            return None
        if self._joined is None:
            self._joined = Outlines.joined([obstacle.outline for obstacle in self._all.values()])
        keys = list(self._all)
        for index, touched in zip(*outlines.touching(self._joined), strict=True):
            if keys[touched] is not own:
                return self._all[keys[touched]].name, int(index)
        return None
