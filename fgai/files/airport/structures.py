"""What the scenery has standing on an airport: jetways, and the outlines of buildings and static aircraft."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

import numpy as np
import shapely
from shapely import Geometry

from fgai.files.ac3d import faces
from fgai.files.airport.sources import Folders
from fgai.files.definitions import DefinitionReader, pose_of
from fgai.files.jetways_xml import read_jetways
from fgai.files.static_jetways import recognise
from fgai.geometry.path import Place
from fgai.geometry.shapes import NOTHING, xy
from fgai.layout.derive.chart import Chart, JetwaySite
from fgai.world.geodesy import LatLon, LocalPlane
from stg_tools.errors import FileError
from stg_tools.files import find_nearby, read_text
from stg_tools.property_list import Node, read_property_list
from stg_tools.stg import Record, read_stg

NEAR_M = 300.0  # from the pavement to a model's origin
LEAST_HEIGHT_M, LEAST_AREA_M2 = 2.0, 25.0  # lower things are markings, and smaller ones masts and signs
LIMIT_BYTES, LIMIT_ALL_BYTES = 8_000_000, 30_000_000  # of one AC3D file, and of an airport's
LIMIT_PARTS = 50  # of one model
PLAN = np.array([[-1.0, 0.0, 0.0], [0.0, 0.0, 1.0], [0.0, 1.0, 0.0]])  # from AC3D's axes to ahead, left, up


def add_structures(
    chart: Chart, plane: LocalPlane, folders: Folders, jetway_list: Path | None, tiles: Sequence[Path]
) -> None:
    """Faults in these files are passed over: those who read them for their own sake tell of them."""

    def place(position: LatLon, heading_deg: float) -> Place:
        return Place(complex(*plane.to_xy(position)), math.radians(90.0 - heading_deg))

    def add_jetway(name: str, position: LatLon, heading_deg: float) -> None:
        chart.jetways.append(JetwaySite(name, place(position, heading_deg).about()))  # a model's x points aft

    with suppress(FileError):
        for each in read_jetways(jetway_list)[0] if jetway_list else ():
            add_jetway(each.gate, each.position, each.heading_deg)
    near = shapely.MultiPolygon([each.envelope for each in chart.hard]).convex_hull.buffer(NEAR_M)
    definitions, outlines = (
        DefinitionReader(*folders),
        _Outlines([*folders.scenery, *filter(None, folders[1:])]),
    )
    for file, record in _records(tiles):
        pose = pose_of(record)
        if not shapely.contains_xy(near, *plane.to_xy(pose.position)):
            continue
        with suppress(FileError):
            if static := recognise(record):
                add_jetway("", static.rotunda(record), static.stand_in(record).heading_deg)
            elif record.token.startswith("OBJECT_AI"):
                if definitions.place(record, file).definition.type == "jetway":
                    add_jetway("", pose.position, pose.heading_deg)
            elif "jetway" not in (path := record.path or "").lower():
                outline = outlines.of(path, file.parent)
                chart.structures.append(_moved(outline, place(pose.position, pose.heading_deg)))


def _records(tiles: Sequence[Path]) -> Iterator[tuple[Path, Record]]:
    for file in tiles:
        with suppress(FileError):
            for record in read_stg(file).records:
                if record.lat is not None and record.token.startswith(("OBJECT_S", "OBJECT_AI")):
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
        parts, waiting = [], [(file, Place(0j, 0.0))]
        for path, origin in waiting:
            with suppress(FileError, ValueError, IndexError, StopIteration):
                if path.suffix.lower() == ".ac":
                    parts.append(_moved(self._of_ac3d(path), origin))
                elif path.suffix.lower() == ".xml" and len(waiting) < LIMIT_PARTS:
                    waiting += self._parts(read_property_list(path, self._roots), path.parent, origin)
        pieces = shapely.get_parts(shapely.union_all(parts))
        solid = shapely.polygons(shapely.get_exterior_ring(pieces[shapely.area(pieces) > 0]))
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

    def _of_ac3d(self, file: Path) -> Geometry:
        text = read_text(file, min(LIMIT_BYTES, self._bytes_left))
        self._bytes_left -= len(text)
        lines = iter(text.splitlines())
        next(line for line in lines if line.startswith("OBJECT"))
        tall = [each[0] for each in faces(lines, PLAN, np.zeros(3)) if each[0][:, 2].max() > LEAST_HEIGHT_M]
        if not tall:
            return NOTHING
        face = np.repeat(np.arange(len(tall)), [len(each) for each in tall])
        hulls = shapely.convex_hull(shapely.multipoints(np.vstack(tall)[:, :2].round(), indices=face))
        distinct = list({each.wkb: each for each in hulls if each.length}.values())
        return shapely.union_all(shapely.buffer(distinct, 0.3, quad_segs=1)) if distinct else NOTHING
