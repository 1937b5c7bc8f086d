"""Runs the world with no simulator, as fast as it can."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from fgai.bridge.reporter import Reporter
from fgai.commands.handlers import HANDLERS
from fgai.commands.registry import Registry
from fgai.files.airports import AirportFinder
from fgai.files.picture import Docking, draw_map, jetway_line
from fgai.files.recording import Recorder
from fgai.files.tiles import TileReader
from fgai.files.types import load_types
from fgai.link.fgelev import Fgelev
from fgai.link.installation import Installation
from fgai.scenery.jetway import Jetway
from fgai.sim.simulation import Inputs, Outputs, Simulation
from fgai.world.errors import FgaiError
from fgai.world.geodesy import LatLon, distance_m
from fgai.world.track import Pose

OUTPUT_FILES = ("tracks.csv", "events.jsonl", "map.png")


class Offline:
    def __init__(
        self,
        installation: Installation,
        scenery: Sequence[Path],
        reporter: Reporter,
        seed: int = 0,
        user: Pose | None = None,
    ) -> None:
        roots = [*scenery, *installation.default_scenery()]
        self.simulation = Simulation(load_types(), AirportFinder(roots, installation.fg_root), seed)
        self.registry = Registry(self.simulation, HANDLERS)
        self._tiles = TileReader(roots, installation.fg_root)
        self._fgelev = Fgelev(installation, roots)
        self._reporter, self._user = reporter, user
        self._said_flat = False

    def steps(self, seconds: int) -> Iterator[Outputs]:
        """One for time 0, then one each second."""
        airports_read = -1
        probes: list[LatLon] = []
        with closing(self._fgelev):
            for second in range(seconds + 1):
                inputs = Inputs(
                    self._user, self._user, ground={point: self._elevation_m(point) for point in probes}
                )
                if len(self.simulation.airports) != airports_read:
                    airports_read = len(self.simulation.airports)
                    places = [airport.position for airport in self.simulation.airports.values()]
                    found = self._tiles.poll(places + ([self._user.position] if self._user else []))
                    inputs.tiles = found.tiles
                    for problem in found.problems:
                        self._reporter.problem(problem)
                outputs = self.simulation.step(min(second, 1), inputs)
                probes = outputs.probes
                for problem in outputs.problems:
                    self._reporter.problem(problem)
                for event in outputs.events:
                    self._reporter.event(event)
                yield outputs

    def record(self, seconds: int, out: Path, on_second: Callable[[], None] = lambda: None) -> None:
        """Writes OUTPUT_FILES into `out`. Those that are there stay until the new ones are whole."""
        try:
            out.mkdir(parents=True, exist_ok=True)
            with TemporaryDirectory(prefix=".fgai-", dir=out) as draft:
                self._record(seconds, Path(draft), on_second)
                for name in OUTPUT_FILES:
                    Path(draft, name).replace(out / name)
        except OSError as error:
            raise FgaiError(f"{out}: cannot write there ({error.strerror}). Choose another --out.") from None

    def _record(self, seconds: int, folder: Path, on_second: Callable[[], None]) -> None:
        world, docking = self.simulation.world, None
        tracks_csv, events_jsonl, map_png = (folder / name for name in OUTPUT_FILES)
        with (
            tracks_csv.open("w", encoding="utf-8", errors="replace", newline="") as tracks,
            events_jsonl.open("w", encoding="utf-8", errors="replace", newline="") as events,
        ):
            recorder = Recorder(world, tracks, events)
            for outputs in self.steps(seconds):
                recorder.record(outputs.changed, outputs.events)
                for event in outputs.events:
                    jetway = world.entities.get(str(event.details.get("jetway")))
                    if event.event == "docked" and isinstance(jetway, Jetway) and not docking:
                        docking = Docking(
                            event.time_s, event.id, jetway.id, jetway_line(jetway, event.time_s)
                        )
                on_second()
        others = (jetway for jetway in world.all(Jetway) if not docking or jetway.id != docking.jetway)
        lines = [jetway_line(jetway, world.now_s) for jetway in others]
        draw_map(map_png, tracks_csv, list(self.simulation.airports.values()), lines, docking)

    def _elevation_m(self, point: LatLon) -> float:
        if (metres := self._fgelev.elevation_m(point)) is not None:
            return metres
        if not self._said_flat:
            self._said_flat = True
            self._reporter.news(
                "There is no terrain here, or no fgelev: the ground is level, at the airport's height."
            )
        # A jetway stands on the apron, so it tells that height better than a runway does.
        heights = [
            (jetway.placement.pose.position, jetway.placement.pose.alt_m)
            for jetway in self.simulation.world.all(Jetway)
        ]
        airports = self.simulation.airports.values()
        nearest = min(airports, key=lambda airport: distance_m(airport.position, point), default=None)
        if nearest is None:
            return 0.0
        own = sorted(height for place, height in heights if distance_m(place, nearest.position) < 5000)
        return own[len(own) // 2] if own else nearest.elevation_m or 0.0
