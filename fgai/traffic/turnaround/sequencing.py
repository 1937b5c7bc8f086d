"""Gives an arrival its stand, its time to land, and the approach to that."""

import math
from typing import NamedTuple

import numpy as np

from fgai.airport.planning.reservations import CLEARANCE_S, Fit, Movement
from fgai.airport.planning.router import NoRoute
from fgai.airport.planning.way import TaxiRoute
from fgai.geometry.path import Place
from fgai.traffic.control.aircraft import TrafficAircraft
from fgai.traffic.movement.driver import NOTICE_S, Driver
from fgai.traffic.movement.flying import FlightPath
from fgai.traffic.movement.glide import ENTRY_S, Glide, touchdown_pitch_deg
from fgai.traffic.turnaround.guided import HELD_UP, fly, last_leader

LONGER_S = (60, 120, 180, 240)  # than the shortest, an approach from the hold may be
EASY_WAIT_S, OPTIONS = 45.0, 4  # with a longer wait on the ground ahead, so many later times are tried
MISSES = 12  # times for which no approach is clear of the others


class _Option(NamedTuple):
    cost_s: float
    touchdown_s: int
    fit: Fit
    flying: FlightPath


def book_stand(aircraft: TrafficAircraft) -> None:
    """A stand, with ways to it and from it. The one that it has is kept while its way in holds."""
    tower, type_, booking = aircraft.tower, aircraft.type, aircraft.booking
    strips, take_offs = tower.choices(type_, lands=True), tower.choices(type_, lands=False)
    route = booking.route_in if booking else None
    if route and route.runway in strips and not tower.router.obstacles.first_on(route.footprints, booking):
        assert route.runway
        if not tower.lookout.is_closed(route.runway, tower.world.now_s) or route.runway == strips[0]:
            return
    tower.free_stand(aircraft)
    whys = []
    exits = (tower.router.from_runway(runway, type_) for runway in strips)
    for starts in (each for each in exits if each.costs_m):
        try:
            return tower.give_stand(
                aircraft, tower.apron.book(aircraft.id, aircraft.visit, starts, take_offs)
            )
        except NoRoute as error:
            whys.append(error.why)
        if len(whys) == 2:
            break
    raise NoRoute(*whys[0]) if whys else NoRoute(f"no runway with an exit is long enough for a {type_.name}")


def _glide(aircraft: TrafficAircraft, route: TaxiRoute) -> Glide:
    tower = aircraft.tower
    probe = Driver(aircraft, Movement("", route, 0.0), tower.airport.plane, tower.terrain, 0.0)
    rows = probe.rows(np.array([0.0]), np.array([0.0]))
    uphill = math.tan(math.radians(rows.pitches_deg[0] - touchdown_pitch_deg(route.type)))
    return Glide(
        route.type, Place(rows.middles[0].item(), rows.angles[0].item()), rows.alts_m[0].item(), uphill
    )


def sequence(aircraft: TrafficAircraft) -> Driver:
    """Give it the first good time at which it can land, and the approach to that. Raises NoWay."""
    assert aircraft.booking and aircraft.booking.route_in
    tower, route, now_s = aircraft.tower, aircraft.booking.route_in, aircraft.tower.world.now_s
    tower.survey(route)
    _, touchdown_s, fit, flying = min(_options(aircraft, route))
    fit.move.start_s = touchdown_s - CLEARANCE_S
    driver = tower.start(aircraft, fit)
    driver.approach = fly(aircraft, flying, publish=False)
    driver.leaves_hold_s = flying.start_s
    driver.drive(now_s, driver.start_s, driver.sample_m(route.vacated))
    driver.publish(now_s)
    return driver


def _options(aircraft: TrafficAircraft, route: TaxiRoute) -> list[_Option]:
    """Ever later times, until one has little waiting on the ground. Raises NoWay rather than give none."""
    tower, now_s = aircraft.tower, aircraft.tower.world.now_s
    glide, time_s = _glide(aircraft, route), math.ceil(now_s) + NOTICE_S
    soonest_s = glide.earliest_s(aircraft.flying.state(time_s)) if aircraft.flying else time_s + ENTRY_S
    move, touchdown_s = Movement(aircraft.id, route, 0.0), soonest_s
    conflicts, forecast = tower.reservations.conflicts(move), tower.reservations.forecast(now_s)
    reason, misses = "other aircraft are near its way to the runway", 0
    options: list[_Option] = []
    while misses < MISSES and len(options) < OPTIONS:
        move.start_s = touchdown_s - CLEARANCE_S
        if not (fit := tower.reservations.fit(move, conflicts, forecast, now_s)):
            reason = HELD_UP
            break
        if fit.late_s > 0.01:
            touchdown_s += math.ceil(fit.late_s)
            if not aircraft.flying and not options:
                tower.lines[True].admit(now_s, soonest_s, touchdown_s, last_leader(fit))
            continue
        if flying := _approach(aircraft, glide, time_s, touchdown_s, touchdown_s - soonest_s):
            options.append(_Option(fit.waits_s + touchdown_s / 2, touchdown_s, fit, flying))
            if fit.waits_s <= EASY_WAIT_S:
                break
        else:
            misses += 1
        touchdown_s += max(20, round(fit.waits_s / 2))
    if not options:
        raise NoRoute(reason)
    return options


def _approach(
    aircraft: TrafficAircraft, glide: Glide, time_s: int, touchdown_s: int, spare_s: int
) -> FlightPath | None:
    """One that keeps clear of the others. With time to spare it holds on, or appears later."""
    if aircraft.flying:
        leaves_s = dict.fromkeys(time_s + max(spare_s - longer_s, 0) for longer_s in LONGER_S)
        starts = [aircraft.flying.state(each) for each in leaves_s if each < aircraft.flying.end_s]
    else:
        starts = [glide.entry(touchdown_s - ENTRY_S, touchdown_s)]
    plans = filter(None, (glide.plan(start, touchdown_s) for start in starts))
    return next((plan for plan in plans if aircraft.tower.airspace.is_clear(aircraft, plan)), None)
