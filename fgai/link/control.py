"""The bridge's command port: one JSON object a line each way, on loopback."""

import asyncio
import json
import socket
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import AbstractContextManager, asynccontextmanager, nullcontext, suppress
from typing import Any, NoReturn

from fgai.link.transport import LOOPBACK

LINE_BYTES = 128_000  # the longest command, if JSON takes 12 bytes for each character
PATIENCE_S = 15.0
MAX_CLIENTS = 100
UNREAD_BYTES = 4_000_000  # then the client counts as stalled, and is dropped

Answer = dict[str, Any]  # {"ok": bool, "text": str, "data": ...}
Attendant = Callable[[dict[str, Any]], Awaitable[None]]  # takes a request that has a "tag"
Attend = Callable[[Callable[[dict[str, Any]], None]], AbstractContextManager[Attendant]]  # given how to send
Matters = Mapping[str, Callable[[], Answer]]  # of the process itself, asked for as {"bridge": NAME}


@asynccontextmanager
async def serve(
    port: int,
    execute: Callable[[str, bool], Awaitable[Answer]],
    attend: Attend | None = None,
    matters: Matters | None = None,
) -> AsyncIterator[None]:
    """`execute` takes the line, and whether to await its task. Raises OSError if the port is taken."""
    clients: dict[asyncio.StreamWriter, asyncio.StreamReader] = {}

    async def talk(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        def send(message: dict[str, Any]) -> None:
            if writer.transport.get_write_buffer_size() > UNREAD_BYTES:
                writer.transport.abort()
            if not writer.is_closing():
                writer.write(json.dumps(message).encode() + b"\n")

        async def refuse(reason: str) -> NoReturn:
            send({"ok": False, "text": reason, "data": None})
            async with asyncio.timeout(1.0):  # what is left unread would reset the connection
                while (rest := await reader.read(LINE_BYTES)) and not rest.endswith(b"\n"):
                    pass
            raise ConnectionRefusedError

        async def next_request() -> bytes:
            try:
                return await reader.readline()
            except ValueError:
                await refuse(f"a request may have at most {LINE_BYTES:,} bytes. Shorten it.")

        # One that has hung up while it waits for a task does not count.
        crowded = sum(not other.at_eof() for other in clients.values()) >= MAX_CLIENTS
        clients[writer] = reader
        # Anything but our JSON ends the talk, so a web page cannot get a command in through an HTTP request.
        with suppress(asyncio.CancelledError, OSError, ValueError, KeyError, TypeError, RecursionError):
            if crowded:
                await refuse(f"the bridge has {MAX_CLIENTS} clients already.")
            with attend(send) if attend else nullcontext() as attendant:
                while (request := await next_request()) and not writer.is_closing():
                    asked = dict(json.loads(request))
                    if attendant and "tag" in asked:
                        await attendant(asked)
                    elif matters and "bridge" in asked:
                        send(matters[asked["bridge"]]())
                    else:
                        send(await execute(str(asked["line"]), bool(asked.get("wait"))))
                    await asyncio.sleep(0)  # a flood must leave the world its turn
        del clients[writer]
        writer.close()

    server = await asyncio.start_server(talk, LOOPBACK, port, limit=LINE_BYTES)
    try:
        yield
    finally:
        server.close()
        for writer in list(clients):
            writer.close()
        await asyncio.sleep(0)


def send(port: int, line: str, wait: bool = False) -> Answer:
    """Raises OSError if no bridge answers."""
    with socket.create_connection((LOOPBACK, port), timeout=PATIENCE_S) as connection:
        connection.sendall(json.dumps({"line": line, "wait": wait}).encode() + b"\n")
        connection.settimeout(None if wait else PATIENCE_S)
        with connection.makefile("rb") as stream:
            return _answer(stream.readline())


def ask_process(port: int, matter: str, until_closed: bool = False, patience_s: float = PATIENCE_S) -> Answer:
    """With `until_closed`, a yes is given once the port is free. Raises OSError if no bridge answers."""
    with socket.create_connection((LOOPBACK, port), timeout=patience_s) as connection:
        connection.sendall(json.dumps({"bridge": matter}).encode() + b"\n")
        with connection.makefile("rb") as stream:
            answer = _answer(stream.readline(LINE_BYTES))
            if until_closed and answer["ok"]:
                with suppress(ConnectionError):
                    stream.read(1)
    return answer


def _answer(reply: bytes) -> Answer:
    try:
        answer = json.loads(reply)
        return {"ok": bool(answer["ok"]), "text": str(answer["text"]), "data": answer["data"]}
    except (ValueError, KeyError, TypeError):
        raise OSError("what answers there is not a bridge") from None
