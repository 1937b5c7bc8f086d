"""The mirror's end: shows the bridge's world in this machine's FlightGear, and reports its pilot."""

import asyncio
from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager
from pathlib import Path
from typing import Protocol

from fgai import __version__
from fgai.bridge.mirroring.cockpit import Cockpit
from fgai.bridge.mirroring.replica import Replica
from fgai.bridge.mirroring.subscription import Subscription
from fgai.bridge.pace import PaceMeter, clock_s
from fgai.bridge.reporter import OnceEach, Reporter
from fgai.bridge.simulator.addon_link import AddonLink
from fgai.bridge.simulator.connection import Connection
from fgai.bridge.simulator.version import VERSION
from fgai.link import stand_ins
from fgai.link.codec import MESSAGE_BYTES, Status, unescape
from fgai.link.session import Connected
from fgai.link.transport import Transport
from fgai.sim.simulation import Outputs
from fgai.world.track import Pose


class Carrier(Protocol):
    """Takes reports to the bridge, and brings its updates. It may lose either."""

    def open(self, reporter: Reporter) -> AbstractAsyncContextManager[None]: ...

    def send(self, report: str) -> None: ...

    def take(self) -> list[tuple[bytes, float]]:
        """Each with the clock's reading when it came."""


class Follower:
    def __init__(
        self,
        name: str,
        carrier: Carrier,
        transport: Transport,
        scenery: Sequence[Path],
        is_screen: bool,
        reporter: Reporter,
    ) -> None:
        self._carrier, self._scenery, self._is_screen, self._reporter = carrier, scenery, is_screen, reporter
        self._complain = OnceEach(reporter.problem)
        self._link, self._replica = AddonLink(transport, reporter), Replica(self._complain)
        self._subscription = Subscription(name, self._replica, reporter, self._complain)
        self._world = self._replica.world
        self._world.properties.show(VERSION, __version__)
        self._world.properties.watch(stand_ins.FOLDER)
        self._cockpit, self._meter = Cockpit(self._world.properties), PaceMeter()
        self._connection: Connection | None = None
        self._aircraft: Pose | None = None

    async def run(self) -> None:
        """Until it is cancelled."""
        async with self._carrier.open(self._reporter), self._link.open():
            while True:
                await self._turn()
                await asyncio.sleep(0)

    async def _turn(self) -> None:
        status = None
        for event in await self._link.receive():
            if isinstance(event, Status):
                status = event
                self._meter.note(status.time_s, status.rate)
            elif isinstance(event, Connected):
                self._connect(event.status)
            else:
                self._on_message(event)
        for data, received_s in self._carrier.take():
            if note := self._subscription.hear(data, received_s):
                self._cockpit.hear(note, self._connection if self._link.presence.answering else None)
        if self._subscription.has_lost_bridge(clock_s()):
            self._cockpit.clear()
        if status:
            self._show(status)
        flies = self._link.presence.answering and not self._is_screen
        aircraft = self._aircraft if flies else None
        if report := self._cockpit.report(aircraft, self._subscription.wants_whole, clock_s()):
            self._carrier.send(report.model_dump_json(by_alias=True, exclude_defaults=True))
        self._link.flush()

    def _connect(self, status: Status) -> None:
        self._world.now_s, self._meter, self._aircraft = status.time_s, PaceMeter(), None
        self._connection = Connection(self._world, self._send, status, True, self._complain)
        self._cockpit.forget_commands()

    def _on_message(self, fields: list[str]) -> None:
        connection = self._connection
        assert connection  # the session gives messages only after Connected
        match fields:
            case ["command", request, _, line]:
                self._cockpit.command(connection, request, unescape(line), clock_s())
            case ["simulator", _, version, _]:
                connection.shared_folders = [*self._scenery, *connection.scenery]
                self._replica.use(connection.shared_folders)
                self._link.presence.greeted(unescape(version))
            case _:
                connection.on_message(fields)

    def _show(self, status: Status) -> None:
        connection, world = self._connection, self._world
        assert connection
        world.now_s = status.time_s
        world.properties.watched.update(connection.take_values())
        if status.rate or self._aircraft:  # not while FlightGear is starting
            self._aircraft = status.user
        if self._subscription.pace and connection.shared_folders is not None:
            self._replica.update(self._subscription.pace, self._meter.pace, clock_s())
        connection.show(Outputs(world.take_changed(), [], [], []), status.rate)
        self._cockpit.give_up_commands(connection, clock_s())
        if world.properties.shown.get(stand_ins.HIDDEN) and connection.heard.get(stand_ins.FOLDER) == "":
            self._complain(
                "This FlightGear cannot hide the scenery's static jetways, which moving ones replace. "
                "Run `fgai install`, or start it with `fgai mirror --mqtt URL -- FGFS-OPTIONS`."
            )

    def _send(self, message: str) -> None:
        if len(message) <= MESSAGE_BYTES:  # no plan of a sound bridge's is longer
            self._link.send(message)
