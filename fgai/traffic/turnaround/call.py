"""An aircraft's whole call at the airport, as one task."""

import math
from collections.abc import Generator

from fgai.airport.planning.router import NoRoute
from fgai.behaviours.airfield.placing import appear
from fgai.jetways.docking.gate import ConnectJetways, ReleaseJetways
from fgai.tasks.context import Context
from fgai.tasks.job import Job, Steps, Wake
from fgai.traffic.control.aircraft import TrafficAircraft
from fgai.traffic.schedule.visit import Flight
from fgai.traffic.turnaround.arrival import Approach, TaxiIn
from fgai.traffic.turnaround.departure import Depart, TaxiOut
from fgai.traffic.turnaround.guided import Guided
from fgai.world.errors import FgaiError

LEAST_STAY_S = 600.0
LAST_STAY_S = 3600.0  # with no flight to take it away
JETWAY_S = 60.0  # before it is due to leave
PLACE_RETRY_S, PLACE_TRIES = 60.0, 20
LATE, LATE_S = 0.3, 900.0  # with delays: the chance that a flight is late, and by how much at the most


class Call(Guided):
    """Arrive, stay on a stand, and leave, as the schedule has it."""

    type_name = "call"

    def steps(self, context: Context, aircraft: TrafficAircraft) -> Steps:
        visit = aircraft.visit
        if visit.arrival:
            _announce(aircraft, visit.arrival, "arrival")
            if late_s := _lateness_s(aircraft):
                yield context.now_s + late_s
            yield from context.do(Approach())
            if not aircraft.driver:
                return _leave(aircraft, "it has diverted", cancelled=True)
            yield from context.do(TaxiIn())
        elif reason := (yield from _put_on_stand(context, aircraft)):
            return _leave(aircraft, reason, cancelled=True)
        yield from context.do(Stay())
        if not (aircraft.visit.departure and aircraft.booking and aircraft.booking.route_out):
            return _leave(aircraft, "it is towed to a hangar")
        yield from context.do(TaxiOut())
        yield from context.do(Depart())
        _leave(aircraft, "it has departed")


class Stay(Guided):
    """On the stand, with its jetways if it has any, until it is due to leave."""

    type_name = "stay"

    def steps(self, context: Context, aircraft: TrafficAircraft) -> Steps:
        assert aircraft.booking and aircraft.track
        aircraft.stood_at = aircraft.track.at(context.now_s).position
        departure, arrived_s = aircraft.visit.departure, context.now_s
        due_s = departure.time_s + aircraft.offset_s if departure else arrived_s + LAST_STAY_S
        leave_s = max(due_s + _lateness_s(aircraft), arrived_s + LEAST_STAY_S * bool(aircraft.visit.arrival))
        if not aircraft.booking.route_out:
            aircraft.wait(aircraft.tower.why_still)
            leave_s = math.inf
        if aircraft.booking.has_jetway and leave_s > context.now_s + 3 * JETWAY_S:
            try:
                yield from ConnectJetways().run(context)
            except FgaiError as error:
                context.world.emit(aircraft, "no-jetway", reason=str(error))
        aircraft.parked = True
        while aircraft.parked and context.now_s < leave_s - JETWAY_S:
            yield Wake(leave_s - JETWAY_S, (aircraft.called_away,))
        aircraft.parked = False
        if aircraft.visit.departure and aircraft.booking.route_out:
            _announce(aircraft, aircraft.visit.departure, "departure")
        yield from ReleaseJetways().run(context)
        if aircraft.visit.departure and aircraft.booking.route_out and leave_s > context.now_s:
            yield leave_s


def _lateness_s(aircraft: TrafficAircraft) -> float:
    tower = aircraft.tower
    return tower.chance.uniform(0.0, LATE_S) if tower.delays and tower.chance.random() < LATE else 0.0


def _announce(aircraft: TrafficAircraft, flight: Flight, kind: str) -> None:
    due_s = round(flight.time_s + aircraft.offset_s)
    other = {"from" if kind == "arrival" else "to": flight.other_airport} if flight.other_airport else {}
    aircraft.tower.world.emit(
        aircraft,
        "scheduled",
        kind=kind,
        due_s=due_s,
        callsign=flight.callsign,
        type=aircraft.type.name,
        **other,
    )


def _put_on_stand(context: Context, aircraft: TrafficAircraft) -> Generator[float | Job | Wake, None, str]:
    """Gives the reason if there is no stand for it."""
    tower, reason = aircraft.tower, ""
    for _ in range(PLACE_TRIES):
        try:
            take_offs = tower.choices(aircraft.type, lands=False)
            booking = tower.apron.book(aircraft.id, aircraft.visit, None, take_offs, tower.is_unused)
        except NoRoute as error:
            reason, departure = str(error), aircraft.visit.departure
            due_s = departure.time_s + aircraft.offset_s if departure else context.now_s
            yield max(context.now_s + PLACE_RETRY_S, due_s - LAST_STAY_S / 4)
            continue
        tower.give_stand(aircraft, booking)
        aircraft.airport = tower.airport.icao
        yield from appear(context, *booking.place.locate(tower.airport.plane, aircraft.type))
        return ""
    return reason


def _leave(aircraft: TrafficAircraft, reason: str, cancelled: bool = False) -> None:
    if cancelled and aircraft.visit.departure:
        _announce(aircraft, aircraft.visit.departure, "departure")
        aircraft.tower.world.emit(aircraft, "cancelled", reason=reason)
    aircraft.leaves_because = reason
