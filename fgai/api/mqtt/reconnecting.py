"""A thread that connects to the broker again and again, and says once why it could not.

On Windows aiomqtt needs the selector loop, which cannot start the subprocesses that the bridge needs.
"""

import asyncio
import secrets
import threading
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import aiomqtt
from aiomqtt.exceptions import MqttConnectError

from fgai.api.mqtt.address import Address
from fgai.api.mqtt.connection import log
from fgai.api.mqtt.mailbox import Mailbox
from fgai.bridge.reporter import Reporter

POLL_S = 0.02
FIRST_RETRY_S, LAST_RETRY_S = 0.25, 8.0
NOTICE_S, LOSS_NOTICE_S = 0.1, 60.0
GOODBYE_S = 2.0


class Reconnecting(threading.Thread):
    def __init__(self, address: Address, mailbox: Mailbox) -> None:
        super().__init__(name="mqtt", daemon=True)
        self.stopping = threading.Event()
        self._address, self._mailbox = address, mailbox
        self._prefix = f"{address.prefix}/"
        self._identifier = f"fgai{secrets.token_hex(8)}"  # kept, so that a new connection ends the old
        self._connected_s: float | None = None  # `_attend` sets it
        self._told: set[str] = set()

    @asynccontextmanager
    async def open(self, reporter: Reporter) -> AsyncIterator[None]:
        """The thread runs while this is entered."""
        self.start()
        telling = asyncio.create_task(self._tell(reporter))
        try:
            yield
        finally:
            telling.cancel()
            self.stopping.set()
            await asyncio.to_thread(self.join, GOODBYE_S)

    def run(self) -> None:
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.get_loop().set_exception_handler(lambda _, context: log.debug("%s", context))
            runner.run(self._keep_connected())

    async def _attend(self) -> None:
        """One connection, from its start to its end."""
        raise NotImplementedError

    async def _keep_connected(self) -> None:
        retry_s = FIRST_RETRY_S
        while not self.stopping.is_set():
            self._connected_s = None
            try:
                await self._attend()
            except Exception as error:  # whatever a broker does, the world goes on
                log.debug("the connection ended", exc_info=True)
                cause = "the connection is lost or stalled." if self._connected_s else _explain(error)
                self._complain(f"MQTT broker {self._address}: {cause} Trying again; the world goes on.")
            if self._connected_s and time.monotonic() - self._connected_s > FIRST_RETRY_S + retry_s:
                retry_s = FIRST_RETRY_S
            await self._pause(retry_s)
            retry_s = min(2 * retry_s, LAST_RETRY_S)

    async def _pause(self, seconds: float) -> None:
        until_s = time.monotonic() + seconds
        while time.monotonic() < until_s and not self.stopping.is_set():
            await asyncio.sleep(0.1)

    async def _watch(self, client: aiomqtt.Client) -> None:
        """Raises when the connection is lost."""
        await anext(client.messages)

    def _say_connected(self) -> None:
        self._told.clear()
        self._mailbox.notices.append((False, f"Connected to the MQTT broker {self._address}."))

    def _complain(self, problem: str) -> None:
        if problem not in self._told and not self.stopping.is_set():
            self._told.add(problem)
            self._mailbox.notices.append((True, problem))

    async def _tell(self, reporter: Reporter) -> None:
        """On the world's thread."""
        mailbox, told, quiet_until_s = self._mailbox, (0, 0), 0.0
        while True:
            while mailbox.notices:
                is_problem, text = mailbox.notices.popleft()
                (reporter.problem if is_problem else reporter.news)(text)
            if (mailbox.refused, mailbox.dropped) != told and time.monotonic() > quiet_until_s:
                told, quiet_until_s = (mailbox.refused, mailbox.dropped), time.monotonic() + LOSS_NOTICE_S
                reporter.problem(
                    f"MQTT is overloaded: so far {told[0]:,} commands were refused as too many, "
                    f"and {told[1]:,} messages were dropped because the broker did not take them."
                )
            await asyncio.sleep(NOTICE_S)


def _explain(error: Exception) -> str:
    if isinstance(error, MqttConnectError):
        return f"it refuses the login ({error}). Check the user, and the password or FGAI_MQTT_PASSWORD."
    if "CERTIFICATE_VERIFY_FAILED" in str(error):
        return (
            f"its certificate is not trusted ({error}). "
            "Use the host name that it is made out to, and name its authority with ?ca-file=PATH."
        )
    return f"no connection ({error}). Check the host, the port, and whether it is mqtt:// or mqtts://."
