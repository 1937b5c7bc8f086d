"""Land and lakes, from the Natural Earth files in FlightGear's data folder. They are good to about 1 km."""

from io import BytesIO
from pathlib import Path

import numpy as np
import shapefile
import shapely
from shapely import Polygon

from fgai.files.cache import cached
from fgai.files.stamps import stamp
from stg_tools.files import find_file, read_bytes

COAST, LAKES = "Geodata/ne_10m_coastline.shp", "Geodata/ne_10m_lakes.shp"
LIMIT_BYTES = 100_000_000


class Coastline:
    """Shores as rings of longitude and latitude, the largest first. Each lies between land and water."""

    def __init__(self, shores: list[Polygon], hold_land: list[bool]) -> None:
        self._shores, self._hold_land, self._tree = shores, hold_land, shapely.STRtree(shores)

    def within(self, bounds: tuple[float, float, float, float]) -> list[tuple[Polygon, bool]]:
        """Cut to west, south, east and north, in the order in which to paint them on the sea."""
        return [
            (part, self._hold_land[index])
            for index in sorted(self._tree.query(shapely.box(*bounds)))
            for part in shapely.get_parts(shapely.clip_by_rect(self._shores[index], *bounds))
            if isinstance(part, Polygon) and not part.is_empty
        ]


def read_coastline(fg_root: Path | None) -> Coastline | None:
    coast, lakes = (fg_root and find_file(fg_root, each) for each in (COAST, LAKES))
    if not (coast and lakes):
        return None
    return Coastline(*cached("coast", coast, (stamp(coast), stamp(lakes)), lambda: _shores(coast, lakes)))


def _shores(coast: Path, lakes: Path) -> tuple[list[Polygon], list[bool]]:
    """A coast that the date line cuts is closed along that line."""
    lines = shapely.get_parts(shapely.line_merge(shapely.MultiLineString(_lines(coast))))
    rings = [*map(shapely.get_coordinates, lines), *_lines(lakes)]
    shores = sorted((Polygon(_closed(each)) for each in rings if len(each) > 3), key=lambda each: -each.area)
    inner, outer = shapely.STRtree(shapely.point_on_surface(shores)).query(shores, "contains")[::-1]
    depths = np.bincount(inner[outer < inner], minlength=len(shores))
    return shores, (depths % 2 == 0).tolist()


def _closed(points: np.ndarray) -> np.ndarray:
    """Antarctica's goes by the pole."""
    first, last = points[0, 0], points[-1, 0]
    return np.vstack((points, [(last, -90.0), (first, -90.0)])) if abs(first - last) > 180 else points


def _lines(path: Path) -> list[np.ndarray]:
    shapes = shapefile.Reader(shp=BytesIO(read_bytes(path, LIMIT_BYTES))).iterShapes()
    return [
        line for each in shapes if each.points for line in np.split(np.array(each.points), each.parts[1:])
    ]
