"""Which files make up an airport, by FlightGear's rules."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product
from pathlib import Path
from typing import NamedTuple

from fgai.files.airport.apt_dat import Listing, apt_files, find_listing
from fgai.files.airport.jetways import read_given
from fgai.files.airport.nav_dat import nav_files, runways_with_localizer
from fgai.files.folders import children
from fgai.files.stamps import Stamp, Stamps, stamp
from fgai.jetways.fitting.fitter import Given
from fgai.layout.model import Fault
from fgai.world.geodesy import LatLon
from stg_tools.errors import FileError
from stg_tools.files import find_file, read_text
from stg_tools.tiles import DEFAULT_LAYERS, tile_files, tile_path, tiles_near

STOPS_AT_LISTING_FROM = 2024  # the year in FlightGear's version
AROUND_RUNWAYS_M = 2500.0  # from their ends, the scenery's objects are looked at


class Folders(NamedTuple):
    scenery: tuple[Path, ...]  # in FlightGear's order
    fg_root: Path | None


class Sources(NamedTuple):
    """Two that are equal give the same airport."""

    groundnets: tuple[Path, ...]  # the first is FlightGear's
    thresholds: Path | None
    ils: Path | None
    runway_use: Path | None
    stamps: tuple[Stamp, ...]  # of those
    listing: Listing | None
    with_localizer: tuple[str, ...]
    faults: tuple[Fault, ...]


class Surroundings(NamedTuple):
    """What else decides how an airport is completed."""

    data: tuple[Path, ...]  # the folders that may have timetables
    jetways: tuple[Given, ...]  # of the tiles, which may have other airports' too
    listed: tuple[Given, ...]
    tiles: tuple[Path, ...]
    stamps: tuple[Stamp, ...]  # of those, and of the timetables


def find_sources(icao: str, folders: Folders, watch: Stamps) -> Sources:
    roots, fg_root = folders
    faults: list[Fault] = []
    apt, nav = apt_files(roots, fg_root, watch), nav_files(roots, fg_root, watch)
    for path in apt + nav:
        watch(path)
    listing = find_listing(icao, apt, faults)
    with_localizer = tuple(sorted(runways_with_localizer(icao, nav, faults) if listing else ()))
    # From 2024.1, a folder whose NavData defines the airport has rebuilt it: later ones have the old layout.
    owner = listing.path.parent.parent.parent if listing else None
    if rebuilt := owner in roots and _year(fg_root) >= STOPS_AT_LISTING_FROM:
        roots = roots[: roots.index(owner) + 1]

    groundnets = [*_find(icao, roots, watch, "groundnet", "parking")]
    if fg_root and not groundnets and not rebuilt:
        groundnets += filter(None, [find_file(fg_root, f"AI/Airports/{icao}/parking.xml", watch)])
    files = [next(_find(icao, roots, watch, kind), None) for kind in ("threshold", "ils", "rwyuse")]
    stamps = tuple(stamp(file) for file in (*groundnets, *files) if file)
    return Sources(
        tuple(groundnets), files[0], files[1], files[2], stamps, listing, with_localizer, tuple(faults)
    )


def find_surroundings(
    icao: str, ends: Sequence[LatLon], folders: Folders, data: Sequence[Path], watch: Stamps
) -> Surroundings:
    indexes = sorted({index for end in ends for index in tiles_near(*end, AROUND_RUNWAYS_M)})
    for root, layer, index in product(folders.scenery, DEFAULT_LAYERS, indexes):
        watch(tile_path(root, layer, index))
    tiles = tuple(file for index in indexes for file in tile_files(folders.scenery, index))
    listed = next(_find(icao, folders.scenery, watch, "jetways"), None)
    stamps = tuple(map(stamp, (*tiles, *children(data, "ai/traffic/*/*", watch))))
    return Surroundings(tuple(data), *read_given(tiles, listed, *folders, watch), tiles, stamps)


def _find(icao: str, roots: Sequence[Path], watch: Stamps, *kinds: str) -> Iterator[Path]:
    stem = "/".join(["Airports", *icao[:3], icao])
    return filter(None, (find_file(root, f"{stem}.{kind}.xml", watch) for root in roots for kind in kinds))


def _year(fg_root: Path | None) -> int:
    """Of the data folder's version, which FlightGear requires to be its own."""
    with suppress(FileError):
        if fg_root and (found := re.match(r"\s*(\d+)\.", read_text(fg_root / "version", 1000))):
            return int(found[1])
    return 0
