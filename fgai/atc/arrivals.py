"""Gives an arrival its stand, its time to land, and the approach to that."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from fgai.atc.aerodrome import Aerodrome
from fgai.atc.clearances import HeldUp, clear, make_room
from fgai.atc.departures import choose_climbs
from fgai.atc.holding import fly, next_state
from fgai.atc.participant import Participant
from fgai.atc.procedures import TerrainPending
from fgai.atc.slots import first_free_s
from fgai.geometry.path import Place
from fgai.layout.runways import RunwayDirection
from fgai.motion.terminal.approach import ENTRY_S, ApproachPlanner, touchdown_pitch_deg
from fgai.motion.terminal.flight_path import FlightPath
from fgai.surface.driver import NOTICE_S, Driver
from fgai.surface.movement import CLEARANCE_S, Movement
from fgai.surface.off_stand import land_and_vacate
from fgai.surface.reservations import Fit
from fgai.surface.route import TaxiRoute
from fgai.surface.router import NoRoute
from fgai.world.geodesy import MPS_PER_KT
from fgai.world.performance import usual_speed_kt
from fgai.world.wind import Wind

RUNWAYS_TRIED = 2
LONGER_S = (60, 120, 180, 240)  # than the shortest, an approach from the hold may be
EASY_WAIT_S, OPTIONS = 45.0, 4  # with a longer wait on the ground ahead, so many later times are tried
MISSES, MISSES_IF_TIMED = 12, 3  # times for which no approach is clear; one that is not holding then does


class LandingRequest(NamedTuple):
    """What an arrival asks of its time of touchdown."""

    due_s: float | None = None  # a locked time, which it hurries or dawdles for
    not_before_s: float = 0.0  # that of the unit ahead of it
    speed_mps: float = 0.0  # on its way there; by default the one that it has, or that suits it low down


class _Option(NamedTuple):
    cost_s: float
    touchdown_s: int
    fit: Fit
    flight: FlightPath


def route_to_stand(
    aerodrome: Aerodrome, aircraft: Participant, runways: Sequence[RunwayDirection]
) -> TaxiRoute:
    """From the touchdown on, with the stand booked. The one that it has is kept while its route holds."""
    route = aircraft.booking.route_in if aircraft.booking else None
    if route and route.lands and route.runway in runways[: 1 if aircraft.needs.scheduled else None]:
        assert route.runway
        is_closed = aerodrome.surveillance.is_closed(route.runway, aerodrome.world.now_s)
        is_blocked = aerodrome.router.obstacles.first_on(route.footprints, aircraft.name)
        if not is_blocked and (route.runway == runways[0] or not is_closed):
            return route
    aerodrome.free_stand(aircraft)
    whys = []
    exits = (aerodrome.endpoints.from_runway(runway, aircraft.type) for runway in runways)
    for starts in (each for each in exits if each.costs_m):
        try:
            aerodrome.give_stand(aircraft, booking := aerodrome.book(aircraft, starts))
        except NoRoute as error:
            whys.append(error.why)
            if len(whys) == RUNWAYS_TRIED:
                break
        else:
            assert booking.route_in
            return booking.route_in
    raise NoRoute(*whys[0]) if whys else NoRoute(f"no runway in use has an exit for a {aircraft.type.name}")


def route_to_lay_by(aerodrome: Aerodrome, aircraft: Participant, runway: RunwayDirection) -> TaxiRoute:
    """For one that must land though it has no stand."""
    return land_and_vacate(
        aerodrome.surface,
        runway,
        aircraft.type,
        aircraft.name,
        lambda footprint: aerodrome.stands.is_out_of_the_way(footprint, aircraft.name),
    )


def sequence(aerodrome: Aerodrome, aircraft: Participant, route: TaxiRoute, slot: LandingRequest) -> Driver:
    """Give it the first good time at which it can land, and the approach to that. Raises NoRoute."""
    aerodrome.survey(route := _into_wind(route, aerodrome.world.wind))
    if route.takes_off:
        choose_climbs(aerodrome, aircraft, Movement(aircraft.name, route, 0.0))
    now_s, planner = aerodrome.world.now_s, _planner(aerodrome, aircraft, route)
    _, touchdown_s, fit, flight = min(_options(aerodrome, aircraft, route, planner, slot))
    fit.move.start_s = touchdown_s - CLEARANCE_S
    driver = clear(aerodrome, aircraft, fit, to_stand=aircraft.booking is not None)
    driver.approach, driver.leaves_hold_s = fly(aerodrome, aircraft, flight, publish=False), flight.start_s
    driver.drive(now_s, driver.start_s, driver.sample_m(route.vacated))
    if aircraft.vehicle.track:
        aircraft.publish(driver.track())
    return driver


def _planner(aerodrome: Aerodrome, aircraft: Participant, route: TaxiRoute) -> ApproachPlanner:
    assert route.runway
    probe = Driver(Movement("", route, 0.0), aerodrome.layout.plane, aerodrome.terrain, 0.0)
    rows = probe.rows(np.zeros(1), np.zeros(1))
    touchdown, alt_m = Place(rows.middles.item(), rows.angles.item()), rows.alts_m.item()
    uphill = math.tan(math.radians(rows.pitches_deg.item() - touchdown_pitch_deg(route.type)))
    limit_kt = aircraft.vehicle.options.speed_limit_kt
    planner = aerodrome.procedures.approach(route.runway, route.type, limit_kt, touchdown, alt_m, uphill)
    return replace(planner, headwind_mps=route.headwind_mps)


def _into_wind(route: TaxiRoute, wind: Wind) -> TaxiRoute:
    """A tailwind is not added, as the runway's length is judged without one."""
    assert route.runway
    headwind_kt = min(wind.on(route.runway.threshold.heading_deg).real, route.type.approach_speed_kt / 2)
    headwind_mps = max(round(headwind_kt), 0) * MPS_PER_KT
    return route if headwind_mps == route.headwind_mps else replace(route, headwind_mps=headwind_mps)


def _options(
    aerodrome: Aerodrome,
    aircraft: Participant,
    route: TaxiRoute,
    planner: ApproachPlanner,
    slot: LandingRequest,
) -> list[_Option]:
    """Ever later times, until one has little waiting on the ground. Raises NoRoute rather than give none."""
    reservations, now_s = aerodrome.reservations, aerodrome.world.now_s
    soonest_s = touchdown_s = math.ceil(now_s) + NOTICE_S + ENTRY_S
    if aircraft.flight:
        start = next_state(aerodrome, aircraft)
        usual_mps = min(start.speed_mps, usual_speed_kt(aircraft.type, 0.0) * MPS_PER_KT)
        soonest_s = touchdown_s = planner.soonest_s(start, slot.speed_mps or usual_mps)
        if slot.due_s is not None:
            touchdown_s = max(round(slot.due_s), planner.hurried_s(start))
    touchdown_s = max(touchdown_s, math.ceil(slot.not_before_s))
    move = Movement(aircraft.name, route, 0.0, aircraft.formation)
    conflicts, forecast = reservations.conflicts(move), reservations.forecast(now_s)
    is_timed = slot.due_s is not None and aircraft not in aerodrome.airspace.holding
    misses_left, options = MISSES_IF_TIMED if is_timed else MISSES, list[_Option]()
    while misses_left and len(options) < OPTIONS:
        touchdown_s = math.ceil(first_free_s(aerodrome.slots.values(), move.runs[0].user, touchdown_s, now_s))
        move.start_s = touchdown_s - CLEARANCE_S
        if not (fit := reservations.fit(move, conflicts, forecast, now_s)):
            if options:
                break
            raise HeldUp
        if not (options or aircraft.needs.scheduled) and make_room(aerodrome, fit):
            return _options(aerodrome, aircraft, route, planner, slot)
        if fit.late_s > 0.01:
            touchdown_s += math.ceil(fit.late_s)
            continue
        if flight := _approach(aerodrome, aircraft, planner, touchdown_s, touchdown_s - soonest_s, slot):
            options.append(_Option(fit.waits_s + touchdown_s / 2, touchdown_s, fit, flight))
            if fit.waits_s <= EASY_WAIT_S or slot.due_s is not None:
                break
        else:
            misses_left -= 1
        touchdown_s += 2 if is_timed and not flight else max(20, round(fit.waits_s / 2))
    if not options:
        raise NoRoute("other aircraft or terrain are near its way to the runway")
    return options


def _approach(
    aerodrome: Aerodrome,
    aircraft: Participant,
    planner: ApproachPlanner,
    touchdown_s: int,
    spare_s: int,
    slot: LandingRequest,
) -> FlightPath | None:
    """One that keeps clear of the others. With time to spare it holds on, or appears later."""
    aerodrome.clearance.awaits_answers = False
    plans: Iterable[FlightPath | None]
    if flight := aircraft.flight:
        first_s, longer = (
            next_state(aerodrome, aircraft).time_s,
            LONGER_S if slot.due_s is None else range(0, 300, 15),
        )
        spare_s *= aircraft in aerodrome.airspace.holding
        leaves_s = dict.fromkeys(first_s + max(spare_s - longer_s, 0) for longer_s in longer)
        plans = (planner.plan(flight.state(each), touchdown_s) for each in leaves_s if each < flight.end_s)
    else:
        plans = [planner.entry(touchdown_s)]
    for plan in filter(None, plans):
        if aerodrome.clearance.awaits_answers:
            raise TerrainPending
        if aerodrome.airspace.separation(aircraft, plan, under_way=flight is not None) >= 1.0:
            return plan
    return None
