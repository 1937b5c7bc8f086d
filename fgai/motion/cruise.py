"""From one airport to another: the climb, the cruise, and the descent to where the approach begins."""

import math
from collections.abc import Callable
from typing import NamedTuple, Self

from fgai.motion.pilot import Height, Manoeuvre, Mark, Pilot
from fgai.motion.terminal.flight_path import pattern_mps
from fgai.world.geodesy import LatLon, course_and_distance
from fgai.world.performance import cruising_level_m, usual_climb_mps, usual_level_m
from fgai.world.types import VehicleType
from fgai.world.wind import Wind

GATE_S = 400.0  # at the pattern's speed, from the gate to the airport
HELICOPTER_GATE_M, HELICOPTER_LEVEL_M = 4000.0, 300.0
SLOPE, LEVEL_PER_TRIP, LOWEST_M = 0.05, 0.035, 900.0  # the last is above the higher airport
SLOWS_ABOVE_M, GATHERS_ABOVE_M = 700.0, 100.0  # the height to which its speed belongs
STEP_MPS, LEAP_S = 4.0, 20.0


class Course(NamedTuple):
    to: LatLon
    level_m: float
    gate_m: float  # short of there, its approach begins
    gate_alt_m: float

    @classmethod
    def of(cls, type_: VehicleType, start: LatLon, to: LatLon, elevations_m: tuple[float, float]) -> Self:
        """Between two airports."""
        course_deg, trip_m = course_and_distance(start, to)
        highest_m = max(elevations_m)
        wanted_m = min(usual_level_m(type_), highest_m + LEVEL_PER_TRIP * trip_m)
        level_m = cruising_level_m(max(wanted_m, highest_m + LOWEST_M + 300.0), course_deg)
        level_m = highest_m + HELICOPTER_LEVEL_M if type_.category == "helicopter" else level_m
        return cls(to, level_m, 0.0, 0.0).landing(type_, to, elevations_m[1])

    def landing(self, type_: VehicleType, to: LatLon, elevation_m: float) -> Self:
        gate_m = HELICOPTER_GATE_M if type_.category == "helicopter" else GATE_S * pattern_mps(type_)
        gate_alt_m = elevation_m + max(0.9 * SLOPE * gate_m, HELICOPTER_LEVEL_M)
        return self._replace(
            to=to, level_m=max(self.level_m, gate_alt_m), gate_m=gate_m, gate_alt_m=gate_alt_m
        )

    def alt_m(self, out_m: float) -> float:
        """So far from its airport."""
        return min(self.gate_alt_m + SLOPE * (out_m - self.gate_m), self.level_m)


def cruise(
    pilot: Pilot, course: Callable[[], Course], alt_m: float, levels_m: tuple[float, float], wind: Wind
) -> Manoeuvre:
    """Marks "done" at the gate. A pilot knows no altitude, so this reckons its own from `alt_m` on."""
    limits, descends = pilot.limits, False
    while (left_m := (sight := pilot.look((now := course()).to))[0] - now.gate_m) > 0.0:
        speed_mps = max(pilot.speed_mps, 1.0)
        descends |= alt_m > now.gate_alt_m + SLOPE * max(left_m - LEAP_S * speed_mps / 2, 0.0)
        rate_mps = (
            max((alt_m - now.gate_alt_m) * speed_mps / left_m, 1.0)
            if descends
            else usual_climb_mps(limits.type, alt_m)
        )
        pilot.height = Height(
            now.gate_alt_m if descends else now.level_m,
            False,
            min(rate_mps, limits.descent_mps) if descends else rate_mps,
        )
        target_m = min(max(pilot.height.altitude_m, levels_m[0]), levels_m[1])
        lower_m = (
            0.0 if abs(target_m - alt_m) < 1.0 else GATHERS_ABOVE_M if target_m > alt_m else SLOWS_ABOVE_M
        )
        air_mps = limits.usual_mps(alt_m - lower_m)
        ground_mps = wind.ground_mps(air_mps, math.degrees(sight[1]))
        step_mps, before_s = STEP_MPS if lower_m else 0.5, pilot.time_s
        pilot.steer(sight[1], 0.0, ground_mps // step_mps * step_mps, min(left_m, LEAP_S * speed_mps))
        most_m = pilot.height.rate_mps * (pilot.time_s - before_s)
        alt_m += min(max(target_m - alt_m, -most_m), most_m)
        yield
    pilot.marks.append(Mark(pilot.time_s, "done"))
