"""What the blocking client and the async one share."""

import asyncio
import json
import logging
import os
from collections.abc import Generator, Iterable, Iterator, Mapping
from concurrent.futures import Future
from pathlib import Path
from typing import Any, Literal, TypedDict

from fgai.api.client.channel import PATIENCE_S, Answers, Message
from fgai.commands.parsing import MAX_LINE

Value = bool | int | float | str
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


class Task:
    """One that was accepted. `wait` and `await` give its report, or raise TaskError."""

    def __init__(self, data: Message, report: Future[Message]) -> None:
        self.id: int = data["task-id"]
        self.name: str = data["id"]  # of the entity that does it
        self._report = report

    def __repr__(self) -> str:
        return f"<Task {self.id} of {self.name!r}, {'ended' if self.done else 'not ended'}>"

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


def line(command: str, args: Iterable[Any], named: Mapping[str, Any]) -> str:
    """JSON, in which any text stays text."""
    args = [*args, named["command"]] if "command" in named else list(args)  # as `help` has it
    return json.dumps({**named, "command": command, "args": args}, ensure_ascii=False, default=_plain)


def outcome(answers: Answers) -> Any:
    reply = answers.reply.result()
    if reply["task"] and "warning" in reply["data"]:
        logging.getLogger("fgai").warning("fgai: %s", reply["data"]["warning"])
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
