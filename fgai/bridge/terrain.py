"""The terrain's height where no simulator tells it."""

import math
from collections.abc import Callable

from fgai.files.terrain import TerrainFiles
from fgai.jetways.jetway import Jetway
from fgai.layout.model import AirportLayout, FittedJetway
from fgai.sim.simulation import Simulation
from fgai.world.geodesy import LatLon, distance_m, wrap_deg

AIRPORT_REACH_M, REACH_DEG = 8000.0, 0.072  # the same, of latitude


def has_own_height(jetway: FittedJetway, airport: AirportLayout) -> bool:
    """If not, its height is above the ground, and so near to 0."""
    alt_m = jetway.placement.pose.alt_m
    return abs(alt_m - (airport.elevation_m or 0.0)) < abs(alt_m)


class Terrain:
    """Call it with a point: the scenery's answer, or else a stand-in, which is announced once."""

    def __init__(self, files: TerrainFiles, simulation: Simulation, say: Callable[[str], None]) -> None:
        self._files, self._simulation, self._say = files, simulation, say
        self._said = False
        self._aprons_m: dict[str, float] = {}

    def __call__(self, point: LatLon) -> float:
        if (metres := self._files.elevation_m(point)) is not None:
            return metres
        if not self._said:
            self._said = True
            self._say(
                f"The scenery has no terrain at {point.lat_deg:.2f}, {point.lon_deg:.2f}. That is open sea, "
                "or not downloaded. Such ground is level, at the height of an airport near by or of the sea."
            )
        if not (nearest := self._nearest(point)):
            return 0.0
        if nearest.icao not in self._aprons_m:
            # A jetway stands on the apron, so it tells that height better than a runway does.
            # The layout's come first, since a trial flight has only some.
            poses = [it.placement.pose for it in nearest.jetways if has_own_height(it, nearest)]
            poses = poses or [jetway.placement.pose for jetway in self._simulation.world.all(Jetway)]
            own = sorted(
                pose.alt_m for pose in poses if distance_m(pose.position, nearest.position) < AIRPORT_REACH_M
            )
            self._aprons_m[nearest.icao] = own[len(own) // 2] if own else nearest.elevation_m or 0.0
        return self._aprons_m[nearest.icao]

    def _nearest(self, point: LatLon) -> AirportLayout | None:
        """Within reach. Every probe asks, so it measures on a flat Earth."""
        (lat_deg, lon_deg), nearest, least_deg = point, None, REACH_DEG
        for each in self._simulation.airports.values():
            there = each.plane.origin
            if abs(north_deg := there.lat_deg - lat_deg) < least_deg:
                east_deg = wrap_deg(there.lon_deg - lon_deg) * math.cos(math.radians(lat_deg))
                if (away_deg := math.hypot(east_deg, north_deg)) < least_deg:
                    nearest, least_deg = each, away_deg
        return nearest
