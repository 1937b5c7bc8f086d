"""Routes for an aircraft that begins or ends elsewhere than on a stand, with taxi lines or without."""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice, product

import numpy as np

from fgai.geometry.footprint import Footprints
from fgai.geometry.path import Place, connect, follow, straight
from fgai.geometry.points import turn
from fgai.layout.runways import RunwayDirection, roll_m, touchdown_m
from fgai.surface.endpoints import onto_runway
from fgai.surface.junctions import LEAD_IN_M, about_room_m, take_off_from_m, turn_about, turning_m
from fgai.surface.route import TaxiLeg, TaxiRoute
from fgai.surface.router import NO_LINE, End, Ends, NoRoute, Router, Start, Starts
from fgai.surface.surface import Surface
from fgai.world.types import VehicleType

BESIDE_M = 400.0  # from the centre line; from further off, only taxi lines lead to a runway
CLEAR_M, GAP_M, ROWS = 65.0, 25.0, 3  # of places beside a runway: from its centre line, and between two
LINES_SEEN, LINES_TRIED = 200, 4
OTHER_RUNWAY_M = 2000.0  # the cost of arriving from one that is not in use
TOUCH_ROLLS, TOUCH_SPARE_M = 0.55, 100.0  # of a whole roll it slows down, and of another gathers speed
STRAIGHT_M, SHORTEST_ARRIVAL_M = 12.0, 60.0


def take_off_from(router: Router, place: Place, runway: RunwayDirection, type_: VehicleType) -> TaxiRoute:
    """From on or beside a runway, backtracking if too little of it lies ahead. Raises NoRoute."""
    seen, turn_m = runway.start.sees(place.point), turning_m(type_)
    spare_m = runway.length_m - roll_m(type_) - type_.length_m / 2 - seen.real
    if abs(seen.imag) < 0.05 and turn(place.direction, runway.start.direction) < 1e-3 and spare_m >= 0.0:
        return TaxiRoute(type_, (TaxiLeg(straight(place, roll_m(type_)), "take-off"),), router.zones, runway)
    backtracks = spare_m < 2 * turn_m
    end = onto_runway(
        [place.point], runway, max(seen.real, 0.0) + turn_m * (not backtracks), backtracks, type_
    )
    assert end.place
    near = abs(seen.imag) < BESIDE_M and -BESIDE_M < seen.real < runway.length_m + BESIDE_M
    has_room = runway.length_m > roll_m(type_) + 3 * turn_m
    if not (path := near and has_room and connect(place, end.line, end.place, type_, LEAD_IN_M)):
        raise NoRoute(NO_LINE)
    return TaxiRoute(type_, (TaxiLeg(path), *end.legs), router.zones, runway)


def touch_and_go(router: Router, runway: RunwayDirection, type_: VehicleType, own: str) -> TaxiRoute:
    """Where the runway is too short for that, it stops and backtracks. Raises NoRoute."""
    down_m, rolled_m = touchdown_m(runway, type_), TOUCH_ROLLS * roll_m(type_)
    if down_m + 2 * rolled_m + TOUCH_SPARE_M > runway.length_m:
        return _turn_round(router, runway, type_, own)
    landing, take_off = (straight(runway.place(down_m + each_m), rolled_m) for each_m in (0.0, rolled_m))
    legs = TaxiLeg(landing, "land"), TaxiLeg(take_off, "take-off")
    return router.unobstructed(TaxiRoute(type_, legs, router.zones, runway), own)


def land_and_leave(surface: Surface, runway: RunwayDirection, type_: VehicleType, own: str) -> TaxiRoute:
    """For one with nowhere to park: round by the taxi lines, or back along the runway. Raises NoRoute."""
    starts, ends = surface.endpoints.from_runway(runway, type_), surface.endpoints.to_runway(runway, type_)
    with suppress(NoRoute):
        return surface.router.route(type_, starts, ends, own)
    return _turn_round(surface.router, runway, type_, own)


def _turn_round(router: Router, runway: RunwayDirection, type_: VehicleType, own: str) -> TaxiRoute:
    down_m, room_m = touchdown_m(runway, type_), about_room_m(type_)
    stop_m, from_m = down_m + roll_m(type_), take_off_from_m(runway, type_) + room_m
    if stop_m + room_m > runway.length_m + type_.length_m:
        raise NoRoute(f"runway {runway.name} is too short for a {type_.name} to turn round on")
    legs = [TaxiLeg(straight(runway.place(down_m), roll_m(type_)), "land")]
    if stop_m > from_m + 1.0:
        legs.append(TaxiLeg(turn_about(runway.place(stop_m), type_)))
        legs.append(TaxiLeg(straight(legs[-1].path.place(-1), stop_m - from_m)))
        legs.append(TaxiLeg(turn_about(legs[-1].path.place(-1), type_)))
    else:
        legs.append(TaxiLeg(straight(runway.place(stop_m), STRAIGHT_M)))
    legs.append(TaxiLeg(straight(legs[-1].path.place(-1), roll_m(type_)), "take-off"))
    return router.unobstructed(TaxiRoute(type_, legs, router.zones, runway), own)


def land_and_vacate(
    surface: Surface,
    runway: RunwayDirection,
    type_: VehicleType,
    own: str,
    is_free: Callable[[Footprints], bool],
) -> TaxiRoute:
    """For an arrival with no stand: to a quiet taxi line, or else to open ground beside the runway."""
    router, starts = surface.router, surface.endpoints.from_runway(runway, type_)
    graph, nodes = router.graph, router.airport.network.nodes
    tree = graph.search(starts.costs_m, router.costs_m(type_, own))
    served = surface.served.get((runway, True), np.zeros(len(graph.arcs)))
    reached = (
        arc for arc in np.lexsort((np.array(tree.costs_m), served)).tolist() if tree.costs_m[arc] < math.inf
    )
    places = (
        (arc, Place(complex(graph.ends[arc]), float(np.angle(graph.ends[arc] - graph.begins[arc]))))
        for arc in islice(reached, LINES_SEEN)
        if not nodes[graph.arcs[arc].end].is_stand
    )
    for arc in islice((arc for arc, place in places if is_free(Footprints.at(place, type_))), LINES_TRIED):
        with suppress(NoRoute):
            route = router.route(type_, starts, Ends({arc: 0.0}, lambda _, line: End(line)), own, tree)
            if is_free(route.end):
                return route
    for route in _beside(router, runway, type_):
        if is_free(route.end) and not router.obstacles.first_on(route.footprints, own):
            return route
    raise NoRoute(f"there is no room beside runway {runway.name} either")


def _beside(router: Router, runway: RunwayDirection, type_: VehicleType) -> Iterator[TaxiRoute]:
    """From the far end back, on the side of the stands first."""
    apart_m, down_m = max(type_.length_m, type_.span_m) + GAP_M, touchdown_m(runway, type_)
    points = router.airport.stand_circles[0]
    side = 1j if not len(points) or runway.start.sees(complex(points.mean())).imag > 0 else -1j
    turn_m = turning_m(type_)
    first_m = down_m + roll_m(type_) + turn_m / 2
    places_m = np.arange(max(runway.length_m - turn_m, first_m), first_m - 1.0, -apart_m).tolist()
    for row, aside, along_m in product(range(ROWS), (side, -side), places_m):
        start, centre = runway.place(along_m - turn_m), runway.start.ahead(along_m)
        end = centre + aside * runway.start.direction * (CLEAR_M + (ROWS - row - 0.5) * apart_m)
        landing = straight(runway.place(down_m), along_m - turn_m - down_m)
        legs = TaxiLeg(landing, "land"), TaxiLeg(follow(start, [start.point, centre, end], type_))
        yield TaxiRoute(type_, legs, router.zones, runway)


def from_any_exit(router: Router, in_use: RunwayDirection | None) -> Starts:
    """For an aircraft that appears as if it had landed."""
    graph, nodes = router.graph, router.airport.network.nodes
    leaving = (nodes[arc.begin].on_runway and not nodes[arc.end].on_runway for arc in graph.arcs)
    costs_m = {index: OTHER_RUNWAY_M for index, leaves in enumerate(leaving) if leaves}
    for runway, junctions in sorted(router.junctions.items(), key=lambda each: each[0] == in_use):
        costs_m |= {each.arc: OTHER_RUNWAY_M * (runway != in_use) for each in junctions.exits}

    def begin(arc: int) -> Start:
        return Start(
            (), Place(complex(graph.begins[arc]), float(np.angle(graph.ends[arc] - graph.begins[arc])))
        )

    return Starts({arc: cost_m + graph.lengths_m[arc] for arc, cost_m in costs_m.items()}, begin)


def last_part(route: TaxiRoute, within_m: float) -> TaxiRoute:
    """From its first straight that is clear of the runway, and no further than this from its end."""
    clear_m = route.samples_m[route.vacated] if route.blocks and route.blocks[0][0] == 0 else 0.0
    for from_m in np.arange(
        max(clear_m, route.length_m - within_m), route.length_m - SHORTEST_ARRIVAL_M, 2.0
    ):
        before, after = (route.place(from_m + side * STRAIGHT_M) for side in (-1, 1))
        on_runway = any(route.samples_m[a - 1] <= from_m <= route.samples_m[b] for a, b in route.blocks if a)
        if turn(before.direction, after.direction) < math.radians(4.0) and not on_runway:
            return route.rest(float(from_m))
    raise NoRoute(
        "its route has no straight to start on" + f" within {within_m:g} m of it" * (within_m < math.inf)
    )
