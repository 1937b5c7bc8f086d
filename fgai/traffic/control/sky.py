"""Keeps the traffic apart in the air: places to hold, and a look at everybody's track before a new one."""

from collections.abc import Iterator
from itertools import count

import numpy as np

from fgai.layout.runways import RunwayDirection
from fgai.traffic.movement.flying import FlightPath
from fgai.world.geodesy import LocalPlane
from fgai.world.ground import Ground

HOLD_OUT_M, HOLD_ASIDE_M = 9000.0, 8000.0  # from the threshold
LOWEST_HOLD_M, HOLD_STEP_M, LEVELS = 900.0, 300.0, 4
OVER_HILLS_M = 450.0
HOLDS = 2 * LEVELS  # that arrivals are sent to; a go-around always finds one more
_ROUND = np.append(4000.0 * np.exp(2j * np.pi * np.arange(8) / 8), 0j)

Hold = tuple[complex, float]  # its centre and altitude


class Airspace:
    def __init__(self, plane: LocalPlane, ground: Ground) -> None:
        self.tracks: dict[object, FlightPath] = {}
        self.holding: dict[object, Hold] = {}
        self._plane, self._ground = plane, ground

    def is_clear(self, own: object, flying: FlightPath) -> bool:
        return not any(key is not own and flying.comes_near(other) for key, other in self.tracks.items())

    def free_holds(self, runway: RunwayDirection, airport_m: float) -> Iterator[Hold]:
        """Two stacks, one on each side of the final, the lowest levels first; then further out."""
        for ring in count(1):
            stacks = [
                runway.start.ahead(-HOLD_OUT_M) + side * ring * HOLD_ASIDE_M * runway.start.direction
                for side in (1j, -1j)
            ]
            holds = [
                (centre, self._floor_m(centre, airport_m) + level * HOLD_STEP_M)
                for centre in stacks
                for level in range(LEVELS)
            ]
            yield from (
                hold for hold in sorted(holds, key=lambda h: h[1]) if hold not in self.holding.values()
            )

    def leave(self, own: object) -> None:
        self.tracks.pop(own, None)
        self.holding.pop(own, None)

    def _floor_m(self, centre: complex, airport_m: float) -> float:
        """Above the hills there, as far as they are known."""
        points = (self._plane.to_latlon(point.real, point.imag) for point in (centre + _ROUND).tolist())
        highest_m = max(filter(None, self._ground.known_m(points)), default=airport_m)
        more = max(0, -((airport_m + LOWEST_HOLD_M - highest_m - OVER_HILLS_M) // HOLD_STEP_M))
        return airport_m + LOWEST_HOLD_M + more * HOLD_STEP_M
