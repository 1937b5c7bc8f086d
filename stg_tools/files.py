"""Reading, finding and writing files as people save them."""

import contextlib
import json
import logging
import os
import posixpath
import secrets
import stat
from collections.abc import Callable
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from stg_tools.errors import FileError

logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())  # it warns of every empty file

# Told of each file and folder that a result depends on, just before it is looked at.
Watcher = Callable[[Path], object]


def read_bytes(path: Path | str, limit_bytes: int) -> bytes:
    try:
        status = os.stat(path)
        if not stat.S_ISREG(status.st_mode):  # opening a pipe would wait for ever
            raise FileError(path, None, "this is not a file. Name a file, not a folder or a device.")
        if status.st_size > limit_bytes:
            raise FileError(path, None, f"the file is over the limit of {limit_bytes:,} bytes. Split it.")
        return Path(path).read_bytes()
    except FileNotFoundError:
        raise FileError(path, None, "there is no such file. Check the path.") from None
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise FileError(
            path, None, f"cannot read it ({reason}). Check the path and its permissions."
        ) from None


class Decoded(NamedTuple):
    """`mark + text.encode(codec)` gives the bytes back."""

    text: str
    codec: str
    mark: bytes  # the byte order mark, if there is one

    @property
    def is_wide(self) -> bool:
        """In UTF-16 or UTF-32, which FlightGear cannot read."""
        return self.codec.startswith(("utf-16", "utf-32"))


def decode_exactly(data: bytes, legacy_codec: str = "cp1252") -> Decoded:
    """As Unicode if it is that, else in `legacy_codec` or Latin-1. It never fails."""
    from bs4.dammit import UnicodeDammit  # slow to import, and `--help` reads no file

    found = UnicodeDammit(
        data, user_encodings=[json.detect_encoding(data), legacy_codec, "cp1252", "latin-1"]
    )
    text, codec = found.unicode_markup or "", found.original_encoding or "utf-8"
    return Decoded(text, codec, data[: len(data) - len(found.markup)])


def decode(data: bytes) -> str:
    return decode_exactly(data).text.lstrip("\ufeff")


def with_plain_ends(text: str) -> str:
    """Each line ends in LF, and the padding or DOS's mark at the end of the file goes."""
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n").rstrip("\0\x1a")


def read_text(path: Path | str, limit_bytes: int) -> str:
    return with_plain_ends(decode(read_bytes(path, limit_bytes)))


def write_atomically(path: Path | str, data: bytes) -> None:
    """Readers see the old file or the new one, never a part. Missing folders are made."""
    path = Path(path)
    # A link at `path` is replaced, not followed: overlays link to originals that must stay as they are.
    draft = path.with_name(f".{secrets.token_hex(6)}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with open(draft, "xb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        if path.is_file():
            draft.chmod(stat.S_IMODE(path.stat().st_mode))
        draft.replace(path)
    except OSError as error:
        message = f"cannot write it ({error.strerror}). Check the folder, its permissions and the free space."
        raise FileError(path, None, message) from None
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def is_absolute(name: str) -> bool:
    """On any system: scenery is written on one and used on another."""
    return bool(PureWindowsPath(name).anchor)


def stays_inside(relative: str) -> bool:
    return not is_absolute(relative) and ".." not in _parts(relative)


def find_file(folder: Path | str, relative: str, watch: Watcher | None = None) -> Path | None:
    """The file below `folder`, in any letter case and with either slash.

    `..` is worked out on the text, so it cannot climb out through a linked folder.
    """
    if not stays_inside(relative):
        return None
    path = Path(folder)
    for part in _parts(relative):
        if watch and not os.path.exists(path / part):
            watch(path)  # a folder's time stamp changes when it gains the name, in whatever case
            watch(path / part)
        if not os.path.exists(path / part):
            try:
                part = min(name for name in os.listdir(path) if name.casefold() == part.casefold())
            except (OSError, ValueError):  # no such folder, or no match
                return None
        path /= part
    if watch:
        watch(path)
    return path if os.path.isfile(path) else None


def find_nearby(folder: Path, relative: str, roots: list[Path], watch: Watcher | None = None) -> Path | None:
    """Look in `folder`, then in each root. From `folder`, `..` may climb as long as it stays in a root."""
    places = [(place, relative) for place in (folder, *roots)]
    if not is_absolute(relative) and not stays_inside(relative):
        target = Path(os.path.abspath(folder.joinpath(*_parts(relative))))
        trees = (Path(os.path.abspath(root)) for root in roots)
        places = [(tree, str(target.relative_to(tree))) for tree in trees if target.is_relative_to(tree)]
    for place, name in places:
        if found := find_file(place, name, watch):
            return found
    return None


def _parts(relative: str) -> list[str]:
    return posixpath.normpath(relative.replace("\\", "/")).split("/")
