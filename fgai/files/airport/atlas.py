"""Where all airports lie: by their runways in apt.dat, or else by a glance at their scenery files."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path

import numpy as np

from fgai.files.airport.apt_dat import apt_files, apt_index
from fgai.files.airport.sources import Folders
from fgai.files.folders import children
from fgai.files.numbers import parse_coordinate
from fgai.files.stamps import Stamps
from fgai.world.geodesy import LatLon
from stg_tools.errors import FileError
from stg_tools.files import decode

NEAR_M = 6000.0
M_PER_DEG = 111_200.0
GLANCE_BYTES = 16_000

_FILE = re.compile(r"([A-Z0-9]{3,8})\.(?:GROUNDNET|PARKING|THRESHOLD)\.XML")
_LAT, _LON = (re.compile(rf"""(?:\b{name}\s*=\s*["']|<{name}\b[^>]*>)([^"'<]*)""") for name in ("lat", "lon"))


class Atlas:
    def __init__(self, folders: Folders) -> None:
        self.folders, self._stamps = folders, Stamps()
        codes, ends = np.empty(0, "S9"), np.empty((0, 4))
        listed: set[bytes] = set()
        for path in apt_files(*folders, self._stamps):
            self._stamps(path)
            with suppress(FileError):  # it is reported when an airport is read
                index = apt_index(path)
                names = index.codes.tolist()
                wanted = np.isfinite(index.ends).all(axis=1) & np.array(
                    [n not in listed for n in names], bool
                )
                codes, ends = np.append(codes, index.codes[wanted]), np.vstack((ends, index.ends[wanted]))
                listed.update(names)
        placed = set(codes.tolist())
        points = [
            (code, (*point, *point))
            for code, file in self._scenery_files()
            if code not in placed
            for point in _glance(file)
        ]
        codes = np.append(codes, np.array([code for code, _ in points], "S9"))
        ends = np.vstack((ends, np.reshape([each for _, each in points], (-1, 4))))
        order = np.argsort(ends[:, 0])
        self._codes, self._ends, self._lats_deg = codes[order], ends[order], ends[order, 0]

    @property
    def runways(self) -> tuple[np.ndarray, np.ndarray]:
        """Each one's airport, and the latitude and longitude of both its ends."""
        return self._codes, self._ends

    def is_current(self, folders: Folders) -> bool:
        return folders == self.folders and not self._stamps.have_changed()

    def place_of(self, icao: str) -> LatLon | None:
        """An end of one of its runways."""
        at = self._codes.searchsorted(code := icao.encode(), sorter=self._by_code)
        rows = [row for row in self._by_code[at : at + 1] if self._codes[row] == code]
        return LatLon(*self._ends[rows[0], :2].tolist()) if rows else None

    @cached_property
    def _by_code(self) -> np.ndarray:
        return self._codes.argsort(kind="stable")

    def near(self, position: LatLon, within_m: float = NEAR_M) -> list[str]:
        return list(self.distances_m(position, within_m))

    def distances_m(self, position: LatLon, within_m: float) -> dict[str, float]:
        """To the nearest runway of each, the nearest first."""
        band_deg = (within_m + 15_000.0) / M_PER_DEG  # no runway is longer
        band = slice(*np.searchsorted(self._lats_deg, position.lat_deg + np.array([-band_deg, band_deg])))
        ends, east = self._ends[band], np.cos(np.radians(position.lat_deg))
        begin, end = (
            ((lon - position.lon_deg + 180) % 360 - 180) * east + 1j * (lat - position.lat_deg)
            for lat, lon in (ends[:, :2].T, ends[:, 2:].T)
        )
        span = end - begin
        share = np.clip((-begin * span.conjugate()).real / np.maximum(np.abs(span) ** 2, 1e-18), 0.0, 1.0)
        away_m = np.abs(begin + share * span) * M_PER_DEG
        # On the far side of the earth, a runway's ends may wrap to either side of us.
        close = np.flatnonzero((away_m <= within_m) & (np.abs(span) < 1.0))
        found: dict[str, float] = {}
        for row in close[np.argsort(away_m[close], kind="stable")].tolist():
            found.setdefault(self._codes[band][row].decode("latin-1"), float(away_m[row]))
        return found

    def _scenery_files(self) -> Iterator[tuple[bytes, Path]]:
        scenery, fg_root = self.folders
        for top in children(children(scenery, "airports", self._stamps), "*", self._stamps):
            for file in children([top], "*/*/*"):
                if name := _FILE.fullmatch(file.name.upper()):
                    yield name[1].encode(), file
        for file in children([fg_root] if fg_root else [], "ai/airports/*/parking.xml"):
            yield file.parent.name.upper().encode(errors="replace"), file


def _glance(file: Path) -> Iterator[LatLon]:
    """The first points of a ground network or a threshold file. There may be thousands of files."""
    with suppress(OSError):
        if file.is_file():
            with file.open("rb") as stream:
                head = decode(stream.read(GLANCE_BYTES)).rpartition(">")[0]
            for lat, lon in zip(_LAT.findall(head), _LON.findall(head), strict=False):
                with suppress(ValueError):
                    yield LatLon(parse_coordinate(lat, "NS"), parse_coordinate(lon, "EW"))
