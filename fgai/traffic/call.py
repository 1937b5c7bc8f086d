"""An aircraft's whole call at the airport, as one task. It goes on from wherever an order has left it."""

import math
from collections.abc import Generator
from dataclasses import replace
from typing import Literal

from fgai.atc import calls
from fgai.atc.aerodrome import Aerodrome
from fgai.behaviours.airfield.arrival import Approach, TaxiIn
from fgai.behaviours.airfield.departure import Depart, TaxiOut
from fgai.behaviours.airfield.placing import free_stand, put_on_stand
from fgai.behaviours.airfield.state import is_airborne
from fgai.behaviours.airfield.tow import Tow
from fgai.behaviours.piloting.first_track import first_track
from fgai.behaviours.piloting.legs import perform
from fgai.behaviours.piloting.under_control import join
from fgai.jetways.docking.gate import ReleaseJetways, connect
from fgai.motion.configuration import configure_for_flight
from fgai.motion.cruise import SLOWS_ABOVE_M, cruise
from fgai.motion.pilot import Manoeuvre, Pilot
from fgai.surface.router import NoRoute
from fgai.tasks.context import Context
from fgai.tasks.job import Job, State, Steps, Wake
from fgai.tasks.task import Task
from fgai.traffic.aircraft import Phase, TrafficAircraft
from fgai.traffic.schedule.visit import Flight
from fgai.world.entity import Value
from fgai.world.errors import FgaiError
from fgai.world.geodesy import MPS_PER_KT, course_and_distance, distance_m
from fgai.world.performance import usual_speed_kt
from fgai.world.track import Track
from fgai.world.world import World

LEAST_STAY_S = 600.0
LAST_STAY_S = 3600.0  # with no flight to take it away
JETWAY_S = 60.0  # before it is due to leave
PLACE_RETRY_S, PLACE_UNTIL_S = 120.0, 300.0  # before it is due to leave; then it flies in for that
LATE, LATE_S = 0.3, 900.0  # with delays: the chance that a flight is late, and by how much at the most
WATCHED_M = 25_000.0  # nearer to the user than this, no aircraft appears on a stand or goes from one
LEAVING = Phase.OUTBOUND, Phase.EN_ROUTE

Visiting = Context[TrafficAircraft]


class Call(Task):
    """Arrive, stay on a stand, and leave, as the schedule has it."""

    type_name = "call"
    performers = (TrafficAircraft,)

    def run(self, context: Visiting) -> Steps:
        aircraft = context.entity
        if aircraft.track is None and not (yield from begin(context)):
            return
        while True:
            at = context.manager.aerodromes.of(aircraft)
            is_home = aircraft.airport == aircraft.home
            on_stand = is_home and at is not None and at[1].on_stand
            if is_between_airports(context):
                yield from fly_on(context)
            elif aircraft.phase is Phase.INBOUND and not aircraft.airport:
                if not (yield from _land(context)) and aircraft.track is None:
                    return
            elif aircraft.phase is Phase.INBOUND and at and at[1].driver and at[1].driver.route.takes_off:
                aircraft.circuits_left -= 1
                if aircraft.circuits_left < 0:  # it has no stand
                    announce_departure(context)
                yield from context.do(Depart(timetabled=True))
            elif on_stand and aircraft.phase not in LEAVING:
                yield from context.do(Stay())
            elif on_stand and not aircraft.visit.departure and _is_watched(context):
                aircraft.visit = replace(
                    aircraft.visit, departure=Flight(aircraft.name, context.now_s - aircraft.offset_s)
                )
                aircraft.phase = Phase.TURNAROUND
                announce_departure(context)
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


class Stay(Task):
    """On the stand, with its jetways if it has any, until it is due to leave."""

    type_name = "stay"
    performers = (TrafficAircraft,)

    def run(self, context: Visiting) -> Steps:
        aircraft, at = context.entity, context.manager.aerodromes.of(context.entity)
        if not (at and at[1].on_stand and at[1].booking):  # an order has taken it away meanwhile
            return
        (aerodrome, participant), departure = at, aircraft.visit.departure
        is_new = aircraft.phase is Phase.INBOUND
        if aircraft.phase is not Phase.TURNAROUND or aircraft.ready_s is None:
            due_s = departure.time_s + aircraft.offset_s if departure else context.now_s + LAST_STAY_S
            least_s = context.now_s + LEAST_STAY_S * bool(aircraft.visit.arrival)
            aircraft.phase, aircraft.ready_s = Phase.TURNAROUND, max(due_s + lateness_s(aerodrome), least_s)
        if aircraft.track and len(aircraft.track.times_s) > 1:  # which holds the whole of its way here
            participant.publish(Track.at_rest(aircraft.track.poses[-1], context.now_s))
        stays = aerodrome.keeps_parked and aircraft.type.category == "aircraft"
        leave_s = math.inf if stays else aircraft.ready_s
        participant.wait(aerodrome.surface.why_still * stays)
        aerodrome.handling.plan(aerodrome, participant, leave_s, is_new)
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
        if aircraft.visit.departure and not stays and aircraft.ready_s > context.now_s:
            yield aircraft.ready_s


class MakeRoom(Tow):
    """Be towed to a remote stand, if that can be done."""

    type_name = "make-room"

    def refuse(self, error: NoRoute) -> None:
        """It stays."""


class EnRoute(Task):
    """Climb on course, cruise, and descend to where its approach begins."""

    type_name = "en-route"
    performers = (TrafficAircraft,)

    def run(self, context: Visiting) -> Steps:
        aircraft, world = context.entity, context.world
        if not (is_airborne(context) and (course := aircraft.course)):  # an order has made it land meanwhile
            return
        context.manager.aerodromes.leave(aircraft)

        def manoeuvre(pilot: Pilot) -> Manoeuvre:
            assert aircraft.track
            alt_m = aircraft.track.at(pilot.time_s).alt_m
            return cruise(pilot, lambda: aircraft.course or course, alt_m, aircraft.levels_m, world.wind)

        yield from perform(context, manoeuvre, lambda mark: True)
        aircraft.course = None


def fly_on(context: Visiting) -> Steps:
    """To the airport that expects it, if any does; else straight on, until nobody can see it."""
    aircraft = context.entity
    if not aircraft.course:
        aircraft.sets_course()
        if (at := context.manager.aerodromes.of(aircraft)) and aircraft.course:
            calls.on_course(*at, aircraft.course.level_m)
    yield from context.do(EnRoute())


def is_between_airports(context: Visiting) -> bool:
    aircraft = context.entity
    return is_airborne(context) and (aircraft.course is not None or aircraft.phase is not Phase.INBOUND)


def begin(context: Visiting) -> Generator[float | Job | Wake, None, bool]:
    """Until it is in the air, may ask for its approach, or is on its stand. False if it can do none."""
    aircraft = context.entity
    if aircraft.visit.arrival and aircraft.phase is Phase.EXPECTED:
        announce(aircraft, context.world, aircraft.visit.arrival, "arrival")
        aircraft.phase = Phase.INBOUND
    if aircraft.starts_at and (course := aircraft.course):
        place, alt_m = aircraft.starts_at
        air_mps = usual_speed_kt(aircraft.type, alt_m - SLOWS_ABOVE_M) * MPS_PER_KT
        speed_mps = context.world.wind.ground_mps(air_mps, course_and_distance(place, course.to)[0])
        yield from first_track(context, place, alt_m, False, course.to, speed_mps)
        configure_for_flight(aircraft, context.now_s)
        context.world.emit(aircraft, "activated")
    if aircraft.phase is not Phase.EXPECTED:
        return True
    aerodrome, participant = yield from join(context, aircraft.home)
    departure = aircraft.visit.departure
    last_s = departure.time_s + aircraft.offset_s - PLACE_UNTIL_S if departure else context.now_s
    while True:
        try:
            aerodrome.give_stand(participant, participant.booking or free_stand(aerodrome, participant))
            break
        except NoRoute as error:
            aircraft.leaves_because = str(error)
        can_fly_in = departure and not aerodrome.is_still and aircraft.type.category != "helicopter"
        if context.world.user:
            aircraft.comes_later = bool(can_fly_in)
            return False
        if context.now_s >= last_s:
            if not can_fly_in:
                _cancel(context, aircraft.leaves_because)
                return False
            aircraft.phase, aircraft.leaves_because = Phase.INBOUND, "it has departed"
            return True
        yield min(max(context.now_s + PLACE_RETRY_S, last_s - LAST_STAY_S / 4), last_s)
    aircraft.show_flight(departure or Flight(aircraft.name, 0.0), arrives=False)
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


def lateness_s(aerodrome: Aerodrome) -> float:
    return (
        aerodrome.chance.uniform(0.0, LATE_S)
        if aerodrome.delays and aerodrome.chance.random() < LATE
        else 0.0
    )


def announce(aircraft: TrafficAircraft, world: World, flight: Flight, kind: str) -> None:
    details: dict[str, Value] = {"kind": kind, "due_s": round(flight.time_s + aircraft.offset_s)}
    details |= {"callsign": flight.callsign, "type": aircraft.type.name}
    if flight.other_airport:
        details["from" if kind == "arrival" else "to"] = flight.other_airport
    aircraft.show_flight(flight, kind == "arrival")
    world.emit(aircraft, "scheduled", **details)


def announce_departure(context: Visiting) -> None:
    aircraft = context.entity
    if aircraft.phase not in LEAVING:
        aircraft.phase = Phase.OUTBOUND
        if aircraft.visit.departure:
            announce(aircraft, context.world, aircraft.visit.departure, "departure")


def _is_watched(context: Visiting) -> bool:
    user, track = context.world.user, context.entity.track
    return bool(user and track and distance_m(user.position, track.poses[-1].position) < WATCHED_M)


def _cancel(context: Visiting, reason: str) -> None:
    announce_departure(context)
    if context.entity.visit.departure:
        context.world.emit(context.entity, "cancelled", reason=reason)
    context.entity.visit = replace(context.entity.visit, departure=None)
    context.entity.leaves_because = reason
