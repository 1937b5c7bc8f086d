"""Turns an airport's static jetways into OBJECT_AI ones, in an overlay scenery folder."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from fgai.airport.model import Airport
from fgai.authoring.destination import PICTURE, check_destination, plain_errors
from fgai.authoring.folder import write_folder
from fgai.authoring.new_jetways import NewJetway, Result, name_after_stands
from fgai.authoring.overlay import Overlay, TileFile, read_tile
from fgai.authoring.static_jetways import recognise
from fgai.files.airports import AirportFinder
from fgai.files.definitions import pose_of
from fgai.world.errors import FgaiError
from fgai.world.geodesy import distance_m
from fgai.world.track import Pose
from stg_tools.tiles import tiles_near

AT_AIRPORT_M = 1000.0  # from the nearest stand
SAME_JETWAY_M = 0.5

_Line = tuple[Path, int]


@dataclass
class _Work:
    """What goes into the overlay, for all its airports."""

    tiles: dict[int, list[TileFile]] = field(default_factory=dict)
    new_lines: dict[_Line, str] = field(default_factory=dict)
    overlay: Overlay = field(default_factory=Overlay)


def adopt(
    icao: str,
    out: Path,
    scenery_roots: Sequence[Path],
    fg_root: Path | None,
    bare: bool = False,
    picture: bool = False,
) -> Result:
    """Write the overlay into `out`, which keeps the airports adopted there before. Raises FgaiError."""
    with plain_errors(out):
        return _adopt(icao.strip().upper(), Path(out).resolve(), scenery_roots, fg_root, bare, picture)


def _adopt(
    icao: str, out: Path, scenery_roots: Sequence[Path], fg_root: Path | None, bare: bool, picture: bool
) -> Result:
    roots, manifest = check_destination(out, scenery_roots, fg_root, converting=False)
    work = _Work()
    airports = {**manifest.airports, icao: [str(root) for root in roots]}
    airport, jetways, notes = _add_airport(work, icao, roots, fg_root, bare)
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
    if picture:
        from fgai.authoring.plan_picture import draw_plan  # matplotlib is slow to import

        work.overlay.plan[PICTURE] = draw_plan(airport, jetways)
    write_folder(out, work.overlay.plan, airports)

    notes.append(
        "Put the overlay first in --fg-scenery and keep the folders that it was made from after it. It hides "
        "later changes to its tiles' STG files: adopt again to take them up."
    )
    written = [each.written(out) for each in jetways]
    return Result(icao, out, written, notes, out / PICTURE if picture else None)


def _add_airport(
    work: _Work, icao: str, roots: Sequence[Path], fg_root: Path | None, bare: bool
) -> tuple[Airport, list[NewJetway], list[str]]:
    airport = AirportFinder(roots, fg_root)(icao)
    notes: list[str] = []
    found = _find(work, airport, roots, notes)
    if not found:
        places = ", ".join(map(str, roots)) or "no folder"
        raise FgaiError(
            " ".join([f"{icao} has no static jetway that can be adopted, in {places}.", *notes[:3]])
            + " Check the scenery folders, or place jetways with OBJECT_AI lines."
        )
    jetways = list(found.values())
    notes += name_after_stands(jetways, icao, airport.stands)
    for line, each in found.items():
        work.new_lines[line] = each.stg_line(bare)
        work.overlay.plan[each.path] = each.property_file()
    return airport, jetways, notes


def _find(work: _Work, airport: Airport, roots: Sequence[Path], notes: list[str]) -> dict[_Line, NewJetway]:
    places = [stand.position for stand in airport.stands] or [airport.position]
    within_m = AT_AIRPORT_M if airport.stands else 3 * AT_AIRPORT_M
    found: dict[_Line, NewJetway] = {}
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
            if twin := next((each for each in found.values() if _same_place(each.pose, pose)), None):
                notes.append(f"{source}: left out, as it repeats {twin.source}.")
                work.new_lines[key] = ""
            else:
                found[key] = NewJetway(source, file.folder, pose, model.rest)
    return found


def _same_place(a: Pose, b: Pose) -> bool:
    return distance_m(a.position, b.position) < SAME_JETWAY_M and abs(a.alt_m - b.alt_m) < SAME_JETWAY_M
