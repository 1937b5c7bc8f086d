"""Lays out stands in rows along the straight edges of aprons, nose to the edge."""

import cmath
from collections.abc import Iterator

import numpy as np
import shapely
from shapely import Geometry

from fgai.geometry.path import Place
from fgai.geometry.points import Points
from fgai.geometry.shapes import corners, covers, dots, rings
from fgai.layout.derive.apron import WING_CLEAR_M, Apron, Site
from fgai.layout.derive.needs import Size

STRAIGHT_M = 2.5  # an edge may be this uneven
STEP_M = 3.0  # between the places that are tried
GAP_SHARE, LEAST_GAP_M = 0.2, 2.5  # between wing tips; the share is of the radius
FROM_RUNWAY_M = 200.0  # nearer pavement is likely a holding bay
ROW_WORTH, NEAR_RUNWAY_COST = 2.0, 12.0  # against a metre from the other stands: one of row, and one nearer


def lay_rows(apron: Apron, area: Geometry, size: Size, is_tight: bool) -> None:
    """As many as are wanted, on the best edges of `area` first. Tight ones may hinder larger aircraft."""
    clear_m = (apron.lane_m(size) if is_tight else apron.largest.radius_m + WING_CLEAR_M) - WING_CLEAR_M / 2
    pitch_m = 2 * size.radius_m + max(GAP_SHARE * size.radius_m, LEAST_GAP_M)
    for middles, angle in _rows(apron, area, size, clear_m, is_tight):
        last = None
        for middle in middles.tolist():
            if apron.count(size) >= size.wanted:
                return
            if last is not None and abs(middle - last) < pitch_m + STEP_M:
                if abs(middle - last) < pitch_m:
                    continue
                middle = last + pitch_m * (middle - last) / abs(middle - last)
            if apron.fit(site := Site(Place(middle, angle), size), clear_m, is_tight):
                apron.take(site)
                last = middle


def _rows(
    apron: Apron, area: Geometry, size: Size, clear_m: float, is_tight: bool
) -> Iterator[tuple[Points, float]]:
    """Along each edge, the places that pass the quick tests, and the way that aircraft face there."""
    outline = shapely.get_parts(area.simplify(STRAIGHT_M))
    edges = [corners(ring) for each in outline for ring in rings(shapely.geometry.polygon.orient(each))]
    begins, ends = (
        np.concatenate([np.empty(0), *(ring[part] for ring in edges)]) for part in (slice(-1), slice(1, None))
    )
    lengths_m = np.abs(ends - begins)
    counts = np.where(lengths_m > 1.5 * size.radius_m, (lengths_m - size.radius_m) // STEP_M, 0).astype(int)
    edge = np.repeat(np.arange(len(counts)), counts)
    steps = np.arange(len(edge)) - np.repeat(np.cumsum(counts) - counts, counts)
    along = (ends - begins)[edge] / lengths_m[edge]
    middles = begins[edge] + along * (size.radius_m / 2 + STEP_M * steps + 1j * (size.length_m / 2 + 1.0))
    feet = middles + 1j * along * (size.length_m / 2 + apron.lane_m(size, is_tight))
    good = (
        covers(apron.reach(size), feet) & covers(apron.reach(size), middles) & ~covers(apron.barred, middles)
    )
    nearest_m = clear_m + min(size.radius_m, size.length_m / 2)
    good[np.flatnonzero(good)[apron.lines.query(dots(middles[good]), "dwithin", nearest_m)[0]]] = False
    rows = [
        (middles[good & (edge == each)], cmath.phase(-1j * (ends - begins)[each]))
        for each in np.unique(edge[good])
    ]
    costs = np.array([_cost_m(apron, row) for row, _ in rows])
    centres, away_m = np.array([row.mean() for row, _ in rows]), np.full(len(rows), 1e4)
    known = 0
    for _ in rows:  # each next one near the stands that there are by then
        for site in apron.sites[known:]:
            away_m = np.minimum(away_m, np.abs(centres - site.place.point))
        known, best = len(apron.sites), int((costs + away_m).argmin())
        costs[best] = np.inf
        yield rows[best]


def _cost_m(apron: Apron, row: Points) -> float:
    from_runway_m = float(shapely.distance(apron.runways, dots(row[[len(row) // 2]])[0]))
    return NEAR_RUNWAY_COST * max(FROM_RUNWAY_M - from_runway_m, 0.0) - ROW_WORTH * STEP_M * len(row)
