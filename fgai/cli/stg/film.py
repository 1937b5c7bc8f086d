"""`fgai stg film`."""

from pathlib import Path
from typing import Annotated

import typer

from fgai.cli import options
from fgai.cli.output import say
from fgai.world.errors import FgaiError
from stg_tools.files import write_atomically


def film(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A mechanism's property file.")],
    what: Annotated[
        str | None, typer.Argument(metavar="[CYCLE|POSE]", help="By default its first cycle.")
    ] = None,
    out: options.Picture = None,
    scenery: options.Scenery = None,
) -> None:
    """Draw a mechanism's motion, with no FlightGear."""
    from fgai.authoring.film import draw_motion
    from fgai.authoring.model_files import ModelFiles
    from fgai.behaviours.mechanisms.machines import Mechanism, build
    from fgai.files.definitions import DefinitionReader
    from fgai.link.installation import find_installation

    out, installation = out or Path(f"{file.stem}.png"), find_installation()
    roots, format_ = installation.scenery(scenery), options.picture_format(out)
    mechanism = build(DefinitionReader(roots, installation.fg_root).place_file(file))
    if not isinstance(mechanism, Mechanism):
        raise FgaiError(f"{file} declares no <mechanism>. Name a property file that does.")
    write_atomically(out, draw_motion(mechanism, ModelFiles(roots, installation.fg_root), what, format_))
    say(f"The picture is {out}.")
