"""What taxiing and pushing back share: waiting until it is safe to move, and rolling along a path."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from fgai.airport.taxiing.rolling import Motion, Survey, probe_positions
from fgai.behaviours.airfield.giving_way import wait_for_way
from fgai.geometry.path import Path, Place
from fgai.jetways.docking.waits import wait_until_free
from fgai.layout.model import AirportLayout
from fgai.tasks.context import Context
from fgai.tasks.job import Steps
from fgai.world.entity import Vehicle
from fgai.world.errors import FgaiError
from fgai.world.geodesy import MPS_PER_KT
from fgai.world.track import Pose, Track

NOTICE_S = 1.0  # a plan changes no sooner than this, so that FlightGear has it in time


def airport_of(context: Context, icao: str | None = None) -> AirportLayout:
    vehicle: Vehicle = context.entity
    if not (icao := icao or vehicle.airport):
        raise FgaiError(f'"{vehicle.id}" is at no known airport. Give it a taxi task with airport=ICAO.')
    return context.airport(icao)


def pose_now(context: Context) -> Pose:
    track: Track = context.entity.track
    return track.at(context.now_s)


def pose_of(context: Context) -> Pose:
    """Raises FgaiError unless it is on the ground."""
    vehicle: Vehicle = context.entity
    if vehicle.track is None:
        raise FgaiError(f'"{vehicle.id}" has not been placed yet. Try again when it has appeared.')
    pose = vehicle.track.at(context.now_s)
    if not pose.on_ground:
        raise FgaiError(f'"{vehicle.id}" is in the air. It must land first.')
    return pose


def place_of(context: Context, airport: AirportLayout) -> Place:
    pose = pose_of(context)
    return Place.of(airport.plane, pose.position, pose.heading_deg, context.entity.type)


def is_at_rest(context: Context) -> bool:
    track = context.entity.track
    return bool(len(track.poses) == 1 or track.end_s <= context.now_s)


def come_to_rest(context: Context) -> Steps:
    while not is_at_rest(context):
        yield context.entity.track.end_s


def speed_limit_mps(vehicle: Vehicle) -> float:
    return (vehicle.options.speed_limit_kt or math.inf) * MPS_PER_KT


def roll(
    context: Context,
    airport: AirportLayout,
    path: Path,
    top_mps: float,
    on_start: Callable[[], None] = lambda: None,
) -> Steps:
    """Roll along `path` once nothing is attached. If the task is stopped, brake to a halt on it."""
    vehicle: Vehicle = context.entity
    survey = Survey(path, vehicle.type)
    heights_m = yield from context.elevations_m(probe_positions(airport.plane, survey))
    yield from wait_until_free(context)
    start_s = context.now_s + NOTICE_S
    top_mps = min(top_mps, speed_limit_mps(vehicle))
    motion = Motion(
        airport.plane, vehicle.type, survey, np.array(heights_m), top_mps, pose_of(context), start_s
    )
    if vehicle.group:
        start_s = yield from wait_for_way(context, airport, motion.track(), strangers=False)
        motion = replace(motion, start_s=start_s)
    track = motion.track()
    vehicle.set_beacon(True)
    vehicle.move(track)
    try:
        yield start_s
        on_start()
        yield track.end_s
    except GeneratorExit:
        vehicle.move(motion.track(brake_s=context.now_s + NOTICE_S))
        raise
