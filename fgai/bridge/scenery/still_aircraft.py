"""Stands on which the scenery has put a model of an aircraft."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from fgai.files.tiles import tiles_around
from fgai.layout.model import AirportLayout
from fgai.world.geodesy import LatLon, distance_m
from stg_tools.errors import FileError
from stg_tools.stg import read_stg
from stg_tools.tiles import tile_files

FOLDERS = ("models/aircraft/", "ai/aircraft/")
BEYOND_M = 5.0  # the stand's radius: such a model's origin may be its nose


def taken_stands(airport: AirportLayout, roots: Sequence[Path]) -> set[str]:
    places = []
    for index in tiles_around([stand.position for stand in airport.stands], 100.0):
        for file in tile_files(roots, index):
            with suppress(FileError):  # the reader of tiles reports it
                places += [
                    LatLon(record.lat, record.lon)
                    for record in read_stg(file).records
                    if record.lat is not None
                    and record.lon is not None
                    and (record.path or "").replace("\\", "/").lower().startswith(FOLDERS)
                ]
    return {
        stand.name
        for stand in airport.stands
        if any(distance_m(stand.position, place) < stand.radius_m + BEYOND_M for place in places)
    }
