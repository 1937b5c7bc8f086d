"""A bridge's connection to the broker: it claims the prefix, and publishes."""

import asyncio
import time
from contextlib import suppress

import aiomqtt

from fgai.api.mqtt import claim
from fgai.api.mqtt.address import Address
from fgai.api.mqtt.connection import new_client
from fgai.api.mqtt.intake import Intake
from fgai.api.mqtt.mailbox import Mailbox
from fgai.api.mqtt.reconnecting import POLL_S, Reconnecting
from fgai.api.mqtt.retained import Retained

BATCH = 20
SWEEP_S, SWEEPS = 1.0, 5
ANSWER_S = 2.0  # for the bridge that is said to be online to answer a claim


class Link(Reconnecting):
    def __init__(self, address: Address, mailbox: Mailbox) -> None:
        super().__init__(address, mailbox)
        self._intake = Intake(address, self._identifier + "c", mailbox, self._complain)
        self._will = aiomqtt.Will(self._prefix + "status", "offline", qos=1, retain=True)
        self._retained = Retained()
        self._online = False  # as fgai/status says
        self._claim = claim.Claim(self._identifier)
        self._found_online = self._found_stale = False

    async def _attend(self) -> None:
        if self._claim.beaten or not self._claim.held:
            await self._wait_for_prefix()
        if not self.stopping.is_set():
            async with new_client(self._address, self._identifier, self._receive, self._will) as client:
                self._connected_s = time.monotonic()
                try:
                    await self._serve(client)
                except Exception:
                    await self._stand_in_for_will(client)
                    raise

    async def _wait_for_prefix(self) -> None:
        """Until no other bridge uses it. This connection has no will, which would speak for that bridge."""
        self._found_online = self._claim.beaten
        async with new_client(self._address, self._identifier, self._receive) as client:
            await client.subscribe([(self._prefix + "status", 0), (self._prefix + claim.TOPIC, 0)])
            await client.unsubscribe(self._prefix + "status")  # its answer comes behind the retained status
            while self._found_online and not self.stopping.is_set():
                self._claim.give_up()
                await self._announce(client)
                await self._pause(ANSWER_S)
                if not self._claim.beaten:
                    break
                self._complain(
                    f"MQTT broker {self._address}: another bridge uses {self._prefix}, so this one waits "
                    "until that ends. To run both, end this one's URL in another /PREFIX."
                )
                while self._mailbox.take(BATCH):  # they would be old news by then
                    pass
        self._claim.give_up()
        self._claim.take()

    async def _serve(self, client: aiomqtt.Client) -> None:
        self._retained, self._online = Retained(), False
        self._retained.want(self._mailbox.states)
        await client.subscribe([(self._prefix + "status", 0), (self._prefix + claim.TOPIC, 0)])
        await self._announce(client)
        subscribed = asyncio.Event()
        async with asyncio.TaskGroup() as group:
            workers = [group.create_task(job) for job in (self._intake.run(subscribed), self._watch(client))]
            await subscribed.wait()  # whoever reads "online" may send a command
            self._say_connected()
            while not (self.stopping.is_set() or self._claim.beaten):
                if self._claim.challenged:
                    await self._announce(client)
                if not self._online:
                    self._online = True
                    self._retained.repeat()
                    workers = [worker for worker in workers if not worker.done()]
                    workers.append(group.create_task(self._sweep(client)))
                    await client.publish(self._prefix + "status", "online", qos=1, retain=True)
                self._retained.want(self._mailbox.states)
                if not await self._send(client):
                    await asyncio.sleep(POLL_S)
            for worker in workers:
                worker.cancel()
        self._retained.want({})
        while await self._send(client):
            pass
        await client.publish(self._prefix + "status", "offline", qos=1, retain=True)

    async def _stand_in_for_will(self, client: aiomqtt.Client) -> None:
        """The disconnect that follows a fault is clean, and cancels the will. QoS 0 waits for no broker."""
        with suppress(aiomqtt.MqttError):
            await client.publish(self._prefix + "status", "offline", retain=True)

    async def _announce(self, client: aiomqtt.Client) -> None:
        await client.publish(self._prefix + claim.TOPIC, self._claim.announcement())

    async def _sweep(self, client: aiomqtt.Client) -> None:
        """Has the broker list its retained state; again if some was stale, as it may cut a long list."""
        for _ in range(SWEEPS):
            self._found_stale = False
            await client.subscribe(self._prefix + "state/#")
            await asyncio.sleep(SWEEP_S)
            await client.unsubscribe(self._prefix + "state/#")
            if not self._found_stale:
                break

    async def _send(self, client: aiomqtt.Client) -> bool:
        states, messages = self._retained.take(BATCH), self._mailbox.take(BATCH)
        await asyncio.gather(
            *(client.publish(self._prefix + topic, data, qos=1) for topic, data in messages),
            *(client.publish(self._prefix + topic, data, retain=True) for topic, data in states),
        )
        return bool(states or messages)

    def _receive(self, topic: str, data: bytes, retained: bool) -> None:
        if topic == "status" and retained:
            self._found_online |= data == b"online"
        elif topic == "status" and data == b"offline":  # another bridge's: it may have cleared our state too
            self._online = False
        elif topic == claim.TOPIC and not retained:
            self._claim.hear(data)
        elif topic.startswith("state/") and retained:
            self._found_stale |= self._retained.clear_if_stale(topic)
