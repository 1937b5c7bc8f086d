"""Reads the vehicle types.

Our own types are measured on their models, and the tests hold them to those. Length, span and origin are the
extremes of the vertices, without lights and wakes. The gear is the middle of the wheels' lowest 15 cm. The
inlet bounds the foremost 2 m of what is over 3.5 m outboard of the front door. Doors are model-labelled:
the sill is the middle of the painted frame's lower edge, seen through the UV mapping, where a texel is 2 to
10 cm. A type that OpenAP lacks has the speeds of its nearest relative.
"""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from pydantic import ValidationError

from fgai.files.resources import PROPERTY_LISTS
from fgai.world.errors import FgaiError
from fgai.world.types import VehicleType, type_named
from stg_tools.errors import FileError
from stg_tools.property_list import read_property_list

_ANY = ("cruise-speed-kt", "max-speed-kt", "acceleration-mps2", "deceleration-mps2")
_FLYING = (*_ANY, "climb-fpm", "descent-fpm", "ceiling-ft", "max-bank-deg", "roll-deg-per-s")
# A file states these, so that no type moves like an airliner by oversight.
REQUIRED_LIMITS = {
    "aircraft": (*_FLYING, "min-speed-kt", "approach-speed-kt"),
    "helicopter": _FLYING,
    "vehicle": (*_ANY, "turn-radius-m"),
    "ship": (*_ANY, "turn-radius-m"),
}


def load_types(folder: Path = PROPERTY_LISTS / "types") -> dict[str, VehicleType]:
    """The types by name in upper case, one from each XML file in `folder`."""
    types: dict[str, VehicleType] = {}
    for path in sorted(folder.glob("*.xml")):
        try:
            type_ = read_type(path, {})
        except FileError as error:
            raise FgaiError(str(error)) from None
        if types.setdefault(type_.name.upper(), type_) is not type_:
            raise FgaiError(
                f'{path}: another file there defines "{type_.name}" too. Rename one of the types.'
            )
    return types


@cache
def built_in_types() -> Mapping[str, VehicleType]:
    return load_types()


def read_type(path: Path, known: Mapping[str, VehicleType]) -> VehicleType:
    """It may be `based-on` one of the `known`. Raises FileError."""
    root = read_property_list(path)
    data, base = root.to_data(), None
    if isinstance(data, dict) and (name := data.pop("based-on", None)):
        try:
            base = type_named(known, str(name))
        except FgaiError as error:
            raise (root.get("based-on") or root).error(str(error)) from None
        data = base.model_dump(by_alias=True, exclude={"name", "also"}) | data
    try:
        type_ = VehicleType.model_validate(data)
    except ValidationError as error:
        fault = error.errors()[0]
        name = "/".join(map(str, fault["loc"]))
        if not name:
            raise root.error(f"{fault['msg'].removeprefix('Value error, ')}. Correct one of them.") from None
        cure = {"missing": "Add it.", "extra_forbidden": "Check its spelling."}.get(
            fault["type"], "Correct it."
        )
        raise (root.get(name) or root).error(f"<{name}>: {fault['msg']}. {cure}") from None
    for limit in () if base else REQUIRED_LIMITS[type_.category]:
        if root.get(limit) is None:
            raise root.error(f"<{limit}> is missing, and each {type_.category} needs it. Add it.")
    if type_.wheelbase_m < 0.5:
        raise root.error("the nose gear is not ahead of the main gear. Raise <nose-gear-forward-m>.")
    return type_
