"""The bridge's end of the reliable stream: numbering, acknowledgements and resends. No socket, no clock."""

import math
import secrets
from collections import deque
from dataclasses import dataclass

from fgai.link import codec
from fgai.link.codec import MESSAGE_BYTES, Status

HEARTBEAT_S = 0.25
STALE_EPOCH_S = 2.0  # after this much silence a lower epoch is a new one: the simulator's clock was set back


@dataclass(frozen=True, slots=True)
class Connected:
    """The add-on has started afresh with this bridge, and holds none of its objects."""

    status: Status


@dataclass(frozen=True, slots=True)
class Taken:
    """The add-on is serving another bridge."""


Message = list[str]
LinkEvent = Connected | Taken | Status | Message


class Session:
    def __init__(self, port: int, window: int, resend_s: float) -> None:
        """`port` takes the add-on's datagrams (0 over telnet); `window` packets may be under way."""
        self.id = f"b{secrets.token_hex(6)}"
        self.epoch = 0
        self._ended: set[int] = set()  # epochs that another has followed
        self.heard_s = -math.inf
        self._port, self._window, self._resend_s = port, window, resend_s
        self._start_streams()

    def _start_streams(self) -> None:
        self._queue: deque[str] = deque()
        self._under_way: dict[int, tuple[str, float]] = {}  # by number: the body, and when to send it again
        self._numbered = 0
        self._received = 0
        self._count = 0
        self._heartbeat_s = -math.inf

    def send(self, message: str) -> None:
        if len(message) > MESSAGE_BYTES:
            raise ValueError(f"a message may have at most {MESSAGE_BYTES} bytes")
        if self.epoch:
            self._queue.append(message)

    def receive(self, line: str, now_s: float) -> list[LinkEvent]:
        packet = codec.decode(line)
        if packet is None:
            return []
        if packet.bridge != self.id:
            return [Taken()]
        events: list[LinkEvent] = []
        if packet.epoch != self.epoch:
            if packet.epoch in self._ended or (
                packet.epoch < self.epoch and now_s - self.heard_s < STALE_EPOCH_S
            ):
                return []
            self._ended.add(self.epoch)
            self.epoch = packet.epoch
            self._start_streams()
            events.append(Connected(packet.status))
        if packet.count <= self._count:
            return events
        self._count, self.heard_s = packet.count, now_s
        self._under_way = {number: held for number, held in self._under_way.items() if number > packet.ack}
        if packet.messages and packet.first <= self._received + 1:
            fresh = packet.messages[self._received + 1 - packet.first :]
            self._received += len(fresh)
            self._heartbeat_s = -math.inf
            events.extend(fresh)
        return [*events, packet.status]

    def packets(self, now_s: float) -> list[str]:
        """What is due to be sent: new packets, overdue ones, or else a heartbeat."""
        while self._queue and len(self._under_way) < self._window:
            body = self._queue.popleft()
            while self._queue and len(body) + len(self._queue[0]) < MESSAGE_BYTES:
                body += ";" + self._queue.popleft()
            self._numbered += 1
            self._under_way[self._numbered] = (body, now_s)
        due = [(number, body) for number, (body, due_s) in self._under_way.items() if due_s <= now_s]
        self._under_way.update((number, (body, now_s + self._resend_s)) for number, body in due)
        if not due and now_s >= self._heartbeat_s:
            due = [(0, "")]
        if due:
            self._heartbeat_s = now_s + HEARTBEAT_S
        return [
            codec.encode(self.id, self.epoch, self._port, number, self._received, body)
            for number, body in due
        ]
