"""Turns an airport's static jetways into OBJECT_AI ones, in an overlay scenery folder."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from statistics import median

from fgai.authoring.destination import PICTURE, check_destination, plain_errors
from fgai.authoring.fill import fill_gates
from fgai.authoring.folder import write_folder
from fgai.authoring.heights import wheels
from fgai.authoring.overlay import Overlay, TileFile, read_tile
from fgai.authoring.written import Result, WrittenJetway, idle_notes
from fgai.files.airport.apt_dat import listed_elevation_m
from fgai.files.airport.finding import AirportFinder
from fgai.files.definitions import pose_of
from fgai.files.jetway_lists import list_path
from fgai.files.new_jetways import NewJetway, Rotundas, rotunda_of, take_verdicts
from fgai.files.static_jetways import recognise, standing_near
from fgai.files.terrain import TerrainFiles
from fgai.geometry.nearby import Nearby
from fgai.jetways.jetway import Jetway
from fgai.layout.model import AirportLayout
from fgai.world.errors import FgaiError
from stg_tools.files import find_file
from stg_tools.tiles import tiles_near

AT_AIRPORT_M = 1000.0  # from the nearest stand
SAME_JETWAY_M = 0.5

_Line = tuple[Path, int]


@dataclass
class _Work:
    """What goes into the overlay, for all its airports."""

    fg_root: Path | None
    bare: bool
    added: list[NewJetway] = field(default_factory=list)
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
    fill: Sequence[str] | None = None,
) -> Result:
    """Write the overlay into `out`, which keeps the airports adopted there before. Raises FgaiError.

    `fill` names stands that get new jetways if they have none; if it is empty, all gates do.
    """
    icao, out = icao.strip().upper(), Path(out).resolve()
    with plain_errors(out):
        roots, manifest = check_destination(out, scenery_roots, fg_root, "adopt")
        work = _Work(fg_root, bare)
        airports = {**manifest.airports, icao: [str(root) for root in roots]}
        filled = {other: stands for other, stands in manifest.filled.items() if other != icao}
        filled |= {} if fill is None else {icao: list(fill)}
        airport, jetways, notes = _add_airport(work, icao, roots, fill)
        # Airports may share a tile or a Models folder, so those from earlier runs are planned again.
        for other in sorted(airports.keys() - {icao}):
            try:
                _add_airport(work, other, [Path(root) for root in airports[other]], filled.get(other))
            except FgaiError as error:
                raise FgaiError(
                    f"{out} also holds {other}, which now fails: {error} Or use a new folder."
                ) from None
        for _, files in sorted(work.tiles.items()):
            work.overlay.add_tile(files, work.new_lines)
        for each in work.added:
            work.overlay.add_line(each.stg_path, each.stg_line(bare))
        if picture:
            from fgai.authoring.plan_picture import Drawn, draw_plan  # matplotlib is slow to import

            work.overlay.plan[PICTURE] = draw_plan(airport, list(map(Drawn.of, jetways)))
        write_folder(out, work.overlay.plan, airports, filled)

    notes.append("Put the overlay first in --fg-scenery and keep the folders that it was made from after it.")
    if work.tiles:
        notes[-1] += " It hides later changes to its tiles' STG files: adopt again to take them up."
    written = [WrittenJetway.of(each, out) for each in jetways]
    return Result(icao, out, written, notes, out / PICTURE if picture else None)


def _add_airport(
    work: _Work, icao: str, roots: Sequence[Path], fill: Sequence[str] | None
) -> tuple[AirportLayout, list[NewJetway], list[str]]:
    airports, notes = AirportFinder(roots, work.fg_root), list[str]()

    def fit(jetways: list[NewJetway]) -> AirportLayout:
        airport = airports.with_jetways(icao, [each.given for each in jetways])
        take_verdicts(jetways, icao, [airport])
        return airport

    found = _find(work, AirportFinder(roots, work.fg_root, as_drawn=True)(icao), roots, notes)
    airport = fit(list(found.values()))
    added = [] if fill is None else _fill(work, airport, roots, fill, notes)
    if not found and not added:
        places = ", ".join(map(str, roots)) or "no folder"
        cure = " Check the scenery folders, or place new jetways with --fill."
        if fill is not None:
            cure = " No gate lacks a jetway and has room for one. Name other stands with --stand."
        elif listed := next(filter(None, (find_file(root, list_path(icao)) for root in roots)), None):
            cure = (
                f' Its listed jetways work as they are. To edit them: fgai stg convert "{listed}" --out DIR'
            )
        raise FgaiError(
            " ".join([f"{icao} has no static jetway that can be adopted, in {places}.", *notes[:3]]) + cure
        )
    jetways = [*found.values(), *added]
    airport = fit(jetways) if added else airport
    notes += idle_notes(jetways)
    work.new_lines |= {line: each.stg_line(work.bare) for line, each in found.items()}
    work.overlay.plan |= {each.path: each.property_file() for each in jetways}
    work.added += added
    return airport, jetways, notes


def _fill(
    work: _Work,
    airport: AirportLayout,
    roots: Sequence[Path],
    stands: Sequence[str],
    notes: list[str],
) -> list[NewJetway]:
    fg_root, places = work.fg_root, [stand.position for stand in airport.stands]
    existing = [Jetway(each.placement) for each in airport.jetways]
    known_m = [
        each.placement.pose.alt_m for each in existing if each.placement.pose.alt_m
    ]  # listed ones have none
    taken = Rotundas(rotunda_of(each.placement) for each in existing)
    static = [place for place in standing_near(places, roots) if place not in taken]
    added, refusals = fill_gates(airport, existing, static, stands)
    notes += refusals
    terrain = TerrainFiles(roots)
    heights_m = [terrain.elevation_m(wheels(each.pose.position, each.pose.heading_deg)) for each in added]
    level_m = 0.0
    if None in heights_m:
        known = median(known_m) if known_m else airport.elevation_m
        level_m = (listed_elevation_m(airport.icao, fg_root) or 0.0) if known is None else known
        notes.append(
            f"Heights: {heights_m.count(None)} new jetways stand at {level_m:.1f} m, for want of terrain. "
            "Add it with --scenery DIR for exact ones."
        )
    if added:
        notes.append("Not every building is known: look at the new jetways in FlightGear.")
    return [
        replace(each, pose=each.pose._replace(alt_m=level_m if height_m is None else height_m))
        for each, height_m in zip(added, heights_m, strict=True)
    ]


def _find(
    work: _Work, airport: AirportLayout, roots: Sequence[Path], notes: list[str]
) -> dict[_Line, NewJetway]:
    places = [stand.position for stand in airport.stands] or [airport.position]
    within_m = AT_AIRPORT_M if airport.stands else 3 * AT_AIRPORT_M
    found: dict[_Line, NewJetway] = {}
    grounds = Nearby(within_m, ((place, None) for place in places))
    placed: Nearby[NewJetway] = Nearby(SAME_JETWAY_M)
    for index in sorted({index for place in places for index in tiles_near(*place, within_m)}):
        files = work.tiles.get(index) or read_tile(roots, index)
        for file, record in ((each, record) for each in files for record in each.stg.records):
            model = recognise(record)
            if not model or pose_of(record).position not in grounds:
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
            twins = (it for it in placed.at(pose.position) if abs(it.pose.alt_m - pose.alt_m) < SAME_JETWAY_M)
            if twin := next(twins, None):
                notes.append(f"{source}: left out, as it repeats {twin.source}.")
                work.new_lines[key] = ""
            else:
                found[key] = NewJetway(source, file.folder, pose, model.rest)
                placed.add(pose.position, found[key])
    return found
