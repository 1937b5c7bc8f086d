"""What the blocking client and the async one share."""

import asyncio
import json
import os
import queue
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, Self, TypedDict

from fgai.api.client.channel import PATIENCE_S, Answers, Channel, Message, NoBridge
from fgai.commands.parsing import MAX_LINE
from fgai.world.errors import FgaiError

Value = bool | int | float | str
MAX_UNREAD_EVENTS = 100_000
IN_FLIGHT = 8  # lines of properties that await their answers
LINE_PROPERTIES = 125
SILENCE = f"the bridge has not answered in {PATIENCE_S:g} s."


class Where(TypedDict, total=False):
    latitude_deg: float
    longitude_deg: float
    altitude_ft: float
    heading_deg: float
    forward_m: float
    right_m: float
    up_m: float


class Spawning(Where, total=False):
    name: str
    kind: Literal["static", "aircraft"]


class Moving(Where, total=False):
    pitch_deg: float
    roll_deg: float
    seconds: float


@dataclass(frozen=True)
class Event:
    time_s: float
    id: str
    event: str
    details: dict[str, Value]


class Task:
    """One that was accepted. `wait` and `await` give its report, or raise TaskError."""

    def __init__(self, data: Message, report: Future[Message]) -> None:
        self.id: int = data["task-id"]
        self.name: str = data["id"]  # of the entity that does it
        self._report = report

    @property
    def done(self) -> bool:
        return self._report.done()

    def wait(self, timeout_s: float | None = None) -> dict[str, Any]:
        try:
            return self._report.result(timeout_s)
        except TimeoutError:
            raise TimeoutError(f"task {self.id} has not ended in {timeout_s} s. It goes on.") from None

    def __await__(self) -> Generator[Any, None, dict[str, Any]]:
        return asyncio.wrap_future(self._report).__await__()


class Events:
    """The events from now on, for `for` or `async for`. They end when it, or the client, is closed."""

    def __init__(
        self, channel: Channel, kinds: Iterable[str], name: str | None, timeout_s: float | None
    ) -> None:
        self._channel, self._kinds, self._name, self._timeout_s = channel, set(kinds), name, timeout_s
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


def line(command: str, args: Iterable[Any], named: Mapping[str, Any]) -> str:
    """JSON, in which any text stays text."""
    args = [*args, named["command"]] if "command" in named else list(args)  # as `help` has it
    return json.dumps({**named, "command": command, "args": args}, ensure_ascii=False, default=_plain)


def outcome(answers: Answers) -> Any:
    reply = answers.reply.result()
    return Task(reply["data"], answers.report) if reply["task"] else reply["data"]


def model_path(model: str | os.PathLike[str]) -> str:
    """A file that is here goes by its full path; FlightGear looks for any other in its own folders."""
    path = Path(model).expanduser()
    return (path.resolve() if os.path.isfile(path) else path).as_posix()


def set_lines(values: Mapping[str, Value]) -> Iterator[list[str]]:
    return _rounds(line("set-all", [dict(batch)], {}) for batch in _batches(values.items()))


def get_lines(paths: Iterable[str]) -> Iterator[list[str]]:
    return _rounds(line("get-all", [batch], {}) for batch in _batches(paths))


def _rounds(lines: Iterable[str]) -> Iterator[list[str]]:
    every = list(lines)
    return (every[start : start + IN_FLIGHT] for start in range(0, len(every), IN_FLIGHT))


def _batches(items: Iterable[Any]) -> Iterator[list[Any]]:
    batch: list[Any] = []
    length = 0
    for item in items:
        more = len(json.dumps(item, ensure_ascii=False, default=_plain)) + 2
        if batch and (length + more > MAX_LINE - 100 or len(batch) == LINE_PROPERTIES):
            yield batch
            batch, length = [], 0
        batch.append(item)
        length += more
    if batch:
        yield batch


def _plain(value: Any) -> Any:
    """For paths and numpy's numbers."""
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if hasattr(value, "item"):
        return value.item()
    cure = "Give its .name." if hasattr(value, "name") else "Give text, a number, True or False."
    raise TypeError(f"a command cannot take this {type(value).__name__}. {cure}")
