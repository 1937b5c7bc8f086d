"""Which runways are in use: by the wind, and by how well the taxi lines serve them."""

import cmath
import math
from itertools import product
from statistics import median
from typing import NamedTuple

import numpy as np

from fgai.airport.planning.graph import Tree
from fgai.airport.planning.router import Router
from fgai.layout.runways import RunwayDirection
from fgai.world.types import VehicleType

CALM_TAILWIND_KT, MAX_TAILWIND_KT, EASY_CROSSWIND_KT = 3.0, 10.0, 15.0
# Costs are in metres of taxiing.
TAILWIND_COST_M, CROSSWIND_COST_M, HEADWIND_WORTH_M = 2500.0, 800.0, 60.0  # for each knot
SHARED_COST_M, CROSSING_COST_M, BUSY_COST_M, OPPOSED_COST_M = 1500.0, 1500.0, 9000.0, 30_000.0
UNREACHED_COST_M = 12_000.0
SHORT_COST, LONG_M = 3.0, 2700.0  # for each metre less than the longest runway has, up to this length
BEHIND_STAND_M = 100.0
CHANGE_COST_M = 1500.0
RUNWAY_PER_SPAN, LONGEST_NEEDED_M = 45.0, 2400.0  # heavy aircraft take a long runway where there is one


class Wind(NamedTuple):
    from_deg: float = 0.0
    speed_kt: float = 0.0

    def on(self, runway: RunwayDirection) -> complex:
        """The headwind plus i times the crosswind."""
        return cmath.rect(self.speed_kt, math.radians(self.from_deg - runway.threshold.heading_deg))


class RunwayPlan:
    def __init__(self, router: Router, usual: VehicleType, busy: bool) -> None:
        """`usual` is the type that the runways are judged for. A `busy` airport needs two."""
        self._busy = busy
        self.wind = Wind()
        self.landing: RunwayDirection | None = None
        self.take_off: RunwayDirection | None = None
        self.reached: set[str] = set()  # stands that a route from some runway leads to
        self.through = np.zeros(len(router.graph.arcs))  # how many stands' routes use each arc
        self._router = router
        self._trees: dict[tuple[RunwayDirection, bool], Tree] = {}
        self._taxi_m: dict[tuple[RunwayDirection, bool], float] = {}
        longest_m = min(max((runway.length_m for runway in router.junctions), default=0.0), LONG_M)
        for runway, lands in product(router.junctions, (True, False)):
            ends = router.from_runway(runway, usual) if lands else router.to_runway(runway, usual)
            self._trees[runway, lands] = router.graph.search(ends.costs_m, router.graph.costs_m, not lands)
            if routes := self._routes(runway, lands):
                costs_m = [cost_m for cost_m, _ in routes.values()]
                missed = 1.0 - len(routes) / len(router.airport.stands)
                short_m = max(longest_m - runway.length_m, 0.0)
                self._taxi_m[runway, lands] = (
                    median(costs_m) + UNREACHED_COST_M * missed + SHORT_COST * short_m
                )
                self.reached |= set(routes) if lands else set()
        self.set_wind(self.wind)

    def set_wind(self, wind: Wind) -> None:
        if self.landing and wind == self.wind:
            return
        self.wind, before = wind, (self.landing, self.take_off)
        pairs = product(
            *([runway for runway, use in self._taxi_m if use is lands] for lands in (True, False))
        )
        best = min(
            pairs, key=lambda pair: self._pair_m(*pair) + CHANGE_COST_M * (pair != before), default=None
        )
        if best is None or best == before:
            return
        self.landing, self.take_off = best
        self.through[:] = 0
        for runway, lands in zip(best, (True, False), strict=True):
            used = np.zeros(len(self.through) + 1)
            for _, arc in self._routes(runway, lands).values():
                used[self._trees[runway, lands].route(arc)] += 1
            self.through = np.maximum(self.through, used[:-1])

    def choices(self, type_: VehicleType, lands: bool) -> list[RunwayDirection]:
        """The runway in use first, then others that the wind and the other runway in use allow."""
        own, other = (self.landing, self.take_off) if lands else (self.take_off, self.landing)
        if not own or not other:
            return []
        needed_m = min(RUNWAY_PER_SPAN * type_.span_m, LONGEST_NEEDED_M)

        def cost_m(runway: RunwayDirection) -> tuple[bool, float]:
            pair = (runway, other) if lands else (other, runway)
            return runway.length_m < needed_m, self._pair_m(*pair) * (runway != own)

        usable = (runway for runway, use in self._taxi_m if use is lands)
        allowed = (
            runway
            for runway in usable
            if runway == own or (self.wind.on(runway).real > -MAX_TAILWIND_KT and not _opposed(runway, own))
        )
        return sorted(allowed, key=cost_m)

    def _routes(self, runway: RunwayDirection, lands: bool) -> dict[str, tuple[float, int]]:
        """For each stand that is reached: the cost, and the arc at its end."""
        router, tree, routes = self._router, self._trees[runway, lands], {}
        for stand in router.airport.stands:
            arcs = list(router.stand_costs_m(stand))
            if not lands:  # a departure begins on the line that an arrival turns off
                behind = [before for arc in arcs for before, _ in router.graph.backward[arc]]
                arcs = [
                    each for arc in arcs + behind for each in (arc, router.graph.opposite[arc]) if each >= 0
                ]
                if all(tree.costs_m[arc] == math.inf for arc in arcs):
                    point = router.airport.network.nodes[stand.node].point
                    arcs = np.flatnonzero(np.abs(router.graph.begins - point) < BEHIND_STAND_M).tolist()
            cost_m, arc = min(((tree.costs_m[arc], arc) for arc in arcs), default=(math.inf, -1))
            if cost_m < math.inf:
                routes[stand.name] = cost_m, arc
        return routes

    def _pair_m(self, landing: RunwayDirection, take_off: RunwayDirection) -> float:
        cost_m = self._taxi_m[landing, True] + self._taxi_m[take_off, False]
        for wind in map(self.wind.on, (landing, take_off)):
            cost_m += TAILWIND_COST_M * max(-wind.real - CALM_TAILWIND_KT, 0.0)
            cost_m += CROSSWIND_COST_M * max(abs(wind.imag) - EASY_CROSSWIND_KT, 0.0)
            cost_m += HEADWIND_WORTH_M * (self.wind.speed_kt - wind.real)
        if landing.interferes_with(take_off):
            cost_m += BUSY_COST_M * self._busy + (SHARED_COST_M if landing == take_off else CROSSING_COST_M)
        return cost_m + OPPOSED_COST_M * _opposed(landing, take_off)


def _opposed(one: RunwayDirection, other: RunwayDirection) -> bool:
    return (one.start.direction * other.start.direction.conjugate()).real < -0.6
