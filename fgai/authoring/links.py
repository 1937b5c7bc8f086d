"""Symbolic links, and the junctions that stand in for them on Windows."""

import stat
import sys
from contextlib import suppress
from pathlib import Path


def is_link(path: Path) -> bool:
    with suppress(OSError):
        status = path.lstat()
        junction = getattr(status, "st_reparse_tag", 0) == getattr(stat, "IO_REPARSE_TAG_MOUNT_POINT", None)
        return junction or stat.S_ISLNK(status.st_mode)
    return False


def make_junction(original: Path, path: Path) -> None:
    if sys.platform == "win32":
        import _winapi

        _winapi.CreateJunction(str(original), str(path))


def copy_link(link: Path, path: Path) -> None:
    if link.is_symlink():
        path.symlink_to(link.readlink(), link.is_dir())
    else:
        make_junction(link.resolve(), path)
