"""Reads ICAO.threshold.xml, and the elevations in ICAO.ils.xml."""

from contextlib import suppress
from pathlib import Path
from statistics import median

from fgai.files.airport.apt_dat import LIMIT_RUNWAYS, RunwayEnd
from fgai.files.airport.faults import fault_of
from fgai.files.numbers import parse_coordinate, parse_number
from fgai.layout.model import Fault
from fgai.world.geodesy import LatLon, distance_m
from stg_tools.errors import FileError
from stg_tools.property_list import Node, read_property_list

RUNWAY_LENGTHS_M = (10.0, 15_000.0)

Ends = tuple[RunwayEnd, RunwayEnd]


def runway_nodes(path: Path | None, faults: list[Fault]) -> list[Node]:
    try:
        nodes = read_property_list(path).all("runway") if path else []
        if len(nodes) > LIMIT_RUNWAYS:
            raise nodes[LIMIT_RUNWAYS].error(f"there are more than {LIMIT_RUNWAYS} runways. Remove some.")
        return nodes
    except FileError as error:
        faults.append(fault_of("unreadable", error))
        return []


def runway_ends(nodes: list[Node], faults: list[Fault]) -> list[Ends]:
    runways = []
    for node in nodes:
        try:
            if len(ends := [_end(end) for end in node.all("threshold")]) != 2:
                raise ValueError(f"it has {len(ends)} thresholds. Give it two")
            check_length((ends[0], ends[1]))
            runways.append((ends[0], ends[1]))
        except ValueError as error:
            faults.append(fault_of("left-out", node.error(f"this runway is left out: {error}.")))
    return runways


def check_length(ends: Ends) -> None:
    length_m = distance_m(ends[0].position, ends[1].position)
    if not RUNWAY_LENGTHS_M[0] <= length_m <= RUNWAY_LENGTHS_M[1]:
        raise ValueError(f"its thresholds are {length_m:.0f} m apart. Correct their positions")


def median_elevation_m(runways: list[Node]) -> float | None:
    heights_m = [_number(end, "elev-m") for runway in runways for end in runway.children]
    known_m = [height_m for height_m in heights_m if height_m is not None]
    return median(known_m) if known_m else None


def _end(node: Node) -> RunwayEnd:
    position = LatLon(parse_coordinate(_text(node, "lat"), "NS"), parse_coordinate(_text(node, "lon"), "EW"))
    displaced_m = parse_number(_text(node, "displ-m") or "0")
    return RunwayEnd(_text(node, "rwy"), position, displaced_m, _number(node, "hdg-deg"))


def _text(node: Node, name: str) -> str:
    child = node.get(name)
    return "" if child is None or child.value is None else str(child.value).strip()


def _number(node: Node, name: str) -> float | None:
    with suppress(ValueError):
        return parse_number(_text(node, name))
    return None
