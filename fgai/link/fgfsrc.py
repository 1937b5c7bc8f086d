"""FlightGear's files of options, and fgai's marked block in one of them."""

import os
import re
import socket
from collections.abc import Sequence
from pathlib import Path

from stg_tools.errors import FileError
from stg_tools.files import decode, decode_exactly, read_bytes

LIMIT_BYTES = 1_000_000
BEGIN = b"# fgai begin: `fgai install` rewrites these lines, and `fgai uninstall` removes them"
END = b"# fgai end"
_BLOCK = re.compile(rb"^# fgai begin.*?^# fgai end[ \t\r]*(?:\n|\Z)", re.M | re.S)
_MARK = re.compile(rb"^# fgai (begin|end)\b", re.M)


def option_files(home: Path) -> list[Path]:
    """In the order of their scenery, which also comes before the command line's."""
    return [home / "fgfsrc", Path.home() / ".fgfsrc", Path.home() / f".fgfsrc.{socket.gethostname()}"]


def read(file: Path) -> bytes:
    return read_bytes(file, LIMIT_BYTES) if os.path.exists(file) else b""


def values(data: bytes, option: str) -> list[str]:
    """FlightGear 2024.1 takes spaces in place of the equals sign."""
    found = (re.fullmatch(rf"--{option}(?:=| +)(.*)", line.strip()) for line in decode(data).split("\n"))
    return [each[1] for each in found if each]


def folders(data: bytes, option: str) -> list[Path]:
    return [Path(each) for value in values(data, option) for each in value.split(os.pathsep) if each]


def given_folders(options: Sequence[str], option: str) -> list[Path]:
    """On a command line."""
    return folders(b"\n".join(map(os.fsencode, options)), option)


def users_part(data: bytes) -> bytes:
    return _BLOCK.sub(b"", data)


def our_part(data: bytes) -> bytes:
    return b"".join(_BLOCK.findall(data))


def with_block(file: Path, data: bytes, options: Sequence[str]) -> bytes:
    """The block goes first, as its scenery must. With no options there is no block."""
    marks = list(_MARK.finditer(data))
    if [mark[1] for mark in marks] != [b"begin", b"end"] * (len(marks) // 2):
        line = data.count(b"\n", 0, marks[0].start()) + 1
        raise FileError(file, line, "fgai's lines lack their begin or end mark. Delete what is left of them.")
    rest = users_part(data)
    if not options:
        return rest
    if decode_exactly(rest).is_wide:
        raise FileError(file, None, "FlightGear cannot read UTF-16. Save the file as UTF-8.")
    newline = b"\r\n" if b"\r\n" in rest else b"\n"
    return newline.join([BEGIN, *map(os.fsencode, options), END, rest])
