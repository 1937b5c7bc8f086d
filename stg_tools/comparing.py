"""Compares plain data as a PropertyList holds it: `"1"` may stand for 1, and one item for a list of one."""

from collections import defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import Any

from stg_tools.property_list import guess_type


def items_of(value: Any) -> list[Any]:
    return [] if value is None else list(value) if isinstance(value, list | tuple) else [value]


def is_same(one: Any, other: Any) -> bool:
    ones, others = items_of(one), items_of(other)
    return len(ones) == len(others) and all(map(_is_same_item, ones, others))


def _is_same_item(one: Any, other: Any) -> bool:
    if isinstance(one, Mapping) and isinstance(other, Mapping):
        return all(is_same(one.get(name), other.get(name)) for name in {**one, **other})
    if isinstance(one, str) and isinstance(other, str):
        return one == other
    if one in ("", {}) and other in ("", {}):
        return True
    one, other = (guess_type(each) if isinstance(each, str) else each for each in (one, other))
    return bool(one == other)


def origins(old: Sequence[Any], new: Sequence[Any]) -> list[int | None]:
    """For each new item, the index of the old one that it is, or was made from by an edit."""
    if len(old) == len(new) == 1:
        return [0]
    before, after = ([frozenset(_leaves(each)) for each in items] for items in (old, new))
    equal: dict[frozenset[str], deque[int]] = defaultdict(deque)
    for index, leaves in enumerate(before):
        equal[leaves].append(index)
    found = [equal[leaves].popleft() if equal[leaves] else None for leaves in after]
    free = set(range(len(old))).difference(found)
    pairs = product((at for at, index in enumerate(found) if index is None), free)
    ranked = sorted((-len(after[at] & before[index]), abs(at - index), at, index) for at, index in pairs)
    for shared, apart, at, index in ranked:
        if (shared or not apart) and found[at] is None and index in free:
            found[at] = index
            free.remove(index)
    return found


def _leaves(value: Any, path: str = "") -> Iterator[str]:
    for index, item in enumerate(items_of(value)):
        if isinstance(item, Mapping):
            for name, part in item.items():
                yield from _leaves(part, f"{path}[{index}]/{name}")
        else:
            yield f"{path}[{index}]={guess_type(str(item))}"
