"""The way backwards off a stand."""

import math
from collections.abc import Callable, Iterator
from itertools import pairwise, product

import numpy as np

from fgai.geometry.path import Path, Place, follow, lengths_m, max_curvature
from fgai.geometry.points import nearest_on_segments, turn
from fgai.layout.model import AirportLayout, Stand
from fgai.layout.network import MAX_TURN, Arc
from fgai.layout.stands import crossings_behind, stand_under
from fgai.surface.graph import ArcGraph
from fgai.world.types import VehicleType

MAX_STRAY_M = 9.0  # of the main gear from the lines
MAX_PUSHES_M = (200.0, 600.0)  # the longer is for the far end of a blind alley
STRAIGHT_BACK_M = 6.0
AWAY_M = 500.0  # an aircraft that can taxi this far from its stand is not shut in
MAX_CANDIDATES = 80
ON_LINE_M = 1.5
ALIGNED = math.radians(8.0)


Candidate = tuple[list[complex], list[Arc], float]  # a polyline for the tail, its arcs, and the least push


class Pushbacks:
    def __init__(self, airport: AirportLayout, graph: ArcGraph) -> None:
        self._airport, self._graph = airport, graph
        is_two_way = (graph.opposite >= 0).all()
        self._towed = graph if is_two_way else ArcGraph(airport, towed=True)
        self._on_runway = np.array([airport.network.nodes[arc.end].on_runway for arc in graph.arcs], bool)

    def paths(self, start: Place, stand: Stand, type_: VehicleType) -> Iterator[Path]:
        """Backwards to each place that is lined up for taxiing away, the best first."""
        airport, graph = self._airport, self._graph
        is_away = self._on_runway | (np.abs(graph.ends - start.point) > AWAY_M)
        away = np.flatnonzero(is_away & (graph.carrying_costs_m(type_) < math.inf)).tolist()
        away_m = graph.search(dict.fromkeys(away, 0.0), graph.carrying_costs_m(type_), backwards=True).costs_m

        def leads_away(arc: Arc) -> bool:
            allowed = arc.end in airport.network.successors[arc.begin]
            return allowed and any(away_m[each] < math.inf for each in graph.following(arc))

        candidates = list(self._candidates(stand, start))
        for max_m, lined_up, (line, arcs, least_m) in product(MAX_PUSHES_M, (True, False), candidates):
            along_m = lengths_m(np.array(line))
            if along_m[-2] >= max_m or not leads_away(Arc(arcs[-1].end, arcs[-1].begin)):
                continue
            if not (rest := _rest_of(line, start)):
                continue
            path = follow(start.about(), rest, type_, STRAIGHT_BACK_M)
            least_m -= along_m[-1] - lengths_m(np.array(rest))[-1]
            if lined_up:
                ends = _lined_up(airport, path, arcs, type_, leads_away)
            else:
                ends = _past_the_junction(airport, path, arcs[-1], type_)
            # The main gear cuts the corners, so it reaches the pushback point in less than the line's length.
            last = next((end for end in ends if max(least_m - 8.0, 3.0) <= path.along_m[end] <= max_m), None)
            if last and path.strays_m(rest)[:last].max() <= MAX_STRAY_M:
                path = Path(path.points[: last + 1].copy(), path.angles[: last + 1].copy(), backwards=True)
                if not stand_under(airport, path.place(-1).about(), type_):
                    yield path

    def _candidates(self, stand: Stand, start: Place) -> Iterator[Candidate]:
        """Along the stand's own pushback route first, then its own arcs, then its centre line."""
        network = self._airport.network
        parked = Place(network.nodes[stand.node].point, start.angle)

        def goes_back(point: complex) -> bool:
            return turn(-parked.direction, point - parked.point) < math.radians(75.0)

        route = [network.nodes[index].point for index in stand.pushback_route]
        if len(route) > 1 and goes_back(next((p for p in route if abs(p - parked.point) > 10.0), route[-1])):
            given = [Arc(*pair) for pair in pairwise(stand.pushback_route)]
            for line, arcs in self._beyond([given[-1]], route[:-1]):
                yield line, given[:-1] + arcs, float(lengths_m(np.array(route))[-1])
        own = [
            Arc(stand.node, i) for i in network.neighbours[stand.node] if goes_back(network.nodes[i].point)
        ]
        yield from ((line, arcs, 0.0) for line, arcs in self._beyond(own, [parked.point]))
        for arc, crossing in crossings_behind(self._airport, stand, parked).items():
            if turn(parked.direction, network.line(arc)) <= MAX_TURN:
                beyond = self._beyond([Arc(arc.end, arc.begin)], [parked.point, crossing])
                yield from ((line, arcs, 0.0) for line, arcs in beyond)

    def _beyond(self, firsts: list[Arc], head: list[complex]) -> Iterator[tuple[list[complex], list[Arc]]]:
        """The nearest chains of arcs that begin with one of `firsts`, each with its polyline."""
        graph, nodes = self._towed, self._airport.network.nodes
        tree = graph.search({each: 0.0 for arc in firsts for each in graph.following(arc)}, graph.costs_m)
        for last in np.argsort(tree.costs_m, kind="stable")[:MAX_CANDIDATES].tolist():
            if tree.costs_m[last] < math.inf and not nodes[graph.arcs[last].end].is_stand:
                arcs = [graph.arcs[each] for each in tree.route(last)]
                if not any(nodes[arc.end].on_runway for arc in arcs[:-1]):
                    yield head + [nodes[arc.end].point for arc in arcs], arcs


def _rest_of(line: list[complex], start: Place) -> list[complex]:
    """What is left of a polyline for an aircraft that is on it, or further in than its first point."""
    corners = np.array([start.point, *line] if start.sees(line[0]).real < 0.0 else line)
    gaps_m = np.abs(nearest_on_segments(start.point, corners[:-1], corners[1:]) - start.point)
    index = int(gaps_m.argmin())
    return [start.point, *corners[index + 1 :].tolist()] if gaps_m[index] <= MAX_STRAY_M else []


def _on_arc(airport: AirportLayout, path: Path, arc: Arc, within: float) -> list[int]:
    """The steps at which the main gear is on an arc, and runs along it to `within` radians."""
    begin, end = (airport.network.nodes[index].point for index in arc)
    on_line = np.abs(nearest_on_segments(path.points, begin, end) - path.points) < ON_LINE_M
    aligned = np.abs(np.angle(np.exp(-1j * path.angles) * (end - begin))) < within
    return list(map(int, np.flatnonzero(on_line & aligned)))


def _lined_up(
    airport: AirportLayout, path: Path, arcs: list[Arc], type_: VehicleType, leads_away: Callable[[Arc], bool]
) -> Iterator[int]:
    """The steps with the main gear on the last arc, and the nose gear on a way out."""
    begins, ends = np.array([[airport.network.nodes[index].point for index in arc] for arc in arcs]).T
    for step in _on_arc(airport, path, arcs[-1], ALIGNED):
        nose = path.place(step).ahead(-type_.wheelbase_m)
        gaps_m = np.abs(nearest_on_segments(nose, begins, ends) - nose)
        under = arcs[int(gaps_m.argmin())]
        if gaps_m.min() < ON_LINE_M and leads_away(Arc(under.end, under.begin)):
            yield step


def _past_the_junction(airport: AirportLayout, path: Path, arc: Arc, type_: VehicleType) -> Iterator[int]:
    """The steps on a stub that is too short to line up on, but leaves room to turn off it. Deepest first."""
    junction = airport.network.nodes[arc.begin].point
    for step in reversed(_on_arc(airport, path, arc, math.radians(45.0))):
        if 0.8 / max_curvature(type_) <= abs(path.points[step] - junction) <= 2 * type_.wheelbase_m:
            yield step
