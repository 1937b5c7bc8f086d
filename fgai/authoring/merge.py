"""Plans how to bring one set of AI objects into another."""

import itertools
import os
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from fgai.authoring.compare import Difference, compare
from fgai.authoring.model_files import LIMIT_BYTES
from fgai.authoring.object_set import AiObject, ObjectSet, chosen_names
from fgai.world.errors import FgaiError
from stg_tools import edit
from stg_tools.files import find_file, read_bytes
from stg_tools.stg import format_object_ai
from stg_tools.tiles import tile_index, tile_path

Side = Literal["ours", "theirs"]


@dataclass
class MergeStep:
    difference: Difference
    action: Literal["taken", "kept", "conflict"]
    reason: str = ""


@dataclass
class Merge:
    steps: list[MergeStep] = field(default_factory=list)
    changes: list[edit.Change] = field(default_factory=list)  # none while there is a conflict


def merge(
    ours: ObjectSet,
    theirs: ObjectSet,
    base: ObjectSet | None = None,
    only: Sequence[str] = (),
    prefer: Side | None = None,
    remove: bool = False,
) -> Merge:
    """`base` is what both began from. Without it, an object that differs is a conflict."""
    names = chosen_names(only, [*ours.objects, *theirs.objects])
    edited = {} if base is None else {each: _edits(base, each) for each in (ours, theirs)}
    steps = []
    for difference in compare(ours, theirs):
        if difference.kind != "same" and difference.names & names:
            step = _decide(difference, edited.get(ours), edited.get(theirs), remove)
            if step.action == "conflict" and prefer:
                step.action = "taken" if prefer == "theirs" else "kept"
            if step.action == "taken" and not difference.new and theirs.faults:
                step.action, step.reason = "kept", "the other set has faults, which may hide it"
            steps.append(step)
    changes = _Writer(ours, theirs, prefer).plan([step for step in steps if step.action == "taken"])
    return Merge(steps, [] if any(step.action == "conflict" for step in steps) else changes)


def _edits(base: ObjectSet, side: ObjectSet) -> dict[AiObject, Difference]:
    return {each.new: each for each in compare(base, side) if each.new}


def _decide(
    difference: Difference,
    our_edits: dict[AiObject, Difference] | None,
    their_edits: dict[AiObject, Difference] | None,
    remove: bool,
) -> MergeStep:
    old, new = difference.old, difference.new
    if our_edits is None or their_edits is None:
        if old and new:
            return MergeStep(difference, "conflict", "the two differ")
        return (
            MergeStep(difference, "taken")
            if new or remove
            else MergeStep(difference, "kept", "--remove takes it away")
        )
    our, their = our_edits[old].kind if old else "", their_edits[new].kind if new else ""
    if our == "same" or (not old and their == "added"):
        return MergeStep(difference, "taken")
    if their == "same" or (not new and our == "added"):
        return MergeStep(difference, "kept", f"only ours has been {our or 'removed'}")
    return MergeStep(
        difference, "conflict", f"ours has been {our or 'removed'}, and theirs {their or 'removed'}"
    )


class _Writer:
    def __init__(self, ours: ObjectSet, theirs: ObjectSet, prefer: Side | None) -> None:
        self._ours, self._theirs, self._prefer = ours, theirs, prefer
        self._files: dict[Path, bytes] = {}
        self._users: dict[Path, set[AiObject]] = defaultdict(set)
        for item in ours.objects:
            for file in _needs(item, ours):
                self._users[file].add(item)

    def plan(self, steps: list[MergeStep]) -> list[edit.Change]:
        """Files come before the lines that name them. A step with a file in its way becomes a conflict."""
        leaving = {step.difference.old for step in steps}
        replaced: dict[Path, dict[int, str | None]] = defaultdict(dict)
        added: dict[Path, list[str]] = defaultdict(list)
        for step in steps:
            old, new, line = step.difference.old, step.difference.new, None
            if new:
                stg = self._stg_for(new, old)
                if (name := self._bring(new, stg.parent, leaving, step)) is None:
                    continue
                record, bare = new.record, old.is_bare if old else new.is_bare
                numbers = (record.lon, record.lat, record.elev, record.heading, record.pitch, record.roll)
                lon, lat, elev, heading, pitch, roll = (number or 0.0 for number in numbers)
                line = format_object_ai(name, lon, lat, elev, heading, pitch, roll, bare)
                if not old or old.stg != stg:
                    added[stg].append(line)
                    line = None
            if old:
                replaced[old.stg][old.record.line] = line
        changes = [edit.put(file, data) for file, data in self._files.items()]
        changes += [
            edit.rewrite(stg, replaced[stg], added[stg]) for stg in dict.fromkeys([*added, *replaced])
        ]
        return [change for change in changes if change.before != change.after]

    def _stg_for(self, new: AiObject, old: AiObject | None) -> Path:
        ours, tile = self._ours, tile_index(*new.placement.pose.position)
        if ours.path.is_file():
            if ours.path.parent != ours.root and ours.path.stem != str(tile):
                raise FgaiError(
                    f'"{new.name}" belongs in another tile. Merge into {ours.root}, not one file.'
                )
            return ours.path
        if old and tile_index(*old.placement.pose.position) == tile:
            return old.stg
        return tile_path(ours.root, "Objects", tile)

    def _bring(
        self, new: AiObject, folder: Path, leaving: set[AiObject | None], step: MergeStep
    ) -> str | None:
        """Plans its files, and gives the property file's name for the line; None if one is in the way."""
        name, files = (new.record.path or "").replace("\\", "/"), {}
        for file in _needs(new, self._theirs):
            if not self._theirs.owns(file):
                continue
            target, data = self._target(file, new, folder), read_bytes(file, LIMIT_BYTES)
            users = self._users.get(target, set())
            if self._is_other(target, data) and (target in self._files or not users or users - leaving):
                if file == new.property_file:
                    others = (target.with_stem(f"{target.stem}-{count}") for count in itertools.count(2))
                    target = next(other for other in others if not self._is_other(other, data))
                elif self._prefer != "theirs":
                    step.action = "kept" if self._prefer else "conflict"
                    step.reason = f"{target} differs, and other objects may use it"
                    return None
            if file == new.property_file and (target.is_relative_to(folder) or name.startswith("../")):
                name = Path(os.path.relpath(target, folder)).as_posix()
            elif file == new.property_file:
                name = target.relative_to(self._ours.root).as_posix()
            files[target] = data
        for target in files:
            real = Path(os.path.realpath(self._ours.root), target.parent.relative_to(self._ours.root))
            if Path(os.path.realpath(target.parent)) != real and self._content(target) != files[target]:
                raise edit.NotOursError(target, None, "its folder is a link to one that must stay as it is.")
        self._files |= files
        return name

    def _target(self, file: Path, new: AiObject, folder: Path) -> Path:
        """What lies beside its STG file goes beside ours, and the rest keeps its place in the scenery."""
        if file.is_relative_to(new.stg.parent):
            target = folder / file.relative_to(new.stg.parent)
        else:
            target = self._ours.root / file.relative_to(self._theirs.root)
        return find_file(self._ours.root, target.relative_to(self._ours.root).as_posix()) or target

    def _is_other(self, target: Path, data: bytes) -> bool:
        return self._content(target) not in (None, data)

    def _content(self, target: Path) -> bytes | None:
        if target in self._files:
            return self._files[target]
        return read_bytes(target, LIMIT_BYTES) if os.path.lexists(target) else None


def _needs(item: AiObject, within: ObjectSet) -> list[Path]:
    definition = item.placement.definition
    firsts = (
        item.property_file,
        *map(Path, filter(None, (definition.animated_model, definition.static_model))),
    )
    return list(dict.fromkeys(file for first in firsts for file in within.files.needs(first)))
