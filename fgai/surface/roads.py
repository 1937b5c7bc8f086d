"""Routes for ground vehicles. They keep to the right of the taxi lines, and leave them for the last bit."""

import cmath
from collections.abc import Callable, Iterator
from itertools import product

import numpy as np

from fgai.geometry.footprint import Footprints, Size
from fgai.geometry.path import Place, follow, max_curvature, resample
from fgai.geometry.points import Points, nearest_on_segments
from fgai.geometry.turns import Turns
from fgai.layout.area import OFF_LINE_COST
from fgai.surface.route import TaxiLeg, TaxiRoute
from fgai.surface.router import End, Ends, NoRoute, Router, Start, Starts
from fgai.world.types import VehicleType

OVER_RUNWAY_M = 5000.0  # the cost of crossing a runway where there is no line
LINES_SEEN = 300
LANES_M = (4.0, -4.0, 0.0)  # to the right of the line; the others are for passing what stands on that one
MERGING_M = 15  # from the start and the end into the lane
COLUMN_GAP_M = 12.0  # between the vehicles of a group
TURNING_LENGTHS = 2.2
TURNS_AWAY = (0.0, -cmath.pi, cmath.pi, -cmath.pi / 2, cmath.pi / 2)
SPOT_STEP_M, SPOT_RINGS, SPOTS_A_RING = 6.0, 14, 12


def road(router: Router, type_: VehicleType, start: Place, goal: complex, own: str) -> TaxiRoute:
    """Where something near bars the plain way, it first turns away from that. Raises NoRoute."""
    radius_m, whys = 1.1 / max_curvature(type_), []
    is_hemmed_in = router.obstacles.first_on(Footprints.at(start, type_, 2.5 * radius_m * (1 + 1j)), own)
    for turn in TURNS_AWAY if is_hemmed_in else TURNS_AWAY[:1]:
        lead = (TaxiLeg(Turns(start, (radius_m, radius_m), turn, 0.0, 0.0).path()),) if turn else ()
        try:
            if lead:
                router.unobstructed(TaxiRoute(type_, lead, router.zones), own)
            return _road(router, type_, lead, lead[0].path.place(-1) if lead else start, goal, own)
        except NoRoute as error:
            whys.append(error.why)
    raise NoRoute(*whys[0])


def _road(
    router: Router, type_: VehicleType, lead: tuple[TaxiLeg, ...], start: Place, goal: complex, own: str
) -> TaxiRoute:
    """By the taxi lines, or straight there if that takes it less far off them."""
    graph, whys = router.graph, []
    (on, first_m), (off, last_m) = (_links(router, type_, point, own) for point in (start.point, goal))
    first_m = {arc: cost_m + abs(graph.ends[arc] - on[arc]) for arc, cost_m in first_m.items()}
    last_m = {arc: cost_m - abs(graph.ends[arc] - off[arc]) for arc, cost_m in last_m.items()}
    tree = graph.search(first_m, router.costs_m(type_, own))
    by_lines_m = min((tree.costs_m[arc] + cost_m for arc, cost_m in last_m.items()), default=np.inf)
    direct_m = _off_line_m(router, type_, start.point, np.array([goal]))[0][0]
    starts = Starts(first_m, lambda arc: Start(lead, start, (start.point, complex(on[arc]))))

    def by_lines(right_m: float) -> TaxiRoute:
        ends = Ends(last_m, lambda arc, line: End(_in_lane([*line[:-1], complex(off[arc]), goal], right_m)))
        return router.route(type_, starts, ends, own, tree)

    def direct(right_m: float) -> TaxiRoute:
        path = follow(start, _in_lane([start.point, goal], 2 * right_m), type_)
        return router.unobstructed(TaxiRoute(type_, (*lead, TaxiLeg(path)), router.zones), own)

    ways = [(by_lines, LANES_M), (direct, LANES_M[::-1])][:: 1 if by_lines_m < direct_m else -1]
    if by_lines_m < direct_m / 2:  # rather wait than cut across the airfield
        del ways[1]
    for way, lanes_m in ways:
        for right_m in lanes_m:
            try:
                return way(right_m)
            except NoRoute as error:
                whys.append(error.why)
    raise NoRoute(*max(whys, key=lambda why: bool(why[1])))


def spots(
    goal: complex, towards: complex, type_: VehicleType, is_free: Callable[[Footprints], bool]
) -> Iterator[complex]:
    """Points at or round `goal` where a vehicle has room to turn about, first on the side `towards`."""
    reach_m, side = TURNING_LENGTHS * type_.length_m, cmath.phase(towards - goal)
    turns = sorted(range(-SPOTS_A_RING // 2, SPOTS_A_RING // 2), key=abs)
    for ring, turn in [(0, 0), *product(range(1, SPOT_RINGS), turns)]:
        point = goal + cmath.rect(ring * SPOT_STEP_M, side + cmath.tau * turn / SPOTS_A_RING)
        if is_free(Footprints.of(np.array([point]), np.array([1 + 0j]), Size(reach_m, reach_m, False))):
            yield point


def _links(router: Router, type_: VehicleType, point: complex, own: str) -> tuple[Points, dict[int, float]]:
    """The nearest point of each arc, and the cost of the straight way to it where that is free."""
    nearest = nearest_on_segments(point, router.graph.begins, router.graph.ends)
    arcs = np.argsort(np.abs(nearest - point), kind="stable")[:LINES_SEEN]
    if not len(arcs):
        return nearest, {}
    costs_m, swept = _off_line_m(router, type_, point, nearest[arcs])
    blocked = router.obstacles.touched(swept, own)
    return nearest, {int(arc): float(costs_m[i]) for i, arc in enumerate(arcs) if i not in blocked}


def _off_line_m(
    router: Router, type_: VehicleType, point: complex, others: Points
) -> tuple[np.ndarray, Footprints]:
    """The cost of the straight way to each of `others`, and the ground that it sweeps."""
    lines = others - point
    slack_m = (np.abs(lines) / 2).astype(complex)
    swept = Footprints.of(
        point + lines / 2, np.exp(1j * np.angle(lines)), Size(0.0, type_.span_m, False), slack_m
    )
    crossed = sum(swept.in_box(*zone.box) for zone in router.zones)
    return OFF_LINE_COST * np.abs(lines) + OVER_RUNWAY_M * crossed, swept


def _in_lane(line: list[complex], right_m: float) -> list[complex]:
    points = resample(line)
    steps = np.arange(len(points))
    ahead = points[np.minimum(steps + 8, steps[-1])] - points[np.maximum(steps - 8, 0)]
    share = np.minimum(np.minimum(steps, steps[::-1]) / MERGING_M, 1.0)
    shifted = points - 1j * right_m * share * np.exp(1j * np.angle(ahead))
    return [*shifted[:-1:4].tolist(), line[-1]]
