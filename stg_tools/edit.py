"""Adds, moves or removes one record, and leaves every other byte alone. Each function only plans."""

import codecs
import contextlib
import math
import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from stg_tools.errors import FileError
from stg_tools.files import decode_exactly, find_file, is_absolute, read_bytes, write_atomically
from stg_tools.stg import (
    JOINED,
    LIMIT_BYTES,
    NAMES_NO_FILE,
    OBJECT_AI,
    WRAPPED,
    Record,
    format_object_ai,
    parse_stg,
    word_count,
)
from stg_tools.tiles import is_tile_folder, scenery_root, tile_folder, tile_index, tile_of_file, tile_path

ADDABLE = (
    *(OBJECT_AI, "OBJECT_STATIC", "OBJECT_SHARED", "OBJECT_SIGN"),
    *("OBJECT_STATIC_AGL", "OBJECT_SHARED_AGL", "OBJECT_SIGN_AGL"),
)


class NotOursError(FileError):
    """The file belongs to TerraSync, or lies behind a link. An overlay can hold the edit."""


@dataclass(frozen=True)
class Change:
    """One line of one file. `old` is None for a line that is added, and `new` for one that is removed."""

    file: Path
    line: int
    old: str | None
    new: str | None
    before: bytes | None  # the whole file; None if there is none yet
    after: bytes


def add(
    scenery: Path,
    token: str,
    path: str,
    lon: float,
    lat: float,
    elev: float,
    heading: float = 0.0,
    pitch: float = 0.0,
    roll: float = 0.0,
    bare: bool = False,
) -> list[Change]:
    """A new last line for the tile's file in `Objects`. Raises ValueError for what no line can hold."""
    if token not in ADDABLE:
        raise ValueError(f'"{token}" cannot be added. Use one of {", ".join(ADDABLE)}.')
    if token in NAMES_NO_FILE and (pitch or roll):
        raise ValueError("a sign has no pitch or roll. Leave them out.")
    if token not in NAMES_NO_FILE and is_absolute(path):
        raise ValueError(
            f'"{path}" is an absolute path. Put the file in the scenery, and name it from there.'
        )
    text = format_object_ai(path, lon, lat, elev, heading, pitch, roll, bare)
    if token != OBJECT_AI:
        _, name, _, numbers = text.split(" ", 3)
        text = f"{token} {name} {numbers}"
    _require_sound(text)
    return [_Text(tile_path(scenery, "Objects", tile_index(lat, lon)), may_be_new=True).append(text)]


def remove(file: Path, line: int) -> list[Change]:
    text = _Text(file)
    faults = [problem for problem in text.stg.problems if problem.line == line and problem.token]
    if any(fault.message == JOINED for fault in faults):
        raise FileError(file, line, JOINED)
    if not faults:  # a line too broken to give a record can still be removed
        text.record(line)
    return [text.replace(line, None)]


def move(
    file: Path,
    line: int,
    lon: float | None = None,
    lat: float | None = None,
    elev: float | None = None,
    heading: float | None = None,
) -> list[Change]:
    """Rewrites the numbers that are given. With a new place, the line goes to that tile's file."""
    text = _Text(file)
    record = text.record(line)
    if record.lat is None or record.lon is None or (heading is not None and record.heading is None):
        raise FileError(file, line, f"{record.token} has no such numbers to change. Name another line.")
    if any(problem[:3] == (line + 1, "error", WRAPPED) for problem in text.stg.problems):
        raise FileError(file, line, "the record goes on in the next line. Join the two first.")
    for problem in text.stg.problems:
        if problem[:2] == (line, "error") and abs(record.lat) <= 90 and abs(record.lon) <= 180:
            raise FileError(file, line, f"{problem.message} Then move it.")

    old = text.line(line)
    parts = re.fullmatch(r"(?s)(\s*(?:#!)?\s*)([^#]*[^#\s])(.*)", old)
    assert parts  # the line has a record
    pieces = re.split(r"(\s+)", parts[2])  # words, and the spaces between them
    first = 2 + (record.flags is not None) if record.token == OBJECT_AI else 1 + word_count(record.token)
    for at, (number, digits) in enumerate([(lon, 8), (lat, 8), (elev, 4), (heading, 4)], first):
        if number is not None:
            if not math.isfinite(number):
                raise ValueError("an STG line takes finite numbers only.")
            pieces += [" ", "0"] * (at - len(pieces) // 2)
            pieces[2 * at] = f"{number:.8f}" if digits == 8 else str(round(float(number), digits))
    moved = _require_sound("".join(pieces))
    target = file if lon is None and lat is None else _file_for(file, moved)
    if target == file:
        return [text.replace(line, parts[1] + "".join(pieces) + parts[3])]
    if record.token not in NAMES_NO_FILE and not record.token.startswith("OBJECT_SHARED"):
        at = 4 if record.token == "OBJECT_INSTANCED" else 2
        pieces[at] = _point_back(pieces[at], file, target)
    new = parts[1] + "".join(pieces) + parts[3]
    return [_Text(target, may_be_new=True).append(new), text.replace(line, None)]


def rewrite(file: Path, replaced: Mapping[int, str | None], added: Sequence[str]) -> Change:
    """Several edits to one STG file, as a change at line 0. `replaced` is by line, and None removes one."""
    return _Text(file, may_be_new=True).rewrite(replaced, added)


def put(file: Path, data: bytes) -> Change:
    """A whole file of any kind, as a change at line 0."""
    return Change(file, 0, None, None, _read(file, may_be_new=True), data)


def check_writable(file: Path) -> None:
    """Raises NotOursError. A link at the file itself is no obstacle: it is replaced, not followed."""
    folder, root = Path(os.path.abspath(file)).parent, scenery_root(file)
    real = Path(os.path.realpath(folder))
    for above in (folder, *folder.parents, real, *real.parents):
        if os.path.exists(above / ".dirindex"):
            raise NotOursError(file, None, f"{above} belongs to TerraSync, which would undo the edit.")
    if real != Path(os.path.realpath(root), folder.relative_to(root)):
        raise NotOursError(file, None, f"its folder is a link to {real}, which must stay as it is.")


def apply(changes: list[Change]) -> None:
    """Writes in order, so a move that is cut off leaves its object twice. One that fails is undone."""
    for change in changes:
        check_writable(change.file)
    done: list[Change] = []
    try:
        for change in changes:
            if _read(change.file, may_be_new=True) != change.before:
                raise FileError(change.file, None, "the file has changed meanwhile. Try again.")
            write_atomically(change.file, change.after)
            done.append(change)
    except FileError:
        for change in done:
            with contextlib.suppress(OSError, FileError):
                if change.before is None:
                    change.file.unlink()
                else:
                    write_atomically(change.file, change.before)
        raise


def _read(file: Path, may_be_new: bool) -> bytes | None:
    return None if may_be_new and not os.path.lexists(file) else read_bytes(file, LIMIT_BYTES)


class _Text:
    """A file as lines of text that encode back to the same bytes."""

    def __init__(self, file: Path, may_be_new: bool = False) -> None:
        self._before = _read(file, may_be_new)
        data = self._before or b""
        self.stg = parse_stg(data, file)
        # A byte order mark and DOS's end-of-file mark belong to the file, not to a line.
        _, self._codec, self._head = saved = decode_exactly(data)
        if self._head not in (b"", codecs.BOM_UTF8) and not saved.is_wide:
            raise FileError(file, None, "its UTF-16 text is damaged. Save it as UTF-8.")
        raw = [line if at else line.removeprefix(self._head) for at, line in enumerate(self.stg.lines)]
        *lines, last = [line.decode(self._codec) for line in raw] or [""]
        self._tail = last[len(last.rstrip("\x1a")) :]
        self._lines = [line for line in (*lines, last.removesuffix(self._tail)) if line]

    def record(self, line: int) -> Record:
        for record in self.stg.records:
            if record.line == line:
                return record
        causes = (each.message for each in self.stg.problems if each[:2] == (line, "error"))
        raise FileError(self.stg.path, line, next(causes, "this line holds no record. See `fgai stg list`."))

    def line(self, number: int) -> str:
        return self._lines[number - 1].rstrip("\r\n")

    def replace(self, number: int, new: str | None) -> Change:
        return self._change(number, self.line(number), new, self._edited({number: new}, []))

    def append(self, new: str) -> Change:
        return self._change(len(self._lines) + 1, None, new, self._edited({}, [new]))

    def rewrite(self, replaced: Mapping[int, str | None], added: Sequence[str]) -> Change:
        """A line that is replaced keeps its comment."""
        lines = {}
        for number, new in replaced.items():
            comment = re.search(r"[^\s#!](\s*#.*)", self.line(number))
            lines[number] = new and new + (comment[1] if comment else "")
        return self._change(0, None, None, self._edited(lines, added))

    def _edited(self, replaced: Mapping[int, str | None], added: Sequence[str]) -> list[str]:
        lines = list(self._lines)
        ends = (line[len(line.rstrip("\r\n")) :] for line in lines)
        end = next(filter(None, ends), "\n")[-2:]
        for number, new in replaced.items():
            lines[number - 1] = "" if new is None else new + lines[number - 1][len(self.line(number)) :]
        if added and lines and lines[-1] and not lines[-1].endswith(end[-1]):
            lines[-1] += end
        return [*lines, *(new + end for new in added)]

    def _change(self, number: int, old: str | None, new: str | None, lines: list[str]) -> Change:
        try:
            after = self._head + "".join([*lines, self._tail]).encode(self._codec)
        except UnicodeError:
            raise FileError(self.stg.path, None, "the line does not suit its encoding. Use UTF-8.") from None
        return Change(self.stg.path, number, old, new, self._before, after)


def _require_sound(text: str) -> Record:
    stg = parse_stg(text.encode(errors="replace"), "")
    for problem in stg.problems:
        if problem.severity == "error":
            raise ValueError(problem.message)
    return stg.records[0]


def _file_for(file: Path, record: Record) -> Path:
    """The tile's file in the same layer. Files that lie loose stay in their folder."""
    tile = tile_index(record.lat or 0.0, record.lon or 0.0)
    if tile_of_file(file) in (None, tile):
        return file
    folder = Path(os.path.abspath(file)).parent
    outer, inner = tile_folder(tile).split("/")
    if folder.name == inner or not is_tile_folder(folder):
        return file.with_name(f"{tile}.stg")
    above = folder.parent.with_name(outer) if is_tile_folder(folder.parent) else folder.parent
    return above / inner / f"{tile}.stg"


def _point_back(name: str, source: Path, target: Path) -> str:
    """A model stays where it is, with its textures, since other lines may use it too."""
    old, new = (Path(os.path.abspath(file)).parent for file in (source, target))
    root, named = scenery_root(source), Path(os.path.normpath(old / name.replace("\\", "/")))
    if old == new or is_absolute(name) or not named.is_relative_to(root):
        return name
    inside = named.relative_to(root).as_posix()
    if not (find_file(root, inside) or find_file(root, inside + ".gz")):
        return name  # it is looked up in the scenery folders
    return Path(os.path.relpath(named, new)).as_posix()
