"""What a new jetway must keep clear of, seen from above."""

from collections.abc import Sequence

import numpy as np
import shapely
from shapely import LineString, MultiPoint, Point, Polygon, STRtree
from shapely.geometry.base import BaseGeometry

from fgai.jetways.jetway import Jetway
from fgai.layout.model import AirportLayout, Stand
from fgai.layout.stands import parked_pose
from fgai.world.geodesy import LatLon, offset
from fgai.world.types import VehicleType

CLEAR_M = 1.5  # of aircraft and other jetways
LEAD_IN_CLEAR_M = 4.0
TAXI_LINE_CLEAR_M = 20.0  # half a narrow-body's span and a little, or more at a wider stand
RUNWAY_CLEAR_M = 75.0
TAXI_IN_M = 20.0  # an aircraft's outline is swept back this far
LEAD_IN_M = 120.0
ROTUNDA_RADIUS_M = 2.0
IN_BUILDING_SHARE = 0.3  # its corridor is meant to end in one
CORRIDOR_M = 5.5  # the generic model's reaches this far behind its origin


class Clearance:
    def __init__(self, airport: AirportLayout) -> None:
        self._xy, self._structures = airport.plane.to_xy, airport.structures.buildings
        self.jetways: list[BaseGeometry] = []
        self._aircraft: dict[str, BaseGeometry] = {}  # by stand
        self._runways = shapely.MultiLineString(
            [[self._xy(end.position) for end in runway] for runway in airport.runways]
        )
        centre_lines = STRtree([self._centre_line(stand).buffer(3.0) for stand in airport.stands])
        nodes = airport.network.nodes
        lead_ins: list[LineString] = []
        taxi_lines: list[LineString] = []
        for arc in airport.network.arcs:
            line = LineString([(nodes[index].point.real, nodes[index].point.imag) for index in arc])
            is_lead_in = (
                any(nodes[index].is_stand for index in arc) or centre_lines.query(line, "within").size
            )
            (lead_ins if is_lead_in else taxi_lines).append(line)
        self._lead_ins, self._taxi_lines = STRtree(lead_ins), STRtree(taxi_lines)

    def park(self, stand: Stand, stops: Sequence[tuple[VehicleType, float]]) -> None:
        """These types may stand there, each so far ahead of the stand's position."""
        self._aircraft[stand.name] = shapely.union_all([self.aircraft(stand, *each) for each in stops])

    def aircraft(self, stand: Stand, type_: VehicleType, stop_m: float) -> BaseGeometry:
        """An outline with room to spare: the full span from the wings' roots back."""
        pose, nose_m, span_m = parked_pose(stand, type_, stop_m), type_.length_m / 2, type_.span_m
        side_m = abs(type_.door.right_m) if type_.door else 0.06 * span_m
        inlet_m = type_.main_gear_forward_m + 0.19 * type_.length_m
        half = [(nose_m, side_m), (inlet_m, side_m), (inlet_m, 0.22 * span_m)]
        half += [(inlet_m - 0.11 * type_.length_m, span_m / 2), (-nose_m - TAXI_IN_M, span_m / 2)]
        corners = [*half, *((forward_m, -right_m) for forward_m, right_m in reversed(half))]
        return shapely.make_valid(
            Polygon([self._xy(offset(pose.position, pose.heading_deg, *each)) for each in corners])
        )

    def footprint(self, jetway: Jetway) -> BaseGeometry:
        """What it covers at rest, with any fixed corridor."""
        origin = jetway.placement.pose
        arm = jetway.arm(origin)
        rotunda, *moving = (
            self._xy(offset(origin.position, origin.heading_deg, point.real, point.imag))
            for point in [arm.rotunda, *np.hstack(arm.outline(np.array([jetway.rest]))).ravel()]
        )
        fixed = LineString(
            [self._xy(offset(origin.position, origin.heading_deg, CORRIDOR_M)), rotunda]
        ).buffer(ROTUNDA_RADIUS_M)
        return MultiPoint(moving).convex_hull.union(fixed)

    def around(self, place: LatLon, radius_m: float) -> BaseGeometry:
        return Point(self._xy(place)).buffer(radius_m)

    def obstacle(self, shape: BaseGeometry, stand: Stand, span_m: float) -> str:
        """What a jetway of `stand` would come too near, if anything."""
        if self.meets_jetway(shape):
            return "another jetway"
        if shape.intersection(self._structures).area > IN_BUILDING_SHARE * shape.area:
            return "a building"
        others = [name for name in self._aircraft if name != stand.name]
        near = shapely.distance([self._aircraft[name] for name in others], shape) < CLEAR_M if others else []
        if name := next((name for name, is_near in zip(others, near, strict=True) if is_near), None):
            return f"an aircraft on stand {name}"
        if self._runways.distance(shape) < RUNWAY_CLEAR_M:
            return "a runway"
        for lines, clear_m in (
            (self._lead_ins, LEAD_IN_CLEAR_M),
            (self._taxi_lines, max(TAXI_LINE_CLEAR_M, span_m / 2 + CLEAR_M)),
        ):
            if lines.query_nearest(shape, clear_m).size:
                return "a taxi line"
        return ""

    def meets_jetway(self, shape: BaseGeometry) -> bool:
        return bool(self.jetways and shapely.distance(self.jetways, shape).min() < CLEAR_M)

    def _centre_line(self, stand: Stand) -> BaseGeometry:
        ends = (offset(stand.position, stand.heading_deg, metres) for metres in (-LEAD_IN_M, stand.radius_m))
        return LineString([self._xy(end) for end in ends])
