"""Counts the objects in this process, garbage included."""

import gc
from collections import Counter


def census():
    """By class, of those that the collector tracks: it leaves out numbers, text and arrays."""
    by_class = Counter(map(type, gc.get_objects()))
    return Counter({f"{kind.__module__}.{kind.__qualname__}": count for kind, count in by_class.items()})
