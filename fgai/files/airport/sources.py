"""Which files make up an airport, by FlightGear's rules."""

import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from fgai.files.airport.apt_dat import Listing, apt_files, find_listing
from fgai.files.airport.nav_dat import nav_files, runways_with_localizer
from fgai.files.stamps import Stamp, Stamps, stamp
from fgai.layout.model import Fault
from stg_tools.errors import FileError
from stg_tools.files import find_file, read_text

STOPS_AT_LISTING_FROM = 2024  # the year in FlightGear's version


class Folders(NamedTuple):
    scenery: tuple[Path, ...]  # in FlightGear's order
    fg_root: Path | None


class Sources(NamedTuple):
    """Two that are equal give the same airport."""

    groundnet: Path | None
    thresholds: Path | None
    ils: Path | None
    stamps: tuple[Stamp, ...]  # of those three
    listing: Listing | None
    with_localizer: frozenset[str]
    faults: tuple[Fault, ...]


def find_sources(icao: str, folders: Folders, watch: Stamps) -> Sources:
    roots, fg_root = folders
    faults: list[Fault] = []
    apt, nav = apt_files(roots, fg_root, watch), nav_files(roots, fg_root, watch)
    for path in apt + nav:
        watch(path)
    listing = find_listing(icao, apt, faults)
    with_localizer = frozenset(runways_with_localizer(icao, nav, faults) if listing else ())
    # From 2024.1, a folder whose NavData defines the airport has rebuilt it: later ones have the old layout.
    owner = listing.path.parent.parent.parent if listing else None
    if rebuilt := owner in roots and _year(fg_root) >= STOPS_AT_LISTING_FROM:
        roots = roots[: roots.index(owner) + 1]

    def find(*kinds: str) -> Path | None:
        stem = "/".join(["Airports", *icao[:3], icao])
        found = (find_file(root, f"{stem}.{kind}.xml", watch) for root in roots for kind in kinds)
        return next(filter(None, found), None)

    groundnet = find("groundnet", "parking")
    if not groundnet and fg_root and not rebuilt:
        groundnet = find_file(fg_root, f"AI/Airports/{icao}/parking.xml", watch)
    files = groundnet, find("threshold"), find("ils")
    stamps = tuple(stamp(file) for file in files if file)
    return Sources(*files, stamps, listing, with_localizer, tuple(faults))


def _year(fg_root: Path | None) -> int:
    """Of the data folder's version, which FlightGear requires to be its own."""
    with suppress(FileError):
        if fg_root and (found := re.match(r"\s*(\d+)\.", read_text(fg_root / "version", 1000))):
            return int(found[1])
    return 0
