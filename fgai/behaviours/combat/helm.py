"""How a unit moves in a fight. It gives itself `move-to` tasks, so all their limits and care apply."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

from fgai.behaviours.combat.stance import Stance, announce
from fgai.behaviours.combat.targets import pose_at
from fgai.behaviours.underway.hold import Hold
from fgai.behaviours.underway.move_to import MoveTo
from fgai.motion.limits import present_limits
from fgai.tasks.context import Context
from fgai.tasks.job import Job, State, Steps, Wake
from fgai.tasks.task import Task
from fgai.world.entity import Entity, Vehicle
from fgai.world.errors import FgaiError
from fgai.world.geodesy import M_PER_FT, MPS_PER_KT, LatLon, course_and_distance, distance_m, offset, wrap_deg
from fgai.world.track import Pose

PASS_HEIGHT_M = 300.0  # over the ground
HOVER_HEIGHT_M = 100.0
ABOVE_M, STACK_M = 60.0, 40.0  # over a target in the air, and between the units of a group
OVERTAKE_MPS = 60.0
LONGEST_LEAD_S = 120.0
AIM_TOLERANCE = 0.03  # of the distance: a smaller change is not worth a new plan
RETRY_S = 10.0  # after a way could not be found


class Steer(MoveTo):
    """A `move-to` that is a detail of the fight, and so is not reported."""

    type_name = "steer"

    def run(self, context: Context) -> Steps:
        with _idle_if_interrupted(context):
            yield from super().run(context)


class HoldStation(Hold):
    """It keeps the helm once at rest, so that a group's unit does not go back to its formation."""

    type_name = "stay"

    def run(self, context: Context) -> Steps:
        with _idle_if_interrupted(context):
            yield from super().run(context)
            yield Wake()


@contextmanager
def _idle_if_interrupted(context: Context) -> Iterator[None]:
    """Only the innermost task hears of an interruption."""
    try:
        yield
    finally:
        if (fight := context.job.parent) and fight.state is State.SUSPENDED:
            announce(context.world, context.entity, Stance.IDLE)


class Helm:
    def __init__(self, context: Context[Vehicle], rank: int = 0) -> None:
        self._context, self._rank = context, rank
        self._unit = context.entity
        self._job: Job | None = None
        self._given_s = -math.inf
        self._extending = False

    def stay(self) -> None:
        if not (self._job and isinstance(self._job.task, HoldStation)):
            self._give(HoldStation())

    def close_on(self, target: Entity, ramming: bool = False) -> None:
        """Make for where the two will meet. An aircraft that has passed flies on, for room to turn."""
        world, type_ = self._context.world, self._unit.type
        limits = present_limits(self._unit)
        here, there = pose_at(world, self._unit, world.now_s), pose_at(world, target, world.now_s)
        speed_mps = limits.max_mps
        if not limits.can_stop:
            speed_mps = limits.allowed_mps(max(0.6 * limits.cruise_mps, there.speed_mps + OVERTAKE_MPS))
        course_deg, metres = course_and_distance(here.position, there.position)
        if not limits.can_stop and self._must_extend(here, course_deg, metres, speed_mps):
            if not self._extending:
                self._go(offset(here.position, here.heading_deg, 60 * speed_mps), there, speed_mps, ramming)
            self._extending = True
            return
        self._extending = False
        meeting, lead_s = there, 0.0
        # A gun must point at its target, so an aircraft leads it only while it is out of range.
        if limits.can_stop or ramming or metres > 2 * (type_.weapon_range_m or 0.0):
            lead_s = _meeting_s(course_deg, metres, there, speed_mps)
        meeting = pose_at(world, target, world.now_s + max(lead_s, 0.0 if ramming else 1.0))
        course_deg, metres = course_and_distance(here.position, meeting.position)
        beyond_m = 0.0
        if ramming or not limits.can_stop:  # so that it does not slow down, or turn away early
            beyond_m = 5 * speed_mps + limits.can_stop * speed_mps**2 / limits.deceleration_mps2
        elif type_.category == "ship":  # short of the meeting, or it would slow down to keep clear
            beyond_m = -min(metres, 0.4 * (type_.weapon_range_m or 0.0))
        aim = offset(here.position, course_deg, metres + beyond_m)
        if self._is_stale(aim, meeting, metres, ramming):
            self._go(aim, meeting, speed_mps, ramming, target.id if ramming else None)

    def _must_extend(self, here: Pose, course_deg: float, metres: float, speed_mps: float) -> bool:
        radius_m = present_limits(self._unit).radius_m(speed_mps)
        off_deg = abs(wrap_deg(course_deg - here.heading_deg))
        if self._extending:
            room_m = 2 * radius_m + min(self._unit.type.weapon_range_m or 0.0, 3000.0)
            return metres < room_m and off_deg > 20.0 and bool(self._job and not self._job.is_over)
        return off_deg > 60.0 and metres < 2 * radius_m

    def _is_stale(self, aim: LatLon, meeting: Pose, metres: float, ramming: bool) -> bool:
        job = self._job
        if job is None or not isinstance(task := job.task, Steer):
            return True
        if job.is_over:
            return job.state is not State.FAILED or self._context.now_s >= self._given_s + RETRY_S
        moved_m = distance_m(aim, LatLon(task.latitude_deg, task.longitude_deg))
        altitude_ft, altitude_type = self._altitude(meeting, ramming)
        return (
            moved_m > AIM_TOLERANCE * metres
            or altitude_type != task.altitude_type
            or abs((altitude_ft or 0.0) - (task.altitude_ft or 0.0)) > 30.0
        )

    def _altitude(self, there: Pose, ramming: bool) -> tuple[float | None, str]:
        type_ = self._unit.type
        if not type_.flies:
            return None, "baro"
        if ramming:
            return max(there.alt_m, 0.0) / M_PER_FT, "baro"
        lowest_m = (PASS_HEIGHT_M if type_.category == "aircraft" else HOVER_HEIGHT_M) + self._rank * STACK_M
        if not there.on_ground:
            near = LatLon(round(there.lat_deg, 2), round(there.lon_deg, 2))
            (ground_m,) = self._context.world.ground.known_m([near])
            if (alt_m := there.alt_m + ABOVE_M + self._rank * STACK_M) > (ground_m or 0.0) + lowest_m:
                return alt_m / M_PER_FT, "baro"
        return lowest_m / M_PER_FT, "radio"

    def _go(
        self, aim: LatLon, there: Pose, speed_mps: float, ramming: bool, touch: str | None = None
    ) -> None:
        altitude_ft, altitude_type = self._altitude(there, ramming)
        order = {
            "latitude_deg": aim.lat_deg,
            "longitude_deg": aim.lon_deg,
            "speed_kt": speed_mps / MPS_PER_KT,
        }
        height = {"altitude_ft": altitude_ft, "altitude_type": altitude_type}
        self._give(Steer.model_validate({**order, **height, "may_touch": touch}))

    def _give(self, task: Task) -> None:
        manager = self._context.manager
        if self._job:
            manager.end(self._job, "the fight has moved on")
        self._job, self._given_s = manager.start_subtask(self._context.job, task), self._context.now_s
        if self._job.state is State.FAILED and self._unit.type.flies:
            raise FgaiError(self._job.reason)


def _meeting_s(course_deg: float, metres: float, there: Pose, speed_mps: float) -> float:
    """How long a straight run takes to meet a target that goes straight on."""
    angle = math.radians(there.heading_deg - course_deg)
    away_mps, across_mps = there.speed_mps * math.cos(angle), there.speed_mps * math.sin(angle)
    closing_mps = math.sqrt(max(speed_mps**2 - across_mps**2, 0.0)) - away_mps
    if closing_mps <= 0.0 or there.speed_mps > 2 * speed_mps:  # it cannot be caught, so go towards it
        return 0.0
    return min(metres / closing_mps, LONGEST_LEAD_S)
