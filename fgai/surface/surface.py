"""An airport's ground, prepared for routing. That takes long, so a live bridge does it on its worker."""

import math
from itertools import product
from statistics import median

import numpy as np

from fgai.geometry.points import Floats
from fgai.layout.model import AirportLayout
from fgai.layout.runways import RunwayDirection
from fgai.surface.endpoints import Endpoints
from fgai.surface.junctions import MADE_UP_COST, ROLL_COST, RUNWAY_BEHIND_COST
from fgai.surface.router import Router

UNREACHED_COST_M = 12_000.0  # of a runway from which no stand is reached
USUAL_ROLL_M = 1700.0  # from a runway's start to the end of a landing, at most
BEHIND_STAND_M = 100.0

Use = tuple[RunwayDirection, bool]  # true for landing on it


class Surface:
    def __init__(self, airport: AirportLayout) -> None:
        self.router = Router(airport)
        self.endpoints = Endpoints(self.router)
        self.reached: set[str] = set()  # stands that a route from some runway leads to
        self.taxi_m: dict[Use, float] = {}  # the usual cost of taxiing, where lines lead to any stand
        self.served: dict[Use, Floats] = {}  # how many stands' routes use each arc
        self.stands_m: dict[Use, dict[str, float]] = {}  # that cost for each stand
        for runway, lands in product(self.router.junctions, (True, False)):
            self._survey(runway, lands)

    @property
    def why_still(self) -> str:
        """Why no aircraft can land, park and leave again; empty if one can."""
        if not self.router.airport.network.arcs:
            return "the ground network has no taxi lines"
        if not self.router.airport.runways:
            return "no runway is known"
        both_ways = len({lands for _, lands in self.taxi_m}) == 2
        return "" if both_ways else "no taxi line leads from a runway to a stand and back"

    def _survey(self, runway: RunwayDirection, lands: bool) -> None:
        graph, junctions, stands = (
            self.router.graph,
            self.router.junctions[runway],
            self.router.airport.stands,
        )
        best_m = min(USUAL_ROLL_M, 0.7 * runway.length_m) if lands else 0.0
        weight = ROLL_COST if lands else RUNWAY_BEHIND_COST
        firsts_m = {
            each.arc: weight * abs(each.along_m - best_m) + MADE_UP_COST * each.gap_m
            for each in (junctions.exits if lands else junctions.entries)
        }
        tree, costs_m, served = (
            graph.search(firsts_m, graph.costs_m, not lands),
            dict[str, float](),
            np.zeros(len(graph.arcs)),
        )
        for stand in stands:
            arcs = list(self.endpoints.stand_costs_m(stand))
            if not lands:  # a departure begins on the line that an arrival turns off
                arcs += [before for arc in arcs for before in graph.preceding(arc)]
                arcs += [each for each in graph.opposite[arcs].tolist() if each >= 0]
                if all(tree.costs_m[arc] == math.inf for arc in arcs):
                    point = self.router.airport.network.nodes[stand.node].point
                    arcs = np.flatnonzero(np.abs(graph.begins - point) < BEHIND_STAND_M).tolist()
            cost_m, arc = min(((tree.costs_m[arc], arc) for arc in arcs), default=(math.inf, -1))
            if cost_m < math.inf:
                costs_m[stand.name] = cost_m
                served[tree.route(arc)] += 1
                self.reached |= {stand.name} if lands else set()
        if costs_m:
            self.taxi_m[runway, lands] = median(costs_m.values()) + UNREACHED_COST_M * (
                1 - len(costs_m) / len(stands)
            )
            self.served[runway, lands], self.stands_m[runway, lands] = served, costs_m
