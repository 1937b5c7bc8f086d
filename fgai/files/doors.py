"""The user's own doors: a PropertyList for each aircraft, in the user's configuration folder."""

from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from platformdirs import user_config_path
from pydantic import ValidationError

from fgai.jetways.user.airframe import fault_of
from fgai.jetways.user.facts import MAX_DOORS
from fgai.world.errors import FgaiError
from fgai.world.schema import explain
from fgai.world.types import BodyPoint
from stg_tools.errors import FileError
from stg_tools.files import find_file, write_atomically
from stg_tools.property_list import Node, read_property_list, write_property_list

_FIELDS = ("forward-m", "right-m", "up-m")


class DoorFiles:
    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or user_config_path("fgai", appauthor=False) / "doors"

    def load(self, aircraft: str) -> Sequence[BodyPoint]:
        if not (path := self._path(aircraft)).exists():
            return ()
        try:
            root = read_property_list(path)
            for node in root.children:
                if node.name != "door":
                    raise node.error(f"<{node.name}> is not known. Put each door in a <door>.")
            if not 0 < len(root.children) <= MAX_DOORS:
                raise root.error(f"it should have 1 to {MAX_DOORS} of <door>. Mend it or delete it.")
            return [_door(node) for node in root.children]
        except FileError as error:
            raise FgaiError(str(error)) from None

    def save(self, aircraft: str, doors: Sequence[BodyPoint]) -> None:
        """With no doors, the file goes."""
        path = self._path(aircraft)
        rows = [
            {name: round(value, 3) for name, value in it.model_dump(by_alias=True).items()} for it in doors
        ]
        try:
            if rows:
                write_atomically(path, write_property_list({"door": rows}))
            else:
                path.unlink(missing_ok=True)
        except FileError as error:
            raise FgaiError(str(error)) from None
        except OSError as error:
            raise FgaiError(f"{path}: cannot delete it ({error.strerror}). Check its permissions.") from None

    def _path(self, aircraft: str) -> Path:
        name = quote(aircraft, safe="", errors="replace")[:200] + ".xml"
        return find_file(self.folder, name) or self.folder / name


def _door(node: Node) -> BodyPoint:
    try:
        door = BodyPoint.model_validate(node.to_data() or {})
    except ValidationError as error:
        place = error.errors()[0]["loc"]
        raise ((place and node.get(str(place[0]))) or node).error(explain(error)) from None
    for name in _FIELDS:
        if node.get(name) is None:
            raise node.error(f"<{name}> is missing. Add it.")
    if fault := fault_of(door):
        raise (node.get(fault.split()[0]) or node).error(f"{fault}.")
    return door
