"""Runs the world with no simulator, by the wall clock, for front ends to show."""

import asyncio
import time
from collections.abc import Callable, Sequence
from contextlib import AsyncExitStack, suppress

from fgai.bridge import scripts
from fgai.bridge.hub import FrontEnd, Hub
from fgai.bridge.loader import world_first
from fgai.bridge.offline import Offline
from fgai.bridge.reporter import Reporter

STEP_S = 0.05
LONGEST_STEP_S = 2.0  # a computer that has slept does not catch up


def serve_offline(
    world: Offline,
    reporter: Reporter,
    front_ends: Sequence[FrontEnd],
    command_port: int,
    ready: Callable[[], None],
) -> None:
    """Runs the world until it is interrupted."""
    hub = Hub(world.playing, reporter)

    async def serve() -> None:
        async with AsyncExitStack() as stack:
            for front_end in front_ends:
                await stack.enter_async_context(front_end(hub))
            try:
                await stack.enter_async_context(scripts.command_port(hub, command_port))
            except OSError:
                reporter.problem(
                    f"port {command_port} is taken, so `fgai send` will not reach this world. "
                    "End the other bridge with `fgai stop`, or choose another port with --command-port."
                )
            ready()
            await keep_stepping(world, hub)

    with suppress(KeyboardInterrupt, asyncio.CancelledError):
        asyncio.run(serve())


async def keep_stepping(world: Offline, hub: Hub) -> None:
    before_s = time.monotonic()
    with world_first():
        while True:
            now_s = time.monotonic()
            step_s = min(now_s - before_s, LONGEST_STEP_S)
            hub.pace_meter.note(hub.simulation.world.now_s + step_s, 1.0)
            hub.stepped(world.step(step_s))
            before_s = now_s
            await asyncio.sleep(STEP_S)
