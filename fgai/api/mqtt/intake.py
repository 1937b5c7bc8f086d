"""Reads commands and the mirrors' reports into the mailbox, on a connection of their own.

A broker's acknowledgements queue behind whatever else it sends. On a shared connection, a flood of commands
would hold up every reply, event and state.
"""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress

import aiomqtt

from fgai.api.mqtt.address import Address
from fgai.api.mqtt.connection import new_client
from fgai.api.mqtt.mailbox import Mailbox
from fgai.api.mqtt.wire import REPORTS

REFUSAL_S = 0.0005
PROBE_S = 1.0
REPORT_BYTES = 8000


class Intake:
    def __init__(
        self, address: Address, identifier: str, mailbox: Mailbox, complain: Callable[[str], None]
    ) -> None:
        self._address, self._identifier = address, identifier
        self._mailbox, self._complain = mailbox, complain
        self._topics = f"{address.prefix}/commands/"

    async def run(self, subscribed: asyncio.Event) -> None:
        """Connects anew when it is far behind, which discards the backlog. Raises if it cannot connect."""
        while True:
            async with new_client(self._address, self._identifier, self._receive) as client:
                # At QoS 0 in a clean session, a broker never delivers a message a second time.
                if (await client.subscribe(self._topics + "#", 0))[0] != 0:
                    self._complain(f"MQTT broker {self._address}: let this user read {self._topics}#.")
                await client.subscribe(f"{self._address.prefix}/{REPORTS}/+", 0)
                subscribed.set()
                if await self._is_flooded_out(client):
                    self._complain("MQTT commands came faster than they could be read. The rest are dropped.")

    async def _is_flooded_out(self, client: aiomqtt.Client) -> bool:
        """Returns when the broker no longer answers in time."""
        with suppress(aiomqtt.MqttError):
            while True:
                refused = self._mailbox.refused
                await asyncio.sleep(PROBE_S)
                await client.unsubscribe(self._topics)  # ends nothing; its answer comes behind the backlog
        return self._mailbox.refused > refused

    def _receive(self, topic: str, data: bytes, retained: bool) -> None:
        kind, slash, name = topic.partition("/")
        if kind == REPORTS:
            if not retained and len(data) <= REPORT_BYTES:
                self._mailbox.hear(name, data)
        elif retained:
            self._complain(
                f"The MQTT broker retains an old command below {self._topics}, which is not run. "
                "Send commands without the retain flag."
            )
        elif slash and not self._mailbox.offer(name, data):
            time.sleep(REFUSAL_S)  # blocks on purpose: reading a flood at full speed would hog the GIL
