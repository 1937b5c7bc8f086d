"""Keeps the session with the add-on going over a transport, through all its connections."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, suppress

from fgai.bridge.reporter import Reporter
from fgai.bridge.simulator.presence import Presence
from fgai.link.codec import Status
from fgai.link.session import Connected, Message, Session, Taken
from fgai.link.transport import Transport

IDLE_S = 0.05
GOODBYE_S = 0.5
INBOX_PACKETS = 200


class AddonLink:
    def __init__(self, transport: Transport, reporter: Reporter) -> None:
        self.transport, self.presence, self._reporter = transport, Presence(reporter), reporter
        self._inbox: asyncio.Queue[str] = asyncio.Queue(INBOX_PACKETS)

    @asynccontextmanager
    async def open(self) -> AsyncIterator[None]:
        def on_packet(packet: str) -> None:
            with suppress(asyncio.QueueFull):
                self._inbox.put_nowait(packet)

        transport = self.transport
        async with transport.open(on_packet):
            self._session = Session(transport.reply_port, transport.window, transport.resend_s)
            self._reporter.news(f"Waiting for FlightGear with the add-on, on {transport}.")
            try:
                yield
            finally:
                await self._say_goodbye()

    async def receive(self) -> Iterator[Connected | Status | Message]:
        """Waits a moment for packets. They take effect as the result is read, so read all of it."""
        packets = []
        with suppress(TimeoutError):
            async with asyncio.timeout(IDLE_S):
                packets.append(await self._inbox.get())
        return self._events(packets + [self._inbox.get_nowait() for _ in range(self._inbox.qsize())])

    def send(self, message: str) -> None:
        self._session.send(message)

    def flush(self) -> None:
        for packet in self._session.packets(time.monotonic()):
            self.transport.send(packet)

    def _events(self, packets: list[str]) -> Iterator[Connected | Status | Message]:
        for packet in packets:
            for event in self._session.receive(packet, time.monotonic()):
                if isinstance(event, Taken):
                    self.presence.taken(time.monotonic())
                    continue
                if isinstance(event, Status):
                    self.presence.served()
                elif isinstance(event, Connected):
                    self.presence.connecting()
                yield event
        # Now, before the caller's work: its own delay is not the simulator's silence.
        self.presence.silent_for(time.monotonic() - self._session.heard_s)

    async def _say_goodbye(self) -> None:
        """So that the add-on removes our objects now, not after its time-out."""
        if self.presence.answering:
            self.send("bye")
            for _ in range(round(GOODBYE_S / IDLE_S)):
                self.flush()
                await asyncio.sleep(IDLE_S)
