"""`fgai stg add`, `move` and `remove`."""

import math
import time
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

from fgai.cli import options
from fgai.cli.asking import ask
from fgai.cli.output import complain, say, say_json
from fgai.cli.stg.read import read_objects
from fgai.world.errors import FgaiError
from stg_tools import edit
from stg_tools.errors import FileError
from stg_tools.stg import OBJECT_AI, read_stg
from stg_tools.tiles import ALL_LAYERS, is_tile_folder, tile_index, tile_path

NEAR_DEG = 0.2
GROUND_TRIES = 30
GROUND_PAUSE_S = 0.1

Source = Annotated[
    str,
    typer.Argument(metavar="FILE:LINE", help="As `fgai stg list` gives it; with NAME, a folder."),
]
Name = Annotated[str | None, typer.Argument(metavar="[NAME]", help="An OBJECT_AI object's name.")]
Lat = Annotated[float | None, typer.Option(min=-90, max=90, metavar="DEG", help="Degrees north.")]
Lon = Annotated[float | None, typer.Option(min=-180, max=180, metavar="DEG", help="Degrees east.")]
Elev = Annotated[float | None, typer.Option(metavar="M", help="Above sea level; for _AGL, above the ground.")]
Heading = Annotated[float | None, typer.Option(metavar="DEG", help="Counter-clockwise, as in an STG line.")]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Show the change, and write nothing.")]
OverlayDir = Annotated[
    Path | None, typer.Option(metavar="DIR", help="Edit a copy of the tile in this new scenery folder.")
]


def add(
    folder: Annotated[Path, typer.Argument(metavar="SCENERY", file_okay=False, help="The scenery folder.")],
    path: Annotated[str, typer.Argument(help="The property file, model or sign text, as the line names it.")],
    lat: Lat = None,
    lon: Lon = None,
    elev: Elev = None,
    heading: Heading = None,
    pitch: Annotated[float, typer.Option(metavar="DEG")] = 0.0,
    roll: Annotated[float, typer.Option(metavar="DEG")] = 0.0,
    here: Annotated[bool, typer.Option("--here", help="Take the place from the running simulator.")] = False,
    token: Annotated[str, typer.Option(help=f"One of {', '.join(edit.ADDABLE)}.")] = OBJECT_AI,
    bare: Annotated[bool, typer.Option("--bare", help="Write OBJECT_AI with no #! before it.")] = False,
    command_port: options.CommandPort = options.DEFAULT_COMMAND_PORT,
    scenery: options.Scenery = None,
    dry_run: DryRun = False,
    as_json: options.Json = False,
) -> None:
    """Add an object to the right tile of a scenery folder."""
    token = token.upper()
    if folder.resolve().name in ALL_LAYERS or is_tile_folder(folder.resolve()):
        raise typer.BadParameter(f"{folder} is inside a scenery folder. Give the one that holds Objects.")
    if token == OBJECT_AI and path.lower().endswith(".ac"):
        raise typer.BadParameter("OBJECT_AI takes a property file. For a model, give --token OBJECT_STATIC.")
    if here:
        if lat is not None or lon is not None:
            raise typer.BadParameter("give --here, or --lat and --lon, not both.")
        user = _ask(command_port, "where")
        lat, lon = user["latitude-deg"], user["longitude-deg"]
        heading = -user["heading-deg"] % 360.0 if heading is None else heading
        if elev is None:
            elev = 0.0 if token.endswith("_AGL") else _ground_m(command_port, user)
    if lat is None or lon is None or elev is None:
        raise typer.BadParameter("give --lat, --lon and --elev, or --here.")
    numbers = (lon, lat, elev, heading or 0.0, pitch, roll)
    offer = "Add it to an overlay: give a folder of your own as SCENERY, and fly with --scenery."
    is_swapped = _has_tile(folder, lon, lat) and not _has_tile(folder, lat, lon)
    _run(folder, lambda to: edit.add(to, token, path, *numbers, bare), offer, None, scenery, dry_run, as_json)
    if is_swapped:
        complain(f"the folder's other objects are near --lat {lon} --lon {lat}. Are they swapped?")


def _has_tile(folder: Path, lat: float, lon: float) -> bool:
    return abs(lat) <= 90 and tile_path(folder, "Objects", tile_index(lat, lon)).is_file()


def move(
    source: Source,
    name: Name = None,
    lat: Lat = None,
    lon: Lon = None,
    elev: Elev = None,
    heading: Heading = None,
    overlay: OverlayDir = None,
    scenery: options.Scenery = None,
    dry_run: DryRun = False,
    as_json: options.Json = False,
) -> None:
    """Move or turn an object, into another tile if need be."""
    file, line = _line_of(source, name, scenery)
    numbers = (lon, lat, elev, heading)
    if all(number is None for number in numbers):
        raise typer.BadParameter("give at least one of --lat, --lon, --elev and --heading.")
    is_swapped = lat is not None and lon is not None and _is_swapped(file, line, lat, lon)
    _run(file, lambda of: edit.move(of, line, *numbers), _OFFER, overlay, scenery, dry_run, as_json)
    if is_swapped:
        complain(f"that is far away, and --lat {lon} --lon {lat} is near where it was. Are they swapped?")


def _is_swapped(file: Path, line: int, lat: float, lon: float) -> bool:
    try:
        records = read_stg(file).records
    except FileError:  # the edit reports it
        return False
    return any(
        math.dist((it.lat, it.lon), (lon, lat)) < NEAR_DEG < math.dist((it.lat, it.lon), (lat, lon))
        for it in records
        if it.line == line and it.lat is not None and it.lon is not None
    )


def remove(
    source: Source,
    name: Name = None,
    overlay: OverlayDir = None,
    scenery: options.Scenery = None,
    dry_run: DryRun = False,
    as_json: options.Json = False,
) -> None:
    """Remove an object's line. The files that it names stay."""
    file, line = _line_of(source, name, scenery)
    _run(file, lambda of: edit.remove(of, line), _OFFER, overlay, scenery, dry_run, as_json)


_OFFER = "Add --overlay DIR to make the edit in a copy of the tile."


def _line_of(source: str, name: str | None, scenery: list[Path] | None) -> tuple[Path, int]:
    if name:
        return _named(Path(source), name, scenery)
    file, _, line = source.removesuffix(":").rpartition(":")
    if not (file and line.isdecimal() and len(line) < 10):
        raise typer.BadParameter(
            f'"{source}" names no line. Write FILE:LINE, like 2582136.stg:12, or a folder and a name.'
        )
    return Path(file), int(line)


def _named(path: Path, name: str, scenery: list[Path] | None) -> tuple[Path, int]:
    from fgai.authoring.object_set import chosen_names

    objects = read_objects(path, scenery).objects
    names = chosen_names([name], objects)
    found, *others = (each for each in objects if each.name.casefold() in names)
    if others:
        places = ", ".join(each.source for each in (found, *others[:4]))
        raise FgaiError(f'several objects are named "{found.name}". Give one as FILE:LINE: {places}')
    return found.stg, found.record.line


def _run(
    subject: Path,
    plan: Callable[[Path], list[edit.Change]],
    offer: str,
    overlay: Path | None,
    scenery: list[Path] | None,
    dry_run: bool,
    as_json: bool,
) -> None:
    from fgai.authoring.check import check
    from fgai.authoring.edit import edit_in_overlay
    from fgai.link.installation import find_installation

    installation = find_installation()
    roots = installation.scenery(scenery)
    try:
        if overlay:
            changes = edit_in_overlay(subject, plan, overlay, roots, dry_run)
        else:
            changes = plan(subject)
            for change in changes:
                edit.check_writable(change.file)
            if not dry_run:
                edit.apply(changes)
    except edit.NotOursError as error:
        raise FgaiError(f"{error} {offer}") from None
    except ValueError as error:
        raise typer.BadParameter(str(error)) from None

    if as_json:
        rows = [{"file": str(c.file), "line": c.line, "old": c.old, "new": c.new} for c in changes]
        say_json({"written": not dry_run, "changes": rows})
    else:
        for change in changes:
            for sign, text in (("-", change.old), ("+", change.new)):
                if text is not None:
                    say(f"{change.file}:{change.line}: {sign} {text}")
        if dry_run:
            say("Nothing was written.")
        elif overlay:
            say(f'To use it: fgai fly --scenery "{overlay}". It hides later updates of this tile.')
    for change in changes:
        if change.new and not dry_run:
            for finding in check([change.file], roots, installation.fg_root):
                if finding.line == change.line:
                    complain(f"{finding.file}:{finding.line}: {finding.message}")


def _ask(port: int, line: str) -> dict[str, Any]:
    answer = ask(port, line)
    if not answer["ok"]:
        raise FgaiError(answer["text"])
    return dict(answer["data"])


def _ground_m(port: int, user: dict[str, Any]) -> float:
    """Asks for one fixed place, since the aircraft may move on before the simulator answers."""
    for _ in range(GROUND_TRIES):
        height_m = _ask(port, f"ground {user['latitude-deg']} {user['longitude-deg']}")["ground-m"]
        if height_m is not None:
            return float(height_m)
        time.sleep(GROUND_PAUSE_S)
    raise FgaiError("the simulator does not know the ground's height there. Give it with --elev.")
