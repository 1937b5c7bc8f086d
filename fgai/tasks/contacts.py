"""Where the units of each country are, found at most once a second for all that look for targets."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from fgai.geometry.index import SpatialIndex
from fgai.world.entity import Entity, Vehicle
from fgai.world.geodesy import Point
from fgai.world.world import World

COUNTRY = "country"
GRUDGE_S = 120.0  # how long a shot may be answered
SULK_S = 300.0  # how long a target that could not be caught is left alone, unless it comes in range

_Sort = tuple[str, str, str | None]  # country, category and role


def country_of(entity: Entity) -> str:
    """In upper case; empty if it has none."""
    return str(entity.properties.get(COUNTRY, "")).strip().upper()


class Lately:
    """Other entities, each remembered for a while after it was last noted."""

    __slots__ = ("_kept_s", "_times_s")

    def __init__(self, kept_s: float) -> None:
        self._kept_s = kept_s
        self._times_s: dict[Entity, float] = {}  # the oldest first

    def note(self, other: Entity, now_s: float) -> None:
        self._times_s.pop(other, None)
        self._times_s[other] = now_s
        while not self.holds(oldest := next(iter(self._times_s)), now_s):
            del self._times_s[oldest]

    def holds(self, other: Entity, now_s: float) -> bool:
        return now_s <= self._times_s.get(other, -math.inf) + self._kept_s

    def all(self, now_s: float) -> list[Entity]:
        return [other for other in self._times_s if self.holds(other, now_s)]


@dataclass(slots=True)
class Record:
    """What a unit remembers from one task to the next."""

    loaded_s: float = -math.inf  # when it can fire again
    fired_on_by: Lately = field(default_factory=lambda: Lately(GRUDGE_S))
    given_up: Lately = field(default_factory=lambda: Lately(SULK_S))


class Squad:
    """The units of one country, category and role, and where they were at one time."""

    def __init__(self, country: str, units: list[Vehicle], time_s: float) -> None:
        self.country, self.units = country, units
        self.type = units[0].type  # of one of them
        self._time_s = time_s
        self._nearby: SpatialIndex[Vehicle] | None = None

    def near(self, point: Point, reach_m: float) -> Iterator[tuple[float, Vehicle]]:
        """With their distances, the nearest first."""
        if self._nearby is None:
            self._nearby = SpatialIndex(
                (unit, unit.track.at(self._time_s).point) for unit in self.units if unit.track
            )
        return self._nearby.nearest_first(point, reach_m)


class Contacts:
    """It costs nothing in a second in which nobody looks."""

    def __init__(self, world: World) -> None:
        self._world = world
        self.on_fired_at: list[Callable[[Vehicle, Vehicle], None]] = []  # with the target, and who fires
        self._military: dict[Vehicle, None] = {}
        self._records: dict[Entity, Record] = {}
        self._squads: list[Squad] = []
        self._second: int | None = None

    def greet(self, entity: Entity) -> None:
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
            self._squads = [Squad(country, units, now_s) for (country, _, _), units in sorts.items()]
        return self._squads
