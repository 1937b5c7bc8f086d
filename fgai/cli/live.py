"""`fgai run` and `fgai fly`."""

import itertools
import os
import re
import sys
from contextlib import AbstractAsyncContextManager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from fgai.cli import options
from fgai.cli.asking import NOT_STARTED
from fgai.cli.output import Printer

if TYPE_CHECKING:
    from fgai.bridge.hub import FrontEnd, Hub
    from fgai.bridge.reporter import Reporter

Telnet = Annotated[
    str | None,
    typer.Option(metavar="HOST:PORT", help="Use FlightGear's telnet server, not the add-on's UDP channel."),
]


def run(
    context: typer.Context,
    missions: options.Missions = None,
    scenery: options.Scenery = None,
    command: options.Commands = None,
    traffic: options.Traffic = None,
    movements_per_hour: options.Movements = None,
    max_aircraft: options.MaxAircraft = None,
    delays: options.Delays = False,
    runways: options.Runways = None,
    telnet: Telnet = None,
    port: options.Port = options.DEFAULT_PORT,
    command_port: options.CommandPort = options.DEFAULT_COMMAND_PORT,
    mqtt: options.Mqtt = None,
    web: options.Web = False,
    web_port: options.WebPort = options.DEFAULT_WEB_PORT,
    seed: options.Seed = 0,
    trust_missions: options.TrustMissions = False,
    restart: options.Restart = False,
    offline: Annotated[
        bool, typer.Option("--offline", help="Run the world with no FlightGear, to try missions and scripts.")
    ] = False,
    user_at: options.UserAt = None,
    as_json: options.Json = False,
) -> None:
    """Run the bridge, beside a FlightGear started with --addon=$(fgai addon-path)."""
    from fgai.bridge.process import serve
    from fgai.bridge.settings import Settings

    if offline and telnet:
        raise typer.BadParameter("it is for a FlightGear, so leave out --offline.", param_hint="--telnet")
    if (user := options.user_pose(user_at)) and not offline:
        raise typer.BadParameter(
            "it needs --offline: FlightGear tells where you are.", param_hint="--user-at"
        )
    command = options.with_traffic(
        command, traffic, _rate(context, traffic, movements_per_hour), delays, max_aircraft, runways=runways
    )
    missions = missions or []
    front_ends = [] if offline else [_greeting(missions)]
    front_ends += _front_ends(mqtt, web_port if web else None, missions)
    reporter: Reporter = Printer(as_json)
    if not as_json and sys.stdout.isatty() and os.environ.get("TERM") != "dumb":
        from rich.console import Console

        from fgai.cli.status import Status

        reporter = status = Status(Console(), offline)
        front_ends.append(status.front_end)
    address = _address(telnet)
    settings = Settings(
        scenery or [],
        command,
        address,
        port,
        command_port,
        seed,
        missions,
        restart,
        front_ends,
        trust_missions,
    )
    if offline:
        from fgai.cli import offline as without_flightgear

        return without_flightgear.serve(settings, reporter, user)
    serve(settings, reporter)


def fly(
    context: typer.Context,
    words: Annotated[list[str] | None, typer.Argument(metavar="[MISSION]... [-- FGFS-OPTIONS...]")] = None,
    scenery: options.Scenery = None,
    command: options.Commands = None,
    traffic: options.Traffic = None,
    movements_per_hour: options.Movements = None,
    max_aircraft: options.MaxAircraft = None,
    delays: options.Delays = False,
    runways: options.Runways = None,
    telnet: Telnet = None,
    port: options.Port = options.DEFAULT_PORT,
    command_port: options.CommandPort = options.DEFAULT_COMMAND_PORT,
    mqtt: options.Mqtt = None,
    web: options.Web = False,
    web_port: options.WebPort = options.DEFAULT_WEB_PORT,
    seed: options.Seed = 0,
    trust_missions: options.TrustMissions = False,
    as_json: options.Json = False,
) -> None:
    """Start FlightGear with the add-on, and run the bridge until FlightGear ends."""
    from fgai.bridge.process import serve
    from fgai.bridge.settings import Settings

    command = options.with_traffic(
        command, traffic, _rate(context, traffic, movements_per_hour), delays, max_aircraft, runways=runways
    )
    fgfs_options = list(words or [])
    missions = [
        Path(word) for word in itertools.takewhile(lambda word: not word.startswith("-"), fgfs_options)
    ]
    front_ends = [_greeting(missions), *_front_ends(mqtt, web_port if web else None, missions)]
    settings = Settings(
        scenery or [],
        command,
        _address(telnet),
        port,
        command_port,
        seed,
        missions,
        False,
        front_ends,
        trust_missions,
    )
    serve(settings, Printer(as_json), fgfs_options[len(missions) :])


def _rate(context: typer.Context, traffic: str | None, movements_per_hour: float | None) -> float | None:
    """The flag with no traffic is wrong usage, but the setting just waits for some."""
    source = context.get_parameter_source("movements_per_hour")
    is_idle = (traffic or "off").lower() == "off" and source and source.name == "DEFAULT_MAP"
    return None if is_idle else movements_per_hour


def _front_ends(mqtt_url: str | None, web_port: int | None, missions: list[Path]) -> "list[FrontEnd]":
    front_ends: list[FrontEnd] = []
    if mqtt_url is not None and mqtt_url.lower() != "off":
        from fgai.api import mqtt

        front_ends.append(mqtt.front_end(mqtt_url))
    if web_port is not None:
        from fgai.api import web

        front_ends.append(web.front_end(web_port, missions))
    return front_ends


def _greeting(paths: list[Path]) -> "FrontEnd":
    """Tells the add-on our version, warns of the missions' names, and says why nothing happens yet."""
    from fgai.bridge.simulator.version import tell_version
    from fgai.cli.mission_warnings import warnings
    from fgai.files.missions import read_mission

    def enter(hub: "Hub") -> AbstractAsyncContextManager[None]:
        simulation = hub.simulation
        simulation.standstill = lambda: "" if simulation.world.properties.simulator else NOT_STARTED
        for warning in warnings(simulation, paths, [read_mission(path) for path in paths]):
            hub.reporter.news(str(warning))
        return tell_version(hub)

    return enter


def _address(text: str | None) -> tuple[str, int] | None:
    if text is None:
        return None
    found = re.fullmatch(r"\[?([\w.:-]+?)\]?:(\d{1,5})", text.strip())
    if not found or not 0 < int(found[2]) < 65536:
        raise typer.BadParameter("write it as HOST:PORT, like 127.0.0.1:5401.", param_hint="--telnet")
    return found[1], int(found[2])
