"""What must be published so that the broker's retained state is the world's."""

from typing import Any

from fgai.api.mqtt.mailbox import States
from fgai.api.mqtt.wire import level, payload


class Retained:
    """For one connection: a broker that comes back may have kept anything, or nothing."""

    def __init__(self) -> None:
        self._states: States | None = None
        self._wanted: dict[str, dict[str, Any]] = {}  # by topic
        self._due: dict[str, None] = {}  # oldest first, so that each gets its turn

    def want(self, states: States) -> None:
        if states is not self._states:
            before, now = self._wanted, {f"state/{level(name)}": row for name, row in states.items()}
            self._due |= {topic: None for topic in before | now if before.get(topic) != now.get(topic)}
            self._states, self._wanted = states, now

    def repeat(self) -> None:
        self._due |= dict.fromkeys(self._wanted)

    def clear_if_stale(self, topic: str) -> bool:
        """Of a topic that the broker was found to hold."""
        if stale := topic not in self._wanted:
            self._due[topic] = None
        return stale

    def take(self, most: int) -> list[tuple[str, bytes]]:
        topics = [topic for topic, _ in zip(self._due, range(most), strict=False)]
        for topic in topics:
            del self._due[topic]
        return [(topic, payload(self._wanted.get(topic, ""))) for topic in topics]
