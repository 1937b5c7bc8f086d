"""`fgai stg list` and `fgai stg check`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from fgai.cli import options
from fgai.cli.output import complain, say, say_json
from stg_tools.check import stg_files
from stg_tools.errors import FileError
from stg_tools.stg import read_stg

Paths = Annotated[list[Path], typer.Argument(metavar="PATH...", help="STG files, or folders to search.")]

_COLUMNS = ("line", "token", "path", "lon", "lat", "elev", "heading")


def list_(paths: Paths, as_json: options.Json = False) -> None:
    """List the records of STG files, as FlightGear reads them."""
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
            rows += [{"file": str(file), **dict(zip(_COLUMNS, each, strict=False))} for each in stg.records]
        elif stg.records:
            words = ([str(field) for field in each[:7] if field is not None] for each in stg.records)
            say("\n".join(f"{file}:{line}: {' '.join(rest)}" for line, *rest in words))
        if errors := [problem for problem in stg.problems if problem.severity == "error"]:
            more = f" `fgai stg check` shows {len(errors) - 1} more." if errors[1:] else ""
            complain(f"{file}:{errors[0].line}: {errors[0].message}{more}")
    if as_json:
        say_json(rows)
    for failure in unread:
        complain(str(failure))
    raise typer.Exit(1 if unread else 0)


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
    raise typer.Exit(1 if errors else 0)
