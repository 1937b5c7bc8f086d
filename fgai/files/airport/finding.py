"""Finds airports in FlightGear's scenery and apt.dat, by code or by place, and reads them."""

import re
import threading
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from weakref import WeakKeyDictionary, WeakValueDictionary

from fgai.files.airport.atlas import NEAR_M, Atlas
from fgai.files.airport.faults import fault_of
from fgai.files.airport.groundnet.reader import read_groundnet
from fgai.files.airport.runway_merge import merge_runways
from fgai.files.airport.sources import Folders, Sources, find_sources
from fgai.files.airport.thresholds import median_elevation_m, runway_ends, runway_nodes
from fgai.files.stamps import Stamps
from fgai.layout.model import AirportLayout, Fault
from fgai.world.errors import FgaiError
from fgai.world.geodesy import LatLon, LocalPlane
from stg_tools.errors import FileError

KEPT_AIRPORTS = 32  # the latest, beside those in use
OWNER_WITHIN_M = 15_000.0

_ADD_SCENERY = "add its scenery with --scenery DIR, or fly there once with TerraSync on."


class UnusableAirport(FgaiError):
    def __init__(self, fault: Fault) -> None:
        super().__init__(str(fault))
        self.fault = fault


class AirportFinder:
    """`finder("BIKF")` gives the airport: the same object each time, until the airport's files change.

    Any thread may call it, and its folders may be changed at any time.
    """

    def __init__(
        self, scenery_roots: Iterable[Path], fg_root: Path | None = None, data_roots: Iterable[Path] = ()
    ) -> None:
        self.scenery_roots = list(scenery_roots)
        self.fg_root = fg_root
        self.data_roots = list(data_roots)  # FlightGear's other data folders, which may have timetables
        self._lock = threading.Lock()
        self._airports: WeakValueDictionary[str, AirportLayout] = WeakValueDictionary()
        self._origins: WeakKeyDictionary[AirportLayout, tuple[Folders, Stamps, Sources]] = WeakKeyDictionary()
        self._latest: deque[AirportLayout] = deque(maxlen=KEPT_AIRPORTS)
        self._atlas: Atlas | None = None

    @property
    def folders(self) -> Folders:
        own = [self.fg_root / "Scenery"] if self.fg_root else []
        return Folders(tuple(dict.fromkeys([*self.scenery_roots, *own])), self.fg_root)

    def __call__(self, icao: str) -> AirportLayout:
        icao = icao.strip().upper()
        if not re.fullmatch("[A-Z0-9]{3,8}", icao):
            raise FgaiError(f'"{icao[:40]}" is not an airport code. Write one like BIKF.')
        with self._lock:
            folders, airport, before = self.folders, self._airports.get(icao), None
            if airport:
                searched, stamps, before = self._origins[airport]
                if searched == folders and not stamps.have_changed():
                    return airport
            sources = find_sources(icao, folders, stamps := Stamps())
            if not airport or sources != before:
                airport = self._airports[icao] = _read(icao, sources, folders)
                self._latest.append(airport)
            self._origins[airport] = folders, stamps, sources
            return airport

    def near(self, position: LatLon, within_m: float = NEAR_M) -> list[str]:
        """The codes of the airports whose runways or ground network come that near, the nearest first."""
        return self.atlas().near(position, within_m)

    def atlas(self) -> Atlas:
        with self._lock:
            if not self._atlas or not self._atlas.is_current(self.folders):
                self._atlas = Atlas(self.folders)
            return self._atlas

    def with_stands_near(self, position: LatLon) -> Iterator[AirportLayout]:
        """The airports that a jetway at `position` may belong to, the nearest first."""
        for icao in self.near(position, OWNER_WITHIN_M):
            with suppress(FgaiError):
                if (airport := self(icao)).stands:
                    yield airport


def _read(icao: str, sources: Sources, folders: Folders) -> AirportLayout:
    faults, listing = list(sources.faults), sources.listing
    thresholds = runway_nodes(sources.thresholds, faults)
    runways = merge_runways(runway_ends(thresholds, faults), listing, sources.with_localizer, faults)
    elevation_m = median_elevation_m(thresholds)
    if elevation_m is None:
        elevation_m = median_elevation_m(runway_nodes(sources.ils, faults))
    if elevation_m is None and listing:
        elevation_m = listing.elevation_m
    if sources.groundnet:
        if not runways:
            faults.append(Fault("no-runways", f"{icao} has no runway thresholds. Add {icao}.threshold.xml."))
        try:
            airport = read_groundnet(icao, sources.groundnet, runways)
        except FileError as error:
            raise UnusableAirport(fault_of("unreadable", error)) from None
        return replace(airport, elevation_m=elevation_m, faults=(*faults, *airport.faults))
    if runways:
        cure = f"Add {icao}.groundnet.xml" + ("." if sources.thresholds else f", {_ADD_SCENERY}")
        faults.append(Fault("no-groundnet", f"{icao} has no stands or taxi lines. {cure}"))
        plane = LocalPlane(runways[0][0].position)
        return AirportLayout(icao, plane, elevation_m, runways=runways, faults=tuple(faults))
    if faults:
        raise UnusableAirport(faults[0])
    raise FgaiError(
        f"no scenery has Airports/{'/'.join(icao[:3])}/{icao}.groundnet.xml "
        f"(looked in: {', '.join(map(str, folders.scenery)) or 'no folder'}). Check the code, {_ADD_SCENERY}"
    )
