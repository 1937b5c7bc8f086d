"""Finds airports in FlightGear's scenery and apt.dat, by code or by place, and reads them."""

import re
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from weakref import WeakKeyDictionary, WeakValueDictionary

from fgai.files.airport.atlas import NEAR_M, Atlas
from fgai.files.airport.completion import completed
from fgai.files.airport.jetways import others
from fgai.files.airport.reading import read_airport
from fgai.files.airport.sources import (
    AROUND_RUNWAYS_M,
    Folders,
    Sources,
    Surroundings,
    find_sources,
    find_surroundings,
)
from fgai.files.cache import cached
from fgai.files.resources import PROPERTY_LISTS
from fgai.files.stamps import Stamps
from fgai.files.types import built_in_types
from fgai.jetways.fitting.fitter import Given
from fgai.layout.model import AirportLayout
from fgai.world.errors import FgaiError
from fgai.world.geodesy import LatLon
from fgai.world.track import Pose

KEPT_AIRPORTS = 32  # the latest, beside those in use
OWNER_WITHIN_M = 15_000.0


class AirportFinder:
    """`finder("BIKF")` gives the airport: the same object each time, until the airport's files change.

    Any thread may call it, and its folders may be changed at any time.
    """

    def __init__(
        self,
        scenery_roots: Iterable[Path],
        fg_root: Path | None = None,
        data_roots: Iterable[Path] = (),
        as_drawn: bool = False,
    ) -> None:
        """`as_drawn` leaves out the lines and stands that would be worked out."""
        self._as_drawn = as_drawn
        self.scenery_roots = list(scenery_roots)
        self.fg_root = fg_root
        self.data_roots = list(data_roots)  # FlightGear's other data folders, which may have timetables
        self._lock = threading.Lock()
        self._airports: WeakValueDictionary[str, AirportLayout] = WeakValueDictionary()
        self._origins: WeakKeyDictionary[AirportLayout, tuple[object, Stamps, object]] = WeakKeyDictionary()
        self._latest: deque[AirportLayout] = deque(maxlen=KEPT_AIRPORTS)
        self._atlas: Atlas | None = None

    @property
    def folders(self) -> Folders:
        own = [self.fg_root / "Scenery"] if self.fg_root else []
        return Folders(tuple(dict.fromkeys([*self.scenery_roots, *own])), self.fg_root)

    @property
    def data_folders(self) -> tuple[Path, ...]:
        """All that may have timetables and liveries, FlightGear's own last."""
        return (*self.scenery_roots, *self.data_roots, *filter(None, [self.fg_root]))

    def __call__(self, icao: str) -> AirportLayout:
        icao = icao.strip().upper()
        if not re.fullmatch("[A-Z0-9]{3,8}", icao):
            raise FgaiError(f'"{icao[:40]}" is not an airport code. Write one like BIKF.')
        with self._lock:
            folders, data, airport, before = self.folders, self.data_folders, self._airports.get(icao), None
            if airport:
                searched, stamps, before = self._origins[airport]
                if searched == (folders, data) and not stamps.have_changed():
                    return airport
            sources = find_sources(icao, folders, stamps := Stamps())
            drawn = cache(partial(read_airport, icao, sources, folders))
            around = None if self._as_drawn else self._surroundings(icao, sources, drawn, stamps)
            if not airport or (sources, around) != before:
                read = _completed(icao, sources, around, folders, drawn) if around else drawn()
                airport = self._airports[icao] = airport if airport and _is_same(airport, read) else read
                self._latest.append(airport)
            self._origins[airport] = (folders, data), stamps, (sources, around)
            return airport

    def with_jetways(
        self, icao: str, jetways: Sequence[Given], groundnet: Path | None = None, on_trust: bool = False
    ) -> AirportLayout:
        """As it will be with these jetways in place of any that stand there, and with that ground network.

        `on_trust` makes stands for them even if apt.dat does not have the airport.
        """
        sources = find_sources(icao, self.folders, Stamps())
        sources = sources._replace(groundnets=(groundnet,)) if groundnet else sources
        drawn = read_airport(icao, sources, self.folders)
        around = self._surroundings(icao, sources, lambda: drawn, Stamps())
        listed = (*jetways, *others(around.listed, jetways))
        around = around._replace(jetways=tuple(others(around.jetways, jetways)), listed=listed)
        return completed(drawn, sources, around, self.folders, built_in_types(), on_trust)

    def _surroundings(
        self, icao: str, sources: Sources, drawn: Callable[[], AirportLayout], stamps: Stamps
    ) -> Surroundings:
        ends = [
            end.position for each in (sources.listing.runways if sources.listing else ()) for end in each.ends
        ]
        return find_surroundings(icao, ends or [drawn().position], self.folders, self.data_folders, stamps)

    def near(self, position: LatLon, within_m: float = NEAR_M) -> list[str]:
        """The codes of the airports whose runways or ground network come that near, the nearest first."""
        return self.atlas().near(position, within_m)

    def atlas(self) -> Atlas:
        with self._lock:
            if not self._atlas or not self._atlas.is_current(self.folders):
                self._atlas = Atlas(self.folders)
            return self._atlas

    def owner(self, pose: Pose) -> AirportLayout | None:
        """The nearest airport that has a verdict on the jetway that is placed there."""
        for icao in self.near(pose.position, AROUND_RUNWAYS_M):
            with suppress(FgaiError):
                if (airport := self(icao)).jetway_at(pose):
                    return airport
        return None

    def with_stands_near(self, position: LatLon) -> Iterator[AirportLayout]:
        """The airports that a jetway at `position` may belong to, the nearest first."""
        for icao in self.near(position, OWNER_WITHIN_M):
            with suppress(FgaiError):
                if (airport := self(icao)).stands:
                    yield airport


def _completed(
    icao: str, sources: Sources, around: Surroundings, folders: Folders, drawn: Callable[[], AirportLayout]
) -> AirportLayout:
    def work() -> AirportLayout:
        return completed(drawn(), sources, around, folders, built_in_types())

    if not (sources.listing or around.tiles or around.listed):
        return drawn()

    # Its jetways name files in this copy of fgai.
    key = icao, sources.groundnets[:1], sources.thresholds, sources.listing and sources.listing.path
    return cached("layouts", (key, PROPERTY_LISTS), (sources, around), work)


def _is_same(one: AirportLayout, other: AirportLayout) -> bool:
    """New scenery round an airport seldom changes it, and then its traffic is to go on."""

    def facts(each: AirportLayout) -> tuple[object, ...]:
        lines = each.network.nodes, each.network.arcs, each.network.widths_m
        return (
            *lines,
            each.stands,
            each.runways,
            each.runway_uses,
            each.elevation_m,
            each.faults,
            each.file,
            each.jetways,
        )

    return facts(one) == facts(other)
