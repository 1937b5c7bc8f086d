"""An aircraft under its own task gives way by keeping above or below the other, so its times still hold."""

import math
from typing import NamedTuple

import numpy as np

from fgai.atc.radar.trails import OFFSETS_S, SAMPLES
from fgai.geometry.points import Floats
from fgai.motion.limits import present_limits
from fgai.world.entity import ANY_LEVEL, Vehicle
from fgai.world.geodesy import M_PER_FT
from fgai.world.world import World

TIMES_S = OFFSETS_S[:SAMPLES]
REACTS_S = 5.0
LOWEST_M = 300.0  # over the ground, to pass below
STEP_M, LOOSER_M = 100 * M_PER_FT, 120.0
CROSSING = 15  # samples that it takes to climb past another
REVERSES_M = 60.0  # the gain in separation for which it changes its mind


class Minima(NamedTuple):
    across_m: Floats  # for each sample
    height_m: Floats
    passes_m: float  # above or below, once it has given way


PLANNED = Minima(np.full(SAMPLES, 2200.0), np.full(SAMPLES, 152.3), 300.0)  # just under 500 ft
HELICOPTERS = Minima(np.full(SAMPLES, 500.0), np.full(SAMPLES, 40.0), 100.0)
UNPLANNED = Minima(2700.0 + 14.0 * TIMES_S, 200.0 + TIMES_S, 330.0)


class Encounter(NamedTuple):
    """Rows are as in a Trail, from now on."""

    name: str
    own: Floats
    theirs: Floats
    minima: Minima

    @property
    def near(self) -> np.ndarray:
        """The samples at which only the height parts them."""
        across_m = np.linalg.norm(self.own[:, :3] - self.theirs[:, :3], axis=1)
        return np.asarray((across_m < self.minima.across_m) & (self.theirs[:, 4] > 0.5))


class Levels:
    def __init__(self, world: World) -> None:
        self._world = world
        self.above: dict[Vehicle, dict[str, bool]] = {}  # whom each is passing, and on which side

    def part(self, vehicle: Vehicle, encounters: list[Encounter]) -> None:
        """With all that it has to give way to now; none lets it return to its own altitude."""
        before, sides, bands = self.above.pop(vehicle, {}), {}, {}
        for each in (each for each in encounters if each.near.any()):
            alts_m = each.theirs[each.near, 3]
            band = bands[each.name] = alts_m.min() - each.minima.passes_m, alts_m.max() + each.minima.passes_m
            sides[each.name] = self._side(vehicle, each, band, before.get(each.name))
        lowest_m = max((bands[name][1] for name, above in sides.items() if above), default=-math.inf)
        beside = {each.name for each in encounters if each.near[:CROSSING].any()}
        for name in sorted(sides, key=bands.__getitem__):
            if not sides[name] and bands[name][0] < lowest_m - LOOSER_M:  # there is no room between them
                if name in beside:  # it would climb through that one, which must give way itself
                    del sides[name]
                else:
                    sides[name], lowest_m = True, max(lowest_m, bands[name][1])
        highest_m = min((bands[name][0] for name, above in sides.items() if not above), default=math.inf)
        if sides:
            self.above[vehicle] = sides
        was_low_m, was_high_m = vehicle.levels_m
        levels_m = _kept(was_low_m, lowest_m), -_kept(-was_high_m, -max(highest_m, lowest_m))
        if levels_m != vehicle.levels_m:
            vehicle.levels_m = levels_m if sides else ANY_LEVEL
            vehicle.relevelled.fire()
        for name in sorted(sides.keys() - before.keys()):
            altitude_ft = round(levels_m[not sides[name]] / M_PER_FT)
            side = "above" if sides[name] else "below"
            self._world.emit(vehicle, "giving-way", side=side, altitude_ft=altitude_ft, **{"for": name})

    def _side(
        self, vehicle: Vehicle, meeting: Encounter, band: tuple[float, float], was: bool | None
    ) -> bool:
        assert vehicle.track
        limits, own_m, near = present_limits(vehicle), meeting.own[:, 3], meeting.near
        seconds = np.maximum(TIMES_S - REACTS_S, 0.0)
        up_m = np.maximum(
            own_m, np.minimum(own_m[0] + limits.climb_mps * seconds, min(band[1], limits.ceiling_m))
        )
        down_m = np.minimum(own_m, np.maximum(own_m[0] - limits.descent_mps * seconds, band[0]))
        if band[0] < own_m[0] - STEP_M:
            (ground_m,) = self._world.ground.known_m([vehicle.track.at(self._world.now_s).position])
            down_m = down_m if band[0] > (ground_m or 0.0) + LOWEST_M else np.maximum(down_m, own_m[0])

        def merit_m(above: bool) -> float:
            alts_m = up_m if above else down_m
            gaps_m = np.minimum(
                (alts_m - meeting.theirs[:, 3])[near] * (1 if above else -1), meeting.minima.passes_m
            )
            detour_m = abs(band[above] - own_m[0]) * (above == (band[above] > own_m[0]))
            return float((gaps_m.min() + gaps_m.mean()) / 2 - 0.1 * detour_m + REVERSES_M * (above == was))

        return max(True, False, key=merit_m)


def _kept(was_m: float, floor_m: float) -> float:
    """In hundreds of feet. A small change is not worth a new plan."""
    if math.isinf(floor_m) or not was_m - LOOSER_M < floor_m < was_m + STEP_M:
        return floor_m if math.isinf(floor_m) else round(floor_m / STEP_M) * STEP_M
    return was_m
