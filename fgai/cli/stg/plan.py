"""`fgai stg plan`."""

from collections import defaultdict
from pathlib import Path
from typing import Annotated

import typer

from fgai.cli import options
from fgai.cli.output import complain, say, say_json
from fgai.cli.stg.read import read_objects
from fgai.world.errors import FgaiError
from stg_tools.files import write_atomically


def plan(
    source: Annotated[Path, typer.Argument(metavar="SCENERY", help="A scenery folder, or an STG file.")],
    out: Annotated[
        Path, typer.Option(metavar="DIR", file_okay=False, help="The folder for ICAO-plan.png.")
    ] = Path(),
    scenery: options.Scenery = None,
    as_json: options.Json = False,
) -> None:
    """Draw the OBJECT_AI jetways as they stand now, with their reach and the stands."""
    from fgai.authoring.plan_picture import Drawn, draw_plan
    from fgai.authoring.reach import Reach
    from fgai.jetways.jetway import Jetway
    from fgai.link.installation import find_installation

    found = read_objects(source, scenery)
    reach, by_airport = (
        Reach([found.root, *find_installation().scenery(scenery)], found.files.fg_root),
        defaultdict(list),
    )
    own = [item.built for item in found.objects if isinstance(item.built, Jetway)]
    for jetway, (airport, fitted) in zip(own, reach.judge([each.placement for each in own]), strict=True):
        if airport:
            by_airport[airport].append(Drawn(jetway, jetway.name, bool(fitted.stand)))
    for fault in found.faults:
        complain(fault)
    if not by_airport:
        raise FgaiError(f"{source} has no jetway near a ground network. Name the airport's --scenery.")
    pictures = {each.icao: str(out / f"{each.icao}-plan.png") for each in by_airport}
    for airport, jetways in by_airport.items():
        write_atomically(Path(pictures[airport.icao]), draw_plan(airport, jetways))
        if not as_json:
            served = sum(each.serves for each in jetways)
            say(f"{served} of {len(jetways)} jetways reach a stand: see {pictures[airport.icao]}")
    if as_json:
        say_json(pictures)
    raise typer.Exit(1 if found.faults else 0)
