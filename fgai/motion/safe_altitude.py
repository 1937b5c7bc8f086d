"""The lowest safe altitude along a flight path, second by second."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from fgai.motion.ground_ahead import Probe
from fgai.motion.limits import Limits
from fgai.motion.terrain import Sample

Floats = NDArray[np.float64]

HIGHEST_TERRAIN_M = 9000.0
CLEARANCE_M = {"aircraft": 150.0, "helicopter": 60.0}  # over a hill
NO_GROUND_M = -10_000.0  # below any path
IN_HAND = 0.8  # of the climb rate and the pull-up that are counted on to clear the ground
RELIEF_S = 15  # ground is a hill by as much as it is above the lowest within this time of flight
CLEARANCE_PER_MPS = 3.0  # so a helicopter may hover as low as it was told to
GRACE_S = 30.0  # for an aircraft that is already low to regain its clearance
NOTICEABLE_M = 3.0


class Obstacle(NamedTuple):
    """High ground that changes a flight."""

    from_s: float  # when the aircraft must leave its altitude
    until_s: float
    ground_m: float  # the highest
    altitude_m: float  # at which that is cleared
    entry_m: float  # the altitude from which the path could be flown, starting now
    shortfall_m: float  # by which even the best climb is too low; 0 if it will do


class SafeAltitude:
    """Each array has a value for each second of the path."""

    def __init__(
        self, limits: Limits, path: Sequence[Sample], probes: Sequence[Probe], last_known_m: float
    ) -> None:
        """Where a probe has no answer, the ground is as high as at the one before it."""
        self._limits, self._start_s = limits, path[0].time_s
        seconds = round(path[-1].time_s - self._start_s)
        times_s: Floats = np.arange(-RELIEF_S, seconds + RELIEF_S + 1, dtype=np.float64) + self._start_s
        ground_m = _each_second(times_s, probes, last_known_m)
        lowest_m = sliding_window_view(ground_m, 2 * RELIEF_S + 1).min(axis=1)
        times_s, ground_m = times_s[RELIEF_S:-RELIEF_S], ground_m[RELIEF_S:-RELIEF_S]
        self.ground_ramp_m: list[float] = self._ramped(ground_m).tolist()  # what a radio altitude is above

        columns = np.array([(each.time_s, each.speed_mps, *each.height[:2]) for each in path])
        rows = np.clip(columns[:, 0].searchsorted(times_s - 1e-6), 1, len(path) - 1)
        _, speeds_mps, asked_m, radio = columns[rows].T
        self._asked_m = np.where(radio, np.inf, asked_m)
        most_m = CLEARANCE_M[limits.category]
        relief_m = np.where(lowest_m > NO_GROUND_M / 2, ground_m - lowest_m, 0.0)
        clearance_m = np.minimum(np.minimum(relief_m, CLEARANCE_PER_MPS * speeds_mps), most_m)
        clearance_m[ground_m > self._asked_m + 1.0] = most_m
        self._clearance_m = np.where(radio, np.minimum(clearance_m, asked_m), clearance_m)
        self._ground_m = np.where(times_s <= probes[-1].time_s + 1.0, ground_m, NO_GROUND_M)
        self._floor_m = self._ramped(self._ground_m + self._clearance_m)
        self.floor_m: list[float] = self._floor_m.tolist()

    def matters(self, lowest_m: float) -> bool:
        return bool(self._floor_m.max() > lowest_m)

    def obstacle(self, alt_m: float, climb_mps: float) -> Obstacle | None:
        """For an aircraft that starts at this altitude and rate of climb."""
        limits, seconds = self._limits, np.arange(len(self._floor_m))
        rates_mps = np.minimum(climb_mps + limits.vertical_mps2 * seconds, limits.climb_mps)
        best_m = np.minimum(alt_m + rates_mps.cumsum() - rates_mps[0], max(limits.ceiling_m, alt_m))
        least_m = self._ground_m + self._clearance_m / 2 * np.minimum(seconds / GRACE_S, 1.0)
        shortfall_m = float((least_m - best_m).max())
        shortfall_m *= shortfall_m > NOTICEABLE_M
        lifted = np.flatnonzero(self._floor_m > self._asked_m + NOTICEABLE_M)
        if not (shortfall_m or len(lifted)):
            return None
        first, last = (0, len(seconds) - 1) if shortfall_m else (int(lifted[0]), int(lifted[-1]))
        top = first + int((self._ground_m + self._clearance_m)[first:].argmax())
        return Obstacle(
            self._start_s + first,
            self._start_s + last,
            float(self._ground_m[top]),
            float(self._ground_m[top] + self._clearance_m[top]),
            self.floor_m[0],
            shortfall_m,
        )

    def _ramped(self, heights_m: Floats) -> Floats:
        """Raised into a ramp before whatever is too steep to climb."""
        ramp_m = IN_HAND * self._limits.climb_mps * np.arange(len(heights_m))
        ramped: Floats = np.maximum.accumulate((heights_m - ramp_m)[::-1])[::-1] + ramp_m
        return ramped


def _each_second(times_s: Floats, probes: Sequence[Probe], last_known_m: float) -> Floats:
    """A peak between two seconds counts for the nearer one."""
    probed_s = np.array([probe.time_s for probe in probes])
    heights_m = []
    for probe in probes:
        last_known_m = last_known_m if probe.ground_m is None else probe.ground_m
        heights_m.append(last_known_m)
    ground_m: Floats = np.interp(times_s, probed_s, heights_m)
    nearest = np.clip(np.rint(probed_s - times_s[0]).astype(int), 0, len(times_s) - 1)
    np.maximum.at(ground_m, nearest, heights_m)
    return ground_m
