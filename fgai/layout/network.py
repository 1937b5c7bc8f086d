"""The taxi lines of an airport."""

import math
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import NamedTuple

import networkx as nx
import numpy as np
import shapely
from numpy.typing import NDArray

from fgai.geometry.points import Floats, Points, nearest_on_segments
from fgai.geometry.shapes import segments
from fgai.world.types import VehicleType

MAX_TURN = math.radians(125.0)  # at one node; more is a hairpin
SHORT_ARC_M = 4.0  # rounding decides the direction of a shorter arc


class Node(NamedTuple):
    point: complex
    on_runway: bool = False
    is_stand: bool = False
    hold: str = "none"  # or normal, CAT II/III, PushBack


class Arc(NamedTuple):
    """One direction of a taxi line, between two nodes."""

    begin: int
    end: int


def taxiway_width_m(type_: VehicleType) -> float:
    """The least that keeps its wheels on the pavement. A long wheelbase cuts the corners."""
    return type_.gear_track_m + 1.0 + 0.2 * type_.wheelbase_m


class GroundNetwork:
    def __init__(
        self, nodes: Mapping[int, Node], arcs: Iterable[Arc], widths_m: Mapping[Arc, float] | None = None
    ) -> None:
        """An arc with no width carries any aircraft."""
        self.nodes, self.widths_m = nodes, widths_m or {}
        self.arcs = tuple(dict.fromkeys(arcs))
        self.begins: Points = np.array([nodes[arc.begin].point for arc in self.arcs], complex)
        self.ends: Points = np.array([nodes[arc.end].point for arc in self.arcs], complex)
        self.successors: dict[int, list[int]] = {index: [] for index in nodes}
        self.neighbours: dict[int, list[int]] = {index: [] for index in nodes}  # whichever way the arc runs
        for begin, end in self.arcs:
            self.successors[begin].append(end)
            if end not in self.neighbours[begin]:
                self.neighbours[begin].append(end)
                self.neighbours[end].append(begin)

    @cached_property
    def parts(self) -> list[set[int]]:
        """The sets of nodes that arcs join, largest first. All but the first are islands."""
        return sorted(nx.connected_components(nx.Graph(self.arcs)), key=len, reverse=True)

    @cached_property
    def mainland(self) -> set[int]:
        """The nodes of the largest part, and of every other that has a runway."""
        with_runway = (part for part in self.parts if any(self.nodes[index].on_runway for index in part))
        return set().union(*self.parts[:1], *with_runway)

    @cached_property
    def _tree(self) -> shapely.STRtree:
        return shapely.STRtree(segments(self.begins, self.ends))

    def arcs_near(self, point: complex, reach_m: float) -> NDArray[np.intp]:
        """The indices, in order, of all arcs that come that near, and perhaps of a few more."""
        x, y = point.real, point.imag
        return np.sort(self._tree.query(shapely.box(x - reach_m, y - reach_m, x + reach_m, y + reach_m)))

    def line(self, arc: Arc) -> complex:
        """From its beginning to its end."""
        return self.nodes[arc.end].point - self.nodes[arc.begin].point

    def distances_m(self, point: complex) -> Floats:
        """From `point` to each of `arcs`."""
        return np.abs(nearest_on_segments(point, self.begins, self.ends) - point)
