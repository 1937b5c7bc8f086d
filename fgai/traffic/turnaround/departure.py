"""From the stand until out of sight."""

import math
from functools import partial

from fgai.airport.planning.router import NoRoute
from fgai.airport.planning.way import TaxiRoute
from fgai.behaviours.configuration import TAKE_OFF_FLAPS, set_flaps, set_gear, set_lights
from fgai.geometry.path import Place
from fgai.tasks.context import Context
from fgai.tasks.job import Steps, Wake
from fgai.traffic.control.aircraft import TrafficAircraft
from fgai.traffic.control.line import BookedUp
from fgai.traffic.control.tower import TerrainPending
from fgai.traffic.movement.driver import Driver
from fgai.traffic.turnaround.guided import Guided, fitted, fly_out_of_sight, last_leader, roll

RETRY_S, LONGEST_RETRY_S = 60.0, 900.0  # the search for a way is dear
EASY_WAIT_S = 25.0  # a longer wait on the way is better spent on the stand
OFF_STAND_M = 60.0
GEAR_UP_S, FLAPS_UP_S = 3.0, 40.0


class TaxiOut(Guided):
    """Wait on the stand until the way is free, push back, taxi, and hold short of the runway."""

    type_name = "taxi-out"

    def steps(self, context: Context, aircraft: TrafficAircraft) -> Steps:
        tower, go_round = aircraft.tower, partial(_by_another_way, aircraft)
        while not aircraft.driver:
            yield from _get_turn(context, aircraft)
            set_lights(aircraft)
            yield from roll(context, aircraft, lambda driver: driver.time_at(0.0) - 1, go_round)
        route = aircraft.driver.route
        context.world.emit(aircraft, "pushback" if route.pushed_m else "taxi", stand=aircraft.stand or "")
        off_m = route.pushed_m - 0.1 if route.pushed_m else OFF_STAND_M
        yield from roll(
            context, aircraft, lambda driver: driver.time_at(off_m) if driver.route is route else 0, go_round
        )
        tower.free_stand(aircraft)
        set_flaps(aircraft, context.now_s, TAKE_OFF_FLAPS)
        set_lights(aircraft, taxi=True)
        yield from roll(context, aircraft, _on_runway_s, go_round)


class Depart(Guided):
    """Line up, take off, and climb away."""

    type_name = "depart"

    def steps(self, context: Context, aircraft: TrafficAircraft) -> Steps:
        assert aircraft.driver
        set_lights(aircraft, strobe=True, landing=True)
        go_round = partial(_by_another_way, aircraft)
        yield from roll(context, aircraft, lambda each: each.end_s + 1 if each.climb else math.inf, go_round)
        driver = aircraft.driver
        assert driver.route.runway and driver.climb
        aircraft.airport, aircraft.tower.airspace.tracks[aircraft] = None, driver.climb
        context.world.emit(aircraft, "took-off", runway=driver.route.runway.name)
        yield context.now_s + GEAR_UP_S
        set_gear(aircraft, context.now_s, False)
        yield context.now_s + FLAPS_UP_S
        set_flaps(aircraft, context.now_s, 0.0)
        set_lights(aircraft, strobe=True)
        yield from fly_out_of_sight(context, aircraft)


def _get_turn(context: Context, aircraft: TrafficAircraft) -> Steps:
    """On the stand, until it has a way and its place in the order."""
    tower, retry_s = aircraft.tower, RETRY_S
    while not aircraft.driver:
        yield from tower.lines[False].wait(context)
        try:
            _ask_to_leave(aircraft)
        except BookedUp:
            continue
        except TerrainPending:
            yield context.now_s + 1.0
        except NoRoute as error:
            aircraft.wait(str(error), error.blocker)
            yield Wake(context.now_s + retry_s, (tower.lookout.moved_on,))
            retry_s = min(2 * retry_s, LONGEST_RETRY_S) if error.blocker else RETRY_S


def _on_runway_s(driver: Driver) -> float:
    return driver.time_at(driver.sample_m(driver.move.runway_gate))


def _way_out(aircraft: TrafficAircraft) -> TaxiRoute:
    """The one that was kept free for it, unless the runway has changed or a stranger stands on it."""
    assert aircraft.booking
    tower, booking = aircraft.tower, aircraft.booking
    route, strips = booking.route_out, tower.choices(aircraft.type, lands=False)
    usable = route and not tower.router.obstacles.first_on(route.footprints, booking)
    if route and usable and strips and route.runway == strips[0]:
        return route
    try:
        booking.route_out = tower.apron.route_out(booking, strips)
    except NoRoute:
        if not usable:
            raise
    assert booking.route_out
    return booking.route_out


def _ask_to_leave(aircraft: TrafficAircraft) -> None:
    tower, now_s = aircraft.tower, aircraft.tower.world.now_s
    fit = fitted(aircraft, _way_out(aircraft))
    move, soonest_s, leader = fit.move, fit.move.start_s, last_leader(fit)
    tower.lines[False].admit(now_s, soonest_s + move.free_s[move.moment], fit.times_s[move.moment], leader)
    conflicts, forecast = [conflict for conflict, _ in fit.choices], tower.reservations.forecast(now_s)
    for _ in range(4):
        if fit.waits_s <= EASY_WAIT_S:
            break
        before_s = move.start_s
        for share in (1.0, 0.6, 0.3):
            move.start_s = before_s + share * (fit.waits_s - EASY_WAIT_S / 2)
            later = tower.reservations.fit(move, conflicts, forecast, now_s)
            if later and later.waits_s < fit.waits_s and later.times_s[-2] < fit.times_s[-2] + EASY_WAIT_S:
                fit = later
                break
        else:
            move.start_s = before_s
            break
    if move.start_s > soonest_s + EASY_WAIT_S:
        aircraft.wait(f'"{leader}" goes first', leader)
    tower.start(aircraft, fit)
    tower.router.note_flow(move.route)


def _by_another_way(aircraft: TrafficAircraft, driver: Driver, place: Place) -> None:
    tower, type_ = aircraft.tower, aircraft.type
    if aircraft.booking and driver.target_m == 0.0:
        try:
            route = _way_out(aircraft)
        except NoRoute:
            return tower.cancel(aircraft)  # it waits on its stand, where it is in nobody's way
    else:
        starts = tower.router.from_place(place, type_)
        route = tower.apron.route_to_runway(
            type_, starts, tower.choices(type_, lands=False), aircraft.booking
        )
    if (
        route.runway
        and tower.lookout.is_taken(route.runway)
        and not driver.rejected
        and route.runway == driver.route.runway
    ):
        raise NoRoute("a stranger has the runway")
    tower.start(aircraft, fitted(aircraft, route))
