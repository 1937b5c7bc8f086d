"""The way to the final approach: where to join it, how fast, and any detour to lose height or time."""

import cmath
import math
from typing import NamedTuple

import numpy as np

from fgai.airport.flight.final import Final
from fgai.geometry.path import Place
from fgai.geometry.turns import Turns
from fgai.motion.limits import G_MPS2
from fgai.world.geodesy import MPS_PER_KT
from fgai.world.types import VehicleType

PATTERN_SPEED = 1.2  # times the approach speed
DESCENT_SHARE = 0.75  # of the type's limit
DOWNWIND_S = 15.0
SPARES_S = (35.0, 15.0, 0.0)  # a timed final is longer if it can be, so that its speed can make up seconds


class Join(NamedTuple):
    fix: Place
    height_m: float  # above touchdown
    final_s: float  # from the fix to the threshold
    speed_mps: float
    way_m: float  # to the fix, with the turns

    @classmethod
    def at(cls, final: Final, start: Place, start_mps: float, speed_mps: float, spare_s: float) -> "Join":
        fix, height_m, final_s = final.fix(speed_mps, spare_s)
        radius_m = turn_radius_m(final.type, max((start_mps + speed_mps) / 2, speed_mps))
        return cls(fix, height_m, final_s, speed_mps, turning_way_m(start, fix, radius_m))

    @property
    def total_s(self) -> float:
        return self.way_m / self.speed_mps + self.final_s


def turn_radius_m(type_: VehicleType, speed_mps: float) -> float:
    """With room to roll in and out."""
    return 1.15 * speed_mps**2 / (G_MPS2 * math.tan(math.radians(min(type_.max_bank_deg, 70.0))))


def turning_way_m(start: Place, end: Place, radius_m: float) -> float:
    """The shortest turn, straight and turn from one place to another."""
    return Turns.between(start, end, radius_m).length_m


def choose_join(final: Final, start: Place, start_mps: float, left_s: float | None, limit_mps: float) -> Join:
    """At the pattern's speed if it can slow down to that; faster to be at the threshold in `left_s`."""
    type_ = final.type
    top_mps = max(min(type_.max_speed_kt * MPS_PER_KT, limit_mps), final.speed_mps)
    slow_mps = min(PATTERN_SPEED * final.speed_mps, top_mps)
    speeds = np.linspace(slow_mps, max(top_mps, start_mps), 24).tolist()
    for spare_s in (0.0,) if left_s is None else SPARES_S:
        joins = [
            join
            for join in (Join.at(final, start, start_mps, speed_mps, spare_s) for speed_mps in speeds)
            if start_mps**2 - join.speed_mps**2 <= 1.6 * type_.deceleration_mps2 * join.way_m
        ]
        if in_time := [join for join in joins if left_s is None or join.total_s <= left_s]:
            return in_time[0]
    return min(joins, key=lambda join: join.total_s)


def detour(final: Final, start: Place, join: Join, way_m: float) -> Place:
    """A place to pass that makes the way to the fix about `way_m` long."""
    radius_m = turn_radius_m(final.type, join.speed_mps)
    side = 1 if join.fix.sees(start.point).imag > -radius_m else -1
    abeam = join.fix.point + 2.1j * side * radius_m * join.fix.direction
    least_m = DOWNWIND_S * join.speed_mps
    if join.fix.sees(start.point).real < -least_m:  # it comes from outside the fix, so it swings wide
        middle, across = (start.point + join.fix.point) / 2, join.fix.point - start.point
        places = (
            Place(middle + 1j * side * aside_m * across / abs(across), cmath.phase(across))
            for aside_m in np.linspace(0.0, way_m / 2 + radius_m, 200).tolist()
        )
    else:
        places = (
            Place(abeam - back_m * join.fix.direction, join.fix.angle + math.pi)
            for back_m in np.linspace(least_m, least_m + way_m / 2, 200).tolist()
        )
    ways = [
        (turning_way_m(start, via, radius_m) + turning_way_m(via, join.fix, radius_m), via) for via in places
    ]
    return min(ways, key=lambda way: abs(way[0] - way_m))[1]
