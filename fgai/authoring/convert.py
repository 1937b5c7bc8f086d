"""Turns an ICAO.jetways.xml into OBJECT_AI lines and property files, in a scenery folder of their own."""

import hashlib
import re
from collections.abc import Sequence
from pathlib import Path

from fgai.authoring.destination import CONVERTED, PICTURE, check_destination, plain_errors
from fgai.authoring.folder import Manifest, write_folder
from fgai.authoring.heights import choose_heights
from fgai.authoring.written import Result, WrittenJetway, idle_notes
from fgai.files.airport.apt_dat import listed_elevation_m
from fgai.files.airport.finding import AirportFinder
from fgai.files.jetways_xml import read_jetways
from fgai.files.new_jetways import NewJetway, from_list, take_verdicts
from fgai.files.terrain import TerrainFiles
from fgai.layout.model import AirportLayout
from fgai.link.installation import Installation
from fgai.world.errors import FgaiError
from fgai.world.geodesy import LocalPlane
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

    jetways = [from_list(file, each, 0.0, notes) for each in listed]
    airport = _airport(file, icao, AirportFinder(roots, fg_root), jetways, notes)
    take_verdicts(jetways, icao, [airport])
    notes += (
        idle_notes(jetways)
        if airport.stands
        else [f"{icao} has no stands, so the jetways are only numbered."]
    )
    heights_m, height_notes = choose_heights(
        listed,
        TerrainFiles(roots).elevation_m,
        lambda: listed_elevation_m(icao, fg_root) if airport.elevation_m is None else airport.elevation_m,
    )
    for each, height_m in zip(jetways, heights_m, strict=True):
        each.pose = each.pose._replace(alt_m=height_m)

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
    written = [WrittenJetway.of(each, out) for each in jetways]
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
    file: Path, icao: str, airports: AirportFinder, jetways: Sequence[NewJetway], notes: list[str]
) -> AirportLayout:
    """With the ground network that lies beside the file, if one does and is sound."""
    beside = filter(None, (find_file(file.parent, f"{icao}.{kind}.xml") for kind in ("groundnet", "parking")))
    for groundnet in (*list(beside)[:1], None):
        try:
            return airports.with_jetways(icao, [each.given for each in jetways], groundnet)
        except FgaiError as error:
            notes += [str(error)] * (str(error) not in notes)
    return AirportLayout(icao, LocalPlane(jetways[0].pose.position))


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
