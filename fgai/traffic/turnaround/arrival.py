"""From the edge of the airport's airspace to the stand."""

import math
from collections.abc import Generator
from functools import partial
from itertools import islice

import numpy as np

from fgai.airport.geometry.path import Place
from fgai.airport.planning.reservations import CLEARANCE_S, Fit, Move
from fgai.airport.planning.router import NoWay
from fgai.airport.planning.way import Way
from fgai.behaviours.configuration import configure_for_flight, set_flaps, set_gear, set_lights
from fgai.tasks.context import Context
from fgai.tasks.job import Steps
from fgai.traffic.control.aircraft import TrafficAircraft
from fgai.traffic.control.apron import Booking
from fgai.traffic.control.line import BookedUp
from fgai.traffic.control.sky import HOLDS
from fgai.traffic.control.tower import TerrainPending, why_behind, why_halted
from fgai.traffic.movement import air
from fgai.traffic.movement.climb_out import AWAY_M, AWAY_S
from fgai.traffic.movement.driver import NOTICE_S, TICK_S, Driver
from fgai.traffic.turnaround.guided import HELD_UP, Guided, fitted, fly, fly_out_of_sight, last_leader, roll

PATIENCE_S = 1800  # then it diverts
RETRY_S = 40.0
LONGER_S = (60, 120, 180, 240)  # than the shortest, an approach from the hold may be
TERRAIN_PATIENCE_S = 60.0
EASY_WAIT_S, OPTIONS = 45.0, 4  # with a longer wait on the ground ahead, so many later times are tried
MISSES = 12  # times for which no approach is clear of the others
LOOKS_S = (70, 36)  # before the clearance, it sees whether others must make way
LAST_CHANCE_S = 4  # before touchdown
GEAR_DOWN_S = 100
MOST_GO_AROUNDS = 3
GO_AROUND_AHEAD_S = 45.0


class Approach(Guided):
    """Get a stand and a time to land, holding until then; land, or go around; or divert."""

    type_name = "approach"

    def steps(self, context: Context, aircraft: TrafficAircraft) -> Steps:
        line, began_s, go_arounds, reason = aircraft.tower.lines[True], context.now_s, 0, ""
        while context.now_s < began_s + PATIENCE_S and go_arounds < MOST_GO_AROUNDS:
            if not aircraft.flying:  # it is held back on its way here, out of sight
                yield from line.wait(context, began_s + PATIENCE_S)
                if context.now_s >= began_s + PATIENCE_S:
                    reason = line.reason
                    break
            try:
                _book(aircraft)
                driver = _sequence(aircraft)
            except BookedUp:
                continue
            except NoWay as error:
                reason = str(error)
                if isinstance(error, TerrainPending) and context.now_s < began_s + TERRAIN_PATIENCE_S:
                    yield context.now_s + 1.0
                    continue
                if aircraft not in aircraft.tower.sky.holding and not _hold(aircraft):
                    break
                aircraft.wait(reason, error.blocker)
                yield context.now_s + RETRY_S
                continue
            if not (reason := (yield from _final(context, aircraft, driver))):
                return
            go_arounds += 1
            yield context.now_s + GO_AROUND_AHEAD_S + RETRY_S
        yield from _divert(context, aircraft, reason)


class TaxiIn(Guided):
    """Leave the runway and taxi to the stand."""

    type_name = "taxi-in"

    def steps(self, context: Context, aircraft: TrafficAircraft) -> Steps:
        assert aircraft.driver
        driver, go_round = aircraft.driver, partial(_to_another_stand, aircraft)
        clear_m = driver.sample_m(driver.way.vacated)
        yield from roll(
            context, aircraft, lambda now: now.time_at(clear_m) if now is driver else 0.0, go_round
        )
        set_flaps(aircraft, context.now_s, 0.0)
        set_lights(aircraft, taxi=True)
        yield from roll(context, aircraft, lambda _: math.inf, go_round)
        assert aircraft.booking
        aircraft.booking.way_in = None
        set_lights(aircraft, beacon=False)
        context.world.emit(aircraft, "on-stand", stand=aircraft.booking.stand.name)


def take(aircraft: TrafficAircraft, booking: Booking) -> None:
    aircraft.tower.free_stand(aircraft)
    aircraft.tower.apron.hold(booking)
    aircraft.booking, aircraft.stand = booking, booking.stand.name


def _book(aircraft: TrafficAircraft) -> None:
    """A stand, with ways to it and from it. The one that it has is kept while its way in holds."""
    tower, type_, booking = aircraft.tower, aircraft.type, aircraft.booking
    strips, take_offs = tower.choices(type_, lands=True), tower.choices(type_, lands=False)
    way = booking.way_in if booking else None
    if way and way.strip in strips and not tower.router.obstacles.first_on(way.outlines, booking):
        assert way.strip
        if not tower.lookout.is_closed(way.strip, tower.world.now_s) or way.strip == strips[0]:
            return
    tower.free_stand(aircraft)
    errors = []
    for starts in filter(
        lambda each: each.costs_m, (tower.router.from_runway(strip, type_) for strip in strips)
    ):
        try:
            return take(aircraft, tower.apron.book(aircraft.id, aircraft.visit, starts, take_offs))
        except NoWay as error:
            errors.append(error)
        if len(errors) == 2:
            break
    raise errors[0] if errors else NoWay(f"no runway with an exit is long enough for a {type_.name}")


def _glide(aircraft: TrafficAircraft, way: Way) -> air.Glide:
    tower = aircraft.tower
    probe = Driver(aircraft, Move("", way, 0.0), tower.airport.plane, tower.relief, 0.0)
    rows = probe.rows(np.array([0.0]), np.array([0.0]))
    uphill = math.tan(math.radians(rows.pitches_deg[0] - air.touchdown_pitch_deg(way.type)))
    return air.Glide(
        way.type, Place(rows.middles[0].item(), rows.angles[0].item()), rows.alts_m[0].item(), uphill
    )


def _sequence(aircraft: TrafficAircraft) -> Driver:
    """Give it the first time at which it can land, and the approach to that. Raises NoWay."""
    assert aircraft.booking and aircraft.booking.way_in
    tower, way, now_s = aircraft.tower, aircraft.booking.way_in, aircraft.tower.world.now_s
    tower.survey(way)
    glide, time_s = _glide(aircraft, way), math.ceil(now_s) + NOTICE_S
    soonest_s = glide.earliest_s(aircraft.flying.state(time_s)) if aircraft.flying else time_s + air.ENTRY_S
    move, touchdown_s = Move(aircraft.id, way, 0.0), soonest_s
    meetings, forecast = tower.reservations.meetings(move), tower.reservations.forecast(now_s)
    trouble, misses = NoWay("other aircraft are near its way to the runway"), 0
    options: list[tuple[float, int, Fit, air.Flying]] = []
    while misses < MISSES and len(options) < OPTIONS:
        move.start_s = touchdown_s - CLEARANCE_S
        if not (fit := tower.reservations.fit(move, meetings, forecast, now_s)):
            trouble = NoWay(HELD_UP)
            break
        if fit.late_s > 0.01:
            touchdown_s += math.ceil(fit.late_s)
            if not aircraft.flying and not options:
                tower.lines[True].admit(now_s, soonest_s, touchdown_s, last_leader(fit))
            continue
        if flying := _approach(aircraft, glide, time_s, touchdown_s, touchdown_s - soonest_s):
            options.append((fit.waits_s + touchdown_s / 2, touchdown_s, fit, flying))
            if fit.waits_s <= EASY_WAIT_S:
                break
        else:
            misses += 1
        touchdown_s += max(20, round(fit.waits_s / 2))
    if not options:
        raise trouble
    _, touchdown_s, fit, flying = min(options)
    move.start_s = touchdown_s - CLEARANCE_S
    driver = tower.start(aircraft, fit)
    driver.approach = fly(aircraft, flying, publish=False)
    driver.leaves_hold_s = flying.start_s
    driver.drive(now_s, driver.start_s, driver.sample_m(way.vacated))
    driver.publish(tower.world.now_s)
    return driver


def _approach(
    aircraft: TrafficAircraft, glide: air.Glide, time_s: int, touchdown_s: int, spare_s: int
) -> air.Flying | None:
    """One that keeps clear of the others. With time to spare it holds on, or appears later."""
    if aircraft.flying:
        leaves_s = dict.fromkeys(time_s + max(spare_s - longer_s, 0) for longer_s in LONGER_S)
        starts = [aircraft.flying.state(each) for each in leaves_s if each < aircraft.flying.end_s]
    else:
        starts = [glide.entry(touchdown_s - air.ENTRY_S, touchdown_s)]
    plans = filter(None, (glide.plan(start, touchdown_s) for start in starts))
    return next((plan for plan in plans if aircraft.tower.sky.is_clear(aircraft, plan)), None)


def _appear(aircraft: TrafficAircraft) -> None:
    configure_for_flight(aircraft, aircraft.tower.world.now_s)
    aircraft.tower.world.emit(aircraft, "activated")


def _final(context: Context, aircraft: TrafficAircraft, driver: Driver) -> Generator[float, None, str]:
    """Gives the reason if it goes around."""
    tower, move, touchdown_s, is_new = aircraft.tower, driver.move, driver.start_s, aircraft.track is None
    assert driver.way.strip
    if driver.leaves_hold_s > context.now_s + RETRY_S and (leader := _before_it(move)):
        aircraft.wait(f'it is in line to land, after "{leader}"', leader)
    yield driver.leaves_hold_s
    aircraft.wait()
    tower.sky.holding.pop(aircraft, None)
    if is_new:
        driver.publish(tower.world.now_s)
        _appear(aircraft)
    yield touchdown_s - GEAR_DOWN_S - 20
    set_flaps(aircraft, context.now_s, 1.0)
    yield touchdown_s - GEAR_DOWN_S
    set_gear(aircraft, context.now_s, True)
    set_lights(aircraft, strobe=True, landing=True)
    for before_s in (*LOOKS_S, 0):
        yield move.start_s - before_s
        tower.make_way_for(move)
    last, order = tower.reservations.authority(move, context.now_s)
    if last < 0 and order:
        return _go_around(aircraft, why_behind(order), order.leader.name)
    move.committed, move.moment_s = 0, touchdown_s
    while context.now_s <= touchdown_s - LAST_CHANCE_S - NOTICE_S:
        if (halt := tower.lookout.halt(move)) and halt.last < 0:
            return _go_around(aircraft, why_halted(halt), halt.stranger.name)
        yield context.now_s + TICK_S
    yield touchdown_s
    tower.sky.leave(aircraft)
    aircraft.flying, aircraft.airport = None, tower.airport.icao
    context.world.emit(aircraft, "landed", runway=driver.way.strip.name)
    return ""


def _before_it(move: Move) -> str:
    leaders = [order.leader for order in move.orders if order.gates[0] == 0]
    return max(leaders, key=lambda leader: leader.start_s).name if leaders else ""


def _go_around(aircraft: TrafficAircraft, reason: str, blocker: str) -> str:
    tower = aircraft.tower
    tower.cancel(aircraft)
    _hold(aircraft, GO_AROUND_AHEAD_S)
    configure_for_flight(aircraft, tower.world.now_s, at_once=False)
    tower.world.emit(aircraft, "go-around", reason=reason, **{"for": blocker})
    return reason


def _hold(aircraft: TrafficAircraft, ahead_s: float = 0.0) -> bool:
    """False if it has yet to appear and there is no room for it."""
    tower, type_, time_s = aircraft.tower, aircraft.type, math.floor(aircraft.tower.world.now_s)
    sky, is_new = tower.sky, aircraft.flying is None
    if not tower.runways.landing or (is_new and len(sky.holding) >= HOLDS):
        return False
    plans = []
    for hold in islice(sky.free_holds(tower.runways.landing, tower.ground_m), HOLDS):
        start = (
            aircraft.flying.state(time_s + NOTICE_S)
            if aircraft.flying
            else air.on_circle(type_, time_s, *hold)
        )
        plans.append((hold, air.hold(type_, start, *hold, 2 * PATIENCE_S, ahead_s)))
        if sky.is_clear(aircraft, plans[-1][1]):
            break
    else:
        if is_new:
            return False
        plans.append(plans[0])
    sky.holding[aircraft] = plans[-1][0]
    fly(aircraft, plans[-1][1])
    if is_new:
        _appear(aircraft)
    return True


def _divert(context: Context, aircraft: TrafficAircraft, reason: str) -> Steps:
    tower = aircraft.tower
    tower.free_stand(aircraft)
    tower.sky.holding.pop(aircraft, None)
    aircraft.wait()
    context.world.emit(aircraft, "diverted", reason=reason)
    if aircraft.flying:
        start = aircraft.flying.state(math.floor(context.now_s) + 1 + NOTICE_S)
        outwards = float(np.angle(start.place.point / start.place.direction))
        # Level at first, so as not to climb through those that hold above it.
        ways = (
            air.fly_away(aircraft.type, start, outwards + turn, start.alt_m + up_m, AWAY_S)
            for up_m in (0.0, AWAY_M)
            for turn in (0.0, 0.7, -0.7)
        )
        plans = list(ways)
        fly(aircraft, next((plan for plan in plans if tower.sky.is_clear(aircraft, plan)), plans[0]))
        yield from fly_out_of_sight(context, aircraft)


def _to_another_stand(aircraft: TrafficAircraft, driver: Driver, place: Place) -> None:
    """Or to the same by another way."""
    tower, type_ = aircraft.tower, aircraft.type
    starts, take_offs = tower.router.from_place(place, type_), tower.choices(type_, lands=False)
    booking = tower.apron.book(aircraft.id, aircraft.visit, starts, take_offs, instead_of=aircraft.booking)
    assert booking.way_in
    tower.start(aircraft, fitted(aircraft, booking.way_in))
    take(aircraft, booking)
