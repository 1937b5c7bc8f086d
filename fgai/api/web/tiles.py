"""The map's tiles of land and sea: Natural Earth from afar, and FlightGear's own terrain from near by."""

import math
from functools import lru_cache, partial
from io import BytesIO
from itertools import product

import numpy as np
import shapely
from aiohttp import web
from PIL import Image, ImageDraw
from scipy.ndimage import maximum_filter, minimum_filter

from fgai.api.web.aside import Aside
from fgai.bridge.playing import Playing
from fgai.files.coastline import Coastline, read_coastline
from fgai.files.terrain import TerrainFiles
from fgai.world.geodesy import LatLon
from fgai.world.ground import Water

PIXELS, FINER = 256, 2  # of a tile's side; it is painted so much larger, for smooth edges
PROBED_ZOOM, DEEPEST_ZOOM = 11, 13
COARSE_PROBES, FINE_PROBES = 16, 128  # along a side; the fine ones are made only at a shore
SEA, LAND = np.array([15, 39, 62]), np.array([39, 49, 43])
KEPT = 600


class Tiles:
    def __init__(self, playing: Playing) -> None:
        self._playing = playing
        self._asides = Aside(rest_per_s=0.5), Aside(rest_per_s=0.5)  # the terrain's take longer
        self._coastline = lru_cache(1)(read_coastline)
        self._picture = lru_cache(KEPT)(lambda folders, *asked: _picture(*asked))  # anew for other scenery

    async def get(self, request: web.Request) -> web.Response:
        zoom, x, y = (int(request.match_info[each]) for each in "zxy")
        probes = request.match_info["kind"] == "terrain"
        if not PROBED_ZOOM * probes <= zoom <= DEEPEST_ZOOM or max(x, y) >= 1 << zoom:
            raise web.HTTPNotFound

        def draw() -> bytes:
            if not request.transport:  # the map has moved on
                return b""
            coastline = self._coastline(self._playing.airports.fg_root)
            terrain = self._playing.terrain if probes else None
            return self._picture(self._playing.airports.folders, coastline, terrain, zoom, x, y)

        return web.Response(body=await self._asides[probes](draw), content_type="image/png")


def _picture(coastline: Coastline | None, terrain: TerrainFiles | None, zoom: int, x: int, y: int) -> bytes:
    land = _painted(coastline, zoom, x, y)
    if terrain:
        land = _probed(land, terrain, zoom, x, y)
    picture = land.resize((PIXELS, PIXELS), Image.Resampling.BILINEAR)
    picture.putpalette(np.linspace(SEA, LAND, 256).astype(np.uint8).tobytes())
    picture.save(packed := BytesIO(), "PNG")
    return packed.getvalue()


def _place(zoom: int, x: float, y: float) -> LatLon:
    return LatLon(
        math.degrees(math.atan(math.sinh(math.pi * (1 - y * 2 / 2**zoom)))), x * 360 / 2**zoom - 180
    )


def _painted(coastline: Coastline | None, zoom: int, x: int, y: int) -> Image.Image:
    """White is land. With no coastline, all is."""
    size = PIXELS * FINER
    pen = ImageDraw.Draw(land := Image.new("L", (size, size), 0 if coastline else 255))
    (north, west), (south, east) = _place(zoom, x - 0.01, y - 0.01), _place(zoom, x + 1.01, y + 1.01)
    for shore, holds_land in coastline.within((west, south, east, north)) if coastline else ():
        lons, lats = shapely.get_coordinates(shore.exterior).T
        across = np.array([lons / 360 + 0.5, 0.5 - np.arcsinh(np.tan(np.radians(lats))) / math.tau]).T
        points = np.round((across * 2**zoom - (x, y)) * size)
        points = points[np.diff(points, axis=0, prepend=np.inf).any(axis=1)]
        if len(points) > 2:
            pen.polygon(points.ravel().tolist(), 255 * holds_land)
    return land


def _probed(painted: Image.Image, terrain: TerrainFiles, zoom: int, x: int, y: int) -> Image.Image:
    """Where there is no terrain, it stays as it is painted."""
    rough, is_known = np.asarray(painted) > 127, False

    def is_land(count: int, row: int, column: int) -> bool:
        nonlocal is_known
        down, across = (row + 0.5) / count, (column + 0.5) / count
        if (height_m := terrain.elevation_m(_place(zoom, x + across, y + down))) is None:
            return bool(rough[int(down * len(rough)), int(across * len(rough))])
        is_known = True
        return not isinstance(height_m, Water)

    cells = product(range(COARSE_PROBES), repeat=2)
    land = np.reshape([is_land(COARSE_PROBES, *each) for each in cells], (COARSE_PROBES, -1))
    while is_known and len(land) < FINE_PROBES:
        land = land.repeat(2, 0).repeat(2, 1)
        probe, asked = partial(is_land, len(land)), np.zeros_like(land)
        while (shore := (maximum_filter(land, 3) != minimum_filter(land, 3)) & ~asked).any():
            land[shore] = [probe(*each) for each in np.argwhere(shore).tolist()]
            asked |= shore
    return Image.fromarray(land.astype(np.uint8) * 255) if is_known else painted
