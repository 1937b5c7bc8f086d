"""Where the units of each country are, found at most once a second for all that look for targets."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from fgai.scenery.index import Point, earth_centred
from fgai.world.entity import Entity, Vehicle
from fgai.world.nearby import Nearby
from fgai.world.world import World

COUNTRY = "country"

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
    """The units of one country, category and role, and where they were at one time."""

    def __init__(self, country: str, units: list[Vehicle], time_s: float) -> None:
        self.country, self.units = country, units
        self.type = units[0].type  # of one of them
        self._time_s = time_s
        self._nearby: Nearby[Vehicle] | None = None

    def near(self, point: Point, reach_m: float) -> Iterator[tuple[float, Vehicle]]:
        """With their distances, the nearest first."""
        if self._nearby is None:
            points = [earth_centred(unit.track.at(self._time_s)) for unit in self.units if unit.track]
            self._nearby = Nearby(self.units, points)
        return self._nearby.nearest_first(point, reach_m)


class Contacts:
    """It costs nothing in a second in which nobody looks."""

    def __init__(self, world: World) -> None:
        self._world = world
        self.destroyed: set[str] = set()  # the casefolded IDs of units and groups, until one is used again
        self._military: dict[Vehicle, None] = {}
        self._records: dict[Entity, Record] = {}
        self._squads: list[Squad] = []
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
            self._squads = [Squad(country, units, now_s) for (country, _, _), units in sorts.items()]
        return self._squads
