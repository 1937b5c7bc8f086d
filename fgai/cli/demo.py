"""`fgai demo`: an airliner taxis in, a jetway docks and retracts, and the airliner pushes back."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from fgai.cli import options
from fgai.cli.output import Printer, complain, say
from fgai.cli.simulate import record
from fgai.commands.parsing import quote
from fgai.files.resources import EXAMPLES
from fgai.world.errors import FgaiError

if TYPE_CHECKING:
    from fgai.link.installation import Installation

AIRPORT = "BIKF"
STAND = "3"  # from its door's side, the taxiway and the terminal are in view too
EXAMPLE_AIRPORT = "XMPL"
ROUTE_M = 300
STAY_S = 20
SIMULATED_S = 900
MOVEMENTS_PER_HOUR = 24
WARM_UP_S = 200  # so that the page opens as the first arrival is about to land
PAGE_MISSION, PAGE_GOALS = "convoy.xml", "naval-goals.txt"

# The camera, from the aircraft on its stand: on the side of its door.
CAMERA_FORWARD_M, CAMERA_RIGHT_M, CAMERA_UP_M = 8.0, -46.0, 13.0
LOOK_AT_FORWARD_M = 1.0

FGFS_OPTIONS = (
    "--aircraft=ufo",
    "--start-date-gmt=2024:06:21:13:00:00",  # winter noon is dusk in Iceland
    "--fov=80",
    "--texture-filtering=1",  # with no graphics card, a frame with more can take minutes
    "--disable-real-weather-fetch",
    "--disable-ai-traffic",
    "--disable-terrasync",
    "--disable-save-on-exit",  # none of these becomes the user's saved setting
)


def demo(
    fgfs_options: Annotated[list[str] | None, typer.Argument(metavar="[-- FGFS-OPTIONS...]")] = None,
    offline: Annotated[
        bool, typer.Option("--offline", help="Use `fgai simulate`, even with FlightGear here.")
    ] = False,
    out: Annotated[
        Path | None,
        typer.Option(metavar="DIR", file_okay=False, help="For its files. [default: fgai's cache folder]"),
    ] = None,
    port: options.Port = options.DEFAULT_PORT,
    command_port: options.CommandPort = options.DEFAULT_COMMAND_PORT,
    web: Annotated[
        bool,
        typer.Option("--web", help="Show the example airport on the web page, even with FlightGear here."),
    ] = False,
    web_port: options.WebPort = options.DEFAULT_WEB_PORT,
) -> None:
    """Show an airliner and a jetway at Keflavik in FlightGear, or at an example airport without it."""
    from platformdirs import user_cache_path

    from fgai.link.installation import find_installation

    folder = out or user_cache_path("fgai", appauthor=False) / "demo"
    if web and (offline or out):
        raise FgaiError("--web runs until it is stopped, and records nothing. Leave out --offline and --out.")
    if not (offline or web) and find_installation().fgfs is None:
        _offer_to_install()
    installation = find_installation()
    if offline:
        _simulate(folder)
    elif web:
        _show_page(installation, folder, web_port, command_port)
    elif installation.fgfs is None and out is None and sys.stdin.isatty() and sys.stdout.isatty():
        say("FlightGear was not found (set FGFS if you have it). Showing the example airport in the browser.")
        _show_page(installation, folder, web_port, command_port)
    elif installation.fgfs is None:
        say("FlightGear was not found (set FGFS if you have it). Simulating the example airport.")
        _simulate(folder)
    elif not _has_screen():
        say("There is no screen for FlightGear, so the scene is simulated on the example airport.")
        _simulate(folder)
    else:
        _fly(installation, folder, fgfs_options or [], port, command_port)


def _has_screen() -> bool:
    return sys.platform in ("win32", "darwin") or bool(
        os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    )


def _offer_to_install() -> None:
    if not (shutil.which("apt-get") and sys.stdin.isatty()):
        return
    sudo = ["sudo"] if shutil.which("sudo") else []
    install = [*sudo, "apt-get", "install", "-y", "flightgear"]
    if typer.confirm(
        f"FlightGear is missing. Install it (about 2 GB) with `{' '.join(install)}`?", default=False
    ):
        subprocess.run([*sudo, "apt-get", "update"], check=False)
        subprocess.run(install, check=False)


def _simulate(folder: Path) -> None:
    record(
        SIMULATED_S, folder, [EXAMPLES / "scenery"], [f"arrive {EXAMPLE_AIRPORT} stay-s={STAY_S}"], Printer()
    )
    say(f"The picture is {folder / 'map.png'}, beside the tracks and events.")
    if _has_screen() and sys.stdout.isatty():
        typer.launch(str(folder / "map.png"))


def _show_page(installation: Installation, folder: Path, web_port: int, command_port: int) -> None:
    import webbrowser
    from dataclasses import replace
    from threading import Thread

    from fgai.api.web import front_end
    from fgai.bridge.offline import Offline
    from fgai.bridge.real_time import serve_offline
    from fgai.bridge.reporter import Silent, tell_reply
    from stg_tools.files import write_atomically

    class Calm(Silent):
        news, problem = staticmethod(say), staticmethod(complain)

    def ready() -> None:
        say("Ctrl+C ends it.")
        if _has_screen() and sys.stdout.isatty():
            Thread(target=webbrowser.open, args=[f"http://127.0.0.1:{web_port}/"], daemon=True).start()

    for name in (PAGE_MISSION, PAGE_GOALS):  # copies, since the editor may save over them
        if not (folder / name).exists():
            write_atomically(folder / name, (EXAMPLES / "missions" / name).read_bytes())
    missions = [folder / PAGE_MISSION]
    level = replace(installation, fgelev=None)  # it takes seconds to start, and the example has no terrain
    world = Offline(level, [EXAMPLES / "scenery"], Calm(), missions=missions)
    line = f"traffic {EXAMPLE_AIRPORT} movements-per-hour={MOVEMENTS_PER_HOUR}"
    tell_reply(Calm(), line, world.registry.execute(line))
    for _ in range(WARM_UP_S):
        world.step(1.0)
    serve_offline(world, Calm(), [front_end(web_port, missions)], command_port, ready)


def _fly(
    installation: Installation, folder: Path, fgfs_options: list[str], port: int, command_port: int
) -> None:
    from fgai.authoring.adopt import adopt
    from fgai.bridge.process import serve
    from fgai.bridge.settings import Settings
    from fgai.bridge.simulator.version import tell_version

    say(f"Adopting {AIRPORT}'s jetways into {folder / 'scenery'}. Your own scenery stays as it is.")
    try:
        adopted = adopt(AIRPORT, folder / "scenery", installation.default_scenery(), installation.fg_root)
        serving = (jetway for jetway in adopted.jetways if jetway.stand)
        jetway = min(serving, key=lambda jetway: jetway.stand != STAND, default=None)
        if jetway is None or jetway.stand is None:
            raise FgaiError(f"no jetway at {AIRPORT} reaches a stand.")
    except FgaiError as error:
        say(f"{error} So the scene is simulated on the example airport.")
        return _simulate(folder)
    line = f"arrive {AIRPORT} {quote(f'stand={jetway.stand}')} route-m={ROUTE_M} stay-s={STAY_S}"
    say(f"Starting FlightGear. Watch {jetway.name}; `fgai send help` lists what else you can ask for.")
    view = _view(installation, adopted.out, line)
    serve(
        Settings([adopted.out], [line], None, port, command_port, front_ends=[tell_version]),
        Printer(),
        [*FGFS_OPTIONS, *view, *fgfs_options],
    )


def _view(installation: Installation, scenery: Path, line: str) -> list[str]:
    """Options that put the camera near where the aircraft will stop, found by playing the scene first."""
    import math

    from fgai.bridge.offline import Offline
    from fgai.bridge.reporter import Silent
    from fgai.world.geodesy import M_PER_FT, course_and_distance, offset

    rehearsal = Offline(installation, [scenery], Silent())
    reply = rehearsal.registry.execute(line)
    events = (event for outputs in rehearsal.steps(SIMULATED_S) for event in outputs.events)
    end = (
        next((event for event in events if event.event in ("on-stand", "task-failed")), None)
        if reply.ok
        else None
    )
    if end is None or end.event != "on-stand":
        raise FgaiError(f"the scene cannot be played here: {end.details['reason'] if end else reply.text}")
    track = rehearsal.simulation.world.entities[end.id].track
    assert track
    parked = track.poses[-1]
    camera = offset(parked.position, parked.heading_deg, CAMERA_FORWARD_M, CAMERA_RIGHT_M)
    course_deg, metres = course_and_distance(
        camera, offset(parked.position, parked.heading_deg, LOOK_AT_FORWARD_M)
    )
    pitch_deg = -0.7 * math.degrees(math.atan2(CAMERA_UP_M, metres))
    return [
        f"--lat={camera.lat_deg:.7f}",
        f"--lon={camera.lon_deg:.7f}",
        f"--altitude={(parked.alt_m + CAMERA_UP_M) / M_PER_FT:.0f}",
        f"--heading={course_deg:.1f}",
        f"--prop:/sim/view/config/pitch-offset-deg={pitch_deg:.1f}",
    ]
