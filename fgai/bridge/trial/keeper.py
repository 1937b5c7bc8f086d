"""Keeps what follows from an airport's layout from one trial to the next."""

import time
from collections.abc import Callable, Hashable
from typing import Any, TypeVar, cast

from fgai.surface.surface import Surface
from fgai.world.loading import Keep, Loader

MOST_KEPT = 24

T = TypeVar("T")


class Keeper(Loader):
    def __init__(self) -> None:
        self._kept: dict[Hashable, tuple[Any, Keep]] = {}  # the one that was used last is last
        self._loading_s = 0.0

    def clock_s(self) -> float:
        """It stands still while something is loaded."""
        return time.thread_time() - self._loading_s

    def get(self, key: Hashable, work: Callable[[], T], keep: Keep = Keep.FIXED) -> T:
        if key not in self._kept:
            began_s, self._kept[key] = self.clock_s(), (work(), keep)
            self._loading_s += self.clock_s() - began_s
        self._kept[key] = result, _ = self._kept.pop(key)
        return cast(T, result)

    def renew(self) -> None:
        """Files are looked at again, and each airport is left as if nobody had used it."""
        fixed = [(key, each) for key, each in self._kept.items() if each[1] is Keep.FIXED]
        self._kept = dict(fixed[-MOST_KEPT:])
        for result, _ in self._kept.values():
            if isinstance(result, Surface):
                result.router.reset()
