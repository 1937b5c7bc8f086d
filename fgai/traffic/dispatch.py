"""One airport's traffic: each visit of its schedule gets its aircraft, on a stand or from the sky."""

import math
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice, tee
from typing import NamedTuple

from fgai.atc.aerodrome import Aerodrome
from fgai.atc.parking import stand_to_tow_to
from fgai.atc.user_stand import UserStand
from fgai.layout.stands import fits
from fgai.motion.cruise import GATE_S, Course
from fgai.motion.terminal.approach import ENTRY_S
from fgai.surface.router import NoRoute
from fgai.traffic.aircraft import Leg, Phase, TrafficAircraft
from fgai.traffic.call import LAST_STAY_S, announce, lateness_s
from fgai.traffic.relocation import Relocation
from fgai.traffic.schedule.demand import LONG_STAY_S, has_runway_for
from fgai.traffic.schedule.visit import Flight, Visit
from fgai.traffic.sky import ENTERS_M, LEAVES_M, SIGHT_M, Sky, somewhere
from fgai.world.geodesy import MPS_PER_KT, LatLon, course_and_distance, distance_m, offset
from fgai.world.loading import Pending
from fgai.world.performance import usual_speed_kt

ARRIVAL_LEAD_S = 540.0  # from the edge of the airspace to the stand, at the least
EXPECTED_S = 5400.0  # so long before, a user may see an arrival, or the airport that it leaves from
LOOK_S, MAKE_ROOM_S = 10.0, 60.0
MOST_HOLDING = 3  # with more, arrivals are held back out of sight
MEAN_HEIGHT_M = 4000.0  # of an arrival, for its speed
STEP_M, DETOUR_M = 4000.0, 25_000.0  # in seeking a place out of sight
NEAREST_SHARE = 0.5  # of the way from the gate, for an arrival that is under way as the user comes
TOWED_FROM_M = 18.0  # of span. A smaller aircraft turns more tightly than a tug can
VISITS_AHEAD = 500  # that are searched for the next movement

Schedule = Callable[[float], Iterator[Visit]]  # gives the visits from a UTC time on


class NextMovement(NamedTuple):
    in_s: float  # until it is due on its stand, or off it; 0 if it is late
    kind: str  # arrival or departure
    callsign: str


@dataclass(eq=False)
class _Expected:
    visit: Visit
    late_s: float = 0.0
    course: Course | None = None
    origin: LatLon | None = None


class Dispatch:
    def __init__(
        self, sky: Sky, aerodrome: Aerodrome, schedule: Schedule, place_of: Callable[[str], LatLon | None]
    ) -> None:
        self.aerodrome, self.icao = aerodrome, aerodrome.layout.icao
        self.user_stand = UserStand(aerodrome)
        self.has_begun = False  # its time and its ground are known
        self._sky, self._world, self._schedule, self._place_of = sky, aerodrome.world, schedule, place_of
        self._relocation = Relocation(aerodrome.world, aerodrome.layout)
        self._visits: Iterator[Visit] = iter(())
        self._next: Visit | None = None
        self._expected: list[_Expected] = []
        self._offset_s = self._opened_s = self._room_s = self._look_s = 0.0
        self._is_new = False  # its aircraft may appear in the user's sight
        self._behind_m = 0.0  # how far out the last of those arrivals began

    @property
    def aircraft(self) -> list[TrafficAircraft]:
        return [
            each for each in self._sky.aircraft if each.home == self.icao and each.phase is not Phase.EN_ROUTE
        ]

    @property
    def expected(self) -> list[Visit]:
        """The next ones, which have no aircraft yet."""
        return [each.visit for each in self._expected]

    def set_clock(self, utc_s: float) -> None:
        """At the start, and after a jump in time. Aircraft on the move finish what they are doing."""
        self._offset_s, self._opened_s, self._look_s = self._world.now_s - utc_s, utc_s, 0.0
        self._visits, self._expected, self._behind_m = self._schedule(utc_s), [], 0.0
        self._next, self._is_new, self.has_begun = next(self._visits, None), self._sky.is_new, True
        if own := self.aerodrome.runways.settings:
            self.aerodrome.runways.settings = own._replace(utc_offset_s=-self._offset_s)
        self.aerodrome.review()  # for the wind, which the simulator tells with the time
        for aircraft in self.aircraft:
            if aircraft.parked or aircraft.track is None:
                self._sky.remove(aircraft, "the simulator's clock has jumped")
            elif aircraft.visit.departure and aircraft.phase is Phase.INBOUND:
                aircraft.offset_s = self._world.now_s + LAST_STAY_S - aircraft.visit.departure.time_s

    def is_in_sight(self) -> bool:
        """Whether any aircraft that it controls in the air is."""
        places = (
            each.vehicle.track.at(self._world.now_s).position
            for each in self.aerodrome.airspace.flights
            if each.vehicle.track
        )
        return any(self._sky.from_user_m(place) < SIGHT_M for place in places)

    def close(self, reason: str) -> None:
        """Those that are still on their way here fly on."""
        for each in self.aircraft:
            if each.course and each.track and (arrival := each.visit.arrival):
                each.home, each.phase = arrival.other_airport, Phase.EN_ROUTE
                each.visit = replace(
                    each.visit, arrival=None, departure=Flight(arrival.callsign, 0.0, self.icao)
                )
                each.leaves_because = reason
            else:
                self._sky.remove(each, reason)
        self.user_stand.close()
        self.aerodrome.runways.settings = None

    def is_on_stand(self, aircraft: TrafficAircraft) -> bool:
        participant = self.aerodrome.participants.get(aircraft)
        return participant is not None and participant.on_stand

    def step(self, most: float, carriers: Callable[[], Mapping[Leg, TrafficAircraft]]) -> int:
        """Begins up to so many visits, and tells how many."""
        now_s, utc_s, begun = self._world.now_s, self._world.now_s - self._offset_s, 0
        for aircraft in self._relocation.displaced(lambda: self.aircraft):
            self._sky.remove(aircraft, "the user has been put in its place")
        if now_s < self._look_s:
            return 0
        lead_s = max(ARRIVAL_LEAD_S, self.aerodrome.queue.inbound_s)
        self._expect_until(utc_s + (EXPECTED_S if self._world.user else 2 * lead_s))
        for each in list(self._expected):
            if begun >= most:
                return begun
            with suppress(Pending):
                if self._begin(each, utc_s - each.late_s, lead_s, carriers):
                    self._expected.remove(each)
                    begun += 1
        self._look_s, self._is_new = now_s + LOOK_S * bool(self._world.user), False
        if now_s >= self._room_s:
            self._room_s = now_s + MAKE_ROOM_S
            self._make_room()
        return begun

    def receive(self, aircraft: TrafficAircraft) -> None:
        """One that is on its way here flies the visit that begins with its flight, or else one of its own."""
        flight, layout, utc_s = (
            aircraft.visit.departure,
            self.aerodrome.layout,
            self._world.now_s - self._offset_s,
        )
        if not (flight and aircraft.course and has_runway_for(layout, aircraft.type)):
            return
        self._expect_until(utc_s + EXPECTED_S)
        found = next((each for each in self._expected if self._leg(each.visit) == aircraft.onward), None)
        if found:
            self._expected.remove(found)
        arrival = Flight(flight.callsign, utc_s + EXPECTED_S / 4, aircraft.home)
        visit = found.visit if found else replace(aircraft.visit, arrival=arrival, departure=None)
        aircraft.visit, aircraft.home = replace(visit, type=aircraft.type), self.icao
        aircraft.phase, aircraft.offset_s, aircraft.ready_s = Phase.INBOUND, self._offset_s, None
        aircraft.course = aircraft.course.landing(aircraft.type, layout.position, self.aerodrome.ground_m)
        aircraft.leaves_because, aircraft.circuits_left = "it has departed", 0
        announce(aircraft, self._world, visit.arrival or arrival, "arrival")

    def next_movement(self) -> NextMovement | None:
        now_s, due = self._world.now_s, []

        def note(visit: Visit, offset_s: float, has_arrived: bool = False) -> None:
            arrival = None if has_arrived else visit.arrival
            if (flight := arrival or visit.departure) and self._moves(visit):
                kind = "arrival" if arrival else "departure"
                due.append(NextMovement(flight.time_s + offset_s - now_s, kind, flight.callsign))

        for each in self.aircraft:
            if self.is_on_stand(each):
                note(each.visit, each.offset_s, has_arrived=True)
            elif each.visit.arrival and each.phase in (Phase.EXPECTED, Phase.INBOUND) and not each.airport:
                note(each.visit, each.offset_s)
        self._visits, ahead = tee(self._visits)
        for visit in (each.visit for each in self._expected):
            if self._comes(visit):
                note(visit, self._offset_s)
        for visit in chain(filter(None, [self._next]), islice(ahead, VISITS_AHEAD)):
            if self._comes(visit) and self._moves(visit):
                note(visit, self._offset_s)
                if visit.arrival:  # all after it begin later
                    break
        first = min(due, default=None)
        return first and first._replace(in_s=max(0.0, first.in_s))

    def _comes(self, visit: Visit) -> bool:
        flight = visit.arrival or visit.departure
        return flight is not None and self._sky.comes(flight.callsign)

    def _moves(self, visit: Visit) -> bool:
        return not self.aerodrome.is_still or visit.type.category == "helicopter"

    def _leg(self, visit: Visit) -> Leg | None:
        return (visit.arrival.callsign, visit.arrival.other_airport, self.icao) if visit.arrival else None

    def _expect_until(self, utc_s: float) -> None:
        while self._next and self._next.begin_s <= utc_s:
            self._expect(self._next)
            self._next = next(self._visits, None)

    def _expect(self, visit: Visit) -> None:
        """Where a user might see it appear on its stand, an aircraft that no flight brings flies in too."""
        can_fly_in = self._moves(visit) and not self.aerodrome.keeps_parked
        is_near = self._sky.from_user_m(self.aerodrome.layout.position) < LEAVES_M
        if (
            not visit.arrival
            and visit.departure
            and visit.since_s > self._opened_s
            and can_fly_in
            and is_near
        ):
            visit = replace(visit, arrival=Flight(visit.departure.callsign, visit.since_s))
        if self._moves(visit) or not visit.arrival:
            self._expected.append(_Expected(visit, lateness_s(self.aerodrome) * bool(visit.arrival)))

    def _begin(
        self,
        expected: _Expected,
        utc_s: float,
        lead_s: float,
        carriers: Callable[[], Mapping[Leg, TrafficAircraft]],
    ) -> bool:
        """True once it is done with."""
        visit, start = expected.visit, None
        if not (flight := visit.arrival or visit.departure):
            return True
        if visit.arrival and (self._world.user or visit.type.category == "helicopter"):
            if not (
                start := self._start(expected, flight, visit.begin_s - lead_s - GATE_S + ENTRY_S - utc_s)
            ):
                return False
            carrier = carriers().get(self._leg(visit) or ("", "", ""))
            if carrier and carrier.visit.departure and carrier.visit.departure.time_s < flight.time_s:
                return utc_s > flight.time_s + LONG_STAY_S  # until then it waits for that very aircraft
        elif utc_s < visit.begin_s - lead_s * bool(visit.arrival):
            return False
        if self._comes(visit):
            aircraft = self._sky.add(flight.callsign, visit, self.icao, self._offset_s)
            aircraft.was_there = not visit.arrival and visit.since_s <= self._opened_s
            aircraft.on_removed.append(partial(self._expect_again, aircraft))
            if start and expected.course:
                self._sky.launch(
                    aircraft,
                    expected.course,
                    start,
                    expected.course.alt_m(distance_m(start, expected.course.to)),
                )
        return True

    def _start(self, expected: _Expected, flight: Flight, to_gate_s: float) -> LatLon | None:
        """Where an arrival is to appear now, if it is near the user or its gate."""
        sky, aerodrome, type_ = self._sky, self.aerodrome, expected.visit.type
        home, runway = aerodrome.layout.position, aerodrome.runways.landing
        if not (expected.course and expected.origin):
            origin = flight.other_airport and self._place_of(flight.other_airport)
            expected.origin = (
                origin if origin and distance_m(origin, home) > STEP_M else somewhere(home, flight.callsign)
            )
            expected.course = Course.of(type_, expected.origin, home, (0.0, aerodrome.ground_m))
        gate_m, (outward_deg, trip_m) = expected.course.gate_m, course_and_distance(home, expected.origin)
        out_m = gate_m + to_gate_s * usual_speed_kt(type_, MEAN_HEIGHT_M) * MPS_PER_KT
        has_left = out_m < trip_m - gate_m / 2
        if to_gate_s > 0.0 and not (
            has_left and sky.from_user_m(offset(home, outward_deg, out_m)) < ENTERS_M
        ):
            return None
        if self._is_new and to_gate_s < 0.0 and runway:
            share = max(1.0 + to_gate_s / GATE_S, NEAREST_SHARE)
            self._behind_m = max(share * gate_m, self._behind_m + STEP_M)
            return offset(home, runway.threshold.heading_deg + 180.0, self._behind_m)
        if len(aerodrome.airspace.holding) > MOST_HOLDING:
            return None
        out_m, user = max(out_m, gate_m + STEP_M), self._world.user
        if self._is_new or not user:
            return offset(home, outward_deg, out_m)

        def unseen_m(course_deg: float) -> float:
            metres = (out_m + step * STEP_M for step in range(math.ceil(2 * ENTERS_M / STEP_M)))
            return next(
                (
                    each
                    for each in metres
                    if sky.from_user_m(offset(home, course_deg, each)) > SIGHT_M + STEP_M
                ),
                out_m,
            )

        away_deg = course_and_distance(user.position, home)[0]
        course_deg = outward_deg if unseen_m(outward_deg) < unseen_m(away_deg) + DETOUR_M else away_deg
        return offset(home, course_deg, unseen_m(course_deg))

    def _expect_again(self, aircraft: TrafficAircraft) -> None:
        if aircraft.comes_later and (departure := aircraft.visit.departure):
            since_s = max(self._world.now_s - self._offset_s + 1.0, departure.time_s - LAST_STAY_S / 2)
            self._expect(replace(aircraft.visit, since_s=since_s))

    def _make_room(self) -> None:
        """For an arrival with no stand, one that has hours to stay is towed to another, or else flies off."""
        aerodrome, utc_s = self.aerodrome, self._world.now_s - self._offset_s
        participants, holding = aerodrome.participants, aerodrome.airspace.holding
        arrivals = [each for each in participants.values() if each in holding and not each.booking]
        if not arrivals:
            return
        going = sum(each.makes_room and not each.parked and self.is_on_stand(each) for each in self.aircraft)
        for arrival in arrivals[going:]:
            idle = [
                each
                for each in self.aircraft
                if each.parked and each.stand and fits(aerodrome.layout.stand(each.stand), arrival.type)
                if not (each.visit.departure and each.visit.departure.time_s < utc_s + LONG_STAY_S)
            ]
            if not idle:
                continue
            first = min(idle, key=lambda each: (each.type.span_m, each.id))
            was_tried, first.makes_room, first.parked = first.makes_room, True, False
            with suppress(NoRoute):
                is_towed = not was_tried and first.type.span_m >= TOWED_FROM_M
                if is_towed and stand_to_tow_to(aerodrome, participants[first]):
                    self._sky.tow(first)
                    continue
            if departure := first.visit.departure:
                back = Flight(departure.callsign, departure.time_s - LAST_STAY_S)
                self._expect(replace(first.visit, arrival=back))
            first.visit, first.ready_s = replace(first.visit, departure=Flight(first.name, utc_s)), -math.inf
            first.called_away.fire()
