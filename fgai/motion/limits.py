"""What a type can do, in metres, seconds and radians."""

import math
from functools import lru_cache

from fgai.world.entity import Vehicle
from fgai.world.geodesy import M_PER_FT, MPS_PER_KT
from fgai.world.performance import usual_speed_kt
from fgai.world.types import VehicleType

G_MPS2 = 9.80665
MAX_TURN_RATE = math.radians(30.0)  # faster turns need knots closer than a second
SURFACE_LATERAL_MPS2 = {"vehicle": 3.0, "ship": 0.6}
SURFACE_HELM_S = {"vehicle": 1.0, "ship": 5.0}  # from straight ahead to the tightest turn
HELM_S_PER_M = 0.06  # a long ship takes longer
RESERVE = 0.98  # of each rate, so that rounding and interpolation stay inside the limit
SPEED_RESERVE = 0.998  # speed varies a little along a chord that is straight in latitude and longitude
# A leader leaves this much in hand, so that the units on the outside of a turn can hold their places.
LEADER_TURN, LEADER_SPEED = 0.7, 0.95


def helm_s(kind: VehicleType) -> float:
    least_s = SURFACE_HELM_S[kind.category]
    return max(least_s, min(kind.length_m * HELM_S_PER_M, 20.0)) if kind.category == "ship" else least_s


class Limits:
    def __init__(self, kind: VehicleType, speed_limit_kt: float | None, leads: bool = False) -> None:
        self.type, self.category, self.flies = kind, kind.category, kind.flies
        self.can_stop = kind.category != "aircraft"
        self.min_mps = 0.0 if self.can_stop else max(kind.min_speed_kt * MPS_PER_KT / SPEED_RESERVE, 1.0)
        top_kt = min(kind.max_speed_kt, (speed_limit_kt or math.inf) * (LEADER_SPEED if leads else 1.0))
        self.max_mps = max(top_kt * MPS_PER_KT * SPEED_RESERVE, self.min_mps)
        self.cruise_mps = self.allowed_mps(kind.cruise_speed_kt * MPS_PER_KT)
        self.acceleration_mps2 = kind.acceleration_mps2 * RESERVE
        self.deceleration_mps2 = kind.deceleration_mps2 * RESERVE
        self.climb_mps = kind.climb_fpm * M_PER_FT / 60 * SPEED_RESERVE
        self.descent_mps = kind.descent_fpm * M_PER_FT / 60 * SPEED_RESERVE
        self.vertical_mps2 = min(max(2.0, self.climb_mps / 6), G_MPS2)
        self.ceiling_m = kind.ceiling_ft * M_PER_FT
        self.roll_rate = math.radians(kind.roll_deg_per_s) * RESERVE
        if self.flies:
            bank = math.radians(kind.max_bank_deg) * RESERVE
            self.lateral_mps2, self.min_radius_m = G_MPS2 * math.tan(bank), 0.0
            self.helm_s = bank / self.roll_rate
        else:
            self.lateral_mps2 = SURFACE_LATERAL_MPS2[kind.category]
            self.min_radius_m = kind.turn_radius_m / RESERVE
            self.helm_s = helm_s(kind)
        self.lateral_mps2 *= LEADER_TURN if leads else 1.0
        self._banked_from_m = max(self.lateral_mps2 / MAX_TURN_RATE**2, self.min_radius_m, 0.1)
        self.lag_s = 1.5 + self.helm_s / 2  # the time constant of settling on a line

    def allowed_mps(self, speed_mps: float) -> float:
        return min(max(speed_mps, self.min_mps), self.max_mps)

    def usual_mps(self, alt_m: float) -> float:
        return self.allowed_mps(usual_speed_kt(self.type, alt_m) * MPS_PER_KT)

    def radius_m(self, speed_mps: float) -> float:
        """Of the tightest turn."""
        banked_m = speed_mps * speed_mps / self.lateral_mps2
        if banked_m > self._banked_from_m:
            return banked_m
        return max(speed_mps / MAX_TURN_RATE, self.min_radius_m, 0.1)

    def turning_mps(self, radius_m: float) -> float:
        """The fastest that makes a turn of this radius, or the tightest that there is."""
        radius_m = max(radius_m, self.min_radius_m)
        return min(math.sqrt(self.lateral_mps2 * radius_m), MAX_TURN_RATE * radius_m)


@lru_cache(maxsize=256)
def limits_of(kind: VehicleType, speed_limit_kt: float | None = None, leads: bool = False) -> Limits:
    return Limits(kind, speed_limit_kt, leads)


def present_limits(vehicle: Vehicle) -> Limits:
    """With its options, and its place in its group."""
    members = vehicle.group.members() if vehicle.group else []
    return limits_of(vehicle.type, vehicle.options.speed_limit_kt, len(members) > 1 and members[0] is vehicle)


def braking_mps(room_m: float, deceleration_mps2: float) -> float:
    """The speed v for which v + (v - d) + (v - 2d) + ... is `room_m`: it stops exactly, in whole seconds."""
    if room_m <= 0.0:
        return 0.0
    steps = int((math.sqrt(1 + 8 * room_m / deceleration_mps2) - 1) / 2)
    return room_m / (steps + 1) + deceleration_mps2 * steps / 2


def clamp(value: float, low: float, high: float) -> float:
    """A third of the time that `min` and `max` take. `low` wins."""
    value = high if value > high else value
    return low if value < low else value
