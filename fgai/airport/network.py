"""The taxi lines of an airport. Points are complex: metres east plus i times metres north, in its plane."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import NamedTuple

import networkx as nx
import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.complex128]
Floats = NDArray[np.float64]


class Node(NamedTuple):
    point: complex
    on_runway: bool = False
    is_stand: bool = False
    hold: str = "none"  # or normal, CAT II/III, PushBack


class Arc(NamedTuple):
    """One direction of a taxi line, between two nodes."""

    begin: int
    end: int


def nearest_on_segments(point: complex | Points, begins: complex | Points, ends: complex | Points) -> Points:
    """The nearest point of each segment. Either the points or the segments may be many."""
    along = np.asarray(ends - begins)
    share = ((point - begins) * along.conj()).real / np.maximum(np.abs(along) ** 2, 1e-12)
    return np.asarray(begins + np.clip(share, 0.0, 1.0) * along)


class GroundNetwork:
    def __init__(self, nodes: Mapping[int, Node], arcs: Iterable[Arc]) -> None:
        self.nodes = nodes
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

    def distances_m(self, point: complex) -> Floats:
        """From `point` to each of `arcs`."""
        return np.abs(nearest_on_segments(point, self.begins, self.ends) - point)
