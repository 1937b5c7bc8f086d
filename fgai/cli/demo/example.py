"""The demo with no FlightGear, at the example airport: recorded, or alive on the web page."""

import sys
import webbrowser
from pathlib import Path
from threading import Thread

import typer

from fgai.api.web import front_end
from fgai.bridge.real_time import serve_offline
from fgai.bridge.reporter import tell_reply
from fgai.cli.offline import new_world, record
from fgai.cli.output import Printer, has_screen, say
from fgai.files.resources import EXAMPLES
from fgai.link.installation import Installation, find_installation
from fgai.world.world import Event
from stg_tools.files import write_atomically

EXAMPLE_AIRPORT = "XMPL"
STAY_S = 20
SIMULATED_S = 900
MOVEMENTS_PER_HOUR = 24
WARM_UP_S = 200  # so that the page opens as the first arrival is about to land
PAGE_MISSION, PAGE_GOALS = "convoy.xml", "naval-goals.txt"


class Calm(Printer):
    def event(self, event: Event) -> None:
        """The page shows them."""


def simulate(folder: Path) -> None:
    line = f"arrive {EXAMPLE_AIRPORT} stay-s={STAY_S}"
    record(
        new_world(find_installation(), [EXAMPLES / "scenery"], Printer(), commands=[line]),
        SIMULATED_S,
        folder,
    )
    say(f"The picture is {folder / 'map.png'}, beside the tracks and events.")
    if has_screen() and sys.stdout.isatty():
        typer.launch(str(folder / "map.png"))


def show_page(installation: Installation, folder: Path, web_port: int, command_port: int) -> None:

    def ready() -> None:
        say("Ctrl+C ends it.")
        if has_screen() and sys.stdout.isatty():
            Thread(target=webbrowser.open, args=[f"http://127.0.0.1:{web_port}/"], daemon=True).start()

    for name in (PAGE_MISSION, PAGE_GOALS):  # copies, since the editor may save over them
        if not (folder / name).exists():
            write_atomically(folder / name, (EXAMPLES / "missions" / name).read_bytes())
    missions = [folder / PAGE_MISSION]
    world = new_world(installation, [EXAMPLES / "scenery"], Calm(), missions=missions)
    line = f"traffic {EXAMPLE_AIRPORT} movements-per-hour={MOVEMENTS_PER_HOUR}"
    tell_reply(Calm(), line, world.registry.execute(line))
    for _ in range(WARM_UP_S):
        world.step(1.0)
    serve_offline(world, Calm(), [front_end(web_port, missions)], command_port, ready)
