"""FlightGear's static jetway models, and where the generic jetway goes to stand in for one."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from fgai.files.definitions import pose_of
from fgai.files.new_jetways import NewJetway
from fgai.files.resources import PROPERTY_LISTS
from fgai.jetways.kinematics import Geometry, Joints
from fgai.world.geodesy import LatLon, offset
from fgai.world.schema import Schema
from fgai.world.track import Pose
from stg_tools.errors import FileError
from stg_tools.files import read_bytes
from stg_tools.property_list import read_property_list
from stg_tools.stg import LIMIT_BYTES, Record, parse_stg
from stg_tools.tiles import DEFAULT_LAYERS, scenery_root, tile_files, tiles_near

STOCK_FOLDER = "Models/Airport/Jetway/"
_TOKENS = ("OBJECT_SHARED", "OBJECT_STATIC", "OBJECT_SHARED_AGL", "OBJECT_STATIC_AGL")


class StaticJetway(Schema):
    """An entry of jetways/static-jetways.xml."""

    x_m: float = 0.0
    y_m: float = 0.0
    turn_deg: float = 0.0
    rest: Joints = Joints()
    stays_because: str = ""
    shapes: tuple[str, ...] = ()  # its AC3D files, if nothing else uses them

    @property
    def can_be_hidden(self) -> bool:
        return bool(self.shapes)

    def rotunda(self, record: Record) -> LatLon:
        pose = pose_of(record)
        return offset(pose.position, pose.heading_deg, -self.x_m, self.y_m)  # a model's x points aft

    def stand_in(self, record: Record) -> Pose:
        """The generic model's origin, such that its rotunda is where this one's is."""
        static, generic = pose_of(record), Geometry()
        heading_deg = (static.heading_deg - self.turn_deg) % 360.0
        origin = offset(self.rotunda(record), heading_deg, generic.rotunda_x_m, -generic.rotunda_y_m)
        return Pose(origin.lat_deg, origin.lon_deg, static.alt_m, heading_deg)


def recognise(record: Record) -> StaticJetway | None:
    if record.token not in _TOKENS:
        return None
    _, folder, name = (record.path or "").replace("\\", "/").casefold().rpartition(STOCK_FOLDER.casefold())
    return _table().get(name) if folder else None


def mentions_jetway(data: bytes) -> bool:
    return b"jetway" in data.lower()


def from_record(record: Record, file: Path) -> NewJetway | None:
    """The generic jetway, in the place of a line's static one."""
    if not (model := recognise(record)) or record.lat is None or record.lon is None:
        return None
    return NewJetway.at(f"{file}:{record.line}", model.stand_in(record), model.rest)


def models_folder(record: Record, file: Path) -> Path | None:
    """That of a line's model, if its own scenery has it. FlightGear looks there first."""
    roots = [*[file.parent] * record.token.startswith("OBJECT_STATIC"), scenery_root(file)]
    found = (root / (record.path or "").replace("\\", "/") for root in roots)
    return next((each.parent for each in found if os.path.isfile(each)), None)


def shapes() -> list[str]:
    return sorted({name for model in _table().values() for name in model.shapes})


def standing_near(
    places: Sequence[LatLon], roots: Sequence[Path], layers: Sequence[str] = DEFAULT_LAYERS
) -> Iterator[LatLon]:
    """The rotundas of the known static jetways in the tiles at these places."""
    for index in {index for place in places for index in tiles_near(*place, 100.0)}:
        for file in tile_files(roots, index, layers):
            with suppress(FileError):
                if mentions_jetway(data := read_bytes(file, LIMIT_BYTES)):
                    records = parse_stg(data, file).records
                    yield from (model.rotunda(each) for each in records if (model := recognise(each)))


@cache
def _table() -> dict[str, StaticJetway]:
    table = {}
    for node in read_property_list(PROPERTY_LISTS / "jetways" / "static-jetways.xml").all("model"):
        data = node.to_data()
        files = [str(file.value) for file in node.all("file")]
        del data["file"]
        if not data.pop("is-shared", False) and "stays-because" not in data:
            data["shapes"] = [name for name in files if name.endswith(".ac")]
        rest = Joints(
            **{name.replace("-", "_"): float(value) for name, value in data.pop("rest", {}).items()}
        )
        model = StaticJetway.model_validate({**data, "rest": rest})
        table.update({name.casefold(): model for name in files})
    return table
