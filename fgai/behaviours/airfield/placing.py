"""Choosing a stand for an aircraft, and putting a new one on the ground."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from fgai.airport.separation import size_m
from fgai.behaviours.configuration import configure_for_ground
from fgai.jetways.gates import gate_stop
from fgai.jetways.jetway import Jetway
from fgai.layout.model import AirportLayout, Stand
from fgai.layout.stands import MAX_STOP_M, parked_pose
from fgai.tasks.context import Context
from fgai.tasks.job import Steps
from fgai.world.entity import Vehicle
from fgai.world.errors import FgaiError
from fgai.world.geodesy import LatLon, course_and_distance, distance_m, offset
from fgai.world.track import Pose, Track
from fgai.world.types import VehicleType
from fgai.world.world import World

WING_ROOM_M = 4.0


class Spot(NamedTuple):
    """A stand, and where to stop on it for its jetways."""

    stand: Stand
    jetway: Jetway | None = None  # the one for the foremost door
    stop_m: float = 0.0


def free_stands(context: Context, airport: AirportLayout, name: str | None) -> list[Stand]:
    """The named stand, or all that fit. Raises FgaiError rather than give none."""
    vehicle: Vehicle = context.entity
    others = (other for other in context.world.all(Vehicle) if other is not vehicle)
    holders = {other.stand: other for other in others if other.airport == airport.icao}
    if name is not None:
        stand = airport.stand(name)
        if stand.name in holders:
            raise FgaiError(f'"{holders[stand.name].id}" holds stand "{stand.name}". Choose another stand.')
        refuse_if_user_is_on(context, airport, stand)
        return [stand]
    stands = [
        each
        for each in airport.stands
        if each.name not in holders
        and 2 * each.radius_m >= vehicle.type.span_m
        and not _is_user_on(context.world, each, vehicle.type)
    ]
    if not stands:
        raise FgaiError(
            f"{airport.icao} has no free stand that is wide enough for a {vehicle.type.name}. Name one."
        )
    return stands


def refuse_if_user_is_on(context: Context, airport: AirportLayout, stand: Stand) -> None:
    """A vehicle keeps the stand that it holds already."""
    vehicle: Vehicle = context.entity
    if (vehicle.airport, vehicle.stand) != (airport.icao, stand.name) and _is_user_on(context.world, stand):
        raise FgaiError(f'your aircraft is on stand "{stand.name}". Choose another stand.')


def _is_user_on(world: World, stand: Stand, newcomer: VehicleType | None = None) -> bool:
    """With `newcomer`, also when the user is so near that the two could touch."""
    user, type_ = world.user_middle, world.user_type
    # Without a simulator the user is only a point of view.
    if not (user and type_ and user.on_ground and world.properties.read("/sim/aircraft")):
        return False
    course_deg, away_m = course_and_distance(parked_pose(stand, newcomer or type_).position, user.position)
    off = math.radians(course_deg - stand.heading_deg)
    along_m, aside_m = MAX_STOP_M, stand.radius_m / 2
    if newcomer:
        along_m += (newcomer.length_m + type_.length_m) / 2
        aside_m = max(aside_m, (newcomer.span_m + type_.span_m) / 2)
    return abs(away_m * math.cos(off)) < along_m and abs(away_m * math.sin(off)) < aside_m


def spots(context: Context, airport: AirportLayout, name: str | None) -> Iterator[Spot]:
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


def roomy_spots(context: Context, airport: AirportLayout, name: str | None) -> Iterator[Spot]:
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
