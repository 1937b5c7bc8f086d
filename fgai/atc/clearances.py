"""Gives a participant a route and its place in the order, and takes them away again."""

import math
from dataclasses import replace
from itertools import product

from fgai.atc.aerodrome import Aerodrome
from fgai.atc.crew import crewed
from fgai.atc.ground_control import LONG_WAIT_S, cancel, direct, drop, touch_down
from fgai.atc.holding import break_off
from fgai.atc.participant import TUG, Participant
from fgai.surface.driver import NOTICE_S, Driver, Pause
from fgai.surface.movement import Movement
from fgai.surface.reservations import Fit, blocked_by
from fgai.surface.route import TaxiRoute
from fgai.surface.router import NoRoute
from fgai.world.geodesy import MPS_PER_KT

GET_CLEAR_S = (150.0, 900.0)  # others may be set back, for one that stands in their way to get clear
# With delays: the chance and the longest time of a late start, and of a stop on the way.
LATE_START, LATE_START_S, STOP, STOP_S = 0.3, 180.0, 0.25, 90.0


class HeldUp(NoRoute):
    """The route is free of obstacles, but has no place in the order yet."""

    def __init__(self, blocker: str = "") -> None:
        reason = f'"{blocker}" goes first' if blocker else "the traffic on its way is held up"
        super().__init__(reason, blocker)

    @property
    def is_passing(self) -> bool:
        return True


def fitted(
    aerodrome: Aerodrome,
    participant: Participant,
    route: TaxiRoute,
    not_before_s: float = 0.0,
    ignored: Movement | None = None,
) -> Fit:
    """For one at rest, to start as soon as it can. `ignored` is to be cancelled. Raises NoRoute."""
    aerodrome.survey(route := crewed(aerodrome, participant, route))
    if (limit_mps := (participant.vehicle.options.speed_limit_kt or math.inf) * MPS_PER_KT) < route.limit_mps:
        route = replace(route, limit_mps=limit_mps)
    reservations, now_s = aerodrome.reservations, aerodrome.world.now_s
    start_s = max(math.ceil(now_s) + NOTICE_S, not_before_s)
    move = Movement(participant.name, route, start_s, participant.formation, participant.serves)
    old = participant.driver.move if participant.driver else None
    conflicts = [each for each in reservations.conflicts(move, old) if each.other is not ignored]
    only_waits = participant.driver and participant.driver.is_held_up and old and old.stalled_at is None
    # Setting all back fails where one of them must pass first; then only those that it blocks are.
    blocked = blocked_by(move, conflicts)
    whom = (blocked, None) if participant.is_crew else (None, blocked)
    pauses = product(whom, GET_CLEAR_S) if old or (blocked and not participant.on_stand) else ()
    for paused, pause_s in ((None, 0.0), *pauses):
        forecast = reservations.forecast(now_s, pause_s, old, paused)
        if not (fit := reservations.fit(move, conflicts, forecast, now_s)):
            continue
        can_wait = participant.is_crew or (participant.needs.scheduled and participant.on_stand)
        if not can_wait and make_room(aerodrome, fit):
            return fitted(aerodrome, participant, route, not_before_s, ignored)
        if old and only_waits and fit.times_s[-2] > reservations.forecast(now_s)[old][-2] - LONG_WAIT_S / 2:
            break  # it would gain nothing
        return fit
    stalled = (each.other for each in conflicts if each.other.stalled_at is not None or each.other in blocked)
    raise HeldUp(next((other.name for other in stalled), ""))


def make_room(aerodrome: Aerodrome, fit: Fit) -> bool:
    """Take their turns from those that would keep it waiting for long, and can wait at no cost. True if any.

    Those are timetabled flights that are still on their stands or out of sight. They ask again.
    """
    leaders = {conflict.other for conflict, second in fit.choices if second}
    waiting = [
        each
        for each in aerodrome.participants.values()
        if fit.late_s + fit.waits_s > LONG_WAIT_S and each.needs.scheduled
        if each.driver and each.driver.move in leaders
        if each.vehicle.track is None or (each.on_stand and not each.driver.target_m)
    ]
    for each in waiting:
        (cancel if each.on_stand else break_off)(aerodrome, each)
    return bool(waiting)


def clear(aerodrome: Aerodrome, participant: Participant, fit: Fit, to_stand: bool = False) -> Driver:
    """In place of the route that it has, if any. One that ends off a stand keeps others off its end."""
    old, route, vehicle = participant.driver, fit.move.route, participant.vehicle
    now_s = aerodrome.world.now_s
    aerodrome.reservations.enter(fit, old.move if old else None)
    drop(aerodrome, participant)
    if not (to_stand or route.takes_off):
        aerodrome.router.obstacles.put(participant, participant.name, route.end, participant.is_crew)
    start = vehicle.track.poses[-1] if vehicle.track and not route.lands else None
    driver = participant.driver = Driver(fit.move, aerodrome.layout.plane, aerodrome.terrain, now_s, start)
    driver.to_stand, vehicle.guided, participant.told = to_stand, True, set()
    if route.hitch and (tug := participant.errands[TUG].vehicle).track:
        move = Movement(tug.id, route.of_tug, now_s)
        driver.tug = Driver(move, aerodrome.layout.plane, aerodrome.terrain, now_s, tug.track.poses[-1])
        participant.errands[TUG].end_at(math.inf)
    if aerodrome.delays and participant.needs.scheduled and not (old or route.is_towed):
        _delay(aerodrome, driver)
    if route.lands:
        aerodrome.call_at(driver.start_s, lambda: touch_down(aerodrome, participant, driver))
    else:
        direct(aerodrome, participant, driver, math.ceil(now_s) + NOTICE_S)
    return driver


def last_leader(fit: Fit) -> str:
    """Of those that go before it, the one that it meets last."""
    leaders = [conflict for conflict, second in fit.choices if second]
    last = max(leaders, key=lambda conflict: (conflict.mine[-1], conflict.other.start_s), default=None)
    return last.other.name if last else ""


def _delay(aerodrome: Aerodrome, driver: Driver) -> None:
    route, chance = driver.route, aerodrome.chance
    if not route.lands and chance.random() < LATE_START:
        driver.resting_until_s += chance.uniform(0.0, LATE_START_S)
        driver.rest_reason = "it is not ready"
    index = chance.randrange(len(route.samples_m) - 1)
    is_clear = not any(first <= index <= last + 20 for first, last in route.blocks)
    if chance.random() < STOP and is_clear and driver.sample_m(index) > route.pushed_m + 20.0:
        driver.pauses.append(Pause(driver.sample_m(index), chance.uniform(10.0, STOP_S), "it is delayed"))
