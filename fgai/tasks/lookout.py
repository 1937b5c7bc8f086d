"""Watches the world for all scenery objects at once, so that those with nothing to do cost nothing."""

import math
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from fgai.geometry.index import SpatialIndex
from fgai.scenery.objects import SceneryObject
from fgai.world.clock import DAY_S, Clock
from fgai.world.entity import Entity, Vehicle
from fgai.world.geodesy import MPS_PER_KT, Point, at_sea_level
from fgai.world.track import Pose, Track
from fgai.world.world import USER, World

LOOK_S = 1.0
TIME_OF_DAY = "/sim/time/utc/day-seconds"
TIME_PATIENCE_S = 3.0  # with no answer by then, there is no simulator
FASTEST_MPS = 30.0  # what approaches faster is noticed late
LONGEST_M = 400.0
CELL_M = 250.0  # what stays in one cell is compared with the same few objects

Topic = tuple[str, Any]  # a "flag", "property" or "entity" and its name, or "hours" and their span


class Beat(NamedTuple):
    """A circle about an object, in which one kind of traffic matters, now or up to `ahead_s` from now."""

    who: str  # user, aircraft, ship or vehicle
    radius_m: float
    ahead_s: float
    below_m: float = math.inf  # above sea level
    by_name: bool = False  # `who` is an entity's name instead

    @property
    def reach_m(self) -> float:
        return self.radius_m + LONGEST_M / 2 + 2 * CELL_M + (self.ahead_s + 2) * FASTEST_MPS


class Sighting(NamedTuple):
    kind: str
    pose: Pose
    top_mps: float = 0.0  # over its plan
    track: Track | None = None
    length_m: float = 0.0
    width_m: float = 0.0


class _Post(NamedTuple):
    object: SceneryObject
    centre: Point
    beat: Beat

    def is_reached(self, point: Point, size_m: float, speed_mps: float) -> bool:
        return (
            math.dist(point, self.centre) <= self.beat.radius_m + size_m + (self.beat.ahead_s + 2) * speed_mps
        )


class Lookout:
    """It fires an object's `stirred` when a topic of its changes, and while something moves in its beats."""

    def __init__(self, world: World) -> None:
        self.next_s = math.inf
        self._world = world
        self._vehicles: dict[Vehicle, None] = {}
        self._clock = Clock()
        self._asked_time_s: float | None = None
        self._enlisted: dict[SceneryObject, tuple[list[Topic], list[_Post]]] = {}
        self._readers: dict[Topic, dict[SceneryObject, None]] = {}
        self._values: dict[Topic, object] = {}
        self._indexes: dict[tuple[str, bool], SpatialIndex[_Post]] = {}
        self._shortlists: dict[object, list[_Post]] = {}
        self._near: dict[SceneryObject, dict[Sighting, None]] = {}

    def greet(self, entity: Entity) -> None:
        if isinstance(entity, Vehicle):
            self._vehicles[entity] = None
            if self._clock == Clock():
                self._clock = entity.clock

    def forget(self, entity: Entity) -> None:
        if isinstance(entity, Vehicle):
            self._vehicles.pop(entity, None)

    def enlist(self, watcher: SceneryObject, topics: Iterable[Topic], beats: Iterable[Beat]) -> None:
        """Raises FgaiError if too many properties are watched."""
        values = {topic: self.read(topic) for topic in topics}
        centre = at_sea_level(watcher.placement.pose.position)
        posts = [_Post(watcher, centre, beat) for beat in dict.fromkeys(beats)]
        self._shortlists.clear()
        self._enlisted[watcher] = list(values), posts
        for topic, value in values.items():
            self._readers.setdefault(topic, {})[watcher] = None
            self._values.setdefault(topic, value)
        for post in posts:
            key = post.beat.who, post.beat.by_name
            self._indexes.setdefault(key, SpatialIndex()).add(post, centre, post.beat.reach_m)
        if values or posts:
            self.next_s = min(self.next_s, self._world.now_s)

    def dismiss(self, watcher: SceneryObject) -> None:
        topics, posts = self._enlisted.pop(watcher, ([], []))
        self._near.pop(watcher, None)
        self._shortlists.clear()
        for topic in topics:
            del self._readers[topic][watcher]
            if not self._readers[topic]:
                del self._readers[topic], self._values[topic]
        for post in posts:
            key = post.beat.who, post.beat.by_name
            self._indexes[key].remove(post)
            if not self._indexes[key]:
                del self._indexes[key]

    def near(self, watcher: SceneryObject) -> Iterable[Sighting]:
        return self._near.get(watcher, ())

    def read(self, topic: Topic) -> object:
        kind, subject = topic
        if kind == "flag":
            return self._world.flags.get(subject)
        if kind == "property":
            return self._world.properties.read(subject)
        if kind == "entity":
            return self._world.pose_of(subject) is not None
        (from_s, until_s), time_s = subject, self._time_of_day_s()
        return time_s is not None and (time_s - from_s) % DAY_S < ((until_s - from_s) % DAY_S or DAY_S)

    def look(self) -> None:
        for topic, readers in self._readers.items():
            if (value := self.read(topic)) != self._values[topic]:
                self._values[topic] = value
                for reader in readers:
                    reader.stirred.fire()
        before, self._near = self._near, {}
        known, self._shortlists = self._shortlists, {}
        for index, seen in self._sightings():
            point, size_m = at_sea_level(seen.pose.position), (seen.length_m + seen.width_m) / 2 + 1.0
            speed_mps = min(5 * math.ceil(seen.top_mps / 5), FASTEST_MPS)
            key = (index, size_m, speed_mps, *(x // CELL_M for x in point))
            if key not in known:
                known[key] = [
                    p for p in index.within(point) if p.is_reached(point, size_m + 2 * CELL_M, speed_mps)
                ]
            self._shortlists[key] = known[key]
            lowest_m = min(seen.pose.alt_m, seen.track.poses[-1].alt_m) if seen.track else seen.pose.alt_m
            for post in known[key]:
                if lowest_m <= post.beat.below_m and post.is_reached(point, size_m, speed_mps):
                    self._near.setdefault(post.object, {})[seen] = None
        for watcher in before | self._near:
            sightings = self._near.get(watcher, {})
            if sightings != before.get(watcher) or any(seen.top_mps for seen in sightings):
                watcher.stirred.fire()
        self.next_s = math.floor(self._world.now_s) + LOOK_S if self._readers or self._indexes else math.inf

    def _sightings(self) -> Iterator[tuple[SpatialIndex[_Post], Sighting]]:
        world = self._world
        for (who, by_name), index in self._indexes.items():
            pose = world.pose_of(who) if by_name or who == USER else None
            if pose and all(map(math.isfinite, pose)):
                yield index, Sighting("" if by_name else USER, pose, abs(pose.speed_mps))
        for vehicle in self._vehicles if self._indexes else ():
            type_, track = vehicle.type, vehicle.track
            kind = "aircraft" if type_.flies else type_.category
            if track and (kind, False) in self._indexes:
                pose = track.at(world.now_s)
                moves = pose.speed_mps or pose[:2] != track.poses[-1][:2]
                top_mps = min(type_.max_speed_kt * MPS_PER_KT, FASTEST_MPS) if moves else 0.0
                seen = Sighting(kind, pose, top_mps, track, type_.length_m, type_.span_m)
                yield self._indexes[kind, False], seen

    def _time_of_day_s(self) -> float | None:
        """The simulator's; with no simulator, the first mission's."""
        now_s, told = self._world.now_s, self._world.properties.read(TIME_OF_DAY)
        if isinstance(told, int | float):
            return told
        if self._asked_time_s is None:
            self._asked_time_s = now_s
        if now_s < self._asked_time_s + TIME_PATIENCE_S:
            return None
        return self._clock.time_of_day_s + now_s - self._clock.world_s
