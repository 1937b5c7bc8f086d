"""The way to a stand, and where an arriving aircraft may begin it."""

import math
from collections.abc import Collection, Iterator

import numpy as np

from fgai.airport.taxiing.routing import MAX_TURN, Step, explore, first_step, turn
from fgai.geometry.path import STEP_M, Path, Place, bridge, connect, resample
from fgai.geometry.points import Floats, nearest_on_segments
from fgai.layout.model import AirportLayout, Stand
from fgai.layout.network import Arc
from fgai.layout.stands import crossings_behind, is_on, parked_place, stand_under
from fgai.world.errors import FgaiError
from fgai.world.geodesy import LatLon
from fgai.world.types import VehicleType

MAX_OFF_NETWORK_M = 60.0
MAX_STRAY_M = 9.0  # of the main gear from its route, once it has joined it
LEAD_IN_M = 6.0  # rolled dead straight before the stop
MAX_ENTRY_TURN = math.radians(60.0)  # between a stand's own arc and its heading
ABOUT_TURN_COST_M = 3000.0
MADE_UP_ENTRY_COST_M = 2000.0
ATTEMPTS = 6
CLEAR_OF_RUNWAY_M = 60.0
SHORTEST_ARRIVAL_M = 60.0


def plan_taxi(
    airport: AirportLayout, start: Place, stand: Stand, type_: VehicleType, stop_m: float = 0.0
) -> Path:
    """The path from `start` to the stop on a stand. Raises FgaiError with the reason if there is none."""
    end = parked_place(airport, stand, type_, stop_m)
    if is_on(start, parked_place(airport, stand, type_)) and (path := bridge(start, end, type_)):
        return path
    refuse_if_nose_in(airport, start, type_)
    starts = joins(airport, start, type_)
    banned: set[Arc] = set()
    for _ in range(ATTEMPTS):
        if not (route := _route(airport, starts, stand, end, banned)):
            break
        arcs, line = route
        line[0] = complex(nearest_on_segments(start.point, line[0], line[1]))
        trouble = line[0]
        if path := connect(start, line, end, type_, LEAD_IN_M):
            off_m = strays_m(airport, path, line, arcs[0], type_)
            if off_m.max() <= MAX_STRAY_M:
                return path
            trouble = complex(path.points[off_m.argmax()])
        banned.add(min(arcs, key=lambda arc: abs(airport.network.nodes[arc.end].point - trouble)))
    if banned:
        raise _unserved(airport, stand, f"the turns on the way there are too tight for a {type_.name}")
    raise _unserved(airport, stand, _why_no_route(airport, stand, end, "from where the aircraft is"))


def strays_m(
    airport: AirportLayout, path: Path, line: list[complex], first: Arc, type_: VehicleType
) -> Floats:
    """How far a path is from its route, less the room that joining it or turning about takes."""
    off_m = path.strays_m(line)
    joining = path.along_m < off_m[0] + 4 * type_.wheelbase_m
    about = turn(path.place(0).direction, first_step(airport, first).direction) > math.pi / 2
    off_m[joining] -= off_m[0] + about * type_.wheelbase_m
    return off_m


def nose_in_stand(airport: AirportLayout, place: Place, type_: VehicleType) -> Stand | None:
    """The stand that an aircraft is on, if only a pushback gets it off."""
    stand = stand_under(airport, place, type_)
    return stand if stand and not ways_ahead(airport, stand, place) else None


def refuse_if_nose_in(airport: AirportLayout, place: Place, type_: VehicleType) -> None:
    if stand := nose_in_stand(airport, place, type_):
        raise FgaiError(f'the aircraft is nose-in on stand "{stand.name}": it needs a pushback first.')


def arrival_start(
    airport: AirportLayout, stand: Stand, type: VehicleType, max_route_m: float | None = None
) -> tuple[LatLon, float]:
    """Where an arrival for `stand` may appear (the middle of its fuselage), and its true heading.

    That is the first straight after the nearest runway exit, or the first within `max_route_m` of the stand.
    """
    nodes, end = airport.network.nodes, parked_place(airport, stand, type)
    exits = [
        first_step(airport, arc)
        for arc in airport.network.arcs
        if nodes[arc.begin].on_runway and not nodes[arc.end].on_runway and not nodes[arc.end].is_stand
    ]
    if airport.network.arcs and not exits:
        raise _unserved(airport, stand, "no taxi line there leaves a runway")
    banned: set[Arc] = set()
    error = _unserved(airport, stand, _why_no_route(airport, stand, end, "from a runway"))
    for _ in range(3):
        if not (route := _route(airport, exits, stand, end, banned)):
            break
        within = "" if max_route_m is None else f" within {max_route_m:g} m of it"
        error = _unserved(airport, stand, f"its route has no straight to start on{within}")
        for _, place in zip(range(3), _straights(route[1], max_route_m or math.inf), strict=False):
            try:
                plan_taxi(airport, place, stand, type)
            except FgaiError as refusal:
                error = refusal
            else:
                return place.locate(airport.plane, type)
        banned.add(route[0][0])
    raise error


def _straights(line: list[complex], max_route_m: float) -> Iterator[Place]:
    points, half = resample(line), round(12.0 / STEP_M)
    index = round(max(CLEAR_OF_RUNWAY_M / STEP_M, len(points) - max_route_m / STEP_M))
    while index < len(points) - SHORTEST_ARRIVAL_M / STEP_M:
        behind, here, ahead = points[[index - half, index, index + half]].tolist()
        if turn(here - behind, ahead - here) < math.radians(4.0):
            yield Place(here, float(np.angle(ahead - behind)))
            index += 3 * half
        index += 2


def ways_ahead(airport: AirportLayout, stand: Stand, place: Place) -> list[Step]:
    """The arcs by which an aircraft can leave a stand under its own power."""
    steps = (first_step(airport, Arc(stand.node, index)) for index in airport.network.successors[stand.node])
    return [
        step
        for step in steps
        if turn(place.direction, step.direction) < MAX_ENTRY_TURN
        and len(airport.network.neighbours[step.arc.end]) > 1
        and not airport.network.nodes[step.arc.end].is_stand
    ]


def joins(airport: AirportLayout, start: Place, type_: VehicleType) -> list[Step]:
    """The arcs on which a route may begin, each with the cost of getting onto it."""
    network = airport.network
    if stand := stand_under(airport, start, type_):
        return ways_ahead(airport, stand, start)
    if not network.arcs:
        return []
    distances_m = network.distances_m(start.point)
    if (nearest_m := distances_m.min()) > MAX_OFF_NETWORK_M:
        raise FgaiError(
            f"the aircraft is {nearest_m:.0f} m from the nearest taxi line of {airport.icao}. "
            f"Place it within {MAX_OFF_NETWORK_M:.0f} m of one."
        )
    steps = []
    for index in np.flatnonzero(distances_m <= nearest_m + 5.0):
        step = first_step(airport, network.arcs[index])
        angle = turn(start.direction, step.direction)
        cost_m = abs(network.ends[index] - start.point) + 10.0 * distances_m[index]
        steps.append(step._replace(cost_m=float(cost_m + ABOUT_TURN_COST_M * (angle / math.pi) ** 3)))
    return steps


def _route(
    airport: AirportLayout, starts: list[Step], stand: Stand, end: Place, banned: Collection[Arc]
) -> tuple[list[Arc], list[complex]] | None:
    """The best route's arcs, and its polyline up to the stop."""
    nodes, crossings = airport.network.nodes, crossings_behind(airport, stand, end)
    best: tuple[float, Step, list[complex]] | None = None
    for step in explore(airport, starts, goal=stand.node, banned=banned):
        if best and step.cost_m > best[0]:
            break
        if step.arc.end == stand.node and turn(step.direction, end.direction) <= MAX_ENTRY_TURN:
            best = (step.cost_m, step, [])
            break
        # A stand with no usable arc is entered where its centre line meets a taxi line.
        if step.arc in crossings and turn(step.direction, end.direction) <= MAX_TURN:
            cost_m = step.cost_m + MADE_UP_ENTRY_COST_M
            if not best or cost_m < best[0]:
                best = (cost_m, step, [crossings[step.arc]])
    if not best:
        return None
    arcs = best[1].arcs()
    return arcs, onto_stand([nodes[arc.begin].point for arc in arcs] + best[2], end)


def onto_stand(line: list[complex], end: Place) -> list[complex]:
    """A route's polyline, with its last part made to lead straight to the stop."""
    lined_up = end.ahead(-LEAD_IN_M - 4.0)
    while len(line) > 1 and abs(seen := end.sees(line[-1])) < 40.0 and seen.real > -LEAD_IN_M - 6.0:
        line.pop()
    return [*line, lined_up, end.point]


def _why_no_route(airport: AirportLayout, stand: Stand, end: Place, origin: str) -> str:
    network = airport.network
    if not network.arcs:
        return "the ground network has no taxi lines"
    entries = [first_step(airport, arc) for arc in network.arcs if arc.end == stand.node]
    if crossings_behind(airport, stand, end) or any(
        turn(step.direction, end.direction) <= MAX_ENTRY_TURN for step in entries
    ):
        return f"no route leads there {origin} (a gap, a one-way line or a hairpin is in the way)"
    if entries:
        return "its taxi line comes from ahead or from the side, and none passes behind it"
    return "no taxi line leads to it or passes behind it"


def _unserved(airport: AirportLayout, stand: Stand, reason: str) -> FgaiError:
    cure = "Choose another stand" if airport.network.arcs else "Use scenery whose groundnet.xml has arcs"
    return FgaiError(f'cannot taxi to stand "{stand.name}" at {airport.icao}: {reason}. {cure}.')
