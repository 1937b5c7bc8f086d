"""Changes to files: planned first, so that they can be shown, and then made all or not at all."""

import os
from collections.abc import Iterable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path

from stg_tools.errors import FileError
from stg_tools.files import read_bytes, write_atomically

LIMIT_BYTES = 10_000_000  # of a file that is replaced, and so held until all is done


@dataclass(frozen=True)
class Change:
    path: Path
    data: bytes | None = b""  # None removes it; a folder only if it is empty
    folder: bool = False

    @property
    def action(self) -> str:
        return "remove" if self.data is None else "write"


def needed(changes: Iterable[Change]) -> list[Change]:
    """Less those that would change nothing."""
    kept: dict[Path, Change] = {}
    for change in changes:
        if not change.folder:
            is_needed = _content(change.path) != change.data
        elif change.data is None:
            is_needed = change.path.is_dir() and all(
                child in kept and kept[child].data is None for child in change.path.iterdir()
            )
        else:
            is_needed = not change.path.is_dir()
        if is_needed:
            kept[change.path] = change
    return list(kept.values())


def apply(changes: Sequence[Change]) -> None:
    """If one fails, those before it are undone."""
    for change in changes:
        if change.path.is_file() and not os.access(change.path, os.W_OK):
            raise FileError(change.path, None, "the file is read-only. Make it writable, and try again.")
    with ExitStack() as undo:
        for change in changes:
            for parent in reversed(change.path.parents):
                if not parent.exists():
                    undo.callback(_try, Change(parent, None, folder=True))
            before = (b"" if change.path.is_dir() else None) if change.folder else _content(change.path)
            _make(change)
            undo.callback(_try, Change(change.path, before, change.folder))
        undo.pop_all()


def _content(file: Path) -> bytes | None:
    return read_bytes(file, LIMIT_BYTES) if file.is_file() else None


def _make(change: Change) -> None:
    if change.data is None:
        change.path.rmdir() if change.folder else change.path.unlink()
    elif change.folder:
        change.path.mkdir(parents=True, exist_ok=True)
    else:
        write_atomically(change.path, change.data)


def _try(change: Change) -> None:
    with suppress(OSError, FileError):
        _make(change)
