"""The OBJECT_AI objects of a scenery folder or an STG file."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from fgai.authoring.model_files import ModelFiles
from fgai.files.definitions import DefinitionReader
from fgai.scenery.objects import Placement, SceneryObject
from fgai.sim.object_types import OBJECT_TYPES
from fgai.world.errors import FgaiError, suggestion
from stg_tools.check import stg_files
from stg_tools.errors import FileError
from stg_tools.files import find_nearby, read_bytes
from stg_tools.stg import LIMIT_BYTES, OBJECT_AI, Record, mentions_object_ai, parse_stg
from stg_tools.tiles import scenery_root


@dataclass(frozen=True, eq=False)
class AiObject:
    stg: Path
    record: Record
    is_bare: bool  # its line has no #!
    property_file: Path
    built: SceneryObject

    @property
    def placement(self) -> Placement:
        return self.built.placement

    @property
    def name(self) -> str:
        return self.placement.definition.name

    @property
    def source(self) -> str:
        return f"{self.stg}:{self.record.line}"


class ObjectSet:
    def __init__(self, path: Path, scenery_roots: Sequence[Path], fg_root: Path | None) -> None:
        """Raises FileError for a bad path. An object with a fault is left out, and is in `faults`."""
        self.path = path = Path(os.path.abspath(path))
        if not path.exists():
            raise FileError(path, None, "there is no such file or folder. Check the path.")
        is_empty = path.is_dir() and not any(path.iterdir())
        stgs = [] if is_empty else stg_files(path)
        roots = list(dict.fromkeys(map(scenery_root, stgs))) or [path]
        self.root = roots[0]
        if len(roots) > 1:
            raise FileError(path, None, f"it holds several scenery folders. Name one, such as {self.root}.")
        self.files = ModelFiles([self.root, *scenery_roots], fg_root)
        self.objects: list[AiObject] = []
        self.faults: list[str] = []
        self._definitions = DefinitionReader([self.root, *scenery_roots], fg_root)
        for stg in stgs:
            try:
                self._read(stg)
            except FileError as error:
                self.faults.append(str(error))

    def owns(self, file: Path) -> bool:
        """Not if the file is FlightGear's or fgai's, or is linked from another scenery folder."""
        real = file.resolve()
        others = (root.resolve() for root in self.files.roots if not self.root.is_relative_to(root))
        return file.is_relative_to(self.root) and not any(map(real.is_relative_to, others))

    def _read(self, file: Path) -> None:
        if not mentions_object_ai(data := read_bytes(file, LIMIT_BYTES)):
            return
        stg = parse_stg(data, file)
        errors = (each for each in stg.problems if each.token == OBJECT_AI and each.severity == "error")
        self.faults += [f"{file}:{each.line}: {each.message}" for each in errors]
        for record in (each for each in stg.records if each.token == OBJECT_AI):
            try:
                placement = self._definitions.place(record, file)
                built = OBJECT_TYPES.get(placement.definition.type, SceneryObject)(placement)
            except (FileError, FgaiError) as error:
                place = f"{file}:{record.line}: "
                self.faults.append(place + str(error).removeprefix(place))
                continue
            property_file = find_nearby(file.parent, record.path or "", [file.parent, *self.files.roots])
            assert property_file
            is_bare = b"#!" not in stg.lines[record.line - 1].replace(b"\0", b"")
            self.objects.append(AiObject(file, record, is_bare, property_file, built))


def chosen_names(only: Sequence[str], objects: Sequence[AiObject]) -> set[str]:
    """In lower case; all names if `only` is empty. Raises FgaiError for a name that no object has."""
    known = {each.name.casefold() for each in objects}
    for name in only:
        if name.strip().casefold() not in known:
            raise FgaiError(
                f'no object is named "{name}".{suggestion(name, (each.name for each in objects))}'
            )
    return {name.strip().casefold() for name in only} or known
