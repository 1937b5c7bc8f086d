"""Slow work, such as reading an airport, which must not hold up a live world's step."""

from collections.abc import Callable, Hashable
from typing import TypeVar

from fgai.world.errors import FgaiError

T = TypeVar("T")


class Pending(FgaiError):
    """What was asked for is being loaded. Ask again at a later step."""


class Loader:
    """This one does the work at once. A live bridge has one that does it on a worker thread."""

    def get(self, key: Hashable, work: Callable[[], T]) -> T:
        """The result of `work`, which must not touch the world. Raises Pending until it is there."""
        return work()
