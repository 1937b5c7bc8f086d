"""Reading, finding and writing files as people save them."""

import codecs
import contextlib
import os
import posixpath
import secrets
import stat
from collections.abc import Callable
from pathlib import Path, PureWindowsPath

from stg_tools.errors import FileError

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


def wide_encoding(data: bytes) -> str | None:
    """The codec of UTF-16 or UTF-32 text, with or without a byte order mark; None for any other."""
    for codec in ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be"):
        if data.startswith("\ufeff".encode(codec)):
            return codec
    zeros = [byte == 0 for byte in data[:4]]
    if zeros == [False, True, False, True]:
        return "utf-16-le"
    return "utf-16-be" if zeros == [True, False, True, False] else None


def decode(data: bytes, fallback: str = "cp1252") -> str:
    """Text in UTF-8, UTF-16 or UTF-32, else in `fallback` or Latin-1. It never fails, and drops a BOM."""
    if codec := wide_encoding(data):
        return data.decode(codec, errors="replace").lstrip("\ufeff")
    data = data.removeprefix(codecs.BOM_UTF8)
    for codec in ("utf-8", fallback):
        with contextlib.suppress(UnicodeError, LookupError):
            return data.decode(codec).lstrip("\ufeff")
    return data.decode("latin-1")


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
