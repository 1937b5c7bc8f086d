"""Writes an airport's layout as a ground network that FlightGear loads."""

import math
from collections.abc import Container, Mapping
from contextlib import suppress
from copy import deepcopy
from itertools import pairwise
from pathlib import Path

from lxml import etree

from fgai.layout.model import AirportLayout, Stand
from fgai.layout.network import Arc
from fgai.layout.stands import HELIPAD
from stg_tools.errors import FileError
from stg_tools.files import read_bytes
from stg_tools.xml import LIMIT_BYTES, read_xml

PUSHED_M = 25.0  # beyond the first node, at the most
WIDE_M = 30.0  # such a line carries any aircraft


def groundnet_path(folder: Path, icao: str) -> Path:
    return Path(folder, "Airports", *icao[:3], f"{icao}.groundnet.xml")


def write_groundnet(airport: AirportLayout) -> bytes:
    """The stands come first, as FlightGear counts them with the nodes. Frequencies are kept from its file."""
    network, stands = airport.network, {stand.node: stand for stand in airport.stands}
    order = [
        *stands,
        *(index for index in network.nodes if index not in stands and network.neighbours[index]),
    ]
    root = etree.Element("groundnet")
    etree.SubElement(root, "version").text = "1"
    with suppress(FileError):
        root.extend(
            map(deepcopy, read_xml(Path(airport.file)).iterfind("frequencies") if airport.file else ())
        )
    root.extend(_elements(airport, {index: str(number) for number, index in enumerate(order)}, ()))
    etree.indent(root)
    return etree.tostring(root, xml_declaration=True, encoding="UTF-8") + b"\n"


def with_additions(airport: AirportLayout) -> bytes:
    """Its file, byte for byte, with what the layout has besides. Raises FileError."""
    if not airport.file:
        return write_groundnet(airport)
    head, end, tail = read_bytes(Path(airport.file), LIMIT_BYTES).rpartition(b"</groundnet")
    if not end:
        raise FileError(airport.file, None, "it has no </groundnet> in plain letters. Save it as UTF-8.")
    parts = _elements(airport, {index: str(index) for index in airport.network.nodes}, airport.lines)
    text = b"".join(etree.tostring(each, pretty_print=True) for each in parts)
    return head + (text.replace(b"\n", b"\r\n") if b"\r\n" in head else text) + end + tail


def _elements(
    airport: AirportLayout, numbers: Mapping[int, str], known: Container[int]
) -> list[etree._Element]:
    """Its stands, nodes and arcs, but for the `known` ones."""
    network, stands = airport.network, {each.node: each for each in airport.stands if each.node not in known}
    routes = {
        index: stand.pushback_route or _pushback_route(airport, stand) for index, stand in stands.items()
    }
    pushed = {frozenset(pair) for route in routes.values() for pair in pairwise(route)}
    ends = {route[-1] for route in routes.values() if route}

    def place(index: int) -> dict[str, str]:
        lat_deg, lon_deg = airport.plane.to_latlon(
            network.nodes[index].point.real, network.nodes[index].point.imag
        )
        return {"index": numbers[index], "lat": _degrees(lat_deg, "NS"), "lon": _degrees(lon_deg, "EW")}

    parkings, nodes, arcs = map(etree.Element, ("parkingList", "TaxiNodes", "TaxiWaySegments"))
    for index, stand in stands.items():
        own = {
            "type": "vtol" if stand.type == HELIPAD else stand.type,
            "name": _printable(stand.name),
            "number": "",
        }
        own |= {"heading": f"{stand.heading_deg:.2f}", "radius": f"{stand.radius_m:g}"}
        own |= {"pushBackRoute": numbers[routes[index][-1]]} if routes[index] else {}
        etree.SubElement(
            parkings, "Parking", place(index) | own, airlineCodes=_printable(",".join(stand.airlines))
        )
    for index in (each for each in numbers if each not in stands and each not in known):
        node = network.nodes[index]
        hold = "PushBack" if index in ends else _printable(node.hold)
        etree.SubElement(nodes, "node", place(index), isOnRunway=str(int(node.on_runway)), holdPointType=hold)
    for arc in (each for each in network.arcs if not all(index in known for index in each)):
        own = {"begin": numbers[arc.begin], "end": numbers[arc.end]}
        own |= {"isPushBackRoute": str(int(frozenset(arc) in pushed)), "name": ""}
        if (width_m := network.widths_m.get(arc, math.inf)) < WIDE_M:
            own["width"] = f"{max(width_m, 0.1):.1f}"
        etree.SubElement(arcs, "arc", own)
    return [parkings, nodes, arcs]


def _pushback_route(airport: AirportLayout, stand: Stand) -> tuple[int, ...]:
    """FlightGear's own traffic needs one. Where the lead-in line was worked out, it ends at the lane."""
    network, route = airport.network, [stand.node]
    while stand.node not in airport.lines or any(
        each not in airport.lines for each in network.neighbours[stand.node]
    ):
        onward = [
            each
            for each in network.successors[route[-1]]
            if each not in route and not network.nodes[each].is_stand
        ]
        if not onward or network.nodes[onward[0]].on_runway:
            break
        route.append(onward[0])
        if len(network.neighbours[route[-1]]) > 2 or abs(network.line(Arc(route[1], route[-1]))) > PUSHED_M:
            break
    return tuple(route) if len(route) > 1 else ()


def _degrees(value_deg: float, hemispheres: str) -> str:
    whole, minutes = divmod(round(abs(value_deg) * 60, 6), 60)
    return f"{hemispheres[value_deg < 0]}{whole:02.0f} {minutes:09.6f}"


def _printable(text: str) -> str:
    return "".join(filter(str.isprintable, text))
