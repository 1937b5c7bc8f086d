"""Finds an airport's files in FlightGear's scenery, and reads them."""

import re
from collections import deque
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from statistics import median
from weakref import WeakValueDictionary

from fgai.files.airport.apt_dat import LIMIT_RUNWAYS, Listing, RunwayEnd, find_listing
from fgai.files.airport.faults import fault_of
from fgai.files.airport.groundnet.reader import read_groundnet
from fgai.files.numbers import parse_coordinate, parse_number
from fgai.layout.model import AirportLayout, Fault, Runway, Threshold
from fgai.world.errors import FgaiError
from fgai.world.geodesy import LatLon, LocalPlane, course_and_distance
from stg_tools.errors import FileError
from stg_tools.files import find_file
from stg_tools.property_list import Node, read_property_list

RUNWAY_LENGTHS_M = (10.0, 15_000.0)
KEPT_AIRPORTS = 32  # the latest, beside those in use


class UnusableAirport(FgaiError):
    def __init__(self, fault: Fault) -> None:
        super().__init__(str(fault))
        self.fault = fault


class AirportFinder:
    """`finder("BIKF")` gives the airport. `scenery_roots` and `fg_root` may be changed at any time."""

    def __init__(self, scenery_roots: Iterable[Path], fg_root: Path | None = None) -> None:
        self.scenery_roots = list(scenery_roots)
        self.fg_root = fg_root
        self._cache: WeakValueDictionary[tuple[object, ...], AirportLayout] = WeakValueDictionary()
        self._latest: deque[AirportLayout] = deque(maxlen=KEPT_AIRPORTS)

    def __call__(self, icao: str) -> AirportLayout:
        icao = icao.strip().upper()
        if not re.fullmatch("[A-Z0-9]{3,8}", icao):
            raise FgaiError(f'"{icao[:40]}" is not an airport code. Write one like BIKF.')
        key = (icao, self.fg_root, *self.scenery_roots)
        if (airport := self._cache.get(key)) is None:
            try:
                airport = self._cache[key] = self._read(icao)
            except FileError as error:
                raise UnusableAirport(fault_of("unreadable", error)) from None
            self._latest.append(airport)
        return airport

    def _roots(self) -> list[Path]:
        return list(
            dict.fromkeys([*self.scenery_roots, *([self.fg_root / "Scenery"] if self.fg_root else [])])
        )

    def _find(self, icao: str, *kinds: str) -> Path | None:
        stem = "/".join(["Airports", *icao[:3], icao])
        found = (find_file(root, f"{stem}.{kind}.xml") for root in self._roots() for kind in kinds)
        return next(filter(None, found), None)

    def _read(self, icao: str) -> AirportLayout:
        faults: list[Fault] = []
        groundnet = self._find(icao, "groundnet", "parking")
        if not groundnet and self.fg_root:
            groundnet = find_file(self.fg_root, f"AI/Airports/{icao}/parking.xml")
        thresholds = _runway_nodes(self._find(icao, "threshold"), faults)
        runways = _runways(thresholds, faults)
        elevation_m = _elevation_m(thresholds)
        if elevation_m is None:
            elevation_m = _elevation_m(_runway_nodes(self._find(icao, "ils"), faults))
        incomplete = elevation_m is None if runways else groundnet or thresholds
        if incomplete and (listing := find_listing(icao, self._roots(), self.fg_root, faults)):
            runways = runways or _listed_runways(listing, faults)
            elevation_m = listing.elevation_m if elevation_m is None else elevation_m
        if groundnet:
            if not runways:
                faults.append(
                    Fault("no-runways", f"{icao} has no runway thresholds. Add {icao}.threshold.xml.")
                )
            airport = read_groundnet(icao, groundnet, runways)
            return replace(airport, elevation_m=elevation_m, faults=(*faults, *airport.faults))
        if runways:
            faults.append(
                Fault("no-groundnet", f"{icao} has no stands or taxi lines. Add {icao}.groundnet.xml.")
            )
            plane = LocalPlane(runways[0][0].position)
            return AirportLayout(icao, plane, elevation_m, runways=runways, faults=tuple(faults))
        if faults:
            raise UnusableAirport(faults[0])
        raise FgaiError(
            f"no scenery has Airports/{'/'.join(icao[:3])}/{icao}.groundnet.xml "
            f"(looked in: {', '.join(map(str, self._roots())) or 'no folder'}). "
            "Check the code, add its scenery with --scenery DIR, or fly there once with TerraSync on."
        )


def _runway_nodes(path: Path | None, faults: list[Fault]) -> list[Node]:
    try:
        nodes = read_property_list(path).all("runway") if path else []
        if len(nodes) > LIMIT_RUNWAYS:
            raise nodes[LIMIT_RUNWAYS].error(f"there are more than {LIMIT_RUNWAYS} runways. Remove some.")
        return nodes
    except FileError as error:
        faults.append(fault_of("unreadable", error))
        return []


def _text(node: Node, name: str) -> str:
    child = node.get(name)
    return "" if child is None or child.value is None else str(child.value).strip()


def _runways(nodes: list[Node], faults: list[Fault]) -> tuple[Runway, ...]:
    runways = []
    for node in nodes:
        try:
            runways.append(_runway([_end(end) for end in node.all("threshold")]))
        except ValueError as error:
            faults.append(fault_of("left-out", node.error(f"this runway is left out: {error}.")))
    return tuple(runways)


def _listed_runways(listing: Listing, faults: list[Fault]) -> tuple[Runway, ...]:
    faults += listing.faults
    runways = []
    for ends in listing.runways:
        try:
            runways.append(_runway(ends))
        except ValueError as error:
            faults.append(
                Fault("left-out", f"runway {ends[0].name} is left out: {error}.", str(listing.path))
            )
    return tuple(runways)


def _end(node: Node) -> RunwayEnd:
    position = LatLon(parse_coordinate(_text(node, "lat"), "NS"), parse_coordinate(_text(node, "lon"), "EW"))
    return RunwayEnd(_text(node, "rwy"), position, parse_number(_text(node, "displ-m") or "0"))


def _runway(ends: Sequence[RunwayEnd]) -> Runway:
    if len(ends) != 2:
        raise ValueError(f"it has {len(ends)} thresholds. Give it two")

    def threshold(here: RunwayEnd, there: RunwayEnd) -> Threshold:
        heading_deg, length_m = course_and_distance(here.position, there.position)
        if not RUNWAY_LENGTHS_M[0] <= length_m <= RUNWAY_LENGTHS_M[1]:
            raise ValueError(f"its thresholds are {length_m:.0f} m apart. Correct their positions")
        return Threshold(here.name, here.position, heading_deg, here.displaced_m)

    return threshold(*ends), threshold(*ends[::-1])


def _elevation_m(runways: list[Node]) -> float | None:
    heights_m = []
    for end in (end for runway in runways for end in runway.children):
        with suppress(ValueError):
            heights_m.append(parse_number(_text(end, "elev-m")))
    return median(heights_m) if heights_m else None
