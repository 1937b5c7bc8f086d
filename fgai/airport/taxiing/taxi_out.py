"""The ways onto a runway and off it."""

import math
from collections.abc import Sequence

import numpy as np

from fgai.airport.taxiing.routing import MAX_TURN, Step, explore, first_step, turn
from fgai.airport.taxiing.taxi_in import ATTEMPTS, CLEAR_OF_RUNWAY_M, LEAD_IN_M, joins, strays_m
from fgai.geometry.path import Path, Place, connect, follow, lengths_m, max_curvature
from fgai.geometry.points import nearest_on_segments
from fgai.layout.model import AirportLayout
from fgai.layout.runways import HALF_WIDTH_M, RunwayDirection, roll_m, strips
from fgai.world.errors import FgaiError
from fgai.world.types import VehicleType

RUNWAY_BEHIND_COST = 10.0  # metres of taxiing that a metre more of runway is worth
MAX_MADE_UP_M = 120.0  # some networks end at the holding point
MADE_UP_COST = 200.0  # for each metre of that
MAX_STRAY_M = 12.0  # runways and their entries are wider than taxiways
NEAR_STAND_M = 120.0


def is_lined_up(strip: RunwayDirection, place: Place) -> bool:
    aside_m = abs(strip.start.sees(place.point).imag)
    return strip.holds(place.point) and aside_m < 10.0 and turn(place.direction, strip.start.direction) < 0.3


def turning_m(type_: VehicleType) -> float:
    """Along a runway, to turn onto its centre line or off it."""
    return LEAD_IN_M + max(2.5 * type_.wheelbase_m, 4.0 / max_curvature(type_), 25.0)


def plan_taxi_out(airport: AirportLayout, start: Place, strip: RunwayDirection, type_: VehicleType) -> Path:
    """The path to the centre line, as near to the runway's start as the network leads."""
    nodes = airport.network.nodes
    line_up_m = turning_m(type_)
    last_m = strip.length_m - roll_m(type_) - type_.length_m - line_up_m
    entries = []
    for step in explore(airport, joins(airport, start, type_)):
        seen, heading = strip.start.sees(nodes[step.arc.end].point), step.direction / strip.start.direction
        gap_m = max(abs(seen.imag) - HALF_WIDTH_M, 0.0)
        towards = not gap_m or -math.copysign(1.0, seen.imag) * heading.imag > 0.5 * abs(heading)
        if gap_m < MAX_MADE_UP_M and towards and -60.0 < seen.real < last_m and turn(1, heading) < MAX_TURN:
            cost_m = step.cost_m + RUNWAY_BEHIND_COST * max(seen.real, 0.0) + MADE_UP_COST * gap_m
            entries.append((cost_m, seen.real, step))
    reason = "no route leads to it with enough runway ahead" if nodes else "there are no taxi lines"
    for _, along_m, step in sorted(entries, key=lambda entry: entry[0])[: 2 * ATTEMPTS]:
        end = strip.place(max(along_m, 0.0) + line_up_m)
        line = [*_line(airport, start, step), strip.start.ahead(along_m + 5.0), end.point]
        path = connect(start, line, end, type_, LEAD_IN_M)
        if path and strays_m(airport, path, line, step.arcs()[0], type_).max() <= MAX_STRAY_M:
            return path
        reason = f"the turns on the way there are too tight for a {type_.name}"
    raise FgaiError(
        f"cannot taxi to runway {strip.name} at {airport.icao}: {reason}. "
        "Choose another runway, or start on the runway."
    )


def exit_m(airport: AirportLayout, strip: RunwayDirection, from_m: float) -> float | None:
    """How far along the runway the first exit after `from_m` is; one that leads to stands, if any does."""
    nodes = airport.network.nodes
    found = sorted(
        (along_m, arc)
        for arc in airport.network.arcs
        if nodes[arc.begin].on_runway
        and strip.holds(nodes[arc.begin].point)
        and not strip.holds(nodes[arc.end].point)
        and (along_m := strip.start.sees(nodes[arc.begin].point).real) >= from_m
        and turn(strip.start.direction, first_step(airport, arc).direction) <= MAX_TURN
    )
    stands = np.array([nodes[stand.node].point for stand in airport.stands], complex)
    for along_m, arc in found:
        for step in explore(airport, [first_step(airport, arc)]):
            if (np.abs(stands - nodes[step.arc.end].point) < NEAR_STAND_M).any():
                return along_m
    return found[0][0] if found else None


def plan_vacate(
    airport: AirportLayout,
    start: Place,
    type_: VehicleType,
    further_m: float,
    taken: Sequence[complex],
    gap_m: float,
) -> Path | None:
    """Clear of the runways and up to `further_m` on, but `gap_m` short of any point that is `taken`."""
    runways, nodes = list(strips(airport)), airport.network.nodes
    margin_m = CLEAR_OF_RUNWAY_M - HALF_WIDTH_M + type_.length_m / 2

    def is_clear(point: complex) -> bool:
        return not any(strip.holds(point, margin_m) for strip in runways)

    try:
        steps = explore(airport, joins(airport, start, type_))
    except FgaiError:
        return None
    best: tuple[float, list[complex]] | None = None
    for step in steps:
        if is_clear(nodes[step.arc.end].point) and not nodes[step.arc.end].is_stand:
            line = _line(airport, start, step)
            room_m = float(lengths_m(np.array([point for point in line if is_clear(point)]))[-1])
            if not best or room_m > best[0]:
                best = room_m, line
            if room_m >= further_m:
                break
    if not best:
        return None
    path = follow(start, best[1], type_)
    points: list[complex] = path.points.tolist()
    free = next(
        (i for i, p in enumerate(points) if any(abs(p - each) < gap_m for each in taken)), len(points)
    )
    if not (clear := [index for index in range(3, free) if is_clear(points[index])]):
        return None
    last = clear[: round(further_m) + 1][-1]
    return Path(path.points[: last + 1], path.angles[: last + 1])


def _line(airport: AirportLayout, start: Place, step: Step) -> list[complex]:
    nodes, arcs = airport.network.nodes, step.arcs()
    line = [nodes[arc.end].point for arc in arcs]
    return [complex(nearest_on_segments(start.point, nodes[arcs[0].begin].point, line[0])), *line]
