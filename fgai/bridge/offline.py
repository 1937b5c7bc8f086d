"""Runs the world with no simulator, as fast as it can."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median_high

from fgai.bridge.collector import Sweeper, collect_seldom
from fgai.bridge.missions import load_missions
from fgai.bridge.playing import Playing
from fgai.bridge.reporter import Reporter, tell_outputs, tell_reply
from fgai.bridge.scenery.jetway_sources import JetwaySources
from fgai.bridge.scenery.scenery_jetways import JetwayReader
from fgai.bridge.terrain import AIRPORT_REACH_M, Terrain
from fgai.bridge.timed_commands import Script
from fgai.files.airport.finding import AirportFinder
from fgai.files.catalogue import new_simulation
from fgai.files.terrain import TerrainFiles
from fgai.files.tiles import TileReader
from fgai.files.user_track import UserTrack
from fgai.jetways.user.facts import NAMES
from fgai.link.installation import Installation
from fgai.sim.simulation import Inputs, Outputs
from fgai.world.errors import FgaiError
from fgai.world.geodesy import LatLon, distance_m
from fgai.world.track import Pose

READ_AGAIN_M = 5000.0


class Offline:
    def __init__(
        self,
        installation: Installation,
        scenery: Sequence[Path],
        reporter: Reporter,
        seed: int = 0,
        user: Pose | UserTrack | None = None,
        missions: Sequence[Path] = (),
        commands: Sequence[str] = (),
        trusts_missions: bool = False,
        terrain: TerrainFiles | None = None,
    ) -> None:
        collect_seldom()
        roots = installation.scenery(scenery)
        airports = AirportFinder(roots, installation.fg_root, installation.data_folders())
        self.simulation = new_simulation(airports, seed, reporter.problem)
        self.simulation.trusts_missions = trusts_missions
        self.playing = Playing(self.simulation, airports, terrain or TerrainFiles(roots))
        self.registry = self.playing.registry
        self._tiles, self._jetway_reader = TileReader(roots, installation.fg_root), JetwayReader(airports)
        self._jetways = JetwaySources(lambda points: [self._ground_m(point) for point in points])
        self._reporter, self._script = reporter, Script(commands)
        self.user = user if isinstance(user, Pose) else None
        self.user_track = user if isinstance(user, UserTrack) else None
        self._read_at: list[LatLon] = []  # the user and the guests, when the scenery was last read
        self._airports_read, self._sweeper = -1, Sweeper()
        self.missions = [self.playing.tried(each) for each in load_missions(self.simulation, missions)]
        self.simulation.world.ground.oracle = Terrain(self.playing.terrain, self.simulation, reporter.news)
        for mission in self.missions:
            self.playing.start(mission, reporter.problem)

    def steps(self, seconds: int) -> Iterator[Outputs]:
        """One for time 0, then one each second."""
        for second in range(seconds + 1):
            outputs = self.step(min(second, 1))
            for line, reply in self._script.run_due(self.registry, second):
                if not reply.ok and not second:
                    raise FgaiError(f"{line}: {reply.text}")
                tell_reply(self._reporter, line, reply)
                more = self.step(0)
                outputs.changed += more.changed
                outputs.events += more.events
            yield outputs
        for line in self._script.remaining():
            self._reporter.problem(f"{line}: its time is after the end. Simulate for longer.")

    def step(self, dt_s: float) -> Outputs:
        world, facts = self.simulation.world, {}
        if self.user_track:
            self.user = self.user_track.at(
                world.now_s + dt_s, lambda place: world.ground.known_m([place])[0] or 0.0
            )
            facts = {NAMES: f"|{self.user_track.type_name}"}
        inputs = Inputs(self.user, self.user, properties=facts)
        has_new_airport = len(self.simulation.airports) != self._airports_read
        pilots = [each.position for each in (self.user, *world.guests_poses()) if each]
        if has_new_airport or any(
            all(distance_m(read, each) > READ_AGAIN_M for read in self._read_at) for each in pilots
        ):
            self._airports_read, self._read_at = len(self.simulation.airports), pilots
            places = [*(airport.position for airport in self.simulation.airports.values()), *pilots]
            tiles, lists = self._tiles.poll([*places, *self._waypoints()]), self._jetway_reader.poll(places)
            inputs.tiles = self._jetways.update(tiles.tiles | lists.tiles)
            for problem in tiles.problems + lists.problems:
                self._reporter.problem(problem)
        outputs = self.simulation.step(dt_s, inputs)
        oracle = self.simulation.world.ground.oracle
        if has_new_airport and oracle and self.user and self.user.on_ground and not self.user_track:
            # With no terrain, the ground's height is that of the nearest airport that has been read.
            self.user = self.simulation.world.user = self.user._replace(alt_m=oracle(self.user.position))
        tell_outputs(self._reporter, outputs)
        self._sweeper.step(world.now_s, self.simulation.tasks.aerodromes.closed)
        return outputs

    def _waypoints(self) -> Iterator[LatLon]:
        """Where a mission may set off a bridge or a door."""
        for group in (group for each in self.missions for group in each.mission.group):
            for each in group.waypoint:
                if each.latitude_deg is not None and each.longitude_deg is not None:
                    yield LatLon(each.latitude_deg, each.longitude_deg)

    def _ground_m(self, point: LatLon) -> float | None:
        """Terrain levels an apron by its jetways, but has yet to see those of the new tiles."""
        poses = (each.pose for each in self._jetways.placed_jetways())
        lined_m = [pose.alt_m for pose in poses if distance_m(pose.position, point) < AIRPORT_REACH_M]
        if lined_m and self.playing.terrain.elevation_m(point) is None:
            return median_high(lined_m)
        return self.simulation.world.ground.known_m([point])[0]
