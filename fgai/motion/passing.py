"""The ways to pass one waypoint. Each manoeuvre ends within a second after the pass, and marks its time."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from math import cos, degrees, hypot, inf, pi, radians, remainder, sin, sqrt, tan, tau

from fgai.motion.limits import braking_mps
from fgai.motion.pilot import Height, Manoeuvre, Mark, Pilot
from fgai.motion.steering import INTERCEPT, SHARPEST_LEAD, SLACK, Ring, along_line
from fgai.world.geodesy import GEOD, LatLon

COURSE_TOLERANCE = radians(1.5)
BRAKING = 0.9  # of the limit
ATTEMPTS = 4
RINGS = ((1.0, 0.25), (1.3, 0.1), (1.1, 0.01), (2.0, 0.01))  # size, and how near to it counts as on it


@dataclass(slots=True)
class Fix:
    """A waypoint, or several in one place, with the geometry of the leg to it."""

    indices: range  # of its legs
    position: LatLon
    passing: str
    height: Height | None
    speed_mps: float
    speed_locked: bool
    due_s: float | None
    length_m: float = 0.0
    course: float | None = None  # on which the leg arrives; None with no waypoint before it
    onward: float | None = None  # on which the next leg leaves
    corner_mps: float = inf  # those that can stop slow down for corners between short legs


def pass_fix(pilot: Pilot, fix: Fix, following: Fix | None, speed_mps: float) -> Manoeuvre:
    course = fix.course if _is_on_leg(pilot, fix) else None
    if fix.passing == "end" and pilot.limits.can_stop:
        return _rest_on(pilot, fix, course, speed_mps)
    if fix.passing == "turning-point" and following:
        return _lead_turn(pilot, fix, course, following, speed_mps)
    if fix.passing == "fin-point" and fix.onward is not None:
        return _arrive(pilot, fix, fix.onward, False, speed_mps)
    if fix.passing == "fly-over" and fix.course is not None:
        return _arrive(pilot, fix, fix.course, course is not None, speed_mps)
    return _cross(pilot, fix, course, speed_mps)


def _is_on_leg(pilot: Pilot, fix: Fix) -> bool:
    """Near enough to regain the leg. From further off, as after an interruption, the way is direct."""
    if fix.course is None:
        return False
    metres, _, arriving = pilot.look(fix.position)
    reach_m = 3 * pilot.limits.radius_m(pilot.speed_mps) + 2 * pilot.speed_mps * pilot.limits.lag_s
    off = arriving - fix.course
    return abs(metres * sin(off)) < reach_m and 0.0 < metres * cos(off) < fix.length_m + reach_m


def _tolerance_m(pilot: Pilot) -> float:
    return max(0.5, 0.06 * pilot.speed_mps, 0.01 * pilot.limits.min_radius_m)


def _mark(pilot: Pilot, fix: Fix, ahead_m: float, was_ahead_m: float = 0.0) -> None:
    """The pass was where the distance ahead went through zero."""
    closing_mps = was_ahead_m - ahead_m if was_ahead_m > 0.0 else max(pilot.speed_mps, 0.01)
    time_s = pilot.time_s + min(max(ahead_m / closing_mps, -1.0), 0.0)
    pilot.marks += [Mark(time_s, "pass", index) for index in fix.indices]


def _pace(pilot: Pilot, speed_mps: float, room_m: float, final_mps: float) -> tuple[float, float]:
    """The speed from which to be down to `final_mps` within `room_m`, and the room left before braking."""
    if final_mps >= speed_mps:
        return speed_mps, room_m
    braking = BRAKING * pilot.limits.deceleration_mps2
    room_m += final_mps**2 / (2 * braking)
    most_mps = max(braking_mps(room_m - pilot.speed_mps / 2, braking), final_mps)
    return min(speed_mps, most_mps), room_m - speed_mps**2 / (2 * braking) - 2 * speed_mps


def _go(
    pilot: Pilot, way: tuple[float, float, float], speed_mps: float, room_m: float, final_mps: float
) -> None:
    if final_mps < speed_mps:
        speed_mps, room_m = _pace(pilot, speed_mps, room_m, final_mps)
    pilot.steer(way[0], way[1], speed_mps, room_m if room_m < way[2] else way[2])


def _lead_turn(pilot: Pilot, fix: Fix, course: float | None, following: Fix, speed_mps: float) -> Manoeuvre:
    limits, was_ahead_m, turning = pilot.limits, 0.0, False
    corner_mps, onward, judged = min(speed_mps, fix.corner_mps), fix.onward or 0.0, None
    while True:
        sight = metres, bearing, arriving = pilot.look(fix.position)
        speed, ahead_m = pilot.speed_mps, metres * cos(bearing - pilot.heading)
        if (speed, inbound := arriving if course is None else course) != judged:
            judged, radius_m = (speed, inbound), SLACK * limits.radius_m(speed)
            turn = abs(remainder(onward - inbound, tau))
            lead_m = radius_m * tan(min(turn, SHARPEST_LEAD) / 2) + speed * limits.lag_s
            lead_m = min(lead_m, max(following.length_m, speed))
        if metres <= lead_m and not turning:
            has_begun = abs(remainder(onward - pilot.heading, tau)) < turn
            turning = ahead_m > metres / 2 or has_begun
        if metres < 0.5 or (ahead_m <= 0.0 and (turning or metres < radius_m)):
            _mark(pilot, fix, ahead_m, was_ahead_m)
            return
        was_ahead_m = ahead_m
        if turning:
            heading, drift, _ = along_line(pilot, pilot.look(following.position), following.course)
            pilot.steer(heading, drift, corner_mps)
        else:
            _go(pilot, along_line(pilot, sight, course), speed_mps, metres - lead_m, corner_mps)
        yield


def _is_inside_turn(ahead_m: float, aside_m: float, radius_m: float, run_m: float = 0.0) -> bool:
    """Whether a turn that begins within `run_m` would only circle the point."""
    return hypot(ahead_m - min(max(ahead_m, 0.0), run_m), aside_m - radius_m) < radius_m


def _cross(pilot: Pilot, fix: Fix, course: float | None, speed_mps: float) -> Manoeuvre:
    """Over the point, on any course."""
    limits, was_ahead_m, opening, misses = pilot.limits, 0.0, False, 0
    while True:
        sight = metres, bearing, _ = pilot.look(fix.position)
        speed, tolerance_m = pilot.speed_mps, _tolerance_m(pilot)
        ahead_m, aside_m = metres * cos(bearing - pilot.heading), abs(metres * sin(bearing - pilot.heading))
        if metres < 0.5 or -1.1 * speed <= ahead_m <= 0.0:
            if aside_m <= 2 * tolerance_m or (misses >= ATTEMPTS and not opening):
                _mark(pilot, fix, ahead_m, was_ahead_m)
                return
            misses += was_ahead_m > 0.0 and metres < limits.radius_m(speed)
        was_ahead_m = ahead_m
        if opening:  # straight on, until there is room to turn back
            radius_m = (1.25 + misses / 4) * limits.radius_m(max(speed, min(speed_mps, 1.5 * speed)))
            opening = ahead_m > 0.0 or _is_inside_turn(ahead_m, aside_m, radius_m)
        else:
            opening = _is_inside_turn(ahead_m, aside_m - tolerance_m, limits.radius_m(speed))
        if opening:
            course = None
            pilot.step(0.0, min(speed_mps, max(speed, limits.turning_mps(0.0), 2.0)))
        else:
            _go(pilot, along_line(pilot, sight, course), speed_mps, metres - speed, fix.corner_mps)
        yield


def _rest_on(pilot: Pilot, fix: Fix, course: float | None, speed_mps: float) -> Manoeuvre:
    limits, opening, misses = pilot.limits, False, 0
    tolerance_m = max(0.4, 0.01 * limits.min_radius_m)
    while True:
        sight = metres, bearing, _ = pilot.look(fix.position)
        speed = pilot.speed_mps
        if speed == 0.0 and metres <= 2 * tolerance_m:
            _mark(pilot, fix, 0.0)
            return
        ahead_m, aside_m = metres * cos(bearing - pilot.heading), abs(metres * sin(bearing - pilot.heading))
        if opening:
            radius_m = (1 + misses / 2) * limits.min_radius_m
            opening = _is_inside_turn(ahead_m, aside_m, radius_m, speed * limits.lag_s)
        else:
            opening = _is_inside_turn(ahead_m, aside_m - tolerance_m, limits.min_radius_m)
            misses += opening
        if opening:
            course = None
            pilot.step(0.0, min(speed_mps, limits.turning_mps(0.0)))
        elif metres <= 2 * tolerance_m or (aside_m <= tolerance_m and 0.0 < ahead_m <= 2 * speed):
            pace_mps = _pace(pilot, speed_mps, ahead_m, 0.0)[0]
            pilot.step(0.0, pace_mps if pace_mps > 0.01 and speed else 0.0)
        else:
            pace_mps, clear_m = _pace(pilot, speed_mps, metres, 0.0)
            if limits.flies and speed < 3.0 and ahead_m < 0.9 * metres:
                pace_mps = 0.0  # a helicopter turns on the spot
            elif aside_m > tolerance_m or ahead_m < 0.0:
                arc_m = metres / 2 if ahead_m < 0.0 else metres**2 / (2 * aside_m)
                pace_mps = min(pace_mps, limits.turning_mps(arc_m / 1.5), max(metres / 4, 1.0))
            heading, drift, good_m = along_line(pilot, sight, course)
            pilot.steer(heading, drift, pace_mps, min(clear_m, good_m))
        yield


def _arrive(pilot: Pilot, fix: Fix, course: float, on_leg: bool, speed_mps: float) -> Manoeuvre:
    """Over the point, on this course. Where there is little room, each way in is tried on a copy first."""
    limits = pilot.limits
    metres, _, arriving = pilot.look(fix.position)
    to_go_m, aside_m = metres * cos(arriving - course), abs(metres * sin(arriving - course))
    fastest_mps = max(pilot.speed_mps, speed_mps)
    radius_m, settle_m = SLACK * limits.radius_m(fastest_mps), 4 * fastest_mps * limits.lag_s
    line = partial(_down_line, fix=fix, course=course, speed_mps=speed_mps)
    if (on_leg or aside_m < radius_m / 10) and to_go_m > aside_m + 6 * radius_m + 2 * settle_m:
        return line(pilot)
    lines = [line, partial(line, intercept=pi / 2)] if to_go_m > -1.1 * pilot.speed_mps else []
    ring = partial(_by_ring, fix=fix, course=course, speed_mps=speed_mps)
    rings = [
        [partial(ring, side=side, room=room, leeway=leeway) for side in (1, -1)] for room, leeway in RINGS
    ]
    choices = [*([way] for way in lines), *rings] if on_leg or aside_m < radius_m else rings
    for ways in choices:
        # Going round again is so much worse that a way straight in may be less exact.
        ease = 1.0 if ways in rings else 1.6
        time_s, number = min(
            (_trial_s(pilot, way, fix, course, ease), number) for number, way in enumerate(ways)
        )
        if time_s < inf:
            return ways[number](pilot)
    return _cross(pilot, fix, None, speed_mps)


def _trial_s(pilot: Pilot, way: Callable[[Pilot], Manoeuvre], fix: Fix, course: float, ease: float) -> float:
    """When it gets there, or never if it would miss the point or the course."""
    twin = pilot.copy()
    for _ in way(twin):
        pass
    metres, bearing, arriving = twin.look(fix.position)
    on_course = abs(remainder(twin.heading - bearing + arriving - course, tau)) < ease * COURSE_TOLERANCE
    on_point = (
        abs(metres * sin(arriving - course)) < ease * _tolerance_m(twin) and metres < 1.1 * twin.speed_mps + 1
    )
    return twin.time_s if on_course and on_point else inf


def _down_line(
    pilot: Pilot, fix: Fix, course: float, speed_mps: float, intercept: float = INTERCEPT
) -> Manoeuvre:
    while True:
        sight = metres, _, arriving = pilot.look(fix.position)
        if (to_go_m := metres * cos(arriving - course)) <= 0.0:
            _mark(pilot, fix, to_go_m)
            return
        _go(
            pilot,
            along_line(pilot, sight, course, False, intercept),
            speed_mps,
            to_go_m - pilot.speed_mps,
            fix.corner_mps,
        )
        yield


def _by_ring(
    pilot: Pilot, fix: Fix, course: float, speed_mps: float, side: int, room: float, leeway: float
) -> Manoeuvre:
    """Round a circle that touches the final course a little short of the point."""
    limits = pilot.limits
    final_mps = min(speed_mps, fix.corner_mps)
    run_m = max(pilot.look(fix.position)[0] - 3 * limits.radius_m(final_mps), 0.0)
    slowed_mps = sqrt(max(pilot.speed_mps**2 - 2 * limits.deceleration_mps2 * run_m, 0.0))
    ring_mps = max(final_mps, (final_mps + slowed_mps) / 2)
    radius_m, settle_m = room * SLACK * limits.radius_m(ring_mps), room * 3 * ring_mps * limits.lag_s
    lon_deg, lat_deg, onward_deg = GEOD.fwd(*fix.position[::-1], degrees(course) + 180, settle_m)
    lon_deg, lat_deg, gate_deg = GEOD.fwd(lon_deg, lat_deg, onward_deg + side * 90, radius_m)
    ring = Ring(LatLon(lat_deg, lon_deg), radius_m, side)
    patience_s = inf
    while pilot.time_s < patience_s:
        sight = metres, _, arriving = pilot.look(ring.centre)
        heading, drift, outside_m = ring.steer(pilot, sight)
        if outside_m < radius_m:
            patience_s = min(patience_s, pilot.time_s + 60 + 3 * tau * radius_m / final_mps)
            to_gate = remainder(side * (radians(gate_deg) - arriving - pi), tau)
            askew = remainder(heading - pilot.heading, tau)
            if -0.1 < to_gate < 0.55 and abs(outside_m) < leeway * radius_m and abs(askew) < 2 * leeway + 0.1:
                break
        pilot.steer(heading, drift, *_pace(pilot, speed_mps, metres - 2.8 * radius_m, final_mps))
        yield
    yield from _down_line(pilot, fix, course, final_mps)
