"""The bridge's command port: one JSON object a line each way, on loopback."""

import asyncio
import json
import socket
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any

from fgai.link.transport import LOOPBACK

LINE_BYTES = 128_000  # the longest command, if JSON takes 12 bytes for each character
PATIENCE_S = 15.0

Answer = dict[str, Any]  # {"ok": bool, "text": str, "data": ...}


@asynccontextmanager
async def serve(port: int, execute: Callable[[str, bool], Awaitable[Answer]]) -> AsyncIterator[None]:
    """`execute` takes the line, and whether to await its task. Raises OSError if the port is taken."""
    clients: set[asyncio.StreamWriter] = set()

    async def talk(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        clients.add(writer)
        # Anything but our JSON ends the talk, so a web page cannot get a command in through an HTTP request.
        with suppress(asyncio.CancelledError, OSError, ValueError, KeyError, TypeError, RecursionError):
            while request := await reader.readline():
                asked = json.loads(request)
                answer = await execute(str(asked["line"]), bool(asked.get("wait")))
                writer.write(json.dumps(answer).encode() + b"\n")
                await writer.drain()
                await asyncio.sleep(0)  # a flood must leave the world its turn
        clients.discard(writer)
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
            reply = stream.readline()
    try:
        answer = json.loads(reply)
        return {"ok": bool(answer["ok"]), "text": str(answer["text"]), "data": answer["data"]}
    except (ValueError, KeyError, TypeError):
        raise OSError("what answers there is not a bridge") from None
