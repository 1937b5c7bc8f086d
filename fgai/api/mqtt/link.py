"""Keeps connected to the broker and publishes to it, on a thread of its own.

On Windows aiomqtt needs the selector loop, which cannot start the subprocesses that the bridge needs.
"""

import asyncio
import secrets
import threading
import time
from contextlib import suppress

import aiomqtt
from aiomqtt.exceptions import MqttConnectError

from fgai.api.mqtt import claim
from fgai.api.mqtt.address import Address
from fgai.api.mqtt.connection import log, new_client
from fgai.api.mqtt.intake import Intake
from fgai.api.mqtt.mailbox import Mailbox
from fgai.api.mqtt.retained import Retained

POLL_S = 0.02
BATCH = 20
FIRST_RETRY_S, LAST_RETRY_S = 0.25, 8.0
SWEEP_S, SWEEPS = 1.0, 5
ANSWER_S = 2.0  # for the bridge that is said to be online to answer a claim


class Link(threading.Thread):
    def __init__(self, address: Address, mailbox: Mailbox) -> None:
        super().__init__(name="mqtt", daemon=True)
        self.stopping = threading.Event()
        self._address, self._mailbox = address, mailbox
        self._prefix = f"{address.prefix}/"
        self._identifier = f"fgai{secrets.token_hex(8)}"  # kept, so that a new connection ends the old
        self._intake = Intake(address, self._identifier + "c", mailbox, self._complain)
        self._will = aiomqtt.Will(self._prefix + "status", "offline", qos=1, retain=True)
        self._retained = Retained()
        self._online = False  # as fgai/status says
        self._claim = claim.Claim(self._identifier)
        self._found_online = self._found_stale = False
        self._told: set[str] = set()

    def run(self) -> None:
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.get_loop().set_exception_handler(lambda _, context: log.debug("%s", context))
            runner.run(self._keep_connected())

    async def _keep_connected(self) -> None:
        retry_s = FIRST_RETRY_S
        while not self.stopping.is_set():
            connected_s = None
            try:
                if self._claim.beaten or not self._claim.held:
                    await self._wait_for_prefix()
                    continue  # it may have been told to stop meanwhile
                async with new_client(self._address, self._identifier, self._receive, self._will) as client:
                    connected_s = time.monotonic()
                    try:
                        await self._serve(client)
                    except Exception:
                        await self._stand_in_for_will(client)
                        raise
            except Exception as error:  # whatever a broker does, the world goes on
                log.debug("the connection ended", exc_info=True)
                cause = "the connection is lost or stalled." if connected_s else _explain(error)
                self._complain(f"MQTT broker {self._address}: {cause} Trying again; the world goes on.")
            if connected_s and time.monotonic() - connected_s > FIRST_RETRY_S + retry_s:
                retry_s = FIRST_RETRY_S
            await self._pause(retry_s)
            retry_s = min(2 * retry_s, LAST_RETRY_S)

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
            self._told.clear()
            self._mailbox.notices.append((False, f"Connected to the MQTT broker {self._address}."))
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

    async def _pause(self, seconds: float) -> None:
        until_s = time.monotonic() + seconds
        while time.monotonic() < until_s and not self.stopping.is_set():
            await asyncio.sleep(0.1)

    async def _watch(self, client: aiomqtt.Client) -> None:
        """Raises when the connection is lost."""
        await anext(client.messages)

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

    def _complain(self, problem: str) -> None:
        if problem not in self._told and not self.stopping.is_set():
            self._told.add(problem)
            self._mailbox.notices.append((True, problem))


def _explain(error: Exception) -> str:
    if isinstance(error, MqttConnectError):
        return f"it refuses the login ({error}). Check the user, and the password or FGAI_MQTT_PASSWORD."
    if "CERTIFICATE_VERIFY_FAILED" in str(error):
        return (
            f"its certificate is not trusted ({error}). "
            "Use the host name that it is made out to, and name its authority with ?ca-file=PATH."
        )
    return f"no connection ({error}). Check the host, the port, and whether it is mqtt:// or mqtts://."
