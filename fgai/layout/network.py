"""The taxi lines of an airport."""

import math
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import NamedTuple

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from fgai.geometry.points import Floats, Points, nearest_on_segments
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
    def _boxes(self) -> Floats:
        """The rows are the arcs' middles, east and north, and their half widths and heights."""
        middles, halves = (self.begins + self.ends) / 2, (self.ends - self.begins) / 2
        return np.array([middles.real, middles.imag, np.abs(halves.real), np.abs(halves.imag)])

    def arcs_near(self, point: complex, reach_m: float) -> NDArray[np.intp]:
        """The indices, in order, of all arcs that come that near, and perhaps of a few more."""
        east_m, north_m, wide_m, high_m = self._boxes
        near = np.flatnonzero(np.abs(east_m - point.real) - wide_m <= reach_m)
        return near.compress(np.abs(north_m[near] - point.imag) - high_m[near] <= reach_m)

    def line(self, arc: Arc) -> complex:
        """From its beginning to its end."""
        return self.nodes[arc.end].point - self.nodes[arc.begin].point

    def distances_m(self, point: complex) -> Floats:
        """From `point` to each of `arcs`."""
        return np.abs(nearest_on_segments(point, self.begins, self.ends) - point)
