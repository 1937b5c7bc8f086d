"""Shortest routes over a ground network, for something that cannot turn on the spot."""

import cmath
import heapq
import itertools
import math
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from fgai.geometry.points import nearest_on_segments
from fgai.layout.model import AirportLayout
from fgai.layout.network import Arc

MAX_TURN = math.radians(125.0)  # at one node; more is a hairpin
TURN_COST_M = 15.0  # for a turn of one radian; it grows with the square
RUNWAY_COST = 8.0  # a metre along a runway counts as this many
RUNWAY_ENTRY_COST_M = 150.0
STAND_COST_M = 1000.0  # for a line that runs over a stand
SHORT_ARC_M = 4.0  # rounding decides the direction of a shorter arc


class Step(NamedTuple):
    """The last arc of a route, and through `before` all of it."""

    arc: Arc
    direction: complex
    cost_m: float = 0.0
    before: "Step | None" = None

    def arcs(self) -> list[Arc]:
        arcs: list[Arc] = []
        step: Step | None = self
        while step:
            arcs.append(step.arc)
            step = step.before
        return arcs[::-1]


def turn(before: complex, after: complex) -> float:
    """The angle between two directions."""
    return abs(cmath.phase(after * before.conjugate()))


def first_step(airport: AirportLayout, arc: Arc, cost_m: float = 0.0) -> Step:
    nodes = airport.network.nodes
    return Step(arc, nodes[arc.end].point - nodes[arc.begin].point, cost_m)


def explore(
    airport: AirportLayout,
    starts: Iterable[Step],
    *,
    goal: int | None = None,
    banned: Collection[Arc] = (),
    towed: bool = False,
) -> Iterator[Step]:
    """The best route to each arc that can be reached, cheapest first.

    No route enters a stand but `goal`. A `towed` aircraft may go against one-way arcs.
    """
    nodes, stands_crossed = airport.network.nodes, stands_under(airport)
    onward = airport.network.neighbours if towed else airport.network.successors
    order = itertools.count()
    queue = sorted((step.cost_m, next(order), step) for step in starts)
    done = set(banned)
    while queue:
        step = heapq.heappop(queue)[2]
        if step.arc in done:
            continue
        done.add(step.arc)
        yield step
        here = nodes[step.arc.end]
        if here.is_stand:
            continue
        for index in onward[step.arc.end]:
            arc, there = Arc(step.arc.end, index), nodes[index]
            if index == step.arc.begin or arc in done or (there.is_stand and index != goal):
                continue
            line = there.point - here.point
            direction = line if abs(line) >= SHORT_ARC_M else step.direction
            if (angle := turn(step.direction, direction)) > MAX_TURN:
                continue
            cost_m = step.cost_m + abs(line) + TURN_COST_M * angle**2
            if there.on_runway:
                cost_m += (RUNWAY_COST - 1) * abs(line) if here.on_runway else RUNWAY_ENTRY_COST_M
            if arc in stands_crossed and goal not in stands_crossed[arc]:
                cost_m += STAND_COST_M
            heapq.heappush(queue, (cost_m, next(order), Step(arc, direction, cost_m, step)))


@lru_cache(maxsize=8)
def stands_under(airport: AirportLayout) -> dict[Arc, set[int]]:
    network = airport.network
    crossed: dict[Arc, set[int]] = {}
    for stand in airport.stands:
        point = network.nodes[stand.node].point
        near = network.arcs_near(point, stand.radius_m / 2)
        distances_m = np.abs(nearest_on_segments(point, network.begins[near], network.ends[near]) - point)
        for index in near[distances_m < stand.radius_m / 2]:
            crossed.setdefault(network.arcs[index], set()).add(stand.node)
    return crossed
