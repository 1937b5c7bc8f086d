"""`fgai stg convert`, and the report that it shares with `adopt`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from fgai.cli import options
from fgai.cli.output import say, say_json
from fgai.world.errors import FgaiError

if TYPE_CHECKING:
    from fgai.authoring.written import Result
    from fgai.link.installation import Installation


def convert(
    file: Annotated[Path, typer.Argument(metavar="ICAO.jetways.xml", help="FlightGear's list of jetways.")],
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", file_okay=False, help="The scenery folder to write.")
    ] = None,
    install: options.Install = False,
    scenery: options.Scenery = None,
    bare: Annotated[bool, typer.Option("--bare", help="Write OBJECT_AI with no #! before it.")] = False,
    as_json: options.Json = False,
) -> None:
    """Write a scenery folder with an ICAO.jetways.xml's jetways as OBJECT_AI ones."""
    from fgai.authoring.convert import convert, scenery_around
    from fgai.link.installation import find_installation

    installation = find_installation()
    roots = sources(installation, scenery)
    icao = file.absolute().parent.name if file.name.lower() == "jetways.xml" else file.name.partition(".")[0]
    part = installed_part(installation, "convert", icao.upper(), out, install)
    if (out := part or out) is None:
        raise typer.BadParameter("give --out DIR, or --install.")
    result = convert(file, out, roots, installation, bare, picture=True)
    if part:
        result = joined(installation, result)
    report(
        result,
        as_json,
        [*(root for root in scenery_around(file) if root not in roots), *(scenery or ())],
        installed=part is not None,
    )


def sources(installation: Installation, scenery: list[Path] | None) -> list[Path]:
    return [
        root for root in installation.scenery(scenery) if root.resolve() != installation.overlay.resolve()
    ]


def installed_part(
    installation: Installation, command: str, icao: str, out: Path | None, install: bool
) -> Path | None:
    """Where the command writes, if its work is for the installed overlay."""
    from fgai.setup.install import is_installed
    from fgai.setup.shared_overlay import part_folder

    if out and out.resolve() != installation.overlay.resolve():
        if install:
            raise typer.BadParameter("give --out or --install, not both.")
        return None
    if not (out or install):
        return None
    if not is_installed(installation):
        raise FgaiError("there is no installed overlay yet. Run `fgai install` first.")
    return part_folder(installation, command, icao)


def joined(installation: Installation, result: Result) -> Result:
    from fgai.setup.shared_overlay import join_parts

    join_parts(installation)
    out = installation.overlay
    jetways = [replace(each, file=out / each.file.relative_to(result.out)) for each in result.jetways]
    notes = [note for note in result.notes if "--fg-scenery" not in note]
    return replace(result, out=out, jetways=jetways, notes=notes)


def report(result: Result, as_json: bool, scenery: Sequence[Path], installed: bool = False) -> None:
    """`scenery` is what it was made from, less the folders that `fgai fly` finds by itself."""
    if as_json:
        jetways = [{**vars(jetway), "file": str(jetway.file)} for jetway in result.jetways]
        places = {"out": str(result.out), "picture": str(result.picture)}
        say_json({"airport": result.icao, **places, "jetways": jetways, "notes": result.notes})
        return
    for jetway in result.jetways:
        serves = (
            f"serves stand {jetway.stand}" + f", with a {jetway.type}" * (jetway.type != "B738")
            if jetway.stand
            else "reaches no stand"
        )
        say(f"{jetway.name:<16} {serves}{' (new)' if jetway.new else ''}")
    for note in result.notes:
        say(note)
    served = sum(jetway.stand is not None for jetway in result.jetways)
    say(f"{served} of {len(result.jetways)} jetways reach a stand: see {result.picture}")
    if installed:
        say("FlightGear shows them from its next start. `fgai doctor` tells when the overlay is stale.")
        return
    folders = dict.fromkeys(folder.resolve() for folder in (result.out, *scenery))
    given = " ".join(f'--scenery "{folder}"' for folder in folders)
    say(f"To use them: fgai fly {given} -- --airport={result.icao}")
