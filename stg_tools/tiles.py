"""SimGear's tiles: an eighth of a degree high, and wider in degrees towards the poles."""

import math
import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from stg_tools.errors import FileError
from stg_tools.files import read_bytes
from stg_tools.stg import LIMIT_BYTES

# FlightGear's scenery path suffixes, in its order. The others are off until the user turns them on.
DEFAULT_LAYERS = ("Objects", "Terrain")
ALL_LAYERS = ("Pylons", "Roads", "Buildings", *DEFAULT_LAYERS)

_WIDTHS_DEG = ((22, 0.125), (62, 0.25), (76, 0.5), (83, 1.0), (86, 2.0), (89, 4.0), (90, 12.0))
_EPSILON = 1e-7  # SimGear's: a point this close below an edge is on it
_LEAST_EARTH_RADIUS_M = 6_335_000.0  # of curvature, so that a search errs on the wide side
_FOLDER = re.compile(r"[ew][01][0-9]{2}[ns][0-9]{2}", re.IGNORECASE)
_BASE = re.compile(rb"^[ \t\r]*OBJECT_BASE(?![^\s#])", re.MULTILINE)


def tile_index(lat: float, lon: float) -> int:
    lat = min(max(lat, -90.0), 90.0)
    if not -180 <= lon < 180:
        lon = (lon + 180) % 360 - 180
    width = _width_deg(lat)
    west, south = _floor(lon), min(_floor(lat), 89)
    column = _floor((lon - west) / width) if width <= 1 else 0
    if width > 1:
        west = int(west // width * width)
    row = min(max(_floor((lat - south) * 8), 0), 7)
    return ((west + 180) % 360 << 14) + (south + 90 << 6) + (row << 3) + max(column, 0)


def tile_bounds(index: int) -> tuple[float, float, float, float]:
    """South, west, north and east, in degrees."""
    south = (index >> 6 & 255) - 90 + (index >> 3 & 7) / 8
    width = _width_deg(south + 1 / 16)
    west = (index >> 14) - 180 + (index & 7) * width
    return south, west, south + 1 / 8, west + width


def tile_folder(index: int) -> str:
    """Such as `w030n60/w023n63`."""
    lon, lat = (index >> 14) - 180, (index >> 6 & 255) - 90
    corners = ((lon // 10 * 10, lat // 10 * 10), (lon, lat))
    return "/".join(f"{'ew'[x < 0]}{abs(x):03}{'ns'[y < 0]}{abs(y):02}" for x, y in corners)


def tiles_near(lat: float, lon: float, radius_m: float) -> set[int]:
    """Every tile with a part within the radius, and perhaps one that misses it by under 1%."""
    reach = min(radius_m / _LEAST_EARTH_RADIUS_M, math.pi)
    reach_deg, phi = math.degrees(reach), math.radians(lat)
    # The circle is widest in longitude here, a little poleward of its centre.
    widest_deg = math.degrees(
        math.atan2(math.sin(phi), math.sqrt(max(math.cos(reach) ** 2 - math.sin(phi) ** 2, 0)))
    )
    tiles = {tile_index(lat, lon)}
    for row in range(
        max(math.floor((lat - reach_deg) * 8), -720), min(math.floor((lat + reach_deg) * 8), 719) + 1
    ):
        at = math.radians(min(max(widest_deg, row / 8), (row + 1) / 8))
        cosine = (math.cos(reach) - math.sin(phi) * math.sin(at)) / (math.cos(phi) * math.cos(at))
        over_pole = abs(at) == math.pi / 2 and abs(lat) + reach_deg >= 90
        half_deg = 180 if over_pole else math.degrees(math.acos(min(max(cosine, -1), 1)))
        middle = (row + 0.5) / 8
        width = _width_deg(middle)
        for column in range(math.floor((lon - half_deg) / width), math.floor((lon + half_deg) / width) + 1):
            tiles.add(tile_index(middle, (column + 0.5) * width))
    return tiles


def tile_path(scenery_root: Path, layer: str, index: int) -> Path:
    """Where the tile's STG file is, or would be."""
    return Path(scenery_root, layer, tile_folder(index), f"{index}.stg")


def tile_of_file(file: Path) -> int | None:
    """The tile that an STG file is named for, if any."""
    if not re.fullmatch("0|[1-9][0-9]{0,6}", file.stem):
        return None
    south, west, north, east = tile_bounds(index := int(file.stem))
    return index if tile_index((south + north) / 2, (west + east) / 2) == index else None


def is_tile_folder(folder: Path) -> bool:
    """Whether it has a name like `w023n63`."""
    return _FOLDER.fullmatch(folder.name) is not None


def scenery_root(file: Path) -> Path:
    """The scenery folder that holds an STG file; for a file that lies loose, its own folder."""
    parents = Path(os.path.abspath(file)).parents
    return parents[3] if len(parents) > 3 and is_tile_folder(parents[0]) else parents[0]


def tile_files(
    scenery_roots: Iterable[Path], index: int, layers: Sequence[str] = DEFAULT_LAYERS
) -> list[Path]:
    """The files that FlightGear reads, in its order: it stops after the first root that has the terrain."""
    files: list[Path] = []
    last: list[Path] = []
    for root in scenery_roots:
        here = [path for layer in layers if os.path.isfile(path := tile_path(root, layer, index))]
        if here:
            if any(map(_has_base, reversed(last))):
                break
            files += here
            last = here
    return files


def _has_base(path: Path) -> bool:
    try:
        data = read_bytes(path, LIMIT_BYTES)
    except FileError:
        return False
    return b"OBJECT_BASE" in data and _BASE.search(data) is not None


def _width_deg(lat: float) -> float:
    for limit, width in _WIDTHS_DEG:
        if -limit <= lat < limit:
            return width
    return 12.0


def _floor(value: float) -> int:
    return math.floor(value + _EPSILON)
