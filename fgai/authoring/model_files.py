"""The files that a property file or a model needs: includes, parts and textures."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from fgai.files.resources import PROPERTY_LISTS
from stg_tools.errors import FileError
from stg_tools.files import decode, find_nearby, read_bytes
from stg_tools.xml import read_xml

LIMIT_BYTES = 128_000_000  # of an AC3D file or a texture
LIMIT_TEXTURES = 1000  # different ones in an AC3D file
TEXTURE = re.compile(rb'(?<![^\r\n])[ \t]*texture[ \t]+"([^"\r\n]+)"[^\r\n]*')  # in an AC3D file

_FILE_NAME = re.compile(r"[^\n<>]{1,250}\.[A-Za-z][A-Za-z0-9]{1,4}")


class ModelFiles:
    def __init__(self, scenery_roots: Sequence[Path], fg_root: Path | None) -> None:
        self.fg_root = fg_root
        # The data folder comes first, so that its models are not taken for their copies in Scenery/Models.
        self.roots = [
            Path(os.path.abspath(root)) for root in (fg_root, *scenery_roots, PROPERTY_LISTS) if root
        ]
        self._needs: dict[Path, list[Path]] = {}

    def find(self, name: str, *folders: Path) -> Path | None:
        """The file that a text names, if it names one."""
        if not _FILE_NAME.fullmatch(name):
            return None
        return next(
            filter(None, (find_nearby(folder, name, [*self.roots, folder]) for folder in folders)), None
        )

    def in_data(self, file: Path) -> str | None:
        """Its path in FlightGear's data folder, if every FlightGear has it."""
        if self.fg_root and file.resolve().is_relative_to(self.fg_root.resolve()):
            path = file.resolve().relative_to(self.fg_root.resolve())
            path = Path(*path.parts[1:]) if path.parts[:1] == ("Scenery",) else path  # not all have that
            return path.as_posix() if (self.fg_root / path).exists() else None
        return None

    def needs(self, file: Path) -> list[Path]:
        """The file, and all that it leads to."""
        if file not in self._needs:
            found, waiting = {file: None}, [(file, [file.parent])]
            while waiting:
                with suppress(FileError):  # a damaged file still comes along
                    for each, folders in self._named_in(*waiting.pop(0), first=file):
                        if each not in found:
                            found[each] = None
                            waiting.append((each, folders))
            self._needs[file] = list(found)
        return self._needs[file]

    def texture_folders(self, texture_path: str, model_folder: Path) -> list[Path]:
        """Where a model XML's <texture-path> may lead."""
        return [
            Path(os.path.normpath(base / texture_path))
            for base in (model_folder, *self.roots)
            if texture_path
        ]

    def textures(self, ac: Path, folders: Sequence[Path]) -> dict[bytes, Path | None]:
        """By the names in the AC3D file. One that is not found is tried without its folder."""
        found: dict[bytes, Path | None] = {}
        for raw in (line[1] for line in TEXTURE.finditer(read_bytes(ac, LIMIT_BYTES))):
            if raw in found:
                continue
            if len(found) == LIMIT_TEXTURES:
                raise FileError(ac, None, f"it names more than {LIMIT_TEXTURES:,} textures. Join some.")
            name, places = decode(raw), (*folders, ac.parent)
            found[raw] = self.find(name, *places) or self.find(re.split(r"[/\\]", name)[-1], *places)
        return found

    def _named_in(self, file: Path, textures: list[Path], first: Path) -> Iterator[tuple[Path, list[Path]]]:
        if file.suffix.lower() == ".ac":
            yield from ((each, []) for each in self.textures(file, textures).values() if each)
        elif file.suffix.lower() == ".xml":
            root = read_xml(file)
            textures = self.texture_folders((root.findtext("texture-path") or "").strip(), file.parent)
            for element in root.iter("*"):
                for text in (element.get("include"), element.text):
                    if each := self.find((text or "").strip(), file.parent, *textures, first.parent):
                        yield each, textures
