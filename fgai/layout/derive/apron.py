"""Tells where a stand has room, with a free lane behind it, and keeps that room for it."""

import math
from dataclasses import dataclass, replace

import numpy as np
import shapely
from shapely import Geometry

from fgai.geometry.path import Place
from fgai.geometry.points import Floats, Points
from fgai.geometry.shapes import NOTHING, Shapes, corners, polyline, prepared, strip
from fgai.layout.derive.chart import runway_surfaces
from fgai.layout.derive.needs import Size
from fgai.layout.model import AirportLayout, Stand
from fgai.layout.runways import zones
from fgai.layout.stands import LIGHT_SPAN_M

WING_CLEAR_M = 2.5  # between a passing wing and a stand
LANE_FOR_M = 19.0  # a lane has room for half this span at least, where the airport has such aircraft
LEAD_IN_M = 90.0  # from the tail to a line that is there already, at the most
STEEPEST_LEAD_IN = math.radians(35.0)  # to that line
SAME_ROW_M, DEEPER_M = 130.0, 60.0  # stands so near share a lane, though it lies that much further back
WINGS_FROM = 0.15  # of the length, ahead of the middle
FUSELAGE_M = 3.5
OWN_LINE_M = 3.0  # a line this near its centre line is a stand's own


@dataclass(eq=False)
class Site:
    """A stand, drawn or to be."""

    place: Place  # of the middle of the aircraft
    size: Size
    name: str = ""
    kind: str = ""  # by default as its size suggests
    airlines: tuple[str, ...] = ()
    drawn: Stand | None = None
    is_given: bool = False  # somebody has put it there, so the pavement need not be drawn
    foot: complex | None = None  # where its lead-in line begins, unless that is drawn
    lane: tuple[complex, complex] | None = None  # through the foot, if no line was there
    has_jetway: bool = False  # it stays, though no line may come to lead to it

    def stand(self, airport: AirportLayout) -> Stand:
        """With no node, and no name of its own yet."""
        position = airport.plane.to_latlon(self.place.point.real, self.place.point.imag)
        heading_deg, radius_m = round(90.0 - math.degrees(self.place.angle), 2) % 360.0, self.size.radius_m
        if self.drawn:
            return replace(self.drawn, heading_deg=heading_deg, radius_m=radius_m)
        kind = self.kind or ("ga" if 2 * radius_m < LIGHT_SPAN_M else "gate")
        heading_deg = (heading_deg + airport.plane.convergence_deg(position)) % 360.0
        return Stand(self.name, position, heading_deg, radius_m, kind, self.airlines)

    @property
    def outline(self) -> Geometry:
        """A nose, and the full span from the wings' roots back."""
        half_m, radius_m, wing_m = self.size.length_m / 2, self.size.radius_m, WINGS_FROM * self.size.length_m
        side_m = min(FUSELAGE_M, radius_m / 3)
        left = np.array([half_m + side_m * 1j, wing_m + radius_m * 1j, -half_m + radius_m * 1j])
        return shapely.Polygon(
            polyline(self.place.point + self.place.direction * np.append(left, left[::-1].conj()))
        )


class _Claims:
    def __init__(self) -> None:
        self._shapes: list[Geometry] = []
        self._owners: list[Site] = []
        self._boxes: Floats = np.empty((0, 4))

    def add(self, owner: Site, shape: Geometry) -> None:
        self._shapes.append(shape)
        self._owners.append(owner)
        self._boxes = np.vstack((self._boxes, shape.bounds))

    def touch(self, shape: Geometry, but: Site | None = None) -> bool:
        west, south, east, north = shape.bounds
        near = (self._boxes[:, :2] < (east, north)).all(axis=1) & (self._boxes[:, 2:] > (west, south)).all(
            axis=1
        )
        return any(
            self._owners[i] is not but and shape.intersects(self._shapes[i]) for i in np.flatnonzero(near)
        )


class Apron:
    def __init__(self, airport: AirportLayout, pavement: Geometry, lines: Shapes, largest: Size) -> None:
        """Stands keep clear of `lines`, and may be entered from them."""
        self.sites: list[Site] = []
        self.trusts = False  # that a given stand has pavement, as somebody has drawn taxi lines too
        self.pavement, self.lines, self.largest = prepared(pavement), shapely.STRtree(lines), largest
        self.runways = prepared(runway_surfaces(airport))
        sides = (
            strip(
                Place(zone.centre, float(np.angle(zone.direction))),
                -zone.half.real,
                zone.half.real,
                zone.half.imag,
            )
            for zone in zones(airport)
        )
        self._buildings = prepared(airport.structures.buildings)
        self._fixed = prepared(shapely.union_all([self._buildings, *(x.buffer(2.0) for x in sides)]))
        self.barred = prepared(self._fixed.union(airport.structures.all))
        self._stands, self._ways = _Claims(), _Claims()
        self._reach: dict[float, Geometry] = {}

    def count(self, size: Size) -> int:
        """Of the stands that are at least so large."""
        return sum(site.size.takes(size) for site in self.sites)

    def reach(self, size: Size) -> Geometry:
        """Where such an aircraft gets to from a runway, on pavement that is wide enough."""
        if (half_m := math.ceil(size.width_m / 3) * 1.5 - 0.5) not in self._reach:
            parts = shapely.get_parts(self.pavement.buffer(-half_m, quad_segs=1))
            parts = parts[shapely.intersects(self.runways, parts)]
            self._reach[half_m] = prepared(shapely.multipolygons(parts) if len(parts) else NOTHING)
        return self._reach[half_m]

    def lane_m(self, size: Size, is_tight: bool = False) -> float:
        """From a stand's tail to the middle of the lane."""
        return max(size.radius_m, min(self.largest.radius_m, LANE_FOR_M) * (not is_tight)) + WING_CLEAR_M

    def is_in_the_way(self, site: Site) -> bool:
        """On a runway or a taxi line, or in a building."""
        body = strip(site.place, -site.size.length_m / 2, site.size.length_m / 2, site.size.radius_m / 2)
        return bool(self.barred.intersects(body) or len(self.lines.query(body, "intersects")))

    def fit(self, site: Site, clear_m: float, is_tight: bool = False) -> bool:
        """Gives it a way in, if it has room and one can be had. Lines are to pass `clear_m` from it."""
        outline = site.outline
        if self._stands.touch(outline) or self._ways.touch(outline) or self.barred.intersects(outline):
            return False
        return not len(self.lines.query(outline, "dwithin", clear_m)) and self._lead_in(site, is_tight)

    def squeeze(self, site: Site) -> bool:
        """As `fit`, where it overlaps other stands. Those cannot then be used at once."""
        return self._has_no_obstacle(site) and self._lead_in(site, True, overlaps=True)

    def strand(self, site: Site, overlaps: bool) -> bool:
        """Has it room, though with no way in? One that `overlaps` may do so with a static aircraft too."""
        site.foot = site.lane = None
        if not overlaps:
            return self._has_no_obstacle(site) and not self._stands.touch(site.outline)
        body = strip(site.place, -site.size.length_m / 2, site.size.length_m / 2, FUSELAGE_M)
        return not self._fixed.intersects(site.outline) and not len(self.lines.query(body, "intersects"))

    def _has_no_obstacle(self, site: Site) -> bool:
        return not self.is_in_the_way(site) and not self.barred.intersects(site.outline)

    def _lead_in(self, site: Site, is_tight: bool, overlaps: bool = False) -> bool:
        place, size = site.place, site.size

        def has_way(behind_m: float, on_trust: bool = False) -> bool:
            is_paved = self._is_paved(site, behind_m, on_trust)
            return is_paved and (overlaps or not self._stands.touch(self._way(site, behind_m)))

        tail_m, lane_m = size.length_m / 2, self.lane_m(size, is_tight)
        behind_m = self._line_behind_m(place, tail_m + LEAD_IN_M)
        if behind_m and has_way(behind_m, site.is_given and self.trusts):
            site.foot, site.lane = place.ahead(-behind_m), None
            return True
        if behind_m and behind_m < tail_m + lane_m + size.width_m:
            return False
        for lane_at_m, across in [
            *self._lanes_beside(place, tail_m + lane_m),
            (tail_m + lane_m, 1j * place.direction),
        ]:
            site.foot, aside = place.ahead(-lane_at_m), across * (size.radius_m + 1.0)
            site.lane = site.foot - aside, site.foot + aside
            is_paved = has_way(lane_at_m) and self.reach(size).covers(polyline(list(site.lane)))
            if is_paved and not self._stands.touch(self._lane(site)):
                return True
        return False

    def take(self, site: Site) -> None:
        self.sites.append(site)
        self._stands.add(site, site.outline)
        if site.foot is not None:
            self._ways.add(site, self._way(site, abs(site.foot - site.place.point)))
        if site.lane:
            self._ways.add(site, self._lane(site))

    def enlarge(self, site: Site, size: Size, overlaps: bool) -> bool:
        """If no line but its own is then too near. Stands that overlap cannot be used at once."""
        larger = Site(site.place, size)
        if self.barred.intersects(outline := larger.outline) or (
            not overlaps and self._stands.touch(outline, site)
        ):
            return False
        near = self.lines.geometries[self.lines.query(outline, "dwithin", size.radius_m * (not overlaps))]
        seen = (corners(near).reshape(-1, 2) - site.place.point) / site.place.direction
        if (np.abs(seen.imag).min(axis=1) > OWN_LINE_M).any() and not overlaps:
            return False
        site.size = size
        self._stands.add(site, outline)
        return True

    def free(self, half_width_m: float) -> Geometry:
        """The pavement where a line of this width may run, with wings clear of the stands."""
        grown = [
            site.outline.buffer(self.lane_m(site.size, True) - half_width_m - 2.0, 2) for site in self.sites
        ]
        rows = shapely.union_all(grown).buffer(10.0, quad_segs=2).buffer(-10.0, quad_segs=2)
        return self.pavement.difference(rows.difference(self.runways))

    def _line_behind_m(self, place: Place, reach_m: float) -> float:
        """To the first line that crosses the centre line; 0 if there is none, or it is of no use."""
        ray = polyline([place.point, place.ahead(-reach_m)])
        ends: Points = corners(self.lines.geometries[self.lines.query(ray, "crosses")]).reshape(-1, 2)
        begins, ends = ((ends - place.point) / place.direction).T
        behind_m = -(begins + (ends - begins) * begins.imag / (begins.imag - ends.imag)).real
        steep = np.abs(np.sin(np.angle(ends - begins))) > math.sin(STEEPEST_LEAD_IN)
        return float(behind_m[steep].min()) if steep.any() else 0.0

    def _lanes_beside(self, place: Place, least_m: float) -> list[tuple[float, complex]]:
        """How far behind it, and which way, its nearest neighbour's lane would pass, if that will do."""
        near = [(abs(each.place.point - place.point), each.lane) for each in self.sites if each.lane]
        apart_m, lane = min(near, key=lambda each: each[0], default=(math.inf, (0j, 1j)))
        begin, along = place.sees(lane[0]), (lane[1] - lane[0]) / abs(lane[1] - lane[0])
        seen = along / place.direction
        if apart_m > SAME_ROW_M or abs(seen.imag) < 0.8:
            return []
        behind_m = begin.imag * seen.real / seen.imag - begin.real
        return [(behind_m, along)] if least_m - 1.0 < behind_m < least_m + DEEPER_M else []

    def _is_paved(self, site: Site, behind_m: float, on_trust: bool = False) -> bool:
        place, size = site.place, site.size
        wheels = strip(place, -behind_m, 0.35 * size.length_m, size.width_m / 2 - 1.0)
        foot = place.ahead(-behind_m)
        is_paved = self.pavement.covers(wheels) and shapely.contains_xy(
            self.reach(size), foot.real, foot.imag
        )
        is_clear = not shapely.dwithin(self.runways, shapely.Point(foot.real, foot.imag), 3.0)
        is_undrawn = on_trust and not shapely.contains_xy(self.pavement, place.point.real, place.point.imag)
        way = strip(place, -behind_m, -size.length_m / 2, size.radius_m / 2)
        return bool((is_paved or is_undrawn) and is_clear and not self._buildings.intersects(way))

    def _way(self, site: Site, behind_m: float) -> Geometry:
        return strip(site.place, -behind_m, -site.size.length_m / 2, 0.9 * site.size.radius_m)

    def _lane(self, site: Site) -> Geometry:
        """With the room that wings take on it."""
        assert site.foot is not None
        half_m = min(abs(site.foot - site.place.point) - site.size.length_m / 2, self.lane_m(site.size)) - 1.5
        return strip(Place(site.foot, site.place.angle), -half_m, half_m, site.size.radius_m + 2.0)
