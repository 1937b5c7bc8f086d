"""Tells cheaply whether files have changed."""

import os
from pathlib import Path

Stamp = tuple[int, int] | None


def stamp(path: Path | str) -> Stamp:
    """A file's or folder's time of change and size, or None if it is not there."""
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size


class Stamps:
    """Call it with each file and folder that a result depends on, before that is read."""

    def __init__(self) -> None:
        self._stamps: dict[str, Stamp] = {}

    def __call__(self, path: Path) -> None:
        if (name := str(path)) not in self._stamps:
            self._stamps[name] = stamp(name)

    def have_changed(self) -> bool:
        return any(stamp(name) != before for name, before in self._stamps.items())
