"""What the page may ask for, by name."""

import asyncio
import time
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from fgai.api.web.allowance import Allowance
from fgai.api.web.catalogue import catalogue
from fgai.api.web.charts import chart, routes
from fgai.api.web.clients import Operation
from fgai.api.web.editor import Editor
from fgai.api.web.scene import Scene
from fgai.bridge.hub import Hub
from fgai.bridge.loader import loaded
from fgai.commands.registry import Reply
from fgai.world.errors import FgaiError

SHARE_OF_TIME = 0.05  # of the world's thread
BURST_S = 2.0

T = TypeVar("T")


def operations(hub: Hub, scene: Scene, editor: Editor) -> dict[str, Operation]:
    simulation, milliseconds = hub.simulation, Allowance(1000 * SHARE_OF_TIME, 1000 * BURST_S)

    def charged(work: Callable[[], T]) -> T:
        if not milliseconds.take(0):
            raise FgaiError("the page's requests are taking too much of the world's time. Wait a moment.")
        start_s = time.thread_time()
        try:
            return work()
        finally:
            milliseconds.charge(1000 * (time.thread_time() - start_s))

    def in_the_world(work: Callable[[Mapping[str, Any]], Any]) -> Operation:
        return lambda asked: loaded(lambda: charged(lambda: work(asked)))

    async def command(asked: Mapping[str, Any]) -> Any:
        reply = await hub.in_turn(lambda: charged(lambda: hub.registry.execute(str(asked["line"]))))
        replies: asyncio.Queue[Reply] = asyncio.Queue()
        hub.when_answered(reply, replies.put_nowait)
        return (await replies.get()).answer()

    return {
        "command": command,
        "inspect": in_the_world(lambda asked: scene.inspect(str(asked["id"]))),
        "airport": in_the_world(lambda asked: chart(simulation.tasks.airports(str(asked["icao"])))),
        "routes": in_the_world(lambda asked: routes(simulation)),
        "catalogue": in_the_world(lambda asked: catalogue(simulation)),
        "missions": editor.missions,
        "open": editor.open,
        "check": editor.check,
        "save": editor.save,
        "preview": editor.preview,
        "fly": editor.fly,
    }
