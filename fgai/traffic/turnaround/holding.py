"""An arrival that cannot land yet: it goes around, holds, and in the end diverts."""

import math
from itertools import islice

import numpy as np

from fgai.behaviours.configuration import configure_for_flight
from fgai.tasks.context import Context
from fgai.tasks.job import Steps
from fgai.traffic.control.aircraft import TrafficAircraft
from fgai.traffic.control.sky import HOLDS
from fgai.traffic.movement.driver import NOTICE_S
from fgai.traffic.movement.flying import FlightPath, State
from fgai.traffic.movement.manoeuvres import AWAY_M, AWAY_S, fly_away, hold, on_circle
from fgai.traffic.turnaround.guided import fly, fly_out_of_sight
from fgai.world.types import VehicleType

PATIENCE_S = 1800  # then it diverts
GO_AROUND_AHEAD_S = 45.0


def appear(aircraft: TrafficAircraft) -> None:
    configure_for_flight(aircraft, aircraft.tower.world.now_s)
    aircraft.tower.world.emit(aircraft, "activated")


def go_around(aircraft: TrafficAircraft, reason: str, blocker: str) -> str:
    tower = aircraft.tower
    tower.cancel(aircraft)
    enter_hold(aircraft, GO_AROUND_AHEAD_S)
    configure_for_flight(aircraft, tower.world.now_s, at_once=False)
    tower.world.emit(aircraft, "go-around", reason=reason, **{"for": blocker})
    return reason


def enter_hold(aircraft: TrafficAircraft, ahead_s: float = 0.0) -> bool:
    """False if it has yet to appear and there is no room for it."""
    tower, type_, time_s = aircraft.tower, aircraft.type, math.floor(aircraft.tower.world.now_s)
    airspace, is_new = tower.airspace, aircraft.flying is None
    if not tower.runways.landing or (is_new and len(airspace.holding) >= HOLDS):
        return False
    plans = []
    for place in islice(airspace.free_holds(tower.runways.landing, tower.ground_m), HOLDS):
        start = (
            aircraft.flying.state(time_s + NOTICE_S) if aircraft.flying else on_circle(type_, time_s, *place)
        )
        plans.append((place, hold(type_, start, *place, 2 * PATIENCE_S, ahead_s)))
        if airspace.is_clear(aircraft, plans[-1][1]):
            break
    else:
        if is_new:
            return False
        plans.append(plans[0])
    airspace.holding[aircraft] = plans[-1][0]
    fly(aircraft, plans[-1][1])
    if is_new:
        appear(aircraft)
    return True


def divert(context: Context, aircraft: TrafficAircraft, reason: str) -> Steps:
    tower = aircraft.tower
    tower.free_stand(aircraft)
    tower.airspace.holding.pop(aircraft, None)
    aircraft.wait()
    context.world.emit(aircraft, "diverted", reason=reason)
    if aircraft.flying:
        plans = _ways_away(aircraft.type, aircraft.flying.state(math.floor(context.now_s) + 1 + NOTICE_S))
        fly(aircraft, next((plan for plan in plans if tower.airspace.is_clear(aircraft, plan)), plans[0]))
        yield from fly_out_of_sight(context, aircraft)


def _ways_away(type_: VehicleType, start: State) -> list[FlightPath]:
    """Those that stay level come first, so as not to climb through the aircraft that hold above."""
    outwards = float(np.angle(start.place.point / start.place.direction))
    return [
        fly_away(type_, start, outwards + turn, start.alt_m + up_m, AWAY_S)
        for up_m in (0.0, AWAY_M)
        for turn in (0.0, 0.7, -0.7)
    ]
