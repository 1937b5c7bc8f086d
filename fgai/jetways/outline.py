"""An aircraft seen from above, estimated from its type: the shape that jetways keep out of.

Points on the apron are complex: metres ahead of some pose, and to its right.
"""

import cmath
import math

import numpy as np
from numpy.typing import NDArray

from fgai.world.geodesy import course_and_distance
from fgai.world.track import Pose
from fgai.world.types import VehicleType

Points = NDArray[np.complex128]

SWEPT_FROM_KT = 420.0  # the cruise speed from which a wing is taken to be swept
WIDE_FROM_M = 45.0  # the span from which engines lie ahead of the main gear by span, and not by length
MAX_INLET_M = 13.2  # ahead of the main gear: the A380's
BULGE_M = 0.3  # of the fuselage, beyond a sill
CAB_ROOM_M = 2.4  # behind the middle of a door
OVERHANG_M = 2.5  # how far a cab may be over the front of an engine


def place(pose: Pose, frame: Pose) -> tuple[complex, complex]:
    """Where `pose` is as seen from `frame`, and the direction that it faces."""
    course_deg, metres = course_and_distance(frame.position, pose.position)
    return (
        cmath.rect(metres, math.radians(course_deg - frame.heading_deg)),
        cmath.rect(1.0, math.radians(pose.heading_deg - frame.heading_deg)),
    )


class Outline:
    """Half-widths from the tail to the nose. They never shrink aft, so they cover what it sweeps taxiing in.

    The fractions enclose the wings and engines of FlightGear's airliners.
    """

    def __init__(self, type_: VehicleType, centre: complex = 0j, direction: complex = 1 + 0j) -> None:
        self._centre, self._direction = centre, direction
        length_m, span_m, gear_m = type_.length_m, type_.span_m, type_.main_gear_forward_m
        nose_m = length_m / 2
        doors = [(door.forward_m, abs(door.right_m) + BULGE_M) for door in type_.doors] or [
            (0.75 * nose_m, span_m / 18)
        ]
        (door_m, side_m), widest_m = max(doors), max(side_m for _, side_m in doors)

        inlet_m = gear_m + min(
            0.195 * (min(span_m, length_m) if span_m > WIDE_FROM_M else length_m), MAX_INLET_M
        )
        inlet_m = max(min(inlet_m, door_m - 3.0), inlet_m - OVERHANG_M)
        # A wide-body's second door is beside the inlet. The cab passes above it; the tunnel's legs cannot.
        self._overhang_m = min(max(inlet_m + CAB_ROOM_M - min(doors)[0], 0.0), OVERHANG_M)
        swept = type_.cruise_speed_kt >= SWEPT_FROM_KT
        wing = [(-0.04, 0.5), (0.085, 0.35), (0.1, 0.23)] if swept else [(0.09, 0.5), (0.1, 0.3)]
        shape = [
            *((min(gear_m + ahead * length_m, inlet_m - OVERHANG_M), out * span_m) for ahead, out in wing),
            (inlet_m, wing[-1][1] * span_m),
            (inlet_m + 0.3, widest_m),
            (door_m - 5.0, widest_m),
            (door_m, side_m),
            ((door_m + nose_m) / 2, side_m),
            (nose_m, side_m / 3),
        ]
        stations_m, self._half_widths_m = np.array(shape).T
        self._stations_m = np.maximum.accumulate(stations_m) + 1e-6 * np.arange(len(shape))
        self._cab_stations_m = self._stations_m.copy()
        self._cab_stations_m[len(wing) : len(wing) + 2] -= self._overhang_m
        self._tail_m = -nose_m

    def is_clear(self, cab: Points, tunnel: Points, margin_m: float) -> NDArray[np.bool_]:
        """For each row of points round a jetway's cab and round its tunnel."""
        return self._is_clear(cab, self._cab_stations_m, margin_m) & self._is_clear(
            tunnel, self._stations_m, margin_m
        )

    def _is_clear(
        self, points: Points, stations_m: NDArray[np.float64], margin_m: float
    ) -> NDArray[np.bool_]:
        seen = (points - self._centre) / self._direction
        half_m = np.interp(seen.real - margin_m, stations_m, self._half_widths_m, right=-np.inf)
        clear = (np.abs(seen.imag) > half_m + margin_m) | (seen.real < self._tail_m - margin_m)
        return np.asarray(clear.all(axis=-1))
