"""Reads the scenery near the viewer on a worker thread, so that a slow disk never holds up the world."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Protocol

from fgai.files.tiles import TileChanges
from fgai.scenery.objects import Placement, TileKey
from fgai.world.geodesy import LatLon, distance_m

POLL_S = 1.0
CURRENT_WITHIN_M = 5000.0


class Reader(Protocol):
    def poll(self, points: Sequence[LatLon]) -> TileChanges: ...


class TileWatch:
    def __init__(self, complain: Callable[[str], None]) -> None:
        self.viewer: LatLon | None = None  # None: read nothing
        self.guests: Sequence[LatLon] = ()  # it reads near these too
        self._read_near: LatLon | None = None  # the viewer at the last reading
        self._complain = complain
        self._source: object = None
        self._reader: Reader | None = None
        self._loaded: set[TileKey] = set()
        self._changes: dict[TileKey, list[Placement] | None] = {}

    def use(self, source: object, new_reader: Callable[[], Reader]) -> None:
        """It goes on with the reader that it has, if the `source` is the same."""
        if self._source != source:
            self._source, self._reader, self._read_near = source, new_reader(), None

    def has_read_near(self) -> bool:
        near, viewer = self._read_near, self.viewer
        return near is not None and viewer is not None and distance_m(near, viewer) < CURRENT_WITHIN_M

    def is_current(self) -> bool:
        """The tiles round the viewer have been read and taken, or none are wanted."""
        return self.viewer is None or (self.has_read_near() and not self._changes)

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
            found = await asyncio.to_thread(reader.poll, [viewer, *self.guests])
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
