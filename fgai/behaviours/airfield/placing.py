"""Puts a new aircraft or vehicle on the ground: on a stand, on a runway, or on its way to a stand."""

import cmath
import math
from collections.abc import Sequence
from functools import partial

from fgai.atc.aerodrome import Aerodrome
from fgai.atc.clearances import HeldUp, clear, fitted, last_leader
from fgai.atc.departures import fit_departure
from fgai.atc.participant import Participant
from fgai.atc.procedures import TerrainPending
from fgai.behaviours.piloting.under_control import until_granted
from fgai.geometry.footprint import Footprints
from fgai.geometry.path import Place
from fgai.layout.runways import RunwayDirection
from fgai.motion.configuration import configure_for_ground
from fgai.surface.off_stand import from_any_exit, last_part, take_off_from
from fgai.surface.roads import COLUMN_GAP_M, spots
from fgai.surface.router import NoRoute
from fgai.surface.stand_book import Booking
from fgai.tasks.context import Context
from fgai.tasks.job import Steps
from fgai.world.entity import Vehicle
from fgai.world.geodesy import LatLon, offset
from fgai.world.track import Pose, Track
from fgai.world.types import VehicleType

QUEUE_GAP_M = 25.0  # between two units that stand in line on a runway
AT_ONCE_S = 5.0  # the most that one which appears on a runway may then have to wait there
UNIT_S, GAP_PATIENCE_S = 60.0, 600.0  # a formation waits for a gap in the arrivals of so long for each unit


def wheels(type_: VehicleType, position: LatLon, heading_deg: float) -> list[LatLon]:
    """Nose, left and right."""
    main_m, half_track_m = type_.main_gear_forward_m, type_.gear_track_m / 2
    places = ((type_.nose_gear_forward_m, 0.0), (main_m, -half_track_m), (main_m, half_track_m))
    return [offset(position, heading_deg, *at) for at in places]


def seated(type_: VehicleType, position: LatLon, heading_deg: float, heights_m: list[float]) -> Pose:
    """At rest, given the ground's heights under `wheels`."""
    nose_m, left_m, right_m = heights_m
    slope = (nose_m - (left_m + right_m) / 2) / type_.wheelbase_m
    alt_m = (left_m + right_m) / 2 - slope * type_.main_gear_forward_m
    roll_deg = math.degrees(math.atan2(left_m - right_m, type_.gear_track_m))
    return Pose(*position, alt_m, heading_deg, math.degrees(math.atan(slope)), roll_deg)


def appear(aerodrome: Aerodrome, participant: Participant, place: Place) -> None:
    """On its wheels. Raises TerrainPending until the ground under them is known."""
    world, vehicle = aerodrome.world, participant.vehicle
    spot = place.locate(aerodrome.layout.plane, vehicle.type)
    if (heights_m := world.ground.elevations_m(wheels(vehicle.type, *spot))) is None:
        raise TerrainPending
    configure_for_ground(vehicle, world.now_s)
    participant.publish(Track.at_rest(seated(vehicle.type, *spot, heights_m), world.now_s))
    vehicle.airport = aerodrome.layout.icao
    world.emit(vehicle, "activated")


def free_stand(aerodrome: Aerodrome, aircraft: Participant) -> Booking:
    """One on which it can appear now. Raises NoRoute."""
    name, named = aircraft.name, aircraft.needs.named
    if named and (
        user := aerodrome.user_of(aerodrome.stands.named(name, aircraft.type, aircraft.needs).footprint, name)
    ):
        raise NoRoute(f'"{user}" passes over stand "{named.name}"', user)
    return aerodrome.book(aircraft, None, lambda footprint: not aerodrome.user_of(footprint, name))


def put_on_stand(context: Context[Vehicle], aerodrome: Aerodrome, aircraft: Participant) -> Steps:
    """Raises FgaiError if there is none for it."""

    def ask() -> None:
        if not aircraft.booking:
            aerodrome.give_stand(aircraft, free_stand(aerodrome, aircraft))
        assert aircraft.booking
        appear(aerodrome, aircraft, aircraft.booking.place)
        aircraft.on_stand = True

    yield from until_granted(context, aerodrome, aircraft, ask)


def put_on_runway(
    context: Context[Vehicle],
    aerodrome: Aerodrome,
    aircraft: Participant,
    runway: RunwayDirection,
    along_m: float,
    units_behind: int | None,
) -> Steps:
    """A formation's leader waits until the runway is free. Its other units, with None, line up behind it."""
    place, began_s = runway.place(along_m + aircraft.type.main_gear_forward_m), context.now_s

    def ask() -> None:
        aerodrome.look_out()
        if units_behind is not None:
            _require_free(aerodrome, aircraft, runway, place)
            soon_s = context.now_s + UNIT_S * units_behind * (context.now_s < began_s + GAP_PATIENCE_S)
            for move in aerodrome.reservations.moves:
                if move.at < 0 and move.start_s < soon_s and runway.interferes_with(move.runs[0].user.runway):
                    raise NoRoute(f'"{move.name}" has runway {runway.name} first', move.name)
        elif user := aerodrome.user_of(Footprints.at(place, aircraft.type), aircraft.name):
            raise NoRoute(f'"{user}" is in the way', user)
        appear(aerodrome, aircraft, place)
        aerodrome.look_out()

    yield from until_granted(context, aerodrome, aircraft, ask)


def put_on_taxiway(
    context: Context[Vehicle], aerodrome: Aerodrome, aircraft: Participant, within_m: float
) -> Steps:
    """As if it had landed, with its stand booked and its route there cleared."""

    def ask() -> None:
        if not aircraft.booking:
            booking = aerodrome.book(aircraft, from_any_exit(aerodrome.router, aerodrome.runways.landing))
            assert booking.route_in
            booking.route_in = last_part(booking.route_in, within_m)
            aerodrome.give_stand(aircraft, booking)
        assert aircraft.booking and aircraft.booking.route_in
        route, start = aircraft.booking.route_in, aircraft.booking.route_in.place(0.0)
        if aerodrome.router.obstacles.first_on(route.footprints, aircraft.name):
            aerodrome.free_stand(aircraft)  # the next try seeks another route
            aerodrome.router.unobstructed(route, aircraft.name)
        if user := aerodrome.uncontrolled_on(Footprints.at(start, aircraft.type, 20.0), aircraft.name):
            raise NoRoute(f'"{user}" is in the way', user)
        fit = fitted(aerodrome, aircraft, route)
        appear(aerodrome, aircraft, start)
        clear(aerodrome, aircraft, fit, to_stand=True)

    yield from until_granted(context, aerodrome, aircraft, ask)


def put_in_column(
    context: Context[Vehicle], icao: str, units: Sequence[Vehicle], start: LatLon, toward: LatLon
) -> Steps:
    """New ground vehicles, each at the nearest place where it touches nobody and is on nobody's route."""
    aerodromes = context.manager.aerodromes
    aerodrome = yield from context.loaded(lambda: aerodromes.get(icao))
    head, ahead = (complex(*aerodrome.layout.plane.to_xy(each)) for each in (start, toward))
    leader = Place(head, cmath.phase(ahead - head))

    def ask(participant: Participant, wanted: complex) -> None:
        def is_free(footprint: Footprints) -> bool:
            name, runways = participant.name, aerodrome.router.zones
            taken = aerodrome.router.obstacles.first_on(footprint, name) or aerodrome.user_of(footprint, name)
            return not taken and not any(
                footprint.in_box(*each.box)[0] and aerodrome.is_in_use(each) for each in runways
            )

        aerodrome.look_out()
        if (spot := next(spots(wanted, wanted - leader.direction, participant.type, is_free), None)) is None:
            raise NoRoute("there is no room for it there", participant.name)
        gear = spot + participant.type.main_gear_forward_m * leader.direction
        appear(aerodrome, participant, Place(gear, leader.angle))
        aerodrome.look_out()

    for rank, unit in enumerate(units):
        participant, wanted = (
            aerodromes.join(aerodrome, unit),
            leader.ahead(-rank * (unit.type.length_m + COLUMN_GAP_M)),
        )
        yield from until_granted(context, aerodrome, participant, partial(ask, participant, wanted))


def _require_free(aerodrome: Aerodrome, aircraft: Participant, runway: RunwayDirection, place: Place) -> None:
    """Of others on the runway, and of those that have their turn on it first."""
    zone = aerodrome.surveillance.zone_of(runway)
    if other := next(
        (each.name for each in aerodrome.surveillance.uncontrolled.values() if zone in each.runways), ""
    ):
        raise NoRoute(f'"{other}" has runway {zone.name}', other)
    if aircraft.type.category == "aircraft":
        fit = fit_departure(
            aerodrome, aircraft, take_off_from(aerodrome.router, place, runway, aircraft.type)
        )
        if fit.waits_s > AT_ONCE_S:
            raise HeldUp(last_leader(fit))
    elif user := aerodrome.user_of(Footprints.at(place, aircraft.type), aircraft.name):
        raise NoRoute(f'"{user}" has runway {zone.name} first', user)
