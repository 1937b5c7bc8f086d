"""Following the world's events from a script."""

import asyncio
import difflib
import queue
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Self

from fgai.api.client.channel import Channel, CommandError, Message, NoBridge
from fgai.api.client.parts import Value
from fgai.world.errors import FgaiError, suggestion

MAX_UNREAD_EVENTS = 100_000
SLIP = 0.85  # a name this like one of ours is taken for a slip, not for a plug-in's event

KINDS = frozenset({
    "activated", "waypoint", "late", "fell-short", "waiting", "no-terrain", "terrain-climb", "jettison",
    "removed", "left-group", "rejoined", "pose", "load-moved",
    "task-complete", "task-failed", "task-stopped", "task-suspended", "task-resumed",
    "scheduled", "cancelled", "diverted", "go-around", "landed", "on-stand", "docked", "undocked",
    "no-jetway", "no-stand", "pushback", "taxi", "took-off", "giving-way", "radio",
    "tug-attached", "tug-detached", "no-tug", "service-started", "service-ended", "no-service",
    "off-altitude", "message", "low-fuel", "out-of-fuel", "returning", "refuel-started", "refuel-ended",
    "evading", "avoiding-mines",
    "combat-state", "shot", "rammed", "gave-up", "bombs-away", "bomb-impact", "out-of-ammunition", "hit",
    "destroyed", "objective-found", "objective-ended", "assigned", "released", "convoy-arrived",
    "troops-landed", "mine-laid", "mine-swept", "mine-struck", "minefield-cleared",
})  # fmt: skip


@dataclass(frozen=True)
class Event:
    time_s: float
    id: str
    event: str
    details: dict[str, Value]


class Events:
    """The events from now on, for `for` or `async for`. They end when it, or the client, is closed."""

    def __init__(
        self, channel: Channel, kinds: Iterable[str], name: str | None, timeout_s: float | None
    ) -> None:
        self._kinds = set(map(_checked, kinds))
        self._channel, self._name, self._timeout_s = channel, name, timeout_s
        self._queue: queue.SimpleQueue[Event | Exception | None] = queue.SimpleQueue()
        self._wake: Callable[[], object] = lambda: None
        channel.followers.append(self._take)
        channel.ask({"follow": True})

    def close(self) -> None:
        self._end(None)

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Event:
        try:
            item = self._queue.get(timeout=self._timeout_s)
        except queue.Empty:
            raise TimeoutError(f"no event came in {self._timeout_s} s.") from None
        if isinstance(item, Event):
            return item
        self._queue.put(item)
        raise item or StopIteration

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> Event:
        loop, arrived = asyncio.get_running_loop(), asyncio.Event()
        self._wake = lambda: loop.call_soon_threadsafe(arrived.set)
        async with asyncio.timeout(self._timeout_s):
            while self._queue.empty():
                await arrived.wait()
                arrived.clear()
        if (event := next(self, None)) is None:
            raise StopAsyncIteration
        return event

    def _take(self, record: Message | None) -> None:
        if record is None:
            self._end(None if self._channel.closed else NoBridge(self._channel.fault))
        elif self._queue.qsize() >= MAX_UNREAD_EVENTS:
            self._end(FgaiError(f"{MAX_UNREAD_EVENTS:,} events were left unread, so the rest are lost."))
        elif self._name is None or self._name.casefold() == record["id"].casefold():
            details = dict(record)
            event = Event(details.pop("time_s"), details.pop("id"), details.pop("event"), details)
            if not self._kinds or event.event in self._kinds:
                self._put(event)

    def _end(self, why: Exception | None) -> None:
        with suppress(ValueError):
            self._channel.followers.remove(self._take)
            self._put(why)

    def _put(self, item: Event | Exception | None) -> None:
        self._queue.put(item)
        with suppress(RuntimeError):  # its loop has ended
            self._wake()


def _checked(kind: str) -> str:
    """Raises CommandError for an event that would never come. A plug-in does not declare its own."""
    if not isinstance(kind, str):
        raise TypeError('give each kind of event as text, like events("docked", "undocked").')
    if kind in KINDS or (_has_plug_ins() and not difflib.get_close_matches(kind, KINDS, 1, SLIP)):
        return kind
    cure = suggestion(kind, sorted(KINDS)) or f" These exist: {', '.join(sorted(KINDS))}."
    raise CommandError(f'there is no event "{kind}".{cure} For a plug-in\'s, install it in this Python too.')


def _has_plug_ins() -> bool:
    from importlib.metadata import entry_points  # slow to load

    return any(group.startswith("fgai.") for group in entry_points().groups)
