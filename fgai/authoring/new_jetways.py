"""A jetway on its way into a scenery folder: the stand that it serves, its name, and what is written."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Self

from fgai.authoring.nearby import Nearby
from fgai.files.definitions import DefinitionReader
from fgai.files.jetways_xml import ListedJetway
from fgai.files.resources import PROPERTY_LISTS
from fgai.files.types import load_types
from fgai.jetways.jetway import Jetway
from fgai.jetways.kinematics import JOINT_PATHS, Geometry, Joints
from fgai.scenery.objects import Definition, Placement
from fgai.world.geodesy import LatLon, offset
from fgai.world.track import Pose
from stg_tools.property_list import guess_type, read_property_list, write_property_list
from stg_tools.stg import format_object_ai, parse_stg
from stg_tools.tiles import tile_folder, tile_index

SAME_ROTUNDA_M = 2.5  # less than a rotunda is wide
LISTED_DEFAULTS = {"door": "0", "airline": "None"}
SIGN_LENGTH = 4  # more does not fit

_SUFFIX = "-jetway.xml"

known_types = cache(load_types)


@dataclass(frozen=True)
class WrittenJetway:
    name: str
    source: str  # file:line of what it was made from
    file: Path  # its property file
    stand: str | None
    new: bool = False


@dataclass(frozen=True)
class Result:
    icao: str
    out: Path
    jetways: list[WrittenJetway]
    notes: list[str]
    picture: Path | None


@dataclass
class NewJetway:
    source: str
    folder: str  # of its STG file, within the scenery folder
    pose: Pose
    rest: Joints
    model: str = "generic"
    sign: str = ""  # for want of a stand's name
    stand: str | None = None
    name: str = ""
    file_name: str = ""
    is_added: bool = False  # it stands in for nothing
    listed: dict[str, str] = field(default_factory=dict)  # what only FlightGear's own module uses

    @classmethod
    def at(cls, source: str, pose: Pose, rest: Joints, model: str = "generic", sign: str = "") -> Self:
        """One whose line goes into the Objects layer."""
        return cls(source, f"Objects/{tile_folder(tile_index(*pose.position))}", pose, rest, model, sign)

    @property
    def path(self) -> str:
        return f"{self.folder}/{self.file_name}"

    @property
    def stg_path(self) -> str:
        return f"{self.folder}/{tile_index(*self.pose.position)}.stg"

    @cached_property
    def wider_limits(self) -> dict[str, float]:
        """The `geometry` that lets it rest beyond its model's limits, as FlightGear's own module does."""
        limits = {}
        for path, value, (low, high) in zip(
            JOINT_PATHS, self._rounded_rest, _geometry(self.model).limits, strict=False
        ):
            if not low <= value <= high:
                limits[path.replace("jetway/", "min-" if value < low else "max-")] = value
        return limits

    @cached_property
    def jetway(self) -> Jetway:
        return Jetway(self.placement)

    @property
    def placement(self) -> Placement:
        """What the bridge makes of its line and its property file."""
        stock = stock_definition(self.model)
        properties = {
            **stock.properties,
            **{f"geometry/{name}": value for name, value in self.wider_limits.items()},
            **{f"jetway/{name}": value for name, value in self._leaves().items()},
            **{f"listed/{name}": guess_type(text) for name, text in self.listed.items()},
        }
        return Placement(replace(stock, name=self.name, properties=properties), self.pose, self.source)

    @cached_property
    def rotunda(self) -> LatLon:
        return rotunda_of(self.placement)

    def stg_line(self, bare: bool) -> str:
        lat_deg, lon_deg, alt_m, heading_deg, *_ = self.pose
        return format_object_ai(self.file_name, lon_deg, lat_deg, alt_m, -heading_deg % 360.0, bare=bare)

    def _leaves(self) -> dict[str, float | str]:
        leaves: dict[str, float | str] = {
            path.removeprefix("jetway/"): value
            for path, value in zip(JOINT_PATHS, self._rounded_rest, strict=True)
        }
        for sign in (self.sign, without_gate(self.stand or "")):
            if 0 < len(sign) <= SIGN_LENGTH:
                leaves["sign"] = sign
        return leaves

    def property_file(self) -> bytes:
        text = write_property_list(
            {
                "name": self.name,
                "jetway": self._leaves(),
                "geometry": self.wider_limits or None,
                "listed": {name: guess_type(text) for name, text in self.listed.items()} or None,
            }
        )
        return text.replace(
            b"<PropertyList>", f'<PropertyList include="jetways/{self.model}{_SUFFIX}">'.encode(), 1
        )

    def written(self, out: Path) -> WrittenJetway:
        return WrittenJetway(self.name, self.source, out / self.path, self.stand, self.is_added)

    @property
    def _rounded_rest(self) -> Joints:
        return Joints(*(round(value, 2) for value in self.rest))


class Rotundas(Nearby[None]):
    """`place in rotundas` if one of them is so near that both are the same jetway."""

    def __init__(self, places: Iterable[LatLon]) -> None:
        super().__init__(SAME_ROTUNDA_M, ((place, None) for place in places))


def rotunda_of(jetway: Placement) -> LatLon:
    given, generic = jetway.definition.properties, _geometry_leaves("generic")
    x_m, y_m = (
        value if isinstance(value := given.get(f"geometry/{name}"), float | int) else generic[name]
        for name in ("rotunda-x-m", "rotunda-y-m")
    )
    return offset(jetway.pose.position, jetway.pose.heading_deg, -x_m, y_m)  # a model's x points aft


def from_list(file: Path, listed: ListedJetway, height_m: float, notes: list[str]) -> NewJetway:
    source, models = f"{file}:{listed.line}", stock_models()
    if listed.model.casefold() not in models:
        notes.append(
            f'{source}: the model "{listed.model}" is unknown, and generic stands in. '
            f"Use one of {', '.join(models.values())}."
        )
    new = NewJetway.at(
        source,
        Pose(*listed.position, height_m, listed.heading_deg),
        listed.rest,
        models.get(listed.model.casefold(), "generic"),
        listed.gate,
    )
    given = {"door": listed.door, "airline": listed.airline}
    new.listed = {name: text for name, text in given.items() if text not in ("", LISTED_DEFAULTS[name])}
    notes += [
        f"{source}: it rests beyond its model's limits, so its {name} becomes {value:g}."
        for name, value in new.wider_limits.items()
    ]
    return new


@cache
def stock_models() -> Mapping[str, str]:
    """The models that have a jetways/NAME-jetway.xml, by their names in lower case."""
    names = sorted(file.name.removesuffix(_SUFFIX) for file in PROPERTY_LISTS.glob(f"jetways/*{_SUFFIX}"))
    return {name.casefold(): name for name in names}


def stock_model_of(definition: Definition) -> str | None:
    models = {stock_definition(model).animated_model: model for model in stock_models().values()}
    return models.get(definition.animated_model)


@cache
def stock_definition(model: str) -> Definition:
    stg = parse_stg(
        format_object_ai(f"jetways/{model}{_SUFFIX}", 0, 0, 0, 0).encode(), PROPERTY_LISTS / "0.stg"
    )
    return DefinitionReader([], None).place(stg.records[0], stg.path).definition


@cache
def _geometry_leaves(model: str) -> dict[str, float]:
    root = read_property_list(PROPERTY_LISTS / "jetways" / f"{model}{_SUFFIX}", [PROPERTY_LISTS])
    return {name: float(value) for name, value in root.all("geometry")[0].leaves().items()}


def _geometry(model: str) -> Geometry:
    return Geometry.model_validate(_geometry_leaves(model))


def without_gate(stand: str) -> str:
    return re.sub(r"(?i)^gate[\s_-]*(?=.)", "", stand)
