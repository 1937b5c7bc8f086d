"""Turns an airport's static jetways into OBJECT_AI ones, in an overlay scenery folder."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from fgai.airport.model import Airport
from fgai.airport.stands import parked_pose
from fgai.authoring.folder import Manifest, read_manifest, write_folder
from fgai.authoring.overlay import Overlay, TileFile, read_tile
from fgai.authoring.static_jetways import recognise
from fgai.files.airports import AirportFinder
from fgai.files.definitions import pose_of
from fgai.files.types import load_types
from fgai.scenery.jetway import Jetway, best_stop_m
from fgai.scenery.kinematics import JOINT_PATHS, Joints
from fgai.scenery.objects import Definition, Placement
from fgai.world.errors import FgaiError
from fgai.world.geodesy import distance_m
from fgai.world.track import Pose
from fgai.world.types import VehicleType
from stg_tools.errors import FileError
from stg_tools.property_list import write_property_list
from stg_tools.stg import format_object_ai
from stg_tools.tiles import ALL_LAYERS, tiles_near

AT_AIRPORT_M = 1000.0  # from the nearest stand
SAME_JETWAY_M = 0.5
TRIAL_TYPE = "B738"  # a jetway serves a stand if it can dock at this type there


@dataclass(frozen=True)
class AdoptedJetway:
    name: str
    source: str  # file.stg:line of the static one
    file: Path  # its new property file
    stand: str | None


@dataclass(frozen=True)
class AdoptResult:
    icao: str
    out: Path
    jetways: list[AdoptedJetway]
    notes: list[str]


@dataclass
class _Found:
    file: TileFile
    line: int
    pose: Pose  # of the generic model
    rest: Joints
    stand: str | None = None
    name: str = ""
    file_name: str = ""

    @property
    def source(self) -> str:
        return f"{self.file.stg.path}:{self.line}"


@dataclass
class _Work:
    """What goes into the overlay, for all its airports."""

    tiles: dict[int, list[TileFile]] = field(default_factory=dict)
    new_lines: dict[tuple[Path, int], str] = field(default_factory=dict)
    overlay: Overlay = field(default_factory=Overlay)


def adopt(
    icao: str, out: Path, scenery_roots: Sequence[Path], fg_root: Path | None, bare: bool = False
) -> AdoptResult:
    """Write the overlay into `out`, which keeps the airports adopted there before. Raises FgaiError."""
    try:
        return _adopt(icao.strip().upper(), Path(out).resolve(), scenery_roots, fg_root, bare)
    except FileError as error:
        raise FgaiError(str(error)) from None
    except OSError as error:
        raise FgaiError(
            f"{error.filename or out}: {error.strerror}. Check the path, its permissions and the free space."
        ) from None


def _adopt(
    icao: str, out: Path, scenery_roots: Sequence[Path], fg_root: Path | None, bare: bool
) -> AdoptResult:
    stock = [Path(fg_root, "Scenery")] if fg_root else []
    given = list(dict.fromkeys(Path(root).resolve() for root in (*scenery_roots, *stock)))
    roots = [root for root in given if root != out]
    manifest = read_manifest(out)
    if manifest is None and out in given and any((out / name).exists() for name in (*ALL_LAYERS, "Airports")):
        raise FgaiError(
            f"{out} is one of the scenery folders to adopt from. Give a new folder for the overlay."
        )
    _check_place(out, [*roots, *([Path(fg_root).resolve()] if fg_root else [])])

    work = _Work()
    airports = {**(manifest or Manifest()).airports, icao: [str(root) for root in roots]}
    found, notes = _add_airport(work, icao, roots, fg_root, bare)
    # Airports may share a tile or a Models folder, so those from earlier runs are planned again.
    for other in sorted(airports.keys() - {icao}):
        try:
            _add_airport(work, other, [Path(root) for root in airports[other]], fg_root, bare)
        except FgaiError as error:
            raise FgaiError(
                f"{out} also holds {other}, which now fails: {error} Or use a new folder."
            ) from None
    for _, files in sorted(work.tiles.items()):
        work.overlay.add_tile(files, work.new_lines)
    write_folder(out, work.overlay.plan, airports)

    notes.append(
        "Put the overlay first in --fg-scenery and keep the folders that it was made from after it. It hides "
        "later changes to its tiles' STG files: adopt again to take them up."
    )
    jetways = [
        AdoptedJetway(each.name, each.source, out / each.file.folder / each.file_name, each.stand)
        for each in found
    ]
    return AdoptResult(icao, out, jetways, notes)


def _check_place(out: Path, sources: Sequence[Path]) -> None:
    for source in sources:
        if out.is_relative_to(source):
            raise FgaiError(f"{out} is inside {source}, which must stay as it is. Give a folder outside it.")
    for folder in (out, *out.parents):
        if (folder / ".dirindex").exists():
            raise FgaiError(
                f"{folder} belongs to TerraSync, which deletes other files. Give a folder outside it."
            )
    if out.exists() and not out.is_dir():
        raise FgaiError(f"{out} is a file. Give a folder for the overlay.")


def _add_airport(
    work: _Work, icao: str, roots: Sequence[Path], fg_root: Path | None, bare: bool
) -> tuple[list[_Found], list[str]]:
    airport = AirportFinder(roots, fg_root)(icao)
    notes: list[str] = []
    found = _find(work, airport, roots, notes)
    if not found:
        places = ", ".join(map(str, roots)) or "no folder"
        raise FgaiError(
            " ".join([f"{icao} has no static jetway that can be adopted, in {places}.", *notes[:3]])
            + " Check the scenery folders, or place jetways with OBJECT_AI lines."
        )
    _choose_stands(found, airport, load_types()[TRIAL_TYPE])
    _name(found, icao)
    for each in found:
        lat_deg, lon_deg, alt_m, heading_deg, *_ = each.pose
        line = format_object_ai(each.file_name, lon_deg, lat_deg, alt_m, -heading_deg % 360.0, bare=bare)
        work.new_lines[each.file.stg.path, each.line] = line
        work.overlay.plan[f"{each.file.folder}/{each.file_name}"] = _property_file(each)
        if each.stand is None:
            notes.append(f'{each.source}: "{each.name}" reaches the door of a {TRIAL_TYPE} on no stand.')
    return found, notes


def _find(work: _Work, airport: Airport, roots: Sequence[Path], notes: list[str]) -> list[_Found]:
    places = [stand.position for stand in airport.stands] or [airport.position]
    within_m = AT_AIRPORT_M if airport.stands else 3 * AT_AIRPORT_M
    found: list[_Found] = []
    for index in sorted({index for place in places for index in tiles_near(*place, within_m)}):
        files = work.tiles.get(index) or read_tile(roots, index)
        for file, record in ((each, record) for each in files for record in each.stg.records):
            model = recognise(record)
            if not model or min(distance_m(pose_of(record).position, place) for place in places) > within_m:
                continue
            source, key = f"{file.stg.path}:{record.line}", (file.stg.path, record.line)
            reason = model.stays_because
            if record.token.endswith("_AGL"):
                reason = "its height counts from the ground, and OBJECT_AI needs one from sea level"
            elif any(fault.line == record.line and fault.severity == "error" for fault in file.stg.problems):
                reason = "its line has an error"
            if reason:
                notes.append(f"{source}: {record.path} stays static: {reason}.")
                continue
            work.tiles[index] = files
            pose = model.stand_in(record)
            if twin := next((each for each in found if _same_place(each.pose, pose)), None):
                notes.append(f"{source}: left out, as it repeats {twin.source}.")
                work.new_lines[key] = ""
            else:
                found.append(_Found(file, record.line, pose, model.rest))
    return found


def _same_place(a: Pose, b: Pose) -> bool:
    return distance_m(a.position, b.position) < SAME_JETWAY_M and abs(a.alt_m - b.alt_m) < SAME_JETWAY_M


def _choose_stands(found: Sequence[_Found], airport: Airport, type_: VehicleType) -> None:
    """Each jetway takes the stand whose stop it moves least, and one of its own where it can."""
    parked = {stand.name: parked_pose(stand, type_) for stand in airport.stands}
    options = []
    for number, each in enumerate(found):
        rest = dict(zip(JOINT_PATHS, each.rest, strict=True))
        jetway = Jetway(Placement(Definition("", "", type="jetway", properties=rest), each.pose, ""))
        stops = {name: best_stop_m(jetway, pose, type_) for name, pose in parked.items()}
        options += [(abs(stop_m), number, name) for name, stop_m in stops.items() if stop_m is not None]
    for may_share in (False, True):
        for _, number, stand in sorted(options):
            if found[number].stand is None and (may_share or all(each.stand != stand for each in found)):
                found[number].stand = stand


def _name(found: Sequence[_Found], icao: str) -> None:
    taken: set[str] = set()
    for number, each in enumerate(found, 1):
        stem = f"Jetway {number}" if each.stand is None else "Gate " + _without_gate(each.stand)
        for count in range(1, len(found) + 1):
            each.name = stem if count == 1 else f"{stem} ({count})"
            each.file_name = f"{icao}-{'-'.join(re.findall('[a-z0-9]+', each.name.lower()))}.xml"
            if each.file_name not in taken:
                break
        taken.add(each.file_name)


def _without_gate(stand: str) -> str:
    return re.sub(r"(?i)^gate[\s_-]*(?=.)", "", stand)


def _property_file(found: _Found) -> bytes:
    leaves: dict[str, float | str] = {
        path.removeprefix("jetway/"): round(value, 2)
        for path, value in zip(JOINT_PATHS, found.rest, strict=True)
    }
    if found.stand and len(sign := _without_gate(found.stand)) <= 4:  # more does not fit on the cab's sign
        leaves["sign"] = sign
    text = write_property_list({"name": found.name, "jetway": leaves})
    return text.replace(b"<PropertyList>", b'<PropertyList include="jetways/generic-jetway.xml">', 1)
