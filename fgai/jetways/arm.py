"""A jetway seen from above, in many poses at once: the ground that it covers, and a way that is free."""

import math
from collections.abc import Sequence
from itertools import pairwise, permutations
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
import shapely
from numpy.typing import NDArray

from fgai.jetways.kinematics import Geometry, Joints
from fgai.jetways.outline import Outline, Points, place
from fgai.world.track import Pose

Poses = NDArray[np.float64]  # a row of joints for each

STAND_OFF_M = 1.5  # the cab lines up this far from the door, and creeps in from there
CLEARANCE_M = 0.5  # kept from an aircraft everywhere else
CLOSER_M = 0.2  # to another jetway, whose shape is known
LEGS_M = 2.4  # from the cab's pivot back to where the tunnel's legs and stairs begin
STAIRS_END_M = 8.1
SKIN_M = 0.5  # the parts' cores lie this far inside them
APART_M = 2 * SKIN_M + 0.1  # two parts whose cores are so far apart do not touch
CUTS_M = 0.8  # two parts whose cores are nearer were placed cutting into each other
RIM_M = 0.3  # a tunnel's width is that of its drums, which stand out so far
STEP_M = 1.0  # between the poses that are tried along a way
_ALONG_TUNNEL = np.linspace(0.0, 1.0, 13)


class Arm:
    def __init__(self, geometry: Geometry, origin: Pose, rest: Joints, frame: Pose) -> None:
        """`origin` is the pose of the jetway's model. Points are as seen from `frame`."""
        self.geometry, self.origin, self.rest = geometry, origin, rest
        point, facing = place(origin, frame)
        self.axis = -facing  # a model's x points aft
        self.rotunda = point + self.axis * complex(geometry.rotunda_x_m, -geometry.rotunda_y_m)
        self.half_width_m = max(geometry.tunnel_width_m, geometry.cab_width_m) / 2
        self.lip_from_pivot = complex(geometry.lip_x_m - geometry.cab_x_m, -geometry.lip_left_m)
        self.at_rest = np.array([rest])
        self._shortest_m = geometry.cab_x_m - geometry.rotunda_x_m + geometry.min_extension_m
        self._gaps_at_rest_m: WeakKeyDictionary[Arm, float] = WeakKeyDictionary()  # or pairs form cycles

    def outline(self, poses: Poses) -> tuple[Points, Points]:
        """Points round the cab and round the tunnel, close enough that no nose fits between them."""
        shape = self.geometry
        tunnel, pivot, cab = (each[:, None] for each in self._directions(poses))
        ahead_m, half_m = self.lip_from_pivot.real, shape.cab_width_m / 2
        round_cab = [complex(x, y) for x in (-half_m, ahead_m / 2, ahead_m) for y in (-half_m, 0.0, half_m)]
        middle = self.rotunda + (pivot - LEGS_M * tunnel - self.rotunda) * _ALONG_TUNNEL
        left, right = -0.5j * shape.tunnel_width_m, 1j * (shape.tunnel_width_m / 2 + shape.stairs_m)
        return pivot + cab * round_cab, np.hstack([middle + left * tunnel, middle + right * tunnel])

    def spines(self, poses: Poses) -> NDArray[np.object_]:
        """For each pose, a line that all of it is within `half_width_m` of: stairs, rotunda, pivot, lip."""
        tunnel, pivot, cab = self._directions(poses)
        points = np.empty((len(poses), 5), complex)
        for column, back_m in enumerate((LEGS_M, min(STAIRS_END_M, self._shortest_m))):
            points[:, column] = pivot + tunnel * complex(-back_m, self.geometry.stairs_m)
        points[:, 2], points[:, 3], points[:, 4] = self.rotunda, pivot, pivot + cab * self.lip_from_pivot
        return np.asarray(shapely.linestrings(points.view(float).reshape(-1, 5, 2)))

    def cores(self, poses: Poses) -> NDArray[np.object_]:
        """What the tunnel, the drum, the legs, the stairs and the cab each cover in all these poses."""
        shape = self.geometry
        tunnel, pivot, cab = (each[:, None] for each in self._directions(poses))
        side_m, cab_m = shape.tunnel_width_m / 2 - SKIN_M, shape.cab_width_m / 2 - SKIN_M
        legs_m, foot_m = -LEGS_M - SKIN_M, SKIN_M - min(STAIRS_END_M, self._shortest_m)
        across = np.array([-1j, 1j, 1j, -1j])
        parts = (
            np.where([True, True, False, False], self.rotunda, pivot) + tunnel * across * (side_m - RIM_M),
            pivot + side_m * np.exp(2j * np.pi * np.arange(12) / 12),
            pivot + tunnel * ([legs_m, legs_m, legs_m - 0.1, legs_m - 0.1] + across * side_m),
            pivot
            + tunnel
            * ([legs_m, legs_m, foot_m, foot_m] + 1j * (side_m + (across.imag > 0) * shape.stairs_m)),
            pivot + cab * (np.array([0, 0, 1, 1]) * (self.lip_from_pivot + 0.3 - SKIN_M) + across * cab_m),
        )
        corners = (np.stack([each.real, each.imag], axis=-1) for each in parts)
        return np.array([shapely.multipolygons(shapely.polygons(each)) for each in corners])

    def covers(self, poses: Poses) -> "ArmClaim":
        return ArmClaim(self, poses, shapely.multilinestrings(self.spines(poses)))

    def keeps_from_m(self, other: "Arm", margin_m: float) -> float:
        """The least distance between their spines. Two that were placed closer may come no closer."""
        if other not in self._gaps_at_rest_m:
            gap_m = shapely.distance(self.spines(self.at_rest), other.spines(other.at_rest))[0]
            self._gaps_at_rest_m[other] = other._gaps_at_rest_m[self] = float(gap_m)
        wanted_m = self.half_width_m + other.half_width_m + margin_m - CLOSER_M
        return min(wanted_m, self._gaps_at_rest_m[other] - _leeway_m(margin_m))

    def can_meet(self, other: "Arm") -> bool:
        both_m = self.geometry.longest_m + other.geometry.longest_m + self.half_width_m + other.half_width_m
        return abs(self.rotunda - other.rotunda) < both_m + CLEARANCE_M

    def _directions(self, poses: Poses) -> tuple[Points, Points, Points]:
        """That of the tunnel, the place of the cab's pivot, and the direction of the cab."""
        shape = self.geometry
        heading, pitch, cab_heading = np.radians(poses[:, 1:4].T)
        out_m = (
            (shape.cab_x_m - shape.pitch_x_m + poses[:, 0]) * np.cos(pitch)
            - (shape.lip_z_m - shape.pitch_z_m) * np.sin(pitch)
            + (shape.pitch_x_m - shape.rotunda_x_m)
        )
        tunnel = self.axis * np.exp(1j * heading)
        pivot = self.rotunda + tunnel * (out_m - 1j * shape.cab_left_m)
        return tunnel, pivot, tunnel * np.exp(1j * cab_heading)


class ArmClaim(NamedTuple):
    """Ground that a jetway stands on, or will pass over."""

    arm: Arm
    poses: Poses
    spines: shapely.Geometry

    def grazes(self, other: "ArmClaim", margin_m: float) -> bool:
        """For two that were placed too close for their spines to tell: no two parts may close in to touch."""
        now_m = shapely.distance(self.arm.cores(self.poses)[:, None], other.arm.cores(other.poses))
        own, theirs = (each.arm.cores(each.arm.at_rest) for each in (self, other))
        least_m = np.minimum(shapely.distance(own[:, None], theirs), APART_M)
        least_m[least_m < CUTS_M] -= 0.1
        return bool((now_m < least_m - _leeway_m(margin_m)).any())


class ArmMove(NamedTuple):
    """A jetway's wish to go from one pose to another."""

    arm: Arm
    start: Joints
    end: Joints

    def way(
        self,
        aircraft: Sequence[Outline],
        claims: Sequence[ArmClaim],
        margin_m: float = CLEARANCE_M,
        at_door: Sequence[Joints] = (),
    ) -> list[Joints] | None:
        """Poses to drive through, up to `end`, that keep clear of all these; None if there are none.

        The first of `aircraft` is the one that is served. Any other that is too close already does not count.
        The poses `at_door`, before or after the move, need only be clear of `claims`.
        """
        arm, start, end = self
        lengths_m = sorted((start.extension_m, end.extension_m))
        ways = [[end]] + [
            [start._replace(extension_m=length_m), end._replace(extension_m=length_m), end]
            for length_m in dict.fromkeys((lengths_m[0], arm.geometry.min_extension_m, lengths_m[1]))
        ]
        claims = [claim for claim in claims if arm.can_meet(claim.arm)]
        for way in ways:
            poses = _along([start, *way], arm.geometry)
            if claims and first_in_the_way(arm.covers(np.vstack([poses, *at_door])), claims, margin_m):
                continue
            points = arm.outline(poses)
            clear = (outline.is_clear(*points, margin_m) for outline in aircraft)
            if all(each.all() or (index and not each[0]) for index, each in enumerate(clear)):
                return way
        return None


def first_in_the_way(own: ArmClaim, claims: Sequence[ArmClaim], margin_m: float = CLEARANCE_M) -> Arm | None:
    for claim in claims:
        gap_m = shapely.distance(own.spines, claim.spines)
        # The first test spares most neighbours the others, which are slower.
        widths_m = own.arm.half_width_m + claim.arm.half_width_m
        if gap_m < widths_m + margin_m and (
            gap_m < own.arm.keeps_from_m(claim.arm, margin_m)
            or (gap_m < widths_m and own.grazes(claim, margin_m))
        ):
            return claim.arm
    return None


def docking_order(
    moves: Sequence[tuple[ArmMove, Joints]],
    aircraft: Sequence[Outline],
    claims: Sequence[ArmClaim],
    margin_m: float = CLEARANCE_M,
) -> tuple[int, ...] | None:
    """An order in which each can make its move, and creep on to the pose beside it, while the others wait."""
    several = len(moves) > 1
    waiting = [move.arm.covers(np.array([move.start])) for move, _ in moves if several]
    arrived = [move.arm.covers(np.array([move.end, docked])) for move, docked in moves]
    for index, own in enumerate(arrived):
        if first_in_the_way(own, [*claims, *arrived[:index]], margin_m):
            return None
    known: dict[tuple[int, frozenset[int]], bool] = {}

    def can_go(index: int, before: frozenset[int]) -> bool:
        if (index, before) not in known:
            move = moves[index][0]
            mates = [(arrived if n in before else waiting)[n] for n in range(len(moves)) if n != index]
            known[index, before] = not first_in_the_way(arrived[index], mates, margin_m) and (
                move.start == move.end or move.way(aircraft, [*mates, *claims], margin_m) is not None
            )
        return known[index, before]

    for order in permutations(range(len(moves))):
        if all(can_go(index, frozenset(order[:turn])) for turn, index in enumerate(order)):
            return order
    return None


def _leeway_m(margin_m: float) -> float:
    """It grows as the margin shrinks from the verdict to the move, so that rounding takes no way away."""
    return 0.012 + 0.04 * (CLEARANCE_M - margin_m)


def _along(way: Sequence[Joints], shape: Geometry) -> Poses:
    legs = [np.array(way[:1])]
    for a, b in pairwise(way):
        turns = math.radians(abs(b.heading_deg - a.heading_deg)), math.radians(abs(b[3] - a[3]))
        metres = math.hypot(b[0] - a[0], turns[0] * shape.longest_m) + turns[1] * shape.cab_width_m
        steps = math.ceil(metres / STEP_M + 1e-9)
        legs.append(np.add(a, np.outer(np.arange(1, steps + 1) / steps, np.subtract(b, a))))
    return np.vstack(legs)
