"""Indexes a large .dat file by airport. The index is kept in the user's cache until the file changes."""

import gzip
import io
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import chain, islice, pairwise
from pathlib import Path
from re import Match, Pattern
from typing import Any, NamedTuple
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from fgai.files.cache import cache_file
from fgai.files.folders import children
from fgai.files.stamps import Stamp, stamp
from stg_tools.errors import FileError
from stg_tools.files import Watcher, find_file, write_atomically

FORMAT = 2  # raise it when the arrays, or the rows that a reader picks, change
PIECE_BYTES = 1 << 18
LIMIT_BYTES = 1_000_000_000  # unpacked; FlightGear's own apt.dat has a tenth of that
LIMIT_ROWS = 500_000  # that are indexed; it has a seventh of that
NOWHERE = (np.nan,) * 4
LIMIT_BODY_BYTES = 20_000_000  # of one airport; the largest that FlightGear has is a tenth of that
SHARDS = 64  # the bodies are stored in so many pieces, of which only one is read


class Row(NamedTuple):
    code: bytes  # of its airport, in capitals
    line: int
    text: bytes
    ends: tuple[float, ...] = NOWHERE  # a runway's: latitude and longitude, twice
    body: bytes = b""  # a header's: its airport's lines from there on, compressed


class DatIndex(NamedTuple):
    """The rows of one file, as columns."""

    codes: NDArray[np.bytes_]
    lines: NDArray[np.int64]
    ends: NDArray[np.float64]
    text: NDArray[np.uint8]
    offsets: NDArray[np.int64]  # of each row in `text`, and of its end
    body_sizes: NDArray[np.int64]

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


def body_of(path: Path, pick: RowPicker, icao: str) -> bytes:
    """Raises FileError if the file cannot be read."""
    index = index_of(path, pick)
    for at in np.flatnonzero(index.codes == icao.encode())[:1].tolist():
        (shard,) = _stored(path, pick, stamp(path), [f"bodies_{at % SHARDS}"])
        start = index.body_sizes[at % SHARDS : at : SHARDS].sum()
        return zlib.decompress(shard[start : start + index.body_sizes[at]].tobytes())
    return b""


def sections(path: Path, header: Pattern[bytes]) -> Iterator[tuple[int, bytes]]:
    """From each match to the next, with the number of its first line. `header` begins with a line feed."""
    line, first, parts = 0, 0, list[bytes]()
    for piece in chain(_pieces(path), [None]):
        starts = [found.start() for found in header.finditer(piece)] if piece is not None else [0]
        for number, (start, end) in enumerate(pairwise([0, *starts, len(piece or b"")])):
            if number:
                if first:
                    yield first, b"".join(parts)
                first, parts = line + 1, []
            line += (piece or b"").count(b"\n", start, end)
            if first and sum(map(len, parts)) < LIMIT_BODY_BYTES:
                parts.append((piece or b"")[start:end])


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
    return DatIndex(*_stored(path, pick, file_stamp, DatIndex._fields))


def _stored(path: Path, pick: RowPicker, file_stamp: Stamp, names: Sequence[str]) -> list[NDArray[Any]]:
    cache, made_from = (
        cache_file("navdata", path.absolute(), ".npz"),
        repr((FORMAT, pick.__name__, file_stamp)),
    )
    with (
        suppress(OSError, ValueError, EOFError, KeyError, BadZipFile),
        cache.open("rb") as stream,
        np.load(stream) as stored,
    ):
        if stored["made_from"] == made_from:
            return [stored[name] for name in names]
    columns, packed = _build(path, pick), io.BytesIO()
    np.savez(packed, made_from=made_from, **columns)
    with suppress(FileError):
        write_atomically(cache, packed.getvalue())
    return [columns[name] for name in names]


def _build(path: Path, pick: RowPicker) -> dict[str, Any]:
    try:
        rows = list(islice(pick(path), LIMIT_ROWS + 1))
    except (OSError, EOFError, zlib.error) as error:
        raise FileError(path, None, f"cannot read it ({error}). Install it again.") from None
    if len(rows) > LIMIT_ROWS:
        raise FileError(path, None, f"it has over {LIMIT_ROWS:,} airports and runways. Split it.")
    index = DatIndex(
        np.array([row.code for row in rows], "S9"),
        np.array([row.line for row in rows], np.int64),
        np.fromiter((number for row in rows for number in row.ends), float).reshape(-1, 4),
        np.frombuffer(b"".join(row.text for row in rows), np.uint8),
        np.cumsum([0, *(len(row.text) for row in rows)]),
        np.array([len(row.body) for row in rows], np.int64),
    )
    return index._asdict() | {
        f"bodies_{shard}": np.frombuffer(b"".join(row.body for row in rows[shard::SHARDS]), np.uint8)
        for shard in range(SHARDS)
    }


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
