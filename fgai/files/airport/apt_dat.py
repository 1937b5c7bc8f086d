"""An airport's elevation and runways, as FlightGear has them from its apt.dat files."""

import re
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from fgai.files.airport.dat_index import NOWHERE, DatIndex, Row, body_of, dat_files, index_of, sections
from fgai.files.airport.faults import fault_of
from fgai.files.numbers import parse_coordinate, parse_number
from fgai.layout.model import Fault
from fgai.world.geodesy import M_PER_FT, LatLon, offset
from stg_tools.errors import FileError
from stg_tools.files import Watcher

LIMIT_RUNWAYS = 100

_HEADERS = ("1", "16", "17")  # of a land airport, a seaplane base and a heliport
_HEADER = re.compile(rb"\n[ \t]*(?:1|16|17|99)(?!\S)")
_RUNWAY = re.compile(rb"\n[ \t]*((?:100|10(?![^\n]{0,60}[ \t]xxx\s))(?!\S)[^\n]{0,400})")


class RunwayEnd(NamedTuple):
    name: str
    position: LatLon
    displaced_m: float
    heading_deg: float | None = None  # where the file states one


class ListedRunway(NamedTuple):
    ends: tuple[RunwayEnd, RunwayEnd]
    width_m: float
    surface: int  # apt.dat's code


class Listing(NamedTuple):
    path: Path
    elevation_m: float | None
    runways: tuple[ListedRunway, ...]
    faults: tuple[Fault, ...]
    line: int  # of its header
    text: bytes  # all its lines

    def all_rows(self) -> list[tuple[int, list[str]]]:
        """The number and the words of each line."""
        rows = enumerate(map(bytes.split, self.text.split(b"\n")), self.line)
        return [(line, [word.decode("latin-1") for word in words]) for line, words in rows if words]


def apt_files(roots: Sequence[Path], fg_root: Path | None, watch: Watcher | None = None) -> list[Path]:
    return dat_files(roots, "apt", fg_root, "Airports/apt.dat.gz", watch)


def apt_index(path: Path) -> DatIndex:
    return index_of(path, _airport_rows)


def find_listing(icao: str, files: Sequence[Path], faults: list[Fault]) -> Listing | None:
    """From the first of the files that has the airport."""
    for path in files:
        try:
            if rows := list(apt_index(path).rows(icao)):
                return _listing(icao, path, rows)
        except FileError as error:
            faults.append(fault_of("unreadable", error))
    return None


def listed_elevation_m(icao: str, fg_root: Path | None) -> float | None:
    """From FlightGear's own list of airports, whatever state the scenery's files are in."""
    listing = find_listing(icao, apt_files((), fg_root), [])
    return listing.elevation_m if listing else None


def runway_name(text: str) -> str:
    """As FlightGear spells it: 9L is 09L, and 09x is 09."""
    found = re.fullmatch(r"(\d\d?)(?:[xX]|(\D*))", text)
    return f"{found[1]:0>2}{(found[2] or '').upper()}" if found else text


def _airport_rows(path: Path) -> Iterator[Row]:
    """Headers and runways. Of two airports with one code, the first counts."""
    seen = set()
    for line, text in sections(path, _HEADER):
        words = (header := text[1:400].partition(b"\n")[0]).split()
        if words[0] != b"99" and len(words) > 4 and (code := words[4].upper()) not in seen:
            seen.add(code)
            yield Row(code, line, header, body=zlib.compress(text[1:], 1))
            counted = 1
            for found in _RUNWAY.finditer(text):
                line, counted = line + text.count(b"\n", counted, found.start() + 1), found.start() + 1
                yield Row(code, line, found[1], _ends(found[1].split()))


def _ends(words: list[bytes]) -> tuple[float, ...]:
    try:
        return tuple(float(words[at]) for at in ((9, 10, 18, 19) if words[0] == b"100" else (1, 2, 1, 2)))
    except (ValueError, IndexError):
        return NOWHERE  # it is reported when its airport is read


def _listing(icao: str, path: Path, rows: list[tuple[int, list[str]]]) -> Listing:
    if len(rows) - 1 > LIMIT_RUNWAYS:
        raise FileError(path, None, f"{icao} has over {LIMIT_RUNWAYS} runways. Remove some.")
    elevation_m, runways, faults = None, [], []
    for line, words in rows:
        part = "the elevation" if words[0] in _HEADERS else "this runway"
        try:
            if words[0] in _HEADERS:
                elevation_m = parse_number(words[1]) * M_PER_FT
            else:
                runways += _runway(words)
        except ValueError as error:
            faults.append(Fault("left-out", f"{part} is left out: {error}.", str(path), line))
    return Listing(
        path, elevation_m, tuple(runways), tuple(faults), rows[0][0], body_of(path, _airport_rows, icao)
    )


def _runway(words: list[str]) -> list[ListedRunway]:
    """Row 100 gives both ends. The older row 10 gives the middle, and may be a helipad."""
    if len(words) < (21 if words[0] == "100" else 11):
        raise ValueError("its line is too short. Complete it")

    def position(at: int) -> LatLon:
        return LatLon(parse_coordinate(words[at], "NS"), parse_coordinate(words[at + 1], "EW"))

    if words[0] == "100":
        first, second = (
            RunwayEnd(runway_name(words[at]), position(at + 1), parse_number(words[at + 3])) for at in (8, 17)
        )
        return [ListedRunway((first, second), parse_number(words[1]), int(parse_number(words[2])))]
    if not (name := re.fullmatch(r"(\d\d)([LRC]?)", runway_name(words[3]))):
        return []
    heading_deg, half_m = parse_number(words[4]), parse_number(words[5]) * M_PER_FT / 2
    near_m, far_m = (parse_number(feet or "0") * M_PER_FT for feet in words[6].partition(".")[::2])
    opposite = f"{(int(name[1]) + 17) % 36 + 1:02}{name[2].translate(str.maketrans('LR', 'RL'))}"
    first = RunwayEnd(name[0], offset(position(1), heading_deg, -half_m), near_m, heading_deg)
    second = RunwayEnd(opposite, offset(position(1), heading_deg, half_m), far_m, (heading_deg + 180) % 360)
    return [ListedRunway((first, second), parse_number(words[8]) * M_PER_FT, int(parse_number(words[10])))]
