"""What a live bridge was started for: its missions and its --command lines."""

import math
import re
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from fgai.atc import sightings
from fgai.bridge.hub import Hub
from fgai.bridge.missions import are_airports_loaded, bookmark_path, catch_up, load_missions
from fgai.bridge.reporter import tell_reply
from fgai.bridge.settings import Settings
from fgai.bridge.simulator.connection import Connection
from fgai.bridge.terrain import Terrain
from fgai.bridge.timed_commands import Script
from fgai.files.missions import CheckedMission
from fgai.jetways.user import facts
from fgai.link.codec import Status
from fgai.sim.simulation import Inputs

KEEP_ALIVE_S = 0.25
FACTS = facts.NAMES, facts.FACTS, sightings.WIND  # that decide where aircraft may appear
FACTS_PATIENCE_S = 2.0
_STARTS_TRAFFIC = re.compile(r"\s*traffic\s+(?!off\b)\S", re.I)


@contextmanager
def _meanwhile(keep_alive: Callable[[], None]) -> Iterator[None]:
    """Catching up holds the event loop, for longer than the add-on waits."""
    finished = threading.Event()

    def beat() -> None:
        while not finished.wait(KEEP_ALIVE_S):
            keep_alive()

    thread = threading.Thread(target=beat)
    thread.start()
    try:
        yield
    finally:
        finished.set()
        thread.join()


class Opening:
    def __init__(
        self,
        hub: Hub,
        settings: Settings,
        keep_alive: Callable[[], None],
    ) -> None:
        """Raises FgaiError or FileError if a mission is invalid. `keep_alive` is called during long work."""
        self._keep_alive = keep_alive
        self._simulation = simulation = hub.simulation
        self._registry, self._reporter, self._playing = hub.registry, hub.reporter, hub.playing
        self._missions = [hub.playing.tried(each) for each in load_missions(simulation, settings.missions)]
        self._script, self._restart = Script(settings.commands), settings.restart
        self._began_s: float | None = None
        self._asked_s = math.inf
        self._starts_s: dict[str, float] = {}  # by bookmark, in the world's time
        self._bookmarked: Connection | None = None
        starts_traffic = any(map(_STARTS_TRAFFIC.match, settings.commands))
        simulation.traffic.is_coming = lambda: starts_traffic and self._began_s is None

    def play(self, connection: Connection, status: Status, inputs: Inputs) -> None:
        """Call it at each step at which the simulator runs and the scenery has been read."""
        world = self._simulation.world
        if self._began_s is None:
            for mission in self._missions:
                connection.watch(bookmark_path(mission))
            if not all(bookmark_path(mission) in connection.heard for mission in self._missions):
                return
            self._asked_s = min(self._asked_s, world.now_s)
            if world.now_s < self._asked_s + FACTS_PATIENCE_S and not all(map(world.properties.read, FACTS)):
                return
            if not are_airports_loaded(self._simulation, self._missions):
                return
            terrain = Terrain(self._playing.terrain, self._simulation, self._reporter.news)
            with _meanwhile(self._keep_alive):
                self._start(connection, status, inputs, terrain)
            self._began_s = world.now_s
            return  # the groups appear in the next step, before any command looks for them
        if connection is not self._bookmarked:
            self._bookmarked = connection
            for path, start_s in self._starts_s.items():
                connection.write(path, start_s + connection.clock_offset_s)
        for line, reply in self._script.run_due(self._registry, world.now_s - self._began_s):
            tell_reply(self._reporter, line, reply)

    def _start(self, connection: Connection, status: Status, inputs: Inputs, terrain: Terrain) -> None:
        def elapsed_s(mission: CheckedMission) -> float:
            start_s = connection.heard[bookmark_path(mission)]
            return (
                max(0.0, status.time_s - start_s) if isinstance(start_s, float) and not self._restart else 0.0
            )

        missions = sorted(self._missions, key=elapsed_s, reverse=True)
        times_s = [*map(elapsed_s, missions), 0.0]
        for mission, own_s, next_s in zip(missions, times_s, times_s[1:], strict=False):
            news = f"resumes at {own_s:.0f} s (--restart plays it from its start)" if own_s else "starts"
            self._reporter.news(f"{mission.path} {news}.")
            self._starts_s[bookmark_path(mission)] = self._simulation.world.now_s
            self._playing.start(mission, self._reporter.problem)
            catch_up(self._simulation, own_s - next_s, inputs, terrain)
        connection.jump(times_s[0])
