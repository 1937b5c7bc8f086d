"""One airport's elevation and runways from an apt.dat or apt.dat.gz, which is read a piece at a time."""

import gzip
import re
import zlib
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from fgai.files.airport.faults import fault_of
from fgai.files.folders import children
from fgai.files.numbers import parse_coordinate, parse_number
from fgai.layout.model import Fault
from fgai.world.geodesy import M_PER_FT, LatLon, offset
from stg_tools.errors import FileError
from stg_tools.files import find_file

PIECE_BYTES = 1 << 20
LIMIT_BYTES = 1_000_000_000  # unpacked; FlightGear's own has a tenth of that
LIMIT_RUNWAYS = 100

_NEXT_AIRPORT = re.compile(rb"\n[ \t]*(?:1|16|17|99)\s")
_RUNWAY = re.compile(rb"\n[ \t]*(100?[ \t][^\n]*)")


class RunwayEnd(NamedTuple):
    name: str
    position: LatLon
    displaced_m: float


class Listing(NamedTuple):
    path: Path
    elevation_m: float
    runways: tuple[tuple[RunwayEnd, RunwayEnd], ...]
    faults: tuple[Fault, ...]


def find_listing(
    icao: str, scenery_roots: Sequence[Path], fg_root: Path | None, faults: list[Fault]
) -> Listing | None:
    """From the first file that has the airport: each scenery folder's NavData/apt, then FlightGear's own."""
    paths = [
        p for p in children(scenery_roots, "navdata/apt/*") if p.name.lower().endswith((".dat", ".dat.gz"))
    ]
    for path in filter(None, [*paths, fg_root and find_file(fg_root, "Airports/apt.dat.gz")]):
        try:
            if listing := _read(icao, path, path.stat().st_mtime_ns):
                return listing
        except (OSError, EOFError, zlib.error) as error:
            faults.append(Fault("unreadable", f"cannot read it ({error}). Install it again.", str(path)))
        except FileError as error:
            faults.append(fault_of("unreadable", error))
    return None


def listed_elevation_m(icao: str, fg_root: Path | None) -> float | None:
    """From FlightGear's own list of airports, which also has those that no scenery has."""
    listing = find_listing(icao, (), fg_root, [])
    return listing.elevation_m if listing else None


def _pieces(path: Path) -> Iterator[bytes]:
    """Whole lines, each after a line feed."""
    if not path.is_file():
        raise FileError(path, None, "this is not a file. Remove it.")
    size, rest = path.stat().st_size, b""
    with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as stream:
        while data := stream.read(PIECE_BYTES):
            if max(stream.tell(), size) > LIMIT_BYTES:
                raise FileError(path, None, f"the file is over the limit of {LIMIT_BYTES:,} bytes. Split it.")
            data = data if b"\n" in data else data.replace(b"\r", b"\n")
            piece, end, rest = (rest[:PIECE_BYTES] + data).rpartition(b"\n")
            yield end + piece
    yield b"\n" + rest


@lru_cache(maxsize=64)
def _read(icao: str, path: Path, _changed_ns: int) -> Listing | None:
    code = icao.encode()
    header = re.compile(
        rb"\n[ \t]*1[67]?[ \t]+(-?\d{1,5})\S*[ \t]+\d+[ \t]+\d+[ \t]+%b(?!\S)" % re.escape(code), re.I
    )
    elevation_m, lines_before, runways, faults = None, 0, [], []
    for piece in _pieces(path):
        start = 0
        if (
            elevation_m is None
            and (code in piece or code.lower() in piece)
            and (found := header.search(piece))
        ):
            elevation_m, start = int(found[1]) * M_PER_FT, found.end()
        if elevation_m is not None:
            end = _NEXT_AIRPORT.search(piece, start)
            for row in _RUNWAY.finditer(piece, start, end.start() if end else len(piece)):
                try:
                    runways += _runway(row[1].decode("latin-1").split())
                except ValueError as error:
                    line = lines_before + piece.count(b"\n", 0, row.end())
                    faults.append(Fault("left-out", f"this runway is left out: {error}.", str(path), line))
                if len(runways) + len(faults) > LIMIT_RUNWAYS:
                    raise FileError(path, None, f"{icao} has over {LIMIT_RUNWAYS} runways. Remove some.")
            if end:
                break
        lines_before += piece.count(b"\n")
    return None if elevation_m is None else Listing(path, elevation_m, tuple(runways), tuple(faults))


def _runway(words: list[str]) -> list[tuple[RunwayEnd, RunwayEnd]]:
    """Row 100 gives both ends. The older row 10 gives the middle, and may be a taxiway or a helipad."""
    if len(words) < (21 if words[0] == "100" else 7):
        raise ValueError("its line is too short. Complete it")

    def position(at: int) -> LatLon:
        return LatLon(parse_coordinate(words[at], "NS"), parse_coordinate(words[at + 1], "EW"))

    if words[0] == "100":
        first, second = (RunwayEnd(words[i], position(i + 1), parse_number(words[i + 3])) for i in (8, 17))
        return [(first, second)]
    if not (name := re.fullmatch(r"(\d\d)([LRC]?)X?", words[3].upper())):
        return []
    heading_deg, half_m = parse_number(words[4]), parse_number(words[5]) * M_PER_FT / 2
    near_m, far_m = (parse_number(feet or "0") * M_PER_FT for feet in words[6].partition(".")[::2])
    opposite = f"{(int(name[1]) + 17) % 36 + 1:02}{name[2].translate(str.maketrans('LR', 'RL'))}"
    return [(
        RunwayEnd(name[1] + name[2], offset(position(1), heading_deg, -half_m), near_m),
        RunwayEnd(opposite, offset(position(1), heading_deg, half_m), far_m),
    )]  # fmt: skip
