"""The ground network prepared for many searches: its arcs, and the turns that lead from one to the next."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import dijkstra

from fgai.geometry.footprint import Footprints
from fgai.geometry.points import Floats, nearest_on_segments, turn
from fgai.layout.model import AirportLayout
from fgai.layout.network import MAX_TURN, SHORT_ARC_M, Arc, GroundNetwork, taxiway_width_m
from fgai.world.types import VehicleType

TURN_COST_M = 15.0  # for a turn of one radian; it grows with the square
RUNWAY_COST = 8.0  # a metre along a runway counts as this many
RUNWAY_ENTRY_COST_M = 400.0
OVER_STAND_COST_M = 450.0
FREE_M = 1e-6  # a sparse matrix has no entries of zero


class Tree(NamedTuple):
    """The cheapest route to each arc."""

    costs_m: list[float]
    before: list[int]

    def route(self, arc: int) -> list[int]:
        arcs = [arc]
        while 0 <= (arc := self.before[arc]) < len(self.before):
            arcs.append(arc)
        return arcs[::-1]


class ArcGraph:
    """An arc too short to have a direction is passed over, unless it is a stand's."""

    def __init__(self, airport: AirportLayout, towed: bool = False) -> None:
        """A `towed` aircraft may go against one-way arcs."""
        network, nodes = airport.network, airport.network.nodes
        if towed:
            network = GroundNetwork(nodes, [*network.arcs, *(Arc(end, begin) for begin, end in network.arcs)])
        self._network = network
        self.arcs = [
            arc
            for arc in network.arcs
            if abs(nodes[arc.end].point - nodes[arc.begin].point) >= SHORT_ARC_M
            or nodes[arc.begin].is_stand
            or nodes[arc.end].is_stand
        ]
        self.index = {arc: index for index, arc in enumerate(self.arcs)}
        self.begins = np.array([nodes[arc.begin].point for arc in self.arcs], complex)
        self.ends = np.array([nodes[arc.end].point for arc in self.arcs], complex)
        self.lengths_m: Floats = np.abs(self.ends - self.begins)
        self.opposite = np.array([self.index.get(Arc(arc.end, arc.begin), -1) for arc in self.arcs], np.intp)
        self.widths_m = np.array([airport.network.widths_m.get(arc, np.inf) for arc in self.arcs])
        self.costs_m = self.lengths_m.copy()
        crossed = _stands_under(airport, network)
        for index, arc in enumerate(self.arcs):
            if nodes[arc.end].on_runway:
                along = nodes[arc.begin].on_runway
                self.costs_m[index] += (
                    (RUNWAY_COST - 1) * self.lengths_m[index] if along else RUNWAY_ENTRY_COST_M
                )
            if crossed.get(arc, set()) - set(arc):
                self.costs_m[index] += OVER_STAND_COST_M
        turns = [(own, *each) for own, arc in enumerate(self.arcs) for each in self._turns(arc)]
        froms, tos, costs_m = np.array(turns).reshape(-1, 3).T
        onward = csr_matrix((costs_m + FREE_M, (froms.astype(int), tos.astype(int))), [len(self.arcs)] * 2)
        self._onward, self._backward = onward, onward.T.tocsr()

    def preceding(self, arc: int) -> list[int]:
        """The arcs from which a turn leads onto this one."""
        return list(self._backward.indices[slice(*self._backward.indptr[arc : arc + 2])].tolist())

    def following(self, arc: Arc) -> list[int]:
        """The arc itself, or those after it if it is passed over."""
        return [self.index[arc]] if arc in self.index else list(self._leaving(arc.end))

    def search(self, starts: Mapping[int, float], costs_m: Floats, backwards: bool = False) -> Tree:
        """`starts` gives the cost at the end of each first arc, and `costs_m` that of passing any other."""
        turns, source = self._backward if backwards else self._onward, len(self.arcs)
        weights_m = np.append(turns.data + costs_m[turns.indices], np.array([*starts.values()]) + FREE_M)
        arcs = np.append(turns.indices, np.array([*starts], np.int32))
        matrix = csr_matrix((weights_m, arcs, np.concatenate((turns.indptr, [len(arcs)]))), [source + 1] * 2)
        best_m, before = dijkstra(matrix, indices=source, return_predecessors=True)
        return Tree(best_m[:-1].tolist(), before[:-1].tolist())

    def line(self, arcs: list[int]) -> list[complex]:
        """From the beginning of the first arc to the end of the last."""
        return [complex(self.begins[arcs[0]]), *self.ends[arcs].tolist()]

    def carrying_costs_m(self, type_: VehicleType) -> Floats:
        """Without end for an arc that is too narrow."""
        return np.where(self.widths_m < taxiway_width_m(type_) * type_.flies, np.inf, self.costs_m)

    def nearest(self, arcs: list[int], point: complex) -> int:
        gaps_m = np.abs(nearest_on_segments(point, self.begins[arcs], self.ends[arcs]) - point)
        return arcs[int(gaps_m.argmin())]

    def room_m(self, footprint: Footprints) -> Floats:
        """How far each arc is from an aircraft, roughly."""
        points = np.append(footprint.tips(), footprint.middles)[:, None]
        return np.asarray(np.abs(nearest_on_segments(points, self.begins, self.ends) - points).min(axis=0))

    def _leaving(self, node: int) -> Iterator[int]:
        reached, seen = [node], {node}
        for here in reached:
            for there in self._network.successors[here]:
                if (index := self.index.get(Arc(here, there))) is not None:
                    yield index
                elif there not in seen:
                    seen.add(there)
                    reached.append(there)

    def _turns(self, arc: Arc) -> Iterator[tuple[int, float]]:
        if self._network.nodes[arc.end].is_stand:
            return
        own = self.index[arc]
        for index in self._leaving(arc.end):
            angle = turn(
                complex(self.ends[own] - self.begins[own]), complex(self.ends[index] - self.begins[index])
            )
            if min(self.lengths_m[own], self.lengths_m[index]) < SHORT_ARC_M:
                angle = 0.0
            if angle <= MAX_TURN and self.arcs[index].end != arc.begin:
                yield index, TURN_COST_M * angle**2


def _stands_under(airport: AirportLayout, network: GroundNetwork) -> dict[Arc, set[int]]:
    crossed: dict[Arc, set[int]] = {}
    for stand in airport.stands:
        point = network.nodes[stand.node].point
        near = network.arcs_near(point, stand.radius_m / 2)
        distances_m = np.abs(nearest_on_segments(point, network.begins[near], network.ends[near]) - point)
        for index in near[distances_m < stand.radius_m / 2]:
            crossed.setdefault(network.arcs[index], set()).add(stand.node)
    return crossed
