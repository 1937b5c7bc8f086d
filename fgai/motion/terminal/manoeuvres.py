"""Flight near an airport other than the approach: the hold, the climb-out, and leaving for elsewhere."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from fgai.geometry.path import Place
from fgai.geometry.points import Floats, Points
from fgai.geometry.turns import Turns
from fgai.motion.limits import Limits
from fgai.motion.terminal.clearance import TerrainClearance, ramped
from fgai.motion.terminal.flight_path import (
    SLOW_MPS,
    FlightPath,
    FlightState,
    fade,
    flown_m,
    pattern_mps,
    rounded,
    turn_radius_m,
    with_attitude,
)
from fgai.world.geodesy import MPS_PER_KT
from fgai.world.types import VehicleType

AWAY_S = 300  # the length of one stretch of a departure
AWAY_M = 4000.0  # that it climbs
MAX_GRADIENT = 0.18
VERTICAL_MPS2 = 1.2
FIRST_S = 14  # a corner so near the start is out of reach of the usual rounding
IN_HAND = 0.8  # of the type's rates of climb and descent
HOLD_TURNS = 1.5  # the hold's radius, in tightest turns


class Departure(NamedTuple):
    """The shape of a climb-out."""

    turn: float = 0.0  # radians to the left
    ahead_s: float = 35.0  # before the turn
    slow: bool = False  # it keeps the pattern's speed, to climb more steeply and turn more tightly


def usual_departures(type_: VehicleType) -> list[Departure]:
    is_slow = type_.approach_speed_kt * MPS_PER_KT < SLOW_MPS
    return [Departure(turn) for turn in ((-1.3, 1.3) if is_slow else (0.0, -0.3, 0.3, -0.6, 0.6))]


def steep_departures() -> Iterator[Departure]:
    """Ever more bent, for terrain. The last ones circle over the airport to gain height."""
    yield Departure(slow=True)
    for turn in 0.6, 1.2, 1.8, 2.5, math.pi, 1.5 * math.pi, math.tau:
        yield from (Departure(side * turn, 15.0, slow=True) for side in (1, -1))


@dataclass(frozen=True)
class Manoeuvres:
    """Each plan climbs over the terrain where it can. Whether it has, `clearance.is_clear` tells."""

    type: VehicleType
    limits: Limits
    clearance: TerrainClearance

    def on_circle(self, time_s: int, centre: complex, alt_m: float) -> FlightState:
        """In a hold, which turns right."""
        place = Place(centre + 1j * HOLD_TURNS * turn_radius_m(self.type), 0.0)
        return FlightState(time_s, place, alt_m, pattern_mps(self.type))

    def hold(
        self, start: FlightState, centre: complex, alt_m: float, seconds: int, ahead_s: float
    ) -> FlightPath:
        """Straight on for `ahead_s`, then to a circle and round it."""
        circle = self.on_circle(0, centre, alt_m)
        speeds = self._speeds(start.speed_mps, circle.speed_mps, seconds)
        along_m, ahead_m = flown_m(speeds), ahead_s * start.speed_mps
        slowed_m = along_m[np.argmax(speeds <= circle.speed_mps)]
        radii_m = turn_radius_m(self.type, start.speed_mps), turn_radius_m(self.type)
        while True:
            turns = Turns.between(
                Place(start.place.ahead(ahead_m), start.place.angle), circle.place, *radii_m
            )
            if ahead_m + turns.length_m - turns.last_m >= slowed_m - 1.0:
                break
            ahead_m += 1000.0
        joined_m = ahead_m + (turns.length_m if start.place != circle.place else 0.0)
        points, angles = turns.at(np.minimum(along_m, joined_m) - ahead_m)
        turned = np.maximum(along_m - joined_m, 0.0) / abs(circle.place.point - centre)
        points = centre + (points - centre) * np.exp(-1j * turned)
        return self._flight(start, points, angles - turned, alt_m, speeds)

    def fly_away(
        self, start: FlightState, departure: Departure, alt_m: float, seconds: int = AWAY_S
    ) -> FlightPath:
        """Straight ahead at first, then through a turn, climbing and gathering speed."""
        type_, (turn, ahead_s, slow) = self.type, departure
        usual_mps = min(type_.cruise_speed_kt, max(250.0, 1.3 * type_.approach_speed_kt)) * MPS_PER_KT
        usual_mps = self.limits.allowed_mps(pattern_mps(type_) if slow else usual_mps)
        speeds = self._speeds(start.speed_mps, usual_mps, seconds)
        fastest_mps = max(usual_mps, start.speed_mps)
        turn_s = abs(turn) * turn_radius_m(type_, fastest_mps) / fastest_mps + 1.0
        angles = start.place.angle + turn * np.clip((np.arange(seconds + 1) - ahead_s) / turn_s, 0.0, 1.0)
        points = start.place.point + flown_m(speeds * np.exp(1j * angles))
        return self._flight(start, points, angles, min(alt_m, self.limits.ceiling_m), speeds)

    def _speeds(self, start_mps: float, end_mps: float, seconds: int) -> Floats:
        ticks_s = np.arange(seconds + 1)
        slowest = start_mps - 0.5 * self.limits.deceleration_mps2 * ticks_s
        return np.asarray(
            np.clip(end_mps, slowest, start_mps + 0.4 * self.limits.acceleration_mps2 * ticks_s)
        )

    def _flight(
        self, start: FlightState, points: Points, angles: Floats, to_m: float, speeds: Floats
    ) -> FlightPath:
        ticks_s = np.arange(len(speeds), dtype=float)
        up_mps, down_mps = (
            np.minimum(IN_HAND * most_mps, MAX_GRADIENT * speeds)
            for most_mps in (self.limits.climb_mps, self.limits.descent_mps)
        )
        climbs_m = flown_m(np.minimum(start.climb_mps + VERTICAL_MPS2 * ticks_s, up_mps))
        descents_m = flown_m(np.minimum(VERTICAL_MPS2 * ticks_s - start.climb_mps, down_mps))
        floor_m = ramped(self.clearance.floor_m(points), flown_m(up_mps), flown_m(down_mps))
        wanted_m = np.maximum(floor_m, to_m)
        alts_m = np.clip(wanted_m, start.alt_m - descents_m, start.alt_m + climbs_m)
        # It may be near the ground, so its first seconds are rounded only if it levels off in them.
        levels_off = np.ptp(np.sign(wanted_m - alts_m)[:FIRST_S]) > 0
        alts_m = rounded(alts_m[::-1], keep=-FIRST_S if levels_off else 1)[::-1]
        kink_mps = start.climb_mps - (alts_m[1] - alts_m[0])
        alts_m += fade(ticks_s, 25.0, 0.0, kink_mps - np.clip(kink_mps, -VERTICAL_MPS2, VERTICAL_MPS2))
        return with_attitude(self.type, start, points, angles, alts_m, speeds)
