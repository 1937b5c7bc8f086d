"""The stands that an airport needs, by size."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple

from fgai.layout.network import taxiway_width_m
from fgai.layout.stands import OVERHANG
from fgai.world.types import VehicleType

SPANS_M = (13.0, 22.0, 31.0, 41.0, 53.0, 66.0)  # that part the sizes
SPARE_M = 0.5  # beyond the wing tip


class Size(NamedTuple):
    """Of a stand: it takes each type of its size that is expected."""

    radius_m: float
    length_m: float
    width_m: float  # of the taxiways that lead to it
    least: int  # stands that are at least this large, with aircraft that stay for hours towed away
    wanted: int  # with none towed, and some to spare
    own: int = 0  # the same for its own size alone

    def takes(self, other: "Size") -> bool:
        return self.radius_m * OVERHANG >= other.radius_m - SPARE_M


class Stay(NamedTuple):
    type: VehicleType
    from_s: float
    until_s: float


def sizes(least: Sequence[Stay], wanted: Sequence[Stay], possible: Iterable[VehicleType]) -> list[Size]:
    """The largest first. `possible` types have a size too, though none may be wanted."""
    by_size: dict[int, list[VehicleType]] = {}
    for type_ in {each.name: each for each in (*(stay.type for stay in wanted), *possible)}.values():
        by_size.setdefault(bisect_left(SPANS_M, type_.span_m), []).append(type_)
    found = []
    for number in sorted(by_size, reverse=True):
        types, above_m = by_size[number], (0.0, *SPANS_M)[number]
        size = size_of(types)
        own = _peak([each for each in wanted if each.type.span_m < 2 * size.radius_m], above_m)
        found.append(size._replace(least=_peak(least, above_m), wanted=_peak(wanted, above_m), own=own))
    return found


def size_of(types: Sequence[VehicleType]) -> Size:
    radius_m = round(max(each.span_m for each in types) / 2 + SPARE_M, 1)
    return Size(radius_m, max(each.length_m for each in types), max(map(taxiway_width_m, types)), 0, 0)


def _peak(stays: Sequence[Stay], above_m: float) -> int:
    large = [stay for stay in stays if stay.type.span_m > above_m]
    changes = sorted(change for stay in large for change in ((stay.from_s, 1), (stay.until_s, -1)))
    return max(accumulate(step for _, step in changes), default=0)
