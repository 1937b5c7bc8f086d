"""Lines that run in their order, also when one must wait for an airport to be loaded."""

from collections import deque
from collections.abc import Iterator
from typing import Generic, TypeVar

from fgai.commands.registry import Registry, Reply
from fgai.world.loading import Pending

Sender = TypeVar("Sender")


class CommandQueue(Generic[Sender]):
    def __init__(self) -> None:
        self.lines: deque[tuple[str, Sender]] = deque()
        self._awaited: Pending | None = None

    def run(self, registry: Registry) -> Iterator[tuple[Sender, Reply]]:
        """As many as can be answered now."""
        while self.lines and (self._awaited is None or self._awaited.is_ready()):
            reply = registry.execute(self.lines[0][0])
            self._awaited = reply.loading
            if reply.loading:
                return
            yield self.lines.popleft()[1], reply
