"""The one record of an airport's stands. Whoever has one also has a route out that nobody may park on."""

import heapq
import math
import random
from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from fgai.geometry.footprint import Footprints
from fgai.geometry.path import Place
from fgai.layout.model import Stand
from fgai.layout.runways import RunwayDirection
from fgai.layout.stands import HELIPAD, fits, other_kind_m, parked_place
from fgai.surface.graph import Tree
from fgai.surface.route import TaxiRoute
from fgai.surface.router import NoRoute, Starts
from fgai.surface.surface import Surface
from fgai.world.types import VehicleType
from fgai.world.world import USER

ROUTED_AT_ONCE = 5  # stands for which routes are sought in one try
RUNWAYS_TRIED = 3
FORGET_AFTER = 40  # departures, by when a blocked stand may have another route
# A stand's demerits, in metres of taxiing.
OTHER_AIRLINE_M, NO_AIRLINE_M, NO_JETWAY_M, TIGHT_M = 2500.0, 1200.0, 1000.0, 1500.0
SPARE_RADIUS_COST, CHANCE_M = 80.0, 600.0
ORDERED_JETWAY_M = 5000.0  # in place of NO_JETWAY_M: whoever orders an airliner to a gate expects one
AT_JETWAY_M = 10_000.0  # for one that is towed away
PREFERRED_M, UNREACHED_M = 1e5, 5e4
IN_THE_WAY_M, LANE_M = 400.0, 20.0  # for each stand whose route passes this near
MAIN_LINE_SHARE, MAIN_LINE_STANDS = 0.3, 8  # nobody parks on a line that serves more


class StandTaken(NoRoute):
    """The stand that was asked for by name is somebody else's, or too near theirs."""


class StandNeeds(NamedTuple):
    kind: str = "gate"  # or cargo, ga, mil-fighter, mil-cargo
    airline: str = ""
    scheduled: bool = False  # it flies to a timetable
    named: Stand | None = None  # no other will do, and its size is not checked
    stop_m: float | None = None  # beyond the parking position; by default where its jetways reach the door
    preferred: str = ""  # the name of the one to try first
    remote: bool = False  # it is to leave the jetways to others


class JetwayStop(NamedTuple):
    stop_m: float  # beyond the parking position
    jetways: tuple[str, ...]  # that reach the doors there


@dataclass(eq=False)
class Booking:
    name: str
    stand: Stand
    type: VehicleType
    stop_m: float
    place: Place
    footprint: Footprints
    jetways: tuple[str, ...]  # that are promised to it
    scheduled: bool = False
    route_in: TaxiRoute | None = None  # until it has arrived
    route_out: TaxiRoute | None = None  # None if it has no way to a runway, or needs none
    lanes: dict[str, Footprints] = field(default_factory=dict)  # by service: where its vehicle backs off


class StandBook:
    def __init__(
        self,
        surface: Surface,
        jetway_stop: Callable[[Stand, VehicleType, Container[str]], JetwayStop | None],
        chance: random.Random,
    ) -> None:
        self.bookings: dict[str, Booking] = {}  # by stand
        self.served = np.zeros(len(surface.router.graph.arcs))  # how many stands' routes use each arc now
        self._router, self._endpoints, self._reached = surface.router, surface.endpoints, surface.reached
        self._jetway_stop, self._chance = jetway_stop, chance
        # By stand, type, and the runway that it came from unless the route out was at fault.
        self._unusable: set[tuple[str, str, RunwayDirection | None]] = set()
        self._blocked: dict[tuple[str, str, RunwayDirection | None], str] = {}  # while that one is there
        self._releases = 0

    def book(
        self,
        name: str,
        type_: VehicleType,
        needs: StandNeeds,
        starts: Starts | None = None,
        take_offs: Sequence[RunwayDirection] = (),
        is_free: Callable[[Footprints], bool] = lambda footprint: True,
        only: Stand | None = None,
    ) -> Booking:
        """The best stand that can be reached from `starts`, if given, and left again. Raises NoRoute."""
        router = self._router
        tree = starts and router.graph.search(starts.costs_m, router.costs_m(type_, name))
        runway, standing = starts.runway if starts else None, router.obstacles.names()
        self._blocked = {key: blocker for key, blocker in self._blocked.items() if blocker in standing}

        def taxi_m(stand: Stand) -> float:
            if only:
                return 0.0 if stand is only else math.inf
            keys = {(stand.name, type_.name, runway), *[(stand.name, type_.name, None)] * bool(take_offs)}
            if (starts or take_offs) and (keys & self._unusable or keys & self._blocked.keys()):
                return math.inf
            if not tree:
                return 0.0 if stand.name in self._reached or not take_offs else math.inf
            costs_m = self._endpoints.stand_costs_m(stand).items()
            return min((tree.costs_m[arc] + cost_m for arc, cost_m in costs_m), default=math.inf)

        why = f"no stand that fits a {type_.name} is free and in reach", ""
        candidates = (
            [self.named(name, type_, needs)] if needs.named else self._ranked(name, type_, needs, taxi_m)
        )
        for booking in islice((each for each in candidates if is_free(each.footprint)), ROUTED_AT_ONCE):
            try:
                if take_offs:
                    booking.route_out = self.route_out(booking, take_offs)
                if starts:
                    booking.route_in = self._route_in(booking, starts, tree)
                return booking
            except NoRoute as error:
                where = f'stand "{booking.stand.name}" at {router.airport.icao}'
                why = (
                    f"{'cannot use' if needs.named else 'no stand is in reach; at'} {where}: {error}",
                    error.blocker,
                )
                if take_offs and not booking.route_out:
                    self._rule_out(booking, None, error.blocker)
                elif runway:
                    self._rule_out(booking, runway, error.blocker)
        raise NoRoute(*why)

    def named(self, name: str, type_: VehicleType, needs: StandNeeds) -> Booking:
        """With no routes. Raises StandTaken."""
        stand = needs.named
        assert stand
        booking, cure = self.place(name, type_, needs, stand), "Choose another stand."
        if (holder := self.bookings.get(stand.name, booking).name) != name:
            raise StandTaken(f'"{holder}" holds stand "{stand.name}". {cure}', holder)
        if touched := self._router.obstacles.first_on(booking.footprint, name):
            who = "your aircraft is on" if touched[0] == USER else f'"{touched[0]}" is on or too near'
            raise StandTaken(f'{who} stand "{stand.name}". {cure}', touched[0])
        if victim := next((each for each in self.shut_in(booking.footprint, name) if each.scheduled), None):
            raise StandTaken(f'on stand "{stand.name}" it would shut in "{victim.name}". {cure}', victim.name)
        return booking

    def place(self, name: str, type_: VehicleType, needs: StandNeeds, stand: Stand) -> Booking:
        """How it would stand there, whoever else does."""
        wants_one = needs.kind == "gate" or needs.named
        stop = (wants_one and self._jetway_stop(stand, type_, self.promised(name))) or JetwayStop(0.0, ())
        stop_m = stop.stop_m if needs.stop_m is None else needs.stop_m
        place = parked_place(self._router.airport, stand, type_, stop_m)
        footprint = Footprints.at(place, type_)
        return Booking(name, stand, type_, stop_m, place, footprint, stop.jetways, needs.scheduled)

    def promised(self, own: str) -> set[str]:
        """The jetways of all the others."""
        return {name for each in self.bookings.values() if each.name != own for name in each.jetways}

    def route_out(self, booking: Booking, take_offs: Sequence[RunwayDirection]) -> TaxiRoute:
        starts = self._endpoints.from_stand(booking.stand, booking.type, booking.place, booking.name)
        return self.route_to_runway(booking.type, starts, take_offs, booking.name)

    def route_to_runway(
        self, type_: VehicleType, starts: Starts, take_offs: Sequence[RunwayDirection], own: str
    ) -> TaxiRoute:
        """To the first of these runways that can be reached."""
        whys = []
        for runway in take_offs[:RUNWAYS_TRIED]:
            try:
                return self._router.route(type_, starts, self._endpoints.to_runway(runway, type_), own)
            except NoRoute as error:
                whys.append(error.why)
        raise NoRoute(*max(whys, key=lambda why: bool(why[1]), default=("no runway is open", "")))

    def hold(self, booking: Booking) -> None:
        self.bookings[booking.stand.name] = booking
        self._router.obstacles.put(booking, booking.name, booking.footprint)
        for route in filter(None, (booking.route_in, booking.route_out)):
            self._router.note_flow(route)
        if booking.route_out:
            booking.route_out.shelve()

    def release(self, booking: Booking) -> None:
        if self.bookings.get(booking.stand.name) is booking:
            del self.bookings[booking.stand.name]
            self._router.obstacles.take(booking)
            self._releases += 1
            if not self._releases % FORGET_AFTER:
                self._blocked = {}

    def may_come_free(self, type_: VehicleType) -> bool:
        """Has an aircraft that will leave a stand that is large enough?"""
        return any(each.route_out and fits(each.stand, type_) for each in self.bookings.values())

    def shut_in(self, footprint: Footprints, own: str) -> Iterator[Booking]:
        """Those whose route in or out, or whose vehicles' way out, something that stood there would block."""
        for each in self.bookings.values():
            routes = (route.footprints for route in (each.route_in, each.route_out) if route)
            ways = chain(routes, each.lanes.values())
            if each.name != own and any(way.touches(footprint) for way in ways):
                yield each

    def is_out_of_the_way(self, footprint: Footprints, own: str) -> bool:
        """Clear of the runways, of the others, and of their routes in and out."""
        return self.has_room(footprint, own) and not any(self.shut_in(footprint, own))

    def served_past(self, footprint: Footprints) -> float:
        """How many stands' routes use the busiest line that passes it."""
        return float(self.served[self._router.graph.room_m(footprint) < LANE_M].max(initial=0.0))

    def is_main_line(self, served: float) -> bool:
        return served > max(MAIN_LINE_STANDS, MAIN_LINE_SHARE * len(self._reached))

    def has_room(self, footprint: Footprints, own: str) -> bool:
        router = self._router
        return not router.obstacles.first_on(footprint, own) and not any(
            footprint.in_box(*zone.box)[0] for zone in router.zones
        )

    def _route_in(self, booking: Booking, starts: Starts, tree: Tree | None) -> TaxiRoute:
        ends = self._endpoints.to_stand(booking.stand, booking.type, booking.stop_m)
        if not ends.costs_m:
            raise NoRoute("no taxi line leads onto it from behind, or passes behind it")
        return self._router.route(booking.type, starts, ends, booking.name, tree)

    def _rule_out(self, booking: Booking, runway: RunwayDirection | None, blocker: str) -> None:
        key = booking.stand.name, booking.type.name, runway
        if blocker:
            self._blocked[key] = blocker
        else:
            self._unusable.add(key)

    def _ranked(
        self, name: str, type_: VehicleType, needs: StandNeeds, taxi_m: Callable[[Stand], float]
    ) -> Iterator[Booking]:
        """Free stands, best first. The costly checks are run only on the best-ranked."""
        queue: list[tuple[float, int, Stand, Booking | None]] = []
        for stand in self._router.airport.stands:
            holder = self.bookings.get(stand.name)
            is_free = not stand.is_blocked and (holder is None or holder.name == name)
            if is_free and fits(stand, type_) and (cost_m := taxi_m(stand)) < math.inf:
                queue.append((self._demerit_m(stand, type_, needs, cost_m), stand.node, stand, None))
        heapq.heapify(queue)
        while queue:
            cost_m, node, stand, booking = heapq.heappop(queue)
            if booking:
                if not any(self.shut_in(booking.footprint, name)):
                    yield booking
            elif self.has_room((booking := self.place(name, type_, needs, stand)).footprint, name):
                if needs.remote:
                    cost_m += AT_JETWAY_M * bool(booking.jetways)
                elif not booking.jetways:
                    cost_m += NO_JETWAY_M if needs.scheduled else ORDERED_JETWAY_M
                heapq.heappush(queue, (cost_m + self._in_the_way_m(booking), node, stand, booking))

    def _demerit_m(self, stand: Stand, type_: VehicleType, needs: StandNeeds, taxi_m: float) -> float:
        """Timetabled flights spread over the stands near their runway. Others take the file's order."""
        cost_m = other_kind_m(stand, needs.kind) - PREFERRED_M * (stand.name == needs.preferred)
        cost_m += UNREACHED_M * (stand.name not in self._reached and stand.type != HELIPAD)
        if needs.scheduled:
            cost_m += taxi_m / 2 + CHANCE_M * self._chance.random()
        if needs.airline and needs.airline not in stand.airlines:
            cost_m += OTHER_AIRLINE_M if stand.airlines else NO_AIRLINE_M
        spare_m = stand.radius_m - type_.span_m / 2
        return cost_m + (SPARE_RADIUS_COST * spare_m if spare_m >= 0.0 else TIGHT_M)

    def _in_the_way_m(self, booking: Booking) -> float:
        served = self.served_past(booking.footprint)
        if self.is_main_line(served):
            return 100 * IN_THE_WAY_M
        return IN_THE_WAY_M * min(max(served - 2, 0.0), 10.0) * booking.scheduled
