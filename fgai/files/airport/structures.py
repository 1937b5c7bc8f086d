"""The outlines of the buildings and static aircraft that the scenery has on an airport."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

import numpy as np
import shapely
from shapely import Geometry

from fgai.files.ac3d import materials, meshes
from fgai.files.airport.sources import Folders
from fgai.files.cache import cached
from fgai.files.definitions import pose_of
from fgai.geometry.path import Place
from fgai.geometry.shapes import NOTHING, prepared, rings, xy
from fgai.layout.model import Structures
from fgai.world.geodesy import LocalPlane
from stg_tools.errors import FileError
from stg_tools.files import find_nearby, read_text
from stg_tools.property_list import Node, read_property_list
from stg_tools.stg import Record, read_stg

NEAR_M = 300.0  # from the pavement to a model's origin
LEAST_HEIGHT_M, LEAST_AREA_M2 = 2.0, 25.0  # lower things are markings, and smaller ones masts and signs
LIMIT_BYTES, LIMIT_ALL_BYTES = 8_000_000, 30_000_000  # of one AC3D file, and of an airport's
LIMIT_PARTS = 50  # of one model
LARGEST_HOLE_M2 = 3000.0  # that is taken to have a roof
AIRCRAFT_FOLDERS, UNKNOWN_AIRCRAFT_M = ("models/aircraft/", "ai/aircraft/"), 15.0
NOT_SOLID = {"spin", "billboard", "flash", "light", "/sim/time/elapsed-sec"}  # in a beacon's animations
PLAN = np.array([[-1.0, 0.0, 0.0], [0.0, 0.0, 1.0], [0.0, 1.0, 0.0]])  # from AC3D's axes to ahead, left, up


def read_structures(area: Geometry, plane: LocalPlane, folders: Folders, tiles: Sequence[Path]) -> Structures:
    """Near an area. Faults in these files are passed over: `fgai stg check` tells of them."""
    near, outlines = area.buffer(NEAR_M), _Outlines([*folders.scenery, *filter(None, folders[1:])])
    buildings, aircraft = [NOTHING], [NOTHING]
    for file, record in _records(tiles):
        pose, path = pose_of(record), (record.path or "").replace("\\", "/")
        point = plane.to_xy(pose.position)
        if shapely.contains_xy(near, *point) and "jetway" not in path.lower():
            place = Place(complex(*point), math.radians(90.0 - pose.heading_deg))
            outline = _moved(outlines.of(path, file.parent), place)
            if path.lower().startswith(AIRCRAFT_FOLDERS):
                aircraft.append(outline if outline.area else shapely.Point(point).buffer(UNKNOWN_AIRCRAFT_M))
            else:
                buildings.append(outline)
    return Structures(*(prepared(shapely.union_all(each)) for each in (buildings, [*buildings, *aircraft])))


def _records(tiles: Sequence[Path]) -> Iterator[tuple[Path, Record]]:
    for file in tiles:
        with suppress(FileError):
            for record in read_stg(file).records:
                if record.lat is not None and record.token.startswith(("OBJECT_SHARED", "OBJECT_STATIC")):
                    yield file, record


def _moved(shape: Geometry, to: Place) -> Geometry:
    return shapely.transform(shape, lambda points: xy(to.point + points @ np.array([1, 1j]) * to.direction))


class _Outlines:
    """Of models from above, with x ahead and y to the left."""

    def __init__(self, roots: list[Path]) -> None:
        self._roots, self._bytes_left = roots, LIMIT_ALL_BYTES
        self._of_file = cache(self._read)

    def of(self, name: str, folder: Path) -> Geometry:
        file = find_nearby(folder, name, [folder, *self._roots])
        return self._of_file(file) if file else NOTHING

    def _read(self, file: Path) -> Geometry:
        parts, waiting, airy = [], [(file, Place(0j, 0.0))], set[str]()
        for path, origin in waiting:
            with suppress(FileError, ValueError, IndexError, StopIteration):
                if path.suffix.lower() == ".ac":
                    parts.append(_moved(self._of_ac3d(path, airy), origin))
                elif path.suffix.lower() == ".xml" and len(waiting) < LIMIT_PARTS:
                    model = read_property_list(path, self._roots)
                    waiting += self._parts(model, path.parent, origin)
                    for animation in model.all("animation"):
                        if NOT_SOLID & {str(each.value).strip() for each in animation.children}:
                            airy |= {str(name.value).strip() for name in animation.all("object-name")}
        pieces = shapely.get_parts(shapely.union_all(parts))
        filled = shapely.polygons(rings(pieces[shapely.area(pieces) > 0]))
        solid = shapely.get_parts(
            shapely.union_all([*pieces, *filled[shapely.area(filled) < LARGEST_HOLE_M2]])
        )
        return shapely.union_all(solid[shapely.area(solid) > LEAST_AREA_M2]).simplify(0.5)

    def _parts(self, model: Node, folder: Path, origin: Place) -> Iterator[tuple[Path, Place]]:
        def shifted(node: Node, base: Place) -> Place:
            x_m, y_m, turn_deg = (
                float(each.value or 0.0) if (each := node.get(f"offsets/{name}")) else 0.0
                for name in ("x-m", "y-m", "heading-deg")
            )
            return Place(base.point - complex(x_m, y_m) * base.direction, base.angle + math.radians(turn_deg))

        own = shifted(model, origin)
        for node, place in [(model, own), *((part, shifted(part, own)) for part in model.all("model"))]:
            name = node.get("path")
            if name and (file := find_nearby(folder, str(name.value).strip(), [folder, *self._roots])):
                yield file, place

    def _of_ac3d(self, file: Path, airy: set[str]) -> Geometry:
        """Cached by content, as an overlay has copies of its scenery's models."""
        text = read_text(file, min(LIMIT_BYTES, self._bytes_left))
        self._bytes_left -= len(text)
        return cached("outlines", (text, sorted(airy)), None, lambda: self._outline(text, airy))

    @staticmethod
    def _outline(text: str, airy: set[str]) -> Geometry:
        lines = iter(text.splitlines())
        materials(lines)
        tall: set[tuple[complex, ...]] = set()
        for mesh in meshes(lines, PLAN, np.zeros(3)):
            is_high = (mesh.points[:, 2] > LEAST_HEIGHT_M).tolist()
            if any(is_high) and airy.isdisjoint(mesh.names):
                points = (mesh.points.round() @ np.array([1, 1j, 0])).tolist()
                for _, rows in mesh.surfaces:
                    indices = [int(row.split(None, 1)[0]) for row in rows]
                    if len(corners := {points[i] for i in indices}) > 1 and any(is_high[i] for i in indices):
                        tall.add(tuple(sorted(corners, key=lambda each: (each.real, each.imag))))
        if not tall:
            return NOTHING
        face = np.repeat(np.arange(len(tall)), [len(each) for each in tall])
        hulls = shapely.convex_hull(shapely.multipoints(xy([p for each in tall for p in each]), indices=face))
        return shapely.union_all(shapely.buffer(hulls, 0.3, quad_segs=1))
