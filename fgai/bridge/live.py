"""The live process: steps the world on the simulator's clock, and mirrors it there."""

import asyncio
from pathlib import Path

from fgai.bridge.collector import Sweeper
from fgai.bridge.command_queue import CommandQueue
from fgai.bridge.hub import Hub
from fgai.bridge.loader import LiveLoader
from fgai.bridge.opening import Opening
from fgai.bridge.pace import clock_s
from fgai.bridge.playing import Playing
from fgai.bridge.reporter import OnceEach, Reporter, tell_outputs
from fgai.bridge.scenery.scenery_watch import SceneryWatch
from fgai.bridge.settings import Settings
from fgai.bridge.simulator.addon_link import AddonLink
from fgai.bridge.simulator.connection import Connection
from fgai.bridge.simulator.far_ground import FarGround
from fgai.commands.registry import Reply, report
from fgai.files.airport.finding import AirportFinder
from fgai.files.catalogue import new_simulation
from fgai.files.resources import ADDON
from fgai.files.terrain import TerrainFiles
from fgai.link.codec import Status, unescape
from fgai.link.installation import Installation
from fgai.link.session import Connected
from fgai.link.transport import Transport
from fgai.motion.limits import clamp
from fgai.scenery.paging import Switch
from fgai.sim.simulation import Inputs

# A world that has fallen behind catches up by steps that take about TURN_S of real time. Only between them
# can it send the add-on a window of packets.
TURN_S, LEAST_STRIDE_S, MOST_STRIDE_S = 0.15, 1.0, 10.0
WAITING_COMMANDS = 1000
KEPT_TRIANGLES = 1_000_000  # of terrain, about 30 MB: the simulator answers for what is near

_SWITCH_VALUES: dict[str, Switch] = {"off": "off", "0": "off", "false": "off", "static": "static"}
_SWITCH_VALUES |= dict.fromkeys(("animated", "1", "true", ""), "animated")


class Bridge:
    """The world outlives connections: its clock stands still while there is no simulator."""

    def __init__(
        self, transport: Transport, installation: Installation, settings: Settings, reporter: Reporter
    ) -> None:
        self._installation, self._scenery = installation, list(settings.scenery)
        self._reporter, self._complain_once = reporter, OnceEach(reporter.problem)
        self._link = AddonLink(transport, reporter)
        roots = installation.scenery(settings.scenery)
        self._data_folders = installation.data_folders()
        self._airports = AirportFinder(roots, installation.fg_root, self._data_folders)
        self.simulation = new_simulation(self._airports, settings.seed, reporter.problem)
        self.simulation.traffic.live = True
        self.simulation.trusts_missions = settings.trusts_missions
        terrain = TerrainFiles(roots, KEPT_TRIANGLES)
        self._far_ground = FarGround(terrain)
        self._playing = Playing(self.simulation, self._airports, terrain)
        self.registry = self._playing.registry
        self.hub = Hub(self._playing, reporter)
        self._tiles = SceneryWatch(self.simulation.world, self._complain_once)
        self._opening = Opening(self.hub, settings, self._link.flush)
        # Only now: the missions' airports are read at once, to refuse an invalid mission at the start.
        self._loader = self.simulation.world.loader = LiveLoader()
        self._commands = CommandQueue[tuple[str, str]]()  # by the add-on's request and its property's name
        self._connection: Connection | None = None
        self._sweeper, self._stride_s = Sweeper(), MOST_STRIDE_S

    async def run(self) -> None:
        """Until it is cancelled."""
        async with self._link.open(), asyncio.TaskGroup() as workers:
            workers.create_task(self._tiles.run())
            workers.create_task(self._far_ground.run())
            with self._loader.working():
                while True:
                    await self._turn()

    async def _turn(self) -> None:
        events = await self._link.receive()
        self._loader.hand_over()
        self._run_commands()
        status = None
        for event in events:
            if isinstance(event, Status):
                status = event
            elif isinstance(event, Connected):
                self._connect(event.status)
            else:
                self._on_message(event)
        self.hub.connected = self._link.presence.answering
        if status:
            self._step(status)
        elif not self.hub.connected:
            self.hub.pace_meter.note(self.simulation.world.now_s, 0.0)
        self._link.flush()
        await asyncio.sleep(0)

    def _connect(self, status: Status) -> None:
        self._connection = Connection(
            self.simulation.world, self._link.send, status, self._link.transport.local, self._complain_once
        )
        self._commands.lines.clear()  # the add-on has told their senders that the bridge went away

    def _on_message(self, fields: list[str]) -> None:
        connection = self._connection
        assert connection  # the session gives messages only after Connected
        match fields:
            case ["command", request, name, line]:
                if len(self._commands.lines) < WAITING_COMMANDS:
                    self._commands.lines.append((unescape(line), (request, unescape(name))))
                    self._run_commands()
                else:
                    connection.reply(request, "error too many commands at once: wait for replies")
            case ["simulator", fg_root, version, addon]:
                connection.local |= Path(unescape(addon)) == ADDON
                self._use_scenery(connection, Path(unescape(fg_root)))
                self._link.presence.greeted(unescape(version))
            case _:
                connection.on_message(fields)

    def _run_commands(self) -> None:
        """Those that were written to FlightGear's properties."""
        for (request, name), reply in self._commands.run(self.registry):
            self._answer(request, name, reply)

    def _answer(self, request: str, name: str, reply: Reply) -> None:
        connection, properties = self._connection, self.simulation.world.properties
        assert connection
        self.hub.when_answered(reply, lambda final: connection.reply(request, final.line))
        if reply.job:
            path = f"/fgai/reports/{name}"
            reply.job.on_end.append(lambda job: properties.write(path, report(job).line[:1000]))

    def _use_scenery(self, connection: Connection, fg_root: Path) -> None:
        found = [folder for folder in connection.scenery if folder.is_dir()]
        roots = list(dict.fromkeys([*(folder.resolve() for folder in self._scenery), *found]))
        data = fg_root if fg_root.is_dir() else self._installation.fg_root
        if connection.scenery and not found and not self._scenery:
            self._complain_once(
                "FlightGear's scenery folders are not on this machine. Give a copy with --scenery."
            )
        self._airports.scenery_roots, self._airports.fg_root = roots, data
        told = (
            folder
            for folder in connection.data_folders
            if folder.is_dir() and not (data and folder.samefile(data))
        )
        self._airports.data_roots = list(dict.fromkeys([*self._data_folders, *told]))
        self._playing.terrain.use(roots)
        self._tiles.use(self._airports, connection.layers, connection.data_folders)
        connection.shared_folders = (
            [*found, *filter(None, [data])] if found else [*roots, *filter(None, [data])]
        )

    def _step(self, status: Status) -> None:
        connection = self._connection
        assert connection
        self.hub.pace_meter.note(status.time_s - connection.clock_offset_s, status.rate)
        switch = _SWITCH_VALUES.get(status.switch.strip().lower())
        if switch is None:
            switch = "animated"
            self._complain_once(
                f'/sim/ai/ai-scenery-objects-enabled is "{status.switch}". Set it to off, static or animated.'
            )
        tiles = self._tiles.take_changes(None if switch == "off" else status.viewer.position, connection)
        self._far_ground.ask(connection.probes.take_unanswered())
        ground = self._far_ground.take_answers() | connection.probes.take_answers()
        ahead_s = max(0.0, status.time_s - connection.clock_offset_s - self.simulation.world.now_s)
        inputs = Inputs(status.viewer, status.user, switch, tiles, ground, connection.take_values(), ahead_s)
        began_s, dt_s = clock_s(), min(ahead_s, self._stride_s)
        outputs = self.simulation.step(dt_s, inputs)
        self._stride_s = clamp(dt_s * TURN_S / (clock_s() - began_s), LEAST_STRIDE_S, MOST_STRIDE_S)
        connection.show(outputs, status.rate)
        tell_outputs(self._reporter, outputs)
        self.hub.stepped(outputs)
        self._sweeper.step(self.simulation.world.now_s, self.simulation.tasks.aerodromes.closed)
        if status.rate > 0 and self._link.presence.answering and self._tiles.is_current():
            self._opening.play(connection, status, Inputs(status.viewer, status.user, switch))
