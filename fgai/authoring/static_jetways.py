"""FlightGear's static jetway models, and where the generic jetway goes to stand in for one."""

from functools import cache

from fgai.files.definitions import pose_of
from fgai.files.resources import PROPERTY_LISTS
from fgai.scenery.kinematics import Geometry, Joints
from fgai.world.geodesy import offset
from fgai.world.track import Pose
from fgai.world.types import Schema
from stg_tools.property_list import read_property_list
from stg_tools.stg import Record

STOCK_FOLDER = "models/airport/jetway/"
_TOKENS = ("OBJECT_SHARED", "OBJECT_STATIC", "OBJECT_SHARED_AGL", "OBJECT_STATIC_AGL")


class StaticJetway(Schema):
    """An entry of jetways/static-jetways.xml."""

    x_m: float = 0.0
    y_m: float = 0.0
    turn_deg: float = 0.0
    rest: Joints = Joints()
    stays_because: str = ""

    def stand_in(self, record: Record) -> Pose:
        """The generic model's origin, such that its rotunda is where this one's is."""
        static, generic = pose_of(record), Geometry()
        rotunda = offset(static.position, static.heading_deg, -self.x_m, self.y_m)  # a model's x points aft
        heading_deg = (static.heading_deg - self.turn_deg) % 360.0
        origin = offset(rotunda, heading_deg, generic.rotunda_x_m, -generic.rotunda_y_m)
        return Pose(origin.lat_deg, origin.lon_deg, static.alt_m, heading_deg)


def recognise(record: Record) -> StaticJetway | None:
    if record.token not in _TOKENS:
        return None
    _, folder, name = (record.path or "").replace("\\", "/").casefold().rpartition(STOCK_FOLDER)
    return _table().get(name) if folder else None


@cache
def _table() -> dict[str, StaticJetway]:
    table = {}
    for node in read_property_list(PROPERTY_LISTS / "jetways" / "static-jetways.xml").all("model"):
        data = node.to_data()
        del data["file"]
        rest = Joints(
            **{name.replace("-", "_"): float(value) for name, value in data.pop("rest", {}).items()}
        )
        model = StaticJetway.model_validate({**data, "rest": rest})
        table.update({str(file.value).casefold(): model for file in node.all("file")})
    return table
