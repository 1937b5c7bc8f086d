"""A jetway that stands in for a static or a listed one, or is new: how it is placed and written."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Self

from fgai.files.definitions import DefinitionReader
from fgai.files.jetways_xml import ListedJetway
from fgai.files.resources import PROPERTY_LISTS
from fgai.geometry.nearby import Nearby
from fgai.jetways.fitting.fitter import Given, without_gate
from fgai.jetways.jetway import Jetway
from fgai.jetways.kinematics import JOINT_PATHS, Geometry, Joints
from fgai.layout.derive.assembly import free_name
from fgai.layout.model import AirportLayout, FittedJetway
from fgai.scenery.objects import Definition, Placement
from fgai.world.geodesy import LatLon, offset
from fgai.world.track import Pose
from stg_tools.property_list import guess_type, read_property_list, write_property_list
from stg_tools.stg import format_object_ai
from stg_tools.tiles import tile_folder, tile_index

SAME_ROTUNDA_M = 2.5  # less than a rotunda is wide
NO_AIRPORT = "no airport is known there"
TWIN_M = 0.5
OWN_MODELS = ("generic", "glass")
LISTED_DEFAULTS = {"door": "0", "airline": "None"}
SIGN_LENGTH = 4  # more does not fit

_SUFFIX = "-jetway.xml"


@dataclass
class NewJetway:
    source: str
    folder: str  # of its STG file, within the scenery folder
    pose: Pose
    rest: Joints
    model: str = "generic"
    sign: str = ""  # for want of a stand's name
    stand: str | None = None
    type: str | None = None  # of an aircraft with which it docks there
    reason: str | None = None  # why it docks with none
    limits: dict[str, float] = field(default_factory=dict)  # of its geometry, that let it reach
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

    @property
    def wider_limits(self) -> dict[str, float]:
        """The `geometry` that lets it reach, and rest beyond its model's limits as in FlightGear's module."""
        limits = dict(self.limits)
        for path, value, (low, high) in zip(
            JOINT_PATHS, self._rounded_rest, _geometry(self.model).limits, strict=False
        ):
            if not low <= value <= high:
                limits.setdefault(path.replace("jetway/", "min-" if value < low else "max-"), value)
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

    @property
    def given(self) -> Given:
        return Given(self.placement, is_named=False, can_change=self.model in OWN_MODELS)

    def take(self, fitted: FittedJetway) -> None:
        """Its name and its stand, and what was changed for it to reach."""
        self.name, self.stand, self.type, self.reason = fitted.name, fitted.stand, fitted.type, fitted.reason
        changes = dict(fitted.changes)
        self.rest = Joints(*(changes.pop(*each) for each in zip(JOINT_PATHS, self.rest, strict=True)))
        self.limits |= {path.removeprefix("geometry/"): value for path, value in changes.items()}
        vars(self).pop("jetway", None)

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

    @property
    def _rounded_rest(self) -> Joints:
        return Joints(*(round(value, 2) for value in self.rest))


class Rotundas(Nearby[None]):
    """`place in rotundas` if one of them is so near that both are the same jetway."""

    def __init__(self, places: Iterable[LatLon]) -> None:
        super().__init__(SAME_ROTUNDA_M, ((place, None) for place in places))


def take_verdicts(jetways: Sequence[NewJetway], icao: str, airports: Sequence[AirportLayout]) -> None:
    """Gives each its name, its stand and its file's name. One that no airport has is only numbered."""
    taken: set[str] = set()
    for number, each in enumerate(jetways, 1):
        each.name, each.stand, each.type, each.reason = f"Jetway {number}", None, None, NO_AIRPORT
        if fitted := next(filter(None, (airport.jetway_at(each.pose) for airport in airports)), None):
            each.take(fitted)
        stem = f"{icao}-{'-'.join(re.findall('[a-z0-9]+', each.name.lower()))}"
        each.file_name = free_name(stem, taken) + ".xml"


def without_twins(jetways: Iterable[NewJetway]) -> list[NewJetway]:
    """Scenery often has a line twice."""
    kept, places = [], Nearby[None](TWIN_M)
    for each in jetways:
        if each.rotunda not in places:
            places.add(each.rotunda, None)
            kept.append(each)
    return kept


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
    return DefinitionReader([], None).place_file(PROPERTY_LISTS / "jetways" / f"{model}{_SUFFIX}").definition


@cache
def _geometry_leaves(model: str) -> dict[str, float]:
    root = read_property_list(PROPERTY_LISTS / "jetways" / f"{model}{_SUFFIX}", [PROPERTY_LISTS])
    return {name: float(value) for name, value in root.all("geometry")[0].leaves().items()}


@cache
def _geometry(model: str) -> Geometry:
    return Geometry.model_validate(_geometry_leaves(model))
