"""An aircraft's whole call at the airport, as one task. It goes on from wherever an order has left it."""

import math
from collections.abc import Generator
from typing import Literal

from fgai.atc.aerodrome import Aerodrome
from fgai.atc.holding import fly_away, take_over
from fgai.behaviours.airfield.arrival import Approach, TaxiIn
from fgai.behaviours.airfield.departure import Depart, TaxiOut
from fgai.behaviours.airfield.placing import free_stand, put_on_stand
from fgai.behaviours.airfield.state import is_airborne
from fgai.behaviours.piloting.under_control import join, tasked
from fgai.jetways.docking.gate import ReleaseJetways, connect
from fgai.surface.router import NoRoute
from fgai.tasks.context import Context
from fgai.tasks.job import Job, State, Steps, Wake
from fgai.tasks.task import Task
from fgai.traffic.aircraft import Phase, TrafficAircraft
from fgai.traffic.schedule.visit import Flight
from fgai.world.entity import Value
from fgai.world.errors import FgaiError
from fgai.world.geodesy import distance_m

LEAST_STAY_S = 600.0
LAST_STAY_S = 3600.0  # with no flight to take it away
JETWAY_S = 60.0  # before it is due to leave
PLACE_RETRY_S, PLACE_UNTIL_S = 120.0, 300.0  # before it is due to leave; then it flies in for that
LATE, LATE_S = 0.3, 900.0  # with delays: the chance that a flight is late, and by how much at the most
OUT_OF_SIGHT_M, LOOK_S = 15_000.0, 20.0

Visiting = Context[TrafficAircraft]


class Call(Task):
    """Arrive, stay on a stand, and leave, as the schedule has it."""

    type_name = "call"
    performers = (TrafficAircraft,)

    def run(self, context: Visiting) -> Steps:
        aircraft = context.entity
        if aircraft.phase is Phase.EXPECTED and not (yield from begin(context)):
            return
        while not is_airborne(context) or aircraft.phase is Phase.INBOUND:
            at = context.manager.aerodromes.of(aircraft)
            is_home = aircraft.airport == aircraft.home
            on_stand = is_home and at is not None and at[1].on_stand
            if aircraft.phase is Phase.INBOUND and not aircraft.airport:
                if not (yield from _land(context)):
                    break
            elif aircraft.phase is Phase.INBOUND and at and at[1].driver and at[1].driver.route.takes_off:
                aircraft.circuits_left -= 1
                if aircraft.circuits_left < 0:  # it has no stand
                    announce_departure(context)
                yield from context.do(Depart(timetabled=True))
            elif on_stand and aircraft.phase is not Phase.OUTBOUND:
                yield from context.do(Stay())
            elif on_stand and not aircraft.visit.departure:
                aircraft.leaves_because = "it is towed to a hangar"
                return
            elif is_home and (aircraft.phase is Phase.INBOUND or not aircraft.visit.departure):
                yield from context.do(TaxiIn(airport=aircraft.home, timetabled=True))
            else:
                if is_home:
                    announce_departure(context)
                yield from context.do(TaxiOut(timetabled=True))
                yield from context.do(Depart(timetabled=True))
        if aircraft.track:
            yield from context.do(FlyAway())


class Stay(Task):
    """On the stand, with its jetways if it has any, until it is due to leave."""

    type_name = "stay"
    performers = (TrafficAircraft,)

    def run(self, context: Visiting) -> Steps:
        aircraft, at = context.entity, context.manager.aerodromes.of(context.entity)
        if not (at and at[1].on_stand and at[1].booking):  # an order has taken it away meanwhile
            return
        (aerodrome, participant), departure = at, aircraft.visit.departure
        if aircraft.phase is not Phase.TURNAROUND or aircraft.ready_s is None:
            due_s = departure.time_s + aircraft.offset_s if departure else context.now_s + LAST_STAY_S
            least_s = context.now_s + LEAST_STAY_S * bool(aircraft.visit.arrival)
            aircraft.phase, aircraft.ready_s = Phase.TURNAROUND, max(due_s + _lateness_s(aerodrome), least_s)
        stays = aerodrome.keeps_parked and aircraft.type.category == "aircraft"
        leave_s = math.inf if stays else aircraft.ready_s
        participant.wait(aerodrome.surface.why_still * stays)
        if at[1].booking.jetways and leave_s > context.now_s + 3 * JETWAY_S:
            try:
                yield from connect(context, at_once=aircraft.was_there)
            except FgaiError as error:
                context.world.emit(aircraft, "no-jetway", reason=str(error))
        aircraft.parked, aircraft.was_there = True, False
        try:
            while aircraft.parked and context.now_s < leave_s - JETWAY_S:
                yield Wake(leave_s - JETWAY_S, (aircraft.called_away,))
        finally:
            aircraft.parked = False
        announce_departure(context)
        yield from ReleaseJetways().run(context)
        if aircraft.visit.departure and leave_s > context.now_s:
            yield leave_s


class FlyAway(Task):
    """Climb away until far from the airport and from the user."""

    type_name = "depart"
    performers = (TrafficAircraft,)

    def run(self, context: Visiting) -> Steps:
        aircraft, world = context.entity, context.world
        at = context.manager.aerodromes.of(aircraft)
        aerodrome, participant = yield from join(context, at[0].layout.icao if at else aircraft.home)
        with tasked(context, participant):
            while aircraft.track and is_airborne(context):
                here = aircraft.track.at(context.now_s).position
                watchers = [aerodrome.layout.position, *([world.user.position] if world.user else [])]
                if all(distance_m(here, watcher) > OUT_OF_SIGHT_M for watcher in watchers):
                    return
                take_over(aerodrome, participant)
                assert participant.flight
                if (
                    participant in aerodrome.airspace.holding
                    or participant.flight.end_s < context.now_s + 3 * LOOK_S
                ):
                    fly_away(aerodrome, participant)
                yield context.now_s + LOOK_S
        yield from context.do(Call())  # an order has made it land


def begin(context: Visiting) -> Generator[float | Job | Wake, None, bool]:
    """Until it is due in, or is on its stand. False if it can do neither."""
    aircraft = context.entity
    aerodrome, participant = yield from join(context, aircraft.home)
    if aircraft.visit.arrival:
        if aircraft.ready_s is None:
            _announce(context, aircraft.visit.arrival, "arrival")
            aircraft.ready_s = context.now_s + _lateness_s(aerodrome)
        while context.now_s < aircraft.ready_s:
            yield aircraft.ready_s
        aircraft.phase = Phase.INBOUND
        return True
    departure = aircraft.visit.departure
    last_s = departure.time_s + aircraft.offset_s - PLACE_UNTIL_S if departure else context.now_s
    while True:
        try:
            aerodrome.give_stand(participant, participant.booking or free_stand(aerodrome, participant))
            break
        except NoRoute as error:
            aircraft.leaves_because = str(error)
        if context.now_s >= last_s:
            if not departure or aerodrome.is_still or aircraft.type.category == "helicopter":
                _cancel(context, aircraft.leaves_because)
                return False
            aircraft.phase, aircraft.leaves_because = Phase.INBOUND, "it has departed"
            return True
        yield min(max(context.now_s + PLACE_RETRY_S, last_s - LAST_STAY_S / 4), last_s)
    _show_airports(aircraft, departure, "departure")
    yield from put_on_stand(context, aerodrome, participant)
    aircraft.phase, aircraft.leaves_because = Phase.TURNAROUND, "it has departed"
    return True


def _land(context: Visiting) -> Generator[Job, None, bool]:
    """False if it diverts."""
    aircraft = context.entity
    then: Literal["go", "park", "leave"] = (
        "go" if aircraft.circuits_left > 0 else "park" if aircraft.visit.arrival else "leave"
    )
    job = yield from context.attempt(Approach(airport=aircraft.home, timetabled=True, then=then))
    if reason := job.memory.get("no stand"):
        context.world.emit(aircraft, "no-stand", reason=reason)
    if job.state is not State.DONE:
        raise FgaiError(job.reason)
    if "diverted" in job.memory:
        _cancel(context, "it has diverted")
    return "diverted" not in job.memory


def _lateness_s(aerodrome: Aerodrome) -> float:
    return (
        aerodrome.chance.uniform(0.0, LATE_S)
        if aerodrome.delays and aerodrome.chance.random() < LATE
        else 0.0
    )


def _announce(context: Visiting, flight: Flight, kind: str) -> None:
    aircraft = context.entity
    details: dict[str, Value] = {"kind": kind, "due_s": round(flight.time_s + aircraft.offset_s)}
    details |= {"callsign": flight.callsign, "type": aircraft.type.name}
    if flight.other_airport:
        details["from" if kind == "arrival" else "to"] = flight.other_airport
    _show_airports(aircraft, flight, kind)
    context.world.emit(aircraft, "scheduled", **details)


def _show_airports(aircraft: TrafficAircraft, flight: Flight | None, kind: str) -> None:
    ends = aircraft.home, flight.other_airport if flight else ""
    for path, icao in zip(
        (aircraft.ORIGIN, aircraft.DESTINATION), ends[:: 1 if kind == "departure" else -1], strict=True
    ):
        aircraft.set(path, icao)


def announce_departure(context: Visiting) -> None:
    aircraft = context.entity
    if aircraft.phase is not Phase.OUTBOUND and aircraft.visit.departure:
        _announce(context, aircraft.visit.departure, "departure")
    aircraft.phase = Phase.OUTBOUND


def _cancel(context: Visiting, reason: str) -> None:
    announce_departure(context)
    if context.entity.visit.departure:
        context.world.emit(context.entity, "cancelled", reason=reason)
    context.entity.leaves_because = reason
