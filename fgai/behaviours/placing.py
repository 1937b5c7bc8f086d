"""Choosing a stand for an aircraft, and putting a new one on the ground."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from fgai.airport.model import Airport, Stand
from fgai.airport.separation import size_m
from fgai.airport.stands import parked_pose
from fgai.behaviours.configuration import configure_for_ground
from fgai.scenery.gates import gate_stop
from fgai.scenery.jetway import Jetway
from fgai.tasks.context import Context
from fgai.tasks.job import Steps
from fgai.world.entity import Vehicle
from fgai.world.errors import FgaiError
from fgai.world.geodesy import LatLon, distance_m, offset
from fgai.world.track import Pose, Track
from fgai.world.types import VehicleType

WING_ROOM_M = 4.0


class Spot(NamedTuple):
    """A stand, and where to stop on it for its jetways."""

    stand: Stand
    jetway: Jetway | None = None  # the one for the foremost door
    stop_m: float = 0.0


def free_stands(context: Context, airport: Airport, name: str | None) -> list[Stand]:
    """The named stand, or all that fit. Raises FgaiError rather than give none."""
    vehicle: Vehicle = context.entity
    others = (other for other in context.world.all(Vehicle) if other is not vehicle)
    holders = {other.stand: other for other in others if other.airport == airport.icao}
    if name is not None:
        stand = airport.stand(name)
        if stand.name in holders:
            raise FgaiError(f'"{holders[stand.name].id}" holds stand "{stand.name}". Choose another stand.')
        return [stand]
    stands = [
        each
        for each in airport.stands
        if each.name not in holders and 2 * each.radius_m >= vehicle.type.span_m
    ]
    if not stands:
        raise FgaiError(
            f"{airport.icao} has no free stand that is wide enough for a {vehicle.type.name}. Name one."
        )
    return stands


def spots(context: Context, airport: Airport, name: str | None) -> Iterator[Spot]:
    """Those with a jetway come first."""
    type_ = context.entity.type
    jetways = list(context.world.all(Jetway))
    busy = {jetway for jetway in jetways if jetway.aircraft not in (None, context.entity)}
    remote = []
    for stand in free_stands(context, airport, name):
        if stop := gate_stop(jetways, parked_pose(stand, type_), type_, idle=busy):
            yield Spot(stand, next(iter(stop.doors)), stop.shift_m)
        else:
            remote.append(Spot(stand))
    yield from remote


def roomy_spots(context: Context, airport: Airport, name: str | None) -> Iterator[Spot]:
    """Without those that a neighbour reaches into: many airports have stands that overlap."""
    vehicle: Vehicle = context.entity
    held = [
        (airport.stand(other.stand).position, (size_m(vehicle.type) + size_m(other.type)) / 2 + WING_ROOM_M)
        for other in context.world.all(Vehicle)
        if other is not vehicle and other.airport == airport.icao and other.stand
    ]
    found = False
    for spot in spots(context, airport, name):
        if name or all(distance_m(spot.stand.position, there) > room_m for there, room_m in held):
            found = True
            yield spot
    if not found:
        raise FgaiError(f"each free stand at {airport.icao} is too close to another aircraft. Name one.")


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
    return Pose(
        position.lat_deg, position.lon_deg, alt_m, heading_deg, math.degrees(math.atan(slope)), roll_deg
    )


def appear(context: Context, position: LatLon, heading_deg: float) -> Steps:
    """Stand a new aircraft on its wheels, once the ground under them is known."""
    vehicle: Vehicle = context.entity
    heights_m = yield from context.elevations_m(wheels(vehicle.type, position, heading_deg))
    configure_for_ground(vehicle, context.now_s)
    vehicle.move(Track.at_rest(seated(vehicle.type, position, heading_deg, heights_m), context.now_s))
    context.world.emit(vehicle, "activated")
