"""Poses that are worked out only when somebody looks: most of a day's are never drawn or written."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from fgai.geometry.points import Floats, Points
from fgai.world.geodesy import GEOD, LocalPlane
from fgai.world.track import Pose

BLOCK = 48


class Rows(NamedTuple):
    """Poses in an airport's plane."""

    middles: Points
    angles: Floats
    alts_m: Floats
    pitches_deg: Floats
    rolls_deg: Floats
    speeds_mps: Floats

    @classmethod
    def of(cls, poses: Sequence[Pose], plane: LocalPlane) -> "Rows":
        middles = np.array([complex(*plane.to_xy(pose.position)) for pose in poses])
        angles = np.radians(
            [90.0 - pose.heading_deg + plane.convergence_deg(pose.position) for pose in poses]
        )
        _, _, alts_m, _, pitches_deg, rolls_deg, speeds_mps, _ = np.array(poses).T
        return cls(middles, np.unwrap(angles), alts_m, pitches_deg, rolls_deg, speeds_mps)

    def part(self, which: slice) -> "Rows":
        return Rows._make(column[which] for column in self)

    def poses(self, plane: LocalPlane, on_ground: bool) -> list[Pose]:
        origin, count = plane.origin, len(self.middles)
        courses_deg = 90.0 - np.degrees(np.angle(self.middles))
        lons, lats, backs_deg = GEOD.fwd(
            np.full(count, origin.lon_deg), np.full(count, origin.lat_deg), courses_deg, np.abs(self.middles)
        )
        headings_deg = (90.0 - np.degrees(self.angles) + backs_deg + 180.0 - courses_deg) % 360.0
        columns = (lats, lons, self.alts_m, headings_deg, self.pitches_deg, self.rolls_deg, self.speeds_mps)
        return [Pose(*row, on_ground) for row in zip(*(each.tolist() for each in columns), strict=True)]  # type: ignore[call-arg]


Maker = Callable[[slice], list[Pose]]


def flown(plane: LocalPlane, rows: Rows, which: slice) -> list[Pose]:
    return rows.part(which).poses(plane, False)


class LazyPoses(Sequence[Pose]):
    def __init__(self, *parts: tuple[int, Maker]) -> None:
        """Each part is a count, and what makes a slice of that many poses."""
        self._parts, self._count = parts, sum(count for count, _ in parts)
        self._made: list[Pose | None] = [None] * self._count

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return [self[each] for each in range(*index.indices(self._count))]
        if self._made[index] is None:
            self._make(index % self._count)
        return self._made[index]

    def _make(self, index: int) -> None:
        within = index
        for count, make in self._parts:
            if within < count:
                poses = make(slice(within, min(within + BLOCK, count)))
                self._made[index : index + len(poses)] = poses
                return
            within -= count
