"""The world's side of MQTT: it takes commands and reports from the mailbox, and puts its news in."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fgai.api.mqtt.address import Address
from fgai.api.mqtt.commands import Commands
from fgai.api.mqtt.link import Link
from fgai.api.mqtt.mailbox import Mailbox, States
from fgai.api.mqtt.reconnecting import POLL_S
from fgai.api.mqtt.wire import UPDATES, level
from fgai.bridge.hub import Hub
from fgai.bridge.mirroring.feed import Feed
from fgai.bridge.reporter import OnceEach
from fgai.commands.inspection import list_
from fgai.sim.simulation import Outputs, Simulation

COMMANDS_PER_S = 200
STATE_S, STATES_PER_S = 1.0, 500
FEED_S = 0.1


@asynccontextmanager
async def serve(address: Address, hub: Hub) -> AsyncIterator[None]:
    mailbox = Mailbox()

    def post_events(outputs: Outputs) -> None:
        for event in outputs.events:
            mailbox.post(f"events/{level(event.id)}/{level(event.event)}", event.record())

    async with Link(address, mailbox).open(hub.reporter):
        workers = [asyncio.create_task(work(hub, mailbox)) for work in (_obey, _show, _feed)]
        try:
            with hub.listening(post_events):
                yield
        finally:
            for worker in workers:
                worker.cancel()


async def _obey(hub: Hub, mailbox: Mailbox) -> None:
    commands = Commands(hub, mailbox)
    while True:
        if command := mailbox.next_command():
            await commands.run(*command)
        await asyncio.sleep(1 / COMMANDS_PER_S if command else POLL_S)


async def _show(hub: Hub, mailbox: Mailbox) -> None:
    failing = False
    while True:
        try:
            mailbox.states, failing = _states(hub.simulation), False
        except Exception as error:  # a plug-in's faulty entity, say: the state resumes when it has gone
            if not failing:
                hub.reporter.problem(f"MQTT's state is not up to date: {type(error).__name__}: {error}")
            failing = True
        await asyncio.sleep(max(STATE_S, len(mailbox.states) / STATES_PER_S))


def _states(simulation: Simulation) -> States:
    world, states = simulation.world, {row["id"]: row for row in list_(simulation).data}
    for name, row in states.items():
        if track := world.entities[name].track:
            pose = track.at(world.now_s)
            row |= {"altitude-m": pose.alt_m, "speed-mps": pose.speed_mps, "on-ground": bool(pose.on_ground)}
    return states


async def _feed(hub: Hub, mailbox: Mailbox) -> None:
    feed, complain = Feed(hub), OnceEach(hub.reporter.problem)
    with hub.listening(feed.note):
        while True:
            for name, report, received_s in mailbox.take_heard():
                feed.hear(name, report, received_s)
            try:
                for update in feed.updates():
                    mailbox.post(UPDATES, update)
            except Exception as error:  # as for the state
                complain(f"The mirrors are not up to date: {type(error).__name__}: {error}")
            await asyncio.sleep(FEED_S)
