"""All that passes between the world's thread and the broker's. It is bounded, and nobody waits on it."""

import threading
from collections import deque
from typing import Any

from fgai.api.mqtt.request import read_request
from fgai.api.mqtt.wire import payload
from fgai.bridge.pace import clock_s
from fgai.commands.parsing import MAX_LINE
from fgai.commands.registry import Reply

WAITING_PER_NAME, WAITING = 200, 500  # commands
COMMAND_BYTES = 4 * MAX_LINE
OUTGOING_MESSAGES = 5000
OUTGOING_BYTES = 8_000_000
HEARD_MESSAGES = 500
REFUSALS = 100  # so that they never crowd out events

States = dict[str, dict[str, Any]]  # by entity ID


class Mailbox:
    """Its topics lack the prefix."""

    def __init__(self) -> None:
        self.states: States = {}  # replaced whole, never changed
        self.notices: deque[tuple[bool, str]] = deque(maxlen=20)  # for the user; True marks a problem
        self.refused = self.dropped = 0
        self._commands: dict[str, deque[bytes]] = {}  # by the sender's NAME, in the order of their turns
        self._outgoing: deque[tuple[str, bytes]] = deque()
        self._heard: deque[tuple[str, bytes, float]] = deque(maxlen=HEARD_MESSAGES)
        self._waiting = self._bytes = 0
        self._lock = threading.Lock()

    def offer(self, name: str, command: bytes) -> bool:
        if len(command) > COMMAND_BYTES:
            cause = f"a line may have at most {MAX_LINE:,} characters."
        elif self._queue(name, command):
            return True
        else:
            cause = "too many commands are waiting. Wait for their replies, and send this one again."
            self.refused += 1
        if len(self._outgoing) < REFUSALS:
            request = read_request(command if len(command) <= COMMAND_BYTES else b"")
            self.post(f"replies/{name}", request.worded(Reply(False, cause)))
        return False

    def next_command(self) -> tuple[str, bytes] | None:
        """Senders take turns, so that one's flood does not shut the others out."""
        with self._lock:
            if not self._commands:
                return None
            waiting = self._commands.pop(name := next(iter(self._commands)))
            if len(waiting) > 1:
                self._commands[name] = waiting
            self._waiting -= 1
            return name, waiting.popleft()

    def hear(self, sender: str, data: bytes) -> None:
        """A mirror's report, or an update for a mirror. When it is full, the oldest go."""
        if len(data) <= OUTGOING_BYTES:
            self._heard.append((sender, data, clock_s()))

    def take_heard(self) -> list[tuple[str, bytes, float]]:
        """Each with the clock's reading when it came."""
        return [self._heard.popleft() for _ in range(len(self._heard))]

    def post(self, topic: str, content: object) -> None:
        """When it is full, the oldest messages go."""
        data = payload(content)
        with self._lock:
            self._outgoing.append((topic, data))
            self._bytes += len(topic) + len(data)
            while len(self._outgoing) > OUTGOING_MESSAGES or self._bytes > OUTGOING_BYTES:
                self._pop()
                self.dropped += 1

    def take(self, most: int) -> list[tuple[str, bytes]]:
        with self._lock:
            return [self._pop() for _ in range(min(most, len(self._outgoing)))]

    def _queue(self, name: str, command: bytes) -> bool:
        with self._lock:
            own = len(self._commands.get(name, ()))
            if own >= WAITING_PER_NAME or self._waiting >= WAITING:
                return False
            self._commands.setdefault(name, deque()).append(command)
            self._waiting += 1
            return True

    def _pop(self) -> tuple[str, bytes]:
        topic, data = self._outgoing.popleft()
        self._bytes -= len(topic) + len(data)
        return topic, data
