"""Where an aircraft will be in the next minutes, in coordinates that all airports share."""

from bisect import bisect_left, bisect_right
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from fgai.atc.airspace import Way
from fgai.geometry.points import Floats, Points
from fgai.motion.terminal.flight_path import FlightPath
from fgai.world.geodesy import GEOD, LatLon, LocalPlane, at_sea_level, earth_centred
from fgai.world.track import Track

STEP_S, KNOT_S, AHEAD_S, KNOWN_S = 2, 6, 90, 180
OFFSETS_S = np.arange(0.0, KNOWN_S + 1, STEP_S)
_TRACK_OFFSETS_S = np.arange(0.0, 221.0, STEP_S)  # enough until a flight's track is renewed
SAMPLES = AHEAD_S // STEP_S + 1


class Trail(NamedTuple):
    start_s: int
    rows: Floats  # for each sample: earth-centred x, y and z at sea level; the altitude; 1 if it flies then

    @classmethod
    def in_plane(
        cls, origin: LatLon, start_s: int, points: Points, alts_m: Floats, flies: np.ndarray
    ) -> "Trail":
        centre, axes = _frame(origin)
        local = np.column_stack([points.real, points.imag, -(np.abs(points) ** 2) / (2 * GEOD.a)])
        return cls(start_s, np.column_stack([centre + local @ axes, alts_m, flies]))

    @classmethod
    def of_flight(cls, flight: FlightPath, plane: LocalPlane, start_s: int) -> "Trail":
        wanted = (start_s - flight.start_s + OFFSETS_S).astype(int)
        at, rows = wanted.clip(0, flight.end_s - flight.start_s), flight.rows
        return cls.in_plane(plane.origin, start_s, rows.middles[at], rows.alts_m[at], at == wanted)

    @classmethod
    def of_track(cls, track: Track, start_s: int) -> "Trail":
        """Beyond the track's end it goes straight on."""
        all_s, first = track.times_s, max(bisect_right(track.times_s, start_s) - 1, 0)
        end_s = start_s + float(_TRACK_OFFSETS_S[-1])
        last = min(bisect_left(all_s, end_s), len(all_s) - 1)
        known = [first]  # a turn has a pose each second, and needs fewer here
        for index in range(first + 1, last + 1):
            if index >= last - 1 or all_s[index + 1] - all_s[known[-1]] > KNOT_S:
                known.append(index)
        times_s, poses = [all_s[each] for each in known], [track.poses[each] for each in known]
        knots = [(*earth_centred(it[0], it[1], 0.0), it.alt_m, float(not it.on_ground)) for it in poses]
        x, y, z, alt_m, flies = knots[-1]
        if len(poses) > 1 and poses[-1].speed_mps and end_s > times_s[-1]:
            (was_x, was_y, was_z, *_), on = knots[-2], (end_s - times_s[-1]) / (times_s[-1] - times_s[-2])
            knots.append((x + on * (x - was_x), y + on * (y - was_y), z + on * (z - was_z), alt_m, flies))
            times_s.append(end_s)
        rows, steps = (
            np.array([*knots, knots[-1]]),
            np.interp(start_s + _TRACK_OFFSETS_S, times_s, np.arange(len(knots))),
        )
        before = rows[whole := steps.astype(int)]
        return cls(start_s, before + (steps - whole)[:, None] * (rows[whole + 1] - before))

    def ahead(self, now_s: int) -> Floats:
        first = (now_s - self.start_s) // STEP_S
        return self.rows[first : first + SAMPLES]

    def way(self, plane: LocalPlane, until_s: int) -> Way | None:
        """For each second in which it flies, if there is any."""
        offsets_s = _TRACK_OFFSETS_S[: len(self.rows)]
        flying_s = offsets_s[(self.rows[:, 4] > 0.5) & (self.start_s + offsets_s <= until_s)]
        if not len(flying_s):
            return None
        (centre, axes), seconds = _frame(plane.origin), np.arange(flying_s[0], flying_s[-1] + 1)
        east_m, north_m, _ = axes @ (self.rows[:, :3] - centre).T
        points = np.interp(seconds, offsets_s, east_m + 1j * north_m)
        return Way(self.start_s + int(seconds[0]), points, np.interp(seconds, offsets_s, self.rows[:, 3]))


@lru_cache(maxsize=64)
def _frame(origin: LatLon) -> tuple[Floats, Floats]:
    """The point, and the directions east, north and up."""
    (sin_lat, sin_lon), (cos_lat, cos_lon) = np.sin(np.radians(origin)), np.cos(np.radians(origin))
    north = -sin_lat * cos_lon, -sin_lat * sin_lon, cos_lat
    up = cos_lat * cos_lon, cos_lat * sin_lon, sin_lat
    return np.array(at_sea_level(origin)), np.array([(-sin_lon, cos_lon, 0.0), north, up])
