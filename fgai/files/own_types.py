"""The types that writers add: beside a mission, in a scenery folder, or in the settings folder."""

from collections import UserDict
from collections.abc import Mapping, Sequence
from itertools import islice
from pathlib import Path

from fgai.files.folders import children
from fgai.files.settings_file import settings_path
from fgai.files.types import read_type
from fgai.world.errors import FgaiError
from fgai.world.types import VehicleType, type_named
from stg_tools.errors import FileError
from stg_tools.files import find_file, read_bytes, write_atomically

MOST_FILES = 1000  # in one folder
LIMIT_COPIED_BYTES = 200_000_000


class OwnTypes(UserDict[str, VehicleType]):
    """What lies in `Types` below some folders, the first before the others and all before the `known`."""

    def __init__(self, known: Mapping[str, VehicleType], folders: Sequence[Path]) -> None:
        super().__init__(known)
        self._faults: dict[str, FileError] = dict(known._faults) if isinstance(known, OwnTypes) else {}
        for folder in reversed(folders):
            files = [each for each in children([folder], "types/*") if each.suffix.lower() == ".xml"]
            for path in files[:MOST_FILES]:
                try:
                    type_ = read_type(path, self)
                except FileError as error:
                    self._faults[path.stem.upper()] = error
                else:
                    own = find_file(path.parent, type_.model) or find_file(folder, type_.model)
                    model = str(own.resolve()) if own else type_.model
                    self[type_.name.upper()] = type_.model_copy(update={"model": model})

    def named(self, name: str) -> VehicleType:
        """A file with a fault matters only to whoever asks for its type. Raises FgaiError."""
        if fault := self._faults.get(name.upper()):
            raise FgaiError(f'the type "{name}" cannot be read: {fault}')
        try:
            return type_named(self, name)
        except FgaiError as error:
            unread = [f"A file of types cannot be read: {each}" for each in self._faults.values()]
            raise FgaiError(" ".join([str(error), *unread[:1]])) from None


def installed_types(known: Mapping[str, VehicleType], scenery: Sequence[Path]) -> OwnTypes:
    return OwnTypes(known, [*scenery, settings_path().parent])


def copy_own_types(source: Path, to: Path) -> None:
    """The `Types` below one folder, with the models that lie there. What the other has already stays."""
    for folder in children([source], "types"):
        target = next(iter(children([to], "types")), to / folder.name)
        for file in islice(filter(Path.is_file, folder.rglob("*")), MOST_FILES):
            if not (copy := target / file.relative_to(folder)).exists():
                write_atomically(copy, read_bytes(file, LIMIT_COPIED_BYTES))


def may_run_code(type_: VehicleType, installed: Mapping[str, VehicleType]) -> bool:
    """A model in XML may hold Nasal. Those of FlightGear and of the installed types are trusted."""
    path = Path(type_.model)
    is_elsewhere = path.anchor or ".." in type_.model or ":" in type_.model or type_.model.startswith("\\")
    is_known = any(each.model == type_.model for each in installed.values())
    return bool(is_elsewhere) and path.suffix.lower() != ".ac" and not is_known
