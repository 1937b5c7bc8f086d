"""Plans a follower's way to its place, and along with its leader."""

import math
from collections.abc import Iterable

from fgai.behaviours.piloting.flying import best_circle, gain_height
from fgai.behaviours.piloting.terrain_events import report_climb
from fgai.behaviours.underway.station_keeping import SurfaceStation, claim_station
from fgai.motion.following.avoidance import Neighbour
from fgai.motion.following.heights import Heights
from fgai.motion.following.pursuit import Pursuit
from fgai.motion.following.steps import STEP_S
from fgai.motion.formation import Slot, Station, coasting, size_m
from fgai.motion.keeping_clear.watch import Watch
from fgai.motion.plan import join_s
from fgai.tasks.context import Context
from fgai.tasks.job import Steps
from fgai.world.entity import Entity, Vehicle
from fgai.world.geodesy import MPS_PER_KT, LatLon, distance_m
from fgai.world.track import Track
from fgai.world.world import World

PLAN_S = 90  # the length of a plan; a new one is made when half of it is flown
SHIP_PLAN_S = 300  # for a ship that takes more than a minute to stop
TOLERANCE_M = 0.5  # a smaller change in a leader's plan is not worth a new track


class Wingman:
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
        self.company: Iterable[Vehicle] = ()  # the aircraft that follow the same leader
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
        for other in dict.fromkeys([*(unit.group.units if unit.group else ()), *self.company]):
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
