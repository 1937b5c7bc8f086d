"""Checks STG files, with their OBJECT_AI property files and the reach of their jetways."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from fgai.authoring.model_files import ModelFiles
from fgai.authoring.posing import Model
from fgai.authoring.reach import Reach
from fgai.behaviours.mechanisms.declaration import Declaration
from fgai.files.definitions import DefinitionReader
from fgai.files.resources import PROPERTY_LISTS
from fgai.jetways.jetway import Jetway
from fgai.scenery.objects import Definition, Placement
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
            found += (
                Finding(str(file), line, "warning", text) for line, text in objects[root].idle_jetways()
            )
            yield from sorted(found, key=lambda finding: finding.line)


class _Objects:
    """The OBJECT_AI lines of one scenery folder, read as the bridge reads them."""

    def __init__(self, roots: list[Path], fg_root: Path | None) -> None:
        self._warnings: list[FileError] = []
        self._jetways: dict[int, Placement] = {}  # by line
        self._models: set[str] = set()  # that have been checked
        self._definitions = DefinitionReader(roots, fg_root, self._warnings.append)
        self._reach, self._files = Reach(roots, fg_root), ModelFiles(roots, fg_root)

    def faults(self, record: Record, file: Path) -> Iterator[tuple[Severity, str]]:
        def told(error: FileError) -> str:
            return error.message if error.file == file else str(error)

        try:
            placement = self._definitions.place(record, file)
            kind = OBJECT_TYPES.get(placement.definition.type)
            if kind and isinstance(kind(placement), Jetway):
                self._jetways[record.line] = placement
            yield from (("warning", message) for message in self._unknown_names(placement.definition))
            yield from (("warning", message) for message in self._idle_joints(placement.definition))
        except FileError as error:
            yield "error", told(error)
        except FgaiError as error:
            yield "error", f"{record.path}: {error}"
        while self._warnings:
            yield "warning", told(self._warnings.pop(0))

    def idle_jetways(self) -> Iterator[tuple[int, str]]:
        """Of those that `faults` has seen since the last call."""
        jetways, self._jetways = self._jetways, {}
        for (line, placement), judged in zip(
            jetways.items(), self._reach.judge(list(jetways.values())), strict=True
        ):
            if not judged.fitted.stand:
                name = placement.definition.name
                yield line, f'the jetway "{name}" reaches no stand: {self._reach.advice(judged)}'

    def _unknown_names(self, definition: Definition) -> Iterator[str]:
        """Once for each of the author's models."""
        for name in dict.fromkeys(filter(None, (definition.animated_model, definition.static_model))):
            is_stock = Path(name).is_relative_to(PROPERTY_LISTS) or self._files.in_data(Path(name))
            if name not in self._models and not is_stock and name.lower().endswith(".xml"):
                self._models.add(name)
                with suppress(FileError):
                    for node, names in Model(Path(name), self._files).unknown_names():
                        cure = suggestion(part := str(node.value).strip(), names) or " Name a part so."
                        yield str(
                            node.error(f'the model has no object "{part}", so this does nothing.{cure}')
                        )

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
