"""The same packets through FlightGear's telnet server, in place of the add-on's UDP channel."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

POLL_S = 0.04
RETRY_S = 1.0
PATIENCE_S = 30.0
BUFFER_BYTES = 32_000
LINE_BYTES = 64_000  # then the connection is dropped, and made again


class TelnetTransport:
    local = False
    window = 4
    resend_s = 5.0  # TCP loses nothing, but a new connection starts empty
    reply_port = 0

    def __init__(self, host: str, port: int) -> None:
        self.host, self.port = host, port
        self._writer: asyncio.StreamWriter | None = None

    def __str__(self) -> str:
        return f"telnet {self.host}:{self.port}"

    @asynccontextmanager
    async def open(self, on_packet: Callable[[str], None]) -> AsyncIterator[None]:
        keeper = asyncio.create_task(self._keep_connected(on_packet))
        try:
            yield
        finally:
            keeper.cancel()
            with suppress(asyncio.CancelledError):
                await keeper

    def send(self, packet: str) -> None:
        writer = self._writer
        if writer and not writer.is_closing() and writer.transport.get_write_buffer_size() < BUFFER_BYTES:
            writer.write(f"set /fgai/link/in {packet}\r\n".encode("ascii"))

    async def _keep_connected(self, on_packet: Callable[[str], None]) -> None:
        while True:
            with suppress(OSError, ValueError):  # a time-out is an OSError, and an endless line a ValueError
                await self._poll(on_packet)
            await asyncio.sleep(RETRY_S)

    async def _poll(self, on_packet: Callable[[str], None]) -> None:
        async with asyncio.timeout(PATIENCE_S):
            reader, writer = await asyncio.open_connection(self.host, self.port, limit=LINE_BYTES)
        try:
            writer.write(b"data\r\n")
            self._writer = writer
            while True:
                writer.write(b"get /fgai/link/out\r\n")
                async with asyncio.timeout(PATIENCE_S):
                    line = await reader.readline()
                if not line:
                    return
                on_packet(line.decode("ascii", "replace"))
                await asyncio.sleep(POLL_S)
        finally:
            self._writer = None
            writer.close()
