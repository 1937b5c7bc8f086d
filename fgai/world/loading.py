"""Slow work, such as reading an airport, which must not hold up a live world's step.

Offline the work is done at once, so results do not depend on the disk. In a live bridge `get` raises Pending
until a worker has the result. A command that lets Pending escape is run again, so it must not have changed
anything by then. A task waits with `yield from context.loaded(...)`; otherwise it is run again too.
"""

from collections.abc import Callable, Hashable
from enum import Enum, auto
from typing import TypeVar

from fgai.world.errors import FgaiError

RETRY_S = 0.25  # of the world's time, before a task asks again

T = TypeVar("T")


class Pending(FgaiError):
    """What was asked for is being loaded. Ask again at a later step, or once `is_ready()`."""

    def __init__(self, text: str = "it is still being loaded.", is_ready: Callable[[], bool] = lambda: True):
        super().__init__(text)
        self.is_ready = is_ready


class Keep(Enum):
    """What a live bridge does with a result."""

    FIXED = auto()  # it follows from its key alone, and stays while there is room
    CURRENT = auto()  # the work is repeated every few seconds, so it must be quick if nothing has changed
    BRIEFLY = auto()  # it is forgotten soon after its last use, so that the next one reads the files again


class Loader:
    """This one does the work at once, and keeps nothing. A live bridge has one with a worker thread."""

    def get(self, key: Hashable, work: Callable[[], T], keep: Keep = Keep.FIXED) -> T:
        """The result of `work`, which must not touch the world. Raises Pending until it is there."""
        return work()
