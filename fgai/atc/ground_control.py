"""Tells everybody on an aerodrome's ground how far to go, and reports what they then do."""

import math
from functools import partial
from itertools import product

from fgai.atc import calls
from fgai.atc.aerodrome import Aerodrome
from fgai.atc.departure_hold import halt_for_unplanned
from fgai.atc.participant import TUG, Participant
from fgai.atc.surveillance import Halt
from fgai.geometry.footprint import Footprints
from fgai.motion.configuration import set_flaps, set_gear, set_lights
from fgai.motion.terminal.flight_path import FlightPath
from fgai.motion.terminal.manoeuvres import AWAY_M
from fgai.surface.driver import NOTICE_S, THERE_M, Driver
from fgai.surface.forecast import STALLED_S
from fgai.surface.movement import LANDING_HEADWAY_S, Movement, Order
from fgai.surface.reservations import RUNWAY_SPARE_S
from fgai.world.entity import Vehicle
from fgai.world.geodesy import M_PER_FT

LONG_WAIT_S = 120.0  # off a stand, or for one that is not timetabled
YIELD_S = 150.0  # the most that others are set back for an aircraft that is about to land
MOVE_ON_M = 200.0
BAR_ANGLE = "bar/angle-deg"
OFF_STAND_M = 60.0  # of one that drives off
UNDER_HOLDS_M = 600.0  # where a departure levels off, if it cannot climb through the arrivals
GEAR_UP_S, FLAPS_UP_S = 3.0, 11.0  # after lift-off
CLIMB_OUT_M = 500 * M_PER_FT  # above the runway, from where an aircraft may turn and level off


def tick(aerodrome: Aerodrome) -> None:
    """Every `TICK_S`, on a whole second."""
    time_s = round(aerodrome.world.now_s) + NOTICE_S
    aerodrome.look_out()
    driven = [(each, each.driver) for each in aerodrome.participants.values() if each.driver]
    for _, driver in driven:
        driver.report(time_s)
    for participant, driver in driven:
        direct(aerodrome, participant, driver, time_s)


def direct(aerodrome: Aerodrome, participant: Participant, driver: Driver, time_s: int) -> None:
    """From `time_s` on, as far as those before it, uncontrolled traffic and its own orders allow."""
    move, route, now_s = driver.move, driver.route, aerodrome.world.now_s
    if driver.reaches_end and now_s >= driver.end_s and not route.takes_off:
        return _arrive(aerodrome, participant, driver)
    if participant.vehicle.attached and not driver.target_m:  # a jetway has come since: let the others go
        return cancel(aerodrome, participant)
    is_early = time_s + NOTICE_S < driver.start_s if route.lands else time_s < driver.resting_until_s
    last, order = (move.at, None) if is_early else aerodrome.reservations.authority(move, time_s)
    halt = aerodrome.surveillance.halt(move) or halt_for_unplanned(aerodrome, participant, driver)
    if halt and halt.last <= last:
        last, order = halt.last, None
    if move.at < 0:
        last = max(last, route.vacated)  # it has its runway and its exit, or it goes around
    along_m, speed_mps = driver.state(time_s)
    was_m = driver.target_m
    has_changed = driver.drive(now_s, time_s, _limit_m(participant, driver, last, along_m))
    climbs = (
        route.takes_off and driver.reaches_end and not participant.flight
    )  # a touch-and-go, once it is down
    if has_changed or (climbs and not driver.climb):
        driver.is_held_up = False
        driver.rejected = along_m > route.roll_from_m + THERE_M and not driver.reaches_end
        driver.climb = _climb_out(aerodrome, participant, driver) if climbs else None
        participant.publish(driver.track())
        driver.report(time_s)
        _move_tug(aerodrome, participant, driver)
        if participant.on_stand and not was_m:
            aerodrome.call_at(time_s, partial(_set_off, aerodrome, participant, driver))
    if participant.booking and route.takes_off and along_m >= (route.pushed_m or OFF_STAND_M) - 0.1:
        aerodrome.free_stand(participant)
    _note_stall(aerodrome, participant, driver, halt)
    calls.on_ground(aerodrome, participant, driver, along_m)
    if move.at < 0 or driver.stop_m is not None:
        return
    if speed_mps or driver.end_s > time_s or driver.reaches_end:
        participant.wait()
    elif time_s < driver.resting_until_s:
        if driver.rest_reason or along_m:
            participant.wait(driver.rest_reason)
    elif attached := participant.vehicle.attached:
        participant.wait("a jetway must retract first", min(attached))
    elif (tug := participant.errands.get(TUG)) and now_s >= tug.until_s:
        participant.wait("its tug must leave first", tug.vehicle.id)
    elif order:
        participant.wait(why_behind(order), order.leader.name)
        _call_up(aerodrome, order.leader)
    elif halt:
        participant.wait(why_halted(halt), halt.cause.name)


def stop(aerodrome: Aerodrome, participant: Participant, driver: Driver, not_before_m: float = 0.0) -> None:
    """It brakes, but gets off a runway that it lands on or crosses first. It keeps its turn."""
    route, time_s = driver.route, math.ceil(aerodrome.world.now_s) + NOTICE_S
    stop_m = max(driver.halt_m(time_s), not_before_m)
    for first, last in route.blocks[: -1 if route.takes_off else None]:
        if driver.sample_m(first - 1) <= stop_m <= driver.sample_m(last) and (route.lands or stop_m):
            stop_m = driver.sample_m(min(last + 1, len(route.samples_m) - 1))
    driver.stop_m = min(stop_m, route.length_m - route.takes_off)
    participant.wait()
    direct(aerodrome, participant, driver, time_s)
    if participant.on_stand and not driver.target_m:
        cancel(aerodrome, participant)


def move_on(aerodrome: Aerodrome, participant: Participant, driver: Driver) -> bool:
    """One that has stopped goes a little further along its route, but onto no runway to take off."""
    route, was_m = driver.route, driver.target_m
    last_m = driver.sample_m(driver.move.holds_short_at) if route.takes_off else route.length_m
    last, _ = aerodrome.reservations.authority(driver.move, aerodrome.world.now_s)
    if (to_m := min(was_m + MOVE_ON_M, last_m, driver.sample_m(last))) > was_m + 1.0:
        stop(aerodrome, participant, driver, to_m)
        driver.stop_m = driver.target_m
    return driver.target_m > was_m


def cancel(aerodrome: Aerodrome, participant: Participant) -> None:
    if participant.driver:
        aerodrome.reservations.cancel(participant.driver.move)
        for other in aerodrome.participants.values():
            if other.driver and other.waits_for == participant.name:
                other.wait("it is not its turn yet" * other.on_stand)
    drop(aerodrome, participant)


def drop(aerodrome: Aerodrome, participant: Participant) -> None:
    """Forget its route, which the reservations no longer have."""
    aerodrome.router.obstacles.take(participant)
    if participant.driver:
        aerodrome.router.obstacles.take(participant.driver)
        aerodrome.surveillance.forget(participant.driver.move)
        participant.driver = None
        participant.news.fire()


def make_way_for(aerodrome: Aerodrome, move: Movement) -> float:
    """If a landing is about to be late, put it before those that can still wait. Gives its lateness."""
    reservations, now_s = aerodrome.reservations, aerodrome.world.now_s
    if not any(order.hold_at[0] == 0 for order in move.orders):
        return 0.0
    if (late_s := float(reservations.forecast(now_s)[move][0] - move.start_s)) > LANDING_HEADWAY_S / 2:
        conflicts = reservations.conflicts(move)
        for pause_s in (0.0, YIELD_S):
            fit = reservations.fit(move, conflicts, reservations.forecast(now_s, pause_s), now_s)
            if fit and fit.late_s < LANDING_HEADWAY_S + RUNWAY_SPARE_S:
                reservations.enter(fit, move)
                return 0.0
    return late_s


def resequence(aerodrome: Aerodrome) -> None:
    """Those queued behind one that has stalled go before it if they can. A long wait is told to its task."""
    reservations, now_s = aerodrome.reservations, aerodrome.world.now_s
    drivers = (each.driver for each in aerodrome.participants.values() if each.driver and not each.on_stand)
    standing = [each for each in drivers if now_s > each.end_s + LONG_WAIT_S and not each.reaches_end]
    if not standing and all(move.stalled_at is None for move in reservations.moves):
        return
    forecast = reservations.forecast(now_s)
    for driver in standing:
        driver.is_held_up = forecast[driver.move][driver.move.at + 1] > now_s + LONG_WAIT_S
    for move in list(reservations.moves):
        is_queued = move.stalled_at is None and forecast[move][-2] > now_s + STALLED_S / 2
        if is_queued and (fit := reservations.fit(move, reservations.conflicts(move), forecast, now_s)):
            reservations.enter(fit, move)
            forecast = reservations.forecast(now_s)


def touch_down(aerodrome: Aerodrome, participant: Participant, driver: Driver) -> None:
    if participant.driver is driver:
        assert driver.route.runway
        icao = participant.vehicle.airport = aerodrome.layout.icao
        aerodrome.airspace.leave(participant)
        participant.flight = None
        aerodrome.world.emit(participant.vehicle, "landed", airport=icao, runway=driver.route.runway.name)
        participant.news.fire()


def safe_s(participant: Participant, above_m: float) -> int:
    """When its flight has climbed out over that altitude."""
    flight = participant.flight
    assert flight
    return flight.start_s + int((flight.rows.alts_m >= above_m + CLIMB_OUT_M).argmax())


def hand_off(aerodrome: Aerodrome, participant: Participant) -> None:
    """In the air, unless a task has taken it up again: from now on it is flown by its own tasks."""
    if not (participant.tasked or participant.driver):
        aerodrome.airspace.leave(participant)
        participant.wait()
        participant.flight, participant.handed_off_s = None, aerodrome.world.now_s
        participant.vehicle.release()


def why_behind(order: Order) -> str:
    if order.runway:
        return f'"{order.leader.name}" has runway {order.runway} first'
    return f'"{order.leader.name}" goes first'


def why_halted(halt: Halt) -> str:
    name = halt.cause.name
    return f'"{name}" has runway {halt.runway}' if halt.runway else f'"{name}" is in the way'


def _limit_m(participant: Participant, driver: Driver, last: int, along_m: float) -> float:
    move, route = driver.move, driver.route
    if participant.vehicle.attached:
        return along_m
    limits_m = [driver.sample_m(min(last, len(route.samples_m) - 1))]
    if driver.rerouting and not any(first <= move.committed <= end for first, end in route.blocks):
        limits_m.append(max(driver.sample_m(move.committed), route.pushed_m))
    if participant.errands:
        limits_m.append(route.tugged_m)
    if driver.rejected:
        limits_m.append(driver.target_m)
    return min(limits_m if driver.stop_m is None else [*limits_m, driver.stop_m])


def _move_tug(aerodrome: Aerodrome, participant: Participant, driver: Driver) -> None:
    errand = participant.errands.get(TUG)
    if driver.tug and errand and errand.is_there:
        track, bar = driver.tug_plans(driver.tug)
        aerodrome.participants[errand.vehicle].publish(track)
        errand.vehicle.animate(BAR_ANGLE, bar)
        is_last = driver.target_m > driver.route.tugged_m - THERE_M and not participant.holds_tug
        errand.end_at(driver.end_s if is_last else math.inf)


def _set_off(aerodrome: Aerodrome, participant: Participant, driver: Driver) -> None:
    if participant.driver is driver and participant.on_stand:
        participant.on_stand, route = False, driver.route
        if participant.type.flies and not participant.vehicle.properties[Vehicle.BEACON]:
            set_lights(participant.vehicle)
        if route.pushed_m or route.takes_off:
            event, stand = "pushback" if route.pushed_m else "taxi", participant.vehicle.stand or ""
            aerodrome.world.emit(participant.vehicle, event, stand=stand)


def _arrive(aerodrome: Aerodrome, participant: Participant, driver: Driver) -> None:
    """One that has ended off a stand stays an obstacle there."""
    aerodrome.reservations.finish(driver.move)
    aerodrome.surveillance.forget(driver.move)
    participant.driver, participant.has_no_tug = None, False
    participant.come_to_rest()
    participant.wait()
    if driver.to_stand and (booking := participant.booking):
        booking.route_in, participant.on_stand = None, True
        set_lights(participant.vehicle, beacon=False)
        aerodrome.world.emit(participant.vehicle, "on-stand", stand=booking.stand.name)
    elif not (driver.route.pushed_m and participant.needs.scheduled):  # which keeps its route out free
        aerodrome.free_stand(participant)
    participant.news.fire()


def _climb_out(aerodrome: Aerodrome, participant: Participant, driver: Driver) -> FlightPath:
    """The first of its departures that keeps clear of the other flights, or else the one that does best."""
    start, manoeuvres, plans = driver.lift_off(), aerodrome.manoeuvres(participant), {}
    for height_m, departure in product((AWAY_M, UNDER_HOLDS_M), participant.departures):
        climb = manoeuvres.fly_away(start, departure, start.alt_m + height_m)
        plans[climb] = aerodrome.airspace.separation(participant, climb)
        if plans[climb] >= 1.0:
            break
    climb = aerodrome.airspace.flights[participant] = max(plans, key=plans.__getitem__)
    aerodrome.call_at(climb.start_s + 1, partial(_lift_off, aerodrome, participant, driver, climb))
    return climb


def _lift_off(aerodrome: Aerodrome, participant: Participant, driver: Driver, climb: FlightPath) -> None:
    if participant.driver is not driver or driver.climb is not climb:
        if aerodrome.airspace.flights.get(participant) is climb:
            aerodrome.airspace.leave(participant)
        return
    assert driver.route.runway
    vehicle, move, now_s = participant.vehicle, driver.move, aerodrome.world.now_s
    driver.report(driver.end_s)
    aerodrome.call_at(
        driver.end_s + driver.route.climb_clear_s - NOTICE_S, partial(aerodrome.reservations.finish, move)
    )
    participant.flight, vehicle.airport = climb, None
    drop(aerodrome, participant)
    aerodrome.free_stand(participant)
    set_gear(vehicle, now_s + GEAR_UP_S, down=False)
    set_flaps(vehicle, now_s + FLAPS_UP_S, 0.0)
    aerodrome.world.emit(vehicle, "took-off", airport=aerodrome.layout.icao, runway=driver.route.runway.name)
    if not participant.tasked:
        aerodrome.call_at(
            safe_s(participant, climb.state(climb.start_s).alt_m), partial(hand_off, aerodrome, participant)
        )


def _call_up(aerodrome: Aerodrome, move: Movement) -> None:
    """One that somebody waits for does not sit out the rest of its planned wait on the stand."""
    for driver in (each.driver for each in aerodrome.participants.values() if move.at == 0):
        if driver and driver.move is move and driver.resting_until_s == move.start_s:
            driver.resting_until_s = move.start_s = min(move.start_s, aerodrome.world.now_s)


def _note_stall(aerodrome: Aerodrome, participant: Participant, driver: Driver, halt: Halt | None) -> None:
    """Tell the reservations where it will stand for long, so that nobody counts on its going on."""
    move, stalled_at = driver.move, None
    blocked = halt and halt.cause.stays
    if driver.rejected:
        stalled_at = move.at
    elif driver.stop_m is not None and not driver.reaches_end:
        stalled_at = min(int(driver.route.samples_m.searchsorted(driver.stop_m)), len(move.free_s) - 3)
    elif halt and blocked and halt.last >= 0 and not (driver.reaches_end and move.at > halt.last):
        stalled_at = min(halt.last, len(move.free_s) - 3)
    elif blocked and move.at >= 0 and not driver.reaches_end:
        stalled_at = move.at
    was_obstructed, move.stalled_at = driver.is_obstructed, stalled_at
    is_stuck = stalled_at is not None or driver.is_held_up
    driver.is_obstructed = is_stuck and bool(driver.rejected or driver.stop_m is None)
    obstacles = aerodrome.router.obstacles
    is_fixed = blocked and stalled_at is not None and move.at >= 0 and aerodrome.world.now_s >= driver.end_s
    if is_fixed and driver not in obstacles:
        # What stands in its way must be able to find a route round it.
        obstacles.put(driver, move.name, Footprints.at(driver.route.place(driver.target_m), participant.type))
    elif driver in obstacles and not is_fixed:
        obstacles.take(driver)
        aerodrome.surveillance.moved_on.fire()
    if driver.is_obstructed != was_obstructed:
        participant.news.fire()
