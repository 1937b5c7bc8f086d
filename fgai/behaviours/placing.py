"""Choosing a stand for an aircraft, and putting a new one on the ground."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from fgai.airport.model import Airport, Stand
from fgai.airport.stands import MAX_STOP_M, parked_pose
from fgai.scenery.jetway import Jetway, best_stop_m
from fgai.tasks.context import Context
from fgai.tasks.job import Steps
from fgai.world.entity import Vehicle
from fgai.world.errors import FgaiError
from fgai.world.geodesy import LatLon, offset
from fgai.world.track import Pose, Track


class Spot(NamedTuple):
    """A stand, and where to stop on it for its jetway."""

    stand: Stand
    jetway: Jetway | None = None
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
    jetways = [jetway for jetway in context.world.all(Jetway) if jetway.aircraft in (None, context.entity)]
    remote = []
    for stand in free_stands(context, airport, name):
        stops = ((best_stop_m(jetway, parked_pose(stand, type_), type_), jetway) for jetway in jetways)
        served = [
            Spot(stand, jetway, stop_m)
            for stop_m, jetway in stops
            if stop_m is not None and abs(stop_m) <= MAX_STOP_M
        ]
        if served:
            yield min(served, key=lambda spot: abs(spot.stop_m))
        else:
            remote.append(Spot(stand))
    yield from remote


def appear(context: Context, position: LatLon, heading_deg: float) -> Steps:
    """Stand a new aircraft on its wheels, once the ground under them is known."""
    vehicle: Vehicle = context.entity
    type_ = vehicle.type
    main_m, half_track_m = type_.main_gear_forward_m, type_.gear_track_m / 2
    wheels = ((type_.nose_gear_forward_m, 0.0), (main_m, -half_track_m), (main_m, half_track_m))
    nose_m, left_m, right_m = yield from context.elevations_m(
        offset(position, heading_deg, *at) for at in wheels
    )
    slope = (nose_m - (left_m + right_m) / 2) / type_.wheelbase_m
    alt_m = (left_m + right_m) / 2 - slope * main_m
    roll_deg = math.degrees(math.atan2(left_m - right_m, type_.gear_track_m))
    pose = Pose(
        position.lat_deg, position.lon_deg, alt_m, heading_deg, math.degrees(math.atan(slope)), roll_deg
    )
    vehicle.move(Track.at_rest(pose, context.now_s))
    context.world.emit(vehicle, "activated")
