"""Lays taxi lines from the best sources first. Each fills what the ones before it have left open."""

from collections.abc import Iterable, Sequence

import numpy as np
import shapely
from shapely import Geometry

from fgai.geometry.path import Place
from fgai.geometry.points import Points, nearest_on_segments
from fgai.geometry.shapes import Edges, corners, dots, polyline, prepared, segments
from fgai.layout.derive.chart import Chart
from fgai.layout.derive.middle import middle_lines
from fgai.layout.derive.web import TOUCH_M, Line, Web
from fgai.layout.model import AirportLayout
from fgai.layout.network import MAX_TURN
from fgai.layout.runways import strips

PAINT_ROUGHNESS_M, PAINT_GAP_M = 0.7, 12.0
TO_RUNWAY_M, ONWARD_M, APART_M = 110.0, 130.0, 200.0  # the longest links: to a runway, of an end, of a part
MENDING_ROUNDS, LINKS_TRIED = 4, 30
STRAIGHT_M, IN_LINE = 40.0, 0.04  # two lines so long, and within these radians, are one taxiway
STEP_M, SHORTEST_M = 4.0, 12.0
TAKEN_SHARE, TAKEN_M = 0.9, 9.0  # a line this near, or so far out to the pavement's edge, serves that place


class Lines:
    """The runways' centre lines, with whatever else is laid within `area`."""

    def __init__(self, airport: AirportLayout, given: Iterable[Line], area: Geometry, half_width_m: float):
        self.web, self._half_width_m = Web(given), half_width_m
        self._given = shapely.STRtree(self.web.shapes())
        ends = [[each.start.point, each.start.ahead(each.length_m)] for each in strips(airport)][::2]
        self._runways = prepared(shapely.multilinestrings([polyline(each) for each in ends]))
        self._centres = prepared(self._runways.buffer(1.0))
        self._area, self.edges = area, Edges(area)
        self._inner = prepared(area.buffer(-0.7 * half_width_m, quad_segs=2))
        self.web.add(ends)

    def is_on_runway(self, point: complex) -> bool:
        return bool(shapely.contains_xy(self._centres, point.real, point.imag))

    def add_paint(self, chart: Chart) -> None:
        """Only gaps are closed: a painted line that just ends most likely leads onto a stand."""
        paint = (
            shapely.line_merge(shapely.multilinestrings(chart.centre_lines)) if chart.centre_lines else None
        )
        self._add_uncovered(
            [corners(each) for each in shapely.get_parts(paint)], self._given, PAINT_ROUGHNESS_M
        )

        def reach_m(end: complex) -> float:
            near = shapely.dwithin(self._runways, shapely.Point(end.real, end.imag), TO_RUNWAY_M - 20.0)
            return 0.0 if self.is_on_runway(end) else TO_RUNWAY_M if near else PAINT_GAP_M

        self.web.join_loose_ends(self._inner, reach_m)

    def add_middle(self, spared: Iterable[complex] = ()) -> None:
        """Then joins all loose ends, but for those `spared`."""
        lines, spared = middle_lines(self._area, self._half_width_m), set(spared)
        self._add_uncovered(lines, shapely.STRtree(self.web.shapes()), 0.05)
        self.web.join_loose_ends(
            self._inner, lambda end: 0.0 if end in spared or self.is_on_runway(end) else ONWARD_M
        )
        self.web.join_parts(self._inner, APART_M)

    def across_aprons(self, taxiways: Points, fixed: Sequence[Line], painted: shapely.STRtree) -> list[Line]:
        """A taxiway that runs into an apron goes straight on, if it comes out again in line."""
        long = taxiways[np.abs(taxiways[:, 1] - taxiways[:, 0]) > STRAIGHT_M]
        tails, heads = np.concatenate((long, long[:, ::-1])).T
        aims = (heads - tails) / np.abs(heads - tails)
        others = shapely.STRtree([*segments(*np.array(fixed, complex).reshape(-1, 2).T), *painted.geometries])
        links: list[Line] = []
        for head, aim in zip(heads.tolist(), aims.tolist(), strict=True):
            seen, is_in_line = (heads - head) / aim, np.abs(np.angle(-aims / aim)) < IN_LINE
            is_in_line &= (seen.real > 0) & (np.abs(seen.imag) < TOUCH_M + IN_LINE / 2 * seen.real)
            if is_in_line.any():
                end = complex(heads[is_in_line][seen.real[is_in_line].argmin()])
                is_open = not len(others.query(dots([(head + end) / 2]), "dwithin", 2 * TAKEN_M)[0])
                if is_open and (end, head) not in links and self._inner.covers(polyline([head, end])):
                    links.append((head, end))
        return links

    def add_ways_to(self, feet: Sequence[Place]) -> None:
        """Links each lead-in that only hairpins lead to with the nearest line that can be taken both ways."""
        self.web.mark([foot.point for foot in feet])
        for _ in range(MENDING_ROUNDS):
            arcs = np.array(list(reached := self.web.reached(self.is_on_runway)), complex).reshape(-1, 2)
            both = arcs[[(end, begin) in reached for begin, end in arcs.tolist()]]
            links: list[list[complex]] = []
            for foot in feet:
                there = arcs[np.abs(arcs[:, 1] - foot.point) <= TOUCH_M]
                if (np.abs(np.angle((there[:, 1] - there[:, 0]) / foot.direction)) <= MAX_TURN).any():
                    continue
                if all(abs(foot.point - start) > ONWARD_M for start, _ in links):
                    ends = nearest_on_segments(foot.point, *both.T)
                    ends = ends[((ends - foot.point) / foot.direction).real < 0.5 * np.abs(ends - foot.point)]
                    ends = ends[np.argsort(np.abs(ends - foot.point))[:LINKS_TRIED]]
                    free = ends[shapely.covers(self._inner, segments(np.full(len(ends), foot.point), ends))]
                    links += [[foot.point, end] for end in free[:1].tolist()]
            if not links:
                return
            self.web.add(links)

    def _add_uncovered(self, lines: list[Points], others: shapely.STRtree, roughness_m: float) -> None:
        """The stretches that lie within the area, where none of the `others` serves."""
        if not lines:
            return
        dense = shapely.segmentize([polyline(line) for line in lines], STEP_M)
        points, line = corners(dense), shapely.get_coordinates(dense, return_index=True)[1]
        is_open = shapely.contains_xy(self._inner, points.real, points.imag)
        if len(others.geometries):
            places = dots(points)
            away_m = others.query_nearest(places, return_distance=True, all_matches=False)[1]
            is_open &= away_m > np.maximum(TAKEN_SHARE * self.edges.distances_m(places), TAKEN_M)
        breaks = np.flatnonzero(np.diff(line) | np.diff(is_open)) + 1
        stretches = []
        for run in np.split(np.arange(len(points)), breaks):
            if len(run) > 1 and is_open[run[0]]:
                stretch, is_whole = (
                    polyline(points[run]),
                    len(run) == shapely.count_coordinates(dense[line[run[0]]]),
                )
                if is_whole or stretch.length > SHORTEST_M:
                    stretches.append(corners(stretch.simplify(roughness_m)))
        self.web.add(stretches)
