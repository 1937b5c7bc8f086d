"""`fgai stg list` and `fgai stg check`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from fgai.cli import options
from fgai.cli.output import complain, say, say_json
from fgai.world.lines import Lines
from stg_tools.check import stg_files
from stg_tools.errors import FileError
from stg_tools.stg import Record, read_stg
from stg_tools.tiles import is_tile_folder, tile_folder, tile_of_file

if TYPE_CHECKING:
    from fgai.authoring.object_set import ObjectSet

Paths = Annotated[list[Path], typer.Argument(metavar="PATH...", help="STG files, or folders to search.")]

_COLUMNS = ("line", "token", "path", "lon", "lat", "elev", "heading")


def read_objects(path: Path, scenery: list[Path] | None) -> ObjectSet:
    from fgai.authoring.object_set import ObjectSet
    from fgai.link.installation import find_installation

    installation = find_installation()
    return ObjectSet(path, installation.scenery(scenery), installation.fg_root)


def list_(
    paths: Paths,
    ai: Annotated[bool, typer.Option("--ai", help="Only OBJECT_AI objects, with their names.")] = False,
    scenery: options.Scenery = None,
    as_json: options.Json = False,
) -> None:
    """List the records of STG files, as FlightGear reads them."""
    faults = _list_objects(paths, scenery, as_json) if ai else _list_records(paths, as_json)
    for fault in faults:
        complain(fault)
    raise typer.Exit(1 if faults else 0)


def _list_objects(paths: list[Path], scenery: list[Path] | None, as_json: bool) -> list[str]:
    sets = [read_objects(path, scenery) for path in paths]
    objects = [each for found in sets for each in found.objects]
    if as_json:
        say_json([{**_row(each.stg, each.record), "name": each.name} for each in objects])
    elif objects:
        say(Lines(f"{_text(each.stg, each.record)}  # {each.name}" for each in objects))
    return [fault for found in sets for fault in found.faults]


def _list_records(paths: list[Path], as_json: bool) -> list[str]:
    rows: list[dict[str, Any]] = []
    unread: list[FileError] = []
    files: list[Path] = []
    for path in paths:
        try:
            files += stg_files(path)
        except FileError as error:
            unread.append(error)
    for file in dict.fromkeys(files):
        try:
            stg = read_stg(file)
        except FileError as error:
            unread.append(error)
            continue
        if as_json:
            rows += [_row(file, each) for each in stg.records]
        elif stg.records:
            say(Lines(_text(file, each) for each in stg.records))
        if errors := [problem for problem in stg.problems if problem.severity == "error"]:
            more = f" `fgai stg check` shows {len(errors) - 1} more." if errors[1:] else ""
            complain(f"{file}:{errors[0].line}: {errors[0].message}{more}")
    if as_json:
        say_json(rows)
    return [str(failure) for failure in unread]


def _row(file: Path, record: Record) -> dict[str, Any]:
    return {"file": str(file), **dict(zip(_COLUMNS, record, strict=False))}


def _text(file: Path, record: Record) -> str:
    return f"{file}:{record.line}: {' '.join(str(field) for field in record[1:7] if field is not None)}"


def check(paths: Paths, scenery: options.Scenery = None, as_json: options.Json = False) -> None:
    """Find what FlightGear would misread or drop in STG files."""
    from fgai.authoring.check import check
    from fgai.link.installation import find_installation

    installation = find_installation()
    findings = list(check(paths, installation.scenery(scenery), installation.fg_root))
    errors = sum(finding.severity == "error" for finding in findings)
    if as_json:
        say_json([finding._asdict() for finding in findings])
    else:
        for file, line, severity, message in findings:
            say(f"{file}:{line}: {severity}: {message}")
        say(f"Errors: {errors}. Warnings: {len(findings) - errors}.")
        for folder in filter(Path.is_dir, paths):
            _note_loose_file(folder)
    raise typer.Exit(1 if errors else 0)


def _note_loose_file(folder: Path) -> None:
    """It is no fault, since people also keep STG files outside any scenery."""
    file = next(folder.glob("[0-9]*.stg"), None)
    if file and not is_tile_folder(folder.resolve()) and (tile := tile_of_file(file)) is not None:
        complain(f"FlightGear would not find {file}: in scenery it goes in Objects/{tile_folder(tile)}.")
