"""Terrain heights with no simulator running, from the scenery's own triangles."""

import math
import threading
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product
from pathlib import Path

import numpy as np
from pyproj import Transformer

from fgai.files.btg import Btg, read_btg
from fgai.world.geodesy import LatLon, earth_centred, wrap_deg
from fgai.world.ground import Water
from stg_tools.errors import FileError
from stg_tools.files import find_file
from stg_tools.stg import read_stg
from stg_tools.tiles import tile_bounds, tile_files, tile_index

KEPT_TRIANGLES = 8_000_000  # about 250 MB, and 40 tiles of the densest
MOST_FILED = 20_000_000  # real terrain has each triangle in two cells
PER_CELL = 12  # triangles, on average
ABOVE_M = 20_000.0  # heights are measured down from here
SEAM = 0.02  # of a triangle's size: so near to it counts as on it, where no other is hit
LEAST_AREA = 1e-16  # in square degrees: by rounding, a triangle that is a mere point would cover any place
_ROUND = np.array([1, 2, 0, 1])


class Mesh:
    """One file's triangles, filed by the cells of a grid that their boxes reach into."""

    def __init__(self, btg: Btg) -> None:
        self.btg, to_degrees = btg, Transformer.from_pipeline("+proj=cart +ellps=WGS84 +inv")
        self._origin = LatLon(*to_degrees.transform(*btg.centre)[1::-1])
        lons, lats = to_degrees.transform(*(btg.vertices + btg.centre).T)[:2]
        self._points = np.asarray(self._from_origin(lats, lons), np.complex64)
        corners = self._points[btg.triangles].view(np.float32).reshape(-1, 3, 2)
        lows, highs = np.minimum.reduce(corners.swapaxes(0, 1)), np.maximum.reduce(corners.swapaxes(0, 1))
        low, self._side = lows.min(axis=0, initial=0.0), math.isqrt(len(corners) // PER_CELL) + 1
        cell = (highs.max(axis=0, initial=0.0) - low + 1e-5) / self._side
        firsts, lasts = (((each - low) / cell).astype(np.int32) for each in (lows, highs))
        spans = lasts.clip(max=self._side - 1) - firsts + 1
        counts = spans[:, 0] * spans[:, 1]
        if counts.sum() > MOST_FILED:
            raise MemoryError
        owners = np.repeat(np.arange(len(corners), dtype=np.int32), counts)
        norths, easts = np.divmod(
            np.arange(len(owners)) - (np.cumsum(counts) - counts)[owners], spans[owners, 0]
        )
        cells = (firsts[owners, 1] + norths) * self._side + firsts[owners, 0] + easts
        self._grid = (*low.tolist(), *cell.tolist())
        self._filed = owners[np.argsort(cells)]
        self._starts = np.append(0, np.cumsum(np.bincount(cells, minlength=self._side**2)))

    def heights_m(self, place: LatLon, seam: float) -> Iterator[float]:
        """Of each triangle that is there."""
        point, (west, south, width, height) = self._from_origin(*place), self._grid
        east, north = (point.real - west) / width, (point.imag - south) / height
        if not (0 <= east < self._side and 0 <= north < self._side):
            return
        cell = int(north) * self._side + int(east)
        near = self._filed[self._starts[cell] : self._starts[cell + 1]]
        triangles = self.btg.triangles.take(near, axis=0)
        corners = self._points.take(triangles.take(_ROUND, axis=1)).astype(complex) - point
        areas = (corners[:, :3].conj() * corners[:, 1:]).imag  # opposite each corner
        wholes = areas.sum(axis=1, keepdims=True)
        is_inside = (areas * wholes > -seam * wholes**2) & (np.abs(wholes) > LEAST_AREA)
        for index in np.flatnonzero(is_inside.all(axis=1)).tolist():
            vertices = self.btg.vertices.take(triangles[index], axis=0)
            there = (self.btg.centre + areas[index] @ vertices / wholes[index]).tolist()
            height_m = ABOVE_M - math.dist(there, earth_centred(*place, ABOVE_M))
            yield Water(height_m) if self.btg.is_water[near[index]] else height_m

    def _from_origin(self, lat_deg: float, lon_deg: float) -> complex:
        return wrap_deg(lon_deg - self._origin.lon_deg) + 1j * (lat_deg - self._origin.lat_deg)


class TerrainFiles:
    """For any thread. It keeps the meshes that were used last."""

    def __init__(self, scenery: Sequence[Path], kept_triangles: int = KEPT_TRIANGLES) -> None:
        self._scenery, self._kept, self._asking = scenery, kept_triangles, threading.Lock()
        self._tiles: dict[int, tuple[Path | None, list[Path]] | None] = {}
        self._meshes: dict[Path, Mesh | None] = {}

    def use(self, scenery: Sequence[Path]) -> None:
        self._scenery, self._tiles = scenery, {}

    def elevation_m(self, place: LatLon) -> float | None:
        """The highest ground there. None where there is no terrain, or it cannot be read."""
        with self._asking:
            if not (tile := self._tile(index := tile_index(*place))):
                return None
            base, airports = tile
            if found_m := self._heights_m([*filter(None, [base]), *airports], place, 1e-9):
                return max(found_m)
            # An airport belongs to one tile, and leaves a hole in each that it reaches into.
            airports = [path for each in _around(index) for path in (self._tile(each) or (None, []))[1]]
            found_m = self._heights_m([*filter(None, [base]), *airports], place, SEAM)
            return max(found_m, default=None if base else Water(0.0))

    def _heights_m(self, paths: list[Path], place: LatLon, seam: float) -> list[float]:
        return [
            metres for mesh in filter(None, map(self._mesh, paths)) for metres in mesh.heights_m(place, seam)
        ]

    def _tile(self, index: int) -> tuple[Path | None, list[Path]] | None:
        """Its base, without which it is sea, and its airports."""
        if index not in (tiles := self._tiles):
            if not (files := tile_files(self._scenery, index, ("Terrain",))):
                return tiles.setdefault(index)
            found: dict[str, list[Path]] = {"OBJECT_BASE": [], "OBJECT": []}
            for file in files:
                with suppress(FileError):
                    for each in read_stg(file).records:
                        if each.token in found and each.path:
                            packed = find_file(file.parent, f"{each.path}.gz")
                            found[each.token].append(packed or file.parent / each.path)
            tiles[index] = next(iter(found["OBJECT_BASE"]), None), found["OBJECT"]
        return tiles[index]

    def _mesh(self, path: Path) -> Mesh | None:
        meshes = self._meshes
        if path not in meshes:
            while sum(len(each.btg.triangles) for each in meshes.values() if each) > self._kept:
                del meshes[next(iter(meshes))]
            meshes[path] = None
            with suppress(FileError, MemoryError):
                meshes[path] = Mesh(read_btg(path))
        meshes[path] = meshes.pop(path)
        return meshes[path]


def _around(index: int) -> list[int]:
    south, west, north, east = tile_bounds(index)
    lats, lons = (
        (south - 0.01, south + 0.01, north + 0.01),
        (west - 0.01, west + 0.01, east - 0.01, east + 0.01),
    )
    return sorted({tile_index(*each) for each in product(lats, lons)})
