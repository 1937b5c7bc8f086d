"""`fgai demo`: an airliner taxis in, a jetway docks and retracts, and the airliner pushes back."""

import shutil
import subprocess
import sys
from pathlib import Path
from typing import Annotated

import typer

from fgai.cli import options
from fgai.cli.output import has_screen, say
from fgai.world.errors import FgaiError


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
    """Show a turnaround among Keflavik's traffic in FlightGear, or an example airport without it."""
    from platformdirs import user_cache_path

    from fgai.cli.demo import example, keflavik
    from fgai.link.installation import find_installation

    folder = out or user_cache_path("fgai", appauthor=False) / "demo"
    if web and (offline or out):
        raise FgaiError("--web runs until it is stopped, and records nothing. Leave out --offline and --out.")
    if not (offline or web) and find_installation().fgfs is None:
        _offer_to_install()
    installation = find_installation()
    if offline:
        example.simulate(folder)
    elif web:
        example.show_page(installation, folder, web_port, command_port)
    elif installation.fgfs is None and out is None and sys.stdin.isatty() and sys.stdout.isatty():
        say("FlightGear was not found (set FGFS if you have it). Showing the example airport in the browser.")
        example.show_page(installation, folder, web_port, command_port)
    elif installation.fgfs is None:
        say("FlightGear was not found (set FGFS if you have it). Simulating the example airport.")
        example.simulate(folder)
    elif not has_screen():
        say("There is no screen for FlightGear, so the scene is simulated on the example airport.")
        example.simulate(folder)
    else:
        keflavik.fly(installation, folder, fgfs_options or [], port, command_port)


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
