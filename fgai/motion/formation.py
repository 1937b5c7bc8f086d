"""Where each unit of a formation belongs."""

import math
from typing import NamedTuple

from fgai.world.options import Options
from fgai.world.types import VehicleType

SIZES_APART = {"aircraft": 2.0, "helicopter": 2.5, "vehicle": 3.0, "ship": 2.5}  # the default spacing
DIAGONAL = math.sqrt(0.5)
FINGERS = ((0, 0), (1, -1), (1, 1), (2, 2))  # steps back and right
FINGER_FOUR_STEPS = 4  # from one four to the next, behind it


class Slot(NamedTuple):
    """From the leader, in the level plane."""

    forward_m: float
    right_m: float
    up_m: float = 0.0


def size_m(type_: VehicleType) -> float:
    """Two units this far apart do not touch, whichever way they face."""
    return math.hypot(type_.length_m, type_.span_m)


def slot(options: Options, rank: int, type_: VehicleType, leader: VehicleType | None = None) -> Slot:
    """The place of a unit; the leader has rank 0. A spacing at which units could touch is widened."""
    size = max(size_m(type_), size_m(leader or type_))
    spacing_m = max(options.spacing_m or SIZES_APART[type_.category] * size, size)
    pair, side = (rank + 1) // 2, -1 if rank % 2 else 1
    four, (finger_back, finger_right) = rank // 4, FINGERS[rank % 4]
    back, right = {
        "finger-four": ((FINGER_FOUR_STEPS * four + finger_back) * DIAGONAL, finger_right * DIAGONAL),
        "vic": (pair * DIAGONAL, side * pair * DIAGONAL),
        "echelon-left": (rank * DIAGONAL, -rank * DIAGONAL),
        "echelon-right": (rank * DIAGONAL, rank * DIAGONAL),
        "line-abreast": (0, side * pair),
        "trail": (rank, 0),
    }[options.formation]
    return Slot(-back * spacing_m, right * spacing_m)
