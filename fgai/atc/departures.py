"""Gives a departure its route to a runway, its turn there, and climb-outs that clear the terrain."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from fgai.atc.aerodrome import Aerodrome
from fgai.atc.clearances import clear, fitted, last_leader
from fgai.atc.ground_control import cancel
from fgai.atc.participant import Participant
from fgai.layout.runways import RunwayDirection
from fgai.surface.driver import Driver
from fgai.surface.movement import HEADWAY_S, Movement
from fgai.surface.off_stand import take_off_from
from fgai.surface.reservations import Fit
from fgai.surface.route import TaxiRoute
from fgai.surface.router import NoRoute

EASY_WAIT_S = 25.0  # a longer wait on the way is better spent on the stand


def clear_to_depart(
    aerodrome: Aerodrome,
    aircraft: Participant,
    runways: Sequence[RunwayDirection],
    behind: Driver | None = None,
) -> None:
    """From where it stands, and not ahead of the unit that it is `behind`. Raises NoRoute."""
    route, now_s = _route(aerodrome, aircraft, runways), aerodrome.world.now_s
    fit = fit_departure(aerodrome, aircraft, route)
    soonest_s, run_up_s = fit.move.start_s, fit.move.free_s[route.lined_up]
    if behind and behind.move in (forecast := aerodrome.reservations.forecast(now_s)):
        turn_s = forecast[behind.move][behind.route.lined_up] + HEADWAY_S
        fit = fitted(aerodrome, aircraft, route, not_before_s=turn_s - run_up_s)
    if aircraft.on_stand:
        leader = last_leader(fit)
        fit = _held_on_stand(aerodrome, fit)
        if fit.move.start_s > soonest_s + EASY_WAIT_S and leader:
            aircraft.wait(f'"{leader}" goes first', leader)
    clear(aerodrome, aircraft, fit)
    aerodrome.router.note_flow(route)


def reroute_departure(
    aerodrome: Aerodrome, aircraft: Participant, runways: Sequence[RunwayDirection]
) -> None:
    """For one that is held up for long, or has broken off its take-off. Raises NoRoute."""
    if not (driver := aircraft.driver):  # it has given its route up, to wait for a tug
        return clear_to_depart(aerodrome, aircraft, runways)
    try:
        route = _route(aerodrome, aircraft, runways)
    except NoRoute:
        if not aircraft.on_stand:
            raise
        return cancel(aerodrome, aircraft)  # it waits on its stand, where it is in nobody's way
    assert route.runway
    if (
        route.runway == driver.route.runway
        and aerodrome.surveillance.is_taken(route.runway)
        and not driver.rejected
    ):
        raise NoRoute("uncontrolled traffic has the runway")
    clear(aerodrome, aircraft, fit_departure(aerodrome, aircraft, route))


def fit_departure(aerodrome: Aerodrome, aircraft: Participant, route: TaxiRoute) -> Fit:
    fit = fitted(aerodrome, aircraft, route)
    choose_climbs(aerodrome, aircraft, fit.move)
    return fit


def choose_climbs(aerodrome: Aerodrome, aircraft: Participant, move: Movement) -> None:
    """Timetabled flights fan out at random, away from a parallel runway; the others climb straight ahead."""
    runway, scheduled = move.runs[-1].user.runway, aircraft.needs.scheduled
    lift_off = Driver(move, aerodrome.layout.plane, aerodrome.terrain, 0.0).lift_off()
    departures = aerodrome.procedures.departures(runway, aircraft.type, lift_off, straight=not scheduled)
    departures = aerodrome.chance.sample(departures, len(departures)) if scheduled else departures
    beside = (each for each in aerodrome.runways.relievers if each.is_parallel_to(runway) and each != runway)
    sides_m = [runway.start.sees(each.start.point).imag for each in beside]
    aircraft.departures = sorted(
        departures, key=lambda each: max((np.sign(each.turn * m) for m in sides_m * scheduled), default=0.0)
    )


def _route(aerodrome: Aerodrome, aircraft: Participant, runways: Sequence[RunwayDirection]) -> TaxiRoute:
    router, type_, name = aerodrome.router, aircraft.type, aircraft.name
    if aircraft.on_stand:
        return _route_out(aerodrome, aircraft, runways)
    place = aerodrome.place_of(aircraft)
    for runway in (each for each in runways[:1] if each.holds(place.point) and not aircraft.way_back):
        try:
            return router.unobstructed(take_off_from(router, place, runway, type_), name)
        except NoRoute as error:
            if aircraft.formation and error.blocker:  # it stands in line
                raise
    try:
        return aerodrome.stands.route_to_runway(type_, aerodrome.starts(aircraft), runways, name)
    except NoRoute as error:
        for runway in () if error.blocker else runways:
            with suppress(NoRoute):
                return router.unobstructed(take_off_from(router, place, runway, type_), name)
        raise


def _route_out(aerodrome: Aerodrome, aircraft: Participant, runways: Sequence[RunwayDirection]) -> TaxiRoute:
    """The one that was kept free for it, unless the runway has changed or something stands on it."""
    booking = aircraft.booking
    assert booking
    route = booking.route_out
    if route and (
        route.runway not in runways or aerodrome.router.obstacles.first_on(route.footprints, booking.name)
    ):
        route = None
    if not route or route.runway != runways[0]:
        try:
            route = booking.route_out = aerodrome.stands.route_out(booking, runways)
        except NoRoute:
            if not route:
                raise
    return route


def _held_on_stand(aerodrome: Aerodrome, fit: Fit) -> Fit:
    """The same turn at the runway, with a later start and less waiting on the way."""
    reservations, now_s, move = aerodrome.reservations, aerodrome.world.now_s, fit.move
    conflicts, forecast = [conflict for conflict, _ in fit.choices], reservations.forecast(now_s)
    for _ in range(4):
        if fit.waits_s <= EASY_WAIT_S:
            break
        before_s = move.start_s
        for share in (1.0, 0.6, 0.3):
            move.start_s = before_s + share * (fit.waits_s - EASY_WAIT_S / 2)
            later = reservations.fit(move, conflicts, forecast, now_s)
            if later and later.waits_s < fit.waits_s and later.times_s[-2] < fit.times_s[-2] + EASY_WAIT_S:
                fit = later
                break
        else:
            move.start_s = before_s
            break
    return fit
