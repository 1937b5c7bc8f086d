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


def trim_heap(now_s: float, dt_s: float) -> None:
    """Now and then. Routes leave gaps in the heap, whose pages glibc keeps unless it is told."""
    if sys.platform == "linux" and now_s % TRIM_EVERY_S < dt_s:
        with suppress(AttributeError):  # another C library
            ctypes.CDLL(None).malloc_trim(0)
