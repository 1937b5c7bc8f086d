"""Checks STG files, with their OBJECT_AI property files and the reach of their jetways."""

import os
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from fgai.airport.model import Airport, Stand
from fgai.airport.stands import parked_pose
from fgai.authoring.naming import STAND_WITHIN_M
from fgai.authoring.nearby import Nearby
from fgai.authoring.nearby_airports import NearbyAirports
from fgai.authoring.new_jetways import known_types
from fgai.files.definitions import DefinitionReader
from fgai.scenery.jetway import Jetway, best_stop_m
from fgai.sim.object_types import OBJECT_TYPES
from fgai.world.errors import FgaiError
from fgai.world.geodesy import distance_m
from stg_tools.check import Checker, stg_files
from stg_tools.errors import FileError
from stg_tools.stg import OBJECT_AI, Record, Severity, read_stg
from stg_tools.tiles import scenery_root

TRIAL_TYPES = ("B738", "B77W", "CRJ9", "A388")  # doors from the lowest to the highest


class Finding(NamedTuple):
    file: str
    line: int
    severity: Severity
    message: str


def check(paths: Iterable[Path], scenery_roots: Sequence[Path], fg_root: Path | None) -> Iterator[Finding]:
    """A file that cannot be read is an error at its line 1, and the others are still checked."""
    checker = Checker([*scenery_roots, *([fg_root] if fg_root else [])])
    objects: dict[Path, _Objects] = {}
    seen: set[str] = set()
    for path in paths:
        try:
            files = stg_files(path)
        except FileError as error:
            yield Finding(str(error.file), 1, "error", error.message)
            continue
        for file in files:
            if os.path.abspath(file) in seen:
                continue
            seen.add(os.path.abspath(file))
            try:
                stg = read_stg(file)
            except FileError as error:
                yield Finding(str(file), 1, "error", error.message)
                continue
            found = [Finding(str(file), *problem[:3]) for problem in checker.check(stg)]
            root, bad = scenery_root(file), {each.line for each in found if each.severity == "error"}
            if root not in objects:
                objects[root] = _Objects([root, *scenery_roots], fg_root)
            for record in stg.records:
                if record.token == OBJECT_AI and record.line not in bad:
                    found += [Finding(str(file), record.line, *f) for f in objects[root].faults(record, file)]
            yield from sorted(found, key=lambda finding: finding.line)


class _Objects:
    """The OBJECT_AI lines of one scenery folder, read as the bridge reads them."""

    def __init__(self, roots: list[Path], fg_root: Path | None) -> None:
        self._warnings: list[FileError] = []
        self._definitions = DefinitionReader(roots, fg_root, self._warnings.append)
        self._airports = NearbyAirports(roots, fg_root)
        self._stands = lru_cache(maxsize=8)(_stands_of)

    def faults(self, record: Record, file: Path) -> Iterator[tuple[Severity, str]]:
        def told(error: FileError) -> str:
            return error.message if error.file == file else str(error)

        try:
            placement = self._definitions.place(record, file)
            kind = OBJECT_TYPES.get(placement.definition.type)
            if kind and isinstance(built := kind(placement), Jetway) and (cause := self._no_stand(built)):
                yield "warning", f'the jetway "{built.name}" reaches no stand: {cause}'
        except FileError as error:
            yield "error", told(error)
        except FgaiError as error:
            yield "error", f"{record.path}: {error}"
        while self._warnings:
            yield "warning", told(self._warnings.pop(0))

    def _no_stand(self, jetway: Jetway) -> str:
        here = jetway.placement.pose.position
        airports = list(self._airports.near(here))
        near = [stand for airport in airports for stand in self._stands(airport).at(here)]
        near.sort(key=lambda stand: distance_m(here, stand.position))
        for type_ in (known_types()[name] for name in TRIAL_TYPES):
            if any(best_stop_m(jetway, parked_pose(stand, type_), type_) is not None for stand in near):
                return ""
        stands = [(distance_m(here, s.position), s.name, each.icao) for each in airports for s in each.stands]
        if not stands:
            return "no ground network is near. Add the airport's groundnet.xml, or name its --scenery."
        away_m, name, icao = min(stands)
        return f'the nearest, "{name}" at {icao}, is {away_m:.0f} m away. Move or turn the jetway.'


def _stands_of(airport: Airport) -> Nearby[Stand]:
    return Nearby(STAND_WITHIN_M, ((stand.position, stand) for stand in airport.stands))
