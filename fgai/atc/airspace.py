"""Keeps an aerodrome's aircraft apart in the air, and gives out the places to hold."""

import math
from collections.abc import Iterator
from itertools import count

import numpy as np

from fgai.geometry.path import Place
from fgai.motion.terminal.clearance import TerrainClearance
from fgai.motion.terminal.flight_path import FlightPath

HOLD_OUT_M, HOLD_ASIDE_M = 9000.0, 8000.0  # from the runway's end
LOWEST_HOLD_M, HOLD_STEP_M, LEVELS = 900.0, 300.0, 4
OVER_HILLS_M = 200.0  # more than the lowest safe altitude
HOLDS = 2 * LEVELS  # that new arrivals are sent to; one that is in the air always finds one more
_ROUND = np.outer([1500.0, 2500.0, 3500.0], np.exp(2j * np.pi * np.arange(24) / 24)).ravel()

Hold = tuple[complex, float]  # its centre and altitude


class Airspace:
    def __init__(self, clearance: TerrainClearance) -> None:
        self.flights: dict[object, FlightPath] = {}
        self.holding: dict[object, Hold] = {}
        self._clearance = clearance

    def separation(self, own: object, flight: FlightPath, under_way: bool = True) -> float:
        """From the nearest other flight, as a share of what is required."""
        others = (other for key, other in self.flights.items() if key is not own)
        return min((flight.separation(other, under_way) for other in others), default=math.inf)

    def free_holds(self, runway_end: Place, airport_m: float) -> Iterator[Hold]:
        """Two stacks before that end, one on each side, the lowest levels first; then further out."""
        for ring in count(1):
            holds = []
            for side in 1j, -1j:
                centre = runway_end.ahead(-HOLD_OUT_M) + side * ring * HOLD_ASIDE_M * runway_end.direction
                hills_m = float(self._clearance.floor_m(centre + _ROUND).max()) + OVER_HILLS_M
                lowest = math.ceil(max(hills_m - airport_m, LOWEST_HOLD_M) / HOLD_STEP_M)
                holds += [(centre, airport_m + (lowest + level) * HOLD_STEP_M) for level in range(LEVELS)]
            yield from (
                hold for hold in sorted(holds, key=lambda h: h[1]) if hold not in self.holding.values()
            )

    def leave(self, own: object) -> None:
        self.flights.pop(own, None)
        self.holding.pop(own, None)
