"""An aircraft that cannot land yet: it goes around, holds, and if it is timetabled in the end diverts."""

import math
from itertools import islice, product

from fgai.atc import calls
from fgai.atc.aerodrome import Aerodrome
from fgai.atc.airspace import HOLDS, Way
from fgai.atc.ground_control import cancel
from fgai.atc.participant import Participant
from fgai.geometry.path import Place
from fgai.motion.configuration import configure_for_flight
from fgai.motion.terminal.flight_path import FlightPath, FlightState
from fgai.surface.driver import NOTICE_S

HOLD_S = 3600  # the length of a plan to hold
GO_AROUND_AHEAD_S = 45.0
ON_FINAL_S = 110.0  # before touchdown
SETTLED_S = 15  # a new plan could change nothing sooner
KNOWN_S = 8  # of the track that an aircraft comes with


def take_over(aerodrome: Aerodrome, aircraft: Participant) -> None:
    """From its own tasks, in the air. It must be given a flight at once."""
    if (track := aircraft.vehicle.track) and not aircraft.flight:
        now_s = math.floor(aerodrome.world.now_s)
        aircraft.flight = FlightPath.of(track, aerodrome.layout.plane, now_s, now_s + KNOWN_S)
        aircraft.track, aircraft.handed_off_s = track, math.inf


def next_state(aerodrome: Aerodrome, aircraft: Participant) -> FlightState:
    """The first from which its flight may change."""
    assert aircraft.flight
    return aircraft.flight.state(math.ceil(aerodrome.world.now_s) + NOTICE_S)


def fly(aerodrome: Aerodrome, aircraft: Participant, flight: FlightPath, publish: bool = True) -> FlightPath:
    """Go on from the flight that it has. Gives the two joined."""
    if aircraft.flight:
        flight = aircraft.flight.then(flight, math.floor(aerodrome.world.now_s))
    aircraft.flight = aerodrome.airspace.flights[aircraft] = flight
    if publish:
        aircraft.publish(flight.track(aerodrome.layout.plane))
    return flight


def activate(aerodrome: Aerodrome, aircraft: Participant) -> None:
    configure_for_flight(aircraft.vehicle, aerodrome.world.now_s)
    aerodrome.world.emit(aircraft.vehicle, "activated")


def break_off(aerodrome: Aerodrome, aircraft: Participant, escape: FlightPath | None = None) -> bool:
    """Give up its time to land, and fly the `escape` or hold. True if it goes around from its final."""
    driver, now_s = aircraft.driver, aerodrome.world.now_s
    cancel(aerodrome, aircraft)
    aircraft.broke_off_for = aircraft.broke_off_for or "another goes first"
    if aircraft.vehicle.track is None:
        aerodrome.airspace.leave(aircraft)
        aircraft.flight = None
        return False
    goes_around = driver is not None and now_s >= max(driver.leaves_hold_s, driver.start_s - ON_FINAL_S)
    if escape:
        fly(aerodrome, aircraft, escape)
    else:
        enter_hold(aerodrome, aircraft, GO_AROUND_AHEAD_S * goes_around)
    configure_for_flight(aircraft.vehicle, now_s, at_once=False)
    return goes_around


def go_around(
    aerodrome: Aerodrome, aircraft: Participant, reason: str, blocker: str, escape: FlightPath | None = None
) -> None:
    aircraft.broke_off_for = reason
    if break_off(aerodrome, aircraft, escape):
        aircraft.go_arounds += 1
        aerodrome.world.emit(aircraft.vehicle, "go-around", reason=reason, **{"for": blocker})
        calls.go_around(aerodrome, aircraft)
    elif aircraft.flight:
        aircraft.wait(reason, blocker)


def enter_hold(
    aerodrome: Aerodrome, aircraft: Participant, ahead_s: float = 0.0, before: Place | None = None
) -> bool:
    """In a stack before that runway's end, or the one in use. False if it has no room to appear."""
    airspace, manoeuvres, is_new = aerodrome.airspace, aerodrome.manoeuvres(aircraft), aircraft.flight is None
    airspace.holding.pop(aircraft, None)
    if is_new and len(airspace.holding) >= HOLDS:
        return False
    runway = aerodrome.runways.landing or next(iter(aerodrome.router.junctions))
    holds = list(islice(airspace.free_holds(before or runway.start, aerodrome.ground_m), HOLDS))
    plans = []
    for straight_s, hold in product(
        (ahead_s,) if is_new else (ahead_s, 0.0 if ahead_s else 30.0, 90.0), holds
    ):
        time_s = math.floor(aerodrome.world.now_s)
        start = manoeuvres.on_circle(time_s, *hold) if is_new else next_state(aerodrome, aircraft)
        flight = manoeuvres.hold(start, *hold, HOLD_S, straight_s)
        plans.append((_safety(aerodrome, aircraft, flight), hold, flight))
        if plans[-1][0] >= 1.0:
            break
    safety, hold, flight = max(plans, key=lambda plan: plan[0])
    if is_new and safety < 1.0:
        return False
    airspace.holding[aircraft] = hold
    fly(aerodrome, aircraft, flight)
    if is_new:
        activate(aerodrome, aircraft)
    calls.hold(aerodrome, aircraft, hold[1])
    return True


def keep_holding(aerodrome: Aerodrome, aircraft: Participant) -> bool:
    """Enter a hold, or plan it anew if it runs out or meets terrain or traffic. False as for `enter_hold`."""
    if (now_s := round(aerodrome.world.now_s)) < aircraft.escapes_until_s:
        return True
    flight = aircraft.flight if aircraft in aerodrome.airspace.holding else None
    if flight and flight.end_s > now_s + HOLD_S / 4 and aerodrome.clearance.is_clear(flight):
        ahead = Way.of(flight).between(now_s + SETTLED_S, now_s + HOLD_S // 4)
        if aerodrome.airspace.shares(aircraft, ahead, under_way=False).min() >= 1.0:
            return True
    return enter_hold(aerodrome, aircraft)


def _safety(aerodrome: Aerodrome, aircraft: Participant, flight: FlightPath) -> float:
    """1 if it is clear of other flights and terrain; less the nearer it comes, and below 0 for terrain."""
    separation = aerodrome.airspace.separation(aircraft, flight, under_way=aircraft.flight is not None)
    if aerodrome.clearance.is_clear(flight):
        return min(separation, 1.0)
    return float((flight.rows.alts_m - aerodrome.clearance.floor_m(flight.rows.middles)).min())
