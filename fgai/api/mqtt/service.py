"""The world's side of MQTT: it takes commands from the mailbox, and puts events and state in."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fgai.api.mqtt.address import Address
from fgai.api.mqtt.commands import Commands
from fgai.api.mqtt.link import POLL_S, Link
from fgai.api.mqtt.mailbox import Mailbox, States
from fgai.api.mqtt.wire import level
from fgai.bridge.hub import Hub
from fgai.commands.inspection import list_
from fgai.sim.simulation import Outputs, Simulation

COMMANDS_PER_S = 200
STATE_S, STATES_PER_S = 1.0, 500
NOTICE_S, LOSS_NOTICE_S = 0.1, 60.0
GOODBYE_S = 2.0


@asynccontextmanager
async def serve(address: Address, hub: Hub) -> AsyncIterator[None]:
    mailbox = Mailbox()

    def post_events(outputs: Outputs) -> None:
        for event in outputs.events:
            mailbox.post(f"events/{level(event.id)}/{level(event.event)}", event.record())

    link = Link(address, mailbox)
    link.start()
    workers = [asyncio.create_task(work(hub, mailbox)) for work in (_obey, _show, _tell)]
    try:
        with hub.listening(post_events):
            yield
    finally:
        for worker in workers:
            worker.cancel()
        link.stopping.set()
        await asyncio.to_thread(link.join, GOODBYE_S)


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


async def _tell(hub: Hub, mailbox: Mailbox) -> None:
    told, quiet_until_s = (0, 0), 0.0
    while True:
        while mailbox.notices:
            is_problem, text = mailbox.notices.popleft()
            (hub.reporter.problem if is_problem else hub.reporter.news)(text)
        if (mailbox.refused, mailbox.dropped) != told and time.monotonic() > quiet_until_s:
            told, quiet_until_s = (mailbox.refused, mailbox.dropped), time.monotonic() + LOSS_NOTICE_S
            hub.reporter.problem(
                f"MQTT is overloaded: so far {told[0]:,} commands were refused as too many, "
                f"and {told[1]:,} messages were dropped because the broker did not take them."
            )
        await asyncio.sleep(NOTICE_S)
