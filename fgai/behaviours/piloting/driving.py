"""A ground vehicle on an airport is driven by its aerodrome, as an aircraft is."""

import math
from collections.abc import Generator
from dataclasses import replace
from itertools import islice
from typing import Literal, NamedTuple

from fgai.atc.clearances import clear, fitted
from fgai.behaviours.piloting.under_control import get_clearance, join, roll, tasked, to_the_end
from fgai.geometry.footprint import Footprints
from fgai.layout.area import gate, stretch_within
from fgai.layout.model import AirportLayout
from fgai.surface.roads import road, spots
from fgai.surface.router import NoRoute
from fgai.tasks.context import Context
from fgai.tasks.job import Job, Steps, Wake
from fgai.world.entity import Vehicle
from fgai.world.errors import FgaiError
from fgai.world.geodesy import LatLon, course_and_distance, distance_m, offset
from fgai.world.loading import Pending

LOOK_EVERY_M = 5000.0  # along a leg, for airports
GRAZING_M = 30.0  # a leg with less than this on an airport passes it by
NEAR_EDGE_M = 60.0  # the aerodrome drives it this far outside its area too
SPOTS_TRIED = 5

Stop = Literal["anywhere", "off the runways", "out of the way"]  # of all aircraft


class Crossing(NamedTuple):
    """The part of a leg that is on an airport."""

    icao: str
    entry: LatLon | None  # None if the leg begins on it
    exit: LatLon | None  # None if it ends there


def find_crossing(
    context: Context[Vehicle], start: LatLon, end: LatLon
) -> Generator[float | Job | Wake, None, Crossing | None]:
    """With the first airport on the way. A ship passes under or by all of them."""
    if context.entity.type.category != "vehicle":
        return None
    course_deg, length_m = course_and_distance(start, end)
    airports = yield from context.loaded(lambda: _airports_along(context, start, course_deg, length_m))
    found = filter(None, (crossing_of(airport, start, end) for airport in airports))
    return min(found, key=lambda each: distance_m(start, each.entry or start), default=None)


def crossing_of(airport: AirportLayout, start: LatLon, end: LatLon) -> Crossing | None:
    first, last = (complex(*airport.plane.to_xy(each)) for each in (start, end))
    if not (stretch := stretch_within(airport, first, last)):
        return None
    enters, leaves = stretch[0] > 1.0, stretch[1] < abs(last - first) - 1.0
    if stretch[1] - stretch[0] < GRAZING_M and (enters or leaves):
        return None
    gates = enters and gate(airport, first, last), leaves and gate(airport, last, first)
    entry, exit_ = (airport.plane.to_latlon(each.real, each.imag) if each else None for each in gates)
    return Crossing(airport.icao, entry, exit_ if exit_ and distance_m(exit_, end) > NEAR_EDGE_M else None)


def drive(
    context: Context[Vehicle], icao: str, goal: LatLon, speed_mps: float = 0.0, stop: Stop = "anywhere"
) -> Steps:
    """From rest to the nearest free place to `goal` that `stop` allows."""
    aerodrome, participant = yield from join(context, icao)
    point = complex(*aerodrome.layout.plane.to_xy(goal))

    def is_free(footprint: Footprints) -> bool:
        if stop == "out of the way":
            return aerodrome.stands.is_out_of_the_way(footprint, participant.name)
        if stop == "off the runways":
            return aerodrome.stands.has_room(footprint, participant.name)
        return not aerodrome.router.obstacles.first_on(footprint, participant.name)

    def ask() -> None:
        start, whys = aerodrome.place_of(participant), [("there is no room there", "")]
        for spot in islice(spots(point, start.point, participant.type, is_free), SPOTS_TRIED):
            try:
                route = road(aerodrome.router, participant.type, start, spot, participant.name)
                fit = fitted(aerodrome, participant, replace(route, limit_mps=speed_mps or math.inf))
            except NoRoute as error:
                if type(error) is not NoRoute:
                    raise
                whys.append(error.why)
            else:
                aerodrome.free_stand(participant)
                clear(aerodrome, participant, fit)
                return
        raise NoRoute(*max(reversed(whys), key=lambda why: bool(why[1])))

    with tasked(context, participant):
        if abs(aerodrome.place_of(participant).point - point) > participant.type.length_m / 2:
            yield from get_clearance(context, aerodrome, participant, ask)
            yield from roll(context, participant, to_the_end, ask)


def _airports_along(
    context: Context[Vehicle], start: LatLon, course_deg: float, length_m: float
) -> list[AirportLayout]:
    manager, steps = context.manager, math.ceil(length_m / LOOK_EVERY_M)
    places = (offset(start, course_deg, min(step * LOOK_EVERY_M, length_m)) for step in range(steps + 1))
    airports = []
    for icao in dict.fromkeys(icao for place in places for icao in manager.airports_near(place)):
        try:
            airports.append(manager.airports(icao))
        except Pending:
            raise
        except FgaiError:  # one whose files are of no use is ground like any other
            continue
    return airports
