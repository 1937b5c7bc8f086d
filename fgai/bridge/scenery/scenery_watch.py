"""The scenery objects near the viewer of a running simulator, from STG files and from jetway lists."""

import asyncio
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from fgai.bridge.scenery.jetway_sources import MODULE_SWITCH, JetwaySources, Tiles
from fgai.bridge.scenery.listed_jetways import ListReader
from fgai.bridge.scenery.tile_watch import TileWatch
from fgai.bridge.simulator.connection import Connection
from fgai.world.geodesy import LatLon
from fgai.world.ground import Ground
from fgai.world.properties import as_value

GROUND_WAIT_S = 5.0  # missions wait no longer for listed jetways whose terrain is not loaded


class SceneryWatch:
    def __init__(self, ground: Ground, complain: Callable[[str], None]) -> None:
        # Two workers, so that naming an airport's jetways does not hold up the tiles.
        self._watches = TileWatch(complain), TileWatch(complain, ListReader)
        self._sources = JetwaySources(ground.known_m)
        self._module_on: bool | None = None  # FlightGear's own jetways; None until it has said
        self._changed_s = 0.0

    def use(self, roots: Sequence[Path], fg_root: Path | None, layers: Sequence[str]) -> None:
        for watch in self._watches:
            watch.use(roots, fg_root, layers)

    def is_current(self) -> bool:
        waiting = self._sources.is_waiting and time.monotonic() < self._changed_s + GROUND_WAIT_S
        return not waiting and all(watch.is_current() for watch in self._watches)

    def take_changes(self, viewer: LatLon | None, connection: Connection) -> Tiles:
        """With no viewer, nothing is read."""
        connection.watch(MODULE_SWITCH)
        if MODULE_SWITCH in connection.heard:
            self._module_on = bool(as_value(connection.heard[MODULE_SWITCH]))
        tiles, lists = self._watches
        tiles.viewer = lists.viewer = viewer
        changes = tiles.take_changes() | ({} if self._module_on is None else lists.take_changes())
        if changes:
            self._changed_s = time.monotonic()
        return self._sources.update(changes, bool(self._module_on))

    async def run(self) -> None:
        await asyncio.gather(*(watch.run() for watch in self._watches))
