"""Reads an airport as its files draw it."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from fgai.files.airport.apt_chart import first_helipad
from fgai.files.airport.faults import fault_of
from fgai.files.airport.groundnet.reader import read_groundnet
from fgai.files.airport.runway_merge import merge_runways
from fgai.files.airport.runway_use import read_runway_use
from fgai.files.airport.sources import Folders, Sources
from fgai.files.airport.stations import airport_name, read_stations
from fgai.files.airport.thresholds import median_elevation_m, runway_ends, runway_nodes
from fgai.layout.model import AirportLayout, Fault, Runway
from fgai.layout.network import GroundNetwork, Node
from fgai.layout.stands import is_holding_point
from fgai.world.errors import FgaiError
from fgai.world.geodesy import LocalPlane
from stg_tools.errors import FileError

_ADD_SCENERY = "add its scenery with --scenery DIR, or fly there once with TerraSync on."


class UnusableAirport(FgaiError):
    def __init__(self, fault: Fault) -> None:
        super().__init__(str(fault))
        self.fault = fault


def read_airport(icao: str, sources: Sources, folders: Folders) -> AirportLayout:
    faults, listing = list(sources.faults), sources.listing
    thresholds = runway_nodes(sources.thresholds, faults)
    runways = merge_runways(runway_ends(thresholds, faults), listing, sources.with_localizer, faults)
    elevation_m = median_elevation_m(thresholds)
    if elevation_m is None:
        elevation_m = median_elevation_m(runway_nodes(sources.ils, faults))
    if elevation_m is None and listing:
        elevation_m = listing.elevation_m
    known = partial(replace, elevation_m=elevation_m, runway_uses=read_runway_use(sources.runway_use, faults))
    if listing:
        known = partial(known, name=airport_name(listing), stations=read_stations(listing))
    if sources.groundnets:
        if not runways:
            faults.append(Fault("no-runways", f"{icao} has no runway thresholds. Add {icao}.threshold.xml."))
        try:
            airport = _ground_network(icao, sources.groundnets, runways)
        except FileError as error:
            raise UnusableAirport(fault_of("unreadable", error)) from None
        source = "groundnet" if airport.network.arcs or not runways else "runway-only"
        return known(airport, source=source, faults=(*faults, *airport.faults))
    if runways:
        plane = LocalPlane(runways[0][0].position)
        return known(AirportLayout(icao, plane, runways=runways, faults=tuple(faults), source="runway-only"))
    if listing and (helipad := first_helipad(listing)):
        return known(AirportLayout(icao, LocalPlane(helipad), faults=tuple(faults), source="derived"))
    if faults:
        raise UnusableAirport(faults[0])
    raise FgaiError(
        f'no airport has the code "{icao}". Give its ICAO code, like BIKF for Keflavik. If that is right, '
        f"{_ADD_SCENERY} There is no Airports/{'/'.join(icao[:3])}/{icao}.groundnet.xml in "
        f"{', '.join(map(str, folders.scenery)) or 'any folder'}."
    )


def _ground_network(icao: str, files: tuple[Path, ...], runways: tuple[Runway, ...]) -> AirportLayout:
    """The first file's. If that has only stands, they are added to the first that has taxi lines."""
    first = read_groundnet(icao, files[0], runways)
    for file in () if first.network.arcs else files[1:]:
        with suppress(FileError):
            if (later := read_groundnet(icao, file, runways)).network.arcs:
                return _with_stands_of(first, later)
    return first


def _with_stands_of(other: AirportLayout, airport: AirportLayout) -> AirportLayout:
    names, nodes = {stand.name.casefold() for stand in airport.stands}, dict(airport.network.nodes)
    new = [
        stand
        for stand in other.stands
        if stand.name.casefold() not in names and not is_holding_point(stand.name)
    ]
    added = [replace(stand, node=node) for node, stand in enumerate(new, max(airport.lines) + len(nodes) + 1)]
    nodes |= {each.node: Node(complex(*airport.plane.to_xy(each.position)), is_stand=True) for each in added}
    message = f"it has no taxi lines, so those of {airport.file} are used. Add its stands to that file."
    return replace(
        airport,
        stands=(*airport.stands, *added),
        network=GroundNetwork(nodes, airport.network.arcs, airport.network.widths_m),
        faults=(Fault("stands-only", message, other.file), *airport.faults),
    )
