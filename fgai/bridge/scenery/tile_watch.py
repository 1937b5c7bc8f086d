"""Reads the scenery near the viewer on a worker thread, so that a slow disk never holds up the world."""

import asyncio
from collections.abc import Callable, Sequence
from pathlib import Path

from fgai.bridge.scenery.listed_jetways import ListReader
from fgai.files.tiles import TileReader
from fgai.scenery.objects import Placement, TileKey
from fgai.world.geodesy import LatLon, distance_m

POLL_S = 1.0
CURRENT_WITHIN_M = 5000.0


class TileWatch:
    def __init__(
        self, complain: Callable[[str], None], kind: type[TileReader | ListReader] = TileReader
    ) -> None:
        self.viewer: LatLon | None = None  # None: read nothing
        self._read_near: LatLon | None = None  # the viewer at the last reading
        self._complain, self._kind = complain, kind
        self._source: object = None
        self._reader: TileReader | ListReader | None = None
        self._loaded: set[TileKey] = set()
        self._changes: dict[TileKey, list[Placement] | None] = {}

    def use(self, roots: Sequence[Path], fg_root: Path | None, layers: Sequence[str]) -> None:
        if self._source != (roots, fg_root, layers):
            self._source = (roots, fg_root, layers)
            self._reader, self._read_near = self._kind(roots, fg_root, layers), None

    def is_current(self) -> bool:
        """The tiles round the viewer have been read and taken, or none are wanted."""
        if self.viewer is None:
            return True
        near = self._read_near is not None and distance_m(self._read_near, self.viewer) < CURRENT_WITHIN_M
        return near and not self._changes

    def take_changes(self) -> dict[TileKey, list[Placement] | None]:
        changes, self._changes = self._changes, {}
        return changes

    async def run(self) -> None:
        last_reader = None
        while True:
            reader, viewer = self._reader, self.viewer
            if reader is None or viewer is None:
                await asyncio.sleep(POLL_S / 10)
                continue
            found = await asyncio.to_thread(reader.poll, [viewer])
            # A new reader knows nothing of the tiles that the last one loaded.
            changes = (dict.fromkeys(self._loaded) if reader is not last_reader else {}) | found.tiles
            self._loaded = {
                tile for tile in self._loaded | changes.keys() if changes.get(tile, True) is not None
            }
            self._changes |= changes
            last_reader, self._read_near = reader, viewer
            for problem in found.problems:
                self._complain(problem)
            await asyncio.sleep(POLL_S)
