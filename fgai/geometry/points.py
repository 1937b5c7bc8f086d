"""Points are complex: metres east plus i times metres north, in an airport's plane."""

import cmath

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.complex128]
Floats = NDArray[np.float64]


def nearest_on_segments(point: complex | Points, begins: complex | Points, ends: complex | Points) -> Points:
    """The nearest point of each segment. Either the points or the segments may be many."""
    along = np.asarray(ends - begins)
    share = ((point - begins) * along.conj()).real / np.maximum(np.abs(along) ** 2, 1e-12)
    return np.asarray(begins + np.clip(share, 0.0, 1.0) * along)


def turn(before: complex, after: complex) -> float:
    """The angle between two directions."""
    return abs(cmath.phase(after * before.conjugate()))
