"""Reads the folders that the user has chosen in FlightGear's launcher. Its file is never written."""

import os
import re
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from fgai.link import places
from stg_tools.errors import FileError
from stg_tools.files import decode, read_bytes

LIMIT_BYTES = 5_000_000
_ESCAPED = dict(zip("0abtnvfr", "\0\a\b\t\n\v\f\r", strict=True))
# A Qt map of two keys, in either order. Each has a type and a value; text is UTF-16 after its length.
_PATH = re.compile(b"\0\0\0\x08" + "path".encode("utf-16-be") + b"\0\0\0\n(....)", re.S)
_ENABLED = re.compile(b"\0\0\0\x0e" + "enabled".encode("utf-16-be") + b"\0\0\0\x01(.)", re.S)


@dataclass
class Launcher:
    scenery: list[Path] = field(default_factory=list)
    addons: list[Path] = field(default_factory=list)
    downloads: list[Path] = field(default_factory=list)
    data: list[Path] = field(default_factory=list)


def read_launcher(home: Path) -> Launcher:
    entries: dict[str, str] = {}
    section = ""
    # On macOS, Qt names the folder by the domain. From 2024.1 each version has a file: the last used counts.
    files = [
        file for name in ("FlightGear", "flightgear.org") for file in (home / name).glob("FlightGear*.ini")
    ]
    with suppress(FileError, OSError, ValueError):
        for line in decode(read_bytes(max(files, key=os.path.getmtime), LIMIT_BYTES)).split("\n"):
            if line.startswith("["):
                section = line.strip().strip("[]")
            key, _, value = line.rstrip("\r").partition("=")
            entries[f"{section}/{key}"] = value
    texts = {key: _unescape(value) for key, value in entries.items() if value}
    roots = places.newest_first(Path(key) for key in texts if key.startswith("General/fg-root"))
    return Launcher(
        scenery=_enabled_paths(texts.get("General/scenery-paths-v2", "").encode("latin-1", "replace")),
        addons=[
            Path(text)
            for key, text in texts.items()
            if re.fullmatch(r"addon-modules/\d+\\path", key) and texts.get(key[:-4] + "enable") == "true"
        ],
        downloads=[Path(text) for key, text in texts.items() if key == "General/download-dir"],
        data=[Path(texts[key.as_posix()]) for key in roots if key.as_posix() in texts],
    )


def _unescape(value: str) -> str:
    def plain(found: re.Match[str]) -> str:
        return chr(int(found[1], 16)) if found[1] else _ESCAPED.get(found[2], found[2] or "")

    text = re.sub(r'\\x([0-9a-fA-F]{1,4})|\\(.)|"', plain, value)
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _enabled_paths(data: bytes) -> list[Path]:
    paths = (data[found.end() : found.end() + int.from_bytes(found[1])] for found in _PATH.finditer(data))
    pairs = zip(paths, _ENABLED.findall(data), strict=False)
    return [Path(path.decode("utf-16-be", "replace")) for path, enabled in pairs if enabled != b"\0"]
