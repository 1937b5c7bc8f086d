"""Replaces a folder whole or not at all: the new one is built beside it, and the two change places.

A run works in a hidden folder of its own. If it is killed, the next run on that folder clears up after it.
"""

import ctypes
import glob
import os
import secrets
import shutil
import stat
import sys
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from fgai.authoring.links import copy_link, is_link
from fgai.world.errors import FgaiError

_DRAFT, _ASIDE, _MARKER = "draft", "aside", "started"
_AT_FDCWD, _RENAME_EXCHANGE = -100, 2


@contextmanager
def replacing(folder: Path, dropped: Collection[Path]) -> Iterator[Path]:
    """Gives a draft that has all the folder's files but the `dropped` ones. Raises FgaiError or OSError.

    Add files to it, but write into none that it has: they are hard links.
    """
    clear_up(folder)
    if os.path.ismount(folder):
        raise FgaiError(f"{folder} is a drive of its own, which cannot be replaced. Give a folder inside it.")
    holds_shell = folder.exists() and folder.samefile(".")
    work = _new_work_path(folder)
    draft = work / _DRAFT
    try:
        draft.mkdir(parents=True)
        (work / _MARKER).touch()
        if folder.exists():
            _carry_over(folder, draft, dropped)
        yield draft
        _put_in_place(work, folder)
        if draft.exists():  # the old folder: something may have been saved there meanwhile
            _carry_over(draft, folder, dropped)
        if holds_shell:  # the old folder is filled and put back, or the user's shell would be left in it
            for child in draft.iterdir():
                _remove(child)
            _carry_over(folder, draft, ())
            _put_in_place(work, folder)
    except OSError as error:
        raise FgaiError(
            f"{folder}: cannot replace it ({error.strerror}). Check the free space, your permissions there "
            "and in the folder above, and that no other program is using it."
        ) from None
    finally:
        with suppress(OSError):
            _discard(work, folder)


def clear_up(folder: Path) -> None:
    """After runs that were killed. One that is still at work fails, and changes nothing."""
    for work in folder.parent.glob(f".{glob.escape(folder.name)}.fgai-{'[0-9a-f]' * 8}"):
        with suppress(FileNotFoundError):
            _discard(work.rename(_new_work_path(folder)), folder)


def _new_work_path(folder: Path) -> Path:
    return folder.with_name(f".{folder.name}.fgai-{secrets.token_hex(4)}")


def _discard(work: Path, folder: Path) -> None:
    if (work / _ASIDE).exists() and (work / _DRAFT).exists():  # stopped between the two renames
        if folder.exists():
            raise FgaiError(f"a run that was killed left {folder} as {work / _ASIDE}. Delete one of the two.")
        (work / _ASIDE).rename(folder)
    with suppress(FileNotFoundError):
        _remove(work)


def _put_in_place(work: Path, folder: Path) -> None:
    """The draft becomes the folder, and the folder the draft."""
    draft, aside = work / _DRAFT, work / _ASIDE
    if not (work / _MARKER).exists():
        raise FgaiError(f"another run of fgai is writing {folder}. Try again when that has ended.")
    if not folder.exists():
        draft.rename(folder)
    elif not _exchange(draft, folder):
        folder.rename(aside)
        draft.rename(folder)
        aside.rename(draft)


def _exchange(one: Path, other: Path) -> bool:
    """In one step, which Linux can do on its own file systems. Python has no call for it."""
    rename = getattr(ctypes.CDLL(None), "renameat2", None) if sys.platform == "linux" else None
    return rename is not None and not rename(_AT_FDCWD, bytes(one), _AT_FDCWD, bytes(other), _RENAME_EXCHANGE)


def _carry_over(source: Path, target: Path, dropped: Collection[Path], below: Path = Path()) -> None:
    """Gives the target what only the source has."""
    for name in (below / child.name for child in (source / below).iterdir()):
        old, new = source / name, target / name
        if name in dropped or is_link(new) or new.is_file():
            continue
        if is_link(old):
            copy_link(old, new)
        elif os.path.ismount(old):
            raise FgaiError(f"{source} cannot be replaced, as {old} is another drive. Give a new folder.")
        elif old.is_dir():
            new.mkdir(exist_ok=True)
            _carry_over(source, target, dropped, name)
        elif not new.exists():
            try:
                new.hardlink_to(old)
            except OSError:  # some drives have no links
                shutil.copy2(old, new)
    shutil.copymode(source / below, target / below)


def _remove(path: Path) -> None:
    """Of a link it removes the link alone. Unlike `shutil.rmtree`, it gets into a read-only folder."""
    if is_link(path) or not path.is_dir():
        return path.unlink()
    path.chmod(stat.S_IRWXU)
    for child in path.iterdir():
        _remove(child)
    path.rmdir()
