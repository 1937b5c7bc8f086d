"""Finds the faults of a ground network whose cure is plain from the rest of it."""

import cmath
import math
from collections.abc import Iterator

import numpy as np

from fgai.airport.geometry.path import Place
from fgai.airport.model import Airport, Stand
from fgai.airport.network import Arc, GroundNetwork
from fgai.airport.stands import crossings_behind
from fgai.airport.taxiing.routing import SHORT_ARC_M, turn

GAP_M = 3.0
LEAST_PART_M = 100.0  # a smaller one is a marking that was traced with the taxi lines
ASKEW = math.radians(5.0)
UNUSABLE = math.radians(60.0)
BACKWARDS = math.radians(150.0)


def near_miss(network: GroundNetwork) -> tuple[int, Arc] | None:
    """The loose end of a line, and an arc of another part that it all but touches."""
    if len(network.parts) < 2:
        return None
    part_of = {index: number for number, part in enumerate(network.parts) for index in part}
    parts = np.array([part_of[arc.begin] for arc in network.arcs])
    two_way = np.array([arc.begin in network.successors[arc.end] for arc in network.arcs])
    large = np.bincount(parts, np.abs(network.ends - network.begins) / (1 + two_way)) >= LEAST_PART_M
    open_arcs = large[parts] & [not any(network.nodes[i].is_stand for i in arc) for arc in network.arcs]
    for index, part in part_of.items():
        node = network.nodes[index]
        if large[part] and len(network.neighbours[index]) == 1 and not node.is_stand:
            gaps_m = np.where(open_arcs & (parts != part), network.distances_m(node.point), np.inf)
            if gaps_m.min() < GAP_M:
                return index, network.arcs[int(gaps_m.argmin())]
    return None


def wrong_headings(airport: Airport) -> Iterator[tuple[Stand, float, str]]:
    """Stands to be turned along their lead-in lines, each with its new heading and the cause."""
    network = airport.network
    entries = {}  # of each stand, the line that agrees best with its heading, and by how much it differs
    for stand in airport.stands:
        here = network.nodes[stand.node].point
        lines = [here - network.nodes[index].point for index in network.neighbours[stand.node]]
        if min(map(abs, lines), default=0.0) >= SHORT_ARC_M:
            turns = ((turn(_place(network, stand).direction, line), line) for line in lines)
            entries[stand] = min(turns, key=lambda each: each[0])
    # Old editors wrote 0 for every stand whose heading the author did not set.
    north = [angle for stand, (angle, _) in entries.items() if stand.heading_deg == 0]
    unset = 2 * len(north) > len(entries) and 4 * sum(angle > UNUSABLE for angle in north) > len(north)
    for stand, (angle, line) in entries.items():
        heading_deg = round(90.0 - math.degrees(cmath.phase(line)), 1) % 360.0
        if stand.heading_deg == 0 and unset:
            if angle > ASKEW:
                yield stand, heading_deg, "has the heading 0, as most here do"
        elif angle > (BACKWARDS if stand.heading_deg else UNUSABLE) and not crossings_behind(
            airport, stand, _place(network, stand)
        ):
            yield stand, heading_deg, "cannot be entered at its heading"


def _place(network: GroundNetwork, stand: Stand) -> Place:
    return Place(network.nodes[stand.node].point, math.radians(90.0 - stand.heading_deg))
