"""A ship's watch: it lets the task's track stand while that is safe, and else steers clear of ships and land.

Ships read each other's published tracks, so one that has given way leaves the other nothing to do.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import inf

import numpy as np

from fgai.motion.formation import size_m
from fgai.motion.pilot import Manoeuvre, Pilot
from fgai.motion.plan import Plan
from fgai.motion.sea.chart import Chart
from fgai.motion.sea.detour import way_round
from fgai.motion.sea.evasion import STEPS, Points, Wish, evade
from fgai.motion.sea.own_ship import OwnShip
from fgai.motion.sea.view import ALONE_LOOK_S, LOOK_S, RESUME_MARGIN, UNKNOWN_LOOK_S, View
from fgai.world.entity import Vehicle
from fgai.world.geodesy import LatLon, distance_m
from fgai.world.track import Track
from fgai.world.world import World

PORT_COST, PORT_HABIT = 0.4, 0.02
WAITING_S = 60.0  # standing still for this long costs as much as making no way at all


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


class Watch(OwnShip):
    def __init__(self, world: World, ship: Vehicle) -> None:
        super().__init__(world, ship)
        self.look_s = -inf
        self.evading = False
        self.settling = False  # it has given up getting nearer to where it was to stop
        self.near_m = 4 * self.limits.min_radius_m + 6 * size_m(ship.type) + 500.0
        self.hindered_s = 0.0  # for how long it has been kept from a place of rest that is near
        self._still_s = 0.0  # for how long it has been kept standing
        self._looked_s = world.now_s
        self._sounded: Track | None = None  # the last track that was checked for land
        self._sound_s = -inf
        self._detour: list[LatLon] = []

    @property
    def patience_s(self) -> float:
        """Twice the time to sail across what is near, and to stop."""
        limits = self.limits
        return 2 * self.near_m / limits.cruise_mps + limits.cruise_mps / limits.deceleration_mps2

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
        view = View(self, pose, speed_mps)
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

    def _evade(self, view: View, wish: Wish) -> None:
        ship, now_s = self.ship, self.world.now_s
        assert ship.track

        def manoeuvre(pilot: Pilot) -> Manoeuvre:
            yield from evasion.sail(pilot)

        plan = Plan(ship, self.world.ground, now_s, manoeuvre)
        evasion = evade(plan.pilot, view.step_s, wish, view.contacts, view.aground)
        track = plan.renew(ship.track, now_s)
        self.sea.evasions[ship] = track, now_s + min(evasion.hold_s, view.step_s * STEPS / 2)
        ship.move(track)

    def _way_to(self, view: View, goal: LatLon | None, speed_mps: float) -> Points | None:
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
