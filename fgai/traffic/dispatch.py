"""One airport's traffic: brings each scheduled aircraft into the world, and takes it out again."""

import math
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, islice, tee
from typing import NamedTuple

from fgai.atc.aerodrome import Aerodrome
from fgai.atc.user_stand import UserStand
from fgai.layout.stands import fits
from fgai.tasks.controller import Duty
from fgai.tasks.manager import TaskManager
from fgai.traffic.aircraft import Phase, TrafficAircraft
from fgai.traffic.call import LAST_STAY_S, Call
from fgai.traffic.helicopter_call import HelicopterCall
from fgai.traffic.relocation import Relocation
from fgai.traffic.schedule.demand import LONG_STAY_S
from fgai.traffic.schedule.visit import Flight, Visit
from fgai.world.geodesy import distance_m

ISSUER = "traffic"
ARRIVAL_LEAD_S = 540.0  # from the edge of the airspace to the stand, at the least
UNSEEN_M = 600.0  # from the user
MAKE_ROOM_S = 60.0
SHOWN_M, HIDDEN_M = 100_000.0, 110_000.0  # from the user to the airport: beyond any view, and any TCAS
VISITS_AHEAD = 500  # that are searched for the next movement

Schedule = Callable[[float], Iterator[Visit]]  # gives the visits from a UTC time on


class NextMovement(NamedTuple):
    in_s: float  # until it is due on its stand, or off it; 0 if it is late
    kind: str  # arrival or departure
    callsign: str


class Dispatch:
    def __init__(self, manager: TaskManager, aerodrome: Aerodrome, schedule: Schedule) -> None:
        self.aerodrome = aerodrome
        self.aircraft: list[TrafficAircraft] = []
        self.density = 1.0
        self.user_stand = UserStand(aerodrome)
        self._manager, self._world, self._schedule = manager, manager.world, schedule
        self._relocation = Relocation(manager.world, aerodrome.layout)
        self._visits: Iterator[Visit] = iter(())
        self._next: Visit | None = None
        self._back: list[Visit] = []  # from the hangar
        self._offset_s = self._opened_s = 0.0
        self._names: Counter[str] = Counter()
        self._room_s = 0.0
        self._in_range = True

    def set_clock(self, utc_s: float) -> None:
        """At the start, and after a jump in time. Aircraft on the move finish what they are doing."""
        self._offset_s, self._opened_s = self._world.now_s - utc_s, utc_s
        self._visits, self._back = self._schedule(utc_s), []
        self._next = next(self._visits, None)
        for aircraft in list(self.aircraft):
            if aircraft.parked or aircraft.track is None:
                self.remove(aircraft, "the simulator's clock has jumped")
            elif aircraft.visit.departure and aircraft.phase is Phase.INBOUND:
                aircraft.offset_s = self._world.now_s + LAST_STAY_S - aircraft.visit.departure.time_s

    def watch_range(self) -> None:
        """Far from the user the traffic goes on, but FlightGear is given none of it."""
        user = self._world.user
        away_m = distance_m(user.position, self.aerodrome.layout.position) if user else 0.0
        if (in_range := away_m < (HIDDEN_M if self._in_range else SHOWN_M)) != self._in_range:
            self._in_range = in_range
            for aircraft in self.aircraft:
                aircraft.set_in_range(in_range)

    def close(self, reason: str) -> None:
        for aircraft in list(self.aircraft):
            self.remove(aircraft, reason)

    def is_on_stand(self, aircraft: TrafficAircraft) -> bool:
        participant = self.aerodrome.participants.get(aircraft)
        return participant is not None and participant.on_stand

    def step(self, most: float = math.inf) -> bool:
        """Begin at `most` so many of the visits that are due. True if more may be."""
        for aircraft in self._relocation.displaced(self.aircraft):
            self.remove(aircraft, "the user has been put in its place")
        utc_s = self._world.now_s - self._offset_s
        lead_s = max(ARRIVAL_LEAD_S, self.aerodrome.queue.inbound_s)
        while self._next and most > 0 and self._next.begin_s - lead_s * bool(self._next.arrival) <= utc_s:
            most -= self._begin(self._next)
            self._next = next(self._visits, None)
        for visit in [visit for visit in self._back if visit.since_s <= utc_s]:
            self._back.remove(visit)
            self._begin(visit)
        if self._world.now_s >= self._room_s:
            self._room_s = self._world.now_s + MAKE_ROOM_S
            self._make_room()
        return most <= 0

    def remove(self, aircraft: TrafficAircraft, reason: str) -> None:
        placed = aircraft.track is not None
        self._world.remove(aircraft)
        if placed:
            self._world.emit(aircraft, "removed", reason=reason)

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
        for visit in chain(self._back, filter(None, [self._next]), islice(ahead, VISITS_AHEAD)):
            if (flight := visit.arrival or visit.departure) and self._comes(flight) and self._moves(visit):
                note(visit, self._offset_s)
                if visit.arrival:  # all after it begin later
                    break
        first = min(due, default=None)
        return first and first._replace(in_s=max(0.0, first.in_s))

    def _comes(self, flight: Flight) -> bool:
        return zlib.crc32(flight.callsign.encode(errors="replace")) < self.density * 2**32

    def _moves(self, visit: Visit) -> bool:
        return not self.aerodrome.is_still or visit.type.category == "helicopter"

    def _begin(self, visit: Visit) -> bool:
        flight = visit.arrival or visit.departure
        if not flight or (visit.arrival and not self._moves(visit)) or not self._comes(flight):
            return False
        # A name is never used twice, so that each aircraft has its own rows in tracks.csv.
        self._names[flight.callsign] += 1
        uses = self._names[flight.callsign]
        aircraft = TrafficAircraft(flight.callsign, visit, self.aerodrome.layout.icao, self._offset_s)
        aircraft.id = f"{flight.callsign}-{uses}" if uses > 1 else flight.callsign
        aircraft.set_in_range(self._in_range)
        aircraft.was_there = not visit.arrival and visit.since_s <= self._opened_s
        aircraft.fuelled_s = self._world.now_s
        aircraft.on_removed.append(partial(self._forget, aircraft))
        self.aircraft.append(self._world.add(aircraft))
        call = HelicopterCall() if visit.type.category == "helicopter" else Call()
        self._manager.assign(
            aircraft, Duty(call, ISSUER, lambda: self.remove(aircraft, aircraft.leaves_because))
        )
        return True

    def _forget(self, aircraft: TrafficAircraft) -> None:
        self.aircraft.remove(aircraft)
        aircraft.retire(self._world.now_s)

    def _make_room(self) -> None:
        """For each arrival with no stand, one that has hours to stay is towed away, far from the user."""
        user, utc_s = self._world.user, self._world.now_s - self._offset_s
        participants, layout = self.aerodrome.participants, self.aerodrome.layout
        holding = self.aerodrome.airspace.holding
        for arrival in [each for each in participants.values() if each in holding and not each.booking]:
            idle = [
                (each.visit.departure.time_s if each.visit.departure else math.inf, index)
                for index, each in enumerate(self.aircraft)
                if each.parked and each.stand and fits(stand := layout.stand(each.stand), arrival.type)
                if not (user and distance_m(user.position, stand.position) < UNSEEN_M)
            ]
            due_s, index = max(idle, default=(-math.inf, 0))
            if due_s > utc_s + LONG_STAY_S:
                towed = self.aircraft[index]
                if towed.visit.departure:
                    self._back.append(replace(towed.visit, arrival=None, since_s=due_s - LAST_STAY_S))
                towed.visit, towed.parked = replace(towed.visit, departure=None), False
                towed.called_away.fire()
