"""From the edge of the airport's airspace to the stand."""

import math
from collections.abc import Generator, Iterator
from functools import partial

from fgai.airport.planning.reservations import Movement
from fgai.airport.planning.router import NoRoute
from fgai.behaviours.configuration import set_flaps, set_gear, set_lights
from fgai.tasks.context import Context
from fgai.tasks.job import Steps, Wake
from fgai.traffic.control.aircraft import TrafficAircraft
from fgai.traffic.control.line import BookedUp
from fgai.traffic.control.tower import TerrainPending, why_behind, why_halted
from fgai.traffic.movement.driver import NOTICE_S, TICK_S, Driver
from fgai.traffic.turnaround.cut_off import STAND_TAKEN, to_another_stand, would_be_trapped
from fgai.traffic.turnaround.guided import Guided, roll
from fgai.traffic.turnaround.holding import (
    GO_AROUND_AHEAD_S,
    PATIENCE_S,
    appear,
    divert,
    enter_hold,
    go_around,
)
from fgai.traffic.turnaround.sequencing import book_stand, sequence

RETRY_S = 40.0
TERRAIN_PATIENCE_S = 60.0
LOOKS_S = (70, 36)  # before the clearance, it sees whether others must make way
LAST_CHANCE_S = 4  # before touchdown
GEAR_DOWN_S = 100
MOST_GO_AROUNDS = 3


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
                book_stand(aircraft)
                driver = sequence(aircraft)
            except BookedUp:
                continue
            except NoRoute as error:
                reason = str(error)
                if isinstance(error, TerrainPending) and context.now_s < began_s + TERRAIN_PATIENCE_S:
                    yield context.now_s + 1.0
                    continue
                if aircraft not in aircraft.tower.airspace.holding and not enter_hold(aircraft):
                    break
                aircraft.wait(reason, error.blocker)
                yield context.now_s + RETRY_S
                continue
            reason = yield from _final(context, aircraft, driver)
            if not reason:
                return
            if reason == STAND_TAKEN:
                yield context.now_s + GO_AROUND_AHEAD_S
                continue
            go_arounds += 1
            yield context.now_s + GO_AROUND_AHEAD_S + RETRY_S
        yield from divert(context, aircraft, reason)


class TaxiIn(Guided):
    """Leave the runway and taxi to the stand."""

    type_name = "taxi-in"

    def steps(self, context: Context, aircraft: TrafficAircraft) -> Steps:
        assert aircraft.driver
        driver, go_round = aircraft.driver, partial(to_another_stand, aircraft)
        clear_m = driver.sample_m(driver.route.vacated)
        yield from roll(
            context, aircraft, lambda now: now.time_at(clear_m) if now is driver else 0.0, go_round
        )
        set_flaps(aircraft, context.now_s, 0.0)
        set_lights(aircraft, taxi=True)
        yield from roll(context, aircraft, lambda _: math.inf, go_round)
        assert aircraft.booking
        aircraft.booking.route_in = None
        set_lights(aircraft, beacon=False)
        context.world.emit(aircraft, "on-stand", stand=aircraft.booking.stand.name)


def _final(context: Context, aircraft: TrafficAircraft, driver: Driver) -> Generator[float | Wake, None, str]:
    """Gives the reason if it does not land."""
    tower, move, touchdown_s = aircraft.tower, driver.move, driver.start_s
    assert driver.route.runway
    for time_s in _until_clearance(context, aircraft, driver):
        yield Wake(time_s, (driver.news,))
        while aircraft.driver is driver and context.now_s < time_s:
            yield Wake(time_s, (driver.news,))
        if aircraft.driver is not driver:
            return STAND_TAKEN
    last, order = tower.reservations.authority(move, context.now_s)
    if last < 0 and order:
        return go_around(aircraft, why_behind(order), order.leader.name)
    if (halt := tower.lookout.halt(move)) and halt.last >= 0 and would_be_trapped(aircraft, driver):
        return go_around(aircraft, why_halted(halt), halt.stranger.name)
    move.committed, move.moment_s = 0, touchdown_s
    while context.now_s <= touchdown_s - LAST_CHANCE_S - NOTICE_S:
        if (halt := tower.lookout.halt(move)) and halt.last < 0:
            return go_around(aircraft, why_halted(halt), halt.stranger.name)
        yield context.now_s + TICK_S
    yield touchdown_s
    tower.airspace.leave(aircraft)
    aircraft.flying, aircraft.airport = None, tower.airport.icao
    context.world.emit(aircraft, "landed", runway=driver.route.runway.name)
    return ""


def _until_clearance(context: Context, aircraft: TrafficAircraft, driver: Driver) -> Iterator[float]:
    """What it does on its way in. Gives the times to wait for in between."""
    tower, move, touchdown_s, is_new = aircraft.tower, driver.move, driver.start_s, aircraft.track is None
    if driver.leaves_hold_s > context.now_s + RETRY_S and (leader := _before_it(move)):
        aircraft.wait(f'it is in line to land, after "{leader}"', leader)
    yield driver.leaves_hold_s
    aircraft.wait()
    tower.airspace.holding.pop(aircraft, None)
    if is_new:
        driver.publish(tower.world.now_s)
        appear(aircraft)
    yield touchdown_s - GEAR_DOWN_S - 20
    set_flaps(aircraft, context.now_s, 1.0)
    yield touchdown_s - GEAR_DOWN_S
    set_gear(aircraft, context.now_s, True)
    set_lights(aircraft, strobe=True, landing=True)
    for before_s in (*LOOKS_S, 0):
        yield move.start_s - before_s
        tower.make_way_for(move)


def _before_it(move: Movement) -> str:
    leaders = [order.leader for order in move.orders if order.hold_at[0] == 0]
    return max(leaders, key=lambda leader: leader.start_s).name if leaders else ""
