"""Keeping a place beside another entity, or beside the user's aircraft."""

import math
from collections.abc import Iterable
from contextlib import nullcontext
from functools import partial
from typing import Annotated

from pydantic import Field

from fgai.behaviours.piloting.flying import best_circle, gain_height
from fgai.behaviours.piloting.terrain_events import report_climb
from fgai.behaviours.piloting.under_control import handed_over
from fgai.behaviours.underway.convoy import keep_in_column
from fgai.behaviours.underway.station_keeping import SurfaceStation, claim_station
from fgai.motion.configuration import configure_for_flight
from fgai.motion.following.avoidance import Neighbour
from fgai.motion.following.heights import Heights
from fgai.motion.following.pursuit import Pursuit
from fgai.motion.following.steps import STEP_S
from fgai.motion.forecast import Forecast
from fgai.motion.formation import Slot, Station, coasting, size_m, slot
from fgai.motion.keeping_clear.watch import Watch, watch_of
from fgai.motion.plan import join_s
from fgai.tasks.context import Context
from fgai.tasks.job import Steps, Wake
from fgai.tasks.task import Task
from fgai.world.entity import Entity, Group, Vehicle
from fgai.world.errors import FgaiError
from fgai.world.geodesy import MPS_PER_KT, LatLon, distance_m
from fgai.world.track import Pose, Track
from fgai.world.world import USER, World

PLAN_S, USER_PLAN_S = 90, 40  # the length of a plan; a new one is made when half of it is flown
SHIP_PLAN_S = 300  # for a ship that takes more than a minute to stop
LOOK_S = 1.0  # between looks at the user's aircraft, and for terrain that was unknown
USER_TRUST_S = 2.0  # how far ahead a new guess at the user's path is compared with the old
TOLERANCE_M = 0.5  # a smaller change in a leader's plan is not worth a new track
MAX_PLANS_AT_ONCE = 3  # so that two that follow each other let time pass

Offset = Annotated[float, Field(ge=-50_000, le=50_000)]


class Follow(Task):
    """Join an entity, or `user`, and keep formation with it."""

    type_name = "follow"
    flies_close = True
    performers = (Vehicle,)

    target: str
    forward_m: Offset | None = None
    right_m: Offset | None = None
    up_m: Offset | None = None
    rank: int = Field(default=1, ge=1, le=1000)
    may_touch: str | None = None  # the one entity that a ship or a vehicle does not keep clear of

    def check(self, context: Context[Vehicle]) -> None:
        unit = context.entity
        if unit.track is None:
            raise FgaiError(f'"{unit.id}" is not anywhere yet. Give it a route first.')
        if unit.type.flies and unit.track.at(context.now_s).on_ground:
            raise FgaiError(f'"{unit.id}" is on the ground. Have it take off first.')
        if self.target.casefold() != USER:
            _leader(context, context.world.find(self.target))

    def run(self, context: Context) -> Steps:
        self.check(context)
        yield from handed_over(context)
        configure_for_flight(context.entity, context.now_s, at_once=False)
        on_surface = not context.entity.type.flies
        with (
            watch_of(context.manager.surface_traffic, context.entity, self.may_touch)
            if on_surface
            else nullcontext() as watch
        ):
            if self.target.casefold() == USER:
                yield from self._follow_user(context, watch)
            else:
                yield from self._follow_entity(context, context.world.find(self.target), watch)

    def _follow_user(self, context: Context, watch: Watch | None) -> Steps:
        world = context.world
        if world.user is None:
            world.emit(context.entity, "waiting", reason="there is no user's aircraft to follow yet")
        while (seen := world.user) is None:
            yield world.now_s + LOOK_S
        wingman = _Wingman(world, context.entity, None, self._slot(context.entity, None), self.rank, watch)
        forecast = Forecast(USER_PLAN_S)
        while True:
            yield from keep_in_column(context, None, lambda: world.user, self.rank)
            seen = world.user or seen._replace(speed_mps=0.0)  # it waits where the user was last seen
            track = forecast.update(world.now_s, seen)
            if wingman.is_stale(track, world.now_s + USER_TRUST_S):
                wingman.plan(track, USER_PLAN_S)
                yield from wingman.clear_terrain(context)
            wingman.look()
            yield math.floor(world.now_s) + LOOK_S

    def _follow_entity(self, context: Context, target: Entity, watch: Watch | None) -> Steps:
        world, unit = context.world, context.entity
        wingman: _Wingman | None = None
        planned_s, plans = -math.inf, 0
        while True:
            leader = _leader(context, target)
            signals = [leader.moved, *([target.changed, target.moved] if isinstance(target, Group) else [])]
            if leader.track is None:
                yield Wake(signals=signals)
                continue
            track = unit.track
            look_s = yield from keep_in_column(context, leader, partial(_pose, context, target), self.rank)
            if watch and unit.track is not track:
                watch.restart()
            if wingman is None or wingman.leader is not leader or unit.track is not track:
                wingman = _Wingman(world, unit, leader, self._slot(unit, leader), self.rank, watch)
            if wingman.is_stale(leader.track):
                planned_s, plans = world.now_s, 1 + plans * (planned_s == world.now_s)
                if plans > MAX_PLANS_AT_ONCE:
                    yield world.now_s + LOOK_S
                    continue
                wingman.plan(leader.track, wingman.span_s)
                yield from wingman.clear_terrain(context)
            wingman.look()
            wake_s = min(wingman.due_s, world.now_s + LOOK_S if wingman.unknown else math.inf)
            wake_s = min(wake_s, look_s, watch.look_s if watch else math.inf)
            yield Wake(wake_s, signals + [senior.moved for senior in wingman.seniors()])

    def _slot(self, unit: Vehicle, leader: Entity | None) -> Slot:
        if self.forward_m is not None or self.right_m is not None:
            return Slot(self.forward_m or 0.0, self.right_m or 0.0, self.up_m or 0.0)
        place = slot(unit.options, self.rank, unit.type, leader.type if isinstance(leader, Vehicle) else None)
        if unit.group and (members := unit.group.members())[:1] == [unit]:
            # It brings its own formation along, and all of that must pass to one side of the leader.
            wings_m = [slot(unit.options, rank, unit.type).right_m for rank in range(len(members))]
            inner_m = max(wings_m) if place.right_m < 0 else min(wings_m)
            place = place._replace(right_m=place.right_m - inner_m)
        return place._replace(up_m=self.up_m or 0.0)


def place_in_formation(context: Context, unit: Vehicle, leader: Vehicle, rank: int) -> None:
    """Give a new unit its first track, in its slot beside a leader that has just been given one."""
    assert leader.track
    now_s = context.now_s
    wingman = _Wingman(context.world, unit, leader, slot(unit.options, rank, unit.type, leader.type), rank)
    times_s = [now_s, now_s + 0.1]
    poses = [
        place.leader._replace(
            lat_deg=place.position.lat_deg, lon_deg=place.position.lon_deg, speed_mps=abs(place.velocity)
        )
        for place in Station(wingman.station.slot).places(leader.track, times_s)
    ]
    if poses[0].on_ground or not unit.type.flies:
        poses = [wingman.pursuit.heights.settled(pose, pose.alt_m) for pose in poses]
    if unit.type.flies and poses[0].on_ground:
        unit.move(Track.at_rest(poses[0], now_s))
    else:
        wingman.plan(leader.track, wingman.span_s, Track(times_s, poses))
    if not unit.type.flies:
        context.manager.surface_traffic.file(unit)


def _leader(context: Context, target: Entity) -> Entity:
    if not context.world.holds(target):
        raise FgaiError(f'"{target.id}", which it followed, was removed.')
    leader = target
    if isinstance(target, Group):
        if not target.units:
            raise FgaiError(f'"{target.id}" has no units to follow.')
        leader = (target.members() or target.units)[0]
    if leader is context.entity:
        raise FgaiError(f'"{leader.id}" cannot follow itself. Name another target.')
    return leader


def _pose(context: Context, target: Entity) -> Pose | None:
    track = _leader(context, target).track
    return track.at(context.now_s) if track else None


class _Wingman:
    """Makes a unit's plans, and knows what the last one assumed."""

    def __init__(
        self,
        world: World,
        unit: Vehicle,
        leader: Entity | None,
        place: Slot,
        rank: int,
        watch: Watch | None = None,
    ) -> None:
        self.watch = watch
        self.world, self.unit, self.leader = world, unit, leader
        self.station = (
            SurfaceStation(claim_station(watch, leader, place), watch, rank) if watch else Station(place)
        )
        stopping_s = unit.type.cruise_speed_kt * MPS_PER_KT / unit.type.deceleration_mps2
        self.span_s = SHIP_PLAN_S if unit.type.category == "ship" and stopping_s > 60.0 else PLAN_S
        self._goal: LatLon | None = None
        heights = Heights(unit.type, place.up_m, rank, self._heights_m)
        self.pursuit = Pursuit(unit.type, unit.options.speed_limit_kt, heights)
        self.due_s = -math.inf
        self.unknown: list[LatLon] = []  # terrain that the plan needs before it is due
        self._assumed: dict[Entity | None, Track] = {}

    def seniors(self) -> list[Vehicle]:
        """Those of its group that it gives way to. They do not wait for its plans in turn."""
        units = self.unit.group.units if self.unit.group else [self.unit]
        return [unit for unit in units[: units.index(self.unit)] if unit is not self.leader]

    def is_stale(self, leader_track: Track, until_s: float | None = None) -> bool:
        now_s = self.world.now_s
        if now_s >= self.due_s or (self.unknown and self.world.ground.known_m(self.unknown[:1]) != [None]):
            return True
        if self.watch and self.watch.evading:
            return False
        until_s = until_s or min(self.due_s, now_s + self.span_s) + PLAN_S / 6
        times_s = [now_s + second for second in range(0, math.ceil(until_s - now_s) + 1, 2)]
        if self.due_s == math.inf:  # at rest, with no later look to find that the leader leaves
            times_s.append(max(leader_track.end_s, now_s))
        tracks = {self.leader: leader_track} | {unit: unit.track for unit in self.seniors() if unit.track}
        return any(
            who not in self._assumed or _differ(self._assumed[who], track, times_s)
            for who, track in tracks.items()
        )

    def plan(self, leader_track: Track, span_s: int, start: Track | None = None) -> None:
        unit, now_s = self.unit, self.world.now_s
        old = start or unit.track
        assert old
        self._assumed = {self.leader: leader_track}
        traffic = [Neighbour(leader_track, self._touch_m(self.leader), leads=True)]
        if self.watch and isinstance(self.leader, Vehicle) and self.watch.may_touch(unit, self.leader):
            traffic = [Neighbour(leader_track, 0.0, leads=True)]
        for other in unit.group.units if unit.group else ():
            if other.track and other is not unit and other is not self.leader:
                self._assumed[other] = other.track
                traffic.append(Neighbour(other.track, self._touch_m(other)))
        start_s = join_s(old, now_s)
        times_s = [start_s + step * STEP_S for step in range(round(span_s / STEP_S) + 1)]
        self.unknown = []
        places = self.station.places(leader_track, times_s)
        track = self.pursuit.plan(old, times_s, places, traffic)
        settled = track.end_s < times_s[-1] and all(
            (
                other.track.end_s < times_s[-1]
                or (self.watch and other.track.at(times_s[-1]) == other.track.poses[-1])
            )
            and not other.track.poses[-1].speed_mps
            for other in traffic
        )
        self.due_s = math.inf if settled else now_s + span_s / 2
        reach_m = max(pose.speed_mps for pose in track.poses) * span_s / 2 + 200.0
        here = track.at(now_s).position
        self.unknown = [point for point in self.unknown[:1] if settled or distance_m(here, point) < reach_m]
        if self.watch:
            self._goal = places[len(places) // 3].position
            self._steer(self.watch, track)
        else:
            unit.move(track)

    def clear_terrain(self, context: Context) -> Steps:
        """Report a hill in its last plan, and circle first if that is too steep. It then plans anew."""
        if (obstacle := self.pursuit.heights.obstacle) is None:
            return
        if not obstacle.shortfall_m:
            return report_climb(context, obstacle, circling=False)
        circle = yield from best_circle(context, obstacle)
        if not circle.obstacle or circle.obstacle.shortfall_m < obstacle.shortfall_m:
            yield from gain_height(context, circle, obstacle)
        self.due_s = self.world.now_s

    def look(self) -> None:
        """A ship or a vehicle looks out between its plans, too."""
        if self.watch and self.unit.track and self.world.now_s >= self.watch.look_s:
            self._steer(self.watch, self.unit.track)

    def _steer(self, watch: Watch, track: Track) -> None:
        if not watch.steer(track, lambda: self._goal):
            self.due_s = watch.look_s

    def _touch_m(self, other: Entity | None) -> float:
        return (
            size_m(self.unit.type) + size_m(other.type if isinstance(other, Vehicle) else self.unit.type)
        ) / 2

    def _heights_m(self, points: list[LatLon]) -> list[float | None]:
        heights = self.world.ground.known_m(points)
        self.unknown += [point for point, height in zip(points, heights, strict=True) if height is None]
        return heights


def _differ(old: Track, new: Track, times_s: Iterable[float]) -> bool:
    return old is not new and any(
        math.hypot(distance_m(a.position, b.position), a.alt_m - b.alt_m) > TOLERANCE_M
        or a.on_ground != b.on_ground
        for a, b in ((coasting(old, time_s), coasting(new, time_s)) for time_s in times_s)
    )
