"""Adds a curve onto a stand that a taxi line comes near, but only by a hairpin or from the wrong side.

FlightGear's own traffic turns on the spot, so many networks have such stands. Nothing says where the
pavement ends, so a curve keeps beside the lines that are drawn, or within the stand's circle.
"""

import math
from collections.abc import Iterator
from itertools import islice, pairwise, product
from typing import NamedTuple

import numpy as np

from fgai.files.airport.groundnet.draft import Draft
from fgai.geometry.path import Place
from fgai.geometry.points import Points, nearest_on_segments, turn
from fgai.geometry.turns import Turns
from fgai.layout.model import AirportLayout, Stand
from fgai.layout.network import SHORT_ARC_M, Arc, Node
from fgai.layout.runways import strips
from fgai.layout.stands import arcs_ahead, drawn_place
from fgai.surface.endpoints import entry_costs_m
from fgai.surface.router import Router

MAX_CURVES = 60  # that are sought at one airport
MOST_NEAR_ARCS = 2000  # of all those stands together
REACH_M = 150.0  # from the stand to where its curve leaves a taxi line
BESIDE_M = 16.0
LIGHT_RADIUS_M = 12.0  # aircraft on such a stand turn under their own power
STARTS_APART_M, NODES_APART_M = 6.0, 5.0
TRIED = 30  # of each radius and straight
# The widest is tried first. Shares are of the stand's radius.
RADIUS_SHARES, LEAST_RADIUS_M = (0.6, 0.4, 0.25), 6.0
STRAIGHT_SHARES, LEAST_STRAIGHT_M = (1.0, 0.4, 0.0), 13.0
STRAIGHT = math.radians(20.0)  # well within what an aircraft can turn onto a stand
TURN_COST_M = 30.0  # for each radian


class AddedCurve(NamedTuple):
    stand: Stand
    begin: int  # nodes, of which one is the stand's
    end: int
    points: list[complex]  # between them


def add_curves(draft: Draft) -> None:
    for stand, begin, end, points in list(_missing_curves(draft.airport())):
        first = max(draft.same_as.keys() | draft.nodes.keys()) + 1
        added = {index: Node(point) for index, point in enumerate(points, first)}
        draft.nodes |= added
        draft.arcs |= {Arc(*pair): False for pair in pairwise([begin, *added, end])}
        way, joint = ("onto", f"from node {begin}") if end == stand.node else ("off", f"to node {end}")
        cause = f'no line that an aircraft can follow leads {way} stand "{stand.name}"'
        draft.report("curve", stand.node, f"{cause}, so a curve is added {joint}. Draw one.")


def _missing_curves(airport: AirportLayout) -> Iterator[AddedCurve]:
    """Onto stands that no route leads to, and off those of them that are for light aircraft."""
    if not airport.network.arcs or not airport.runways:
        return
    router = Router(airport)
    graph = router.graph
    exits = {each.arc: 0.0 for junctions in router.junctions.values() for each in junctions.exits}
    entries = {each.arc: 0.0 for junctions in router.junctions.values() for each in junctions.entries}
    inward = np.isfinite(graph.search(exits, graph.costs_m).costs_m)
    outward = np.isfinite(graph.search(entries, graph.costs_m, backwards=True).costs_m)
    # The router searches the whole airport for a stand's entries, so it is asked only about those in doubt.
    entered = {arc.end for arc in _straight_lead_ins(airport) if inward[graph.index[arc]]}
    doubtful = (stand for stand in airport.stands if stand.node not in entered)
    lost = (stand for stand in doubtful if not inward[list(entry_costs_m(airport, graph, stand))].any())
    arcs_left = MOST_NEAR_ARCS
    for stand in islice(lost, MAX_CURVES):
        parked = drawn_place(airport.network, stand)
        near = np.abs(nearest_on_segments(parked.point, graph.begins, graph.ends) - parked.point) < REACH_M
        if (arcs_left := arcs_left - int(near.sum())) < 0:
            return
        if not (
            way_in := _curve(airport, stand, parked, [graph.arcs[i] for i in np.flatnonzero(near & inward)])
        ):
            continue
        yield AddedCurve(stand, way_in[0], stand.node, way_in[1])
        ahead = [graph.index[arc] for arc in arcs_ahead(airport, stand, parked)]
        if stand.radius_m <= LIGHT_RADIUS_M and not outward[ahead].any():
            against = [Arc(*graph.arcs[i][::-1]) for i in np.flatnonzero(near & outward)]
            if way_out := _curve(airport, stand, parked.about(), against):
                yield AddedCurve(stand, stand.node, way_out[0], way_out[1][::-1])


def _straight_lead_ins(airport: AirportLayout) -> Iterator[Arc]:
    nodes, directions = (
        airport.network.nodes,
        {s.node: drawn_place(airport.network, s).direction for s in airport.stands},
    )
    for arc in (arc for arc in airport.network.arcs if arc.end in directions):
        line = nodes[arc.end].point - nodes[arc.begin].point
        if line and turn(line, directions[arc.end]) < STRAIGHT:
            yield arc


def _places_on(begin: complex, end: complex) -> Iterator[Place]:
    line = Place(begin, float(np.angle(end - begin)))
    for along_m in np.arange(abs(end - begin), SHORT_ARC_M + 1.0, -STARTS_APART_M).tolist():
        yield Place(line.ahead(along_m), line.angle)


def _curve(
    airport: AirportLayout, stand: Stand, parked: Place, arcs: list[Arc]
) -> tuple[int, list[complex]] | None:
    """From one of the arcs: the node that this begins at, and the points from there on."""
    nodes = airport.network.nodes
    starts = [
        (arc.begin, place)
        for arc in arcs
        if not nodes[arc.begin].is_stand
        for place in _places_on(nodes[arc.begin].point, nodes[arc.end].point)
        if abs(place.point - parked.point) < REACH_M
    ]
    radii_m = dict.fromkeys(max(share * stand.radius_m, LEAST_RADIUS_M) for share in RADIUS_SHARES)
    for radius_m, share in product(radii_m, STRAIGHT_SHARES):
        lined_up = Place(parked.ahead(-LEAST_STRAIGHT_M - share * stand.radius_m), parked.angle)
        if not _is_open(airport, stand, np.array([lined_up.point])):
            continue
        ways = [(Turns.between(place, lined_up, radius_m), node) for node, place in starts]
        ways.sort(key=lambda way: way[0].length_m + TURN_COST_M * (abs(way[0].first) + abs(way[0].last)))
        for turns, node in ways[:TRIED]:
            points, _ = turns.at(np.linspace(0.0, turns.length_m, int(turns.length_m / NODES_APART_M) + 1))
            if _is_open(airport, stand, points):
                return node, points.tolist()
    return None


def _is_open(airport: AirportLayout, stand: Stand, points: Points) -> bool:
    """Are they where aircraft are meant to be, and off the runways and the other stands?"""
    network, own = airport.network, airport.network.nodes[stand.node].point
    near = network.distances_m(own) < 2 * REACH_M
    gaps = nearest_on_segments(points[:, None], network.begins[near], network.ends[near]) - points[:, None]
    beside = np.abs(gaps).min(axis=1, initial=math.inf) < BESIDE_M
    if not (beside | (np.abs(points - own) < stand.radius_m)).all():
        return False
    for other in airport.stands:
        point, keep_m = network.nodes[other.node].point, other.radius_m / 2
        if keep_m < abs(point - own) < 2 * REACH_M and np.abs(points - point).min() < keep_m:
            return False
    return not any(strip.holds(point) for strip in strips(airport) for point in points.tolist())
