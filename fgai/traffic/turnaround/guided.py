"""What the traffic's tasks share."""

import math
from collections.abc import Callable
from functools import partial
from itertools import product

from fgai.airport.planning.reservations import Fit, Movement, blocked_by
from fgai.airport.planning.router import NoRoute
from fgai.airport.planning.way import TaxiRoute
from fgai.geometry.path import Place
from fgai.tasks.context import Context
from fgai.tasks.job import Steps, Wake
from fgai.tasks.task import Task
from fgai.traffic.control.aircraft import TrafficAircraft
from fgai.traffic.control.tower import TerrainPending
from fgai.traffic.movement.driver import NOTICE_S, TICK_S, Driver, flown
from fgai.traffic.movement.flying import FlightPath
from fgai.traffic.movement.poses import LazyPoses
from fgai.world.errors import FgaiError
from fgai.world.geodesy import distance_m
from fgai.world.track import Track

OTHER_WAY_S = 60.0  # after the first try to go round a stranger
GET_CLEAR_S = (150.0, 900.0)  # others may be set back, for one that stands in their way to get clear
OUT_OF_SIGHT_M = 15_000.0
LOOK_S = 20.0
HELD_UP = "the traffic on its way is held up"


class Guided(Task):
    """A part of a visit. Any other order for the aircraft takes it out of the traffic for good."""

    performers = (TrafficAircraft,)

    def run(self, context: Context) -> Steps:
        aircraft: TrafficAircraft = context.entity
        if not aircraft.guided:
            raise FgaiError(f'"{aircraft.id}" has left the traffic. Give it tasks, or remove it.')
        try:
            yield from self.steps(context, aircraft)
        except BaseException:
            aircraft.tower.let_go(aircraft)
            if context.world.holds(aircraft):
                context.manager.replan(aircraft)  # so that it falls idle like any other
            raise

    def steps(self, context: Context, aircraft: TrafficAircraft) -> Steps:
        raise NotImplementedError


def fly(aircraft: TrafficAircraft, flying: FlightPath, publish: bool = True) -> FlightPath:
    """Go on from the track that it has in the air. Gives the two joined."""
    tower = aircraft.tower
    if aircraft.flying:
        flying = aircraft.flying.then(flying, math.floor(tower.world.now_s))
    aircraft.flying = tower.airspace.tracks[aircraft] = flying
    if publish:
        poses = LazyPoses((len(flying.rows.middles), partial(flown, tower.airport.plane, flying.rows)))
        aircraft.move(Track(range(flying.start_s, flying.end_s + 1), poses))
    return flying


def fly_out_of_sight(context: Context, aircraft: TrafficAircraft) -> Steps:
    """Until it is far from the airport and from the user, or its track ends."""
    assert aircraft.track
    world, track = context.world, aircraft.track
    while context.now_s + LOOK_S < track.end_s:
        yield context.now_s + LOOK_S
        here = track.at(context.now_s).position
        watchers = [aircraft.tower.airport.position, *([world.user.position] if world.user else [])]
        if all(distance_m(here, watcher) > OUT_OF_SIGHT_M for watcher in watchers):
            return


def fitted(aircraft: TrafficAircraft, route: TaxiRoute, ignored: Movement | None = None) -> Fit:
    """For an aircraft at rest, to start as soon as it can. `ignored` is to be cancelled. Raises NoWay."""
    tower, now_s = aircraft.tower, aircraft.tower.world.now_s
    tower.survey(route)
    reservations, move = tower.reservations, Movement(aircraft.id, route, now_s + NOTICE_S + TICK_S)
    old = aircraft.driver.move if aircraft.driver else None
    conflicts = [each for each in reservations.conflicts(move, old) if each.other is not ignored]
    # Setting all back fails where one of them must pass first; then only those that it blocks are.
    pauses = product((None, blocked_by(move, conflicts)), GET_CLEAR_S) if old else ()
    for paused, pause_s in ((None, 0.0), *pauses):
        if fit := reservations.fit(
            move, conflicts, reservations.forecast(now_s, pause_s, old, paused), now_s
        ):
            return fit
    raise NoRoute(HELD_UP)


def roll(
    context: Context,
    aircraft: TrafficAircraft,
    until: Callable[[Driver], float],
    go_round: Callable[[Driver, Place], None],
) -> Steps:
    """Until the time that `until` gives, or the end of its way.

    Where a stranger stays in the way it halts, and `go_round` seeks another way from there.
    """
    try_s, again_s = context.now_s, OTHER_WAY_S
    while (driver := aircraft.driver) and context.now_s < until(driver):
        wake_s = until(driver)
        if driver.has_new_chance:
            driver.has_new_chance, try_s = False, context.now_s
        driver.halting = driver.move.stalled_at is not None and context.now_s >= try_s
        if driver.halting and context.now_s < driver.end_s:
            wake_s = min(wake_s, context.now_s + TICK_S)
        elif driver.halting:
            driver.halting, try_s = False, context.now_s + again_s
            along_m = driver.state(driver.end_s)[0]
            try:
                if not 0.0 < along_m < driver.route.pushed_m - 0.1:
                    go_round(driver, driver.route.place(along_m))
            except TerrainPending:
                driver.halting, try_s = True, context.now_s
                yield context.now_s + TICK_S
            except NoRoute:
                again_s = min(2 * again_s, 8 * OTHER_WAY_S)  # it rolls up to the stranger, and waits
            continue
        elif driver.move.stalled_at is not None:
            wake_s = min(wake_s, try_s)
        yield Wake(wake_s, (driver.news, aircraft.moved))


def last_leader(fit: Fit) -> str:
    """Of those that go before it, the one that it meets last."""
    leaders = [conflict for conflict, second in fit.choices if second]
    return (
        max(leaders, key=lambda conflict: (conflict.mine[-1], conflict.other.start_s)).other.name
        if leaders
        else ""
    )
