"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

Json = Annotated[bool, typer.Option("--json", help="Report as JSON.")]
Scenery = Annotated[
    list[Path] | None,
    typer.Option(
        exists=True,
        file_okay=False,
        metavar="DIR",
        help="A scenery folder, before FlightGear's own. May repeat.",
    ),
]
Commands = Annotated[
    list[str] | None,
    typer.Option(
        "--command", "-c", metavar="LINE", help="A command to run first, such as 'arrive BIKF'. May repeat."
    ),
]
Missions = Annotated[list[Path] | None, typer.Argument(metavar="[MISSION]...", help="Mission files to play.")]
Restart = Annotated[
    bool, typer.Option("--restart", help="Play missions from their start, not from where they are.")
]
Seed = Annotated[int, typer.Option(help="The same seed gives the same world.")]
Port = Annotated[int, typer.Option(min=1, max=65535, envvar="FGAI_PORT", help="The add-on's UDP port.")]
CommandPort = Annotated[
    int,
    typer.Option(
        min=1, max=65535, envvar="FGAI_COMMAND_PORT", help="The bridge's loopback port for `fgai send`."
    ),
]

DEFAULT_PORT = 5770  # as in nasal/UdpChannels.nas
DEFAULT_COMMAND_PORT = 5771
