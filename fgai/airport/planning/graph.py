"""The ground network prepared for many searches: its arcs, and the turns that lead from one to the next."""

import heapq
import math
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from fgai.airport.taxiing.routing import (
    MAX_TURN,
    RUNWAY_COST,
    RUNWAY_ENTRY_COST_M,
    SHORT_ARC_M,
    TURN_COST_M,
    stands_under,
    turn,
)
from fgai.geometry.footprint import Footprints
from fgai.geometry.points import Floats, nearest_on_segments
from fgai.layout.model import AirportLayout
from fgai.layout.network import Arc

OVER_STAND_COST_M = 300.0


class Tree(NamedTuple):
    """The cheapest route to each arc."""

    costs_m: list[float]
    before: list[int]

    def route(self, arc: int) -> list[int]:
        arcs = [arc]
        while (arc := self.before[arc]) >= 0:
            arcs.append(arc)
        return arcs[::-1]


class ArcGraph:
    """An arc too short to have a direction is passed over, unless it is a stand's."""

    def __init__(self, airport: AirportLayout) -> None:
        self._network = network = airport.network
        nodes = network.nodes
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
        self.costs_m = self.lengths_m.copy()
        crossed = stands_under(airport)
        for index, arc in enumerate(self.arcs):
            if nodes[arc.end].on_runway:
                along = nodes[arc.begin].on_runway
                self.costs_m[index] += (
                    (RUNWAY_COST - 1) * self.lengths_m[index] if along else RUNWAY_ENTRY_COST_M
                )
            if crossed.get(arc, set()) - set(arc):
                self.costs_m[index] += OVER_STAND_COST_M
        self.onward = [list(self._turns(arc)) for arc in self.arcs]
        self.backward: list[list[tuple[int, float]]] = [[] for _ in self.arcs]
        for index, turns in enumerate(self.onward):
            for other, cost_m in turns:
                self.backward[other].append((index, cost_m))

    def following(self, arc: Arc) -> list[int]:
        """The arc itself, or those after it if it is passed over."""
        return [self.index[arc]] if arc in self.index else list(self._leaving(arc.end))

    def search(self, starts: Mapping[int, float], costs_m: Floats, backwards: bool = False) -> Tree:
        """`starts` gives the cost at the end of each first arc, and `costs_m` that of passing any other."""
        best, before, own = [math.inf] * len(self.arcs), [-1] * len(self.arcs), costs_m.tolist()
        for arc, cost_m in starts.items():
            best[arc] = cost_m
        queue = sorted((cost_m, arc) for arc, cost_m in starts.items())
        onward = self.backward if backwards else self.onward
        while queue:
            cost_m, arc = heapq.heappop(queue)
            if cost_m > best[arc]:
                continue
            for other, turn_m in onward[arc]:
                if (total_m := cost_m + turn_m + own[other]) < best[other]:
                    best[other], before[other] = total_m, arc
                    heapq.heappush(queue, (total_m, other))
        return Tree(best, before)

    def line(self, arcs: list[int]) -> list[complex]:
        """From the beginning of the first arc to the end of the last."""
        return [complex(self.begins[arcs[0]]), *self.ends[arcs].tolist()]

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
