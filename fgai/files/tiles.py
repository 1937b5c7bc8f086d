"""Follows the OBJECT_AI lines of the tiles near some points, as the points move and the files change."""

import math
import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from fgai.files.definitions import DefinitionReader, pose_of
from fgai.scenery.objects import Placement, TileKey
from fgai.world.geodesy import LatLon
from stg_tools.check import STRAY_LIMIT_M
from stg_tools.errors import FileError
from stg_tools.files import read_bytes
from stg_tools.stg import LIMIT_BYTES, OBJECT_AI, Record, StgFile, mentions_object_ai, parse_stg
from stg_tools.tiles import DEFAULT_LAYERS, tile_files, tile_folder, tile_index, tile_path, tiles_near

READ_WITHIN_M = 12_000.0
KEEP_WITHIN_M = 15_000.0
LIMIT_OBJECTS = 10_000  # OBJECT_AI lines in one tile
MOST_POLLS_TO_SETTLE = 5  # a tile whose files never stop changing is read all the same

_Stamp = tuple[int, ...] | None


@dataclass
class TileChanges:
    tiles: dict[TileKey, list[Placement] | None] = field(default_factory=dict)  # None: no longer near
    problems: list[str] = field(default_factory=list)


class Sources:
    """The files and folders that one reading of a tile depends on, those that were missing included."""

    def __init__(self) -> None:
        self._stamps: dict[Path, _Stamp] = {}
        self._polls_since_change = 0

    def watch(self, path: Path) -> None:
        if path not in self._stamps:
            self._stamps[path] = _stamp(path)

    def changed_and_settled(self) -> bool:
        """True at the first quiet poll after a change, so that a file is not read while it is written."""
        before, self._stamps = self._stamps, {path: _stamp(path) for path in self._stamps}
        if self._stamps == before:
            return self._polls_since_change > 0
        self._polls_since_change += 1
        return self._polls_since_change >= MOST_POLLS_TO_SETTLE


class TileReader:
    """Call `poll` about once a second, from one thread at a time."""

    def __init__(
        self, scenery_roots: Sequence[Path], fg_root: Path | None, layers: Sequence[str] = DEFAULT_LAYERS
    ) -> None:
        self._roots = list(dict.fromkeys(Path(root).absolute() for root in scenery_roots))
        self._fg_root = fg_root
        self._layers = tuple(layers)
        self._tiles: dict[int, Sources] = {}
        self._reported: dict[int, set[object]] = {}  # outlives the tile: coming back repeats nothing

    def poll(self, points: Sequence[LatLon]) -> TileChanges:
        """A tile that comes near is read at once, and one that changed when its files are quiet again."""
        changes = TileChanges()
        for index in self._tiles.keys() - tiles_around(points, KEEP_WITHIN_M) if self._tiles else ():
            del self._tiles[index]
            changes.tiles[index] = None
        due = {index for index, sources in self._tiles.items() if sources.changed_and_settled()}
        for index in sorted(due | (tiles_around(points, READ_WITHIN_M) - self._tiles.keys())):
            reading = _Reading(index, self._roots, self._fg_root, self._layers)
            self._tiles[index] = reading.sources
            changes.tiles[index] = list(reading.placements.values())
            reported = self._reported.pop(index, set())
            changes.problems += [text for key, text in reading.problems.items() if key not in reported]
            if reading.problems:
                self._reported[index] = set(reading.problems)
        return changes


class _Reading:
    """One tile, read once."""

    def __init__(self, index: int, roots: list[Path], fg_root: Path | None, layers: Sequence[str]) -> None:
        self.sources = Sources()
        self.placements: dict[object, Placement] = {}  # by what the line says
        self.problems: dict[object, str] = {}  # by a key with no line number in it
        self._index, self._count = index, 0
        self._warnings: list[FileError] = []
        self._definitions = DefinitionReader(roots, fg_root, self._warnings.append, self.sources.watch)
        for root in roots:
            for layer in layers:
                self.sources.watch(tile_path(root, layer, index))
        for file in tile_files(roots, index, layers):
            try:
                data = read_bytes(file, LIMIT_BYTES)
                if mentions_object_ai(data):
                    self._add_file(parse_stg(data, file))
            except FileError as error:
                self.problems[file, error.message] = str(error)

    def _add_file(self, stg: StgFile) -> None:
        for problem in stg.problems:
            if problem.token == OBJECT_AI:
                self._report(stg, problem.line, FileError(stg.path, problem.line, problem.message))
        for record in stg.records:
            if record.token != OBJECT_AI:
                continue
            self._count += 1
            if self._count > LIMIT_OBJECTS:
                cause = f"the tile has more than {LIMIT_OBJECTS:,} OBJECT_AI lines, and the rest are left out"
                raise FileError(stg.path, record.line, f"{cause}. Make some static.")
            key = (record.path or "").replace("\\", "/").casefold(), pose_of(record)
            if key in self.placements:
                continue
            try:
                self._check_tile(record, stg.path)
                self.placements[key] = self._definitions.place(record, stg.path)
            except FileError as error:
                self._report(stg, record.line, error)
            for warning in self._warnings:
                if warning.file == stg.path:
                    self._report(stg, record.line, warning)
                else:
                    self.problems[warning.file, warning.message] = str(warning)
            self._warnings.clear()

    def _check_tile(self, record: Record, file: Path) -> None:
        lat, lon = pose_of(record).position
        home = tile_index(lat, lon)
        if home != self._index and self._index not in tiles_near(lat, lon, STRAY_LIMIT_M):
            raise FileError(
                file,
                record.line,
                f"longitude {lon:g}, latitude {lat:g} is far outside this tile. Check that all the numbers "
                f"are there, longitude first, or move the line to {tile_folder(home)}/{home}.stg.",
            )

    def _report(self, stg: StgFile, line: int, error: FileError) -> None:
        text = str(error) if error.file == stg.path else f"{stg.path}:{line}: {error}"
        self.problems.setdefault((stg.path, stg.lines[line - 1].strip(), error.file, error.message), text)


def tiles_around(points: Sequence[LatLon], radius_m: float) -> set[int]:
    sound = (point for point in points if all(map(math.isfinite, point)))
    return {index for lat, lon in sound for index in tiles_near(lat, lon, radius_m)}


def _stamp(path: Path) -> _Stamp:
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
