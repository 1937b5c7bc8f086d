"""A ship's watch: it lets the task's track stand while that is safe, and else steers clear of ships and land.

Ships read each other's published tracks, so one that has given way leaves the other nothing to do.
"""

import cmath
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from math import ceil, cos, degrees, inf, radians

import numpy as np

from fgai.motion.formation import direction, size_m, slot
from fgai.motion.limits import present_limits
from fgai.motion.pilot import Manoeuvre, Pilot
from fgai.motion.plan import SHIP_OVERRUN_S, Plan
from fgai.motion.sea.chart import M_PER_DEG, Chart, Floats
from fgai.motion.sea.detour import way_round
from fgai.motion.sea.evasion import LEAD_STEPS, STEPS, Contacts, Points, Wish, evade
from fgai.world.entity import Entity, Vehicle
from fgai.world.geodesy import LatLon, distance_m, wrap_deg
from fgai.world.track import Pose, Track
from fgai.world.world import World

BERTH, BERTH_M, MATES_BERTH = 1.5, 20.0, 1.1  # in distances at which two could touch
LOOK_S, ALONE_LOOK_S, UNKNOWN_LOOK_S = 10.0, 30.0, 2.0
LEAST_HORIZON_S, HORIZON_TURNS = 120.0, 3.5
FASTEST_MPS = 16.0  # of the others
RESUME_MARGIN = 1.08
STAND_ON_S = 80.0  # a ship with the right of way acts only this late
ABAFT = radians(112.5)  # from further aft, a ship is overtaking
PORT_COST, PORT_HABIT = 0.4, 0.02
WAITING_S = 60.0  # standing still for this long costs as much as making no way at all


def berth_m(ship: Vehicle, other: Vehicle) -> float:
    """The distance that strangers keep between their middles."""
    return BERTH * (size_m(ship.type) + size_m(other.type)) / 2 + BERTH_M


@contextmanager
def watch_of(world: World, ship: Vehicle, may_touch: str | None = None) -> Iterator["Watch"]:
    """For the length of a task, after which all that it has claimed is free again."""
    sea = world.ground.sea
    sea.file(ship, world.now_s)
    sea.release(ship)
    sea.watches[ship] = watch = Watch(world, ship)
    if may_touch:
        sea.may_touch[ship] = may_touch.casefold()
    try:
        yield watch
    finally:
        if sea.watches.get(ship) is watch:  # the next task may have begun already
            sea.release(ship)


class Watch:
    def __init__(self, world: World, ship: Vehicle) -> None:
        self.world, self.ship, self.sea = world, ship, world.ground.sea
        self.limits = present_limits(ship)
        self.look_s = -inf
        self.evading = False
        self.settling = False  # it has given up getting nearer to where it was to stop
        self.chart = Chart(world.ground, ship.type, self.pose.position)
        self.near_m = 4 * self.limits.min_radius_m + 6 * size_m(ship.type) + 500.0
        self.hindered_s = 0.0  # for how long it has been kept from a place of rest that is near
        self._still_s = 0.0  # for how long it has been kept standing
        self._looked_s = world.now_s
        self._sounded: Track | None = None  # the last track that was checked for land
        self._sound_s = -inf
        self._detour: list[LatLon] = []

    @property
    def pose(self) -> Pose:
        assert self.ship.track
        return self.ship.track.at(self.world.now_s)

    @property
    def patience_s(self) -> float:
        """Twice the time to sail across what is near, and to stop."""
        limits = self.limits
        return 2 * self.near_m / limits.cruise_mps + limits.cruise_mps / limits.deceleration_mps2

    def others(self, place: LatLon, reach_m: float) -> Iterator[Vehicle]:
        """The ships there that it keeps clear of."""
        self.sea.refresh(lambda: self.world.all(Vehicle), self.world.now_s)
        for other in self.sea.near(place, reach_m):
            exempt = self.may_touch(self.ship, other) or self.may_touch(other, self.ship)
            if other is not self.ship and not exempt and self.world.holds(other):
                yield other

    def may_touch(self, ship: Vehicle, other: Vehicle) -> bool:
        name = self.sea.may_touch.get(ship)
        return bool(name) and name in (other.id.casefold(), other.group and other.group.id.casefold())

    def steer(self, wanted: Track, goal: Callable[[], LatLon | None] = lambda: None) -> bool:
        """Publish `wanted` and give True, or else evade. Land between it and `goal` is sailed round."""
        ship, now_s, pose = self.ship, self.world.now_s, self.pose
        since_s, self._looked_s = now_s - self._looked_s, now_s
        self.chart = Chart(self.world.ground, ship.type, pose.position)
        rests = not wanted.poses[-1].speed_mps
        if rests and not pose.speed_mps and distance_m(wanted.poses[-1].position, pose.position) < 0.1:
            self.look_s = now_s + ALONE_LOOK_S
            return self._take(wanted)
        speed_mps = max(each.speed_mps for each in wanted.poses)
        view = _View(self, pose, speed_mps)
        evasion, until_s = self.sea.evasions.get(ship, (None, 0.0))
        was_evading = evasion is ship.track
        ashore = False
        if wanted is not self._sounded or now_s >= self._sound_s:
            ashore = view.runs_aground(wanted) or self._is_cut_off(goal)
            self._sounded, self._sound_s = wanted, now_s + (0.0 if self.chart.unknown else ALONE_LOOK_S)
        clear = not ashore and view.is_clear(wanted, RESUME_MARGIN if was_evading else 1.0, not was_evading)
        self.look_s = now_s + (LOOK_S if view.ships or not clear else ALONE_LOOK_S)
        if self.chart.unknown and not self.world.ground.oracle:
            self.look_s = now_s + min(max(UNKNOWN_LOOK_S, 1.5 * since_s), LOOK_S)
        near = rests and distance_m(pose.position, wanted.poses[-1].position) < self.near_m
        if near and self.evading:
            self.hindered_s += since_s
        elif not rests:
            self.hindered_s = 0.0
        self.settling = self.hindered_s > 2 * self.patience_s
        if clear and not self.settling:
            self._detour = []
            return self._take(wanted)
        self.evading = True
        self._still_s = self._still_s + since_s if abs(pose.speed_mps) < 0.2 else 0.0
        if evasion and was_evading and now_s < until_s and view.is_safe(evasion, until_s):
            return False
        speed_mps = max(speed_mps, 0.3 * self.limits.cruise_mps)
        way = self._way_to(view, goal(), speed_mps) if ashore else None
        begun = view.path(evasion) if evasion and was_evading else None
        port_cost = PORT_COST if view.meets(wanted) else PORT_HABIT
        waiting_cost = -10.0 if self.settling else self._still_s / WAITING_S
        self._evade(
            view,
            Wish(
                view.path(wanted) if way is None else way,
                begun,
                speed_mps,
                view.widest_berth_m(wanted),
                port_cost,
                waiting_cost,
            ),
        )
        return False

    def _is_cut_off(self, goal: Callable[[], LatLon | None]) -> bool:
        """Once it has begun to go round land, it goes on until the goal is in the open."""
        if not self._detour or not (place := goal()) or not (place := self.chart.nearest_water(place)):
            return False
        return not self.chart.is_open(self.pose.position, place)

    def _take(self, wanted: Track) -> bool:
        self.evading, self._still_s = False, 0.0
        if wanted is not self.ship.track:
            self.ship.move(wanted)
        return True

    def _evade(self, view: "_View", wish: Wish) -> None:
        ship, now_s = self.ship, self.world.now_s
        assert ship.track

        def manoeuvre(pilot: Pilot) -> Manoeuvre:
            yield from evasion.sail(pilot)

        plan = Plan(ship, self.world.ground, now_s, manoeuvre)
        evasion = evade(plan.pilot, view.step_s, wish, view.contacts, view.aground)
        track = plan.renew(ship.track, now_s)
        self.sea.evasions[ship] = track, now_s + min(evasion.hold_s, view.step_s * STEPS / 2)
        ship.move(track)

    def _way_to(self, view: "_View", goal: LatLon | None, speed_mps: float) -> Points | None:
        """Round the land, if there is any in between."""
        chart, here, detour = self.chart, view.pose.position, self._detour
        if goal is None or (goal := chart.nearest_water(goal)) is None:
            return None
        while detour and (
            distance_m(here, detour[0]) < self.limits.min_radius_m + chart.size_m
            or chart.is_open(here, [*detour, goal][1])
        ):
            del detour[0]
        points = [here, *detour, goal]
        if not all(map(chart.is_open, points, points[1:])):
            detour[:] = way_round(chart, here, goal, self.limits.min_radius_m) or []
        corners = view.level(*np.array([here, *detour, goal]).T)
        runs_m = np.concatenate([[0.0], np.abs(np.diff(corners)).cumsum()])
        way: Points = np.interp((view.times_s - view.times_s[0]) * speed_mps, runs_m, corners)
        return way

    def flagship(self, ship: Entity) -> Entity:
        """The one at the head of those that it follows."""
        for _ in range(4):
            if not isinstance(ship, Vehicle):
                break
            if post := self.sea.posts.get(ship):
                ship = post.leader
            elif ship.group and not ship.independent:
                ship = next(unit for unit in ship.group.units if not unit.independent)
        return ship


class _View:
    """What a ship sees at one look, in a plane about itself."""

    def __init__(self, watch: Watch, pose: Pose, speed_mps: float) -> None:
        self._watch, self.pose, ship = watch, pose, watch.ship
        turn_m = HORIZON_TURNS * (watch.limits.min_radius_m + size_m(ship.type))
        horizon_s = min(max(turn_m / max(speed_mps, 0.1), LEAST_HORIZON_S), SHIP_OVERRUN_S - ALONE_LOOK_S)
        self.step_s = ceil(horizon_s / STEPS)
        self.times_s = watch.world.now_s + self.step_s * np.arange(STEPS + LEAD_STEPS + 1.0)
        self._east_m = M_PER_DEG * max(cos(radians(pose.lat_deg)), 0.001)
        flagship, posts = watch.flagship(ship), watch.sea.posts
        self.ships = [
            other
            for other in watch.others(pose.position, (speed_mps + FASTEST_MPS) * horizon_s)
            # Its followers keep out of its way: if it gave way to them, they would only follow.
            if not (
                other in posts
                and posts[other].leader is ship
                and other.track
                and other.track.at(watch.world.now_s).speed_mps > 0.5
            )
        ]
        points = np.zeros((len(self.ships), STEPS + 1), complex)
        self.contacts = Contacts(points, np.zeros((len(self.ships), STEPS)))
        self._mates = np.zeros(len(self.ships), bool)
        for row, other in enumerate(self.ships):
            assert other.track
            points[row] = self.path(other.track)[: STEPS + 1]
            self._mates[row] = mate = watch.flagship(other) is flagship
            self.contacts.berths_m[row] = self._mates_berth_m(other) if mate else berth_m(ship, other)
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
            if not (stands_on and step * self.step_s > STAND_ON_S and self._has_right_of_way(row)):
                return False
        return True

    def is_safe(self, evasion: Track, until_s: float) -> bool:
        planned_s = until_s + self.step_s * STEPS / 2
        return not self.runs_aground(evasion, planned_s) and not self._conflicts(evasion, 1.0, planned_s)

    def widest_berth_m(self, track: Track) -> float:
        rows = [row for row, _ in self._conflicts(track, RESUME_MARGIN)]
        return float(self.contacts.berths_m[rows].max(initial=self._watch.chart.size_m))

    def meets(self, track: Track) -> bool:
        """Whether it is a ship under way, head-on or crossing, that is in the way."""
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
        chart = self._watch.chart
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
        chart, type_ = self._watch.chart, self._watch.ship.type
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
        if not self.ships:
            return []
        goes_on = margin > 1.0 and track.poses[-1].speed_mps > self.pose.speed_mps / 2
        inside = self.contacts.intrusion(self.path(track)[: STEPS + 1], margin, goes_on) > 0.0
        inside[:, self.times_s[1 : STEPS + 1] > until_s] = False
        if track.poses[-1].speed_mps:
            inside[np.ix_(self._mates, self.times_s[1 : STEPS + 1] > track.end_s)] = False
        return [(row, int(inside[row].argmax())) for row in np.flatnonzero(inside.any(axis=1)).tolist()]

    def _mates_berth_m(self, other: Vehicle) -> float:
        """Those that sail in company keep less, and never more than their stations are apart."""
        ship, posts = self._watch.ship, self._watch.sea.posts
        apart_m = [MATES_BERTH * (size_m(ship.type) + size_m(other.type)) / 2]
        for one, two in ((ship, other), (other, ship)):
            if one in posts and posts[one].leader is two:
                apart_m.append(0.85 * abs(posts[one].place))
        if ship.group and ship.group is other.group:
            apart_m.append(0.85 * abs(complex(*slot(ship.options, 1, ship.type)[:2])))
        return min(apart_m)

    def _has_right_of_way(self, row: int) -> bool:
        """Over its juniors, one that overtakes it, and one that crosses from its port side."""
        there, onward = self.contacts.points[row, :2].tolist()
        ship, other = self._watch.ship, self.ships[row]
        if abs(onward - there) < 0.5 * self.step_s:
            return False
        if self._mates[row]:
            return self._seniority(ship) < self._seniority(other)
        bearing = cmath.phase(there / direction(self.pose.heading_deg))
        overtakes = abs(cmath.phase(-there / (onward - there))) > ABAFT
        return not overtakes and (abs(bearing) > ABAFT or bearing < -0.1)

    def _seniority(self, ship: Vehicle) -> tuple[float, str]:
        post = self._watch.sea.posts.get(ship)
        return abs(post.place) if post else -1.0, ship.id


@lru_cache(maxsize=4096)
def _columns(track: Track) -> tuple[Floats, Floats, Floats]:
    lats_deg, lons_deg = np.array([pose[:2] for pose in track.poses]).T
    return np.array(track.times_s, float), lats_deg, lons_deg
