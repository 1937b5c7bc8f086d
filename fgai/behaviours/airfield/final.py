"""What an arrival does between getting its time to land and its touchdown."""

from collections.abc import Generator, Iterator

from fgai.atc import calls
from fgai.atc.aerodrome import Aerodrome
from fgai.atc.aerodromes import LAST_CHANCE_S
from fgai.atc.ground_control import make_way_for, why_behind, why_halted
from fgai.atc.holding import ON_FINAL_S, activate, go_around
from fgai.atc.parking import would_be_trapped
from fgai.atc.participant import Participant
from fgai.atc.radar.evasion import put_back
from fgai.behaviours.piloting.waypoints import report_waypoint
from fgai.layout.runways import TOUCHDOWN_S
from fgai.motion.configuration import FLAP_TRAVEL_S, set_flaps, set_gear, set_lights
from fgai.surface.driver import NOTICE_S, TICK_S, Driver
from fgai.tasks.context import Context
from fgai.tasks.job import Wake
from fgai.world.entity import Vehicle

IN_LINE_S = 40.0  # a longer wait in the hold is told
FIRST_LOOK_S, SECOND_LOOK_S = 70, 36  # before the clearance, it sees whether others must make way
TOO_LATE_S = 10.0  # by the forecast, for it to go on to its final
TOWER_S, GEAR_DOWN_S = 130, 60  # before touchdown


def fly_final(
    context: Context[Vehicle], aerodrome: Aerodrome, aircraft: Participant, waypoint: int | None
) -> Generator[float | Wake, None, str]:
    """Gives the reason if it does not land."""
    while driver := aircraft.driver:  # the radar may give it another time to land
        yield from _fly_to(context, aerodrome, aircraft, driver)
        if aircraft.driver is driver:
            break
    else:
        return aircraft.broke_off_for
    if waypoint is not None:
        report_waypoint(context, context.entity, waypoint)
    while aircraft.flight:
        yield Wake(signals=(aircraft.news,))
    return ""


def _fly_to(
    context: Context[Vehicle], aerodrome: Aerodrome, aircraft: Participant, driver: Driver
) -> Generator[float | Wake, None, None]:
    """Until it is sure to land, or has lost that time."""
    move, touchdown_s = driver.move, driver.start_s
    if move.committed < 0:
        for time_s in _until_clearance(aerodrome, aircraft, driver):
            while aircraft.driver is driver and context.now_s < time_s:
                yield Wake(time_s, (aircraft.news,))
            if aircraft.driver is not driver:
                return
        if aircraft.driver is not driver:
            return
        last, order = aerodrome.reservations.authority(move, context.now_s)
        if last < 0 and order:
            return go_around(aerodrome, aircraft, why_behind(order), order.leader.name)
        halt = aerodrome.surveillance.halt(move)
        if halt and halt.last >= 0 and would_be_trapped(aerodrome, aircraft, driver):
            return go_around(aerodrome, aircraft, why_halted(halt), halt.cause.name)
        move.committed, move.runs[0].moment_s = 0, touchdown_s
        calls.land(aerodrome, aircraft)
    while aircraft.driver is driver and context.now_s <= touchdown_s - LAST_CHANCE_S - NOTICE_S:
        if (halt := aerodrome.surveillance.halt(move)) and halt.last < 0:
            return go_around(aerodrome, aircraft, why_halted(halt), halt.cause.name)
        yield min(context.now_s + TICK_S, touchdown_s - TOUCHDOWN_S)


def _until_clearance(aerodrome: Aerodrome, aircraft: Participant, driver: Driver) -> Iterator[float]:
    """What it does on its way in. Gives the times to wait for in between."""
    world, vehicle, move, touchdown_s = aerodrome.world, aircraft.vehicle, driver.move, driver.start_s
    leaders = [order.leader for order in move.orders if order.hold_at[0] == 0]
    if driver.leaves_hold_s > world.now_s + IN_LINE_S and leaders:
        leader = max(leaders, key=lambda leader: leader.start_s).name
        aircraft.wait(f'it is in line to land, after "{leader}"', leader)
    yield driver.leaves_hold_s
    aircraft.wait()
    aerodrome.airspace.holding.pop(aircraft, None)
    if vehicle.track is None:
        aircraft.publish(driver.track())
        activate(aerodrome, aircraft)
    yield touchdown_s - TOWER_S
    if make_way_for(aerodrome, move) > TOO_LATE_S and world.now_s < touchdown_s - ON_FINAL_S:
        return put_back(aerodrome, aircraft, "its way from the runway is not free yet")
    calls.to_tower(aerodrome, aircraft)
    yield move.start_s - FIRST_LOOK_S
    make_way_for(aerodrome, move)
    yield touchdown_s - GEAR_DOWN_S - FLAP_TRAVEL_S
    set_flaps(vehicle, world.now_s, 1.0)
    yield touchdown_s - GEAR_DOWN_S
    set_gear(vehicle, world.now_s, True)
    set_lights(vehicle, strobe=True, landing=True)
    for before_s in (SECOND_LOOK_S, SECOND_LOOK_S // 2, 0):
        yield move.start_s - before_s
        make_way_for(aerodrome, move)
        if aerodrome.reservations.authority(move, world.now_s)[0] >= 0 and not aerodrome.surveillance.halt(
            move
        ):
            calls.land(aerodrome, aircraft)
