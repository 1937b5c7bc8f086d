"""Reads a groundnet.xml or parking.xml. A bad element is left out, and listed with its line."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import product
from pathlib import Path
from statistics import median_low

import numpy as np
from networkx.utils import UnionFind

from fgai.files.airport.groundnet.curves import add_curves
from fgai.files.airport.groundnet.draft import Draft
from fgai.files.airport.groundnet.repairs import bypass_spikes, close_gaps, report_gaps, turn_stands
from fgai.files.airport.groundnet.stands import finish_stands
from fgai.files.numbers import parse_coordinate, parse_number
from fgai.geometry.points import nearest_on_segments
from fgai.layout.model import AirportLayout, Fault, Runway, Stand
from fgai.layout.network import SHORT_ARC_M, Arc, Node
from fgai.layout.runways import ON_RUNWAY_M
from fgai.layout.stands import HELIPAD
from fgai.world.geodesy import LatLon, LocalPlane
from stg_tools.errors import FileError
from stg_tools.xml import line_of, read_xml

LIMIT_STANDS = 2000
LIMIT_NODES = 10_000
LIMIT_ARCS = 30_000
LIMIT_JUNCTION_ARCS = 200  # routing holds each turn from one of them onto another
MAX_RADIUS_M = 20_000.0  # of an airport
SAME_PLACE_M = 0.5
DEFAULT_STAND_RADIUS_M = 20.0

_LIMITS = {"parking": (LIMIT_STANDS, "stands"), "node": (LIMIT_NODES, "nodes"), "arc": (LIMIT_ARCS, "arcs")}


def read_groundnet(icao: str, path: Path, runways: Sequence[Runway]) -> AirportLayout:
    """With no elevation. Raises FileError only if the file as a whole is unusable."""
    draft = _Reader(icao, path, runways).draft
    _check_junctions(draft)
    for mend in (close_gaps, bypass_spikes, finish_stands, turn_stands, report_gaps, add_curves):
        mend(draft)
    return draft.airport()


def _check_junctions(draft: Draft) -> None:
    """Nodes that short arcs join are one junction."""
    junctions, long_arcs = UnionFind(), []
    for arc in draft.arcs:
        begin, end = (draft.nodes[index] for index in arc)
        if abs(end.point - begin.point) < SHORT_ARC_M and not (begin.is_stand or end.is_stand):
            junctions.union(*arc)
        else:
            long_arcs.append(arc)
    for index, count in Counter(junctions[index] for arc in long_arcs for index in arc).most_common(1):
        if count > LIMIT_JUNCTION_ARCS:
            message = f"more than {LIMIT_JUNCTION_ARCS} arcs meet at node {index}. Spread them along a line."
            raise FileError(draft.path, draft.lines[index], message)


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


def _elements(path: Path) -> list[_Element]:
    root = read_xml(path)
    if root.tag.lower() != "groundnet":
        raise FileError(
            path, line_of(root), f"the outermost element is <{root.tag}>. It must be <groundnet>."
        )
    elements = []
    counts: Counter[str] = Counter()
    for element in root.iter():
        if (tag := element.tag.lower()) in _LIMITS:
            counts[tag] += 1
            limit, name = _LIMITS[tag]
            if counts[tag] > limit:
                raise FileError(path, line_of(element), f"there are more than {limit:,} {name}. Use fewer.")
            attributes = {str(key).lower(): str(value) for key, value in element.items()}
            elements.append(_Element(tag, line_of(element), attributes))
    return elements


class _Reader:
    def __init__(self, icao: str, path: Path, runways: Sequence[Runway]) -> None:
        self._path, self._elements = path, _elements(path)
        self.draft = Draft(icao, path, self._plane(runways), tuple(runways))
        ends = np.array([[self._point(end.position) for end in runway] for runway in runways], complex)
        self._runway_ends = ends.reshape(-1, 2).T
        self._cells: dict[tuple[int, int], int] = {}
        self._each("parking", self._add_stand)
        self._each("node", self._add_node)
        self._each("arc", self._add_arc)

    def _each(self, tag: str, add: Callable[[_Element], None]) -> None:
        for element in self._elements:
            if element.tag == tag:
                try:
                    add(element)
                except ValueError as error:
                    message = f"this {tag} is left out: {error}."
                    self.draft.faults.append(
                        Fault("left-out", message, str(self._path), element.line, self._whereabouts(element))
                    )

    def _whereabouts(self, element: _Element) -> LatLon | None:
        """Of an element that is left out, if that is at the airport."""
        with suppress(ValueError):
            return element.position() if abs(self._point(element.position())) <= MAX_RADIUS_M else None
        for name in "begin", "end":
            with suppress(ValueError):
                return self.draft.position(self._node(element, name))
        return None

    def _plane(self, runways: Sequence[Runway]) -> LocalPlane:
        """Centred on the median position, which a few wrong ones do not move."""
        positions = [end.position for runway in runways for end in runway]
        for element in self._elements:
            if element.tag in ("parking", "node"):
                with suppress(ValueError):
                    positions.append(element.position())
        if not positions:
            raise FileError(self._path, None, "it has no stand or node with a usable position. Add some.")
        return LocalPlane(LatLon(*map(median_low, zip(*positions, strict=True))))

    def _point(self, position: LatLon) -> complex:
        return complex(*self.draft.plane.to_xy(position))

    def _locate(self, element: _Element) -> tuple[int, complex]:
        index, point = element.index("index"), self._point(element.position())
        if index in self.draft.same_as:
            raise ValueError(f"index {index} is already in use. Give it its own")
        if abs(point) > MAX_RADIUS_M:
            raise ValueError(f"it is {abs(point) / 1000:.0f} km from the airport. Correct its position")
        self.draft.lines[index] = element.line
        return index, point

    def _add_stand(self, element: _Element) -> None:
        index, point = self._locate(element)
        radius_m = parse_number(element.text("radius", "0").rstrip("Mm"))
        stand = Stand(
            name=element.text("name", "") + element.text("number", "") or str(index),
            position=element.position(),
            heading_deg=parse_number(element.text("heading")) % 360.0,
            radius_m=radius_m if radius_m > 0 else DEFAULT_STAND_RADIUS_M,
            type=element.text("type", "gate").lower().replace("vtol", HELIPAD),
            airlines=tuple(re.findall(r"\w+", element.text("airlineCodes", "").upper())),
            node=index,
        )
        self.draft.same_as[index], self.draft.nodes[index] = index, Node(point, is_stand=True)
        self.draft.stands.append(stand)
        if element.text("pushBackRoute", "none").lower() not in ("none", "-1"):
            self.draft.pushback_points[index] = None
            with suppress(ValueError):
                self.draft.pushback_points[index] = element.index("pushBackRoute")

    def _add_node(self, element: _Element) -> None:
        index, point = self._locate(element)
        column, row = round(point.real / SAME_PLACE_M), round(point.imag / SAME_PLACE_M)
        for cell in product(range(column - 1, column + 2), range(row - 1, row + 2)):
            twin = self._cells.get(cell)
            if twin is not None and abs(self.draft.nodes[twin].point - point) < 1.5 * SAME_PLACE_M:
                self.draft.same_as[index] = twin
                if element.flag("isOnRunway"):
                    self.draft.nodes[twin] = self.draft.nodes[twin]._replace(on_runway=True)
                self.draft.report(
                    "duplicate-node",
                    index,
                    f"node {index} lies on node {twin}, and counts as it. Merge them.",
                )
                return
        # Many networks leave isOnRunway unset.
        on_runway = element.flag("isOnRunway") or bool(
            (np.abs(nearest_on_segments(point, *self._runway_ends) - point) < ON_RUNWAY_M).any()
        )
        self.draft.same_as[index] = self._cells[column, row] = index
        self.draft.nodes[index] = Node(point, on_runway, hold=element.text("holdPointType", "none"))

    def _node(self, element: _Element, name: str) -> int:
        if (index := element.index(name)) not in self.draft.same_as:
            raise ValueError(f'{name}="{index}" names no usable node. Correct it')
        return self.draft.same_as[index]

    def _add_arc(self, element: _Element) -> None:
        arc = Arc(self._node(element, "begin"), self._node(element, "end"))
        if (width_m := parse_number(element.text("width", "0"))) > 0:
            self.draft.widths_m[arc] = width_m
        if arc.begin != arc.end:
            self.draft.arcs[arc] = self.draft.arcs.get(arc, False) or element.flag("isPushBackRoute")
