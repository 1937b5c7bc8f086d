"""Keeping a place beside another entity, or beside the user's aircraft."""

import math
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from typing import Annotated

from pydantic import Field

from fgai.behaviours.piloting.under_control import handed_over
from fgai.behaviours.underway.air_stations import air_station, wings
from fgai.behaviours.underway.convoy import keep_in_column
from fgai.behaviours.underway.wingman import Wingman
from fgai.motion.configuration import configure_for_flight
from fgai.motion.forecast import Forecast
from fgai.motion.formation import Slot, Station, slot
from fgai.motion.keeping_clear.watch import Watch, watch_of
from fgai.tasks.context import Context
from fgai.tasks.job import Steps, Wake
from fgai.tasks.task import Task
from fgai.world.entity import Entity, Group, Vehicle
from fgai.world.errors import FgaiError
from fgai.world.track import Pose, Track
from fgai.world.world import USER

USER_PLAN_S = 40
LOOK_S = 1.0  # between looks at the user's aircraft, and for terrain that was unknown
USER_TRUST_S = 2.0  # how far ahead a new guess at the user's path is compared with the old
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
    is_exact: bool = Field(default=False, repr=False)  # the place is its own, whoever else follows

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
        with ExitStack() as claims, ExitStack() as station:
            unit, watch = context.entity, None
            if not unit.type.flies:
                watch = claims.enter_context(watch_of(context.manager.surface_traffic, unit, self.may_touch))
            new_wingman = partial(self._wingman, context, watch, station)
            if self.target.casefold() == USER:
                yield from self._follow_user(context, new_wingman)
            else:
                yield from self._follow_entity(context, context.world.find(self.target), watch, new_wingman)

    def _wingman(
        self, context: Context, watch: Watch | None, station: ExitStack, leader: Entity | None
    ) -> Wingman:
        """An aircraft's place is its own until `station` is closed."""
        unit, place, target = (
            context.entity,
            self._slot(context.entity, leader),
            leader.id if leader else USER,
        )
        if watch:
            return Wingman(context.world, unit, leader, place, self.rank, watch)
        station.close()
        is_mate = unit.group is not None and leader in unit.group.units
        earlier = sum(len(wings(each)) for each in context.manager.followers.get(target, ()))
        place = station.enter_context(
            air_station(context.manager, target, unit, place, self.is_exact or is_mate)
        )
        wingman = Wingman(
            context.world, unit, leader, place, self.rank if is_mate else max(self.rank, 1 + earlier)
        )
        wingman.company = context.manager.followers[target]
        return wingman

    def _follow_user(self, context: Context, new_wingman: Callable[[None], Wingman]) -> Steps:
        world = context.world
        if world.user is None:
            world.emit(context.entity, "waiting", reason="there is no user's aircraft to follow yet")
        while (seen := world.user) is None:
            yield world.now_s + LOOK_S
        wingman = new_wingman(None)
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

    def _follow_entity(
        self, context: Context, target: Entity, watch: Watch | None, new_wingman: Callable[[Entity], Wingman]
    ) -> Steps:
        world, unit = context.world, context.entity
        wingman: Wingman | None = None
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
                wingman = new_wingman(leader)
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
        rights_m = [
            each.right_m for each in wings(unit)
        ]  # all its formation must pass to one side of the leader
        place = place._replace(
            right_m=place.right_m - (max(rights_m) if place.right_m < 0 else min(rights_m))
        )
        return place._replace(up_m=self.up_m or 0.0)


def place_in_formation(context: Context, unit: Vehicle, leader: Vehicle, rank: int) -> None:
    """Give a new unit its first track, in its slot beside a leader that has just been given one."""
    assert leader.track
    now_s = context.now_s
    wingman = Wingman(context.world, unit, leader, slot(unit.options, rank, unit.type, leader.type), rank)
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
