"""What a unit sees at one look: who and what is in the way of a track, and who must give way."""

import cmath
from functools import lru_cache
from itertools import islice
from math import ceil, cos, degrees, inf, radians

import numpy as np

from fgai.motion.formation import direction, size_m, slot
from fgai.motion.keeping_clear.evasion import LEAD_STEPS, STEPS, Contacts, Points
from fgai.motion.keeping_clear.own_unit import OwnUnit
from fgai.motion.keeping_clear.scale import SCALES
from fgai.motion.sea.chart import M_PER_DEG, Floats
from fgai.world.entity import Vehicle
from fgai.world.geodesy import wrap_deg
from fgai.world.track import Pose, Track

BERTH, MATES_BERTH = 1.5, 1.1  # in distances at which two could touch
HORIZON_TURNS = 3.5
RESUME_MARGIN = 1.08
MOST_IN_VIEW = 40  # the nearest, so that a look costs no more in a crowd
ABAFT = radians(112.5)  # from further aft, a unit is overtaking


def berth_m(unit: Vehicle, other: Vehicle) -> float:
    """The distance that strangers keep between their middles."""
    return BERTH * (size_m(unit.type) + size_m(other.type)) / 2 + SCALES[unit.type.category].berth_m


class View:
    """Its points lie in a plane about the unit."""

    def __init__(self, own: OwnUnit, pose: Pose, speed_mps: float) -> None:
        self._own, self.pose, unit = own, pose, own.unit
        turn_m = HORIZON_TURNS * (own.limits.min_radius_m + size_m(unit.type))
        horizon_s = min(
            max(turn_m / max(speed_mps, 0.1), own.scale.least_horizon_s), own.scale.most_horizon_s
        )
        self.step_s = ceil(horizon_s / STEPS)
        self.times_s = own.world.now_s + self.step_s * np.arange(STEPS + LEAD_STEPS + 1.0)
        self._east_m = M_PER_DEG * max(cos(radians(pose.lat_deg)), 0.001)
        head_of_formation, stations = own.head_of_formation(unit), own.traffic.stations
        near = own.others(pose.position, (speed_mps + own.scale.fastest_mps) * horizon_s)
        self.units = [
            other
            for other in islice(near, MOST_IN_VIEW)
            # Its followers keep out of its way: if it gave way to them, they would only follow.
            if not (
                other in stations
                and stations[other].leader is unit
                and other.track
                and other.track.at(own.world.now_s).speed_mps > 0.5
            )
        ]
        points = np.zeros((len(self.units), STEPS + 1), complex)
        self.contacts = Contacts(points, np.zeros((len(self.units), STEPS)))
        self._mates = np.zeros(len(self.units), bool)
        for row, other in enumerate(self.units):
            assert other.track
            points[row] = self.path(other.track)[: STEPS + 1]
            self._mates[row] = mate = own.head_of_formation(other) is head_of_formation
            self.contacts.berths_m[row] = self._mates_berth_m(other) if mate else berth_m(unit, other)
            if mate and other.track.poses[-1].speed_mps:  # it will turn with the rest
                self.contacts.berths_m[row, self.times_s[1 : STEPS + 1] > other.track.end_s] = 0.0

    def level(self, lats_deg: Floats, lons_deg: Floats) -> Points:
        east_deg = (lons_deg - self.pose.lon_deg + 180.0) % 360.0 - 180.0
        return np.asarray((lats_deg - self.pose.lat_deg) * M_PER_DEG + 1j * east_deg * self._east_m, complex)

    def path(self, track: Track) -> Points:
        """One that ends on the move goes straight on."""
        times_s, lats_deg, lons_deg = _columns(track)
        end = track.poses[-1]
        beyond = np.maximum(self.times_s - track.end_s, 0.0) * end.speed_mps * direction(end.heading_deg)
        points: Points = np.interp(self.times_s, times_s, self.level(lats_deg, lons_deg)) + beyond
        return points

    def is_clear(self, track: Track, margin: float, stands_on: bool) -> bool:
        for row, step in self._conflicts(track, margin):
            if not (
                stands_on and step * self.step_s > self._own.scale.stand_on_s and self._has_right_of_way(row)
            ):
                return False
        return True

    def is_safe(self, evasion: Track, until_s: float) -> bool:
        planned_s = until_s + self.step_s * STEPS / 2
        return not self.runs_aground(evasion, planned_s) and not self._conflicts(evasion, 1.0, planned_s)

    def widest_berth_m(self, track: Track) -> float:
        rows = [row for row, _ in self._conflicts(track, RESUME_MARGIN)]
        return float(self.contacts.berths_m[rows].max(initial=self._own.chart.size_m))

    def meets(self, track: Track) -> bool:
        """Whether it is a unit under way, head-on or crossing, that is in the way."""
        for row, _ in self._conflicts(track, RESUME_MARGIN):
            run = self.contacts.points[row, 1] - self.contacts.points[row, 0]
            off = abs(wrap_deg(degrees(cmath.phase(run)) - self.pose.heading_deg))
            if abs(run) > 0.5 * self.step_s and off > 45.0 and not self._mates[row]:
                return True
        return False

    def runs_aground(self, track: Track, until_s: float = inf) -> bool:
        count = int(np.searchsorted(self.times_s[: STEPS + 1], min(until_s, track.end_s))) + 1
        times_s = self.times_s[: min(count, STEPS + 1)].tolist()
        headings = np.radians([track.at(time_s).heading_deg for time_s in times_s])
        return self.aground(self.path(track)[: len(times_s)], np.unwrap(headings)) > 0.0

    def aground(self, path: Points, headings: Floats) -> float:
        """0 if the hull keeps off the land, and more the sooner it does not. It may leave a quay."""
        chart = self._own.chart
        if not chart.is_afloat(self.pose.position):
            return 0.0
        runs_m = np.concatenate([[0.0], np.abs(np.diff(path)).cumsum()])
        at_m = np.linspace(0.0, runs_m[-1], ceil(runs_m[-1] / chart.cell_m) + 1)
        levels = self._levels(np.interp(at_m, runs_m, path), np.interp(at_m, runs_m, headings))
        allowed = max(levels[0], 2) if levels[0] else 0
        for run_m, level in zip(at_m.tolist(), levels, strict=True):
            if level > allowed:
                soon = 1.0 - float(np.searchsorted(runs_m, run_m)) / (STEPS + 1)
                return 0.1 + soon + max(levels) / 4 + levels.count(4) / 4
            allowed *= level > 0
        return 0.0

    def _levels(self, path: Points, headings: Floats) -> list[int]:
        """At each point, the most soundings that are land round the bow, the stern or a side."""
        chart, type_ = self._own.chart, self._own.unit.type
        hull = path + np.array(
            [[type_.length_m / 2], [-type_.length_m / 2], [1j * type_.span_m], [-1j * type_.span_m]]
        ) * np.exp(1j * headings)
        rows, columns = chart.cells(
            self.pose.lat_deg + hull.real / M_PER_DEG, self.pose.lon_deg + hull.imag / self._east_m
        )
        cells = list(
            zip(*(np.floor(each).astype(int).ravel().tolist() for each in (rows, columns)), strict=True)
        )
        known = {cell: chart.corners(*cell) for cell in dict.fromkeys(cells)}
        levels: list[int] = np.array([known[cell] for cell in cells]).reshape(4, -1).max(axis=0).tolist()
        return levels

    def _conflicts(self, track: Track, margin: float, until_s: float = inf) -> list[tuple[int, int]]:
        """The contacts that come too near, each with the step at which it first does."""
        if not self.units:
            return []
        goes_on = margin > 1.0 and track.poses[-1].speed_mps > self.pose.speed_mps / 2
        inside = self.contacts.intrusion(self.path(track)[: STEPS + 1], margin, goes_on) > 0.0
        inside[:, self.times_s[1 : STEPS + 1] > until_s] = False
        if track.poses[-1].speed_mps:
            inside[np.ix_(self._mates, self.times_s[1 : STEPS + 1] > track.end_s)] = False
        return [(row, int(inside[row].argmax())) for row in np.flatnonzero(inside.any(axis=1)).tolist()]

    def _mates_berth_m(self, other: Vehicle) -> float:
        """Those that sail in company keep less, and never more than their stations are apart."""
        unit, stations = self._own.unit, self._own.traffic.stations
        apart_m = [MATES_BERTH * (size_m(unit.type) + size_m(other.type)) / 2]
        for one, two in ((unit, other), (other, unit)):
            if one in stations and stations[one].leader is two:
                apart_m.append(0.85 * abs(stations[one].place))
        if unit.group and unit.group is other.group:
            apart_m.append(0.85 * abs(complex(*slot(unit.options, 1, unit.type)[:2])))
        return min(apart_m)

    def _has_right_of_way(self, row: int) -> bool:
        """Over its juniors, one that overtakes it, and one that crosses from its port side."""
        there, onward = self.contacts.points[row, :2].tolist()
        unit, other = self._own.unit, self.units[row]
        if abs(onward - there) < 0.5 * self.step_s:
            return False
        if self._mates[row]:
            return self._seniority(unit) < self._seniority(other)
        bearing = cmath.phase(there / direction(self.pose.heading_deg))
        overtakes = abs(cmath.phase(-there / (onward - there))) > ABAFT
        return not overtakes and (abs(bearing) > ABAFT or bearing < -0.1)

    def _seniority(self, unit: Vehicle) -> tuple[float, str]:
        station = self._own.traffic.stations.get(unit)
        return abs(station.place) if station else -1.0, unit.id


@lru_cache(maxsize=4096)
def _columns(track: Track) -> tuple[Floats, Floats, Floats]:
    lats_deg, lons_deg = np.array([pose[:2] for pose in track.poses]).T
    return np.array(track.times_s, float), lats_deg, lons_deg
