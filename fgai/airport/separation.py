"""Keeps aircraft apart by holding a track back until it is clear of those that are already published."""

import math
from collections.abc import Iterable

import numpy as np

from fgai.geometry.points import Floats, Points
from fgai.world.entity import Vehicle
from fgai.world.geodesy import LocalPlane
from fgai.world.track import Track
from fgai.world.types import VehicleType

MARGIN_M = 8.0
QUEUE_GAP_M = 25.0  # between two that stand in line
ABOVE_M = 60.0  # higher than another by this much is clear of it
HEADWAY_S = 15  # between two at the same place


def size_m(type_: VehicleType) -> float:
    return max(type_.length_m, type_.span_m)


def clear_after_s(
    plane: LocalPlane, type_: VehicleType, track: Track, others: Iterable[tuple[Vehicle, bool]]
) -> float:
    """The least delay of `track` in whole seconds; infinite if one is in the way for good.

    Each of `others` comes with whether it is in the way where its track ends.
    """
    mine = None
    barred: list[tuple[float, float]] = []
    for other, stays in others:
        if other.track is None or (not stays and other.track.end_s + HEADWAY_S < track.times_s[0]):
            continue
        mine = mine or _sweep(plane, type_, track, track.times_s[0], track.end_s)
        first_s = min(max(other.track.times_s[0], track.times_s[0] - HEADWAY_S), other.track.end_s)
        times_s, points, heights_m, radii_m = _sweep(
            plane, other.type, other.track, first_s, other.track.end_s
        )
        near = np.abs(mine[1][:, None] - points) < mine[3][:, None] + radii_m + MARGIN_M
        near &= np.abs(mine[2][:, None] - heights_m) < ABOVE_M
        if stays and near[:, -1].any():
            return math.inf
        for index in np.flatnonzero(near.any(axis=1)):
            lags_s = times_s[near[index]] - mine[0][index]
            # It may be there before its track begins, and this one stays where its own ends.
            open_ended = near[index, 0] or (index == len(near) - 1 and track.poses[-1].on_ground)
            barred.append((-math.inf if open_ended else lags_s[0] - HEADWAY_S, lags_s[-1] + HEADWAY_S))
    delay_s = 0.0
    for from_s, to_s in sorted(barred):
        if from_s <= delay_s < to_s:
            delay_s = float(math.ceil(to_s))
    return delay_s


def _sweep(
    plane: LocalPlane, type_: VehicleType, track: Track, from_s: float, to_s: float
) -> tuple[Floats, Points, Floats, Floats]:
    """Each second: the time, point, altitude, and the radius that it covers within that second."""
    times_s = from_s + np.arange(math.ceil(min(to_s - from_s, 1800.0)) + 1.0)
    poses = [track.at(time_s) for time_s in times_s.tolist()]
    points = np.array([complex(*plane.to_xy(pose.position)) for pose in poses])
    radii_m = np.array([(size_m(type_) + abs(pose.speed_mps)) / 2 for pose in poses])
    return times_s, points, np.array([pose.alt_m for pose in poses]), radii_m
