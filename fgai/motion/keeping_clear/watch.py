"""A ship's watch: it lets the task's track stand while that is safe, and else steers clear.

Units read each other's published tracks, so one that has given way leaves the other nothing to do.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import inf

import numpy as np

from fgai.motion.formation import size_m
from fgai.motion.keeping_clear.evasion import STEPS, Points, Wish, evade
from fgai.motion.keeping_clear.own_unit import OwnUnit
from fgai.motion.keeping_clear.surface_traffic import SurfaceTraffic
from fgai.motion.keeping_clear.view import RESUME_MARGIN, View
from fgai.motion.pilot import Manoeuvre, Pilot
from fgai.motion.sea.chart import chart_for
from fgai.motion.sea.detour import way_round
from fgai.motion.surface_plan import SurfacePlan
from fgai.world.entity import Vehicle
from fgai.world.geodesy import LatLon, distance_m
from fgai.world.track import Track

PORT_COST, PORT_HABIT = 0.4, 0.02
UNKNOWN_LOOK_S = 2.0  # while soundings are awaited


@contextmanager
def watch_of(traffic: SurfaceTraffic, unit: Vehicle, may_touch: str | None = None) -> Iterator["Watch"]:
    """For the length of a task, after which all that it has claimed is free again."""
    traffic.file(unit)
    traffic.release(unit)
    traffic.watches[unit] = watch = Watch(traffic, unit)
    if may_touch:
        traffic.may_touch[unit] = may_touch.casefold()
    try:
        yield watch
    finally:
        if traffic.watches.get(unit) is watch:  # the next task may have begun already
            traffic.release(unit)


class Watch(OwnUnit):
    def __init__(self, traffic: SurfaceTraffic, unit: Vehicle) -> None:
        super().__init__(traffic, unit)
        self.look_s = -inf
        self.evading = False
        self.settling = False  # it has given up getting nearer to where it was to stop
        self.near_m = 4 * self.limits.min_radius_m + 6 * size_m(unit.type) + self.scale.near_m
        self.hindered_s = 0.0  # for how long it has been kept from a place of rest that is near
        self._still_s = 0.0  # for how long it has been kept standing
        self._looked_s = self.world.now_s
        self._sounded: Track | None = None  # the last track that was checked for land
        self._sound_s = -inf
        self._detour: list[LatLon] = []

    @property
    def patience_s(self) -> float:
        """Twice the time to sail across what is near, and to stop."""
        limits = self.limits
        return 2 * self.near_m / limits.cruise_mps + limits.cruise_mps / limits.deceleration_mps2

    def restart(self) -> None:
        """After something else has moved the unit: what hindered it before counts no more."""
        self.evading, self.hindered_s, self._still_s, self._looked_s = False, 0.0, 0.0, self.world.now_s

    def steer(self, wanted: Track, goal: Callable[[], LatLon | None] = lambda: None) -> bool:
        """Publish `wanted` and give True, or else evade. Land between it and `goal` is sailed round."""
        unit, now_s, pose = self.unit, self.world.now_s, self.pose
        since_s, self._looked_s = now_s - self._looked_s, now_s
        self.chart = chart_for(self.world.ground, unit.type, pose.position)
        rests = not wanted.poses[-1].speed_mps
        if rests and not pose.speed_mps and distance_m(wanted.poses[-1].position, pose.position) < 0.1:
            self.look_s = now_s + self.scale.alone_look_s
            return self._take(wanted)
        speed_mps = max(each.speed_mps for each in wanted.poses)
        view = View(self, pose, speed_mps)
        evasion, until_s = self.traffic.evasions.get(unit, (None, 0.0))
        was_evading = evasion is unit.track
        ashore = False
        if wanted is not self._sounded or now_s >= self._sound_s:
            ashore = view.runs_aground(wanted) or self._is_cut_off(goal)
            self._sounded, self._sound_s = (
                wanted,
                now_s + (0.0 if self.chart.unknown else self.scale.alone_look_s),
            )
        clear = not ashore and view.is_clear(wanted, RESUME_MARGIN if was_evading else 1.0, not was_evading)
        self.look_s = now_s + (self.scale.look_s if view.units or not clear else self.scale.alone_look_s)
        if self.chart.unknown and not self.world.ground.oracle:
            self.look_s = now_s + min(max(UNKNOWN_LOOK_S, 1.5 * since_s), self.scale.look_s)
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
        # A vehicle's track may double back within the horizon, and an evasion would cut that corner.
        is_driving = unit.type.category == "vehicle" and unit not in self.traffic.stations
        way = self._way_to(view, goal(), speed_mps) if ashore or is_driving else None
        begun = view.path(evasion) if evasion and was_evading else None
        port_cost = PORT_COST if view.meets(wanted) else PORT_HABIT
        waiting_cost = -10.0 if self.settling else self._still_s / self.scale.waiting_s
        self._evade(
            view,
            Wish(
                view.path(wanted) if way is None else way,
                begun,
                speed_mps,
                view.widest_berth_m(wanted) * self.scale.sidestep,
                port_cost,
                waiting_cost,
            ),
        )
        return False

    def _is_cut_off(self, goal: Callable[[], LatLon | None]) -> bool:
        """Once it has begun to go round land, it goes on until the goal is in the open."""
        if not self._detour or not (place := goal()) or not (place := self.chart.nearest_room(place)):
            return False
        return not self.chart.is_open(self.pose.position, place)

    def _take(self, wanted: Track) -> bool:
        self.evading, self._still_s = False, 0.0
        if wanted is not self.unit.track:
            self.unit.move(wanted)
        return True

    def _evade(self, view: View, wish: Wish) -> None:
        unit, now_s = self.unit, self.world.now_s
        assert unit.track

        def manoeuvre(pilot: Pilot) -> Manoeuvre:
            yield from evasion.sail(pilot)

        plan = SurfacePlan(unit, self.world.ground, now_s, manoeuvre)
        evasion = evade(plan.pilot, view.step_s, wish, view.contacts, view.aground)
        track = plan.renew(unit.track, now_s)
        self.traffic.evasions[unit] = track, now_s + min(evasion.hold_s, view.step_s * STEPS / 2)
        unit.move(track)

    def _way_to(self, view: View, goal: LatLon | None, speed_mps: float) -> Points | None:
        """Round the land, if there is any in between."""
        chart, here, detour = self.chart, view.pose.position, self._detour
        if goal is None or (goal := chart.nearest_room(goal)) is None:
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
