"""Where each unit of a formation belongs."""

import cmath
import math
from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from fgai.world.geodesy import GEOD, LatLon, distance_m, offset
from fgai.world.options import Options
from fgai.world.track import Pose, Track
from fgai.world.types import VehicleType

SIZES_APART = {"aircraft": 2.0, "helicopter": 2.5, "vehicle": 3.0, "ship": 2.5}  # the default spacing
JUMP_M = 1500.0  # a leader that moves this far in one step has been put somewhere else
DIAGONAL = math.sqrt(0.5)
FINGERS = ((0, 0), (1, -1), (1, 1), (2, 2))  # steps back and right
FINGER_FOUR_STEPS = 4  # from one four to the next, behind it


class Slot(NamedTuple):
    """From the leader, in the level plane."""

    forward_m: float
    right_m: float
    up_m: float = 0.0


def size_m(type_: VehicleType) -> float:
    """Two units this far apart do not touch, whichever way they face."""
    return math.hypot(type_.length_m, type_.span_m)


def slot(options: Options, rank: int, type_: VehicleType, leader: VehicleType | None = None) -> Slot:
    """The place of a unit; the leader has rank 0. A spacing at which units could touch is widened."""
    size = max(size_m(type_), size_m(leader or type_))
    spacing_m = max(options.spacing_m or SIZES_APART[type_.category] * size, size)
    pair, side = (rank + 1) // 2, -1 if rank % 2 else 1
    four, (finger_back, finger_right) = rank // 4, FINGERS[rank % 4]
    back, right = {
        "finger-four": ((FINGER_FOUR_STEPS * four + finger_back) * DIAGONAL, finger_right * DIAGONAL),
        "vic": (pair * DIAGONAL, side * pair * DIAGONAL),
        "echelon-left": (rank * DIAGONAL, -rank * DIAGONAL),
        "echelon-right": (rank * DIAGONAL, rank * DIAGONAL),
        "line-abreast": (0, side * pair),
        "trail": (rank, 0),
    }[options.formation]
    return Slot(-back * spacing_m, right * spacing_m)


class StationPoint(NamedTuple):
    """A slot at one moment."""

    position: LatLon
    velocity: complex  # m/s north + 1j * m/s east
    leader: Pose


class Station:
    """Where a slot goes. One behind the leader lies along its path, so a column snakes round a turn."""

    def __init__(self, slot_: Slot) -> None:
        self.slot = slot_
        self._back_m = max(-slot_.forward_m, 0.0)
        self._marks: list[tuple[float, float, Pose]] = []  # time, distance run, pose

    def places(self, leader: Track, times_s: Sequence[float]) -> list[StationPoint]:
        """At evenly spaced times. It remembers the path before the first of them from earlier calls."""
        poses = [coasting(leader, time_s) for time_s in times_s]
        self._marks = marks = [mark for mark in self._marks if mark[0] < times_s[0]]
        while len(marks) > 2 and marks[-1][1] - marks[1][1] > self._back_m:
            del marks[0]
        beside = [self._pass(time_s, pose) for time_s, pose in zip(times_s, poses, strict=True)]
        ahead_m, right_m = max(self.slot.forward_m, 0.0), self.slot.right_m
        arms = [complex(ahead_m, right_m) * direction(pose.heading_deg) for pose in beside]
        return [
            StationPoint(
                offset(there.position, there.heading_deg, ahead_m, right_m),
                pose.speed_mps * direction(there.heading_deg) + swing,
                pose,
            )
            for pose, there, swing in zip(poses, beside, rates(arms, times_s[1] - times_s[0]), strict=True)
        ]

    def _pass(self, time_s: float, pose: Pose) -> Pose:
        """Note that the leader is here, and give its pose when it was level with the slot."""
        if not self._back_m:
            return pose
        marks = self._marks
        moved_m = distance_m(marks[-1][2].position, pose.position) if marks else math.inf
        if pose.speed_mps < 0 or moved_m > JUMP_M:
            lat_deg, lon_deg = offset(pose.position, pose.heading_deg, -self._back_m)
            behind = pose._replace(lat_deg=lat_deg, lon_deg=lon_deg)
            marks[:] = [(-math.inf, 0.0, behind), (time_s - 1e-6, self._back_m, pose)]
        elif moved_m > 0.01:
            marks.append((time_s, marks[-1][1] + moved_m, pose))
        run_m = marks[-1][1] - self._back_m
        after = max(bisect_right(marks, run_m, key=lambda mark: mark[1]), 1)
        _, runs_m, poses = zip(*marks[after - 1 : after + 1], strict=True)
        return Track(runs_m, poses).at(run_m)


def coasting(track: Track, time_s: float) -> Pose:
    """Like `track.at`, but one that ends on the move goes straight on."""
    pose = track.at(time_s)
    if time_s <= track.end_s or not pose.speed_mps:
        return pose
    run_m = pose.speed_mps * (time_s - track.end_s)
    lon_deg, lat_deg, back_deg = GEOD.fwd(pose.lon_deg, pose.lat_deg, pose.heading_deg, run_m)
    return pose._replace(lat_deg=lat_deg, lon_deg=lon_deg, heading_deg=(back_deg + 180.0) % 360.0)


def direction(heading_deg: float) -> complex:
    return cmath.rect(1.0, math.radians(heading_deg))


def rates(values: Sequence[complex], step_s: float) -> list[complex]:
    """Central differences."""
    inner = [(after - before) / (2 * step_s) for before, after in zip(values, values[2:], strict=False)]
    return [(values[1] - values[0]) / step_s, *inner, (values[-1] - values[-2]) / step_s]
