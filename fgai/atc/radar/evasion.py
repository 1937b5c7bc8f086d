"""An aircraft under an aerodrome's control gives way: by a later time to land, or by turning and climbing."""

import math
from contextlib import suppress
from itertools import product

import numpy as np

from fgai.atc import calls
from fgai.atc.aerodrome import Aerodrome
from fgai.atc.aerodromes import LAST_CHANCE_S
from fgai.atc.airspace import Way
from fgai.atc.arrivals import LandingRequest, sequence
from fgai.atc.ground_control import cancel
from fgai.atc.holding import ON_FINAL_S, fly, go_around, next_state
from fgai.atc.participant import Participant
from fgai.motion.terminal.flight_path import FlightPath, pattern_mps
from fgai.motion.terminal.manoeuvres import Departure
from fgai.surface.driver import NOTICE_S
from fgai.surface.router import NoRoute

LOOKS_S, LOOKS_ON_FINAL_S = 85, 50
AGAIN_S, KEEPS_S, JUDGED_S = 4.0, 40.0, 100
TURNS = 0.0, -0.8, 0.8, -1.7, 1.7, -3.0, 3.0
RISES_M = 450.0, 0.0, 900.0, -350.0
TURNS_FROM_M, CLIMB_OUT_MPS = 60.0, 6.0  # above the airport


def keep_clear(aerodrome: Aerodrome, aircraft: Participant) -> None:
    """If it is about to come too near another: a stranger, or one for whom no clear plan was found."""
    flight, now_s = aircraft.flight, round(aerodrome.world.now_s)
    if (
        not flight
        or now_s < aircraft.evaded_s + AGAIN_S
        or _to_go_s(aerodrome, aircraft) <= LAST_CHANCE_S + NOTICE_S
    ):
        return
    is_on_final = _to_go_s(aerodrome, aircraft) < ON_FINAL_S

    def threat(plan: FlightPath) -> str:
        way = Way.of(plan).between(now_s, now_s + (LOOKS_ON_FINAL_S if is_on_final else LOOKS_S))
        return aerodrome.airspace.threat(aircraft, way)

    if not (name := threat(flight)):
        return
    aircraft.evaded_s, had_time = now_s, aircraft.driver is not None
    may_wait = had_time and not is_on_final and aircraft not in aerodrome.airspace.holding
    if may_wait and _lands_later(aerodrome, aircraft) and not threat(flight := aircraft.flight or flight):
        return
    if escape := _escape(aerodrome, aircraft, flight) if aircraft.vehicle.track else None:
        aircraft.escapes_until_s = now_s + KEEPS_S
    if had_time and (escape or not aircraft.driver):
        go_around(aerodrome, aircraft, f'"{name}" is too near', name, escape)
    elif escape:
        fly(aerodrome, aircraft, escape)


def keep_off_slots(aerodrome: Aerodrome) -> None:
    """An arrival whose time clashes with a slot goes behind that, unless it is ahead and on its final."""
    for name, slot in aerodrome.slots.items():
        for aircraft in aerodrome.arrivals():
            assert aircraft.driver
            time_s, to_go_s = aircraft.driver.start_s, _to_go_s(aerodrome, aircraft)
            if to_go_s > LAST_CHANCE_S + NOTICE_S and slot.clashes(aircraft.driver.move.runs[0].user, time_s):
                is_behind = slot.user.lands and time_s > (slot.first_s + slot.last_s) / 2
                if is_behind if to_go_s < ON_FINAL_S else not _lands_later(aerodrome, aircraft):
                    go_around(aerodrome, aircraft, f'"{name}" has runway {slot.user.runway.name} first', name)
                    return  # planning is dear, and the next look comes soon


def put_back(aerodrome: Aerodrome, aircraft: Participant, reason: str) -> None:
    """To a later time, or else into the hold."""
    if not _lands_later(aerodrome, aircraft):
        go_around(aerodrome, aircraft, reason, "")


def _to_go_s(aerodrome: Aerodrome, aircraft: Participant) -> float:
    return aircraft.driver.start_s - aerodrome.world.now_s if aircraft.driver else math.inf


def _lands_later(aerodrome: Aerodrome, aircraft: Participant) -> bool:
    """By less speed or a longer downwind. If that fails it has lost its time, and must be given a flight."""
    driver = aircraft.driver
    assert driver
    cancel(aerodrome, aircraft)
    with suppress(NoRoute):
        if aircraft.vehicle.track:
            sequence(aerodrome, aircraft, driver.route, LandingRequest())
            calls.spacing(aerodrome, aircraft)
    return aircraft.driver is not None


def _escape(aerodrome: Aerodrome, aircraft: Participant, flight: FlightPath) -> FlightPath | None:
    """The plainest that is clear, or else the best. None if it does better to go on."""
    start, manoeuvres = next_state(aerodrome, aircraft), aerodrome.manoeuvres(aircraft)
    straight_s = max(aerodrome.ground_m + TURNS_FROM_M - start.alt_m, 0.0) / CLIMB_OUT_MPS
    is_slow = start.speed_mps < 1.1 * pattern_mps(aircraft.type)

    def merit(plan: FlightPath) -> float:
        way = Way.of(plan).between(start.time_s, start.time_s + JUDGED_S)
        shares = np.minimum(aerodrome.airspace.shares(aircraft, way), 1.0)
        return float(0.7 * shares.min() + 0.3 * shares.mean()) if aerodrome.clearance.is_clear(plan) else -1.0

    best, most = None, merit(flight) + 0.01
    for turn, rise_m in product(TURNS, RISES_M):
        if (alt_m := start.alt_m + rise_m) > aerodrome.ground_m + RISES_M[0] / 2:
            plan = manoeuvres.fly_away(start, Departure(turn, straight_s, is_slow), alt_m)
            if (own := merit(plan)) > most:
                best, most = plan, own
            if most > 0.999:
                break
    return best
