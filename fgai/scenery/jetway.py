"""A jetway: its state, what it can reach, and where an aircraft should stop for it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import ValidationError

from fgai.scenery import drive
from fgai.scenery.berth import Berth
from fgai.scenery.kinematics import JOINT_PATHS, Geometry, Joints
from fgai.scenery.objects import Placement, SceneryObject
from fgai.world.entity import Vehicle
from fgai.world.errors import FgaiError
from fgai.world.geodesy import distance_m, offset
from fgai.world.track import Curve, Pose
from fgai.world.types import VehicleType

MAX_SHIFT_M = 25.0
SHIFT_STEP_M = 0.5
TAXI_CLEARANCE_M = 1.0  # between the parked jetway and an aircraft that taxis in
# Kept from each joint's limits when choosing a stop, for a sloping apron and an aircraft that stops askew.
SPARE = Joints(extension_m=0.75, heading_deg=3.0, pitch_deg=1.0, cab_heading_deg=3.0)

_BEYOND_LIMITS = (
    ("the door is too near the rotunda", "the door is too far away"),
    ("the tunnel cannot swing so far left", "the tunnel cannot swing so far right"),
    ("the door is too low", "the door is too high"),
    (
        "the cab cannot turn far enough left to face the door",
        "the cab cannot turn far enough right to face the door",
    ),
)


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
        self.rest = self._read_rest_pose()
        self.rest_pose = dict(zip(JOINT_PATHS, self.rest, strict=True))
        self.aircraft: Vehicle | None = None  # the one that it is at, or is moving to or from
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

    @property
    def still_from_s(self) -> float:
        return max(self.curves[path].end_s for path in JOINT_PATHS)

    def joints_at(self, time_s: float) -> Joints:
        return Joints(*(self.curves[path].at(time_s) for path in JOINT_PATHS))

    def reset(self) -> None:
        super().reset()
        self.let_go()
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
        knots = [self.joints_at(now_s)]
        for end, speed_mps in legs:
            knots += drive.leg(self.geometry, knots[-1], end, speed_mps)
        self._play(now_s, knots)

    def halt(self, now_s: float) -> None:
        """Brake, and be `stopped`; or `parked`, if it has not left its rest pose."""
        if self.still_from_s > now_s:
            self._play(now_s, [self.joints_at(now_s + plan_s) for plan_s in drive.BRAKING_PLAN_S])
        if self.joints_at(now_s).near(self.rest) and self.joints_at(self.still_from_s).near(self.rest):
            self.reset()
        else:
            self.state = "stopped"

    def berth(self, pose: Pose, type_: VehicleType) -> Berth:
        if type_.door is None:
            raise FgaiError(f"no door is known for the type {type_.name}: add a <door> to its file.")
        return Berth(self.geometry, self.placement.pose, pose, type_, type_.door)

    def reach(self, pose: Pose, type_: VehicleType) -> Reach:
        """How to dock, from the rest pose, at an aircraft that stands at `pose`; or why not."""
        if type_.door is None:
            return Reach(None, f"no door is known for the type {type_.name}")
        berth = self.berth(pose, type_)
        for joints, what in ((berth.docked, ""), (berth.lined_up, "there is no room to line up: ")):
            if reason := _beyond_limits(self.geometry, joints):
                nearest = self.geometry.lip(self.geometry.clamp(joints))
                return Reach(None, what + reason, math.dist(nearest, self.geometry.lip(joints)))
        if berth.gap_m(berth.docked) > 0.01 or not berth.is_clear(berth.lined_up):
            return Reach(None, "the tunnel would touch the aircraft")
        if not berth.route(self.rest, berth.lined_up):
            return Reach(None, "the aircraft is in the way of the cab")
        return Reach(berth.docked)

    def is_near(self, pose: Pose, type_: VehicleType) -> bool:
        """A cheap test: if false, no stop within MAX_SHIFT_M of `pose` is in reach."""
        shape = self.geometry
        rotunda_m = math.hypot(shape.rotunda_x_m, shape.rotunda_y_m)
        arm_m = rotunda_m + shape.lip_x_m - shape.rotunda_x_m + shape.max_extension_m
        return (
            distance_m(self.placement.pose.position, pose.position) < arm_m + type_.length_m / 2 + MAX_SHIFT_M
        )

    def _play(self, now_s: float, knots: Sequence[Joints]) -> None:
        times_s = tuple(now_s + second for second in range(len(knots)))
        for path, values in zip(JOINT_PATHS, zip(*knots, strict=True), strict=True):
            self.animate(path, Curve(times_s, values))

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
            raise FgaiError(
                f'jetway "{self.name}": {path}: {fault["msg"]}. Compare it with jetways/generic-jetway.xml.'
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


def best_stop_m(jetway: Jetway, pose: Pose, type_: VehicleType) -> float | None:
    """How far ahead of `pose` an aircraft should stop for this jetway, or None if no stop will do.

    The aircraft is taken to stand level at the jetway's elevation, so the ground need not be known yet.
    """
    if type_.door is None or not jetway.is_near(pose, type_):
        return None
    level = pose._replace(alt_m=jetway.placement.pose.alt_m, pitch_deg=0.0, roll_deg=0.0)
    steps = round(MAX_SHIFT_M / SHIFT_STEP_M)
    candidates = []
    for shift_m in (step * SHIFT_STEP_M for step in range(-steps, steps + 1)):
        berth = jetway.berth(shifted(level, shift_m), type_)
        if not any(
            _beyond_limits(jetway.geometry, joints, SPARE) for joints in (berth.docked, berth.lined_up)
        ):
            candidates.append((_awkwardness(jetway, berth.docked, shift_m), shift_m, berth))
    for _, shift_m, berth in sorted(candidates):
        if berth.is_clear(jetway.rest, TAXI_CLEARANCE_M) and jetway.reach(shifted(level, shift_m), type_):
            return shift_m
    return None


def _awkwardness(jetway: Jetway, docked: Joints, shift_m: float) -> float:
    """Least for a small swing, a tunnel about half out, a gentle slope and a stop near the stand's own."""
    low_m, high_m = jetway.geometry.limits[0]
    return (
        ((docked.heading_deg - jetway.rest.heading_deg) / 45) ** 2
        + (2.5 * ((docked.extension_m - low_m) / (high_m - low_m) - 0.5)) ** 2
        + (docked.pitch_deg / 8) ** 2
        + (docked.cab_heading_deg / 120) ** 2
        + (shift_m / 15) ** 2
    )


def _beyond_limits(geometry: Geometry, joints: Joints, spare: Sequence[float] = (0, 0, 0, 0)) -> str:
    for value, (low, high), margin, reasons in zip(
        joints, geometry.limits, spare, _BEYOND_LIMITS, strict=False
    ):
        if not low + margin <= value <= high - margin:
            return reasons[value >= low + margin]
    return ""
