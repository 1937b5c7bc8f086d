"""What the page may ask for, by name."""

import asyncio
import time
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from fgai.api.web.allowance import Allowance
from fgai.api.web.catalogue import catalogue
from fgai.api.web.charts import plans
from fgai.api.web.clients import Operation
from fgai.api.web.editor import Editor
from fgai.api.web.places import Places, matches
from fgai.api.web.scene import Scene
from fgai.bridge.hub import Hub
from fgai.bridge.loader import loaded
from fgai.commands.registry import Reply

SHARE_OF_TIME = 0.05  # of the world's thread
BURST_S = 0.2

T = TypeVar("T")


def operations(hub: Hub, scene: Scene, editor: Editor) -> dict[str, Operation]:
    simulation, seconds, turn = hub.simulation, Allowance(SHARE_OF_TIME, BURST_S), asyncio.Lock()
    places = Places(hub.playing.airports, simulation.airports)

    def charged(work: Callable[[], T]) -> T:
        start_s = time.thread_time()
        try:
            return work()
        finally:
            seconds.charge(time.thread_time() - start_s)

    async def paid() -> None:
        async with turn:
            await asyncio.sleep(seconds.owed_s())

    def in_the_world(work: Callable[[Mapping[str, Any]], Any]) -> Operation:
        async def operation(asked: Mapping[str, Any]) -> Any:
            await paid()
            return await loaded(lambda: charged(lambda: work(asked)))

        return operation

    async def command(asked: Mapping[str, Any]) -> Any:
        await paid()
        reply = await hub.in_turn(lambda: charged(lambda: hub.registry.execute(str(asked["line"]))))
        replies: asyncio.Queue[Reply] = asyncio.Queue()
        hub.when_answered(reply, replies.put_nowait)
        return (await replies.get()).answer()

    async def find(asked: Mapping[str, Any]) -> Any:
        text = str(asked["text"])
        return await places.find(text, await in_the_world(lambda _: list(matches(simulation, text)))(asked))

    return {
        "command": command,
        "inspect": in_the_world(lambda asked: scene.inspect(str(asked["id"]))),
        "board": in_the_world(lambda asked: scene.board(str(asked["icao"]))),
        "plans": in_the_world(lambda asked: plans(simulation)),
        "catalogue": in_the_world(lambda asked: catalogue(simulation)),
        "find": find,
        "airport": places.airport,
        "airports": places.airports,
        "nearest": places.nearest,
        "missions": editor.missions,
        "open": editor.open,
        "check": editor.check,
        "save": editor.save,
        "preview": editor.preview,
        "fly": editor.fly,
    }
