"""Brings in the timetabled flights that cross the user's sky, and that no airport nearby has in its care."""

from collections.abc import Container

from fgai.motion.cruise import Course
from fgai.traffic.aircraft import Phase
from fgai.traffic.schedule.flights import Flights
from fgai.traffic.schedule.visit import Flight, Visit
from fgai.traffic.sky import ENTERS_M, SIGHT_M, Sky
from fgai.traffic.sources import Sources
from fgai.world.errors import FgaiError
from fgai.world.geodesy import LatLon, distance_m
from fgai.world.loading import Pending

CLIMB, LOWEST_M = 0.065, 900.0  # its gradient from the airport that it has left


def bring_in(
    sky: Sky,
    flights: Flights,
    sources: Sources,
    awake: Container[str],
    user: LatLon,
    utc_s: float,
    offset_s: float,
) -> bool:
    """False while the livery of any is still being loaded."""
    known, is_done = sky.carriers().keys() | sky.flown.keys(), True
    for callsign, origin, destination, leaves_s, ends, place, livery in flights.near(user, ENTERS_M, utc_s):
        leg = callsign, origin, destination
        if leg in known or destination in awake or not sky.comes(callsign):
            continue
        if not sky.is_new and distance_m(user, place) < SIGHT_M:
            continue
        try:
            type_ = sources.type_of(livery)
        except FgaiError as error:
            is_done &= not isinstance(error, Pending)
            continue
        course, out_m = Course.of(type_, *ends, (0.0, 0.0)), distance_m(place, ends[1])
        if out_m > course.gate_m:
            visit = Visit(type_, None, flight := Flight(callsign, leaves_s, destination), livery.airline)
            aircraft = sky.add(callsign, visit, origin, offset_s)
            aircraft.phase, aircraft.leaves_because = Phase.EN_ROUTE, "it is out of sight"
            aircraft.show_flight(flight, arrives=False)
            sky.launch(
                aircraft,
                course,
                place,
                min(course.alt_m(out_m), LOWEST_M + CLIMB * distance_m(ends[0], place)),
            )
            known.add(leg)
    return is_done
