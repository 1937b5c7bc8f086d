"""Heights over the ground. One probe in a cell finds the suspects, and a probe under each of them decides."""

from typing import NamedTuple

import numpy as np

from tests.support.audit.run import USER, Fault

TOLERANCE_M = 1.5  # between the wheels and the ground
CLEARANCE_M = 30.0  # of an aeroplane in the air,
NEAR_RUNWAY_M = 1500.0  # when it is further than this from every runway
ELSEWHERE_M = 4000.0  # from its own wheel marks at another airport, whose runways are not known
WIDE_CELL_M, HIGH_M = 1000.0, 1000.0  # so high over a point in so wide a cell, it is not looked at again
AIR_CELL_M, AIR_DOUBT_M = 100.0, 60.0
GROUND_CELL_M = 25.0
SUSPECTS = 12  # for each aircraft and kind of fault


class Clearance(NamedTuple):
    faults: list[Fault]
    lowest: Fault | None  # of the aeroplanes away from the runways
    least_m: float
    probes: int
    unknown: int  # probes with no answer; what is over those is not judged


class _Probe:
    def __init__(self, run, ground):
        self._run, self._ground, self.known = run, ground, {}

    def height_m(self, rows, cell_m=None):
        """Over the ground at the first of the rows in each cell, or else under the row itself."""
        run, cells = self._run, np.arange(len(rows))
        firsts = rows
        if cell_m:
            _, index, cells = np.unique(np.round(run.point[rows] / cell_m), True, True)
            firsts = rows[index]
        places = list(zip(run.lat[firsts].round(6).tolist(), run.lon[firsts].round(6).tolist(), strict=True))
        if new := sorted(set(places) - self.known.keys()):
            self.known.update(zip(new, self._ground(new), strict=True))
        return run.alt[rows] - np.array([self.known[place] for place in places], float)[cells]

    def worst(self, rows, guess_m, sign=1):
        """(row, height) of each life's lowest suspect, or with a sign of -1 its highest."""
        order = np.lexsort((sign * guess_m, self._run.life[rows]))
        rows, lives = rows[order], self._run.life[rows[order]]
        rows = rows[np.arange(len(rows)) - np.searchsorted(lives, lives) < SUSPECTS]
        heights = self.height_m(rows)
        rows, heights = rows[~np.isnan(heights)], heights[~np.isnan(heights)]
        order = np.lexsort((sign * heights, self._run.life[rows]))
        firsts = order[np.unique(self._run.life[rows[order]], return_index=True)[1]]
        return list(zip(rows[firsts], heights[firsts].tolist(), strict=True))


def _away_from_runways(run, airfield, rows):
    away = airfield.from_runways_m(run.point[rows]) > NEAR_RUNWAY_M
    changes = np.flatnonzero((np.diff(run.ground.astype(int)) != 0) & (np.diff(run.life) == 0))
    for row in changes[~airfield.holds(run.point[changes])]:
        away &= (run.life[rows] != run.life[row]) | (np.abs(run.point[rows] - run.point[row]) > ELSEWHERE_M)
    return away


def clearance(run, airfield, ground):
    """The worst moment of each aircraft or vehicle, for each kind of fault."""
    probe, faults = _Probe(run, ground), []
    judged = run.rows_of(lambda life: life.id not in (USER, "user") and life.category != "ship") & ~run.wreck

    rows = np.flatnonzero(judged & run.ground)
    guess = probe.height_m(rows, GROUND_CELL_M)
    for sign, text in (1, "is buried by {:.1f} m"), (-1, "floats {:.1f} m over the ground"):
        suspect = sign * guess < -TOLERANCE_M / 2
        for row, height in probe.worst(rows[suspect], guess[suspect], sign):
            if sign * height < -TOLERANCE_M:
                faults.append(run.fault(row, text.format(abs(height))))

    rows = np.flatnonzero(judged & ~run.ground)
    rows = rows[~(probe.height_m(rows, WIDE_CELL_M) > HIGH_M)]
    guess = probe.height_m(rows, AIR_CELL_M)
    away = run.aeroplane[rows] & _away_from_runways(run, airfield, rows)
    near = ~away & (guess < AIR_DOUBT_M)
    lowest = probe.worst(rows[away], guess[away])
    under = {}
    for row, height in sorted(lowest + probe.worst(rows[near], guess[near]), key=lambda each: each[1]):
        if height < -TOLERANCE_M:
            under.setdefault(run.life[row], run.fault(row, f"flies {-height:.1f} m under the ground"))
    faults += under.values()
    faults += [
        run.fault(row, f"clears the ground by only {height:.1f} m")
        for row, height in lowest
        if height < CLEARANCE_M and run.life[row] not in under
    ]
    row, least_m = min(lowest, key=lambda each: each[1], default=(None, np.inf))
    unknown = int(np.isnan(np.array(list(probe.known.values()), float)).sum())
    closest = None if row is None else run.fault(row, f"{least_m:.0f} m")
    return Clearance(sorted(faults), closest, least_m, len(probe.known), unknown)
