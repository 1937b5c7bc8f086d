"""Gives out stands. Whoever has one also has a way out that no later arrival may park on."""

import heapq
import math
import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice

from fgai.airport.planning.router import NoRoute, Router, Starts
from fgai.airport.planning.way import TaxiRoute
from fgai.geometry.footprint import Footprints
from fgai.geometry.path import Place
from fgai.layout.model import Stand
from fgai.layout.runways import RunwayDirection
from fgai.layout.stands import fits, parked_place
from fgai.traffic.control.runway_use import RunwayPlan
from fgai.traffic.schedule.visit import Visit
from fgai.world.types import VehicleType

ROUTED_AT_ONCE = 5  # stands for which ways are sought in one try
FORGET_AFTER = 40  # departures, by when a blocked stand may have another way
# A stand's demerits, in metres of taxiing.
OTHER_KIND_M = {"gate": 6000.0, "cargo": 3000.0, "ga": 4000.0}
MILITARY_M, OTHER_AIRLINE_M, NO_AIRLINE_M, NO_JETWAY_M, TIGHT_M = 12_000.0, 2500.0, 1200.0, 1000.0, 1500.0
SPARE_RADIUS_COST, CHANCE_M = 80.0, 600.0
IN_THE_WAY_M, LANE_M = 400.0, 20.0  # for each stand whose route passes this near
MAIN_LINE_SHARE, MAIN_LINE_STANDS = 0.3, 8  # nobody parks on a line that serves more


@dataclass(eq=False)
class Booking:
    name: str
    stand: Stand
    type: VehicleType
    stop_m: float
    place: Place
    footprint: Footprints
    has_jetway: bool
    route_in: TaxiRoute | None = None  # until it has arrived
    route_out: TaxiRoute | None = None  # None only where nothing can taxi


def footprint_at(place: Place, type_: VehicleType) -> Footprints:
    return Footprints.one(
        place.ahead(-type_.main_gear_forward_m), place.direction, type_.length_m, type_.span_m
    )


class StandBook:
    def __init__(
        self,
        router: Router,
        runways: RunwayPlan,
        jetway_stop_m: Callable[[Stand, VehicleType], float | None],
        chance: random.Random,
    ) -> None:
        self.bookings: dict[str, Booking] = {}  # by stand
        self.shut: set[str] = set()  # stands that nobody is given
        self._router, self._runways = router, runways
        self._jetway_stop_m, self._chance = jetway_stop_m, chance
        # By stand, type, and the runway that it came from unless the way out was at fault.
        self._unusable: set[tuple[str, str, RunwayDirection | None]] = set()
        self._blocked: dict[
            tuple[str, str, RunwayDirection | None], str
        ] = {}  # the same, while that one is there
        self._releases = 0

    def book(
        self,
        name: str,
        visit: Visit,
        starts: Starts | None,
        take_offs: list[RunwayDirection],
        is_free: Callable[[Footprints], bool] = lambda footprint: True,
        instead_of: Booking | None = None,
        only: Stand | None = None,
    ) -> Booking:
        """The best stand that can be reached from `starts`, if given, and left again. Raises NoWay."""
        router, type_ = self._router, visit.type
        tree = starts and router.graph.search(starts.costs_m, router.costs_m(type_, instead_of))
        runway, standing = starts.runway if starts else None, router.obstacles.names()
        self._blocked = {key: blocker for key, blocker in self._blocked.items() if blocker in standing}

        def taxi_m(stand: Stand) -> float:
            if only:
                return 0.0 if stand is only else math.inf
            keys = {(stand.name, type_.name, None), (stand.name, type_.name, runway)}
            if keys & self._unusable or keys & self._blocked.keys():
                return math.inf
            if not tree:
                return 0.0 if stand.name in self._runways.reached or not take_offs else math.inf
            costs_m = router.stand_costs_m(stand).items()
            return min((tree.costs_m[arc] + cost_m for arc, cost_m in costs_m), default=math.inf)

        why = f"no stand that fits a {type_.name} is free and in reach", ""
        free = (each for each in self._candidates(name, visit, taxi_m, instead_of) if is_free(each.footprint))
        for booking in islice(free, ROUTED_AT_ONCE):
            try:
                if take_offs:
                    booking.route_out = self.route_out(booking, take_offs, instead_of)
                if starts:
                    ends = router.to_stand(booking.stand, type_, booking.stop_m)
                    booking.route_in = router.route(type_, starts, ends, instead_of, tree)
                return booking
            except NoRoute as error:
                why = f'no stand is in reach; at "{booking.stand.name}" {error}', error.blocker
                if take_offs and not booking.route_out:
                    self._rule_out(booking, None, error.blocker)
                elif runway:
                    self._rule_out(booking, runway, error.blocker)
        raise NoRoute(*why)

    def _rule_out(self, booking: Booking, runway: RunwayDirection | None, blocker: str) -> None:
        key = booking.stand.name, booking.type.name, runway
        if blocker:
            self._blocked[key] = blocker
        else:
            self._unusable.add(key)

    def route_out(
        self, booking: Booking, take_offs: list[RunwayDirection], own: Booking | None = None
    ) -> TaxiRoute:
        """To the first of these runways that can be reached."""
        router, own = self._router, own or booking
        starts = router.from_stand(booking.stand, booking.type, booking.stop_m, own)
        return self.route_to_runway(booking.type, starts, take_offs, own)

    def route_to_runway(
        self, type_: VehicleType, starts: Starts, take_offs: list[RunwayDirection], own: object
    ) -> TaxiRoute:
        whys = []
        for runway in take_offs[:3]:
            try:
                return self._router.route(type_, starts, self._router.to_runway(runway, type_), own)
            except NoRoute as error:
                whys.append(error.why)
        raise NoRoute(*max(whys, key=lambda why: bool(why[1]), default=("no runway is open", "")))

    def hold(self, booking: Booking) -> None:
        self.bookings[booking.stand.name] = booking
        self._router.obstacles.put(booking, booking.name, booking.footprint)
        for route in filter(None, (booking.route_in, booking.route_out)):
            self._router.note_flow(route)

    def release(self, booking: Booking) -> None:
        if self.bookings.get(booking.stand.name) is booking:
            del self.bookings[booking.stand.name]
            self._router.obstacles.take(booking)
            self._releases += 1
            if not self._releases % FORGET_AFTER:
                self._blocked = {}

    def _candidates(
        self, name: str, visit: Visit, taxi_m: Callable[[Stand], float], own: Booking | None
    ) -> Iterator[Booking]:
        """Free stands, best first. What is dear to find out is looked at only for those that lead."""
        airport, type_ = self._router.airport, visit.type
        stands = (stand for stand in airport.stands if stand.name not in self.shut)
        free = (stand for stand in stands if self.bookings.get(stand.name, own) is own)
        ranks = (
            (taxi_m(stand) / 2 + self._demerit_m(stand, visit), stand) for stand in free if fits(stand, type_)
        )
        queue: list[tuple[float, int, Stand, Booking | None]] = [
            (cost_m, stand.node, stand, None) for cost_m, stand in ranks if cost_m < math.inf
        ]
        heapq.heapify(queue)
        while queue:
            cost_m, node, stand, booking = heapq.heappop(queue)
            if booking:
                if not self._shuts_in(booking.footprint, own):
                    yield booking
                continue
            stop_m = self._jetway_stop_m(stand, type_) if visit.stand_type == "gate" else None
            place = parked_place(airport, stand, type_, stop_m or 0.0)
            footprint = footprint_at(place, type_)
            if not self._router.obstacles.first_on(footprint, own) and not self._on_runway(footprint):
                cost_m += self._in_the_way_m(footprint) + NO_JETWAY_M * (stop_m is None)
                if cost_m < math.inf:
                    booking = Booking(name, stand, type_, stop_m or 0.0, place, footprint, stop_m is not None)
                    heapq.heappush(queue, (cost_m, node, stand, booking))

    def _demerit_m(self, stand: Stand, visit: Visit) -> float:
        cost_m = CHANCE_M * self._chance.random()
        if stand.type != visit.stand_type:
            cost_m += (
                MILITARY_M if stand.type.startswith("mil") else OTHER_KIND_M.get(visit.stand_type, 3000.0)
            )
        if visit.airline not in stand.airlines:
            cost_m += OTHER_AIRLINE_M if stand.airlines else NO_AIRLINE_M
        spare_m = stand.radius_m - visit.type.span_m / 2
        return cost_m + (SPARE_RADIUS_COST * spare_m if spare_m >= 0.0 else TIGHT_M)

    def _on_runway(self, footprint: Footprints) -> bool:
        return any(footprint.in_box(zone.centre, zone.direction, zone.half)[0] for zone in self._router.zones)

    def _in_the_way_m(self, footprint: Footprints) -> float:
        near = self._router.graph.room_m(footprint) < LANE_M
        served = float(self._runways.through[near].max(initial=0.0))
        if served > max(MAIN_LINE_STANDS, MAIN_LINE_SHARE * len(self._runways.reached)):
            return 100 * IN_THE_WAY_M
        return IN_THE_WAY_M * min(max(served - 2, 0.0), 10.0)

    def _shuts_in(self, footprint: Footprints, own: Booking | None) -> bool:
        ways = (
            route
            for each in self.bookings.values()
            if each is not own
            for route in (each.route_in, each.route_out)
        )
        return any(route.footprints.touches(footprint) for route in ways if route)
