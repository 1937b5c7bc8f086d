"""Through a list of legs, on time."""

from collections.abc import Sequence
from itertools import pairwise
from math import inf, pi, radians, remainder, sqrt, tan, tau
from typing import Literal, NamedTuple

from fgai.motion.limits import Limits
from fgai.motion.passing import BRAKING, Fix, pass_fix
from fgai.motion.pilot import Height, Manoeuvre, Mark, Pilot
from fgai.motion.steering import SHARPEST_LEAD
from fgai.motion.timing import Schedule
from fgai.world.geodesy import GEOD, LatLon
from fgai.world.performance import LIMIT_BELOW_M, keeps_limit

SAME_PLACE_M = 1.0
LEVELLING_S = 10.0  # by which a climb takes longer than its rate says
STRICTNESS = ("turning-point", "fly-over", "fin-point", "end")


class Leg(NamedTuple):
    """A waypoint and the way to it."""

    number: int
    position: LatLon
    altitude_m: float | None = None  # None keeps the height
    radio: bool = False
    passing: Literal["turning-point", "fly-over", "fin-point", "end"] = "turning-point"
    speed_mps: float = 0.0  # 0 is the one that suits the height
    speed_locked: bool = False
    due_s: float | None = None  # a locked time on target
    course_deg: float | None = None  # at a fin point, in place of the next leg's course
    announce: bool = True


def follow_legs(pilot: Pilot, legs: Sequence[Leg], first: int) -> Manoeuvre:
    """Marks "pass" with the index of each leg, and "late" with that and the predicted seconds."""
    fixes = _fixes(legs, first, pilot.limits, pilot.height.altitude_m)
    if _is_just_passed(pilot, legs, fixes[0]):
        pilot.marks += [Mark(pilot.time_s - 1.0, "pass", index) for index in fixes[0].indices]
        pilot.height = fixes.pop(0).height or pilot.height
    schedule = Schedule(fixes)
    timed = max((number + 1 for number, fix in enumerate(fixes) if fix.due_s is not None), default=0)
    for number, fix in enumerate(fixes):
        from_m, pilot.height = pilot.height.altitude_m, fix.height or pilot.height
        if fix.speed_locked or number < timed:
            pilot.slow_until_s = -inf
        elif from_m < LIMIT_BELOW_M <= pilot.height.altitude_m and keeps_limit(pilot.limits.type):
            pilot.slow_until_s = (
                pilot.time_s + (LIMIT_BELOW_M - from_m) / pilot.limits.climb_mps + LEVELLING_S
            )
        yield from schedule.keep(pilot, number)
        yield from pass_fix(pilot, fix, schedule.after(number), schedule.speeds_mps[number])


def _is_just_passed(pilot: Pilot, legs: Sequence[Leg], fix: Fix) -> bool:
    """A leg of no length is over with the one before it."""
    first, limits = fix.indices[0], pilot.limits
    if not first or fix.course is not None or (fix.passing == "end" and limits.can_stop):
        return False
    reach_m = 1.5 * limits.radius_m(pilot.speed_mps) + pilot.speed_mps * limits.lag_s
    return pilot.look(legs[first - 1].position)[0] < reach_m


def _fixes(legs: Sequence[Leg], first: int, limits: Limits, alt_m: float) -> list[Fix]:
    fixes: list[Fix] = []
    for index in range(first, len(legs)):
        leg, before = legs[index], legs[max(index - 1, 0)]
        leaving_deg, back_deg, length_m = GEOD.inv(*before.position[::-1], *leg.position[::-1])
        height = None if leg.altitude_m is None else Height(leg.altitude_m, leg.radio)
        alt_m = height.altitude_m if height else alt_m
        if fixes and length_m < SAME_PLACE_M:
            fix = fixes[-1]
            fix.indices = range(fix.indices[0], index + 1)
            fix.passing = max(fix.passing, leg.passing, key=STRICTNESS.index)
            fix.due_s = leg.due_s if fix.due_s is None else fix.due_s
        else:
            if fixes and fixes[-1].onward is None:
                fixes[-1].onward = radians(leaving_deg)
            speed_mps = limits.allowed_mps(leg.speed_mps) if leg.speed_mps > 0.0 else limits.usual_mps(alt_m)
            indices = range(index, index + 1)
            fix = Fix(indices, leg.position, leg.passing, height, speed_mps, leg.speed_locked, leg.due_s)
            if length_m >= SAME_PLACE_M:
                fix.length_m, fix.course = length_m, radians(back_deg) + pi
            fixes.append(fix)
        if leg.passing == "fin-point" and leg.course_deg is not None:
            fix.onward = radians(leg.course_deg)
    if limits.can_stop:
        _slow_for_corners(fixes, limits)
    return fixes


def _slow_for_corners(fixes: list[Fix], limits: Limits) -> None:
    """So that each turn fits into its legs, and there is room to brake for the next."""
    for fix, following in reversed(list(pairwise(fixes))):
        next_mps = 0.0 if following.passing == "end" else following.corner_mps
        fix.corner_mps = sqrt(next_mps**2 + BRAKING * limits.deceleration_mps2 * following.length_m)
        if fix.course is not None and fix.onward is not None:
            turn = min(abs(remainder(fix.onward - fix.course, tau)), SHARPEST_LEAD)
            room_m = min(fix.length_m, following.length_m) / (3 if fix.passing == "turning-point" else 6)
            fix.corner_mps = min(fix.corner_mps, limits.turning_mps(room_m / tan(turn / 2) if turn else inf))
