"""Plays missions and commands in the core, and samples what happens."""

import json

from pyproj import Geod

from fgai.bridge.missions import load_missions, start_mission
from fgai.commands.handlers import HANDLERS
from fgai.commands.registry import Registry
from fgai.files.airport.finding import AirportFinder
from fgai.files.catalogue import new_simulation
from fgai.files.resources import EXAMPLES
from fgai.sim.simulation import Inputs

GEOD = Geod(ellps="WGS84")


def point(east_km, north_km, **more):
    """A waypoint near 60 N 20 W."""
    lon, lat, _ = GEOD.fwd(-20, 60, 90, east_km * 1000)
    lon, lat, _ = GEOD.fwd(lon, lat, 0, north_km * 1000)
    return {
        "latitude-deg": lat,
        "longitude-deg": lon,
        **{key.replace("_", "-"): value for key, value in more.items()},
    }


def metres(pose, other):
    lat, lon = (other["latitude-deg"], other["longitude-deg"]) if isinstance(other, dict) else other[:2]
    return GEOD.inv(pose.lon_deg, pose.lat_deg, lon, lat)[2]


def group(*waypoints, name="Viper", type="B738", **more):
    return {
        "name": name,
        "type": type,
        "waypoint": [{"altitude-ft": 8000} | waypoints[0], *waypoints[1:]],
        **more,
    }


class Play:
    def __init__(self, folder, *groups, ground=lambda point: 40.0):
        self.simulation = new_simulation(AirportFinder([EXAMPLES / "scenery"]))
        self.world = self.simulation.world
        self.world.ground.oracle = ground
        self.registry = Registry(self.simulation, HANDLERS)
        self.events, self.writes, self.samples = [], [], {}
        (folder / "mission.json").write_text(json.dumps({"start-time": "08:00:00", "group": groups}))
        (mission,) = load_missions(self.simulation, [folder / "mission.json"])
        start_mission(self.simulation, mission, self._refuse)
        self._step(0, Inputs())

    def run(self, seconds, **inputs):
        for _ in range(seconds):
            self._step(1, Inputs(**inputs))
        return self

    def send(self, line):
        """Gives the reply's data."""
        reply = self.registry.execute(line if isinstance(line, str) else json.dumps(line))
        assert reply.ok, reply.text
        return reply.data

    def refusal(self, line):
        reply = self.registry.execute(line if isinstance(line, str) else json.dumps(line))
        assert not reply.ok
        return reply.text

    def seen(self, event, **fields):
        return [each for each in self.events if each["event"] == event and fields.items() <= each.items()]

    def passed(self):
        return [each["number"] for each in self.seen("waypoint")]

    def tasks(self, name="Viper"):
        """The top-level ones, as type: state."""
        return {
            each["type"]: each["state"]
            for each in self.send(f"show {name}")["tasks"]
            if "parent-id" not in each
        }

    def pose(self, name="Viper"):
        return self.world.pose_of(name)

    def closest(self, place, name="Viper"):
        """The time and distance of the nearest sample."""
        distance_m, time_s = min((metres(pose, place), time_s) for time_s, pose in self.samples[name].items())
        return time_s, distance_m

    def _step(self, dt_s, inputs):
        outputs = self.simulation.step(dt_s, inputs)
        self.events += [event.record() for event in outputs.events]
        self.writes += outputs.writes
        for entity in self.world.entities.values():
            if entity.track:
                self.samples.setdefault(entity.id, {})[self.world.now_s] = entity.track.at(self.world.now_s)

    def _refuse(self, problem):
        raise AssertionError(problem)
