"""Reads the scenery's static and listed jetways, as `adopt` and `convert` would write them."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from fgai.files.airport.finding import AirportFinder
from fgai.files.jetway_lists import JetwayLists
from fgai.files.jetways_xml import read_jetways
from fgai.files.new_jetways import NewJetway, from_list, take_verdicts, without_twins
from fgai.files.static_jetways import from_record, mentions_jetway, models_folder, recognise
from fgai.files.tiles import KEEP_WITHIN_M, READ_WITHIN_M, Sources, TileChanges, tiles_around
from fgai.layout.model import AirportLayout
from fgai.scenery.objects import JetwayList, Placement, StaticJetways, TileKey
from fgai.world.errors import FgaiError
from fgai.world.geodesy import LatLon
from stg_tools.errors import FileError
from stg_tools.files import read_bytes
from stg_tools.stg import LIMIT_BYTES, parse_stg
from stg_tools.tiles import DEFAULT_LAYERS, tile_files, tile_path

Groups = dict[TileKey, list[NewJetway]]


@dataclass
class _Reading:
    sources: Sources = field(default_factory=Sources)
    airports: dict[str, AirportLayout | None] = field(default_factory=dict)  # that gave the verdicts
    keys: list[TileKey] = field(default_factory=list)


class JetwayReader:
    """Like a TileReader. A listed jetway is at sea level, and a static one as high as its line says."""

    def __init__(self, airports: AirportFinder, layers: Sequence[str] = DEFAULT_LAYERS) -> None:
        self._airports, self._roots, self._layers = airports, list(airports.folders.scenery), layers
        self._lists = JetwayLists(self._roots, airports.fg_root)
        self._read: dict[object, _Reading] = {}  # by a tile's index, or an airport and its list

    def poll(self, points: Sequence[LatLon]) -> TileChanges:
        changes, kept, near = (
            TileChanges(),
            *(tiles_around(points, m) for m in (KEEP_WITHIN_M, READ_WITHIN_M)),
        )
        lists = self._lists.in_tiles(kept)
        readers: dict[object, Callable[[_Reading, list[str]], Groups]] = {
            **{index: partial(self._static, index) for index in sorted(kept)},
            **{each: partial(self._listed, *each) for each in lists.items()},
        }
        due = {key for key, each in self._read.items() if key in readers and self._has_changed(each)}
        due |= near - self._read.keys()
        if lists.items() - self._read.keys():
            due |= self._lists.in_tiles(near).items() - self._read.keys()
        for key in (self._read.keys() - readers.keys()) | (due & self._read.keys()):
            changes.tiles |= dict.fromkeys(self._read.pop(key).keys)
        for key in (each for each in readers if each in due):
            reading = self._read[key] = _Reading()
            groups = readers[key](reading, changes.problems)
            changes.tiles |= {tile: list(map(_placement, jetways)) for tile, jetways in groups.items()}
            reading.keys += groups
        return changes

    def _has_changed(self, reading: _Reading) -> bool:
        refitted = (self._airport(icao) is not airport for icao, airport in reading.airports.items())
        return reading.sources.changed_and_settled() or any(refitted)

    def _airport(self, icao: str) -> AirportLayout | None:
        with suppress(FgaiError):
            return self._airports(icao)
        return None

    def _listed(self, icao: str, file: Path, reading: _Reading, problems: list[str]) -> Groups:
        reading.sources.watch(file)
        try:
            listed, faults = read_jetways(file)
        except FileError as error:
            listed, faults = [], [error]
        problems += map(str, faults)
        # What stands in for an unknown model or pose is the author's business, and `convert` tells of it.
        jetways = without_twins(from_list(file, each, 0.0, notes=[]) for each in listed)
        airport = reading.airports[icao] = self._airport(icao)
        take_verdicts(jetways, icao, [airport] if airport else [])
        return {JetwayList(icao): jetways}

    def _static(self, index: int, reading: _Reading, problems: list[str]) -> Groups:
        groups: Groups = defaultdict(list)
        for root in self._roots:
            for layer in self._layers:
                reading.sources.watch(tile_path(root, layer, index))
        for file in tile_files(self._roots, index, self._layers):
            with suppress(FileError):  # the reader of tiles reports it
                data = read_bytes(file, LIMIT_BYTES)
                for record in parse_stg(data, file).records if mentions_jetway(data) else ():
                    if (model := recognise(record)) and (jetway := from_record(record, file)):
                        folder = str(models_folder(record, file) or "") if model.can_be_hidden else None
                        groups[StaticJetways(index, folder, record.token.endswith("_AGL"))].append(jetway)
        groups = {key: without_twins(jetways) for key, jetways in groups.items()}
        every = [jetway for jetways in groups.values() for jetway in jetways]
        airports = {self._airports.owner(each.pose): None for each in every}
        reading.airports = {each.icao: each for each in airports if each}
        take_verdicts(every, "", list(filter(None, airports)))
        return groups


def _placement(jetway: NewJetway) -> Placement:
    return replace(jetway.placement, source=Path(jetway.source).name)
