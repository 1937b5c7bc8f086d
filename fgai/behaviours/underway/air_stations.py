"""Aircraft that follow one target take separate places, each with room for the formation that it leads."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count

from shapely import Geometry, MultiPoint

from fgai.motion.formation import Slot, size_m, slot
from fgai.tasks.manager import TaskManager
from fgai.world.entity import Vehicle


def wings(unit: Vehicle) -> list[Slot]:
    """Its own place, and those of the units that it leads."""
    members = unit.group.members() if unit.group else []
    return [
        slot(unit.options, rank, unit.type) for rank in range(len(members) if members[:1] == [unit] else 1)
    ]


@contextmanager
def air_station(
    manager: TaskManager, target: str, unit: Vehicle, wanted: Slot, is_fixed: bool
) -> Iterator[Slot]:
    """The place that it wants; if that is taken, the same on the other side, and then those further back."""
    claims = manager.followers.setdefault(target, {})
    own = wings(unit)[: 1 if is_fixed else None]
    rights_m, depth_m = [each.right_m for each in own], size_m(unit.type) - own[-1].forward_m
    sides_m = wanted.right_m, -wanted.right_m - max(rights_m) - min(rights_m)

    def room(place: Slot) -> Geometry:
        points = [(place.forward_m + each.forward_m, place.right_m + each.right_m) for each in own]
        return MultiPoint(points).envelope.buffer(0.499 * size_m(unit.type), 2)

    def is_free(place: Slot) -> bool:
        level = (area for area, up_m in claims.values() if abs(up_m - place.up_m) < unit.type.length_m / 2)
        return is_fixed or not any(map(room(place).intersects, level))

    places = (
        Slot(wanted.forward_m - 1.5 * row * depth_m, m, wanted.up_m) for row in count() for m in sides_m
    )
    claims.pop(unit, None)
    place = next(filter(is_free, places))
    claims[unit] = claim = room(place), place.up_m
    try:
        yield place
    finally:
        if claims.get(unit) is claim:  # its next task may have begun already
            del claims[unit]
        if not claims and manager.followers.get(target) is claims:
            del manager.followers[target]
