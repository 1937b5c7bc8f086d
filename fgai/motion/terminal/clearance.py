"""How high an aircraft must be over the terrain round an airport."""

from collections.abc import Callable, Sequence

import numpy as np

from fgai.geometry.points import Floats, Points, nearest_on_segments
from fgai.geometry.terrain_grid import TerrainGrid
from fgai.motion.terminal.flight_path import FlightPath
from fgai.world.geodesy import LocalPlane
from fgai.world.ground import Ground

# The margin grows with the distance from the runways. Its top also covers a ridge between two probes.
AIRFIELD_M, MARGIN_GRADIENT, MAX_MARGIN_M = 300.0, 0.02, 250.0
FINE_CELL_M, FINE_WITHIN_M, COARSE_CELL_M = 100.0, 6000.0, 300.0
KEPT_SHARE, LEAST_SHARE = 0.7, 0.1  # of the margin: after rounding a path, and for one that starts low
REGAINED_IN_S = 100.0
PATIENCE_S = 30.0  # then ground with no answer is taken to be no obstacle
FORGETS_S = 1800.0  # that a probe was asked for


class TerrainClearance:
    def __init__(
        self,
        plane: LocalPlane,
        ground: Ground,
        runways: Sequence[tuple[complex, complex]],
        clock: Callable[[], float],
    ) -> None:
        self._grids = TerrainGrid(plane, ground, FINE_CELL_M), TerrainGrid(plane, ground, COARSE_CELL_M)
        self._ends = np.array(runways or [(0j, 0j)]).T[:, :, None]
        self._clock = clock
        self._asked_s: dict[tuple[TerrainGrid, int], float] = {}
        self._forget_s = 0.0
        self.awaits_answers = False  # set by any question that was answered from incomplete terrain

    def floor_m(self, points: Points) -> Floats:
        """The lowest safe altitude at each point."""
        ground_m, margins_m = self._survey(points)
        return np.asarray(ground_m + margins_m)

    def is_clear(self, flight: FlightPath) -> bool:
        (ground_m, margins_m), alts_m = self._survey(flight.rows.middles), flight.rows.alts_m
        first = max((alts_m[0] - ground_m[0]) / max(margins_m[0], 1.0) - LEAST_SHARE, LEAST_SHARE)
        shares = np.minimum(first + np.arange(len(alts_m)) / REGAINED_IN_S, KEPT_SHARE)
        return bool((alts_m >= ground_m + shares * margins_m).all())

    def _survey(self, points: Points) -> tuple[Floats, Floats]:
        """The ground and the margin. It is infinitely low on the airfield, and where it is unknown."""
        away_m = np.abs(nearest_on_segments(points, *self._ends) - points).min(axis=0)
        ground_m, now_s = np.full(len(points), -np.inf), self._clock()
        fine = away_m < FINE_WITHIN_M
        if now_s > self._forget_s:
            self._forget_s = now_s + FORGETS_S
            self._asked_s = {
                key: time_s for key, time_s in self._asked_s.items() if time_s > now_s - FORGETS_S
            }
        for grid, within in zip(self._grids, (fine & (away_m > AIRFIELD_M), ~fine), strict=True):
            if within.any():
                asked_s = [self._asked_s.setdefault((grid, key), now_s) for key in grid.ask(points[within])]
                self.awaits_answers |= max(asked_s, default=-np.inf) > now_s - PATIENCE_S
                ground_m[within] = np.nan_to_num(grid.heights_m(points[within]), nan=-np.inf)
        return ground_m, np.clip(MARGIN_GRADIENT * (away_m - AIRFIELD_M), 0.0, MAX_MARGIN_M)


def ramped(floor_m: Floats, climbs_m: Floats, descents_m: Floats) -> Floats:
    """A floor with slopes before and after each rise. The others are how far one can have climbed or sunk."""
    floor_m = np.maximum.accumulate(floor_m + descents_m) - descents_m
    return np.asarray(np.maximum.accumulate((floor_m - climbs_m)[::-1])[::-1] + climbs_m)
