"""Finds taxi routes that keep clear of what stands still, and go with the flow."""

import math
from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np

from fgai.geometry.path import Path, Place, connect, follow, max_curvature
from fgai.geometry.points import Floats, nearest_on_segments, turn
from fgai.layout.model import AirportLayout
from fgai.layout.runways import RunwayDirection, strips, zones
from fgai.surface.graph import ArcGraph, Tree
from fgai.surface.junctions import LEAD_IN_M, Junctions
from fgai.surface.obstacles import Obstacles
from fgai.surface.route import TaxiLeg, TaxiRoute
from fgai.world.errors import FgaiError
from fgai.world.types import VehicleType

ATTEMPTS = 4
MAX_STRAY_M = 12.0  # of the main gear from the lines; runways and their entries are wider than taxiways
TIGHT_COST_M = 4000.0  # for an arc on which the type could not make a turn
NARROW_COST_M = 1500.0  # for one that passes closer to an obstacle than the wing reaches
AGAINST_FLOW = 0.8  # the most by which an arc costs more when others use it the other way
FLOW_MEMORY = 0.97  # of the flow so far, with each new route
NO_LINE = "no taxi line leads there"


class NoRoute(FgaiError):
    """`blocker` names what stands in the way; without one, the taxi lines themselves are at fault."""

    def __init__(self, reason: str, blocker: str = "") -> None:
        super().__init__(reason)
        self.blocker = blocker

    @property
    def is_passing(self) -> bool:
        """May a later try succeed?"""
        return bool(self.blocker)

    @property
    def why(self) -> tuple[str, str]:
        """Keep this to raise later. The error itself would tie the frame and its searches into a cycle."""
        return str(self), self.blocker


class Start(NamedTuple):
    """How a route begins: the legs up to a place, and the points from there to its first arc."""

    legs: tuple[TaxiLeg, ...]
    place: Place
    lead: tuple[complex, ...] = ()


class End(NamedTuple):
    """How it ends: its polyline, the place that it is to reach exactly, if any, and the legs after that."""

    line: list[complex]
    place: Place | None = None
    legs: tuple[TaxiLeg, ...] = ()


class Starts(NamedTuple):
    costs_m: Mapping[int, float]  # of each arc that a route may begin with
    begin: Callable[[int], Start]
    runway: RunwayDirection | None = None


class Ends(NamedTuple):
    costs_m: Mapping[int, float]  # of each arc that it may end with
    end: Callable[[int, list[complex]], End]  # by that arc and the polyline to its end
    runway: RunwayDirection | None = None


class Router:
    def __init__(self, airport: AirportLayout) -> None:
        self.airport = airport
        self.graph = ArcGraph(airport)
        self.zones = zones(airport)
        self.junctions = {runway: Junctions.of(airport, self.graph, runway) for runway in strips(airport)}
        self.reset()

    def reset(self) -> None:
        """As if nobody had used the airport."""
        self.obstacles = Obstacles(self.graph)
        self._flow = np.zeros(len(self.graph.arcs) + 1)  # the last stands for an arc that is not there
        self._tight: dict[str, set[int]] = {}

    def costs_m(self, type_: VehicleType, own: str = "") -> Floats:
        """Of each arc, for this type at this moment. `own` is the name of the one that asks."""
        graph = self.graph
        costs_m = graph.carrying_costs_m(type_)
        costs_m += AGAINST_FLOW * graph.lengths_m * np.minimum(self._flow[graph.opposite], 1.0)
        costs_m += NARROW_COST_M * (self.obstacles.room_m(own) < type_.span_m / 2)
        costs_m[list(self._tight.get(type_.name, ()))] += TIGHT_COST_M
        return np.asarray(costs_m)

    def note_flow(self, route: TaxiRoute) -> None:
        self._flow *= FLOW_MEMORY
        self._flow[list(route.arcs)] += 0.5

    def route(
        self, type_: VehicleType, starts: Starts, ends: Ends, own: str = "", tree: Tree | None = None
    ) -> TaxiRoute:
        """Raises NoRoute. `tree` saves the first search."""
        costs_m, first_m = self.costs_m(type_, own), dict(starts.costs_m)
        why, tried = (NO_LINE, ""), []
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

    def unobstructed(self, route: TaxiRoute, own: str) -> TaxiRoute:
        """The same route. Raises NoRoute if something stands on it."""
        if blocked := self.obstacles.first_on(route.footprints, own):
            raise NoRoute(f'"{blocked[0]}" is in the way', blocked[0])
        return route

    def _along(self, type_: VehicleType, starts: Starts, ends: Ends, arcs: list[int]) -> TaxiRoute | complex:
        """The route, or the point at which the type cannot follow the arcs."""
        start, line = starts.begin(arcs[0]), self.graph.line(arcs)
        if start.lead:
            line = [*start.lead, *line[1:]]
        else:
            line[0] = complex(nearest_on_segments(start.place.point, line[0], line[1]))
        end = ends.end(arcs[-1], line)
        if end.place is None:
            path: Path | None = follow(start.place, end.line, type_)
        else:
            path = connect(start.place, end.line, end.place, type_, LEAD_IN_M)
        if not path:
            return line[0]
        off_m = _strays_m(path, end.line, type_)
        if off_m.max() > MAX_STRAY_M + 0.1 * type_.wheelbase_m:
            return complex(path.points[off_m.argmax()])
        legs = (*start.legs, TaxiLeg(path), *end.legs)
        return TaxiRoute(type_, legs, self.zones, starts.runway or ends.runway, arcs)


def _strays_m(path: Path, line: list[complex], type_: VehicleType) -> Floats:
    """How far a path is from its polyline, less the room that joining it or turning about takes."""
    off_m, circle_m = path.strays_m(line), max(type_.wheelbase_m, 2 / max_curvature(type_))
    onward = next((point for point in line if abs(point - line[0]) > circle_m), line[-1]) - line[0]
    about = turn(path.place(0).direction, onward) > math.pi / 2
    off_m[path.along_m < off_m[0] + 4 * circle_m] -= off_m[0] + about * circle_m
    return off_m
