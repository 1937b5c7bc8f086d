"""Keeps the world's picture of a pilot's aircraft up to date."""

import math
from collections import deque
from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Protocol

from fgai.jetways.user.airframe import Airframe, fit
from fgai.jetways.user.facts import Build, Facts
from fgai.world.entity import Vehicle
from fgai.world.errors import FgaiError
from fgai.world.geodesy import Point, offset, wrap_deg
from fgai.world.pilot import Pilot
from fgai.world.track import Pose, Track
from fgai.world.types import BodyPoint, VehicleType
from fgai.world.world import World

STEADY_S = 2.0
JITTER_M = 0.06  # of the door about its mean place, on a parked aircraft
MOVED_M = 0.25  # of the door over the ground, from where it was parked
MOVING_MPS = 0.4
SETTLED_M = 0.03  # of the door's mean place: then a jetway follows it


class DoorStore(Protocol):
    """The user's own doors, by aircraft. Both raise FgaiError."""

    def load(self, aircraft: str) -> Sequence[BodyPoint]: ...
    def save(self, aircraft: str, doors: Sequence[BodyPoint]) -> None: ...


class UserAircraft:
    """While it is parked its Vehicle stands quite still, however the flight model shakes it."""

    def __init__(
        self, world: World, pilot: Pilot, types: Mapping[str, VehicleType], store: DoorStore | None
    ) -> None:
        self._world, self._pilot, self._types, self.store = world, pilot, types, store
        self.build = Build()
        self.airframe: Airframe | None = None
        self.fault = ""  # in the user's file of doors
        self.parked: Pose | None = None
        self._override: Sequence[BodyPoint] = ()
        self._height_m, self._served = 0.0, False
        self._lately: deque[tuple[float, Pose, Point]] = deque()  # times, middles and doors

    def update(self, origin: Pose, facts: Facts) -> None:
        world, pilot = self._world, self._pilot
        stands = origin.on_ground and facts.height_m < 10.0
        # Once it is served it keeps its height, so that its door sinks and rises with it.
        vehicle = pilot.aircraft
        self._served = bool(self.parked and (self._served or (vehicle and vehicle.attached)))
        risen = stands and not self._served and abs(facts.height_m - self._height_m) > 0.015
        if risen or facts.build != self.build or not self.airframe:
            is_other = facts.build.aircraft != self.build.aircraft
            self.build, self._height_m = facts.build, facts.height_m if stands else self._height_m
            self.read_override() if is_other else self._refit()
        assert pilot.aircraft
        pilot.middle = middle = _middle(origin, pilot.aircraft.type.model_origin)
        self._lately.append((world.now_s, middle, self._door(middle)))
        while len(self._lately) > 1 and self._lately[1][0] <= world.now_s - STEADY_S:
            self._lately.popleft()
        if len(self._lately) > 2 and self._lately[-2][0] == world.now_s:  # paused
            del self._lately[-2]
        self._place(pilot.aircraft, middle)

    def read_override(self) -> None:
        self._override, self.fault = (), ""
        try:
            if self.store and self.build.aircraft:
                self._override = self.store.load(self.build.aircraft)
        except FgaiError as error:
            self.fault = str(error)
        self._refit()

    def follow_settling(self) -> bool:
        """Take up where the parked aircraft has come to stand. False if that is where it was."""
        mean, vehicle = self._steady_pose(), self._pilot.aircraft
        if not (mean and vehicle and self.parked):
            return False
        if math.dist(self._door(mean), self._door(self.parked)) < SETTLED_M:
            return False
        self.parked = mean
        vehicle.move(Track.at_rest(mean))
        return True

    def _refit(self) -> None:
        pilot, was = self._pilot, self.airframe
        self.airframe = fit(self.build, self._height_m, self._override, self._types)
        pilot.type = type_ = self.airframe.type
        vehicle = pilot.aircraft = pilot.aircraft or Vehicle(pilot.name, type_)
        vehicle.type, vehicle.look = type_, None
        if was and (old := was.type.model_origin) != (new := type_.model_origin):
            # The aircraft is where it was: only the point that stands for it is another.
            shift = BodyPoint(forward_m=new.forward_m - old.forward_m, up_m=new.up_m - old.up_m)
            self._lately = deque((time_s, _middle(pose, shift), door) for time_s, pose, door in self._lately)
            if self.parked:
                self.parked = _middle(self.parked, shift)
                vehicle.move(Track.at_rest(self.parked))
        self._lately = deque((time_s, pose, self._door(pose)) for time_s, pose, _ in self._lately)

    def _place(self, vehicle: Vehicle, middle: Pose) -> None:
        if self.parked:
            level = middle._replace(alt_m=self.parked.alt_m, pitch_deg=self.parked.pitch_deg)
            moved_m = math.dist(
                self._door(level._replace(roll_deg=self.parked.roll_deg)), self._door(self.parked)
            )
            if moved_m < MOVED_M and not _is_under_way(middle):
                return
        self.parked = None if self.parked else self._steady_pose()
        if self.parked:
            vehicle.move(Track.at_rest(self.parked))
        else:
            # A jetway backs away from where it docked, which is the way that it knows to be clear.
            pose = vehicle.track.poses[-1] if vehicle.attached and vehicle.track else middle
            speed_mps = max(abs(middle.speed_mps), MOVING_MPS)
            vehicle.move(Track((self._world.now_s,), (pose._replace(speed_mps=speed_mps),)))

    def _steady_pose(self) -> Pose | None:
        _, poses, doors = zip(*self._lately, strict=True)
        if any(map(_is_under_way, poses)):
            return None
        mean_door = [fmean(values) for values in zip(*doors, strict=True)]
        if any(math.dist(door, mean_door) > JITTER_M for door in doors):
            return None
        last: Pose = poses[-1]
        return Pose(*(last[i] + fmean(_difference(i, pose, last) for pose in poses) for i in range(6)))  # type: ignore[arg-type]

    def _door(self, middle: Pose) -> Point:
        assert self.airframe
        return _at(middle, self.airframe.type.doors[0], 1.0).point


def _is_under_way(pose: Pose) -> bool:
    return abs(pose.speed_mps) > MOVING_MPS or not pose.on_ground


def _difference(field: int, pose: Pose, other: Pose) -> float:
    difference = pose[field] - other[field]
    return difference if Pose._fields[field] == "alt_m" else wrap_deg(difference)


def _middle(origin: Pose, model_origin: BodyPoint) -> Pose:
    return _at(origin, model_origin, -1.0)


def _at(pose: Pose, point: BodyPoint, sign: float) -> Pose:
    pitch, roll = math.radians(pose.pitch_deg), math.radians(pose.roll_deg)
    right_m = point.right_m * math.cos(roll) + point.up_m * math.sin(roll)
    lifted_m = point.up_m * math.cos(roll) - point.right_m * math.sin(roll)
    forward_m = point.forward_m * math.cos(pitch) - lifted_m * math.sin(pitch)
    up_m = point.forward_m * math.sin(pitch) + lifted_m * math.cos(pitch)
    lat_deg, lon_deg = offset(pose.position, pose.heading_deg, sign * forward_m, sign * right_m)
    return pose._replace(lat_deg=lat_deg, lon_deg=lon_deg, alt_m=pose.alt_m + sign * up_m)
