"""A jetway: its state, what it can reach, and where an aircraft should stop for it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from pydantic import ValidationError

from fgai.jetways import drive, running_gear
from fgai.jetways.arm import CLEARANCE_M, Arm, ArmMove, Poses
from fgai.jetways.berth import Berth
from fgai.jetways.kinematics import JOINT_PATHS, Geometry, Joints
from fgai.jetways.outline import Outline
from fgai.jetways.stops import MAX_SHIFT_M
from fgai.scenery.objects import Placement, SceneryObject
from fgai.world.entity import Vehicle
from fgai.world.errors import FgaiError
from fgai.world.geodesy import distance_m, offset
from fgai.world.signal import Signal
from fgai.world.track import Curve, Pose
from fgai.world.types import VehicleType

MAX_SWEPT = 400  # poses: some twenty reversals
_LEAST_M_PER_DEG = 110_500.0  # of latitude


@dataclass(frozen=True, slots=True)
class Reach:
    """True if the jetway can dock."""

    joints: Joints | None  # docked, with the hood lowered
    reason: str = ""
    short_m: float = 0.0  # how far from the door the cab would stay, where a joint's limit is the reason

    def __bool__(self) -> bool:
        return self.joints is not None


class Jetway(SceneryObject):
    def __init__(self, placement: Placement) -> None:
        super().__init__(placement)
        self.geometry = self._read_geometry()
        self._radius_m = (
            math.hypot(self.geometry.rotunda_x_m, self.geometry.rotunda_y_m) + self.geometry.longest_m
        )
        self.rest = self._read_rest_pose()
        self.rest_pose = dict(zip(JOINT_PATHS, self.rest, strict=True))
        self.rest_pose |= running_gear.at_rest(self.geometry, self.rest)
        self.aircraft: Vehicle | None = None  # the one that it is at, or is moving to or from
        self.door = 1  # the number of the door that it is docking at or docked at
        self.target: Berth | None = None  # the door that it last set off for, until it is parked
        self.leaving: Berth | None = None  # the one that it was in front of then
        self.swept: Poses = np.array([self.rest])  # all that it has passed through since it was parked
        self.changed = Signal()  # fires with each new state
        self._samples: Sequence[Joints] = ()
        self.properties.setdefault("jetway/sign", "")
        self.on_removed.append(self.let_go)
        self.reset()

    @property
    def state(self) -> str:
        """`parked`, `docking`, `docked`, `retracting` or `stopped`."""
        return str(self.properties["jetway/state"])

    @state.setter
    def state(self, state: str) -> None:
        self.set("jetway/state", state)
        self.changed.fire()

    @property
    def still_from_s(self) -> float:
        return max(self.curves[path].end_s for path in JOINT_PATHS)

    def joints_at(self, time_s: float) -> Joints:
        return Joints(*(self.curves[path].at(time_s) for path in JOINT_PATHS))

    def joint_values(self, time_s: float) -> dict[str, float]:
        return {path.removeprefix("jetway/"): round(self.curves[path].at(time_s), 3) for path in JOINT_PATHS}

    @property
    def destination(self) -> Joints:
        """Where its present movement ends."""
        return self._samples[-1]

    def ahead(self, now_s: float) -> Poses:
        """Where it is, and where its present movement will take it."""
        left = max(math.ceil(self.still_from_s - now_s), 0)
        return np.array([self.joints_at(now_s), *self._samples[: -left - 1 : -2]])

    def facing(self, joints: Joints) -> Berth | None:
        """The door on whose last straight it is, in this pose."""
        return next(
            (each for each in (self.target, self.leaving) if each and each.is_on_approach(joints)), None
        )

    def arm(self, frame: Pose) -> Arm:
        return Arm(self.geometry, self.placement.pose, self.rest, frame)

    def reset(self) -> None:
        super().reset()
        self.let_go()
        self.target = self.leaving = None
        self.swept, self._samples = np.array([self.rest]), [self.rest]
        self.state = "parked"

    def hold(self, aircraft: Vehicle) -> None:
        self.aircraft = aircraft
        aircraft.attached.add(self.id)

    def let_go(self) -> None:
        if self.aircraft:
            self.aircraft.attached.discard(self.id)
        self.aircraft = None

    def drive(self, now_s: float, legs: Sequence[tuple[Joints, float]]) -> None:
        """From a standstill, go through these poses, each at its own top speed in m/s."""
        samples = [self.joints_at(now_s)]
        for end, speed_mps in legs:
            samples += drive.leg(self.geometry, samples[-1], end, speed_mps)
        self._play(now_s, samples)
        self.swept = np.array(list(dict.fromkeys([*map(tuple, self.swept), *samples[::-2]]))[-MAX_SWEPT:])

    def skip(self, now_s: float) -> None:
        """Be where its present movement ends, at an aircraft that has itself just appeared."""
        self._play(now_s, [self.destination])

    def halt(self, now_s: float) -> None:
        """Brake, and be `stopped`; or `parked`, if it has not left its rest pose."""
        if self.still_from_s > now_s:
            self._play(now_s, [self.joints_at(now_s + plan_s) for plan_s in drive.BRAKING_PLAN_S])
        if self.joints_at(now_s).near(self.rest) and self.joints_at(self.still_from_s).near(self.rest):
            self.reset()
        else:
            self.state = "stopped"

    def berth(self, pose: Pose, type_: VehicleType, door: int = 1) -> Berth:
        if type_.door is None:
            raise FgaiError(f"no door is known for the type {type_.name}: add a <door> to its file.")
        return Berth(self.geometry, self.placement.pose, pose, type_, door)

    def reach(self, pose: Pose, type_: VehicleType, door: int = 1) -> Reach:
        """How to dock, from rest and with nothing else about, at an aircraft at `pose`; or why not."""
        if type_.door is None:
            return Reach(None, f"no door is known for the type {type_.name}")
        berth = self.berth(pose, type_, door)
        if fault := berth.beyond_limits():
            return Reach(None, *fault)
        arm, outline = self.arm(pose), Outline(type_)
        if not outline.is_clear(*arm.outline(np.array([berth.lined_up])), CLEARANCE_M).all():
            return Reach(None, "the tunnel would touch the aircraft")
        if not ArmMove(arm, self.rest, berth.lined_up).way([outline], []):
            return Reach(None, "the aircraft is in the way of the cab")
        return Reach(berth.docked)

    def is_near(self, pose: Pose, type_: VehicleType) -> bool:
        """A cheap test: if false, no stop within MAX_SHIFT_M of `pose` is in reach."""
        return self.is_within(pose, type_.length_m / 2 + MAX_SHIFT_M)

    def is_within(self, pose: Pose, metres: float) -> bool:
        """Whether, at its longest, it might come this close to `pose`."""
        own, metres = self.placement.pose, metres + self._radius_m
        return (
            abs(own.lat_deg - pose.lat_deg) * _LEAST_M_PER_DEG < metres
            and distance_m(own.position, pose.position) < metres
        )

    def _play(self, now_s: float, samples: Sequence[Joints]) -> None:
        self._samples = samples
        times_s = tuple(now_s + second for second in range(len(samples)))
        for path, values in zip(JOINT_PATHS, zip(*samples, strict=True), strict=True):
            self.animate(path, Curve(times_s, values))
        wheels = (self.curves.get(path) for path in (running_gear.STEERING, running_gear.ROLL))
        steering_deg, roll_deg = (curve.at(now_s) if curve else 0.0 for curve in wheels)
        type_ = self.target.type if self.target else None
        for path, more in running_gear.follow(self.geometry, samples, steering_deg, roll_deg, type_).items():
            self.animate(path, Curve(times_s, more))

    def _read_geometry(self) -> Geometry:
        leaves = {
            path.removeprefix("geometry/"): value
            for path, value in self.properties.items()
            if path.startswith("geometry/")
        }
        try:
            return Geometry.model_validate(leaves)
        except ValidationError as error:
            fault = error.errors()[0]
            path = "/".join(["geometry", *map(str, fault["loc"])])
            cause = " is not known" if fault["type"] == "extra_forbidden" else f": {fault['msg']}"
            raise FgaiError(
                f'jetway "{self.name}": {path}{cause}. Compare it with jetways/generic-jetway.xml.'
            ) from None

    def _read_rest_pose(self) -> Joints:
        values = []
        for path, (low, high) in zip(JOINT_PATHS, (*self.geometry.limits, (-45.0, 45.0)), strict=True):
            # From here on the joint is a curve, and a plain property of the same name would fight it.
            given = self.properties.pop(path, min(max(0.0, low), high))
            try:
                value = float(given)
            except ValueError:
                value = math.nan
            if not low <= value <= high:
                raise FgaiError(
                    f'jetway "{self.name}": {path} is "{given}". Give a number from {low:g} to {high:g}.'
                )
            values.append(value)
        return Joints(*values)


def shifted(pose: Pose, forward_m: float) -> Pose:
    lat_deg, lon_deg = offset(pose.position, pose.heading_deg, forward_m)
    return pose._replace(lat_deg=lat_deg, lon_deg=lon_deg)
