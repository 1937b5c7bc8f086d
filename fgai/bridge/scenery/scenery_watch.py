"""What is near the viewer of a running simulator: OBJECT_AI lines, and static and listed jetways."""

import asyncio
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from fgai.bridge.scenery.jetway_sources import MODULE_SWITCH, JetwaySources, Tiles
from fgai.bridge.scenery.scenery_jetways import JetwayReader
from fgai.bridge.scenery.tile_watch import TileWatch
from fgai.bridge.simulator.connection import Connection
from fgai.files.airport.finding import AirportFinder
from fgai.files.static_jetways import STOCK_FOLDER
from fgai.files.tiles import TileReader
from fgai.link import stand_ins
from fgai.world.geodesy import LatLon
from fgai.world.properties import as_value
from fgai.world.world import World

GROUND_WAIT_S = 5.0  # missions wait no longer for listed jetways whose terrain is not loaded


@dataclass(frozen=True)
class _Hiding:
    """Call it with a folder of static models, or with nothing for FlightGear's shared ones."""

    stand_ins: str = ""  # their data folder, as the add-on has found it
    shared: tuple[Path, ...] = ()

    def __call__(self, models: str) -> bool:
        folders = [Path(models)] if models else [each for each in self.shared if each.is_dir()]
        is_here = bool(self.stand_ins) and Path(self.stand_ins).is_dir()
        return is_here and all(stand_ins.covers(Path(self.stand_ins), each) for each in folders)


class SceneryWatch:
    def __init__(self, world: World, complain: Callable[[str], None]) -> None:
        # Two workers, so that fitting an airport's jetways does not hold up the tiles.
        self._watches = TileWatch(complain), TileWatch(complain)
        self._world, self._sources = world, JetwaySources(world.ground.known_m)
        self._shared: tuple[Path, ...] = ()
        self._heard: tuple[bool, _Hiding] | None = None  # whether FlightGear's own jetways are on, and more
        self._changed_s = 0.0

    def use(self, airports: AirportFinder, layers: Sequence[str], data_folders: Sequence[Path]) -> None:
        (tiles, jetways), (roots, fg_root) = self._watches, (airports.scenery_roots, airports.fg_root)
        tiles.use((roots, fg_root, layers), partial(TileReader, roots, fg_root, layers))
        jetways.use((roots, fg_root, layers), partial(JetwayReader, airports, layers))
        self._shared = tuple(each / STOCK_FOLDER for each in (*data_folders, fg_root) if each)

    def is_current(self) -> bool:
        waiting = self._sources.is_waiting and time.monotonic() < self._changed_s + GROUND_WAIT_S
        return not waiting and all(watch.is_current() for watch in self._watches)

    def take_changes(self, viewer: LatLon | None, connection: Connection) -> Tiles:
        """With no viewer, nothing is read, and the static jetways stand."""
        for path in MODULE_SWITCH, stand_ins.FOLDER:
            connection.watch(path)
        if {MODULE_SWITCH, stand_ins.FOLDER} <= connection.heard.keys():
            hiding = _Hiding(str(connection.heard[stand_ins.FOLDER] or ""), self._shared)
            self._heard = bool(as_value(connection.heard[MODULE_SWITCH])), hiding
        tiles, jetways = self._watches
        tiles.viewer = jetways.viewer = viewer
        tiles.guests = jetways.guests = [each.position for each in self._world.guests_poses()]
        changes = tiles.take_changes() | (jetways.take_changes() if self._heard else {})
        if changes:
            self._changed_s = time.monotonic()
        module_on, hiding = self._heard or (False, _Hiding())
        is_hidden = viewer is not None and jetways.has_read_near() and bool(hiding.stand_ins)
        self._world.properties.show(stand_ins.HIDDEN, is_hidden and Path(hiding.stand_ins).is_dir())
        return self._sources.update(changes, module_on, hiding)

    async def run(self) -> None:
        await asyncio.gather(*(watch.run() for watch in self._watches))
