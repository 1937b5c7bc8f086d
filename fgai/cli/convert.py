"""`fgai stg convert`, and the report that it shares with `adopt`."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from fgai.cli import options
from fgai.cli.output import say, say_json

if TYPE_CHECKING:
    from fgai.authoring.new_jetways import Result


def convert(
    file: Annotated[Path, typer.Argument(metavar="ICAO.jetways.xml", help="FlightGear's list of jetways.")],
    out: Annotated[Path, typer.Option(metavar="DIR", file_okay=False, help="The scenery folder to write.")],
    scenery: options.Scenery = None,
    bare: Annotated[bool, typer.Option("--bare", help="Write OBJECT_AI with no #! before it.")] = False,
    as_json: options.Json = False,
) -> None:
    """Write a scenery folder with an ICAO.jetways.xml's jetways as OBJECT_AI ones."""
    from fgai.authoring.convert import convert, scenery_around
    from fgai.link.installation import find_installation

    installation = find_installation()
    roots = installation.scenery(scenery)
    result = convert(file, out, roots, installation, bare, picture=True)
    report(result, as_json, [*(root for root in scenery_around(file) if root not in roots), *(scenery or ())])


def report(result: Result, as_json: bool, scenery: Sequence[Path]) -> None:
    """`scenery` is what it was made from, less the folders that `fgai fly` finds by itself."""
    if as_json:
        jetways = [{**vars(jetway), "file": str(jetway.file)} for jetway in result.jetways]
        places = {"out": str(result.out), "picture": str(result.picture)}
        say_json({"airport": result.icao, **places, "jetways": jetways, "notes": result.notes})
        return
    for jetway in result.jetways:
        serves = f"serves stand {jetway.stand}" if jetway.stand else "reaches no stand"
        say(f"{jetway.name:<16} {serves}{' (new)' if jetway.new else ''}")
    for note in result.notes:
        say(note)
    served = sum(jetway.stand is not None for jetway in result.jetways)
    say(f"{served} of {len(result.jetways)} jetways reach a stand: see {result.picture}")
    folders = dict.fromkeys(folder.resolve() for folder in (result.out, *scenery))
    given = " ".join(f'--scenery "{folder}"' for folder in folders)
    say(f"To use them: fgai fly {given} -- --airport={result.icao}")
