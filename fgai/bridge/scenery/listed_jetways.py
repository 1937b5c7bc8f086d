"""Reads nearby ICAO.jetways.xml files into the placements that `fgai stg convert` would write."""

import dataclasses
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from fgai.authoring.naming import name_after_stands
from fgai.authoring.new_jetways import NewJetway, Rotundas, from_list
from fgai.files.airport.finding import AirportFinder
from fgai.files.jetway_lists import JetwayLists
from fgai.files.jetways_xml import read_jetways
from fgai.files.static_jetways import standing_near
from fgai.files.tiles import KEEP_WITHIN_M, READ_WITHIN_M, Sources, TileChanges, tiles_around
from fgai.layout.model import Stand
from fgai.scenery.objects import JetwayList, Placement
from fgai.world.errors import FgaiError
from fgai.world.geodesy import LatLon
from stg_tools.errors import FileError
from stg_tools.tiles import DEFAULT_LAYERS


class ListReader:
    """Like a TileReader. Each airport's list is paged as a tile, and its jetways are at sea level."""

    def __init__(
        self, scenery_roots: Sequence[Path], fg_root: Path | None, layers: Sequence[str] = DEFAULT_LAYERS
    ) -> None:
        self._roots, self._fg_root, self._layers = list(scenery_roots), fg_root, layers
        self._lists = JetwayLists(scenery_roots, fg_root)
        self._read: dict[str, tuple[Path, Sources]] = {}

    def poll(self, points: Sequence[LatLon]) -> TileChanges:
        changes = TileChanges()
        files = self._lists.in_tiles(tiles_around(points, KEEP_WITHIN_M))
        for icao in self._read.keys() - files.keys():
            del self._read[icao]
            changes.tiles[JetwayList(icao)] = None
        near = self._lists.in_tiles(tiles_around(points, READ_WITHIN_M)) if files.keys() - self._read else {}
        for icao, file in files.items():
            old_file, sources = self._read.get(icao, (None, None))
            if (old_file != file or sources.changed_and_settled()) if sources else icao in near:
                self._read[icao] = file, (sources := Sources())
                sources.watch(file)
                changes.tiles[JetwayList(icao)] = self._placements(icao, file, changes.problems)
        return changes

    def _placements(self, icao: str, file: Path, problems: list[str]) -> list[Placement]:
        try:
            listed, faults = read_jetways(file)
        except FileError as error:
            problems.append(str(error))
            return []
        problems += map(str, faults)
        # What stands in for an unknown model or pose is the author's business, and `convert` tells of it.
        jetways = [from_list(file, each, 0.0, notes=[]) for each in listed]
        stands: Sequence[Stand] = ()
        with suppress(FgaiError):
            stands = AirportFinder(self._roots, self._fg_root, as_drawn=True)(icao).stands
        name_after_stands(jetways, icao, stands)
        return [
            dataclasses.replace(each.placement, source=each.source.replace(str(file), file.name))
            for each in self._without_static_twins(jetways)
        ]

    def _without_static_twins(self, jetways: list[NewJetway]) -> list[NewJetway]:
        """A static jetway cannot be taken away while FlightGear runs."""
        static = Rotundas(standing_near([each.rotunda for each in jetways], self._roots, self._layers))
        return [each for each in jetways if each.rotunda not in static]
