"""The traffic's flying other than its approach: the hold, the climb-out, and leaving for elsewhere."""

import random

import numpy as np

from fgai.airport.flight.departure import MAX_GRADIENT, VERTICAL_MPS2
from fgai.airport.flight.final import fade
from fgai.airport.flight.pattern import PATTERN_SPEED, turn_radius_m
from fgai.geometry.path import Place
from fgai.geometry.points import Floats
from fgai.geometry.turns import Turns
from fgai.traffic.movement.driver import Driver
from fgai.traffic.movement.flying import (
    SLOW_MPS,
    FlightPath,
    State,
    flown_m,
    pattern_radius_m,
    rounded,
    with_attitude,
)
from fgai.world.geodesy import M_PER_FT, MPS_PER_KT
from fgai.world.types import VehicleType

AWAY_S = 900  # it is removed long before, unless somebody watches
AWAY_M = 4000.0
JET_TURN, SLOW_TURN = 0.6, 1.3  # radians, at the most
TURN_HEIGHT_S = 35.0  # after lift-off or the start of a go-around, it flies straight ahead this long


def on_circle(type_: VehicleType, time_s: int, centre: complex, alt_m: float) -> State:
    """In a hold, which turns right."""
    place = Place(centre + 1.5j * pattern_radius_m(type_), 0.0)
    return State(time_s, place, alt_m, PATTERN_SPEED * type_.approach_speed_kt * MPS_PER_KT)


def hold(
    type_: VehicleType, start: State, centre: complex, alt_m: float, seconds: int, ahead_s: float
) -> FlightPath:
    """Straight on for `ahead_s`, then to a circle and round it."""
    circle = on_circle(type_, 0, centre, alt_m)
    speeds = _ramp(start.speed_mps, circle.speed_mps, 0.5 * type_.acceleration_mps2, seconds)
    along_m, ahead_m = flown_m(speeds), ahead_s * start.speed_mps
    turns = Turns.between(
        Place(start.place.ahead(ahead_m), start.place.angle), circle.place, pattern_radius_m(type_)
    )
    joined_m = ahead_m + (turns.length_m if start.place != circle.place else 0.0)
    points, angles = turns.at(np.clip(along_m - ahead_m, 0.0, joined_m - ahead_m))
    points += np.minimum(along_m - ahead_m, 0.0) * start.place.direction
    turned = np.maximum(along_m - joined_m, 0.0) / abs(circle.place.point - centre)
    points = centre + (points - centre) * np.exp(-1j * turned)
    return with_attitude(type_, start, points, angles - turned, _climb(type_, start, alt_m, speeds), speeds)


def fly_away(type_: VehicleType, start: State, turn: float, alt_m: float, seconds: int) -> FlightPath:
    """Straight ahead at first, then through `turn` radians, climbing and gathering speed."""
    usual_mps = min(type_.cruise_speed_kt, max(250.0, 1.3 * type_.approach_speed_kt)) * MPS_PER_KT
    speeds = _ramp(start.speed_mps, usual_mps, 0.4 * type_.acceleration_mps2, seconds)
    turn_s = abs(turn) * turn_radius_m(type_, usual_mps) / usual_mps + 1.0
    angles = start.place.angle + turn * np.clip((np.arange(seconds + 1) - TURN_HEIGHT_S) / turn_s, 0.0, 1.0)
    points = start.place.point + flown_m(speeds * np.exp(1j * angles))
    return with_attitude(type_, start, points, angles, _climb(type_, start, alt_m, speeds), speeds)


def climb_out(driver: Driver, chance: random.Random) -> FlightPath:
    along_m, speed_mps = driver.state(driver.end_s)
    rows = driver.rows(np.array([along_m, max(along_m - speed_mps, 0.0)]), np.array([speed_mps, speed_mps]))
    middle, angle, alt_m, pitch_deg, roll_deg, _ = (column[0].item() for column in rows)
    uphill_mps = max(float(rows.alts_m[0] - rows.alts_m[1]), 0.0)
    start = State(driver.end_s, Place(middle, angle), alt_m, speed_mps, uphill_mps + 0.3, pitch_deg, roll_deg)
    turn = (
        chance.choice((-SLOW_TURN, SLOW_TURN))
        if speed_mps < SLOW_MPS
        else chance.uniform(-JET_TURN, JET_TURN)
    )
    return fly_away(driver.route.type, start, turn, alt_m + AWAY_M, AWAY_S)


def _ramp(start: float, end: float, rate: float, seconds: int) -> Floats:
    return np.asarray(
        start + np.sign(end - start) * np.minimum(rate * np.arange(seconds + 1), abs(end - start))
    )


def _climb(type_: VehicleType, start: State, to_m: float, speeds: Floats) -> Floats:
    best_mps = np.minimum(0.8 * type_.climb_fpm * M_PER_FT / 60, MAX_GRADIENT * speeds)
    rates = np.minimum(start.climb_mps + VERTICAL_MPS2 * np.arange(len(speeds)), best_mps)
    alts_m = np.minimum(start.alt_m + flown_m(rates), max(to_m, start.alt_m))
    alts_m = rounded(alts_m[::-1], keep=1)[::-1]
    kink_mps = start.climb_mps + VERTICAL_MPS2 / 2 - (alts_m[1] - alts_m[0])
    return np.asarray(alts_m + fade(np.arange(len(alts_m), dtype=float), 25.0, 0.0, kink_mps))
