"""What a script may ask on its connection to the command port, and what it leaves behind."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import AbstractAsyncContextManager, ExitStack, contextmanager
from functools import partial
from typing import Any

from fgai.bridge.hub import Hub
from fgai.commands.registry import Reply, report
from fgai.commands.vehicles import remove
from fgai.link import control
from fgai.sim.simulation import Outputs
from fgai.world.entity import Entity


def command_port(
    hub: Hub, port: int, udp_port: int | None = None, owns_flight: bool = False
) -> AbstractAsyncContextManager[None]:
    """Entering it raises OSError if the port is taken. `fgai stop` cancels the task that calls this."""
    task = asyncio.current_task()
    assert task

    def stop() -> control.Answer:
        """It is not in the registry, which MQTT, the web page and FlightGear's properties reach too."""
        if owns_flight:
            cause = "that bridge has started FlightGear, and would end your flight. Close FlightGear instead."
            return Reply(False, cause).answer()
        if not task.cancelling():  # a second time would cut its goodbye short
            task.cancel()
        return Reply(True).answer()

    def link() -> control.Answer:
        return Reply(True, "", {"connected": hub.connected, "port": udp_port}).answer()

    return control.serve(port, hub.answer, partial(attend, hub), {"stop": stop, "link": link})


@contextmanager
def attend(hub: Hub, send: Callable[[dict[str, Any]], None]) -> Iterator[control.Attendant]:
    simulation, world = hub.simulation, hub.simulation.world
    made: dict[Entity, None] = {}
    following = ExitStack()

    def tell_events(outputs: Outputs) -> None:
        for event in outputs.events:
            send({"event": event.record()})

    def execute(line: str) -> Reply:
        count = len(world.entities)
        reply = hub.registry.execute(line)
        if reply.job and len(world.entities) > count and world.holds(entity := reply.job.entity):
            made[entity] = None
            entity.on_removed.append(lambda: made.pop(entity, None))
            simulation.temporary.add(entity)
        return reply

    async def handle(request: dict[str, Any]) -> None:
        tag = {"tag": request["tag"]}
        if "follow" in request:
            following.close()
            if request["follow"]:
                following.enter_context(hub.listening(tell_events))
            return send(tag | Reply(True).answer())
        line = str(request["line"])
        reply = await hub.in_turn(lambda: execute(line))
        hub.when_answered(reply, lambda final: send(tag | final.answer() | {"task": bool(final.job)}))
        if job := reply.job:
            if job.is_over:
                send(tag | {"report": report(job).answer()})
            else:
                job.on_end.append(lambda job: send(tag | {"report": report(job).answer()}))

    try:
        with following:
            yield handle
    finally:
        for entity in list(made):
            if entity in simulation.temporary:
                remove(simulation, entity.id)
