"""The room that aircraft and vehicles take on the ground, and where two of them would touch.

A footprint is two rectangles: the body, as wide as the engines and the tailplane, and the swept wing.
The body of a vehicle or a helicopter has its whole width.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from fgai.geometry.path import Place
from fgai.geometry.points import Floats, Points
from fgai.world.types import VehicleType

Indices = NDArray[np.intp]

CLEARANCE_M = 0.6  # round every footprint, so two keep twice this apart
BODY_SPAN_SHARE = 0.36
FEW_PAIRS = 6000  # so many are measured sooner than they are sifted
WING_FROM, WING_TO = -0.17, 0.06  # shares of the length, ahead of the middle

_NONE = np.zeros(0, np.intp)


class Size(NamedTuple):
    length_m: float
    span_m: float
    winged: bool = True

    @classmethod
    def of(cls, type_: VehicleType) -> "Size":
        return cls(type_.length_m, type_.span_m, type_.category == "aircraft")


@dataclass(frozen=True, eq=False)
class Footprints:
    """Many footprints. The first axis of `centres` and `halves` is body, wing."""

    middles: Points
    directions: Points
    centres: Points
    halves: Points  # half the length plus i times half the width

    @classmethod
    def of(cls, middles: Points, directions: Points, size: Size, slack_m: complex | Points = 0j) -> Self:
        """`slack_m` is more room: ahead and behind, plus i times to each side."""
        length_m, span_m, winged = size
        body = complex(length_m, max(0.1 * length_m, BODY_SPAN_SHARE * span_m) if winged else span_m) / 2
        wing = complex((WING_TO - WING_FROM) * length_m, span_m) / 2
        centres = np.array([middles, middles + directions * length_m * (WING_TO + WING_FROM) / 2])
        room = np.broadcast_to(slack_m + CLEARANCE_M * (1 + 1j), middles.shape)
        return cls(middles, directions, centres, np.array([body + room, wing + room]))

    @classmethod
    def at(cls, place: Place, type_: VehicleType, slack_m: complex = 0j) -> Self:
        middle = place.ahead(-type_.main_gear_forward_m)
        return cls.of(np.array([middle]), np.array([place.direction]), Size.of(type_), slack_m)

    @classmethod
    def boxes(cls, centres: Points, directions: Points, halves: Points) -> Self:
        """Plain rectangles, with no room round them."""
        return cls(centres, directions, np.array([centres, centres]), np.array([halves, halves]))

    @classmethod
    def joined(cls, many: "list[Footprints]") -> Self:
        return cls(
            np.concatenate([each.middles for each in many]),
            np.concatenate([each.directions for each in many]),
            np.concatenate([each.centres for each in many], axis=1),
            np.concatenate([each.halves for each in many], axis=1),
        )

    def part(self, index: int | Indices) -> Self:
        own = np.atleast_1d(index)
        return type(self)(self.middles[own], self.directions[own], self.centres[:, own], self.halves[:, own])

    def holding(self, points: Points, which: NDArray[np.bool_]) -> Self:
        """Those bodies made longer and wider, each to hold its column of points ahead."""
        seen = (points - self.middles) / self.directions
        long_m, wide_m = self.halves[0].real, self.halves[0].imag
        more_m = np.maximum(seen.real.max(axis=0) - long_m, 0.0) * which
        centres, halves = self.centres.copy(), self.halves.copy()
        centres[0] += self.directions * more_m / 2
        halves[0] = long_m + more_m / 2 + 1j * np.maximum(wide_m, np.abs(seen.imag).max(axis=0) * which)
        return replace(self, centres=centres, halves=halves)

    def __len__(self) -> int:
        return len(self.middles)

    @cached_property
    def radii_m(self) -> Floats:
        ahead_m = np.abs(self.centres - self.middles)
        return np.asarray(np.abs(self.halves + ahead_m).max(axis=0))

    @cached_property
    def bounds(self) -> tuple[float, float, float, float]:
        """West, south, east, north."""
        x, y, reach_m = self.middles.real, self.middles.imag, float(self.radii_m.max())
        west, south, east, north = map(float, (x.min(), y.min(), x.max(), y.max()))
        return west - reach_m, south - reach_m, east + reach_m, north + reach_m

    def tips(self) -> Points:
        """The nose, tail and wingtips of each."""
        along, across = self.directions * self.halves[0].real, 1j * self.directions * self.halves[1].imag
        return np.array(
            [self.middles + along, self.middles - along, self.centres[1] + across, self.centres[1] - across]
        )

    def in_box(self, centre: complex, direction: complex, half: complex) -> NDArray[np.bool_]:
        """Which of them reach into a rectangle."""
        hits = _boxes_touch(self.centres, self.directions, self.halves, centre, direction, half)
        return np.asarray(hits.any(axis=0))

    def touching(self, other: "Footprints", first: int = 0, other_first: int = 0) -> tuple[Indices, Indices]:
        """The pairs that touch, from those indices on, in order of this one's index and then the other's."""
        mine, theirs = self._within_reach(other, first, other_first)
        if not len(mine):
            return mine, theirs
        hits = _boxes_touch(
            self.centres[:, None, mine],
            self.directions[mine],
            self.halves[:, None, mine],
            other.centres[:, theirs],
            other.directions[theirs],
            other.halves[:, theirs],
        ).any(axis=(0, 1))
        return mine[hits], theirs[hits]

    def touches(self, other: "Footprints", first: int = 0) -> bool:
        return bool(len(self.touching(other, first)[0]))

    def _within_reach(self, other: "Footprints", first: int, other_first: int) -> tuple[Indices, Indices]:
        """The pairs whose circles meet."""
        (west, south, east, north), box = self.bounds, other.bounds
        if west > box[2] or box[0] > east or south > box[3] or box[1] > north:
            return _NONE, _NONE
        if len(self) * len(other) < FEW_PAIRS:
            apart_m = np.abs(self.middles[first:, None] - other.middles[other_first:])
            rows, columns = np.nonzero(apart_m < self.radii_m[first:, None] + other.radii_m[other_first:])
            return rows + first, columns + other_first
        mine, theirs = self._near(box, first), other._near(self.bounds, other_first)
        if not len(mine) or not len(theirs):
            return _NONE, _NONE
        a, b = self.middles[mine].astype(np.complex64), other.middles[theirs].astype(np.complex64)
        reach_m = float(self.radii_m.max() + other.radii_m.max()) + 0.1
        rows, columns = np.nonzero(np.abs(a[:, None] - b) < reach_m)
        mine, theirs = mine[rows], theirs[columns]
        close = np.abs(a[rows] - b[columns]) < self.radii_m[mine] + other.radii_m[theirs] + 0.1
        return mine[close], theirs[close]

    def _near(self, box: tuple[float, float, float, float], first: int) -> Indices:
        x, y, radii_m = self.middles.real[first:], self.middles.imag[first:], self.radii_m[first:]
        inside = (x + radii_m > box[0]) & (y + radii_m > box[1]) & (x - radii_m < box[2])
        return first + np.flatnonzero(inside & (y - radii_m < box[3]))


def _boxes_touch(
    centres: Points,
    directions: Points,
    halves: Points,
    other_centres: complex | Points,
    other_directions: complex | Points,
    other_halves: complex | Points,
) -> NDArray[np.bool_]:
    """Two rectangles touch unless a side of one separates them."""
    turned = other_directions * directions.conj()
    cos, sin = np.abs(turned.real), np.abs(turned.imag)
    seen = (other_centres - centres) * directions.conj()
    back = seen * turned.conj()
    (long, wide), (other_long, other_wide) = (
        (halves.real, halves.imag),
        (other_halves.real, other_halves.imag),
    )
    return np.asarray(
        (np.abs(seen.real) <= long + other_long * cos + other_wide * sin)
        & (np.abs(seen.imag) <= wide + other_long * sin + other_wide * cos)
        & (np.abs(back.real) <= other_long + long * cos + wide * sin)
        & (np.abs(back.imag) <= other_wide + long * sin + wide * cos)
    )
