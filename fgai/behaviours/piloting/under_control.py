"""How a task asks an aerodrome for something, and waits until it is done."""

import math
import sys
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager, suppress
from functools import partial

from fgai.atc.aerodrome import Aerodrome
from fgai.atc.crew import CrewFirst, ways_back
from fgai.atc.ground_control import cancel, move_on
from fgai.atc.parking import clear_to_return, clear_to_stand
from fgai.atc.participant import TUG, Participant
from fgai.atc.procedures import TerrainPending
from fgai.atc.runway_queue import ASK_AGAIN_S, BookedUp
from fgai.jetways.docking.gate import ReleaseJetways
from fgai.jetways.docking.waits import wait_until_free
from fgai.surface.driver import TICK_S, Driver
from fgai.surface.forecast import STALLED_S
from fgai.surface.router import NoRoute
from fgai.surface.stand_book import StandTaken
from fgai.tasks.context import GROUND_PATIENCE_S, Context
from fgai.tasks.job import Job, Steps, Wake
from fgai.world.entity import Vehicle
from fgai.world.errors import FgaiError

RETRY_S, STAND_RETRY_S = (2.0, 60.0), (60.0, 900.0)  # the first and the longest; a search is dear
REROUTE_S = 60.0  # after the first try to go round something that stays in the way
CREW_S = 60.0
BACKS_OUT_S = 150.0  # of standing, with no way on
IN_LINE_S = 10.0  # for which others may queue behind one that has no room for its new order


def join(
    context: Context[Vehicle], icao: str
) -> Generator[float | Job | Wake, None, tuple[Aerodrome, Participant]]:
    aerodromes = context.manager.aerodromes
    aerodrome = yield from context.loaded(lambda: aerodromes.get(icao))
    return aerodrome, aerodromes.join(aerodrome, context.entity)


@contextmanager
def tasked(context: Context[Vehicle], participant: Participant) -> Iterator[None]:
    """If the task is stopped, interrupted or fails within this, the aerodrome makes its vehicle safe."""
    participant.tasked = True
    try:
        yield
    except BaseException:
        participant.tasked = False
        if not sys.is_finalizing():  # Python closes the tasks that are left when it exits
            context.manager.aerodromes.interrupt(context.entity)
        raise
    participant.tasked = False


def handed_over(context: Context[Vehicle]) -> Steps:
    """Under an aerodrome's control, an aircraft finishes its climb or its landing; a vehicle stops."""
    if (at := context.manager.aerodromes.of(context.entity)) and not context.entity.type.flies:
        yield from come_to_rest(context, *at)
    while (at := context.manager.aerodromes.of(context.entity)) and at[1].flight:
        if at[1] in at[0].airspace.holding:
            context.manager.aerodromes.interrupt(context.entity)
        yield Wake(signals=(context.entity.released, at[1].news))
        if context.entity.airport:
            raise FgaiError(f'"{context.entity.id}" has landed meanwhile. Have it take off first.')


def resumes(participant: Participant, suits: Callable[[Driver], object]) -> bool:
    """Go on with the route that it has, if that suits the task."""
    if (driver := participant.driver) and suits(driver):
        driver.stop_m = None
        return True
    return False


def come_to_rest(context: Context[Vehicle], aerodrome: Aerodrome, participant: Participant) -> Steps:
    if participant.driver and participant.driver.stop_m is None:
        context.manager.aerodromes.interrupt(context.entity)
    while (driver := participant.driver) and not driver.has_stopped(context.now_s):
        yield Wake(max(driver.end_s, context.now_s + 1.0), (participant.news,))
    if driver:
        driver.stop_m = driver.target_m  # it may have been held short, and must not roll on by itself


def wait_in_line(context: Context[Vehicle], participant: Participant, refusal: BookedUp) -> Steps:
    """All in line ask again at the same times, in the order in which they came."""
    if not participant.is_in_line:
        participant.wait(*refusal.why)
    yield (context.now_s // ASK_AGAIN_S + 1) * ASK_AGAIN_S


def until_granted(
    context: Context[Vehicle],
    aerodrome: Aerodrome,
    participant: Participant,
    ask: Callable[[], object],
    timetabled: bool = False,
) -> Steps:
    """Call `ask` until it raises no NoRoute. Unless `timetabled`, it fails where waiting will not help."""
    began_s = context.now_s
    retry_s, longest_s = STAND_RETRY_S if timetabled and participant.on_stand else RETRY_S
    while True:
        try:
            ask()
            return
        except BookedUp as error:
            yield from wait_in_line(context, participant, error)
        except CrewFirst as error:
            participant.wait(*error.why)
            yield Wake(context.now_s + CREW_S, (participant.news,))
            began_s = context.now_s
        except TerrainPending as error:
            if context.now_s > began_s + GROUND_PATIENCE_S:
                participant.wait(str(error))
            yield from context.more_terrain(began_s, error.is_ready)
        except NoRoute as error:
            if not timetabled and (not error.is_passing or isinstance(error, StandTaken)):
                raise
            if context.now_s > began_s + IN_LINE_S and _makes_way(aerodrome, participant):
                participant.wait()
                yield from come_to_rest(context, aerodrome, participant)
                began_s, retry_s = context.now_s, RETRY_S[0]
                continue
            participant.wait(str(error), error.blocker)
            yield Wake(context.now_s + retry_s, (aerodrome.surveillance.moved_on,))
            retry_s = min(1.5 * retry_s, longest_s) if error.is_passing else longest_s / 10


def _makes_way(aerodrome: Aerodrome, participant: Participant) -> bool:
    """Along its old route, which still has its place in the order, if somebody waits for it."""
    driver, others = participant.driver, aerodrome.participants.values()
    if not driver or driver.stop_m is None or all(each.waits_for != participant.name for each in others):
        return False
    return move_on(aerodrome, participant, driver)


def get_clearance(
    context: Context[Vehicle],
    aerodrome: Aerodrome,
    participant: Participant,
    ask: Callable[[], object],
    timetabled: bool = False,
    sends_jetways_away: bool = False,
) -> Steps:
    """From rest, and free of jetways: until `ask` has given it a route on which it is about to set off."""

    def ask_if_free() -> None:
        if not context.entity.attached and not participant.flight:
            ask()

    yield from come_to_rest(context, aerodrome, participant)
    old = participant.driver
    while participant.driver in (old, None) and not participant.flight:
        if context.entity.attached:
            sends_away = sends_jetways_away or participant.has_called_jetways
            yield from ReleaseJetways().run(context) if sends_away else wait_until_free(context)
        yield from until_granted(context, aerodrome, participant, ask_if_free, timetabled)
        if participant.driver not in (old, None):
            yield from roll(context, participant, lambda driver: driver.time_at(0.0) - 1, ask)


def roll(
    context: Context[Vehicle],
    participant: Participant,
    until: Callable[[Driver], float],
    reroute: Callable[[], object],
) -> Steps:
    """Until the time that `until` gives, or the end of its route.

    Where something stays in the way it halts, and `reroute` seeks another route from there.
    """
    try_s, again_s = context.now_s, REROUTE_S
    while (driver := participant.driver) and context.now_s < (wake_s := until(driver)):
        if driver.has_new_chance:
            driver.has_new_chance, try_s = False, context.now_s
        driver.rerouting = driver.is_obstructed and context.now_s >= try_s
        if driver.rerouting and context.now_s < driver.end_s:
            wake_s = min(wake_s, context.now_s + TICK_S)
        elif driver.rerouting:
            driver.rerouting, try_s = False, context.now_s + again_s
            try:
                reroute()
            except TerrainPending:
                driver.rerouting, try_s = True, context.now_s
                yield context.now_s + TICK_S
            except NoRoute:
                again_s = min(2 * again_s, 8 * REROUTE_S)  # it rolls up to what is in the way, and waits
            if participant.driver is driver and not driver.rerouting:
                yield from _back_out(context, participant, driver, reroute)
            continue
        elif driver.is_obstructed:
            wake_s = min(wake_s, try_s)
        yield Wake(wake_s, (participant.news, participant.vehicle.moved))


def _back_out(
    context: Context[Vehicle], aircraft: Participant, driver: Driver, reroute: Callable[[], object]
) -> Steps:
    """A tug pushes back an aircraft that is cut off: until there is another way, or else to its stand."""
    at = context.manager.aerodromes.of(context.entity)
    if not (at and aircraft.type.category == "aircraft" and context.now_s > driver.end_s + BACKS_OUT_S):
        return
    aerodrome = at[0]
    if (
        aircraft.on_stand
        or aerodrome.reservations.forecast(context.now_s)[driver.move][-2] < context.now_s + STALLED_S / 2
    ):
        return
    returns = partial(clear_to_return, aerodrome, aircraft, driver.route, driver.target_m)
    options = [(push, reroute) for push in (None, *ways_back(aerodrome, aircraft))]
    options += [(None, returns)] * driver.route.takes_off

    def ask() -> None:
        whys = []
        for aircraft.way_back, clear in options:
            try:
                clear()
                return
            except (CrewFirst, TerrainPending):
                raise
            except NoRoute as error:
                whys.append(error.why)
            finally:
                aircraft.way_back = None
        raise NoRoute(*whys[0])

    with suppress(NoRoute):
        ask()
    if aircraft.driver is driver and TUG in aircraft.errands and not aircraft.errands[TUG].is_there:
        cancel(aerodrome, aircraft)  # which leaves the ground ahead of it to the tug
        aerodrome.look_out()
        yield from until_granted(context, aerodrome, aircraft, ask, timetabled=True)
    if driver.route.takes_off and aircraft.driver and aircraft.driver.to_stand:
        yield from roll(context, aircraft, to_the_end, partial(clear_to_stand, aerodrome, aircraft))


def to_the_end(driver: Driver) -> float:
    return math.inf
