"""A mirror's connection to the broker: the bridge's updates in, and its own reports out."""

import asyncio
import time
from collections import deque

from fgai.api.mqtt.address import Address
from fgai.api.mqtt.connection import new_client
from fgai.api.mqtt.mailbox import Mailbox
from fgai.api.mqtt.reconnecting import POLL_S, Reconnecting
from fgai.api.mqtt.wire import REPORTS, UPDATES


class MirrorLink(Reconnecting):
    """It is the follower's `Carrier`."""

    def __init__(self, address: Address, name: str) -> None:
        super().__init__(address, Mailbox())
        self._topic = f"{self._prefix}{REPORTS}/{name}"
        self._reports: deque[str] = deque(maxlen=1)  # an old one is of no use

    def send(self, report: str) -> None:
        self._reports.append(report)

    def take(self) -> list[tuple[bytes, float]]:
        return [(data, received_s) for _, data, received_s in self._mailbox.take_heard()]

    async def _attend(self) -> None:
        async with new_client(self._address, self._identifier, self._receive) as client:
            self._connected_s = time.monotonic()
            await client.subscribe(self._prefix + UPDATES)
            self._say_connected()
            async with asyncio.TaskGroup() as group:
                watch = group.create_task(self._watch(client))
                while not self.stopping.is_set():
                    if self._reports:
                        await client.publish(self._topic, self._reports.pop())
                    await asyncio.sleep(POLL_S)
                watch.cancel()

    def _receive(self, topic: str, data: bytes, retained: bool) -> None:
        if not retained:  # no bridge retains an update
            self._mailbox.hear(topic, data)
