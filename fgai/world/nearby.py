"""Finds what is near a point, among things that move and so are filed anew for each moment."""

import math
from collections.abc import Iterator, Sequence
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

T = TypeVar("T")
Point = Sequence[float]  # three coordinates, in metres
Floats = NDArray[np.float64]

PICKED_SINGLY = 4  # most searches end by then, and so need no sorting


class Nearby(Generic[T]):
    """Sorted along the axis on which they are spread furthest, so that a search measures only a slice."""

    def __init__(self, items: Sequence[T], points: Sequence[Point]) -> None:
        table = np.array(points, dtype=float).reshape(-1, 3)
        self._axis = int(np.ptp(table, axis=0).argmax()) if items else 0
        order = table[:, self._axis].argsort(kind="stable")
        self.items = [items[row] for row in order.tolist()]  # a row is a place in this list
        self._columns = np.ascontiguousarray(table[order].T)

    def rows(self, point: Point, reach_m: float) -> slice:
        """All that are within reach, and some others."""
        at = point[self._axis]
        first, last = self._columns[self._axis].searchsorted((at - reach_m, at + reach_m), "right")
        return slice(int(first), int(last))

    def metres(self, point: Point, rows: slice) -> Floats:
        offsets = self._columns[:, rows] - np.array(point)[:, None]
        squares: Floats = np.einsum("ij,ij->j", offsets, offsets)
        return np.sqrt(squares)

    def nearest_first(self, point: Point, reach_m: float) -> Iterator[tuple[float, T]]:
        """Those within reach, with their distances."""
        rows = self.rows(point, reach_m)
        metres = self.metres(point, rows)
        for place in rising(metres):
            if metres[place] > reach_m:
                return
            yield float(metres[place]), self.items[rows.start + place]


def rising(values: Floats) -> Iterator[int]:
    """The places of the values, that of the least first."""
    left = values.copy()
    for _ in range(picked := min(PICKED_SINGLY, len(left))):
        yield (place := int(left.argmin()))
        left[place] = math.inf
    yield from left.argsort(kind="stable")[: len(left) - picked].tolist()
