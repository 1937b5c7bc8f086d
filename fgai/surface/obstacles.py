"""What stands still on an airport, or has a place waiting for it: no route is planned through these."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from fgai.geometry.footprint import Footprints
from fgai.geometry.points import Floats
from fgai.surface.graph import ArcGraph


class _Obstacle(NamedTuple):
    name: str
    footprint: Footprints
    room_m: Floats | None  # from each arc


class Obstacles:
    """Each question passes over the obstacles whose name is `own`."""

    def __init__(self, graph: ArcGraph) -> None:
        self._graph = graph
        self._all: dict[object, _Obstacle] = {}
        self._joined: Footprints | None = None

    def __contains__(self, key: object) -> bool:
        return key in self._all

    def put(self, key: object, name: str, footprint: Footprints, is_aside: bool = False) -> None:
        """One that `is_aside` of the lines does not count in the choice among them."""
        room_m = None if is_aside else self._graph.room_m(footprint)
        self._all[key], self._joined = _Obstacle(name, footprint, room_m), None

    def take(self, key: object) -> None:
        if self._all.pop(key, None):
            self._joined = None

    def names(self) -> set[str]:
        return {obstacle.name for obstacle in self._all.values()}

    def near(self, point: complex, metres: float) -> Iterator[tuple[object, str, Footprints]]:
        for key, (name, footprint, _) in self._all.items():
            if abs(footprint.middles[0] - point) < metres:
                yield key, name, footprint

    def room_m(self, own: str) -> Floats:
        """From each arc to the nearest obstacle."""
        room_m = np.full(len(self._graph.arcs), np.inf)
        for obstacle in self._all.values():
            if obstacle.name != own and obstacle.room_m is not None:
                np.minimum(room_m, obstacle.room_m, out=room_m)
        return room_m

    def on_arcs(self, arcs: list[int], within_m: float, own: str) -> tuple[str, int] | None:
        """An obstacle that is this near to one of the arcs, and that arc."""
        indices = np.array(arcs, np.intp)
        for obstacle in self._all.values() if arcs else ():
            if obstacle.name == own or obstacle.room_m is None:
                continue
            if (room_m := obstacle.room_m[indices]).min() < within_m:
                return obstacle.name, arcs[int(room_m.argmin())]
        return None

    def first_on(self, footprints: Footprints, own: str) -> tuple[str, int] | None:
        """The first obstacle that any of the footprints touches, and which one does."""
        return next(self._contacts(footprints, own), None)

    def touched(self, footprints: Footprints, own: str) -> set[int]:
        """Which of the footprints touch any."""
        return {index for _, index in self._contacts(footprints, own)}

    def _contacts(self, footprints: Footprints, own: str) -> Iterator[tuple[str, int]]:
        if not self._all:
            return
        obstacles = list(self._all.values())
        self._joined = self._joined or Footprints.joined([obstacle.footprint for obstacle in obstacles])
        for index, touched in zip(*footprints.touching(self._joined), strict=True):
            if obstacles[touched].name != own:
                yield obstacles[touched].name, int(index)
