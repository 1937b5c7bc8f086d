"""How a process that runs a world frees its memory."""

import ctypes
import gc
import sys
from contextlib import suppress

COLLECT_AFTER_OBJECTS = 20_000
TRIM_EVERY_S = 300


def collect_seldom() -> None:
    """Plans are many small objects with no cycles, which at its usual pace it walks again and again."""
    gc.set_threshold(COLLECT_AFTER_OBJECTS, 20, 100)


def trim_heap() -> None:
    """Routes and layouts leave gaps in the heap, whose pages glibc keeps unless it is told."""
    if sys.platform == "linux":
        with suppress(AttributeError):  # another C library
            ctypes.CDLL(None).malloc_trim(0)


class Sweeper:
    def __init__(self) -> None:
        self._due_s, self._closed = float(TRIM_EVERY_S), 0

    def step(self, now_s: float, closed: int) -> None:
        """`closed` counts the airports that have closed. Each is a few megabytes of old cycles."""
        if now_s < self._due_s:
            return
        if closed != self._closed:
            gc.collect()
        self._due_s, self._closed = now_s + TRIM_EVERY_S, closed
        trim_heap()
