"""The pace of Python's garbage collector, in a process that runs a world."""

import gc

COLLECT_AFTER_OBJECTS = 20_000


def collect_seldom() -> None:
    """Plans are many small objects with no cycles, which at its usual pace it walks again and again."""
    gc.set_threshold(COLLECT_AFTER_OBJECTS, 20, 100)
