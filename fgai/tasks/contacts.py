"""Where the units of each country are, found at most once a second for all that look for targets."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from fgai.scenery.index import Point, SphereIndex, earth_centred
from fgai.world.entity import Entity, Vehicle
from fgai.world.world import World

COUNTRY = "country"
DRIFT = 0.2  # an index serves until a unit has moved this part of its radius

Points = NDArray[np.float64]
_Sort = tuple[str, str, str | None]  # country, category and role


def country_of(entity: Entity) -> str:
    """In upper case; empty if it has none."""
    return str(entity.properties.get(COUNTRY, "")).strip().upper()


@dataclass(slots=True)
class Record:
    """What a unit remembers from one task to the next."""

    loaded_s: float = -math.inf  # when it can fire again
    fired_on_s: dict[Entity, float] = field(default_factory=dict)  # by whom, and when last
    given_up_s: dict[Entity, float] = field(default_factory=dict)  # whom it could not catch, and when


class Squad:
    """The units of one country, category and role, where they were when it was last asked for."""

    def __init__(self, country: str, units: list[Vehicle]) -> None:
        self.country, self.units = country, units
        self.type = units[0].type  # of one of them
        self._due_s: float | None = None  # the time that the points should be for, if they are not yet
        self._points = np.empty((0, 3))
        self._indexes: dict[float, tuple[SphereIndex[int], Points]] = {}  # with the points as indexed

    def outdate(self, now_s: float) -> None:
        self._due_s = now_s

    def near(self, point: Point, reach_m: float) -> Iterator[tuple[float, Vehicle]]:
        """With their distances, the nearest first."""
        rows = np.fromiter(self._index(reach_m).near(point), int)
        if len(rows):
            metres = np.linalg.norm(self._points[rows] - point, axis=1)
            for place in metres.argsort(kind="stable"):
                if metres[place] > reach_m:
                    break
                yield float(metres[place]), self.units[rows[place]]

    def _index(self, reach_m: float) -> SphereIndex[int]:
        if (time_s := self._due_s) is not None:
            self._due_s = None
            self._points = np.array([earth_centred(u.track.at(time_s)) for u in self.units if u.track])
            for radius_m, (_, indexed) in list(self._indexes.items()):
                if np.linalg.norm(self._points - indexed, axis=1).max() > DRIFT * radius_m:
                    del self._indexes[radius_m]
        # A power of two, so that like ranges share an index.
        radius_m = 2.0 ** math.ceil(math.log2(max(reach_m, 1.0) / (1 - DRIFT)))
        if radius_m not in self._indexes:
            index: SphereIndex[int] = SphereIndex()
            for row, (x, y, z) in enumerate(self._points.tolist()):
                index.add(row, (x, y, z), radius_m)
            self._indexes[radius_m] = index, self._points
        return self._indexes[radius_m][0]


class Contacts:
    """It costs nothing in a second in which nobody looks."""

    def __init__(self, world: World) -> None:
        self._world = world
        self.destroyed: set[str] = set()  # the casefolded IDs of units and groups, until one is used again
        self._military: dict[Vehicle, None] = {}
        self._records: dict[Entity, Record] = {}
        self._squads: dict[_Sort, Squad] = {}
        self._second: int | None = None

    def greet(self, entity: Entity) -> None:
        self.destroyed.discard(entity.id.casefold())
        if isinstance(entity, Vehicle) and entity.type.role:
            self._military[entity] = None

    def forget(self, entity: Entity) -> None:
        self._records.pop(entity, None)
        if isinstance(entity, Vehicle):
            self._military.pop(entity, None)

    def record(self, entity: Entity) -> Record:
        if entity not in self._records:
            self._records[entity] = Record()
        return self._records[entity]

    def squads(self) -> Iterable[Squad]:
        """Up to a second old, so a unit in one may have gone since."""
        now_s = self._world.now_s
        if self._second != math.floor(now_s):
            self._second = math.floor(now_s)
            sorts: dict[_Sort, list[Vehicle]] = {}
            for unit in self._military:
                if unit.track and (country := country_of(unit)):
                    sorts.setdefault((country, unit.type.category, unit.type.role), []).append(unit)
            before, self._squads = self._squads, {}
            for key, units in sorts.items():
                kept = key in before and before[key].units == units
                self._squads[key] = before[key] if kept else Squad(key[0], units)
                self._squads[key].outdate(now_s)
        return self._squads.values()
