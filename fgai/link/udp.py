"""The add-on's own loopback channel."""

import asyncio
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

from fgai.link.transport import LOOPBACK


class UdpTransport:
    local = True
    window = 12
    resend_s = 0.4

    def __init__(self, port: int) -> None:
        self.port = port
        self.reply_port = 0

    def __str__(self) -> str:
        return f"UDP port {self.port}"

    def has_listener(self) -> bool:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe, suppress(OSError):
            probe.bind((LOOPBACK, self.port))
            return False
        return True

    @asynccontextmanager
    async def open(self, on_packet: Callable[[str], None]) -> AsyncIterator[None]:
        class Receiver(asyncio.DatagramProtocol):
            def datagram_received(self, data: bytes, addr: object) -> None:
                on_packet(data.replace(b"\t", b"").decode("ascii", "replace"))  # tabs part its chunks

        loop = asyncio.get_running_loop()
        receiver, _ = await loop.create_datagram_endpoint(Receiver, local_addr=(LOOPBACK, 0))
        self.reply_port = receiver.get_extra_info("sockname")[1]
        # A socket of its own: on Windows, sending to a closed port breaks the next receive.
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as self._sender:
            self._sender.setblocking(False)
            try:
                yield
            finally:
                receiver.close()

    def send(self, packet: str) -> None:
        with suppress(OSError):
            # One line to a datagram: FlightGear takes one of each in turn, and cuts what piles up.
            self._sender.sendto(f"{packet}\n".encode("ascii"), (LOOPBACK, self.port))
