"""Indexes a large .dat file by airport. The index is kept in the user's cache until the file changes."""

import gzip
import hashlib
import io
import os
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from pathlib import Path
from re import Match, Pattern
from typing import NamedTuple
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray
from platformdirs import user_cache_path

from fgai.files.folders import children
from fgai.files.stamps import Stamp, stamp
from stg_tools.errors import FileError
from stg_tools.files import Watcher, find_file, write_atomically

FORMAT = 1  # raise it when the arrays, or the rows that a reader picks, change
PIECE_BYTES = 1 << 18
LIMIT_BYTES = 1_000_000_000  # unpacked; FlightGear's own apt.dat has a tenth of that
LIMIT_ROWS = 500_000  # that are indexed; it has a seventh of that
NOWHERE = (np.nan,) * 4


class Row(NamedTuple):
    code: bytes  # of its airport, in capitals
    line: int
    text: bytes
    ends: tuple[float, ...] = NOWHERE  # a runway's: latitude and longitude, twice


class DatIndex(NamedTuple):
    """The rows of one file, as columns."""

    codes: NDArray[np.bytes_]
    lines: NDArray[np.int64]
    ends: NDArray[np.float64]
    text: NDArray[np.uint8]
    offsets: NDArray[np.int64]  # of each row in `text`, and of its end

    def rows(self, icao: str) -> Iterator[tuple[int, list[str]]]:
        """The number and the words of each of an airport's lines."""
        for at in np.flatnonzero(self.codes == icao.encode()):
            text = self.text[self.offsets[at] : self.offsets[at + 1]].tobytes()
            yield int(self.lines[at]), text.decode("latin-1").split()


RowPicker = Callable[[Path], Iterable[Row]]


def dat_files(
    roots: Sequence[Path], kind: str, fg_root: Path | None, own: str, watch: Watcher | None = None
) -> list[Path]:
    """In FlightGear's order: each scenery folder's NavData/`kind`, then `own` in the data folder."""
    paths = children(roots, f"navdata/{kind}/*", watch)
    paths = [path for path in paths if path.name.lower().endswith((".dat", ".dat.gz"))]
    return [*paths, *filter(None, [fg_root and find_file(fg_root, own, watch)])]


def index_of(path: Path, pick: RowPicker) -> DatIndex:
    """Raises FileError if the file cannot be read."""
    return _index(path, pick, stamp(path))


def matching_lines(path: Path, pattern: Pattern[bytes]) -> Iterator[tuple[int, Match[bytes]]]:
    """Each match with its line's number. `pattern` begins with a line feed."""
    line = 0
    for piece in _pieces(path):
        counted = 0
        for found in pattern.finditer(piece):
            line += piece.count(b"\n", counted, found.start() + 1)
            counted = found.start() + 1
            yield line, found
        line += piece.count(b"\n", counted)


@lru_cache(maxsize=2048)
def _index(path: Path, pick: RowPicker, file_stamp: Stamp) -> DatIndex:
    name = hashlib.sha256(os.fsencode(path.absolute())).hexdigest()[:24]
    cache = user_cache_path("fgai", appauthor=False) / "navdata" / f"{name}.npz"
    made_from = repr((FORMAT, pick.__name__, file_stamp))
    with (
        suppress(OSError, ValueError, EOFError, KeyError, BadZipFile),
        cache.open("rb") as stream,
        np.load(stream) as stored,
    ):
        if stored["made_from"] == made_from:
            return DatIndex(*(stored[column] for column in DatIndex._fields))
    index, packed = _build(path, pick), io.BytesIO()
    np.savez(packed, made_from=made_from, **index._asdict())
    with suppress(FileError):  # without a cache, the next start is only slower
        write_atomically(cache, packed.getvalue())
    return index


def _build(path: Path, pick: RowPicker) -> DatIndex:
    try:
        rows = list(islice(pick(path), LIMIT_ROWS + 1))
    except (OSError, EOFError, zlib.error) as error:
        raise FileError(path, None, f"cannot read it ({error}). Install it again.") from None
    if len(rows) > LIMIT_ROWS:
        raise FileError(path, None, f"it has over {LIMIT_ROWS:,} airports and runways. Split it.")
    return DatIndex(
        np.array([row.code for row in rows], "S9"),
        np.array([row.line for row in rows], np.int64),
        np.fromiter((number for row in rows for number in row.ends), float).reshape(-1, 4),
        np.frombuffer(b"".join(row.text for row in rows), np.uint8),
        np.cumsum([0, *(len(row.text) for row in rows)]),
    )


def _pieces(path: Path) -> Iterator[bytes]:
    """Whole lines, each after a line feed."""
    if not path.is_file():
        raise FileError(path, None, "this is not a file. Remove it.")
    size, rest = path.stat().st_size, b"\n"
    with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as stream:
        while data := stream.read(PIECE_BYTES):
            if max(stream.tell(), size) > LIMIT_BYTES:
                raise FileError(path, None, f"the file is over the limit of {LIMIT_BYTES:,} bytes. Split it.")
            if b"\n" not in data:  # old Macs' line ends, unless a CRLF is cut in two
                data = data.replace(b"\r", b"\n") if data.count(b"\r") > data.endswith(b"\r") else data
            piece, end, rest = (rest[:PIECE_BYTES] + data).rpartition(b"\n")
            rest = end + rest
            yield piece
    yield rest
