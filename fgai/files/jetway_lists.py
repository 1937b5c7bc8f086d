"""Finds the ICAO.jetways.xml files near some points, without reading a whole world's airports."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from statistics import median_low

from fgai.files.airport.finding import AirportFinder
from fgai.world.errors import FgaiError
from fgai.world.geodesy import LatLon
from stg_tools.errors import FileError
from stg_tools.files import find_file, read_text
from stg_tools.tiles import tile_index
from stg_tools.xml import LIMIT_BYTES

FOLDERS_PER_POLL = 10  # on average: a large Airports folder is searched for new files less often

_NAME = re.compile(r"([A-Z0-9]{3,8})\.JETWAYS\.XML")
_DEGREES = r"[^<>]{0,100}>\s*([-+]?\d{1,3}(?:\.\d*)?)\s*<"
_INDEX_LINE = re.compile(r"^([A-Z0-9]{3,8})\|(-?\d{1,3}\.?\d*)\|(-?\d\d?\.?\d*)", re.MULTILINE)


class JetwayLists:
    """Call `in_tiles` about once a second, from one thread at a time."""

    def __init__(self, scenery_roots: Sequence[Path], fg_root: Path | None) -> None:
        airports = AirportFinder(scenery_roots, fg_root, as_drawn=True)
        self._folders = [_Folder(root, airports) for root in scenery_roots]

    def in_tiles(self, tiles: set[int]) -> dict[str, Path]:
        """By airport. Of several files for one airport, the first scenery folder's counts."""
        found: dict[str, Path] = {}
        for folder in self._folders:
            for icao in folder.airports_in(tiles):
                if icao not in found and (file := find_file(folder.root, list_path(icao))):
                    found[icao] = file
        return found


def list_path(icao: str) -> str:
    return "/".join(["Airports", *icao[:3], f"{icao}.jetways.xml"])


class _Folder:
    """TerraSync's has an index of all airports, also of those yet to come. Any other is searched."""

    def __init__(self, root: Path, airports: AirportFinder) -> None:
        self.root, self._airports = root, airports
        self._by_tile: dict[int, list[str]] = {}
        self._places: dict[tuple[str, float], LatLon | None] = {}  # by file and time stamp
        self._indexed = False
        self._due_in = 0

    def airports_in(self, tiles: set[int]) -> list[str]:
        self._due_in -= FOLDERS_PER_POLL
        if not self._indexed and self._due_in < 0:
            places = self._read_index()
            self._indexed, self._due_in, self._by_tile = bool(places), 0, {}
            for icao, place in places or self._search():
                self._by_tile.setdefault(tile_index(*place), []).append(icao)
        return [icao for tile in sorted(tiles) for icao in self._by_tile.get(tile, ())]

    def _read_index(self) -> list[tuple[str, LatLon]]:
        with suppress(FileError):
            if any(os.path.exists(self.root / name / ".dirindex") for name in ("", "Airports")):
                text = read_text(self.root / "Airports" / "index.txt", LIMIT_BYTES)
                return [
                    (icao, LatLon(float(lat), float(lon))) for icao, lon, lat in _INDEX_LINE.findall(text)
                ]
        return []

    def _search(self) -> Iterator[tuple[str, LatLon]]:
        entries = [entry for entry in self._entries(str(self.root)) if entry.name.lower() == "airports"]
        for _ in range(3):
            inside = (entry for folder in entries for entry in self._entries(folder.path))
            entries = [entry for entry in inside if len(entry.name) == 1]
        for entry in (entry for folder in entries for entry in self._entries(folder.path)):
            if name := _NAME.fullmatch(entry.name.upper()):
                with suppress(OSError):
                    key = entry.path, entry.stat().st_mtime
                    if key not in self._places:
                        self._places[key] = self._place(name[1], entry.path)
                    if place := self._places[key]:
                        yield name[1], place

    def _entries(self, folder: str) -> list[os.DirEntry[str]]:
        self._due_in += 1
        try:
            return list(os.scandir(folder))
        except OSError:
            return []

    def _place(self, icao: str, file: str) -> LatLon | None:
        """A glance at the numbers: the file is read in earnest only once it is near."""
        with suppress(FileError):
            text = read_text(file, LIMIT_BYTES).lower()
            lats, lons = (re.findall(f"<{name}-deg{_DEGREES}", text) for name in ("latitude", "longitude"))
            if lats and lons:
                return LatLon(median_low(map(float, lats)), median_low(map(float, lons)))
        with suppress(FgaiError):
            return self._airports(icao).position
        return None
