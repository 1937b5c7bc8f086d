"""The way backwards off a stand."""

import math
from collections.abc import Callable, Iterator
from functools import cache
from itertools import pairwise, product

import numpy as np

from fgai.airport.taxiing.routing import MAX_TURN, Step, explore, first_step, turn
from fgai.airport.taxiing.taxi_in import MAX_STRAY_M
from fgai.geometry.path import Path, Place, follow, lengths_m, max_curvature
from fgai.geometry.points import nearest_on_segments
from fgai.layout.model import AirportLayout, Stand
from fgai.layout.network import Arc
from fgai.layout.stands import crossings_behind, parked_place, stand_under
from fgai.world.errors import FgaiError
from fgai.world.types import VehicleType

MAX_PUSHES_M = (200.0, 600.0)  # the longer is for the far end of a blind alley
STRAIGHT_BACK_M = 6.0
AWAY_M = 500.0  # an aircraft that can taxi this far from its stand is not shut in
MAX_CANDIDATES = 80
ON_LINE_M = 1.5
ALIGNED = math.radians(8.0)


def plan_pushback(airport: AirportLayout, start: Place, stand: Stand, type_: VehicleType) -> Path:
    """Backwards to the first place, from the pushback point on, that is lined up for taxiing away."""
    return next(pushbacks(airport, start, stand, type_))


def pushbacks(airport: AirportLayout, start: Place, stand: Stand, type_: VehicleType) -> Iterator[Path]:
    """All the ways back, the best first. After the last it raises FgaiError."""
    network, parked = airport.network, parked_place(airport, stand, type_)
    straight_m = STRAIGHT_BACK_M if stand_under(airport, start, type_) is stand else 0.0

    @cache
    def leads_away(arc: Arc) -> bool:
        if arc.end not in network.successors[arc.begin] or network.nodes[arc.end].is_stand:
            return False
        reached = (network.nodes[step.arc.end] for step in explore(airport, [first_step(airport, arc)]))
        return any(node.on_runway or abs(node.point - parked.point) > AWAY_M for node in reached)

    reason = "no taxi line passes behind it"
    for max_m, lined_up in product(MAX_PUSHES_M, (True, False)):
        for line, arcs, least_m in _ways_back(airport, stand, parked, max_m):
            reason = "no line behind it has room to line up and then leads away"
            if not leads_away(Arc(arcs[-1].end, arcs[-1].begin)) or not (rest := _rest_of(line, start)):
                continue
            path = follow(start.about(), rest, type_, straight_m)
            least_m -= lengths_m(np.array(line))[-1] - lengths_m(np.array(rest))[-1]
            if lined_up:
                ends = _lined_up(airport, path, arcs, type_, leads_away)
            else:
                ends = _past_the_junction(airport, path, arcs[-1], type_)
            # The main gear cuts the corners, so it reaches the pushback point in less than the line's length.
            last = next((end for end in ends if max(least_m - 8.0, 3.0) <= path.along_m[end] <= max_m), None)
            if last and path.strays_m(rest)[:last].max() <= MAX_STRAY_M:
                path = Path(path.points[: last + 1], path.angles[: last + 1], backwards=True)
                if not stand_under(airport, path.place(-1).about(), type_):
                    yield path
    raise FgaiError(
        f'cannot push back from stand "{stand.name}" at {airport.icao}: {reason}. '
        "If the stand has a way out ahead, taxi instead."
    )


def _ways_back(
    airport: AirportLayout, stand: Stand, parked: Place, max_m: float
) -> Iterator[tuple[list[complex], list[Arc], float]]:
    """Polylines for the tail, with their arcs and how far to push at least. Its own route comes first."""
    nodes, back = airport.network.nodes, -parked.direction

    def beyond(starts: list[Step], head: list[complex]) -> Iterator[tuple[list[complex], list[Arc]]]:
        for _, step in zip(range(MAX_CANDIDATES), explore(airport, starts, towed=True), strict=False):
            arcs = step.arcs()
            line = head + [nodes[arc.end].point for arc in arcs]
            if lengths_m(np.array(line))[-2] < max_m and not any(nodes[a.end].on_runway for a in arcs[:-1]):
                yield line, arcs

    def goes_back(point: complex) -> bool:
        return turn(back, point - parked.point) < math.radians(75.0)

    route = [nodes[index].point for index in stand.pushback_route]
    if len(route) > 1 and goes_back(next((p for p in route if abs(p - parked.point) > 10.0), route[-1])):
        given = [Arc(*pair) for pair in pairwise(stand.pushback_route)]
        for line, arcs in beyond([first_step(airport, given[-1])], route[:-1]):
            yield line, given[:-1] + arcs, float(lengths_m(np.array(route))[-1])
    own = [Arc(stand.node, i) for i in airport.network.neighbours[stand.node] if goes_back(nodes[i].point)]
    for line, arcs in beyond([first_step(airport, arc) for arc in own], [parked.point]):
        yield line, arcs, 0.0
    for arc, crossing in crossings_behind(airport, stand, parked).items():
        step = first_step(airport, Arc(arc.end, arc.begin))
        if turn(back, step.direction) <= MAX_TURN:
            for line, arcs in beyond([step], [parked.point, crossing]):
                yield line, arcs, 0.0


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
