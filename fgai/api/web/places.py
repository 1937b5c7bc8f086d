"""The page's questions about airports, and its search. None of them opens an airport in the world."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from fgai.api.web.aside import Aside
from fgai.api.web.charts import chart, point
from fgai.atc.radio import words
from fgai.files.airport.directory import Directory, Entry
from fgai.files.airport.finding import AirportFinder
from fgai.layout.model import AirportLayout
from fgai.sim.simulation import Simulation
from fgai.traffic.aircraft import TrafficAircraft
from fgai.world.entity import Entity, Vehicle
from fgai.world.geodesy import LatLon
from fgai.world.world import USER

MOST_IN_VIEW, MOST_FOUND, LONGEST_TEXT = 50, 30, 200
NEAREST_M = 200_000.0
EXACT, BEGINS, HOLDS = range(3)

Asked = Mapping[str, Any]
Match = tuple[int, dict[str, Any]]


class Places:
    def __init__(self, finder: AirportFinder, in_use: Mapping[str, AirportLayout]) -> None:
        self._in_use = in_use
        self._finder, self._aside, self._reading = finder, Aside(rest_per_s=1.0), Aside(rest_per_s=1.0)
        self._known: Directory | None = None

    async def airport(self, asked: Asked) -> dict[str, Any]:
        """Another finder reads one that is not in use, so that the world does not wait for it."""
        icao, own = str(asked["icao"]), self._finder
        if airport := self._in_use.get(icao):
            return await self._aside(lambda: chart(airport))
        return await self._reading(
            lambda: chart(AirportFinder(own.scenery_roots, own.fg_root, own.data_roots)(icao))
        )

    async def airports(self, asked: Asked) -> list[dict[str, Any]]:
        """The largest within south, west, north and east."""
        south, west, north, east = map(float, asked["bounds"])
        entries = await self._aside(lambda: self._directory().within(south, west, north, east, MOST_IN_VIEW))
        return [*map(_airport, entries)]

    async def nearest(self, asked: Asked) -> str | None:
        codes = await self._aside(lambda: self._finder.near(LatLon(*map(float, asked["at"])), NEAREST_M))
        return codes[0] if codes else None

    async def find(self, text: str, in_the_world: list[Match]) -> list[dict[str, Any]]:
        entries = await self._aside(lambda: self._directory().find(text[:LONGEST_TEXT], MOST_FOUND))
        airports = [(EXACT if _bare(each.icao) == _bare(text) else HOLDS, _airport(each)) for each in entries]
        return [
            found for _, found in sorted([*in_the_world, *airports], key=lambda each: each[0])[:MOST_FOUND]
        ]

    def _directory(self) -> Directory:
        atlas = self._finder.atlas()
        if not self._known or self._known.atlas is not atlas:
            self._known = Directory(atlas)
        return self._known


def matches(simulation: Simulation, text: str) -> Iterator[Match]:
    """Entities by name, callsign or type, and the stands of the airports in use, as `2` or `XMPL gate 2`."""
    wanted = _bare(text) or text.strip()

    def rank(*names: str) -> int | None:
        found = [each for each in (_bare(name) or name for name in names) if wanted in each]
        return min(
            (EXACT if it == wanted else BEGINS if it.startswith(wanted) else HOLDS for it in found),
            default=None,
        )

    if simulation.world.user and (found := rank(USER)) is not None:
        yield found, {"kind": "entity", "id": USER, "name": USER, "note": "you"}
    for entity in simulation.world.listed():
        kind = entity.type.name if isinstance(entity, Vehicle) else ""
        if (found := rank(*_names(entity))) is not None or rank(kind) is not None:
            name = entity.properties.get("callsign") if isinstance(entity, TrafficAircraft) else entity.id
            yield (
                HOLDS if found is None else found,
                {"kind": "entity", "id": entity.id, "name": name, "note": kind},
            )
    for icao, airport in simulation.airports.items():
        for stand in airport.stands:
            spellings = (f"{code}{word}{stand.name}" for code in ("", icao) for word in ("", "gate", "stand"))
            if (found := EXACT if rank(*spellings) == EXACT else rank(stand.name)) is not None:
                yield (
                    found,
                    {
                        "kind": "stand",
                        "name": stand.name,
                        "note": f"stand at {icao}",
                        "at": point(stand.position),
                    },
                )


def _names(entity: Entity) -> list[str]:
    """With both of a visit's callsigns, as they are written and as they are spoken."""
    if not isinstance(entity, TrafficAircraft):
        return [entity.id]
    written = [each.callsign for each in (entity.visit.arrival, entity.visit.departure) if each]
    return [entity.id, *written, *(words.callsign(each, entity.airline) for each in written)]


def _bare(text: str) -> str:
    return re.sub(r"[\W_]+", "", text.casefold())


def _airport(entry: Entry) -> dict[str, Any]:
    return {"kind": "airport", "name": entry.icao, "note": entry.name, "at": point(entry.position)}
