"""What the front ends of a running world share: its commands, and the news of each step."""

import asyncio
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractAsyncContextManager, contextmanager

from fgai.bridge.loader import until_ready
from fgai.bridge.pace import PaceMeter
from fgai.bridge.playing import Playing
from fgai.bridge.reporter import Reporter
from fgai.commands.registry import Reply, report
from fgai.link.control import Answer
from fgai.sim.overview import Overview
from fgai.sim.simulation import Outputs

SHARE = 0.25  # of the time, that the front ends' commands may take together
BURST_S = 0.05  # of commands, before they are held to that share
CARRIAGE_S = 0.0002  # for reading a command and writing its reply
PAUSE_S = 0.5  # the longest that one slow command holds up the next
ANSWER_S = 10.0
OVERVIEW_S = 0.5


class Hub:
    """For the event loop's thread only."""

    def __init__(self, playing: Playing, reporter: Reporter) -> None:
        self.playing, self.registry, self.reporter = playing, playing.registry, reporter
        self.simulation = self.registry.simulation
        self.connected = False  # a simulator answers
        self.pace_meter = PaceMeter()  # of the world's time; whoever steps it keeps this
        self._listeners: list[Callable[[Outputs], None]] = []
        self._turn = asyncio.Lock()
        self._paid_s = 0.0  # when the commands so far are within their share
        self._overview, self._overview_s = Overview(self.simulation), 0.0

    async def answer(self, line: str, wait: bool) -> Answer:
        """With `wait`, the answer is the report of the task that the line starts."""
        reply = await self.in_turn(lambda: self.registry.execute(line))
        if reply.pending:
            replies: asyncio.Queue[Reply] = asyncio.Queue()
            self.when_answered(reply, replies.put_nowait)
            reply = await replies.get()
        if wait and reply.job:
            ended = asyncio.Event()
            reply.job.on_end.append(lambda _: ended.set())
            if not reply.job.is_over:
                await ended.wait()
            reply = report(reply.job)
        return reply.answer()

    async def in_turn(self, execute: Callable[[], Reply]) -> Reply:
        """Commands run in the order of their coming, and a flood of them waits for the world.

        One that needs something loaded is run again when that is there, still ahead of the later ones.
        """
        async with self._turn:
            while (reply := await self._paced(execute)).loading:
                await until_ready(reply.loading)
            return reply

    async def _paced(self, execute: Callable[[], Reply]) -> Reply:
        await asyncio.sleep(max(0.0, self._paid_s - time.perf_counter() - BURST_S / SHARE))
        start_s = time.perf_counter()
        reply = execute()
        self._paid_s = max(self._paid_s, start_s) + (time.perf_counter() - start_s + CARRIAGE_S) / SHARE
        self._paid_s = min(self._paid_s, time.perf_counter() + BURST_S / SHARE + PAUSE_S)
        return reply

    def when_answered(self, reply: Reply, tell: Callable[[Reply], None]) -> None:
        if reply.pending:
            silence = Reply(False, f"FlightGear has not answered in {ANSWER_S:g} s. Is it running?")
            timer = asyncio.get_running_loop().call_later(ANSWER_S, reply.pending.finish, silence)
            reply.when_final(lambda _: timer.cancel())
        reply.when_final(tell)

    @contextmanager
    def listening(self, listener: Callable[[Outputs], None]) -> Iterator[None]:
        """It is called after each step, and must neither block nor raise."""
        self._listeners.append(listener)
        try:
            yield
        finally:
            self._listeners.remove(listener)

    def stepped(self, outputs: Outputs) -> None:
        self._overview.note(outputs.events)
        simulator = self.simulation.world.properties.simulator
        if simulator and time.monotonic() >= self._overview_s:
            self._overview_s = time.monotonic() + OVERVIEW_S
            simulator.show(self._overview.rows())
        for listener in list(self._listeners):
            listener(outputs)


FrontEnd = Callable[[Hub], AbstractAsyncContextManager[object]]  # serves while it is entered
