"""Finds ways between runways and stands that keep clear of what stands still, and go with the flow."""

import math
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from fgai.airport.flight.final import touchdown_m
from fgai.airport.planning.graph import ArcGraph, Tree
from fgai.airport.planning.junctions import Junctions, straight, turn_about
from fgai.airport.planning.obstacles import Obstacles
from fgai.airport.planning.way import Leg, TaxiRoute
from fgai.airport.taxiing.push import pushbacks
from fgai.airport.taxiing.routing import MAX_TURN, SHORT_ARC_M, turn
from fgai.airport.taxiing.taxi_in import (
    LEAD_IN_M,
    MADE_UP_ENTRY_COST_M,
    MAX_ENTRY_TURN,
    joins,
    onto_stand,
    strays_m,
    ways_ahead,
)
from fgai.airport.taxiing.taxi_out import MAX_STRAY_M, turning_m
from fgai.geometry.path import Path, Place, connect
from fgai.geometry.points import Floats, nearest_on_segments
from fgai.layout.model import AirportLayout, Stand
from fgai.layout.network import Arc
from fgai.layout.runways import RunwayDirection, roll_m, strips, zones
from fgai.layout.stands import crossings_behind, parked_place
from fgai.world.errors import FgaiError
from fgai.world.types import VehicleType

ATTEMPTS = 4
TIGHT_COST_M = 4000.0  # for an arc on which the type could not make a turn
NARROW_COST_M = 1500.0  # for one that passes closer to an obstacle than the wing reaches
AGAINST_FLOW = 0.8  # the most by which an arc costs more when others use it the other way
FLOW_MEMORY = 0.97  # of the flow so far, with each new way
PUSHES_SEEN = 6
PUSHES_KEPT = 3  # types for each stand, on average


class NoRoute(FgaiError):
    """`blocker` names what stands in the way; without one, the taxi lines themselves are at fault."""

    def __init__(self, reason: str, blocker: str = "") -> None:
        super().__init__(reason)
        self.blocker = blocker

    @property
    def why(self) -> tuple[str, str]:
        """Keep this to raise later. The error itself would tie the frame and its searches into a cycle."""
        return str(self), self.blocker


class _Start(NamedTuple):
    """How a way begins: the legs up to a place, and the points from there to its first arc."""

    legs: tuple[Leg, ...]
    place: Place
    lead: tuple[complex, ...] = ()


class _End(NamedTuple):
    """How it ends: its polyline, the place that it is to reach, and the legs after that."""

    line: list[complex]
    place: Place
    legs: tuple[Leg, ...] = ()


class Starts(NamedTuple):
    costs_m: Mapping[int, float]
    begin: Callable[[int], _Start]  # by the first arc
    runway: RunwayDirection | None = None


class Ends(NamedTuple):
    costs_m: Mapping[int, float]
    end: Callable[[int, list[complex]], _End]  # by the last arc and the polyline to its end
    runway: RunwayDirection | None = None


class Router:
    def __init__(self, airport: AirportLayout) -> None:
        self.airport = airport
        self.graph = ArcGraph(airport)
        self.obstacles = Obstacles(self.graph)
        self.zones = zones(airport)
        self.junctions = {runway: Junctions.of(airport, self.graph, runway) for runway in strips(airport)}
        self._flow = np.zeros(len(self.graph.arcs) + 1)  # the last stands for an arc that is not there
        self._tight: dict[str, set[int]] = {}
        self._types: dict[VehicleType, VehicleType] = {}
        self._pushes = lru_cache(maxsize=PUSHES_KEPT * len(airport.stands))(self._find_pushes)
        self.stand_costs_m = lru_cache(maxsize=None)(self._stand_costs_m)

    def costs_m(self, type_: VehicleType, own: object = None) -> Floats:
        """Of each arc, for this type at this moment. `own` is the key of an obstacle to pass over."""
        graph = self.graph
        costs_m = graph.costs_m + AGAINST_FLOW * graph.lengths_m * np.minimum(self._flow[graph.opposite], 1.0)
        costs_m += NARROW_COST_M * (self.obstacles.room_m(own) < type_.span_m / 2)
        costs_m[list(self._tight.get(type_.name, ()))] += TIGHT_COST_M
        return np.asarray(costs_m)

    def any_livery(self, type_: VehicleType) -> VehicleType:
        """The same one for all of a type's liveries, so that they share what is worked out for it."""
        bare = type_.model_copy(update={"model": ""})
        return self._types.setdefault(bare, bare)

    def note_flow(self, route: TaxiRoute) -> None:
        self._flow *= FLOW_MEMORY
        self._flow[list(route.arcs)] += 0.5

    def route(
        self, type_: VehicleType, starts: Starts, ends: Ends, own: object = None, tree: Tree | None = None
    ) -> TaxiRoute:
        """Raises NoWay. `tree` saves the first search."""
        costs_m, first_m = self.costs_m(type_, own), dict(starts.costs_m)
        why, tried = ("no taxi line leads there", ""), []
        for _ in range(ATTEMPTS):
            tree = tree or self.graph.search(first_m, costs_m)
            totals = ((tree.costs_m[arc] + cost_m, arc) for arc, cost_m in ends.costs_m.items())
            total_m, last = min(totals, default=(math.inf, -1))
            if total_m == math.inf or (arcs := tree.route(last)) in tried:
                break
            tried.append(arcs)
            blocking = self.obstacles.on_arcs(arcs[2:-2], type_.span_m / 2 - MAX_STRAY_M, own)
            if blocking:  # no need to work out the path
                name, arc = blocking
                why = f'"{name}" is in the way', name
            elif isinstance(found := self._along(type_, starts, ends, arcs), complex):
                arc = self.graph.nearest(arcs, found)
                if arc not in arcs[:2] + arcs[-2:]:
                    self._tight.setdefault(type_.name, set()).add(arc)
                why = why if why[1] else (f"the turns are too tight for a {type_.name}", "")
            elif blocked := self.obstacles.first_on(found.footprints, own):
                arc = self.graph.nearest(arcs, complex(found.footprints.middles[blocked[1]]))
                why = f'"{blocked[0]}" is in the way', blocked[0]
            else:
                return found
            costs_m[arc] += 5 * TIGHT_COST_M
            if arc in first_m:
                first_m[arc] += 5 * TIGHT_COST_M
            tree = None
        raise NoRoute(*why)

    def _along(self, type_: VehicleType, starts: Starts, ends: Ends, arcs: list[int]) -> TaxiRoute | complex:
        """The way, or the point at which the aircraft cannot follow the route."""
        start, line = starts.begin(arcs[0]), self.graph.line(arcs)
        if start.lead:
            line = [*start.lead, *line[1:]]
        else:
            line[0] = complex(nearest_on_segments(start.place.point, line[0], line[1]))
        end = ends.end(arcs[-1], line)
        if not (path := connect(start.place, end.line, end.place, type_, LEAD_IN_M)):
            return line[0]
        off_m = path.strays_m(end.line)
        if not start.lead:
            off_m = strays_m(self.airport, path, end.line, self.graph.arcs[arcs[0]], type_)
        if off_m.max() > MAX_STRAY_M + 0.1 * type_.wheelbase_m:
            return complex(path.points[off_m.argmax()])
        return TaxiRoute(
            type_, (*start.legs, Leg(path), *end.legs), self.zones, starts.runway or ends.runway, arcs
        )

    def from_place(self, place: Place, type_: VehicleType, legs: tuple[Leg, ...] = ()) -> Starts:
        costs_m: dict[int, float] = {}
        with suppress(FgaiError):
            for step in joins(self.airport, place, type_):
                for arc in self.graph.following(step.arc):
                    costs_m[arc] = min(step.cost_m, costs_m.get(arc, math.inf))
        return Starts(costs_m, lambda arc: _Start(legs, place))

    def from_stand(self, stand: Stand, type_: VehicleType, stop_m: float, own: object = None) -> Starts:
        """Ahead if a line leads there, else with a pushback to either side. Raises NoWay."""
        parked = parked_place(self.airport, stand, type_, stop_m)
        if ways_ahead(self.airport, stand, parked):
            ahead = self.from_place(parked, type_)
            reached = np.isfinite(self.graph.search(ahead.costs_m, self.graph.costs_m).costs_m)
            if any(reached[entry.arc] for each in self.junctions.values() for entry in each.entries):
                return ahead
        costs_m: dict[int, float] = {}
        begins: dict[int, _Start] = {}
        why = "no line behind it has room to line up and then leads away", ""
        for push in self._pushes(stand, self.any_livery(type_), stop_m):
            if blocked := self.obstacles.first_on(push.footprints, own):
                why = f'"{blocked[0]}" is in the way of the pushback', blocked[0]
                continue
            starts = self.from_place(push.legs[0].path.place(-1).about(), type_, tuple(push.legs))
            for arc, cost_m in starts.costs_m.items():
                if (total_m := cost_m + 5 * push.length_m) < costs_m.get(arc, math.inf):
                    costs_m[arc], begins[arc] = total_m, starts.begin(arc)
        if not costs_m:
            raise NoRoute(*why)
        return Starts(costs_m, begins.__getitem__)

    def _find_pushes(self, stand: Stand, type_: VehicleType, stop_m: float) -> list[TaxiRoute]:
        """The best, and the best that ends facing another way."""
        paths: list[Path] = []
        parked = parked_place(self.airport, stand, type_, stop_m)
        with suppress(FgaiError):
            for path in islice(pushbacks(self.airport, parked, stand, type_), PUSHES_SEEN):
                if not paths or turn(paths[0].place(-1).direction, path.place(-1).direction) > math.pi / 2:
                    paths.append(path)
                if len(paths) == 2:
                    break
        return [TaxiRoute(type_, (Leg(path, "push"),), self.zones) for path in paths]

    def from_runway(self, runway: RunwayDirection, type_: VehicleType) -> Starts:
        junctions, down_m, turn_m = self.junctions[runway], touchdown_m(runway, type_), turning_m(type_)

        def begin(arc: int) -> _Start:
            exit_ = next(each for each in junctions.exits if each.arc == arc)
            back = junctions.exit_backtracks(exit_, type_)
            rolled_m = junctions.turn_at_m(exit_, type_) if back else exit_.along_m - turn_m
            place = runway.place(rolled_m)
            legs = [Leg(straight(runway.place(down_m), rolled_m - down_m), "land")]
            if back:
                legs.append(Leg(turn_about(place, type_)))
                place = legs[-1].path.place(-1)
            lead = place.point, runway.start.ahead(exit_.along_m), complex(self.graph.begins[arc])
            return _Start(tuple(legs), place, lead if abs(lead[2] - lead[1]) > 1.0 else lead[:2])

        costs_m = {
            arc: cost_m + self.graph.lengths_m[arc] for arc, cost_m in junctions.exit_costs_m(type_).items()
        }
        return Starts(costs_m, begin, runway)

    def to_runway(self, runway: RunwayDirection, type_: VehicleType) -> Ends:
        junctions, turn_m = self.junctions[runway], turning_m(type_)

        def end(arc: int, line: list[complex]) -> _End:
            entry = next(each for each in junctions.entries if each.arc == arc)
            place, legs = runway.place(entry.along_m + turn_m), []
            lined_up = place
            if junctions.entry_backtracks(entry, type_):
                place = runway.place(turn_m).about()
                legs.append(Leg(turn_about(place, type_)))
                lined_up = legs[0].path.place(-1)
            legs.append(Leg(straight(lined_up, roll_m(type_)), "take-off"))
            centre = runway.start.ahead(entry.along_m)
            return _End(
                [*line, *([centre] if abs(centre - line[-1]) > 1.0 else []), place.point], place, tuple(legs)
            )

        return Ends(junctions.entry_costs_m(type_), end, runway)

    def to_stand(self, stand: Stand, type_: VehicleType, stop_m: float) -> Ends:
        parked = parked_place(self.airport, stand, type_, stop_m)

        def end(arc: int, line: list[complex]) -> _End:
            if self.graph.arcs[arc].end != stand.node:
                begin, last = (parked.sees(point) for point in (complex(self.graph.begins[arc]), line[-1]))
                share = begin.imag / (begin.imag - last.imag) if begin.imag != last.imag else 0.0
                return _End(
                    onto_stand([*line[:-1], parked.ahead((begin + share * (last - begin)).real)], parked),
                    parked,
                )
            return _End(onto_stand(line[:-1], parked), parked)

        return Ends(self.stand_costs_m(stand), end)

    def _stand_costs_m(self, stand: Stand) -> dict[int, float]:
        """The arcs by which a stand is entered: its own, or else where its centre line meets a taxi line."""
        graph, network = self.graph, self.airport.network
        point = network.nodes[stand.node].point
        place = Place(
            point, math.radians(90.0 - stand.heading_deg + self.airport.plane.convergence_deg(stand.position))
        )

        def angle(arc: int) -> float:
            line = complex(graph.ends[arc] - graph.begins[arc])
            return turn(line, place.direction) if abs(line) >= SHORT_ARC_M else 0.0

        leading_in = (Arc(node, stand.node) for node in network.neighbours[stand.node])
        own = sorted(graph.index[arc] for arc in leading_in if arc in graph.index)
        crossing = (
            graph.index[arc] for arc in crossings_behind(self.airport, stand, place) if arc in graph.index
        )
        costs_m = {arc: MADE_UP_ENTRY_COST_M for arc in crossing if angle(arc) <= MAX_TURN}
        return costs_m | {arc: 0.0 for arc in own if angle(arc) <= MAX_ENTRY_TURN}
