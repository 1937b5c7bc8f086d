"""Makes a layout of the lines and stands that have been worked out."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import count, pairwise

import numpy as np
import shapely
from shapely import Geometry

from fgai.geometry.shapes import Edges, corners, dots, prepared, segments
from fgai.layout.derive.apron import Site
from fgai.layout.derive.chart import Chart
from fgai.layout.derive.lines import Lines
from fgai.layout.derive.web import TOUCH_M
from fgai.layout.model import AirportLayout, Stand
from fgai.layout.network import Arc, GroundNetwork, Node
from fgai.layout.runways import HOLDS_WITHIN_M, is_on_runway, strips

MOUTH_M = 6.0  # of a lead-in line is part of the web, and the rest the stand's own
LANE_KEPT_M = 45.0  # a dead end stays this near a stand's lead-in, for pushing back onto


def assemble(
    airport: AirportLayout,
    chart: Chart,
    lines: Lines,
    sites: Sequence[Site],
    left_out: Collection[Stand],
    pavement: Geometry,
) -> AirportLayout:
    web, drawn = lines.web, airport.network
    feet = {site: site.foot for site in sites if site.foot is not None}
    mouths = {site: foot + MOUTH_M * site.place.direction for site, foot in feet.items()}
    web.add([feet[site] - TOUCH_M / 2 * site.place.direction, mouth] for site, mouth in mouths.items())
    holds = _hold_points(airport, chart, web.shapes())
    web.mark(holds)
    own = {node.point: index for index, node in drawn.nodes.items() if not node.is_stand}
    near_feet = prepared(shapely.multipoints(dots(list(feet.values()))) if feet else shapely.Point())
    web.prune(
        [point for point in web.graph if point in own or lines.is_on_runway(point)],
        lambda point: bool(shapely.dwithin(near_feet, shapely.Point(point.real, point.imag), LANE_KEPT_M)),
    )

    numbers, gone = count(max([-1, *drawn.nodes, *airport.lines]) + 1), {stand.node for stand in left_out}
    nodes = {index: node for index, node in drawn.nodes.items() if index not in gone}
    points = np.array(list(web.graph), complex)
    is_hold = np.abs(points[:, None] - np.array(holds, complex)).min(axis=1, initial=math.inf) <= TOUCH_M
    for point, on_runway, holds_here in zip(
        points.tolist(), is_on_runway(airport, points), is_hold, strict=True
    ):
        if point not in own:
            own[point] = next(numbers)
            nodes[own[point]] = Node(point, bool(on_runway), hold="normal" if holds_here else "none")
    pushed = {frozenset(pair) for stand in airport.stands for pair in pairwise(stand.pushback_route)}
    arcs = [Arc(own[begin], own[end]) for begin, end in web.arcs()]
    arcs += [
        arc
        for arc in drawn.arcs
        if not gone & set(arc) and (frozenset(arc) in pushed or any(nodes[index].is_stand for index in arc))
    ]

    stands = {stand.node: stand for stand in airport.stands if stand not in left_out}
    names = {stand.name.casefold() for stand in stands.values()}
    for site in sites:
        mouth = complex(points[np.abs(points - mouths[site]).argmin()]) if site in mouths else None
        if mouth is not None and abs(mouth - mouths[site]) > TOUCH_M:
            if not site.has_jetway:
                continue  # its lane leads to no runway
            mouth = None
        stand = _stand(airport, site, numbers, names)
        stand = replace(stand, is_stranded=True) if site.has_jetway and mouth is None else stand
        stands[stand.node], nodes[stand.node] = stand, Node(site.place.point, is_stand=True)
        if mouth is not None:
            arcs += [Arc(own[mouth], stand.node), Arc(stand.node, own[mouth])]
    network = GroundNetwork(nodes, arcs, _widths_m(nodes, arcs, chart, pavement, drawn))
    return replace(airport, stands=tuple(stands.values()), network=network, pavement=pavement)


def _stand(airport: AirportLayout, site: Site, numbers: Iterator[int], names: set[str]) -> Stand:
    stand = site.stand(airport)
    if site.drawn:
        return stand
    stem = site.name or ("J" if site.has_jetway else "GA" if stand.type == "ga" else "S")
    return replace(stand, name=free_name(stem, names, is_numbered=not site.name), node=next(numbers))


def free_name(stem: str, taken: set[str], is_numbered: bool = False) -> str:
    """One that is not yet among `taken`, which then has it in lower case."""
    names = (f"{stem}{n}" if is_numbered else f"{stem}-{n}" if n > 1 else stem for n in count(1))
    taken.add((name := next(each for each in names if each.casefold() not in taken)).casefold())
    return name


def _hold_points(airport: AirportLayout, chart: Chart, lines: np.ndarray) -> list[complex]:
    """Where a taxi line crosses a painted holding line near a runway."""
    if not chart.hold_lines:
        return []
    paint = np.array(chart.hold_lines)
    one, other = shapely.STRtree(lines).query(paint, "crosses")
    points = corners(shapely.intersection(paint[one], lines[other])).tolist()
    runways = list(strips(airport))[::2]
    return [point for point in points if any(each.holds(point, HOLDS_WITHIN_M) for each in runways)]


def _widths_m(
    nodes: dict[int, Node], arcs: Sequence[Arc], chart: Chart, pavement: Geometry, drawn: GroundNetwork
) -> dict[Arc, float]:
    """Of the pavement round each line, or of its class. Drawn lines and lead-ins are taken on trust."""
    own = [arc for arc in arcs if not any(nodes[index].is_stand for index in arc)]
    if not own:
        return {}
    begins, ends = np.array([[nodes[index].point for index in arc] for arc in own]).T
    # The end of a line may well be at the end of the pavement, as a runway's is.
    inset = (ends - begins) * np.minimum(12.0 / np.abs(ends - begins), 0.5)
    widths_m, middles = (
        2 * Edges(pavement).distances_m(segments(begins + inset, ends - inset)),
        dots((begins + ends) / 2),
    )
    if drawn.arcs:
        index, arc = shapely.STRtree(segments(drawn.begins, drawn.ends)).query(middles, "dwithin", 0.1)
        widths_m[index] = [drawn.widths_m.get(drawn.arcs[each], math.inf) for each in arc]
    elif classed := [edge for edge in chart.routes if edge.width_m]:
        tree = shapely.STRtree(segments([edge.begin for edge in classed], [edge.end for edge in classed]))
        index, edge = tree.query(middles, "dwithin", 0.1)
        widths_m[index] = [classed[each].width_m for each in edge]
    return dict(zip(own, widths_m.tolist(), strict=True))
