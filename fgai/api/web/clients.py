"""The websocket: requests and their replies, and frames of the world. Nothing queues for a slow client."""

import asyncio
import json
import logging
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Any

from aiohttp import WSMsgType, web

from fgai.api.web.allowance import Allowance
from fgai.api.web.scene import FRAME_S, Scene
from fgai.world.errors import FgaiError
from stg_tools.errors import FileError

log = logging.getLogger(__name__)

MAX_CLIENTS = 16
MAX_MESSAGE_BYTES = 1_000_000
MAX_PENDING = 16  # requests of one client
MAX_REFUSALS = 100  # then it is dropped
BYTES_PER_REQUEST = 20_000  # a longer one counts as several
REQUESTS_PER_S, REQUESTS_AT_ONCE = 60, 120  # of all clients together
STALLED_S = 5.0
HEARTBEAT_S = 20.0

Operation = Callable[[Mapping[str, Any]], Awaitable[Any]]


class Clients:
    def __init__(self, scene: Scene, operations: Mapping[str, Operation]) -> None:
        self._scene, self._operations = scene, operations
        self._allowance = Allowance(REQUESTS_PER_S, REQUESTS_AT_ONCE)
        self._connections = Allowance(per_s=1, most=MAX_CLIENTS + 4)
        self._clients: set[_Client] = set()

    async def talk(self, request: web.Request) -> web.WebSocketResponse:
        if len(self._clients) >= MAX_CLIENTS:
            raise web.HTTPServiceUnavailable(text=f"{MAX_CLIENTS} pages are open. Close one.")
        if not self._connections.take():
            raise web.HTTPTooManyRequests(text="Too many connections. Try again in a moment.")
        self._clients.add(client := _Client(request))
        try:
            await client.socket.prepare(request)
            client.start(self._show(client))
            await self._listen(client)
        finally:
            self._clients.discard(client)
            for task in client.tasks:
                task.cancel()
        return client.socket

    def drop_all(self) -> None:
        for client in self._clients:
            client.drop()

    async def _show(self, client: "_Client") -> None:
        while True:
            await client.send(self._scene.frame())
            await asyncio.sleep(FRAME_S)

    async def _listen(self, client: "_Client") -> None:
        refusals = 0
        async for message in client.socket:
            if (
                message.type is WSMsgType.ERROR
            ):  # as for one that is too long: aiohttp has said why, and closed
                return None
            if message.type is not WSMsgType.TEXT or refusals >= MAX_REFUSALS:
                return client.drop()
            number, _, body = message.data.partition(" ")  # so that a refusal needs no parsing
            if not (number.isdecimal() and len(number) < 16):
                return client.drop()
            cost = 1 + len(body) / BYTES_PER_REQUEST
            if len(client.tasks) <= MAX_PENDING and self._allowance.take(cost):
                refusals = max(0, refusals - 1)
                client.start(self._answer(client, int(number), body))
            else:
                refusals += 1
                await client.reply(int(number), error="too many requests at once. Try again in a moment.")
            await asyncio.sleep(0)

    async def _answer(self, client: "_Client", number: int, body: str) -> None:
        try:
            asked = json.loads(body)
            reply = {"data": await self._operations[asked["op"]](asked)}
        except (FgaiError, FileError) as error:
            reply = {"error": str(error)}
        except Exception as error:  # neither a bad request nor a fault of ours may end the talk
            log.debug("a request raised", exc_info=True)
            reply = {"error": f"the request could not be handled ({type(error).__name__}: {error})."}
        await client.reply(number, **reply)


class _Client:
    def __init__(self, request: web.Request) -> None:
        self._transport = request.transport
        self.socket = web.WebSocketResponse(
            max_msg_size=MAX_MESSAGE_BYTES, compress=False, heartbeat=HEARTBEAT_S
        )
        self.tasks: set[asyncio.Future[None]] = set()

    def start(self, work: Awaitable[None]) -> None:
        self.tasks.add(task := asyncio.ensure_future(work))
        task.add_done_callback(self.tasks.discard)

    async def reply(self, number: int, **parts: Any) -> None:
        await self.send(json.dumps({"reply": number, **parts}, default=str))

    async def send(self, text: str) -> None:
        with suppress(OSError):  # TimeoutError is one
            async with asyncio.timeout(STALLED_S):
                return await self.socket.send_str(text)
        self.drop()

    def drop(self) -> None:
        if self._transport:
            self._transport.abort()
