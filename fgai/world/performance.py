"""The speeds, rates of climb and levels that suit a type."""

import math

from fgai.world.geodesy import M_PER_FT, MPS_PER_KT
from fgai.world.types import VehicleType

LIMIT_KT, LIMIT_BELOW_M = 250.0, 10_000 * M_PER_FT
SLOW_KT = 200.0  # a type that cruises no faster keeps one speed at all heights
TROPOPAUSE_M, SOUND_MPS = 11_000.0, 340.29
TURBINE_CEILING_FT = 20_000.0


def usual_speed_kt(type_: VehicleType, alt_m: float) -> float:
    """The true airspeed."""
    if not keeps_limit(type_):
        return type_.cruise_speed_kt
    indicated_kt = type_.indicated_speed_kt or min(0.75 * type_.cruise_speed_kt, 290.0)
    speed_kt = min(_true_kt(indicated_kt, alt_m), LIMIT_KT if alt_m < LIMIT_BELOW_M - 1.0 else math.inf)
    return min(max(speed_kt, 1.3 * type_.approach_speed_kt), type_.cruise_speed_kt)


def keeps_limit(type_: VehicleType) -> bool:
    """Whether it flies more slowly low down. A fighter does not."""
    return type_.category == "aircraft" and type_.role != "fighter" and type_.cruise_speed_kt > SLOW_KT


def usual_level_m(type_: VehicleType) -> float:
    share = 0.85 if type_.ceiling_ft > TURBINE_CEILING_FT else 0.35
    return (type_.cruise_altitude_ft or share * type_.ceiling_ft) * M_PER_FT


def usual_climb_mps(type_: VehicleType, alt_m: float) -> float:
    """It falls off by 40% over the upper third of the climb."""
    low_fpm = min(type_.cruise_climb_fpm or 0.7 * type_.climb_fpm, type_.climb_fpm)
    return low_fpm * M_PER_FT / 60 * (0.6 if alt_m > 2 / 3 * usual_level_m(type_) else 1.0)


def cruising_level_m(highest_m: float, course_deg: float) -> float:
    """By the semicircular rule: odd thousands of feet to the east, and even ones to the west."""
    odd = course_deg % 360.0 < 180.0
    return max((int(highest_m / M_PER_FT / 1000 + 1e-6) - odd) // 2 * 2 + odd, 2 + odd) * 1000 * M_PER_FT


def _true_kt(indicated_kt: float, alt_m: float) -> float:
    """In the standard atmosphere."""
    temperature = 1.0 - min(alt_m, TROPOPAUSE_M) / 44_331.0  # both as shares of those at sea level
    pressure = temperature**5.2559 * math.exp(-max(alt_m - TROPOPAUSE_M, 0.0) / 6342.0)
    impact = (1.0 + 0.2 * (indicated_kt * MPS_PER_KT / SOUND_MPS) ** 2) ** 3.5 - 1.0
    mach = math.sqrt(5.0 * ((impact / pressure + 1.0) ** (2 / 7) - 1.0))
    return mach * SOUND_MPS * math.sqrt(temperature) / MPS_PER_KT
