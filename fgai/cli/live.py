"""`fgai run` and `fgai fly`."""

import itertools
import re
from pathlib import Path
from typing import Annotated

import typer

from fgai.cli import options
from fgai.cli.output import Printer

Telnet = Annotated[
    str | None,
    typer.Option(metavar="HOST:PORT", help="Use FlightGear's telnet server, not the add-on's UDP channel."),
]


def run(
    missions: options.Missions = None,
    scenery: options.Scenery = None,
    command: options.Commands = None,
    traffic: options.Traffic = None,
    movements_per_hour: options.Movements = None,
    delays: options.Delays = False,
    telnet: Telnet = None,
    port: options.Port = options.DEFAULT_PORT,
    command_port: options.CommandPort = options.DEFAULT_COMMAND_PORT,
    seed: options.Seed = 0,
    restart: options.Restart = False,
    as_json: options.Json = False,
) -> None:
    """Run the bridge, beside a FlightGear started with --addon=$(fgai addon-path)."""
    from fgai.bridge.process import serve
    from fgai.bridge.settings import Settings

    command = options.with_traffic(command, traffic, movements_per_hour, delays)
    serve(
        Settings(scenery or [], command, _address(telnet), port, command_port, seed, missions or [], restart),
        Printer(as_json),
    )


def fly(
    words: Annotated[list[str] | None, typer.Argument(metavar="[MISSION]... [-- FGFS-OPTIONS...]")] = None,
    scenery: options.Scenery = None,
    command: options.Commands = None,
    traffic: options.Traffic = None,
    movements_per_hour: options.Movements = None,
    delays: options.Delays = False,
    telnet: Telnet = None,
    port: options.Port = options.DEFAULT_PORT,
    command_port: options.CommandPort = options.DEFAULT_COMMAND_PORT,
    seed: options.Seed = 0,
    as_json: options.Json = False,
) -> None:
    """Start FlightGear with the add-on, and run the bridge until FlightGear ends."""
    from fgai.bridge.process import serve
    from fgai.bridge.settings import Settings

    command = options.with_traffic(command, traffic, movements_per_hour, delays)
    fgfs_options = list(words or [])
    missions = [
        Path(word) for word in itertools.takewhile(lambda word: not word.startswith("-"), fgfs_options)
    ]
    settings = Settings(scenery or [], command, _address(telnet), port, command_port, seed, missions)
    serve(settings, Printer(as_json), fgfs_options[len(missions) :])


def _address(text: str | None) -> tuple[str, int] | None:
    if text is None:
        return None
    found = re.fullmatch(r"\[?([\w.:-]+?)\]?:(\d{1,5})", text.strip())
    if not found or not 0 < int(found[2]) < 65536:
        raise typer.BadParameter("write it as HOST:PORT, like 127.0.0.1:5401.", param_hint="--telnet")
    return found[1], int(found[2])
