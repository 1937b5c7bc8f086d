"""Where an aircraft's routes begin and end: on stands, on runways, and wherever it happens to be."""

import math
from functools import lru_cache, partial
from itertools import islice

import numpy as np

from fgai.geometry.path import Path, Place, straight
from fgai.geometry.points import turn
from fgai.layout.model import AirportLayout, Stand
from fgai.layout.network import MAX_TURN, SHORT_ARC_M, Arc
from fgai.layout.runways import RunwayDirection, roll_m, touchdown_m
from fgai.layout.stands import MAX_ENTRY_TURN, arcs_ahead, crossings_behind, parked_place, stand_under
from fgai.surface.graph import ArcGraph
from fgai.surface.junctions import LEAD_IN_M, take_off_from_m, turn_about, turning_m
from fgai.surface.pushback import Pushbacks
from fgai.surface.route import TaxiLeg, TaxiRoute
from fgai.surface.router import End, Ends, NoRoute, Router, Start, Starts
from fgai.world.types import VehicleType

MAX_OFF_NETWORK_M = 60.0
ABOUT_TURN_COST_M = 3000.0
MADE_UP_ENTRY_COST_M = 2000.0
PUSHES_SEEN = 6
NO_PUSHBACK = "no line behind it has room to line up and then leads away"


class Endpoints:
    def __init__(self, router: Router) -> None:
        self._router, self._airport, self._graph = router, router.airport, router.graph
        self._pushbacks = Pushbacks(router.airport, router.graph)
        self._types: dict[VehicleType, VehicleType] = {}
        self._pushes = lru_cache(maxsize=len(router.airport.stands))(self._find_pushes)
        self.stand_costs_m = lru_cache(maxsize=None)(partial(entry_costs_m, router.airport, router.graph))

    def any_livery(self, type_: VehicleType) -> VehicleType:
        """The same one for all of a type's liveries, so that they share what is worked out for it."""
        bare = type_.model_copy(update={"model": ""})
        return self._types.setdefault(bare, bare)

    def from_place(self, place: Place, type_: VehicleType, legs: tuple[TaxiLeg, ...] = ()) -> Starts:
        """Under its own power, onto the nearest lines. `legs` lead to the place."""
        network, joins_m = self._airport.network, {}
        if stand := stand_under(self._airport, place, type_):
            joins_m = dict.fromkeys(arcs_ahead(self._airport, stand, place), 0.0)
        elif network.arcs and (distances_m := network.distances_m(place.point)).min() <= MAX_OFF_NETWORK_M:
            for index in np.flatnonzero(distances_m <= distances_m.min() + 5.0):
                angle = turn(place.direction, network.line(network.arcs[index]))
                cost_m = abs(network.ends[index] - place.point) + 10.0 * distances_m[index]
                joins_m[network.arcs[index]] = float(cost_m + ABOUT_TURN_COST_M * (angle / math.pi) ** 3)
        dearest_first = sorted(joins_m, key=joins_m.__getitem__, reverse=True)
        costs_m = {first: joins_m[arc] for arc in dearest_first for first in self._graph.following(arc)}
        return Starts(costs_m, lambda arc: Start(legs, place))

    def after_push(self, push: TaxiRoute) -> Starts:
        return self.from_place(push.place(push.length_m), push.type, tuple(push.legs))

    def from_stand(self, stand: Stand, type_: VehicleType, parked: Place, own: str = "") -> Starts:
        """Ahead if a line leads from there to a runway, else with a pushback. Raises NoRoute."""
        if arcs_ahead(self._airport, stand, parked):
            ahead = self.from_place(parked, type_)
            reached = np.isfinite(
                self._graph.search(ahead.costs_m, self._graph.carrying_costs_m(type_)).costs_m
            )
            if any(reached[entry.arc] for each in self._router.junctions.values() for entry in each.entries):
                return ahead
        costs_m: dict[int, float] = {}
        begins: dict[int, Start] = {}
        for push in self.pushes(stand, type_, parked, own):
            starts = self.after_push(push)
            for arc, cost_m in starts.costs_m.items():
                if (total_m := cost_m + 5 * push.length_m) < costs_m.get(arc, math.inf):
                    costs_m[arc], begins[arc] = total_m, starts.begin(arc)
        if not costs_m:
            raise NoRoute(NO_PUSHBACK)
        return Starts(costs_m, begins.__getitem__)

    def pushes(self, stand: Stand, type_: VehicleType, parked: Place, own: str = "") -> list[TaxiRoute]:
        """The best, and the best that ends facing another way, if they are free. Raises NoRoute."""
        free, why = [], (NO_PUSHBACK, "")
        for push in self._pushes(stand, self.any_livery(type_), parked):
            if blocked := self._router.obstacles.first_on(push.footprints, own):
                why = f'"{blocked[0]}" is in the way of the pushback', blocked[0]
            else:
                free.append(push)
        if not free:
            raise NoRoute(*why)
        return free

    def _find_pushes(self, stand: Stand, type_: VehicleType, parked: Place) -> list[TaxiRoute]:
        paths: list[Path] = []
        for path in islice(self._pushbacks.paths(parked, stand, type_), PUSHES_SEEN):
            if not paths or turn(paths[0].place(-1).direction, path.place(-1).direction) > math.pi / 2:
                paths.append(path)
            if len(paths) == 2:
                break
        return [TaxiRoute(type_, (TaxiLeg(path, "push"),), self._router.zones) for path in paths]

    def from_runway(self, runway: RunwayDirection, type_: VehicleType) -> Starts:
        """From the touchdown on."""
        junctions, down_m = self._router.junctions[runway], touchdown_m(runway, type_)

        def begin(arc: int) -> Start:
            exit_ = next(each for each in junctions.exits if each.arc == arc)
            back = junctions.exit_backtracks(exit_, type_)
            reach_m = exit_.reach_m(runway) * (not back)
            rolled_m = exit_.along_m - max(turning_m(type_), reach_m + LEAD_IN_M)
            rolled_m = junctions.turn_at_m(exit_, type_) if back else rolled_m
            place = runway.place(rolled_m)
            legs = [TaxiLeg(straight(runway.place(down_m), rolled_m - down_m), "land")]
            if back:
                legs.append(TaxiLeg(turn_about(place, type_)))
                place = legs[-1].path.place(-1)
            if reach_m:
                return Start(
                    tuple(legs), place, (place.point, *exit_.fillet(runway, self._graph.ends[arc], True))
                )
            lead = place.point, runway.start.ahead(exit_.along_m), complex(self._graph.begins[arc])
            return Start(tuple(legs), place, lead if abs(lead[2] - lead[1]) > 1.0 else lead[:2])

        carries = self._graph.carrying_costs_m(type_) < math.inf
        exits_m = junctions.exit_costs_m(type_).items()
        costs_m = {arc: cost_m + self._graph.lengths_m[arc] for arc, cost_m in exits_m if carries[arc]}
        return Starts(costs_m, begin, runway)

    def to_runway(self, runway: RunwayDirection, type_: VehicleType) -> Ends:
        """Up to the lift-off."""
        junctions = self._router.junctions[runway]

        def end(arc: int, line: list[complex]) -> End:
            entry = next(each for each in junctions.entries if each.arc == arc)
            back, reach_m = junctions.entry_backtracks(entry, type_), entry.reach_m(runway)
            if back or not reach_m or len(line) < 3:
                return onto_runway(line, runway, entry.along_m, back, type_)
            curve = entry.fillet(runway, self._graph.begins[arc], False)[::-1]
            along_m = entry.along_m + max(reach_m + 2 * LEAD_IN_M - turning_m(type_), 0.0)
            _, place, legs = onto_runway(line, runway, along_m, back, type_)
            assert place
            return End([*line[:-1], *curve, place.point], place, legs)

        return Ends(junctions.entry_costs_m(type_), end, runway)

    def to_stand(self, stand: Stand, type_: VehicleType, stop_m: float) -> Ends:
        parked = parked_place(self._airport, stand, type_, stop_m)

        def end(arc: int, line: list[complex]) -> End:
            before = line[:-1]
            if self._graph.arcs[arc].end != stand.node:  # it turns in where the centre line meets the arc
                begin, last = (parked.sees(point) for point in (complex(self._graph.begins[arc]), line[-1]))
                share = begin.imag / (begin.imag - last.imag) if begin.imag != last.imag else 0.0
                before.append(parked.ahead((begin + share * (last - begin)).real))
            while (
                len(before) > 1 and abs(seen := parked.sees(before[-1])) < 40.0 and seen.real > -2 * LEAD_IN_M
            ):
                before.pop()
            return End([*before, parked.ahead(-LEAD_IN_M - 4.0), parked.point], parked)

        return Ends(self.stand_costs_m(stand), end)


def entry_costs_m(airport: AirportLayout, graph: ArcGraph, stand: Stand) -> dict[int, float]:
    """The arcs by which a stand is entered: its own, or else where its centre line meets a taxi line."""
    angle = math.radians(90.0 - stand.heading_deg + airport.plane.convergence_deg(stand.position))
    place = Place(airport.network.nodes[stand.node].point, angle)

    def turn_in(arc: Arc) -> float:
        line = airport.network.line(arc)
        return turn(line, place.direction) if abs(line) >= SHORT_ARC_M else 0.0

    own = sorted(Arc(node, stand.node) for node in airport.network.neighbours[stand.node])
    crossing = crossings_behind(airport, stand, place)
    costs_m = {arc: MADE_UP_ENTRY_COST_M for arc in crossing if turn_in(arc) <= MAX_TURN}
    costs_m |= {arc: 0.0 for arc in own if turn_in(arc) <= MAX_ENTRY_TURN}
    return {graph.index[arc]: cost_m for arc, cost_m in costs_m.items() if arc in graph.index}


def onto_runway(
    line: list[complex], runway: RunwayDirection, along_m: float, backtracks: bool, type_: VehicleType
) -> End:
    """From a polyline's end to the centre line at `along_m`, and on to the lift-off."""
    place = lined_up = runway.place(along_m + turning_m(type_))
    legs = []
    if backtracks:
        from_m = min(take_off_from_m(runway, type_), along_m - 3 * turning_m(type_))
        place = runway.place(max(from_m, 0.0) + turning_m(type_)).about()
        legs.append(TaxiLeg(turn_about(place, type_)))
        lined_up = legs[0].path.place(-1)
    legs.append(TaxiLeg(straight(lined_up, roll_m(type_)), "take-off"))
    centre = runway.start.ahead(along_m)
    return End([*line, *([centre] if abs(centre - line[-1]) > 1.0 else []), place.point], place, tuple(legs))
