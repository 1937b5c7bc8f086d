"""The live process: steps the world on the simulator's clock, and mirrors it there."""

import asyncio
import math
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from fgai.bridge.connection import Connection
from fgai.bridge.reporter import Reporter
from fgai.bridge.tile_watch import TileWatch
from fgai.commands.handlers import HANDLERS
from fgai.commands.registry import Registry
from fgai.files.airports import AirportFinder
from fgai.files.resources import ADDON
from fgai.files.types import load_types
from fgai.link.codec import Status, escape, unescape
from fgai.link.installation import Installation
from fgai.link.session import Connected, Session, Taken
from fgai.link.transport import Transport
from fgai.scenery.paging import Switch
from fgai.sim.simulation import Inputs, Simulation

IDLE_S = 0.05
LOST_S = 5.0
GOODBYE_S = 0.5
INBOX_PACKETS = 200
REPLY_BYTES = 3600

_SWITCH_VALUES: dict[str, Switch] = {"off": "off", "0": "off", "false": "off", "static": "static"}
_SWITCH_VALUES |= dict.fromkeys(("animated", "1", "true", ""), "animated")


class Bridge:
    """The world outlives connections: its clock stands still while there is no simulator."""

    def __init__(
        self,
        transport: Transport,
        installation: Installation,
        scenery: Sequence[Path],
        reporter: Reporter,
        first_commands: Sequence[str] = (),
        seed: int = 0,
    ) -> None:
        self._transport, self._installation, self._scenery = transport, installation, list(scenery)
        self._reporter = reporter
        self._first_commands = list(first_commands)
        self._airports = AirportFinder([*scenery, *installation.default_scenery()], installation.fg_root)
        self.simulation = Simulation(load_types(), self._airports, seed)
        self.registry = Registry(self.simulation, HANDLERS)
        self._tiles = TileWatch(self._complain_once)
        self._connection: Connection | None = None
        self._complaints: set[str] = set()
        self._answering = False
        self._taken_since_s = math.inf

    async def run(self) -> None:
        """Until it is cancelled."""
        inbox: asyncio.Queue[str] = asyncio.Queue(INBOX_PACKETS)

        def on_packet(packet: str) -> None:
            with suppress(asyncio.QueueFull):
                inbox.put_nowait(packet)

        async with self._transport.open(on_packet), asyncio.TaskGroup() as workers:
            transport = self._transport
            self._session = Session(transport.reply_port, transport.window, transport.resend_s)
            workers.create_task(self._tiles.run())
            self._reporter.news(f"Waiting for FlightGear with the add-on, on {transport}.")
            try:
                while True:
                    await self._turn(inbox)
            finally:
                await self._say_goodbye()

    async def _turn(self, inbox: asyncio.Queue[str]) -> None:
        packets = []
        with suppress(TimeoutError):
            async with asyncio.timeout(IDLE_S):
                packets.append(await inbox.get())
        packets += [inbox.get_nowait() for _ in range(inbox.qsize())]
        status = None
        for packet in packets:
            for event in self._session.receive(packet, time.monotonic()):
                if isinstance(event, Status):
                    status, self._taken_since_s = event, math.inf
                elif isinstance(event, Connected):
                    self._connect(event.status)
                elif isinstance(event, Taken):
                    self._taken_since_s = min(self._taken_since_s, time.monotonic())
                else:
                    self._on_message(event)
        if status:
            self._step(status)
        self._tell_of_link()
        self._flush()
        await asyncio.sleep(0)

    def _connect(self, status: Status) -> None:
        self._connection = Connection(
            self.simulation.world, self._session.send, status, self._transport.local, self._complain_once
        )
        self._answering = False

    def _on_message(self, fields: list[str]) -> None:
        connection = self._connection
        assert connection  # the session gives messages only after Connected
        match fields:
            case ["command", request, line]:
                reply = escape(self.registry.execute(unescape(line)).line)
                if len(reply) > REPLY_BYTES:
                    reply = reply[: reply.rfind("%20", 0, REPLY_BYTES)] + escape(
                        " ... (`fgai send` shows it all)"
                    )
                self._session.send(f"reply,{escape(request)},{reply}")
            case ["simulator", fg_root, version, addon]:
                connection.local |= Path(unescape(addon)) == ADDON
                self._use_scenery(connection, Path(unescape(fg_root)))
                self._reporter.news(f"Connected to FlightGear {unescape(version)}.")
                self._answering = True
            case _:
                connection.on_message(fields)

    def _use_scenery(self, connection: Connection, fg_root: Path) -> None:
        found = [folder for folder in connection.scenery if folder.is_dir()]
        roots = list(dict.fromkeys([*(folder.resolve() for folder in self._scenery), *found]))
        data = fg_root if fg_root.is_dir() else self._installation.fg_root
        if connection.scenery and not found and not self._scenery:
            self._complain_once(
                "FlightGear's scenery folders are not on this machine. Give a copy with --scenery."
            )
        self._airports.scenery_roots, self._airports.fg_root = roots, data
        self._tiles.use(roots, data, connection.layers)
        connection.shared_folders = (
            [*found, *filter(None, [data])] if found else [*roots, *filter(None, [data])]
        )

    def _step(self, status: Status) -> None:
        connection = self._connection
        assert connection
        switch = _SWITCH_VALUES.get(status.switch.strip().lower())
        if switch is None:
            switch = "animated"
            self._complain_once(
                f'/sim/ai/ai-scenery-objects-enabled is "{status.switch}". Set it to off, static or animated.'
            )
        self._tiles.viewer = None if switch == "off" else status.viewer.position
        inputs = Inputs(
            status.viewer, status.user, switch, self._tiles.take_changes(), connection.probes.take_answers()
        )
        dt_s = max(0.0, status.time_s - connection.clock_offset_s - self.simulation.world.now_s)
        outputs = self.simulation.step(dt_s, inputs)
        connection.show(outputs, status.rate)
        for problem in outputs.problems:
            self._complain_once(problem)
        for event in outputs.events:
            self._reporter.event(event)
        if self._first_commands and status.rate > 0 and self._answering and self._tiles.is_current():
            for line in self._first_commands:
                if not (reply := self.registry.execute(line)).ok:
                    self._reporter.problem(f"{line}: {reply.text}")
            self._first_commands = []

    def _tell_of_link(self) -> None:
        now_s = time.monotonic()
        if now_s - self._taken_since_s > LOST_S:
            self._complain_once(
                "That FlightGear is served by another bridge. This one takes over when it ends."
            )
        answering = now_s - self._session.heard_s < LOST_S
        if self._connection and self._connection.shared_folders is not None and answering != self._answering:
            self._answering = answering
            self._reporter.news(
                "FlightGear answers again." if answering else "FlightGear is silent. Waiting for it."
            )

    def _complain_once(self, problem: str) -> None:
        if problem not in self._complaints:
            self._complaints.add(problem)
            self._reporter.problem(problem)

    def _flush(self) -> None:
        for packet in self._session.packets(time.monotonic()):
            self._transport.send(packet)

    async def _say_goodbye(self) -> None:
        """So that the add-on removes our objects now, not after its time-out."""
        if self._answering:
            self._session.send("bye")
            for _ in range(round(GOODBYE_S / IDLE_S)):
                self._flush()
                await asyncio.sleep(IDLE_S)
