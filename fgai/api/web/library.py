"""The mission files that the editor may touch: those in one folder, and those given on the command line."""

import hashlib
import os
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

from fgai.files.documents import LIMIT_JSON_BYTES, Document
from fgai.files.folders import children
from fgai.files.mission_edits import write_edited
from fgai.files.missions import CheckedMission, save_mission
from fgai.routes.mission import PLURALS
from fgai.world.errors import FgaiError
from stg_tools.errors import FileError
from stg_tools.files import read_bytes

_FILE_NAME = re.compile(
    r'(?!(?:con|prn|aux|nul|com\d|lpt\d)\.)[^.\s\\/:*?"<>|\x00-\x1f][^\\/:*?"<>|\x00-\x1f]{0,99}\.(?:xml|json)',
    re.IGNORECASE,
)


def missions_folder() -> Path:
    return Path(os.environ.get("FGAI_MISSIONS") or user_data_path("fgai", appauthor=False) / "missions")


class Library:
    """A file in the folder goes by its name, and a given one by its whole path."""

    def __init__(self, folder: Path, given: Sequence[Path]) -> None:
        self.folder = folder.resolve()
        self._given = {str(path.resolve()): path.resolve() for path in given}

    def names(self) -> list[str]:
        files = (path for path in children([self.folder], "*") if path.is_file() and not path.is_symlink())
        own = (path for path in files if _FILE_NAME.fullmatch(path.name) and str(path) not in self._given)
        return [*self._given, *(path.name for path in own if _is_mission(path))]

    def path(self, name: str) -> Path:
        if name in self._given:
            return self._given[name]
        if not _FILE_NAME.fullmatch(name) or (self.folder / name).is_symlink():
            raise FgaiError(
                f'"{name[:200]}" is not a file of {self.folder}. '
                'Give a name that ends in .xml or .json, with none of \\ / : * ? " < > |'
            )
        return self.folder / name

    def stamp(self, name: str) -> str | None:
        """It changes with the file's content."""
        path = self.path(name)
        return hashlib.sha256(read_bytes(path, LIMIT_JSON_BYTES)).hexdigest() if path.exists() else None

    def save(self, checked: CheckedMission, name: str, original: str | None = None) -> list[str]:
        """Gives what it could not keep of the file that the mission was opened from."""
        source, notes = self.path(original) if original else None, list[str]()
        save_mission(
            checked, self.path(name), lambda path, data: notes.extend(write_edited(source, path, data))
        )
        return notes


def _is_mission(path: Path) -> bool:
    with suppress(FileError):
        data = Document(path, PLURALS).data
        return isinstance(data, dict) and not {"group", "groups"}.isdisjoint(data)
    return False
