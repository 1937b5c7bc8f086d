"""A world with no FlightGear, for `simulate`, `run --offline` and the demo."""

import asyncio
import os
import signal
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path

from fgai.bridge.hub import Hub
from fgai.bridge.offline import Offline
from fgai.bridge.real_time import serve_offline
from fgai.bridge.reporter import Reporter, tell_reply
from fgai.bridge.settings import Settings
from fgai.bridge.timed_commands import Script
from fgai.cli.mission_warnings import warnings
from fgai.cli.progress import working
from fgai.files.resources import PROPERTY_LISTS
from fgai.files.user_track import UserTrack
from fgai.link.installation import Installation, find_installation
from fgai.setup.install import is_installed
from fgai.world.track import Pose


def new_world(
    installation: Installation,
    scenery: Sequence[Path],
    reporter: Reporter,
    seed: int = 0,
    user: Pose | UserTrack | None = None,
    missions: Sequence[Path] = (),
    commands: Sequence[str] = (),
    trusts_missions: bool = False,
) -> Offline:
    with working("Reading and checking the missions"):
        world = Offline(installation, scenery, reporter, seed, user, missions, commands, trusts_missions)
    if installation.fg_root:
        folders = [installation.fg_root, *installation.scenery(scenery), PROPERTY_LISTS]
        world.simulation.has_model = lambda model: any(os.path.isfile(each / model) for each in folders)
    for warning in warnings(world.simulation, missions, [each.mission for each in world.missions]):
        reporter.news(str(warning))
    return world


def with_overlay(installation: Installation, scenery: Sequence[Path]) -> list[Path]:
    """FlightGear tells a live bridge of the overlay of `fgai install`. Here there is none to ask."""
    is_used = installation.overlay.is_dir() and is_installed(installation)
    return [*scenery, installation.overlay] if is_used else list(scenery)


def record(world: Offline, seconds: int, out: Path) -> None:
    from fgai.bridge.recording import write_run  # matplotlib takes a second to load

    with working("Simulating", seconds + 1) as step:
        write_run(world, seconds, out, step)


def serve(settings: Settings, reporter: Reporter, user: Pose | None) -> None:
    """In real time, until it is interrupted."""
    script, found = Script(settings.commands), find_installation()
    scenery = with_overlay(found, settings.scenery)
    world = new_world(
        found, scenery, reporter, settings.seed, user, settings.missions, (), settings.trusts_missions
    )

    def run_due(*_: object) -> None:
        for line, reply in script.run_due(world.registry, world.simulation.world.now_s):
            tell_reply(reporter, line, reply)

    @asynccontextmanager
    async def running(hub: Hub) -> AsyncIterator[None]:
        loop, task = asyncio.get_running_loop(), asyncio.current_task()
        assert task
        signal.signal(signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(task.cancel))
        with hub.listening(run_due):
            yield

    def ready() -> None:
        reporter.news("The world runs with no FlightGear. `fgai send help` lists the commands.")

    serve_offline(world, reporter, [running, *settings.front_ends], settings.command_port, ready)
