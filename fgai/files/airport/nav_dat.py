"""Which runways have a localizer, from FlightGear's nav.dat files."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from fgai.files.airport.apt_dat import runway_name
from fgai.files.airport.dat_index import Row, dat_files, index_of, matching_lines
from fgai.files.airport.faults import fault_of
from fgai.layout.model import Fault
from stg_tools.errors import FileError
from stg_tools.files import Watcher

# Rows 4 and 5: the place, the signal and the identifier come before the airport and the runway.
_LOCALIZER = re.compile(rb"\n[ \t]*[45](?:[ \t]+\S+){7}[ \t]+(\S+)[ \t]+(\S{1,8})")


def nav_files(roots: Sequence[Path], fg_root: Path | None, watch: Watcher | None = None) -> list[Path]:
    return dat_files(roots, "nav", fg_root, "Navaids/nav.dat.gz", watch)


def runways_with_localizer(icao: str, files: Sequence[Path], faults: list[Fault]) -> set[str]:
    """Unlike apt.dat files, these add up."""
    names: set[str] = set()
    for path in files:
        try:
            names.update(runway_name(words[0]) for _, words in index_of(path, _localizer_rows).rows(icao))
        except FileError as error:
            faults.append(fault_of("unreadable", error))
    return names


def _localizer_rows(path: Path) -> Iterator[Row]:
    return (Row(found[1].upper(), line, found[2]) for line, found in matching_lines(path, _LOCALIZER))
