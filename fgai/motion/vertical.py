"""Gives a horizontal path its heights and attitudes."""

from collections.abc import Sequence
from itertools import pairwise
from math import atan, atan2, copysign, degrees, isinf

import numpy as np

from fgai.motion.limits import G_MPS2, Limits, braking_mps, clamp
from fgai.motion.safe_altitude import IN_HAND, SafeAltitude
from fgai.motion.terrain import Sample, Survey
from fgai.world.entity import ANY_LEVEL
from fgai.world.track import Pose

PITCH_DEG_PER_S = 4.0
STEEPEST = 1.0  # a vehicle's gradient; it keeps a late answer of the probe from being a jump

Poses = tuple[list[float], list[Pose]]


def through_air(
    limits: Limits,
    start: Pose,
    climb_mps: float,
    samples: Sequence[Sample],
    until_s: float,
    safe: SafeAltitude | None,
    level_until_s: float,
    levels_m: tuple[float, float],
) -> Poses:
    """Times and poses after `start`, which is at the first sample. A steady climb adds no samples.

    No descent begins before `level_until_s`. It keeps within `levels_m`, unless the ground forbids that.
    """
    times: list[float] = []
    poses: list[Pose] = []
    alt_m, pitch_deg, pull_mps2 = start.alt_m, start.pitch_deg, limits.vertical_mps2
    (lowest_m, highest_m), first_s = levels_m, samples[0].time_s
    height, speeds = None, None
    for before, end in pairwise(samples):  # every flight runs this for each second of a turn or a climb
        if (time_s := before.time_s) >= until_s:
            break
        if end.height is not height:
            target_m, radio, rate_mps = height = end.height
            top_m = min(target_m if radio else clamp(target_m, lowest_m, highest_m), limits.ceiling_m)
        if (before.speed_mps, end.speed_mps) != speeds:
            speeds = before.speed_mps, end.speed_mps
            trim_deg = _trim_deg(limits, end.speed_mps, end.speed_mps - before.speed_mps)
        roll_deg = degrees(atan(end.speed_mps * end.rate / G_MPS2))
        while (left_s := end.time_s - time_s) > 0.5:
            seconds, rise_m = 1, top_m - alt_m
            if radio and safe:
                second = round(time_s - first_s)
                wanted_mps = _clearing_mps(limits, safe.ground_ramp_m, second, alt_m - target_m)
                if levels_m != ANY_LEVEL:
                    up_mps, down_mps = (_reaching_mps(each_m - alt_m, pull_mps2) for each_m in levels_m)
                    wanted_mps = min(max(wanted_mps, up_mps), down_mps)
            elif -1e-6 < rise_m < 1e-6:
                wanted_mps = 0.0
            else:
                wanted_mps = _reaching_mps(rise_m, pull_mps2)
                if lowest_m <= alt_m <= highest_m:
                    wanted_mps = clamp(wanted_mps, -rate_mps, rate_mps)
            if safe:
                wanted_mps = max(
                    wanted_mps, _clearing_mps(limits, safe.floor_m, round(time_s - first_s), alt_m)
                )
                wanted_mps = min(wanted_mps, braking_mps(limits.ceiling_m - alt_m, pull_mps2))
            if time_s < level_until_s:
                wanted_mps = max(wanted_mps, min(climb_mps, 0.0))
            if wanted_mps:
                wanted_mps = clamp(wanted_mps, -limits.descent_mps, limits.climb_mps)
            if not (steady := wanted_mps == climb_mps):
                climb_mps = clamp(wanted_mps, climb_mps - pull_mps2, climb_mps + pull_mps2)
            climbs = climb_mps and not limits.can_stop
            nose_deg = trim_deg + degrees(atan2(climb_mps, end.speed_mps)) if climbs else trim_deg
            if nose_deg != pitch_deg:
                steady = steady and abs(nose_deg - pitch_deg) < 0.01
                pitch_deg = clamp(nose_deg, pitch_deg - PITCH_DEG_PER_S, pitch_deg + PITCH_DEG_PER_S)
            if left_s > 1.5 and steady and not safe and time_s >= level_until_s:
                level_off_s = rise_m / climb_mps - abs(climb_mps) / pull_mps2 - 1 if climb_mps else left_s + 1
                seconds = max(min(int(level_off_s), round(left_s)), 1)
            time_s += seconds
            alt_m += climb_mps * seconds
            at = end if seconds > left_s - 0.5 else before.towards(end, time_s)
            times.append(at.time_s)
            poses.append(
                Pose(at.lat_deg, at.lon_deg, alt_m, at.heading_deg, pitch_deg, roll_deg, at.speed_mps, False)
            )
    return times, poses


def _reaching_mps(rise_m: float, pull_mps2: float) -> float:
    """The rate of climb from which it levels off just so much higher."""
    return rise_m if isinf(rise_m) else copysign(braking_mps(abs(rise_m), pull_mps2), rise_m)


def _trim_deg(limits: Limits, speed_mps: float, acceleration_mps2: float) -> float:
    """A wing needs more incidence when slow. A helicopter dips its nose to go, and raises it to slow down."""
    if limits.can_stop:
        return -degrees(atan(acceleration_mps2 / G_MPS2)) - speed_mps / 20
    return 1.0 + 5.0 * (limits.min_mps / speed_mps) ** 2 if speed_mps > limits.min_mps else 6.0


def _clearing_mps(limits: Limits, floor_m: list[float], second: int, base_m: float) -> float:
    """The least rate of climb from which a pull-up keeps `base_m` above all of the floor ahead."""
    pull_mps2 = IN_HAND * limits.vertical_mps2
    short_m = max(floor_m[second] - base_m, 0.0)
    ahead = floor_m[second + 1 : second + 2 + int((limits.climb_mps + limits.descent_mps) / pull_mps2)]
    least_mps = max((m - base_m - short_m) / s - pull_mps2 * (s - 1) / 2 for s, m in enumerate(ahead, 1))
    return least_mps + braking_mps(short_m, pull_mps2)


def on_surface(start: Pose, samples: Sequence[Sample], until_s: float, survey: Survey | None) -> Poses:
    """A vehicle lies on the ground. With no survey, it is the sea."""
    times: list[float] = []
    poses: list[Pose] = []
    heights = tilts = [0.0] * len(samples)
    if survey:
        probed_s, *columns = survey.profile(samples, start.alt_m)
        heights, tilts = (np.interp([k.time_s for k in samples], probed_s, c).tolist() for c in columns)
    alt_m, pitch_deg, roll_deg = start.alt_m, start.pitch_deg, start.roll_deg
    for (before, end), ground_m, tilt_deg in zip(pairwise(samples), heights[1:], tilts[1:], strict=True):
        if before.time_s >= until_s:
            break
        run_m = abs(before.speed_mps + end.speed_mps) / 2 * (end.time_s - before.time_s)
        rise_m = min(max(ground_m - alt_m, -STEEPEST * run_m), STEEPEST * run_m)
        alt_m += rise_m
        if run_m > 0.5:
            pitch_deg, roll_deg = degrees(atan(rise_m / run_m)), tilt_deg
        times.append(end.time_s)
        poses.append(
            Pose(end.lat_deg, end.lon_deg, alt_m, end.heading_deg, pitch_deg, roll_deg, end.speed_mps)
        )
    return times, poses
