"""Finds what FlightGear would misread or drop in an STG file. OBJECT_AI's property files are not read."""

import codecs
import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from stg_tools.errors import FileError
from stg_tools.files import find_file, is_absolute
from stg_tools.stg import NAMES_NO_FILE, OBJECT_AI, Problem, Record, Severity, StgFile
from stg_tools.tiles import (
    ALL_LAYERS,
    is_tile_folder,
    scenery_root,
    tile_folder,
    tile_index,
    tile_of_file,
    tiles_near,
)

ON_EDGE_M = 2.0  # rounding can put an object this far over its tile's edge
STRAY_LIMIT_M = 20_000.0  # further from its tile, an object is seldom loaded when it is in sight

_Fault = tuple[Severity, str]


def stg_files(path: Path) -> list[Path]:
    """The file itself, or the STG files below a folder. Raises FileError if there is none."""
    if not os.path.isdir(path):
        if Path(path).suffix.lower() in (".xml", ".ac", ".btg"):
            raise FileError(path, None, "this is no STG file. Name the STG file or folder that places it.")
        return [path]

    def refuse(error: OSError) -> None:
        raise FileError(error.filename, None, f"cannot read it ({error.strerror}). Check its permissions.")

    files, seen = [], set()
    for folder, folders, names in os.walk(path, onerror=refuse, followlinks=True):
        if (real := os.path.realpath(folder)) in seen:
            folders.clear()
            continue
        seen.add(real)
        folders.sort()
        # macOS leaves a "._" twin beside each file that it copies.
        files += [Path(folder, n) for n in sorted(names) if n.lower().endswith(".stg") and n[:2] != "._"]
    if not files:
        raise FileError(path, None, "there is no STG file in this folder or below it. Check the path.")
    return files


class Checker:
    """Remembers the files that it has seen, to find an object that two layers of a tile both place."""

    def __init__(self, model_roots: Sequence[Path] = ()) -> None:
        """`model_roots` are the other scenery folders and FlightGear's data folder."""
        self._roots = [Path(os.path.abspath(root)) for root in model_roots]
        self._placed: dict[tuple[Path, str], dict[object, tuple[Path, int]]] = {}
        self._looked_up: dict[tuple[Path, str, str], _Fault | None] = {}

    def check(self, stg: StgFile) -> list[Problem]:
        file = Path(os.path.abspath(stg.path))
        root, tile = scenery_root(file), tile_of_file(file)
        problems = [_weigh(problem, stg) for problem in stg.problems]
        misread = {problem.line for problem in stg.problems if problem.severity == "error"}
        if fault := _name_fault(file, tile):
            problems.append(Problem(1, *fault))
        placed = self._placed.setdefault((root, file.name), {})
        for record in stg.records:
            faults = list(self._file_faults(record, stg, file.parent, root))
            if record.line not in misread:  # wrong numbers have their message already
                faults.append(_tile_fault(record, tile))
                first = placed.setdefault(record[1:9], (stg.path, record.line))
                if first != (stg.path, record.line):
                    place = f"line {first[1]}" if first[0] == stg.path else f"{first[0]}:{first[1]}"
                    faults.append(("warning", f"this is a duplicate of {place}. Remove one."))
            problems += [Problem(record.line, *fault, record.token) for fault in faults if fault]
        return sorted(problems, key=lambda problem: problem.line)

    def _file_faults(self, record: Record, stg: StgFile, folder: Path, root: Path) -> Iterator[_Fault | None]:
        if record.token in NAMES_NO_FILE:
            return
        names = [(record.token, record.path or "")]
        if record.token == "OBJECT_INSTANCED":
            words = stg.lines[record.line - 1].replace(b"\0", b"").split()
            names += [("_LIST", word.decode(errors="replace")) for word in words[2:3]]
        for token, name in names:
            if (key := (folder, token, name)) not in self._looked_up:
                self._looked_up[key] = self._file_fault(token, name.replace("\\", "/"), folder, root)
            yield self._looked_up[key]

    def _file_fault(self, token: str, name: str, folder: Path, root: Path) -> _Fault | None:
        shared = token.startswith(("OBJECT_SHARED", "OBJECT_INSTANCED"))
        start = "the scenery folder" if shared else "the STG file's folder"
        if is_absolute(name):
            return "error", f'"{name}" is an absolute path, which leaves the scenery. Give it from {start}.'
        target = Path(os.path.normpath((root if shared else folder) / name))
        if not target.is_relative_to(root):
            return "error", f'"{name}" leaves the scenery folder {root}. Put the file inside it.'
        places = [(root, target.relative_to(root).as_posix())]
        packed = token in ("OBJECT", "OBJECT_BASE") or token.endswith("_LIST")
        if packed:
            places.append((root, places[0][1] + ".gz"))
        else:
            places += [(other, name) for other in (root, *self._roots)]
        found = [(top, wanted, hit) for top, wanted in places if (hit := find_file(top, wanted))]
        spellings = [(wanted, _as_on_disk(top, hit)) for top, wanted, hit in found]
        if any(Path(wanted) == Path(actual) for wanted, actual in spellings):
            return None
        if spellings:
            cause = f'"{name}" has the wrong letter case: the file is {spellings[0][1]}'
            if token == OBJECT_AI:
                return "warning", f"{cause}. Spell it so."
            return "error", f"{cause}, and FlightGear on Linux misses it. Spell it so."
        if token == OBJECT_AI:
            return None  # whoever reads the property file knows where else to look
        if shared:
            return "warning", (
                f'the shared model "{name}" is missing from the scenery folders and FlightGear\'s data. '
                "Unless TerraSync brings it, add it or correct the path."
            )
        return "error", f'"{name}" is missing. Put it beside the STG file, or correct the path.'


def _as_on_disk(top: Path, file: Path) -> str:
    """Asks the folders, since Windows and macOS open a file under any letter case."""
    parts: list[str] = []
    for part in file.relative_to(top).parts:
        try:
            names = os.listdir(top.joinpath(*parts))
        except OSError:
            names = []
        twins = (name for name in names if name.casefold() == part.casefold())
        parts.append(part if part in names else next(twins, part))
    return "/".join(parts)


def _weigh(problem: Problem, stg: StgFile) -> Problem:
    """The reader copes with any encoding and line end. They are errors where FlightGear loses a record."""
    if problem.token or problem.severity == "error":
        return problem
    first = stg.lines[0]
    lines = [record.line for record in stg.records if record.token != OBJECT_AI]
    mark_only = first.startswith(codecs.BOM_UTF8) and first[-1:] != b"\r"
    return problem._replace(severity="error") if (1 in lines if mark_only else lines) else problem


def _name_fault(file: Path, tile: int | None) -> _Fault | None:
    if not is_tile_folder(file.parent):
        return None
    if tile is None or file.suffix != ".stg":
        return "warning", "FlightGear reads only files named for a tile, like 2582136.stg. Rename it."
    outer, inner = tile_folder(tile).split("/")
    above = file.parent.parent
    if file.parent.name != inner or (is_tile_folder(above) and above.name != outer):
        return "error", f"FlightGear looks for this tile in {outer}/{inner} only. Move the file there."
    if (layer := above.parent.name) not in ALL_LAYERS and layer.capitalize() in ALL_LAYERS:
        return "error", f'FlightGear on Linux misses the folder "{layer}". Name it {layer.capitalize()}.'
    return None


def _tile_fault(record: Record, tile: int | None) -> _Fault | None:
    lat, lon = record.lat, record.lon
    if tile is None or lat is None or lon is None or abs(lat) > 90 or abs(lon) > 180:
        return None
    if (home := tile_index(lat, lon)) == tile or tile in tiles_near(lat, lon, ON_EDGE_M):
        return None
    near = tile in tiles_near(lat, lon, STRAY_LIMIT_M)
    if abs(lon) <= 90 and tile in tiles_near(lon, lat, ON_EDGE_M if near else STRAY_LIMIT_M):
        return "error", f"latitude and longitude are swapped. Write the longitude first: {lat} {lon}."
    if record.token == OBJECT_AI and not near and _lacks_heading(record, tile):
        return "error", "the heading is missing, so the 0 after the path is taken for the longitude. Add it."
    cure = f"Move the line to {tile_folder(home)}/{home}.stg"
    if near:
        return "warning", f"the object is in the wrong tile, and shows only while this one is loaded. {cure}."
    return "error", f"the object is in the wrong tile, over 20 km outside it. {cure}, or correct its place."


def _lacks_heading(record: Record, tile: int) -> bool:
    """The flags are optional, so a line that is one number short reads as one that has none."""
    lon, lat = record.lat or 0.0, record.elev or 0.0
    return record.flags is None and abs(lat) <= 90 and tile in tiles_near(lat, lon, ON_EDGE_M)
