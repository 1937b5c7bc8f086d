"""Flights in plain words: one for its panel, and an airport's for its board."""

import math
from contextlib import suppress
from typing import Any

from fgai.api.web.charts import point, route_of
from fgai.atc.participant import Participant
from fgai.behaviours.combat.harm import is_destroyed
from fgai.sim.simulation import Simulation
from fgai.traffic.aircraft import Phase, TrafficAircraft
from fgai.traffic.dispatch import Dispatch
from fgai.traffic.schedule.visit import Flight, Visit
from fgai.world.entity import Vehicle
from fgai.world.loading import Pending

ROLLS_MPS, MOVES_MPS, CLIMBS_MPS = 18.0, 0.1, 1.0
ARRIVED_S = 900.0  # an arrival stays on the board so long after it was due
MOST_ROWS = 60
COMING = Phase.EXPECTED, Phase.INBOUND


def is_hidden(vehicle: Vehicle) -> bool:
    """It has no place on the map, even with a track."""
    return not (vehicle.look or vehicle.scheduled or vehicle.is_staff)


def phase(simulation: Simulation, vehicle: Vehicle) -> str:
    at, now_s = simulation.tasks.aerodromes.of(vehicle), simulation.world.now_s
    own = at[1] if at else None
    if is_destroyed(vehicle):
        return "wreck"
    if own and own.is_in_line and not vehicle.airport:
        return "in line to land"
    if not vehicle.track or is_hidden(vehicle):
        return "expected" if vehicle.scheduled else "not started"
    pose = vehicle.track.at(now_s)
    if not vehicle.type.flies:
        return "under way" if abs(pose.speed_mps) > MOVES_MPS else "stopped"
    if pose.on_ground:
        return _on_the_ground(own, abs(pose.speed_mps))
    if own and own.driver and own.driver.route.lands and own.driver.start_s > now_s:
        return "on approach"
    climb_mps = vehicle.track.at(now_s + 1).alt_m - pose.alt_m
    return "in level flight" if abs(climb_mps) < CLIMBS_MPS else "climbing" if climb_mps > 0 else "descending"


def _on_the_ground(own: Participant | None, speed_mps: float) -> str:
    if not own or own.on_stand or not own.driver:
        return "on its stand" if own and own.on_stand else "on the ground"
    route = own.driver.route
    if own.is_pushing or route.is_towed:
        return "under tow" if route.is_towed else "pushing back"
    if speed_mps > ROLLS_MPS:
        return "landing" if route.lands else "taking off"
    goal = "the runway" if route.takes_off else "its stand" if own.booking else ""
    return ("taxiing" + f" to {goal}" * bool(goal)) if speed_mps > MOVES_MPS else "holding"


def facts(simulation: Simulation, vehicle: Vehicle) -> dict[str, Any]:
    """`route` is all of it: a mission's waypoints, or else the two airports with its plan between them."""
    ends = [str(vehicle.properties.get(each, "")) for each in (Vehicle.ORIGIN, Vehicle.DESTINATION)]
    found = _status(simulation, vehicle) | {"route": route_of(simulation, vehicle)}
    if isinstance(vehicle, TrafficAircraft):
        arrives = vehicle.phase in COMING and vehicle.visit.arrival
        if vehicle.phase is not Phase.EN_ROUTE and (flight := arrives or vehicle.visit.departure):
            ends = [flight.other_airport, vehicle.home][:: 1 if arrives else -1]
            found |= {"callsign": flight.callsign, "due": flight.time_s}
        with suppress(Pending):
            places = [
                simulation.traffic.region.sources.place_of(each)
                if each not in ("", vehicle.airport)
                else None
                for each in ends
            ]
            found["ends"] = [each and point(each) for each in places]
    return found | dict(zip(("origin", "destination"), ends, strict=True))


def board(simulation: Simulation, dispatch: Dispatch) -> dict[str, Any]:
    lists: dict[str, list[dict[str, Any]]] = {"arrivals": [], "departures": []}
    now_s = simulation.traffic.utc_s or -math.inf

    def add(kind: str, visit: Visit, flight: Flight, status: dict[str, Any]) -> None:
        row = {"callsign": flight.callsign, "due": flight.time_s, "airport": flight.other_airport}
        lists[kind].append(row | {"type": visit.type.name} | status)

    for each in dispatch.aircraft:
        visit, status = each.visit, {"id": each.id, **_status(simulation, each)}
        has_come = each.phase is Phase.TURNAROUND and visit.begin_s > now_s - ARRIVED_S
        if visit.arrival and (each.phase in COMING or has_come):
            add("arrivals", visit, visit.arrival, status)
        if visit.departure and each.phase not in COMING:
            add("departures", visit, visit.departure, status)
    for visit in dispatch.expected:
        if visit.arrival:
            add("arrivals", visit, visit.arrival, {"phase": "expected"})
    uses = dispatch.aerodrome.runways.in_use
    return {
        **{kind: sorted(rows, key=lambda row: row["due"])[:MOST_ROWS] for kind, rows in lists.items()},
        "icao": dispatch.icao,
        "name": dispatch.aerodrome.layout.name,
        "landing": [runway.name for runway, lands in uses if lands],
        "take-off": [runway.name for runway, lands in uses if not lands],
        "remark": dispatch.aerodrome.remark,
    }


def _status(simulation: Simulation, vehicle: Vehicle) -> dict[str, Any]:
    at = simulation.tasks.aerodromes.of(vehicle)
    runway = at and at[1].driver and at[1].driver.route.runway
    return {"phase": phase(simulation, vehicle), "runway": runway and runway.name, "stand": vehicle.stand}
