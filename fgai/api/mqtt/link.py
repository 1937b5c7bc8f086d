"""The connection to the broker, on a thread of its own.

On Windows aiomqtt needs the selector loop, which cannot start the subprocesses that the bridge needs.
"""

import asyncio
import logging
import secrets
import threading
import time

import aiomqtt
from aiomqtt.exceptions import MqttConnectError

from fgai.api.mqtt.address import Address
from fgai.api.mqtt.mailbox import Mailbox
from fgai.api.mqtt.retained import Retained

POLL_S = 0.02
BATCH = 20
PATIENCE_S = 10
FIRST_RETRY_S, LAST_RETRY_S = 0.25, 8.0
SWEEP_S, SWEEPS = 1.0, 5
REFUSAL_S = 0.0005

log = logging.getLogger(__name__)
log.addHandler(logging.NullHandler())  # aiomqtt's warnings are not for the user's terminal


class Link(threading.Thread):
    def __init__(self, address: Address, mailbox: Mailbox) -> None:
        super().__init__(name="mqtt", daemon=True)
        self.stopping = threading.Event()
        self._address, self._mailbox = address, mailbox
        self._prefix = f"{address.prefix}/"
        self._identifier = f"fgai{secrets.token_hex(8)}"  # kept, so that a new connection ends the old
        self._retained = Retained()
        self._online = False  # as fgai/status says
        self._found_stale = False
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
                async with self._new_client() as client:
                    connected_s = time.monotonic()
                    await self._serve(client)
            except Exception as error:  # whatever a broker does, the world goes on
                log.debug("the connection ended", exc_info=True)
                cause = "the connection is lost or stalled." if connected_s else _explain(error)
                self._complain(f"MQTT broker {self._address}: {cause} Trying again; the world goes on.")
            if connected_s and time.monotonic() - connected_s > FIRST_RETRY_S + retry_s:
                retry_s = FIRST_RETRY_S
            until_s, retry_s = time.monotonic() + retry_s, min(2 * retry_s, LAST_RETRY_S)
            while time.monotonic() < until_s and not self.stopping.is_set():
                await asyncio.sleep(0.1)

    def _new_client(self) -> aiomqtt.Client:
        address, receive = self._address, self._receive

        class Unqueued(asyncio.Queue[aiomqtt.Message]):
            """aiomqtt reads faster than it hands messages over, so a flood would pile up in its queue."""

            def put_nowait(self, item: aiomqtt.Message) -> None:
                receive(item)

        return aiomqtt.Client(
            address.host,
            address.port,
            username=address.username,
            password=address.password,
            tls_context=address.tls,
            identifier=self._identifier,
            clean_session=True,
            will=aiomqtt.Will(self._prefix + "status", "offline", qos=1, retain=True),
            keepalive=PATIENCE_S,
            timeout=PATIENCE_S,
            queue_type=Unqueued,
            logger=log,
        )

    async def _serve(self, client: aiomqtt.Client) -> None:
        self._retained, self._online = Retained(), False
        self._retained.want(self._mailbox.states)
        # At QoS 0 in a clean session, a broker never delivers a message a second time.
        granted = await client.subscribe([(self._prefix + "commands/#", 0), (self._prefix + "status", 0)])
        self._told.clear()
        self._mailbox.notices.append((False, f"Connected to the MQTT broker {self._address}."))
        if granted[0] != 0:
            self._complain(f"MQTT broker {self._address}: let this user read {self._prefix}commands/#.")
        async with asyncio.TaskGroup() as workers:
            watching = workers.create_task(self._watch(client))
            sweeping = workers.create_task(self._sweep(client))
            while not self.stopping.is_set() and not watching.done():
                if not self._online:
                    self._online = True
                    await client.publish(self._prefix + "status", "online", qos=1, retain=True)
                self._retained.want(self._mailbox.states)
                if not await self._send(client):
                    await asyncio.sleep(POLL_S)
            sweeping.cancel()
            watching.cancel()
        self._retained.want({})
        while await self._send(client):
            pass
        await client.publish(self._prefix + "status", "offline", qos=1, retain=True)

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

    def _receive(self, message: aiomqtt.Message) -> None:
        topic, data = message.topic.value.removeprefix(self._prefix), message.payload
        kind, slash, name = topic.partition("/")
        if not isinstance(data, bytes) or not data:  # an empty message only clears a retained one
            return
        if kind == "status" and data == b"offline" and not message.retain:  # an earlier bridge's late will
            self._online = False
        elif kind == "state" and message.retain:
            self._found_stale |= self._retained.clear_if_stale(topic)
        elif kind == "commands" and message.retain:
            self._complain(
                f"The MQTT broker retains an old command below {self._prefix}commands/, which is not run. "
                "Send commands without the retain flag."
            )
        elif kind == "commands" and slash and not self._mailbox.offer(name, data):
            time.sleep(REFUSAL_S)  # blocks on purpose: reading a flood at full speed would hog the GIL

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
