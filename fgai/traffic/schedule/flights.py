"""All the world's timetabled flights, as columns. Each is a position that follows from the clock."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from fgai.geometry.points import Floats
from fgai.world.geodesy import GEOD, LatLon, distance_m

TAXI_OUT_S, TAXI_IN_S, LEAST_FLIGHT_S = 480.0, 300.0, 600.0  # of the time from stand to stand
CORRIDOR_M = 100_000.0  # the user may go so far before the routes near them are sought anew


class Livery(NamedTuple):
    model: str
    radius_m: float
    airline: str


class FarFlight(NamedTuple):
    callsign: str
    origin: str
    destination: str
    leaves_s: float  # UTC
    ends: tuple[LatLon, LatLon]
    position: LatLon
    livery: Livery


@dataclass(eq=False)
class Flights:
    codes: Sequence[str]  # of the airports
    places: Floats  # the latitude and longitude of each; NaN if it is unknown
    ends: np.ndarray  # for each flight, the numbers of its two airports
    times_s: np.ndarray  # its first departure in 1970, its duration, and the time until it comes again
    callsigns: np.ndarray
    fleets: np.ndarray
    liveries: Sequence[Sequence[Livery]]  # of each fleet
    _near: tuple[LatLon, np.ndarray] | None = field(default=None, init=False)

    @cached_property
    def weekly(self) -> dict[str, float]:
        """Movements, by airport."""
        counts = np.bincount(self.ends.ravel(), np.repeat(604_800 / self.times_s[:, 2], 2), len(self.codes))
        return dict(zip(self.codes, counts.tolist(), strict=True))

    def near(self, position: LatLon, within_m: float, utc_s: float) -> Iterator[FarFlight]:
        """Those in the air, each as far along its great circle as its time has gone."""
        if not self._near or distance_m(self._near[0], position) > CORRIDOR_M:
            self._near = position, self._passing(position, within_m + CORRIDOR_M)
        rows = self._near[1]
        first_s, lasts_s, period_s = self.times_s[rows].T
        since_s = (utc_s - first_s) % period_s
        shares = (since_s - TAXI_OUT_S) / np.maximum(lasts_s - TAXI_OUT_S - TAXI_IN_S, LEAST_FLIGHT_S)
        rows, since_s, shares = (each[(shares > 0.0) & (shares < 1.0)] for each in (rows, since_s, shares))
        (lats, lons), (to_lats, to_lons) = (self.places[self.ends[rows, end]].T for end in (0, 1))
        courses_deg, _, trips_m = GEOD.inv(lons, lats, to_lons, to_lats)
        lons, lats, _ = GEOD.fwd(lons, lats, courses_deg, shares * trips_m)
        away_m = np.arccos(np.clip(_unit(lats, lons) @ _unit(*position), -1.0, 1.0)) * GEOD.a
        for index in np.flatnonzero(away_m < within_m).tolist():
            row = rows[index]
            (origin, destination), liveries = self.ends[row], self.liveries[self.fleets[row]]
            yield FarFlight(
                self.callsigns[row].decode(errors="replace"),
                self.codes[origin],
                self.codes[destination],
                utc_s - float(since_s[index]),
                (LatLon(*self.places[origin].tolist()), LatLon(*self.places[destination].tolist())),
                LatLon(float(lats[index]), float(lons[index])),
                liveries[row % len(liveries)],
            )

    def _passing(self, position: LatLon, within_m: float) -> np.ndarray:
        """The rows of those whose great circle may come so near."""
        points, here, reach = _unit(*self.places.T).astype(np.float32), _unit(*position), within_m / GEOD.a
        away = np.arccos(np.clip(points @ here, -1.0, 1.0))[self.ends].sum(axis=1)
        starts, ends = points[self.ends[:, 0]], points[self.ends[:, 1]]
        trips = 2 * np.arcsin(np.minimum(np.linalg.norm(starts - ends, axis=1) / 2, 1.0))
        rows = np.flatnonzero((away < trips + 2 * reach) & (trips > 0.0))
        normals = np.cross(starts[rows], ends[rows])
        return np.asarray(rows[np.abs(normals @ here) < reach * np.linalg.norm(normals, axis=1)])


def _unit(lats_deg: Floats | float, lons_deg: Floats | float) -> Floats:
    lats, lons = np.radians(lats_deg), np.radians(lons_deg)
    return np.stack([np.cos(lats) * np.cos(lons), np.cos(lats) * np.sin(lons), np.sin(lats)], axis=-1)
