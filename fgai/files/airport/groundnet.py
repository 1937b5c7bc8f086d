"""Reads a groundnet.xml or parking.xml. A bad element is left out, and listed with its line."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise, product
from pathlib import Path
from statistics import median_low

import networkx as nx
import numpy as np

from fgai.airport.geometry.points import nearest_on_segments
from fgai.airport.model import Airport, Fault, Runway, Stand
from fgai.airport.network import Arc, GroundNetwork, Node
from fgai.airport.taxiing.routing import MAX_TURN, turn
from fgai.files.airport.groundnet_curves import missing_curves
from fgai.files.airport.groundnet_repairs import GAP_M, near_miss, wrong_headings
from fgai.world.geodesy import LatLon, LocalPlane
from stg_tools.errors import FileError
from stg_tools.xml import line_of, read_xml

MAX_RADIUS_M = 20_000.0  # of an airport
SAME_PLACE_M = 0.5
SPIKE_WIDTH_M = 12.0
HALF_RUNWAY_M = 22.0
DEFAULT_STAND_RADIUS_M = 20.0
MAX_JOINS = 30


def parse_coordinate(text: str, hemispheres: str) -> float:
    """Degrees from `N63 59.726`, `W-3 -20.793`, `63 59 43.6 N` or `-22.6`. `hemispheres` is NS or EW."""
    clean = text.strip().upper().replace(",", ".")
    letters = re.sub(r"[\d\s.:°'\"+-]", "", clean)
    parts = re.findall(r"[\d.]+", clean)
    at_an_end = clean.startswith(letters) or clean.endswith(letters)
    if letters in ("", *hemispheres) and at_an_end and 1 <= len(parts) <= 3:
        numbers = [parse_number(part) for part in parts]
        degrees = sum(number / 60**place for place, number in enumerate(numbers))
        if max(numbers[1:], default=0) <= 60 and degrees <= (90 if hemispheres == "NS" else 180):
            # Some editors write a minus as well as the S or W.
            return -degrees if letters == hemispheres[1] or "-" in clean else degrees
    raise ValueError(f'"{text[:40]}" is not a coordinate. Write it like "{hemispheres[0]}63 59.726"')


def parse_number(text: str) -> float:
    try:
        number = float(text.replace(",", "."))
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise ValueError(f'"{text[:40]}" is not a number. Write one like 12.5')
    return number


def fault_of(code: str, error: FileError, position: LatLon | None = None) -> Fault:
    return Fault(code, error.message, str(error.file), error.line, position)


class _Element:
    """An element's attributes, in any letter case."""

    def __init__(self, tag: str, line: int | None, attributes: dict[str, str]) -> None:
        self.tag, self.line, self._attributes = tag, line, attributes

    def text(self, name: str, default: str | None = None) -> str:
        text = self._attributes.get(name.lower(), "").strip() or default
        if text is None:
            raise ValueError(f"it has no {name}. Add it")
        return text

    def index(self, name: str) -> int:
        if not re.fullmatch(r"-?[0-9]{1,12}", text := self.text(name)):
            raise ValueError(f'{name}="{text[:40]}" is not an index. Write a whole number')
        return int(text)

    def flag(self, name: str) -> bool:
        return self.text(name, "0").lower() not in ("0", "false", "no")

    def position(self) -> LatLon:
        return LatLon(parse_coordinate(self.text("lat"), "NS"), parse_coordinate(self.text("lon"), "EW"))


class GroundnetReader:
    """Raises FileError only if the file as a whole is unusable."""

    def __init__(self, path: Path, runways: Sequence[Runway]) -> None:
        self.path = path
        self.faults: list[Fault] = []
        self.lines: dict[int, int | None] = {}  # by index
        root = read_xml(path)
        if root.tag.lower() != "groundnet":
            raise FileError(
                path, line_of(root), f"the outermost element is <{root.tag}>. It must be <groundnet>."
            )
        self._elements = [
            _Element(e.tag.lower(), line_of(e), {str(key).lower(): str(value) for key, value in e.items()})
            for e in root.iter()
        ]
        self.plane = self._plane(runways)
        ends = np.array([[self._point(end.position) for end in runway] for runway in runways], complex)
        self._runway_ends = ends.reshape(-1, 2).T
        self._nodes: dict[int, Node] = {}
        self._same_as: dict[int, int] = {}  # each index in the file, and the node that stands for it
        self._cells: dict[tuple[int, int], int] = {}
        self._stands: list[tuple[Stand, _Element]] = []
        self._arcs: dict[Arc, bool] = {}  # true for a part of a pushback route
        self._each("parking", self._add_stand)
        self._each("node", self._add_node)
        self._each("arc", self._add_arc)
        self._close_gaps()
        self._bypass_spikes()
        self.network = GroundNetwork(self._nodes, self._arcs)
        self.stands = tuple(self._finished_stands())
        self._turn_stands()
        self._report_gaps()
        self._add_curves(tuple(runways))

    def _each(self, tag: str, add: Callable[[_Element], None]) -> None:
        for element in self._elements:
            if element.tag == tag:
                try:
                    add(element)
                except ValueError as error:
                    message = f"this {tag} is left out: {error}."
                    self.faults.append(
                        Fault("left-out", message, str(self.path), element.line, self._whereabouts(element))
                    )

    def _whereabouts(self, element: _Element) -> LatLon | None:
        """Of an element that is left out, if that is at the airport."""
        with suppress(ValueError):
            return element.position() if abs(self._point(element.position())) <= MAX_RADIUS_M else None
        for name in "begin", "end":
            with suppress(ValueError):
                return self._position(self._node(element, name))
        return None

    def _position(self, index: int) -> LatLon:
        point = self._nodes[self._same_as[index]].point
        return self.plane.to_latlon(point.real, point.imag)

    def _report(self, code: str, index: int, message: str) -> None:
        self.faults.append(Fault(code, message, str(self.path), self.lines[index], self._position(index)))

    def _plane(self, runways: Sequence[Runway]) -> LocalPlane:
        """Centred on the median position, which a few wrong ones do not move."""
        positions = [end.position for runway in runways for end in runway]
        for element in self._elements:
            if element.tag in ("parking", "node"):
                with suppress(ValueError):
                    positions.append(element.position())
        if not positions:
            raise FileError(self.path, None, "it has no stand or node with a usable position. Add some.")
        return LocalPlane(LatLon(*map(median_low, zip(*positions, strict=True))))

    def _point(self, position: LatLon) -> complex:
        return complex(*self.plane.to_xy(position))

    def _locate(self, element: _Element) -> tuple[int, complex]:
        index, point = element.index("index"), self._point(element.position())
        if index in self._same_as:
            raise ValueError(f"index {index} is already in use. Give it its own")
        if abs(point) > MAX_RADIUS_M:
            raise ValueError(f"it is {abs(point) / 1000:.0f} km from the airport. Correct its position")
        self.lines[index] = element.line
        return index, point

    def _add_stand(self, element: _Element) -> None:
        index, point = self._locate(element)
        radius_m = parse_number(element.text("radius", "0").rstrip("Mm"))
        stand = Stand(
            name=element.text("name", "") + element.text("number", "") or str(index),
            position=element.position(),
            heading_deg=parse_number(element.text("heading")) % 360.0,
            radius_m=radius_m if radius_m > 0 else DEFAULT_STAND_RADIUS_M,
            type=element.text("type", "gate").lower(),
            airlines=tuple(re.findall(r"\w+", element.text("airlineCodes", "").upper())),
            node=index,
        )
        self._same_as[index], self._nodes[index] = index, Node(point, is_stand=True)
        self._stands.append((stand, element))

    def _add_node(self, element: _Element) -> None:
        index, point = self._locate(element)
        column, row = round(point.real / SAME_PLACE_M), round(point.imag / SAME_PLACE_M)
        for cell in product(range(column - 1, column + 2), range(row - 1, row + 2)):
            twin = self._cells.get(cell)
            if twin is not None and abs(self._nodes[twin].point - point) < 1.5 * SAME_PLACE_M:
                self._same_as[index] = twin
                if element.flag("isOnRunway"):
                    self._nodes[twin] = self._nodes[twin]._replace(on_runway=True)
                self._report(
                    "duplicate-node",
                    index,
                    f"node {index} lies on node {twin}, and counts as it. Merge them.",
                )
                return
        # Many networks leave isOnRunway unset.
        on_runway = element.flag("isOnRunway") or bool(
            (np.abs(nearest_on_segments(point, *self._runway_ends) - point) < HALF_RUNWAY_M).any()
        )
        self._same_as[index] = self._cells[column, row] = index
        self._nodes[index] = Node(point, on_runway, hold=element.text("holdPointType", "none"))

    def _node(self, element: _Element, name: str) -> int:
        if (index := element.index(name)) not in self._same_as:
            raise ValueError(f'{name}="{index}" names no usable node. Correct it')
        return self._same_as[index]

    def _add_arc(self, element: _Element) -> None:
        arc = Arc(self._node(element, "begin"), self._node(element, "end"))
        if arc.begin != arc.end:
            self._arcs[arc] = self._arcs.get(arc, False) or element.flag("isPushBackRoute")

    def _close_gaps(self) -> None:
        for _ in range(MAX_JOINS):
            if not (miss := near_miss(GroundNetwork(self._nodes, self._arcs))):
                return
            loose, arc = miss
            self._report(
                "gap", loose, f"node {loose} all but touches another line, and is joined to it. Join them."
            )
            gap_m, twin = min((abs(self._nodes[i].point - self._nodes[loose].point), i) for i in arc)
            if gap_m < 2 * GAP_M:
                self._same_as = {i: twin if same == loose else same for i, same in self._same_as.items()}
                for old in [each for each in self._arcs if loose in each]:
                    self._arcs[Arc(*(self._same_as[index] for index in old))] = self._arcs.pop(old)
                del self._nodes[loose]
                continue
            for old in self._arcs.keys() & {arc, Arc(arc.end, arc.begin)}:
                self._arcs[Arc(old.begin, loose)] = self._arcs[Arc(loose, old.end)] = self._arcs.pop(old)

    def _turn_stands(self) -> None:
        turned = {}
        as_drawn = Airport("", self.plane, stands=self.stands, network=self.network)
        for stand, heading_deg, cause in wrong_headings(as_drawn):
            turned[stand] = replace(stand, heading_deg=heading_deg)
            cure = f'Write heading="{heading_deg:g}".'
            self._report(
                "stand-heading",
                stand.node,
                f'stand "{stand.name}" {cause}, so it is turned along its line. {cure}',
            )
        self.stands = tuple(turned.get(stand, stand) for stand in self.stands)

    def _add_curves(self, runways: tuple[Runway, ...]) -> None:
        as_drawn = Airport("", self.plane, None, self.stands, runways, self.network)
        for stand, begin, end, points in list(missing_curves(as_drawn)):
            first = max(self._same_as.keys() | self._nodes.keys()) + 1
            added = {index: Node(point) for index, point in enumerate(points, first)}
            self._nodes |= added
            self._arcs |= {Arc(*pair): False for pair in pairwise([begin, *added, end])}
            way, joint = ("onto", f"from node {begin}") if end == stand.node else ("off", f"to node {end}")
            cause = f'no line that an aircraft can follow leads {way} stand "{stand.name}"'
            self._report("curve", stand.node, f"{cause}, so a curve is added {joint}. Draw one.")
        self.network = GroundNetwork(self._nodes, self._arcs)

    def _bypass_spikes(self) -> None:
        """Where a line doubles back on itself, as many do at a pushback point, add an arc past the tip."""
        drawn = GroundNetwork(self._nodes, self._arcs)
        for index, neighbours in drawn.neighbours.items():
            if len(neighbours) != 2 or self._nodes[index].is_stand:
                continue
            legs = (self._nodes[other].point - self._nodes[index].point for other in neighbours)
            short, long = sorted(legs, key=abs)
            angle = turn(short, long)
            if angle < math.pi - MAX_TURN and abs(short) * math.sin(angle) < SPIKE_WIDTH_M:
                self._report(
                    "spike",
                    index,
                    f"the line doubles back at node {index}, which is bypassed. Straighten it.",
                )
                for begin, end in (neighbours, neighbours[::-1]):
                    if (begin, index) in self._arcs and (index, end) in self._arcs:
                        self._arcs.setdefault(Arc(begin, end), False)

    def _finished_stands(self) -> Iterator[Stand]:
        graph = nx.Graph()
        graph.add_nodes_from(self._nodes)
        for (begin, end), pushback in sorted(self._arcs.items(), key=lambda item: item[1]):
            metres = abs(self._nodes[begin].point - self._nodes[end].point)
            at_stand = self._nodes[begin].is_stand or self._nodes[end].is_stand
            graph.add_edge(begin, end, weight=metres * (1 if pushback else 3) + 1000 * at_stand)
        given = {stand.name.casefold() for stand, _ in self._stands}
        counts: Counter[str] = Counter()
        for stand, element in self._stands:
            name, key = stand.name, stand.name.casefold()
            counts[key] += 1
            if counts[key] > 1:
                while (name := f"{stand.name}-{counts[key]}").casefold() in given:
                    counts[key] += 1
                given.add(name.casefold())
                self._report(
                    "stand-name", stand.node, f'a second stand "{stand.name}" is called "{name}". Rename it.'
                )
            yield replace(stand, name=name, pushback_route=self._pushback_route(graph, stand, element))

    def _pushback_route(self, graph: nx.Graph, stand: Stand, element: _Element) -> tuple[int, ...]:
        if element.text("pushBackRoute", "none").lower() in ("none", "-1"):
            return ()
        try:
            route = nx.bidirectional_dijkstra(graph, stand.node, self._node(element, "pushBackRoute"))[1]
            if len(route) > 1 and not any(self._nodes[index].is_stand for index in route[1:]):
                return tuple(route)
        except (ValueError, nx.NetworkXNoPath):
            pass
        self._report(
            "pushback-route",
            stand.node,
            f'no arcs lead from stand "{stand.name}" to its pushBackRoute. Correct it.',
        )
        return ()

    def _report_gaps(self) -> None:
        if not self._arcs:
            message = "there are no arcs, so nothing can taxi. Add taxi lines."
            self.faults.append(Fault("no-arcs", message, str(self.path)))
            return
        graph = nx.DiGraph(list(self._arcs))
        for island in self.network.parts[1:]:
            first = min(island)
            self._report(
                "island", first, f"node {first} and {len(island) - 1} more form an island. Join it up."
            )
        for index, node in self._nodes.items():
            if index in graph and not node.is_stand and not node.on_runway and not graph.out_degree(index):
                self._report("dead-end", index, f"node {index} is a one-way dead end. Add an arc out of it.")
            if index not in graph and node.is_stand:
                self._report(
                    "no-lead-in", index, f"no arc touches the stand with index {index}. Add a lead-in line."
                )
