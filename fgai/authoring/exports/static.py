"""Exports objects as plain OBJECT_STATIC and OBJECT_SHARED lines."""

import hashlib
import posixpath
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from fgai.authoring.exports.still_model import StillModel, far_model, rest_values
from fgai.authoring.folder import Plan
from fgai.authoring.model_files import LIMIT_BYTES, TEXTURE, ModelFiles
from fgai.authoring.object_set import AiObject, ObjectSet
from fgai.authoring.overlay import Overlay, read_tile
from fgai.world.entity import Value
from fgai.world.errors import FgaiError
from stg_tools.files import read_bytes
from stg_tools.stg import format_object_ai
from stg_tools.tiles import tile_index, tile_of_file, tile_path

MODELS = "fgai-static"  # a folder beside the STG file
MOST_LEVELS = 10  # of parts within parts


def plain_name(text: str) -> str:
    """For a file that an STG line or SceneryWeb must name."""
    return re.sub(r"[^A-Za-z0-9_-]+", "_", text).strip("_")[:60] or "model"


class StaticExport:
    def __init__(self, source: ObjectSet) -> None:
        self._source = source
        self._lines: dict[AiObject, tuple[str, str]] = {}  # its STG file in the export, and its line
        self._models: dict[str, bytes] = {}
        self.notes: list[str] = []

    def add(self, item: AiObject) -> bool:
        record, (lat, lon) = item.record, item.placement.pose.position
        if item.stg.parent == self._source.root:
            stg = tile_path(Path(), "Objects", tile_index(lat, lon)).as_posix()
        else:
            stg = item.stg.relative_to(self._source.root).as_posix()
        model = _ModelCopy(self._source.files, rest_values(item))
        name = model.name_of(far_model(item))
        token, path = (
            ("OBJECT_STATIC", f"{MODELS}/{name}") if name in model.written else ("OBJECT_SHARED", name)
        )
        try:
            line = format_object_ai(path, lon, lat, record.elev or 0, record.heading or 0, record.pitch or 0)
        except ValueError as error:
            raise FgaiError(str(error)) from None
        self._lines[item] = stg, f"{token} {path} {line.split(' ', 3)[3]}"
        folder = f"{posixpath.dirname(stg)}/{MODELS}"
        self._models |= {f"{folder}/{name}": data for name, data in model.written.items()}
        return True

    def plan(self) -> Plan:
        """A tile whose terrain the source has may hide static jetways, so its export must do the same."""
        overlay, whole = Overlay(), set()
        new_lines = {(item.stg, item.record.line): line for item, (_, line) in self._lines.items()}
        for tile in sorted({tile_of_file(item.stg) or 0 for item in self._lines}):
            files = read_tile([self._source.root], tile)
            if any(record.token == "OBJECT_BASE" for file in files for record in file.stg.records):
                overlay.add_tile(files, new_lines)
                whole |= {file.stg.path for file in files}
        for item, (stg, line) in self._lines.items():
            if item.stg not in whole:
                overlay.add_line(stg, line)
        self.notes.append("Put the folder first in --fg-scenery. With the add-on, use the source instead.")
        if whole:
            self.notes.append(
                "It links to its tiles' terrain and other models. To pack it, follow the links, but leave "
                "out Models: that is large, and TerraSync brings it."
            )
        return {**overlay.plan, **self._models}


class _ModelCopy:
    """The files of one object's model, with `values` for the properties that it reads."""

    def __init__(self, files: ModelFiles, values: Mapping[str, Value]) -> None:
        self._files, self._values = files, values
        self.written: dict[str, bytes] = {}
        self._names: dict[tuple[Path, ...], str] = {}  # by a part's file and its texture folders

    def name_of(self, file: Path, textures: Sequence[Path] = (), level: int = 0) -> str:
        """Its path in FlightGear's data, or its name in `written`."""
        if (key := (file, *textures)) not in self._names:
            self._names[key] = self._copy(file, textures, level)
        return self._names[key]

    def _copy(self, file: Path, textures: Sequence[Path], level: int) -> str:
        in_data = self._files.in_data(file)
        if file.suffix.lower() == ".xml":
            if level > MOST_LEVELS:
                raise FgaiError(
                    f"{file} holds itself as a part, or parts are nested more than {MOST_LEVELS} deep. "
                    "Correct its <path>."
                )
            still = StillModel(file, self._values, self._files)
            if in_data and not still.is_changed:
                return in_data
            # A shape that stays in the data folder may have its textures elsewhere there.
            folders = filter(
                None, (self._files.in_data(each) for each in still.texture_folders if each.is_dir())
            )
            data = still.write(
                lambda part: self.name_of(part, still.texture_folders, level + 1),
                next(folders, "") if still.shape and self._files.in_data(still.shape) else "",
            )
        elif in_data:
            return in_data
        else:
            data = read_bytes(file, LIMIT_BYTES)
            if file.suffix.lower() == ".ac":
                found = self._files.textures(file, textures)
                names = {
                    raw: self._store(each, read_bytes(each, LIMIT_BYTES))
                    for raw, each in found.items()
                    if each
                }
                data = TEXTURE.sub(
                    lambda line: f'texture "{names[line[1]]}"'.encode() if line[1] in names else line[0], data
                )
        return self._store(file, data)

    def _store(self, file: Path, data: bytes) -> str:
        """Named after its content too, so that objects share what is alike and nothing else."""
        name = f"{plain_name(file.stem)}-{hashlib.sha256(data).hexdigest()[:8]}{file.suffix.lower()}"
        self.written[name] = data
        return name
