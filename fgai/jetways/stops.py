"""Where on its line an aircraft should stop, so that jetways reach the most doors."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from fgai.jetways.arm import CLEARANCE_M, STAND_OFF_M, Arm, ArmMove, Poses, docking_order
from fgai.jetways.kinematics import Joints
from fgai.jetways.outline import Outline
from fgai.world.types import BodyPoint, VehicleType

MAX_SHIFT_M = 25.0
SHIFT_STEP_M = 0.5
TAXI_CLEARANCE_M = 1.0  # between a parked jetway and an aircraft that taxis in
# Kept from each limit when choosing a stop, for a sloping apron and an aircraft that stops askew.
SPARE = Joints(extension_m=0.75, heading_deg=3.0, pitch_deg=1.0, cab_heading_deg=3.0)
MARGIN_M = CLEARANCE_M + 0.05
LATER_DOOR = 2.0  # the awkwardness of each step back from the front door
TRIES = 4  # stops at which a sharing of the doors is looked at closely, each this far from the others:
TRIES_APART_M = 1.6
MAX_SERVERS = 5  # jetways among which one aircraft's doors are shared

_SHIFTS_M = np.arange(-MAX_SHIFT_M, MAX_SHIFT_M + SHIFT_STEP_M / 2, SHIFT_STEP_M)

Sharing = tuple[tuple[int, int], ...]  # pairs of a jetway's index and a door's number


class Stop(NamedTuple):
    shift_m: float
    sharing: Sharing


class _Option(NamedTuple):
    """One jetway at one door, for each shift."""

    docked: Poses
    lined_up: Poses
    cost: NDArray[np.float64]  # infinite where it is out of reach


def sharings(doors_of: Mapping[int, Collection[int]]) -> list[Sharing]:
    """Every way to give some of the jetways one of their doors each, and no door twice; front door first."""
    found: list[Sharing] = [()]
    for index, doors in list(doors_of.items())[:MAX_SERVERS]:
        found += [
            (*sharing, (index, door))
            for sharing in found
            for door in doors
            if all(door != taken for _, taken in sharing)
        ]
    return [tuple(sorted(sharing, key=lambda pair: pair[1])) for sharing in found[1:]]


def best_stop(
    arms: Sequence[Arm],
    type_: VehicleType,
    servers: Collection[int],
    *,
    needed: Collection[int] = (),
    door: int | None = None,
    alt_m: float | None = None,
    at_m: float | None = None,
) -> Stop | None:
    """For an aircraft at the origin of the arms' frame. All are at rest, and only `servers` may move.

    One of `needed`, if given, must serve. With no `alt_m`, the aircraft stands at each jetway's elevation.
    With `at_m`, no other stop will do.
    """
    outline = Outline(type_)
    options = {
        (index, number): option
        for index in sorted(servers, key=lambda index: abs(arms[index].rotunda.imag))
        for number, point in enumerate(type_.doors, 1)
        if door in (None, number) and (option := _option(arms[index], outline, point, alt_m))
    }
    if not options:
        return None
    cost = (_SHIFTS_M / 15) ** 2 if at_m is None else np.where(np.isclose(_SHIFTS_M, at_m), 0.0, np.inf)
    for arm in arms:
        cab, tunnel = (points - _SHIFTS_M[:, None] for points in arm.outline(arm.at_rest))
        if min(np.abs(cab[0].imag).min(), np.abs(tunnel[0].imag).min()) < type_.span_m / 2 + TAXI_CLEARANCE_M:
            cost[~outline.is_clear(cab, tunnel, TAXI_CLEARANCE_M)] = np.inf
    doors_of: dict[int, list[int]] = {}
    for index, number in options:
        doors_of.setdefault(index, []).append(number)
    ranked = []
    for sharing in sharings(doors_of):
        costs = cost + sum(options[pair].cost + LATER_DOOR * (pair[1] - 1) for pair in sharing)
        if (least := costs.min()) < np.inf and (not needed or any(index in needed for index, _ in sharing)):
            ranked.append((-len(sharing), least, sharing, costs))
    resting = [arm.covers(arm.at_rest) for arm in arms] if ranked else []
    for _, _, sharing, costs in sorted(ranked, key=lambda each: each[:3]):
        idle = [claim for index, claim in enumerate(resting) if index not in dict(sharing)]
        steps = np.flatnonzero(costs < np.inf)
        # Most that fail do so when docked, which is quick to see for all stops at once.
        others = [(claim.arm, claim.spines) for claim in idle]
        apart = np.ones(len(steps), bool)
        for pair in sharing:
            arm = arms[pair[0]]
            spines = arm.spines(options[pair].docked[steps])
            for other, theirs in others:
                if arm.can_meet(other):
                    apart &= shapely.distance(spines, theirs) >= arm.keeps_from_m(other, MARGIN_M)
            others.append((arm, spines))
        for step in _spread(steps[apart], costs):
            moves = [
                (ArmMove(arms[index], arms[index].rest, Joints(*lined_up[step])), Joints(*docked[step]))
                for index, number in sharing
                for docked, lined_up, _ in [options[index, number]]
            ]
            shift_m = float(_SHIFTS_M[step])
            if docking_order(moves, [Outline(type_, shift_m)], idle, MARGIN_M) is not None:
                return Stop(shift_m, sharing)
    return None


def awkwardness(arm: Arm, docked: Poses) -> NDArray[np.float64]:
    """Least for a small swing, a tunnel about half out and a gentle slope."""
    low_m, high_m = arm.geometry.limits[0]
    easiest = ((low_m + high_m) / 2, arm.rest.heading_deg, 0.0, 0.0)
    return np.asarray((((docked[..., :4] - easiest) / ((high_m - low_m) / 2.5, 45, 8, 120)) ** 2).sum(-1))


def _spread(steps: NDArray[np.intp], costs: NDArray[np.float64]) -> Iterator[int]:
    for _ in range(TRIES):
        if len(steps):
            best = int(steps[costs[steps].argmin()])
            yield best
            steps = steps[np.abs(steps - best) * SHIFT_STEP_M > TRIES_APART_M]


def _option(arm: Arm, outline: Outline, door: BodyPoint, alt_m: float | None) -> _Option | None:
    shape = arm.geometry
    from_rotunda = complex(door.forward_m, door.right_m) - arm.rotunda
    if math.hypot(max(abs(from_rotunda.real) - MAX_SHIFT_M, 0.0), from_rotunda.imag) > shape.longest_m:
        return None
    # Geometry.with_pivot_at, for every shift at once: docked, then lined up. The cab faces the frame's right.
    lips = from_rotunda + _SHIFTS_M + np.array([[0.0], [-1j * STAND_OFF_M]])
    pivots = (lips - 1j * arm.lip_from_pivot) / arm.axis
    along_m = np.sqrt(np.maximum(np.abs(pivots) ** 2 - shape.cab_left_m**2, 0.0))
    heading = np.angle(pivots) + np.arctan2(shape.cab_left_m, along_m)
    up_m = door.up_m - shape.pitch_z_m + (0.0 if alt_m is None else alt_m - arm.origin.alt_m)
    raised_m = up_m + (pivots.real + shape.rotunda_x_m) * math.sin(math.radians(arm.origin.pitch_deg))
    out_m, floor_m = along_m + shape.rotunda_x_m - shape.pitch_x_m, shape.lip_z_m - shape.pitch_z_m
    length_m = np.sqrt(np.maximum(out_m**2 + raised_m**2 - floor_m**2, 0.0))
    poses = np.zeros((2, len(_SHIFTS_M), 5))
    poses[..., 0] = length_m + shape.pitch_x_m - shape.cab_x_m
    poses[..., 1] = np.degrees(heading)
    poses[..., 2] = np.degrees(np.arctan2(raised_m, out_m) - np.arctan2(floor_m, length_m))
    poses[..., 3] = np.angle(1j / arm.axis * np.exp(-1j * heading), deg=True)

    low, high = np.array(shape.limits).T
    fits = ((poses[..., :4] >= low + SPARE[:4]) & (poses[..., :4] <= high - SPARE[:4])).all(axis=(0, 2))
    if fits.any():
        cab, tunnel = (points - _SHIFTS_M[fits, None] for points in arm.outline(poses[1, fits]))
        fits[fits] = outline.is_clear(cab, tunnel, MARGIN_M)
    if not fits.any():
        return None
    return _Option(poses[0], poses[1], np.where(fits, awkwardness(arm, poses[0]), np.inf))
