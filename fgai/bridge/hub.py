"""What the front ends of a running world share: its commands, and the news of each step."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import AbstractAsyncContextManager, contextmanager

from fgai.bridge.reporter import Reporter
from fgai.commands.registry import Registry, report
from fgai.link.control import Answer
from fgai.sim.simulation import Outputs


class Hub:
    """For the event loop's thread only."""

    def __init__(self, registry: Registry, reporter: Reporter) -> None:
        self.registry, self.simulation, self.reporter = registry, registry.simulation, reporter
        self.connected = False  # a simulator answers
        self._listeners: list[Callable[[Outputs], None]] = []

    async def answer(self, line: str, wait: bool) -> Answer:
        """With `wait`, the answer is the report of the task that the line starts."""
        reply = self.registry.execute(line)
        if wait and reply.job:
            ended = asyncio.Event()
            reply.job.on_end.append(lambda _: ended.set())
            await ended.wait()
            reply = report(reply.job)
        return reply.answer()

    @contextmanager
    def listening(self, listener: Callable[[Outputs], None]) -> Iterator[None]:
        """It is called after each step, and must neither block nor raise."""
        self._listeners.append(listener)
        try:
            yield
        finally:
            self._listeners.remove(listener)

    def stepped(self, outputs: Outputs) -> None:
        for listener in list(self._listeners):
            listener(outputs)


FrontEnd = Callable[[Hub], AbstractAsyncContextManager[object]]  # serves while it is entered
