"""All airports with their names, the largest first, for a map and a search."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np

from fgai.files.airport.apt_dat import apt_files, apt_index
from fgai.files.airport.atlas import Atlas
from fgai.world.geodesy import GEOD, LatLon
from stg_tools.errors import FileError

NAME_FROM = 5  # words of an airport's first line


class Entry(NamedTuple):
    icao: str
    name: str
    position: LatLon  # the middle of its longest runway


class Directory:
    def __init__(self, atlas: Atlas) -> None:
        self.atlas, (codes, ends) = atlas, atlas.runways
        lengths_m = np.asarray(GEOD.inv(*ends.T[[1, 0, 3, 2]])[2])
        by_length = np.argsort(-lengths_m, kind="stable")
        codes, longest, owners = np.unique(codes[by_length], return_index=True, return_inverse=True)
        order = np.argsort(-np.bincount(owners, lengths_m[by_length]), kind="stable")
        ends = ends[by_length[longest[order]]]
        self._codes: list[bytes] = codes[order].tolist()
        self._places = np.where(
            np.abs(ends[:, :2] - ends[:, 2:]) < 1, (ends[:, :2] + ends[:, 2:]) / 2, ends[:, :2]
        )
        names = _names(atlas)
        self._names = [names.get(each, b"") for each in self._codes]

    def within(self, south: float, west: float, north: float, east: float, most: int) -> list[Entry]:
        lats, lons = self._places.T
        inside = (south <= lats) & (lats <= north) & ((lons - west) % 360 <= east - west)
        return [self._entry(each) for each in np.flatnonzero(inside)[:most].tolist()]

    def find(self, text: str, most: int) -> list[Entry]:
        """The one with that code, then those with all the words in their code and name."""
        words = text.upper().encode().split()
        found = [
            at
            for at, (code, name) in enumerate(zip(self._codes, self._names, strict=True))
            if all(word in code or word in name.upper() for word in words)
        ]
        return [self._entry(at) for at in sorted(found, key=lambda at: [self._codes[at]] != words)[:most]]

    def _entry(self, at: int) -> Entry:
        code, name = (each.decode("latin-1") for each in (self._codes[at], self._names[at]))
        return Entry(code, name, LatLon(*self._places[at].tolist()))


def _names(atlas: Atlas) -> dict[bytes, bytes]:
    names: dict[bytes, bytes] = {}
    for path in apt_files(*atlas.folders):
        with suppress(FileError):
            index = apt_index(path)
            text, offsets = index.text.tobytes(), index.offsets.tolist()
            for at in np.flatnonzero(index.body_sizes).tolist():
                words = text[offsets[at] : offsets[at + 1]].split()
                names.setdefault(bytes(index.codes[at]), b" ".join(words[NAME_FROM:]))
    return names
