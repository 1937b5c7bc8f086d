"""Adds to an airport the taxi lines and stands that it lacks."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import product
from typing import Protocol

import numpy as np
import shapely
from shapely import Geometry

from fgai.geometry.path import Place
from fgai.geometry.shapes import NOTHING, dots, segments
from fgai.layout.derive.apron import LANE_FOR_M, Apron, Site
from fgai.layout.derive.assembly import assemble
from fgai.layout.derive.chart import ROUTE_HALF_WIDTH_M, Chart, runway_surfaces
from fgai.layout.derive.given_stands import place_given, place_on_paint
from fgai.layout.derive.lines import Lines
from fgai.layout.derive.needs import Size
from fgai.layout.derive.rows import lay_rows
from fgai.layout.derive.web import TOUCH_M, Line
from fgai.layout.model import AirportLayout, Fault, Stand
from fgai.layout.stands import drawn_place, is_holding_point

MOST_OVERLAPPING = 3  # stands of each size that are made larger though they then overlap others
ONLY_NEAR_M = 250.0
MISPLACED = "is left out, as it is on a taxiway or a holding point. Move it or remove it."
TAXIWAY_SHARE, TAXIWAY_M = 0.6, 4.0  # with no more room to each side, a line cannot give way to a stand


class Jetways(Protocol):
    def occupied(self) -> Geometry: ...

    def add_stands(self, apron: Apron, tips: Sequence[Place], sizes: Sequence[Size]) -> None: ...


def complete(
    airport: AirportLayout,
    chart: Chart,
    sizes: Sequence[Size],
    reached: Collection[str],
    jetways: Jetways,
    only_near: Sequence[complex] = (),
) -> AirportLayout:
    """`reached` names the stands that its own lines lead to.

    With `only_near`, it gets nothing but stands for the jetways there, and the lines to those.
    """
    largest = next((size for size in sizes if size.least), sizes[max(len(sizes) - 2, 0)])
    half_width_m = min(size.width_m for size in sizes if size.radius_m >= min(largest.radius_m, 12.0)) / 2
    drawn = _drawn_arcs(airport)
    given = drawn or [arc for a, b, one_way, _ in chart.routes for arc in [(a, b), (b, a)][: 2 - one_way]]
    solid = airport.structures.all.union(jetways.occupied()).difference(runway_surfaces(airport))
    aprons = airport.pavement.difference(solid)
    paved = aprons.union(_under(given)) if given else aprons
    zone = shapely.union_all(shapely.buffer(dots(only_near), ONLY_NEAR_M, quad_segs=3))

    def within(area: Geometry) -> Geometry:
        return area.intersection(zone).union(runway_surfaces(airport)).buffer(0) if only_near else area

    survey = Lines(airport, given, within(paved), half_width_m)
    survey.add_paint(chart)
    tips = [Place(point, float(np.angle(aim))) for point, aim in survey.web.tips()]
    painted = shapely.STRtree(survey.web.shapes())
    survey.add_middle(spared=(tip.point for tip in tips))
    wanted_m = min(max(size.radius_m for size in sizes if size.wanted), LANE_FOR_M)
    fixed = _fixed_lines(survey, painted, max(largest.radius_m, wanted_m))

    kept = [*given, *fixed]
    apron = Apron(airport, paved, segments(*np.array(kept, complex).reshape(-1, 2).T), largest)
    apron.trusts = bool(given)
    unplaced = _place_drawn(apron, airport, sizes, reached)
    jetways.add_stands(apron, tips, sizes)
    if not only_near:
        _place_others(apron, chart, sizes, tips, aprons)

    lines = Lines(airport, given, within(apron.free(half_width_m)), half_width_m)
    lines.web.add([list(line) for line in fixed] + [list(site.lane) for site in apron.sites if site.lane])
    lines.add_middle(spared=(point for line in given for point in line))
    lines.add_ways_to([Place(site.foot, site.place.angle) for site in apron.sites if site.foot is not None])
    misplaced = [
        site.drawn
        for site in unplaced
        if site.drawn
        and (
            is_holding_point(site.name) or (not drawn and apron.is_in_the_way(replace(site, size=sizes[-1])))
        )
    ]
    stranded = {site.drawn for site in unplaced if not drawn and site.drawn not in misplaced}
    result = assemble(airport, chart, lines, apron.sites, misplaced, paved)
    stands = tuple(replace(each, is_stranded=True) if each in stranded else each for each in result.stands)
    return replace(
        result,
        stands=stands,
        faults=(
            *result.faults,
            *(_fault(airport, stand, "stand-misplaced", MISPLACED) for stand in misplaced),
        ),
    )


def with_larger_stands(
    airport: AirportLayout, sizes: Sequence[Size], reached: Collection[str]
) -> AirportLayout:
    """Where the radii are too small for the timetable, those with the most room grow. No line changes."""
    lines = segments(*np.array(_drawn_arcs(airport), complex).reshape(-1, 2).T)
    apron = Apron(airport, NOTHING, lines, sizes[0])
    for stand in (each for each in airport.stands if each.name in reached):
        apron.take(_site(airport, stand))
    for overlaps, size in product((False, True), sizes):
        _enlarge(apron, size, min(size.least, MOST_OVERLAPPING) if overlaps else size.least, overlaps)
    grown = {
        site.drawn: site.size.radius_m
        for site in apron.sites
        if site.drawn and site.size.radius_m > site.drawn.radius_m
    }
    faults = (
        _fault(
            airport,
            stand,
            "stand-radius",
            f'is too small for the timetable, and is made larger. Write radius="{radius_m:g}".',
        )
        for stand, radius_m in grown.items()
    )
    stands = tuple(replace(each, radius_m=grown.get(each, each.radius_m)) for each in airport.stands)
    return replace(airport, stands=stands, faults=(*airport.faults, *faults))


def _place_drawn(
    apron: Apron, airport: AirportLayout, sizes: Sequence[Size], reached: Collection[str]
) -> list[Site]:
    """Gives those that have no room or no way in."""
    drawn = [_site(airport, stand) for stand in airport.stands]
    for site in (each for each in drawn if each.name in reached):
        apron.take(site)
    holding = [site for site in drawn if site.name not in reached and is_holding_point(site.name)]
    others = [site for site in drawn if site.name not in reached and site not in holding]
    return holding + place_given(apron, others, sizes)


def _place_others(
    apron: Apron, chart: Chart, sizes: Sequence[Size], tips: Sequence[Place], aprons: Geometry
) -> None:
    starts = [
        Site(place, sizes[0], name, kind, airlines, is_given=True)
        for name, place, kind, airlines in chart.starts
        if not is_holding_point(name)
        and all(abs(place.point - site.place.point) > 5.0 for site in apron.sites)
    ]
    place_given(apron, starts, sizes)
    larger = 0
    for size in sizes:  # small stands are of no use in place of large ones
        size = size._replace(wanted=min(size.wanted, larger + size.own))
        place_on_paint(apron, tips, size)
        for is_tight in False, True:
            if apron.count(size) < min(size.wanted, max(size.least, 1) if is_tight else size.wanted):
                lay_rows(apron, aprons, size, is_tight)
        larger = apron.count(size)


def _enlarge(apron: Apron, size: Size, count: int, overlaps: bool) -> None:
    """The largest of the stands that are too small, until there are `count`."""
    smaller = [site for site in apron.sites if not site.size.takes(size)]
    for site in sorted(smaller, key=lambda site: -site.size.radius_m):
        if apron.count(size) < count:
            apron.enlarge(site, size, overlaps)


def _site(airport: AirportLayout, stand: Stand) -> Site:
    size = Size(stand.radius_m, 2 * stand.radius_m, 0.0, 0, 0)
    return Site(drawn_place(airport.network, stand), size, stand.name, drawn=stand, is_given=True)


def _drawn_arcs(airport: AirportLayout) -> list[Line]:
    """But for those of the stands themselves, which nothing is to be joined to."""
    ends = ([airport.network.nodes[index] for index in arc] for arc in airport.network.arcs)
    return [(begin.point, end.point) for begin, end in ends if not (begin.is_stand or end.is_stand)]


def _under(lines: Sequence[Line]) -> Geometry:
    """Whoever drew a taxi line has seen pavement there."""
    return shapely.union_all(shapely.buffer(segments(*np.array(lines).T), ROUTE_HALF_WIDTH_M, quad_segs=2))


def _fixed_lines(survey: Lines, painted: shapely.STRtree, radius_m: float) -> list[Line]:
    """Those that no stand may block: painted lines that lead somewhere, and the middles of taxiways."""
    ends = np.array(survey.web.through_lines(survey.is_on_runway), complex).reshape(-1, 2)
    is_taxiway = survey.edges.distances_m(segments(*ends.T)) < TAXIWAY_SHARE * radius_m + TAXIWAY_M
    is_painted = np.zeros(len(ends), bool)
    is_painted[painted.query(dots(ends.mean(axis=1)), "dwithin", TOUCH_M)[0]] = True
    fixed = [(begin, end) for begin, end in ends[is_taxiway | is_painted].tolist()]
    return fixed + survey.across_aprons(ends[is_taxiway & ~is_painted], fixed, painted)


def _fault(airport: AirportLayout, stand: Stand, code: str, rest: str) -> Fault:
    return Fault(
        code, f'stand "{stand.name}" {rest}', airport.file, airport.lines.get(stand.node), stand.position
    )
