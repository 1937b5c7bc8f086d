"""What carries packets between the bridge and the add-on."""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from typing import Protocol

LOOPBACK = "127.0.0.1"


class Transport(Protocol):
    local: bool  # the simulator sees this machine's files
    window: int
    resend_s: float
    reply_port: int  # known once it is open

    def open(self, on_packet: Callable[[str], None]) -> AbstractAsyncContextManager[None]: ...

    def send(self, packet: str) -> None:
        """Never waits: a packet that cannot go now is dropped, and the session sends it again."""
