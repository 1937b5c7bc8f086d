"""The aircraft and flights of a timetable file and its includes, as text."""

from collections.abc import Collection, Iterator
from pathlib import Path
from typing import NamedTuple

from lxml import etree

from stg_tools.errors import FileError
from stg_tools.files import decode_exactly, find_nearby, read_bytes
from stg_tools.xml import LIMIT_TAGS, line_of, parse_xml

LIMIT_BYTES = 64_000_000  # of a file with its includes; the largest that FlightGear ships has 6 million
LIMIT_FLIGHTS = 200_000  # in a file
LIMIT_INCLUDES = 1000  # from one file, at any depth
LIMIT_INCLUDE_DEPTH = 10
MOST_WORDS = 50  # to search a file for, before it is quicker to parse it

_ALL_BUT_LINE_ENDS = bytes(set(range(256)) - set(b"\r\n"))


class Record(NamedTuple):
    """An <aircraft> or a <flight>. Values are named like `callsign` and `arrival/port`."""

    path: Path
    line: int | None
    values: dict[str, str]

    def text(self, name: str) -> str:
        if not (text := self.values.get(name)):
            raise ValueError(f"it has no <{name}>. Add it")
        return text


def read_records(
    path: Path, icao: str, words: Collection[str], include_folders: list[Path]
) -> list[tuple[str, Record]]:
    """Each with its tag. A file that has none of `words`, and flights elsewhere, may be passed over."""
    data = _bytes(path)
    if data and len(words) <= MOST_WORDS:
        wanted = [b"INCLUDE=", b"INCLUDE =", *(word.encode().upper() for word in words)]
        if not any(map(data.upper().__contains__, wanted)):
            return []
    reader = _Reader(icao, include_folders)
    return list(reader.records(reader.parse(data, path), (path,), {}))


class _Reader:
    def __init__(self, icao: str, include_folders: list[Path]) -> None:
        self._icao, self._include_folders = icao, include_folders
        self._includes = self._bytes = self._tags = 0

    def parse(self, data: bytes, path: Path) -> etree._Element:
        """Flights elsewhere are cut out first: as a tree, they would take most of the time and memory."""
        self._bytes += len(data)
        if self._bytes > LIMIT_BYTES:
            raise FileError(path, None, f"with its includes a file is over {LIMIT_BYTES:,} bytes. Split it.")
        code, pieces = self._icao.encode(), data.split(b"</flight>", LIMIT_FLIGHTS + 1)
        if len(pieces) > LIMIT_FLIGHTS + 1:
            raise FileError(path, None, f"the file is over the limit of {LIMIT_FLIGHTS:,} flights. Split it.")
        for i, piece in enumerate(pieces[:-1]):
            before, tag, flight = piece.rpartition(b"<flight>")
            if tag and code not in flight.upper() and b"--" not in flight and b"include" not in flight:
                pieces[i] = before + flight.translate(None, _ALL_BUT_LINE_ENDS)
            else:
                pieces[i] += b"</flight>"
        self._tags += (kept := b"".join(pieces)).count(b"<")
        if self._tags > LIMIT_TAGS:
            raise FileError(path, None, f"with its includes a file is over {LIMIT_TAGS:,} tags. Split it.")
        return parse_xml(kept, path)

    def records(
        self, element: etree._Element, paths: tuple[Path, ...], values: dict[str, str], prefix: str = ""
    ) -> Iterator[tuple[str, Record]]:
        """Each aircraft and flight as it ends. Other text goes into `values`. `paths` include each other."""
        tag = element.tag.lower()
        if is_record := tag in ("aircraft", "flight"):
            values, prefix = {}, ""
        elif tag in ("departure", "arrival"):
            prefix = f"{tag}/"
        if (name := element.get("include")) is not None:
            path = self._included(name, paths, line_of(element))
            for child in self.parse(_bytes(path), path):
                yield from self.records(child, (*paths, path), values, prefix)
        for child in element:
            if len(child) or child.get("include") is not None:
                yield from self.records(child, paths, values, prefix)
            else:
                values[prefix + child.tag.lower()] = (child.text or "").strip()
        if is_record:
            yield tag, Record(paths[-1], line_of(element), values)
        elif not len(element) and name is None:
            values[prefix + tag] = (element.text or "").strip()

    def _included(self, name: str, paths: tuple[Path, ...], line: int | None) -> Path:
        path = find_nearby(paths[-1].parent, name, self._include_folders)
        self._includes += 1
        if path is None:
            raise FileError(
                paths[-1], line, f'the included "{name[:80]}" is missing. Put it beside this file.'
            )
        if path in paths or len(paths) > LIMIT_INCLUDE_DEPTH or self._includes > LIMIT_INCLUDES:
            limits = f"go round in a ring, over {LIMIT_INCLUDE_DEPTH} deep, or number over {LIMIT_INCLUDES}"
            raise FileError(paths[-1], line, f"the includes {limits}. Remove some.")
        return path


def _bytes(path: Path) -> bytes:
    data = read_bytes(path, LIMIT_BYTES)
    saved = decode_exactly(data)
    return saved.text.encode() if saved.is_wide else data
