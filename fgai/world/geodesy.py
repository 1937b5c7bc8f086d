"""WGS84 geodesics, and a metric plane for work at one airport."""

import math
from typing import NamedTuple

from pyproj import Geod

GEOD = Geod(ellps="WGS84")
M_PER_FT = 0.3048
MPS_PER_KT = 1852 / 3600


class LatLon(NamedTuple):
    lat_deg: float
    lon_deg: float


def wrap_deg(angle_deg: float) -> float:
    """The same angle, from -180 to under 180."""
    return (angle_deg + 180.0) % 360.0 - 180.0


def course_and_distance(start: LatLon, end: LatLon) -> tuple[float, float]:
    """The true course at `start` in degrees, and the length of the geodesic in metres."""
    course_deg, _, metres = GEOD.inv(start.lon_deg, start.lat_deg, end.lon_deg, end.lat_deg)
    return course_deg % 360.0, metres


def distance_m(start: LatLon, end: LatLon) -> float:
    return course_and_distance(start, end)[1]


def offset(start: LatLon, heading_deg: float, forward_m: float, right_m: float = 0.0) -> LatLon:
    """The point ahead and to the right of something at `start` that faces `heading_deg`."""
    course_deg = heading_deg + math.degrees(math.atan2(right_m, forward_m))
    lon_deg, lat_deg, _ = GEOD.fwd(start.lon_deg, start.lat_deg, course_deg, math.hypot(forward_m, right_m))
    return LatLon(lat_deg, lon_deg)


class LocalPlane:
    """Metres east (x) and north (y) of an origin: azimuthal equidistant, good to 1 mm at an airport."""

    def __init__(self, origin: LatLon) -> None:
        self.origin = origin

    def to_xy(self, point: LatLon) -> tuple[float, float]:
        course_deg, metres = course_and_distance(self.origin, point)
        return metres * math.sin(math.radians(course_deg)), metres * math.cos(math.radians(course_deg))

    def to_latlon(self, x_m: float, y_m: float) -> LatLon:
        return offset(self.origin, 0.0, y_m, x_m)

    def convergence_deg(self, point: LatLon) -> float:
        """What to add to a heading in the plane, at `point`, to get the true heading."""
        return wrap_deg(point.lon_deg - self.origin.lon_deg) * math.sin(math.radians(self.origin.lat_deg))


Point = tuple[float, float, float]  # metres from the middle of the Earth


def earth_centred(lat_deg: float, lon_deg: float, alt_m: float) -> Point:
    """These coordinates have no seam at the date line or the poles."""
    lat, lon = math.radians(lat_deg), math.radians(lon_deg)
    normal_m = GEOD.a / math.sqrt(1 - GEOD.es * math.sin(lat) ** 2)
    from_axis_m = (normal_m + alt_m) * math.cos(lat)
    north_m = (normal_m * (1 - GEOD.es) + alt_m) * math.sin(lat)
    return from_axis_m * math.cos(lon), from_axis_m * math.sin(lon), north_m


def at_sea_level(position: LatLon) -> Point:
    """Distances between these go through the Earth: at 100 km they are 1 m short."""
    return earth_centred(*position, 0.0)
