"""Turns an ICAO.jetways.xml into OBJECT_AI lines and property files, in a scenery folder of their own."""

import hashlib
import re
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from fgai.authoring.destination import CONVERTED, PICTURE, check_destination, plain_errors
from fgai.authoring.folder import Manifest, write_folder
from fgai.authoring.heights import choose_heights
from fgai.authoring.naming import name_after_stands
from fgai.authoring.new_jetways import Result, from_list
from fgai.files.airport.apt_dat import listed_elevation_m
from fgai.files.airport.finding import AirportFinder
from fgai.files.airport.groundnet.reader import read_groundnet
from fgai.files.jetways_xml import read_jetways
from fgai.layout.model import AirportLayout
from fgai.link.fgelev import Fgelev
from fgai.link.installation import Installation
from fgai.world.errors import FgaiError
from fgai.world.geodesy import LocalPlane
from stg_tools.errors import FileError
from stg_tools.files import find_file


def convert(
    file: Path,
    out: Path,
    scenery_roots: Sequence[Path],
    installation: Installation,
    bare: bool = False,
    picture: bool = False,
) -> Result:
    """Write into `out`, which keeps the airports converted there before. Raises FgaiError."""
    with plain_errors(out):
        return _convert(Path(file), Path(out).resolve(), scenery_roots, installation, bare, picture)


def _convert(
    file: Path, out: Path, given: Sequence[Path], installation: Installation, bare: bool, picture: bool
) -> Result:
    listed, faults = read_jetways(file)
    notes = [str(fault) for fault in faults]
    if not listed:
        raise FgaiError(" ".join([f"no jetway in {file} can be used.", *notes[:3]]))
    icao, fg_root = _airport_code(file), installation.fg_root
    roots, manifest = check_destination(out, given, fg_root, "convert")
    roots = list(dict.fromkeys([*scenery_around(file), *roots]))

    airport = _airport(file, icao, roots, fg_root, notes) or AirportLayout(
        icao, LocalPlane(listed[0].position)
    )
    with closing(Fgelev(installation, roots)) as terrain:
        heights_m, height_notes = choose_heights(
            listed,
            terrain.elevation_m,
            lambda: listed_elevation_m(icao, fg_root) if airport.elevation_m is None else airport.elevation_m,
        )
    jetways = [
        from_list(file, each, height_m, notes) for each, height_m in zip(listed, heights_m, strict=True)
    ]
    idle = name_after_stands(jetways, icao, airport.stands)
    notes += idle if airport.stands else [f"{icao} has no stands, so the jetways are only numbered."]

    plan = _of_other_airports(out, manifest, icao)
    for each in jetways:
        plan[each.stg_path] = plan.get(each.stg_path, b"") + each.stg_line(bare).encode() + b"\n"
        plan[each.path] = each.property_file()
    if picture:
        from fgai.authoring.plan_picture import Drawn, draw_plan  # matplotlib is slow to import

        plan[PICTURE] = draw_plan(airport, list(map(Drawn.of, jetways)))
    write_folder(out, plan, {**manifest.airports, icao + CONVERTED: []})

    notes += height_notes
    notes.append("Put the folder in --fg-scenery before the one with the airport's terrain.")
    written = [each.written(out) for each in jetways]
    return Result(icao, out, written, notes, out / PICTURE if picture else None)


def _airport_code(file: Path) -> str:
    """From ICAO.jetways.xml, or the older AI/Airports/ICAO/jetways.xml."""
    name = file.absolute().parent.name if file.name.lower() == "jetways.xml" else file.name
    if code := re.match("[A-Z0-9]{3,8}(?![A-Z0-9])", name.upper()):
        return code[0]
    raise FgaiError(f"{file}: the name does not tell the airport. Name it like EHAM.jetways.xml.")


def scenery_around(file: Path) -> list[Path]:
    """The scenery folder that has the file in Airports/I/C/A, if there is one."""
    return [folder.parent for folder in file.resolve().parents[3:4] if folder.name.lower() == "airports"]


def _airport(
    file: Path, icao: str, roots: Sequence[Path], fg_root: Path | None, notes: list[str]
) -> AirportLayout | None:
    known, failure = None, ""
    try:
        known = AirportFinder(roots, fg_root, as_drawn=True)(icao)
    except FgaiError as error:
        failure = str(error)
    names = (f"{icao}.groundnet.xml", f"{icao}.parking.xml")
    if beside := next(filter(None, (find_file(file.parent, name) for name in names)), None):
        try:
            airport = read_groundnet(icao, beside, known.runways if known else ())
            return replace(airport, elevation_m=known.elevation_m if known else None, runways=())
        except FileError as error:
            failure = str(error)
    if failure:
        notes.append(failure)
    return known


def _of_other_airports(out: Path, manifest: Manifest, icao: str) -> dict[str, bytes]:
    """What earlier runs wrote for them. An edited file is left out, so that it is never taken for ours."""
    kept = {}
    for name, digest in manifest.files.items():
        if name == PICTURE or Path(name).name.startswith(f"{icao}-") or not (out / name).is_file():
            continue
        if hashlib.sha256(data := (out / name).read_bytes()).hexdigest() != digest:
            continue
        if name.endswith(".stg"):  # airports may share a tile
            data = b"".join(line for line in data.splitlines(True) if f" {icao}-".encode() not in line)
        if data:
            kept[name] = data
    return kept
