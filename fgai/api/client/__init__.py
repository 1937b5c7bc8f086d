"""The Python client (docs/reference/python.md). It loads nothing of the world, so a script starts at once."""

import asyncio
import os
from collections.abc import Iterable, Mapping
from typing import Any, Self, Unpack, cast

from fgai.api.client import parts
from fgai.api.client.asynchronous import AsyncClient, AsyncObject
from fgai.api.client.channel import PATIENCE_S, Answers, Channel, CommandError, NoBridge, TaskError
from fgai.api.client.events import Event, Events
from fgai.api.client.parts import Moving, Spawning, Task, Value
from fgai.world.errors import FgaiError

__all__ = [
    "AsyncClient", "AsyncObject", "Client", "CommandError", "Event", "Events", "FgaiError", "NoBridge",
    "Object", "Task", "TaskError",
]  # fmt: skip


class Client:
    """Threads may share one. What it makes goes when it is closed, or when its process ends."""

    def __init__(self, port: int | None = None) -> None:
        self._channel = Channel(port)

    def send(self, line: str) -> Any:
        """Runs a command line. Gives the Task that it starts, or else its data."""
        return _outcome(self._channel.ask({"line": line}))

    def command(self, command: str, /, *args: Any, **named: Any) -> Any:
        """The same, with no quoting to think of."""
        return self.send(parts.line(command, args, named))

    def task(self, name: str, type: str, /, *args: Any, **named: Any) -> Task:
        return cast(Task, self.command("task", name, type, *args, **named))

    def spawn(self, model: str | os.PathLike[str], **where: Unpack[Spawning]) -> "Object":
        """Returns when the object is in its place."""
        placing: Task = self.command("spawn", parts.model_path(model), **where)
        placing.wait()
        return Object(self, placing.name)

    def get(self, path: str) -> Value | None:
        return self.get_all([path])[path]

    def get_all(self, paths: Iterable[str]) -> dict[str, Value | None]:
        paths = list(paths)
        values = [value for lines in parts.get_lines(paths) for data in self._all(lines) for value in data]
        return dict(zip(paths, values, strict=True))

    def set(self, path: str, value: Value) -> None:
        self.set_all({path: value})

    def set_all(self, values: Mapping[str, Value]) -> None:
        """Returns when FlightGear has set them."""
        for lines in parts.set_lines(values):
            self._all(lines)

    def events(self, *kinds: str, name: str | None = None, timeout_s: float | None = None) -> Events:
        """All, or those of some kinds or of one entity. TimeoutError ends too long a wait for the next."""
        return Events(self._channel, kinds, name, timeout_s)

    def close(self) -> None:
        self._channel.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    async def __aenter__(self) -> AsyncClient:
        return AsyncClient(self._channel)

    async def __aexit__(self, *_: object) -> None:
        await asyncio.to_thread(self.close)

    def _all(self, lines: list[str]) -> list[Any]:
        asked = [self._channel.ask({"line": line}) for line in lines]
        return [_outcome(answers) for answers in asked]


class Object:
    def __init__(self, client: Client, name: str) -> None:
        self._client = client
        self.name = name  # with a suffix, if the one that was asked for is taken

    def move(self, **how: Unpack[Moving]) -> Task:
        return self._client.task(self.name, "move", **how)

    def animate(self, property: str, to: float, seconds: float = 1.0) -> Task:
        return self._client.task(self.name, "animate", property, to, seconds)

    def set(self, property: str, value: Value) -> None:
        self._client.command("set-object", self.name, property, value)

    def keep(self) -> None:
        self._client.command("keep", self.name)

    def remove(self) -> None:
        self._client.command("remove", self.name)


def _outcome(answers: Answers) -> Any:
    try:
        answers.reply.result(PATIENCE_S)
    except TimeoutError:
        raise NoBridge(parts.SILENCE) from None
    return parts.outcome(answers)
