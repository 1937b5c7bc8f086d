"""Judges whether an airport's ground network serves its traffic, and has the rest worked out if not.

A network that lies beside the pavement is still trusted, since its scenery may be newer than apt.dat, unless
it misses the runway or leads to no stand.
"""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import shapely
from shapely import Geometry
from shapely.errors import ShapelyError

from fgai.files.airport.apt_chart import read_chart
from fgai.files.airport.groundnet.reader import MAX_RADIUS_M
from fgai.files.airport.sources import Folders, Sources, Surroundings
from fgai.files.airport.structures import read_structures
from fgai.files.liveries import Liveries
from fgai.files.timetables import read_timetable
from fgai.geometry.shapes import corners, covers, xy
from fgai.jetways.fitting.fitter import Fitter, Given
from fgai.layout.derive.chart import Chart, runway_surfaces
from fgai.layout.derive.complete import complete, with_larger_stands
from fgai.layout.derive.helipads import with_helipads
from fgai.layout.derive.needs import Size
from fgai.layout.model import AirportLayout, Fault, Stand
from fgai.layout.network import GroundNetwork
from fgai.layout.runways import strips
from fgai.layout.stands import fits, with_blocked_stands
from fgai.surface.stand_book import Booking
from fgai.surface.surface import Surface
from fgai.surface.trials import Trials
from fgai.traffic.schedule.demand import has_runway_for, is_small_field, stands_needed
from fgai.world.types import VehicleType

ENOUGH = 0.8  # of the stands that are drawn, and of those that are needed, must be in reach
AT_AIRPORT_M = 500.0  # from its ground to a jetway of the scenery
FEW, MOST_TRIED = 3, 24  # stands
OF_LINES = {"duplicate-node", "gap", "spike", "curve", "pushback-route"}  # faults
STRAY = "most of its lines lie beside the pavement"


def completed(
    drawn: AirportLayout,
    sources: Sources,
    around: Surroundings,
    folders: Folders,
    types: Mapping[str, VehicleType],
    on_trust: bool = False,
) -> AirportLayout:
    """Without apt.dat's pavement, jetways get stands only `on_trust`."""
    faults: list[Fault] = []
    chart = read_chart(sources.listing, drawn.plane, faults)
    ground = _ground(drawn, chart)
    structures = read_structures(ground, drawn.plane, folders, around.tiles)
    airport = with_blocked_stands(replace(drawn, faults=(*drawn.faults, *faults), structures=structures))
    own = [each for each in around.jetways if _is_near(drawn, each, ground, AT_AIRPORT_M)]
    own += (each for each in around.listed if _is_near(drawn, each, ground, MAX_RADIUS_M))
    jetways = Fitter(airport, own, types)
    if sources.listing:
        week = read_timetable(drawn.icao, around.data, Liveries(types, around.data).type_of).fleet()
        try:
            airport = replace(airport, pavement=chart.pavement(airport))
            if airport.runways:
                airport = _mended(airport, chart, stands_needed(airport, week, types), types, jetways)
        except ShapelyError as error:
            message = f"its pavement makes no sense ({error}). Redraw the outlines that cross themselves."
            fault = Fault("unreadable", message, str(sources.listing.path))
            airport = replace(airport, faults=(*airport.faults, fault))
        airport = with_helipads(airport, chart) if is_small_field(week) else airport
    elif on_trust and airport.runways and airport.network.arcs:
        airport = replace(airport, pavement=chart.pavement(airport))
        airport = _with_jetway_stands(airport, chart, stands_needed(airport, [], types), jetways)
    return jetways.finish(with_blocked_stands(airport))


def _ground(airport: AirportLayout, chart: Chart) -> Geometry:
    """All within its runways, lines, stands and pavement."""
    points = [each.point for each in airport.network.nodes.values()] + [
        x.start.point for x in strips(airport)
    ]
    return shapely.multipoints(xy([*points, *corners(np.array(chart.hard, object))] or [0j])).convex_hull


def _is_near(airport: AirportLayout, jetway: Given, ground: Geometry, within_m: float) -> bool:
    point = shapely.Point(airport.plane.to_xy(jetway.placement.pose.position))
    return bool(shapely.dwithin(ground, point, within_m))


def _mended(
    airport: AirportLayout,
    chart: Chart,
    sizes: list[Size],
    types: Mapping[str, VehicleType],
    jetways: Fitter,
) -> AirportLayout:
    reached = _reached(airport, sizes, types)
    if reached and any(_fitting(airport, reached, size) < size.least for size in sizes):
        airport = with_larger_stands(airport, sizes, reached)
    is_beside = _lies_beside_pavement(airport)
    is_offset = is_beside and not covers(runway_surfaces(airport), airport.network.ends).any()
    lack = STRAY if is_offset else _lack(airport, reached, sizes)
    # Lines that work and meet the runway, but lie elsewhere, belong to a scenery newer than apt.dat.
    if not lack or (reached and is_beside and not is_offset):
        return _with_jetway_stands(airport, chart, sizes, jetways)
    anew = _without_lines(airport)
    if is_beside and _reached(done := complete(anew, chart, sizes, (), jetways), sizes, types):
        return _better(anew, done, set(), STRAY)
    return _better(airport, complete(airport, chart, sizes, reached, jetways), reached, lack)


def _with_jetway_stands(
    airport: AirportLayout, chart: Chart, sizes: list[Size], jetways: Fitter
) -> AirportLayout:
    if not (alone := jetways.lacking(airport.stands)):
        return airport
    done = complete(airport, chart, sizes, {each.name for each in airport.stands}, jetways, alone)
    lack = f"{len(alone)} of its jetways have no stand"
    return _better(airport, done, set(), lack) if len(done.stands) > len(airport.stands) else airport


def _reached(airport: AirportLayout, sizes: list[Size], types: Mapping[str, VehicleType]) -> set[str]:
    """The stands that lines lead to. Where they are few, each is tried with its largest type."""
    if not airport.network.arcs or (surface := Surface(airport)).why_still:
        return set()
    if len(surface.reached) > MOST_TRIED:
        return surface.reached
    trials, largest_m = (
        Trials(surface, types),
        max(size.radius_m * bool(size.least or size is sizes[-1]) for size in sizes),
    )
    expected = [
        each for each in trials.sizes if each.span_m < 2 * largest_m + 3.0 and has_runway_for(airport, each)
    ]

    def works(stand: Stand) -> bool:
        type_ = next((each for each in expected if fits(stand, each)), None)
        return not type_ or stand.is_blocked or isinstance(trials.turn_round(stand, type_), Booking)

    return {stand.name for stand in airport.stands if stand.name in surface.reached and works(stand)}


def _fitting(airport: AirportLayout, reached: set[str], size: Size) -> int:
    return sum(
        stand.name in reached and not stand.is_blocked and size._replace(radius_m=stand.radius_m).takes(size)
        for stand in airport.stands
    )


def _lack(airport: AirportLayout, reached: set[str], sizes: list[Size]) -> str:
    """Empty if it serves."""
    if not airport.network.arcs:
        return "it has no taxi lines"
    if len(reached) < ENOUGH * len(airport.stands) or not reached:
        return f"its lines lead to {len(reached)} of its {len(airport.stands)} stands"
    for size in sizes[::-1]:
        fitting = _fitting(airport, reached, size)
        if fitting < ENOUGH * size.least - FEW * (fitting > 0 and size is not sizes[-1]):
            span = f"a span of {2 * size.radius_m - 1:.0f} m"
            return f"its timetable needs {size.least} stands for {span} or more, and it has {fitting}"
    return ""


def _lies_beside_pavement(airport: AirportLayout) -> bool:
    network = airport.network
    lengths_m = np.abs(network.ends - network.begins)
    return bool(
        lengths_m[covers(airport.pavement, (network.begins + network.ends) / 2)].sum() < lengths_m.sum() / 2
    )


def _without_lines(airport: AirportLayout) -> AirportLayout:
    network = airport.network
    nodes = {stand.node: network.nodes[stand.node] for stand in airport.stands}
    stands = tuple(replace(stand, pushback_route=()) for stand in airport.stands)
    faults = tuple(each for each in airport.faults if each.code not in OF_LINES)
    return replace(airport, stands=stands, network=GroundNetwork(nodes, ()), faults=faults)


def _better(drawn: AirportLayout, done: AirportLayout, reached: set[str], lack: str) -> AirportLayout:
    """The completed one, with a note of that, unless it gains nothing."""
    if reached and set(done.stands) == set(drawn.stands) and len(Surface(done).reached) <= len(reached):
        return drawn
    has_lines = not all(node.on_runway or node.is_stand for node in done.network.nodes.values())
    source = "completed" if drawn.network.arcs else "derived" if has_lines else "runway-only"
    what = {
        "completed": "the ground network is completed from the pavement",
        "derived": "the taxi lines and stands are worked out from the pavement",
        "runway-only": "there is no pavement but the runway, so aircraft turn round on that",
    }[source]
    why = f", as {lack}" if drawn.file and source != "runway-only" else ""
    note = Fault(source, f"{what}{why}. Refine what `fgai airport export {drawn.icao}` writes.", drawn.file)
    mended = {"no-arcs", "no-lead-in", "island", "dead-end"}
    return replace(
        done, source=source, faults=(*(each for each in done.faults if each.code not in mended), note)
    )
