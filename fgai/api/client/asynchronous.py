"""The Python client for asyncio: the calls of `Client` and `Object`, to be awaited."""

import asyncio
import os
from collections.abc import Iterable, Mapping
from typing import Any, Unpack, cast

from fgai.api.client import parts
from fgai.api.client.channel import PATIENCE_S, Answers, Channel, NoBridge
from fgai.api.client.events import Events
from fgai.api.client.parts import Moving, Spawning, Task, Value


class AsyncClient:
    def __init__(self, channel: Channel) -> None:
        self._channel = channel

    async def send(self, line: str) -> Any:
        return await _outcome(self._channel.ask({"line": line}))

    async def command(self, command: str, /, *args: Any, **named: Any) -> Any:
        return await self.send(parts.line(command, args, named))

    async def task(self, name: str, type: str, /, *args: Any, **named: Any) -> Task:
        return cast(Task, await self.command("task", name, type, *args, **named))

    async def spawn(self, model: str | os.PathLike[str], **where: Unpack[Spawning]) -> "AsyncObject":
        placing: Task = await self.command("spawn", parts.model_path(model), **where)
        await placing
        return AsyncObject(self, placing.name)

    async def get(self, path: str) -> Value | None:
        return (await self.get_all([path]))[path]

    async def get_all(self, paths: Iterable[str]) -> dict[str, Value | None]:
        paths = list(paths)
        values = [
            value for lines in parts.get_lines(paths) for data in await self._all(lines) for value in data
        ]
        return dict(zip(paths, values, strict=True))

    async def set(self, path: str, value: Value) -> None:
        await self.set_all({path: value})

    async def set_all(self, values: Mapping[str, Value]) -> None:
        for lines in parts.set_lines(values):
            await self._all(lines)

    def events(self, *kinds: str, name: str | None = None, timeout_s: float | None = None) -> Events:
        return Events(self._channel, kinds, name, timeout_s)

    async def _all(self, lines: list[str]) -> list[Any]:
        asked = [self._channel.ask({"line": line}) for line in lines]
        return [await _outcome(answers) for answers in asked]


class AsyncObject:
    def __init__(self, client: AsyncClient, name: str) -> None:
        self._client, self.name = client, name

    async def move(self, **how: Unpack[Moving]) -> Task:
        return await self._client.task(self.name, "move", **how)

    async def animate(self, property: str, to: float, seconds: float = 1.0) -> Task:
        return await self._client.task(self.name, "animate", property, to, seconds)

    async def set(self, property: str, value: Value) -> None:
        await self._client.command("set-object", self.name, property, value)

    async def keep(self) -> None:
        await self._client.command("keep", self.name)

    async def remove(self) -> None:
        await self._client.command("remove", self.name)


async def _outcome(answers: Answers) -> Any:
    try:
        await asyncio.wait_for(asyncio.wrap_future(answers.reply), PATIENCE_S)
    except TimeoutError:
        raise NoBridge(parts.SILENCE) from None
    return parts.outcome(answers)
