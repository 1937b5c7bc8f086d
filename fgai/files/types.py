"""Reads the vehicle types."""

from pathlib import Path

from pydantic import ValidationError

from fgai.files.resources import PROPERTY_LISTS
from fgai.world.errors import FgaiError
from fgai.world.types import VehicleType
from stg_tools.errors import FileError
from stg_tools.property_list import read_property_list


def load_types(folder: Path = PROPERTY_LISTS / "types") -> dict[str, VehicleType]:
    """The types by name, one from each XML file in `folder`."""
    types: dict[str, VehicleType] = {}
    for path in sorted(folder.glob("*.xml")):
        try:
            type_ = _read(path)
        except FileError as error:
            raise FgaiError(str(error)) from None
        if types.setdefault(type_.name, type_) is not type_:
            raise FgaiError(
                f'{path}: another file there defines "{type_.name}" too. Rename one of the types.'
            )
    return types


def _read(path: Path) -> VehicleType:
    root = read_property_list(path)
    try:
        type_ = VehicleType.model_validate(root.to_data())
    except ValidationError as error:
        fault = error.errors()[0]
        name = "/".join(map(str, fault["loc"]))
        cure = {"missing": "Add it.", "extra_forbidden": "Check its spelling."}.get(
            fault["type"], "Correct it."
        )
        raise (root.get(name) or root).error(f"<{name}>: {fault['msg']}. {cure}") from None
    if type_.wheelbase_m < 0.5:
        raise root.error("the nose gear is not ahead of the main gear. Raise <nose-gear-forward-m>.")
    return type_
