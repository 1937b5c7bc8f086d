"""`fgai stg export`, `diff` and `merge`."""

from __future__ import annotations

from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from fgai.cli import options
from fgai.cli.output import complain, say, say_json
from fgai.cli.stg.edit import DryRun
from fgai.cli.stg.read import read_objects
from fgai.world.errors import FgaiError
from fgai.world.lines import Lines

if TYPE_CHECKING:
    from fgai.authoring.compare import Difference

Ours = Annotated[Path, typer.Argument(metavar="A", help="A scenery folder, or an STG file.")]
Theirs = Annotated[Path, typer.Argument(metavar="B", help="Another.")]
Only = Annotated[list[str] | None, typer.Option(metavar="NAME", help="Only this object. May repeat.")]


class Format(StrEnum):
    static = "static"
    jetways = "jetways"
    sceneryweb = "sceneryweb"


def export(
    source: Annotated[Path, typer.Argument(metavar="SCENERY", help="A scenery folder, or an STG file.")],
    out: Annotated[Path, typer.Option(metavar="DIR", file_okay=False, help="The folder to write.")],
    form: Annotated[
        Format, typer.Option("--format", help="Static lines, an ICAO.jetways.xml, or a database submission.")
    ] = Format.static,
    only: Only = None,
    airport: Annotated[str | None, typer.Option(metavar="ICAO", help="Whose jetways.xml it is.")] = None,
    scenery: options.Scenery = None,
    as_json: options.Json = False,
) -> None:
    """Write OBJECT_AI objects in a form that needs no add-on."""
    from fgai.authoring.exports.export import export
    from fgai.link.installation import find_installation

    installation = find_installation()
    result = export(source, out, form.value, installation.scenery(scenery), installation, only or [], airport)
    if as_json:
        say_json({**vars(result), "out": str(result.out), "format": form.value})
    else:
        say(Lines([f"Objects exported to {result.out}: {len(result.objects)}.", *result.notes]))
    _finish(result.faults)


def diff(
    a: Ours, b: Theirs, only: Only = None, scenery: options.Scenery = None, as_json: options.Json = False
) -> None:
    """Show which AI objects B has added, removed, moved or changed."""
    from fgai.authoring.compare import compare
    from fgai.authoring.destination import plain_errors
    from fgai.authoring.object_set import chosen_names

    with plain_errors(a):
        ours, theirs = read_objects(a, scenery), read_objects(b, scenery)
        names = chosen_names(only or [], [*ours.objects, *theirs.objects])
        found = [each for each in compare(ours, theirs) if each.kind != "same" and each.names & names]
    if as_json:
        say_json([_row(each) for each in found])
    else:
        say(Lines(map(_text, found)) or "The objects are the same.")
    _finish([*ours.faults, *theirs.faults])


def merge(
    a: Ours,
    b: Theirs,
    only: Only = None,
    base: Annotated[Path | None, typer.Option(metavar="DIR", help="What A and B both began from.")] = None,
    take_theirs: Annotated[bool, typer.Option("--theirs", help="In a conflict, take B's.")] = False,
    keep_ours: Annotated[bool, typer.Option("--ours", help="In a conflict, keep A's.")] = False,
    remove: Annotated[bool, typer.Option("--remove", help="Remove the objects that B lacks.")] = False,
    scenery: options.Scenery = None,
    dry_run: DryRun = False,
    as_json: options.Json = False,
) -> None:
    """Bring B's AI objects into A, with their property files and models."""
    from fgai.authoring.destination import plain_errors
    from fgai.authoring.merge import merge
    from stg_tools import edit

    if take_theirs and keep_ours:
        raise typer.BadParameter("give --theirs or --ours, not both.")
    with plain_errors(a):
        ours, theirs, origin = (
            read_objects(a, scenery),
            read_objects(b, scenery),
            read_objects(base, scenery) if base else None,
        )
        try:
            result = merge(
                ours,
                theirs,
                origin,
                only or [],
                "theirs" if take_theirs else "ours" if keep_ours else None,
                remove,
            )
            for change in result.changes:
                edit.check_writable(change.file)
        except edit.NotOursError as error:
            raise FgaiError(f"{error} Merge into a scenery folder of your own.") from None
        if not dry_run:
            edit.apply(result.changes)
    conflicts = sum(step.action == "conflict" for step in result.steps)
    written, files = bool(result.changes) and not dry_run, [str(change.file) for change in result.changes]
    if as_json:
        rows = [
            {**_row(step.difference), "action": step.action, "reason": step.reason} for step in result.steps
        ]
        say_json({"written": written, "objects": rows, "files": files})
    else:
        for step in result.steps:
            stays = step.action == "kept" and step.difference.kind == "removed"
            what = f"{step.difference.name}, which B lacks" if stays else _text(step.difference)
            say(f"{step.action:<8} {what}" + (f" ({step.reason})" if step.reason else ""))
        for file in files:
            say(f"{'Wrote' if written else 'Would write'} {file}")
        if not written:
            say("Nothing was written.")
    cure = [f"Conflicts: {conflicts}. Choose with --theirs or --ours, and for single objects --only."]
    _finish([*ours.faults, *theirs.faults, *(origin.faults if origin else ()), *cure[:conflicts]])


def _row(difference: Difference) -> dict[str, Any]:
    a, b = (item.source if item else None for item in (difference.old, difference.new))
    details = [*difference.moves, *difference.changes]
    return {"name": difference.name, "change": difference.kind, "a": a, "b": b, "details": details}


def _text(difference: Difference) -> str:
    details = ", ".join([*difference.moves, *difference.changes])
    return f"{difference.kind:<8} {difference.name}" + (f": {details}" if details else "")


def _finish(faults: Iterable[str]) -> None:
    faults = list(dict.fromkeys(faults))
    for fault in faults:
        complain(fault)
    raise typer.Exit(1 if faults else 0)
