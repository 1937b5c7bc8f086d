"""The jetways of a stand, taken together: where to stop for them, and which goes to which door."""

import re
from collections.abc import Collection, Container, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from fgai.jetways.apron import Apron
from fgai.jetways.arm import ArmMove, docking_order
from fgai.jetways.berth import Berth
from fgai.jetways.jetway import Jetway
from fgai.jetways.stops import LATER_DOOR, MAX_SHIFT_M, TAXI_CLEARANCE_M, awkwardness, best_stop, sharings
from fgai.world.entity import Vehicle
from fgai.world.track import Pose
from fgai.world.types import VehicleType

SAME_STAND_M = 60.0  # beyond a jetway's reach, for another to be its namesake


class GateStop(NamedTuple):
    shift_m: float
    doors: dict[Jetway, int]  # those that serve the aircraft there, from the front


def gate_stop_m(jetways: Iterable[Jetway], pose: Pose, type_: VehicleType) -> float | None:
    """How far ahead of `pose` an aircraft on that line should stop, or None if no jetway can serve it.

    The most doors are in reach there, and the aircraft is clear of each jetway at rest. It is taken to stand
    level at their elevation, so the ground need not be known yet. What they are doing now does not count.
    """
    stop = gate_stop(jetways, pose, type_)
    return stop.shift_m if stop else None


def gate_stop(
    jetways: Iterable[Jetway],
    pose: Pose,
    type_: VehicleType,
    *,
    idle: Collection[Jetway] = (),
    needed: Collection[Jetway] = (),
    door: int | None = None,
    alt_m: float | None = None,
    at_m: float | None = None,
) -> GateStop | None:
    """Those in `idle` may not serve. The rest is as for `best_stop`."""
    if type_.door is None:
        return None
    near = in_range(jetways, pose, type_)
    servers = [index for index, jetway in enumerate(near) if jetway not in idle]
    wanted = [index for index, jetway in enumerate(near) if jetway in needed]
    if not servers or (needed and not wanted):
        return None
    arms = [each.arm(pose) for each in near]
    stop = best_stop(arms, type_, servers, needed=wanted, door=door, alt_m=alt_m, at_m=at_m)
    return GateStop(stop.shift_m, {near[index]: number for index, number in stop.sharing}) if stop else None


def in_range(jetways: Iterable[Jetway], pose: Pose, type_: VehicleType) -> list[Jetway]:
    """Those that may serve an aircraft on that line, or be in its way."""
    within_m = max(type_.length_m, type_.span_m) / 2 + MAX_SHIFT_M + TAXI_CLEARANCE_M
    return [jetway for jetway in jetways if jetway.is_within(pose, within_m)]


def namesakes(jetway: Jetway, jetways: Iterable[Jetway]) -> list[Jetway]:
    """`Gate 4` also stands for a `Gate 4 (2)` nearby."""
    pattern, pose = re.compile(re.escape(jetway.name) + r" \(\d+\)"), jetway.placement.pose
    others = (each for each in jetways if pattern.fullmatch(each.name) and each.is_within(pose, SAME_STAND_M))
    return [jetway, *others]


def share_doors(
    apron: Apron,
    aircraft: Vehicle,
    needed: Sequence[Jetway] = (),
    door: int | None = None,
    promised: Container[str] = (),
) -> dict[Jetway, Berth]:
    """The most jetways that can serve an aircraft at the apron's pose, in the order in which they may go.

    One of `needed`, if given, is among them: the first if that costs no door. With `door`, it goes alone.
    """
    jetways = list(apron.arms)
    bound = {each: each.door for each in jetways if is_serving(each, aircraft)}
    berths: dict[tuple[int, int], Berth] = {}
    doors_of: dict[int, list[int]] = {}
    for index, jetway in sorted(enumerate(jetways), key=lambda pair: pair[1] not in (*bound, *needed)):
        is_taken = jetway.aircraft is not aircraft and (jetway.aircraft or jetway.id in promised)
        if jetway.frozen or is_taken or (door and jetway not in needed):
            continue
        arm, taken = apron.arms[jetway], {number for each, number in bound.items() if each is not jetway}
        for number, point in enumerate(aircraft.type.doors, 1):
            near = abs(complex(point.forward_m, point.right_m) - arm.rotunda) < arm.geometry.longest_m + 1.0
            if near and number == (door or bound.get(jetway, number)) and number not in taken:
                berth = jetway.berth(apron.pose, aircraft.type, number)
                if not berth.beyond_limits():
                    berths[index, number] = berth
                    doors_of.setdefault(index, []).append(number)

    costs = {
        (index, number): float(awkwardness(apron.arms[jetways[index]], np.array(berth.docked)))
        + LATER_DOOR * number
        for (index, number), berth in berths.items()
    }
    ranked = []
    for sharing in sharings(doors_of):
        members = {jetways[index]: berths[index, number] for index, number in sharing}
        if not needed or not members.keys().isdisjoint(needed):
            lacks_first = bool(needed) and needed[0] not in members
            ranked.append(((-len(sharing), lacks_first, sum(costs[pair] for pair in sharing)), members))
    outlines = apron.outlines(aircraft.type) if ranked else []
    for _, members in sorted(ranked, key=lambda each: each[0]):
        claims = [apron.lasting_claim(each, aircraft) for each in jetways if each not in members]
        moves = [
            (ArmMove(apron.arms[each], apron.way_off(each, berth)[-1], berth.lined_up), berth.docked)
            for each, berth in members.items()
        ]
        if (order := docking_order(moves, outlines, claims)) is not None:
            pairs = list(members.items())
            return dict(pairs[index] for index in order)
    return {}


def is_serving(jetway: Jetway, aircraft: Vehicle) -> bool:
    return jetway.aircraft is aircraft and jetway.state in ("docking", "docked")
