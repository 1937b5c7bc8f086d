"""Settles which bridge uses a prefix. Two at once would clear each other's state and both run each command.

A bridge announces itself on the topic `claim`, and one that has a better claim answers with its own.
"""

import math
import time

from pydantic import BaseModel, ValidationError

TOPIC = "claim"


class _Announcement(BaseModel):
    bridge: str
    since: float | None = None  # when it took the prefix, in Unix time; None while it waits

    @property
    def rank(self) -> tuple[float, str]:
        """The lowest wins."""
        return math.inf if self.since is None else self.since, self.bridge


class Claim:
    """One bridge's claim. It outlasts a lost connection, so the bridge that came first keeps the prefix."""

    def __init__(self, bridge: str) -> None:
        self._ours = _Announcement(bridge=bridge)
        self.beaten = False  # a better claim has been heard
        self.challenged = False  # a worse one has, and waits for our answer

    @property
    def held(self) -> bool:
        return self._ours.since is not None

    def take(self) -> None:
        self._ours.since = time.time()

    def give_up(self) -> None:
        self._ours.since, self.beaten = None, False

    def announcement(self) -> str:
        self.challenged = False
        return self._ours.model_dump_json()

    def hear(self, data: bytes) -> None:
        try:
            theirs = _Announcement.model_validate_json(data)
        except ValidationError:
            return
        if theirs.bridge != self._ours.bridge:
            self.beaten |= theirs.rank < self._ours.rank
            self.challenged |= theirs.rank > self._ours.rank
