"""Lists what lies below folders, in any letter case."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from stg_tools.files import Watcher


def children(folders: Iterable[Path], pattern: str, watch: Watcher | None = None) -> list[Path]:
    """`pattern` is lower-case names and `*`, joined by slashes. Hidden and unreadable ones are skipped."""
    found = list(folders)
    for name in pattern.split("/"):
        parents, found = found, []
        for parent in parents:
            if watch:
                watch(parent)
            with suppress(OSError):
                visible = (path for path in parent.iterdir() if not path.name.startswith("."))
                found += sorted(path for path in visible if name in ("*", path.name.lower()))
    return found
