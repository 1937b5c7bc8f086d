"""Checks STG files, with their OBJECT_AI property files and the reach of their jetways."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from fgai.authoring.model_files import ModelFiles
from fgai.authoring.reach import Reach
from fgai.behaviours.mechanisms.declaration import Declaration
from fgai.files.definitions import DefinitionReader
from fgai.jetways.jetway import Jetway
from fgai.scenery.objects import Definition
from fgai.sim.object_types import OBJECT_TYPES
from fgai.world.errors import FgaiError, suggestion
from stg_tools.check import Checker, stg_files
from stg_tools.errors import FileError
from stg_tools.stg import OBJECT_AI, Record, Severity, read_stg
from stg_tools.tiles import scenery_root
from stg_tools.xml import read_xml


class Finding(NamedTuple):
    file: str
    line: int
    severity: Severity
    message: str


def check(paths: Iterable[Path], scenery_roots: Sequence[Path], fg_root: Path | None) -> Iterator[Finding]:
    """A file that cannot be read is an error at its line 1, and the others are still checked."""
    checker = Checker([*scenery_roots, *([fg_root] if fg_root else [])])
    objects: dict[Path, _Objects] = {}
    seen: set[str] = set()
    for path in paths:
        try:
            files = stg_files(path)
        except FileError as error:
            yield Finding(str(error.file), 1, "error", error.message)
            continue
        for file in files:
            if os.path.abspath(file) in seen:
                continue
            seen.add(os.path.abspath(file))
            try:
                stg = read_stg(file)
            except FileError as error:
                yield Finding(str(file), 1, "error", error.message)
                continue
            found = [Finding(str(file), *problem[:3]) for problem in checker.check(stg)]
            root, bad = scenery_root(file), {each.line for each in found if each.severity == "error"}
            if root not in objects:
                objects[root] = _Objects([root, *scenery_roots], fg_root)
            for record in stg.records:
                if record.token == OBJECT_AI and record.line not in bad:
                    found += [Finding(str(file), record.line, *f) for f in objects[root].faults(record, file)]
            yield from sorted(found, key=lambda finding: finding.line)


class _Objects:
    """The OBJECT_AI lines of one scenery folder, read as the bridge reads them."""

    def __init__(self, roots: list[Path], fg_root: Path | None) -> None:
        self._warnings: list[FileError] = []
        self._definitions = DefinitionReader(roots, fg_root, self._warnings.append)
        self._reach, self._files = Reach(roots, fg_root), ModelFiles(roots, fg_root)

    def faults(self, record: Record, file: Path) -> Iterator[tuple[Severity, str]]:
        def told(error: FileError) -> str:
            return error.message if error.file == file else str(error)

        try:
            placement = self._definitions.place(record, file)
            kind = OBJECT_TYPES.get(placement.definition.type)
            if kind and isinstance(built := kind(placement), Jetway) and not self._reach.serves(built):
                yield "warning", f'the jetway "{built.name}" reaches no stand: {self._reach.advice(built)}'
            yield from (("warning", message) for message in self._idle_joints(placement.definition))
        except FileError as error:
            yield "error", told(error)
        except FgaiError as error:
            yield "error", f"{record.path}: {error}"
        while self._warnings:
            yield "warning", told(self._warnings.pop(0))

    def _idle_joints(self, definition: Definition) -> Iterator[str]:
        if not isinstance(definition.mechanism, Declaration):
            return
        model, used = Path(definition.animated_model), set[str]()
        for file in (each for each in self._files.needs(model) if each.suffix.lower() == ".xml"):
            with suppress(FileError):
                used |= {(node.text or "").strip().replace("[0]", "") for node in read_xml(file).iter("*")}
        for joint in definition.mechanism.joint:
            if joint.property.replace("[0]", "") not in used:
                cure = suggestion(joint.property, used) or " Animate it there, or correct the name."
                yield f'the joint "{joint.name}" is idle: {model.name} never reads {joint.property}.{cure}'
