"""Plays a naval mission in the core, and keeps what `simulate` would write: tracks and events."""

import itertools
import json
import math

from shapely import Polygon

from fgai.bridge.missions import load_missions, start_mission
from fgai.commands.handlers import HANDLERS
from fgai.commands.registry import Registry
from fgai.files.airport.finding import AirportFinder
from fgai.files.catalogue import new_simulation
from fgai.sim.simulation import Inputs
from fgai.world.entity import Vehicle
from tests.support.play import Play, metres, point

STEP_S = 4


def ships(name, type, country, *places, **more):
    """Places are kilometres east and north."""
    waypoints = [each if isinstance(each, dict) else point(*each) for each in places]
    return {"name": name, "type": type, "country": country, "waypoint": waypoints, **more}


def goal(type, low=0, high=10, more=""):
    return f"do_{type} = {{ objective_type = {type} min_priority = {low} max_priority = {high} {more} }}\n"


def commander(country, **more):
    return {"country": country, "goals": "goals.txt", **more}


class Sea(Play):
    def __init__(self, folder, script, seed=0, kinds=(), **mission):
        self.simulation = new_simulation(AirportFinder([]), seed)
        self.simulation.theatre.kinds |= {kind.type_name: kind for kind in kinds}
        self.world = self.simulation.world
        self.world.ground.oracle = lambda point: 0.0
        self.registry = Registry(self.simulation, HANDLERS)
        self.events, self.writes, self.samples, self.types = [], [], {}, {}
        (folder / "goals.txt").write_text(script)
        (folder / "mission.json").write_text(json.dumps(mission))
        (checked,) = load_missions(self.simulation, [folder / "mission.json"])
        start_mission(self.simulation, checked, self._refuse)
        self.types = {unit.id: unit.type for unit in self.world.all(Vehicle)}
        self._step(0, Inputs())

    def run(self, seconds):
        for _ in range(seconds // STEP_S):
            self._step(STEP_S, Inputs())
        return self

    def lost(self, group):
        return sum(each["id"].startswith(group) for each in self.seen("destroyed"))

    def objectives(self, country="ENG"):
        return {each["target"]: each for each in self.send(f"goals {country}")[0]["objectives"]}

    def service(self, country="ENG"):
        return {target: each["served-by"] for target, each in self.objectives(country).items()}

    def collisions(self):
        """Pairs of ships afloat whose hulls overlap in some sample. One that rams is meant to."""
        lost_s = {each["id"]: each["time_s"] for each in self.seen("destroyed")}
        names = [name for name in self.samples if name in self.types and not self.types[name].rams]
        found = {}
        for a, b in itertools.combinations(names, 2):
            until_s = min(lost_s.get(a, math.inf), lost_s.get(b, math.inf))
            for time_s, pose in self.samples[a].items():
                other = self.samples[b].get(time_s)
                is_near = other and time_s < until_s and metres(pose, other) < 300
                if is_near and hull(pose, self.types[a]).intersects(hull(other, self.types[b])):
                    found.setdefault((a, b), time_s)
        return found


def hull(pose, type_):
    middle = complex((pose.lat_deg - 60) * 111_412, (pose.lon_deg + 20) * 55_800)
    ahead = complex(math.cos(math.radians(pose.heading_deg)), math.sin(math.radians(pose.heading_deg)))
    corners = [
        middle + ahead * complex(along * type_.length_m, across * type_.span_m) / 2
        for along, across in ((1, 1), (1, -1), (-1, -1), (-1, 1))
    ]
    return Polygon([(corner.real, corner.imag) for corner in corners])
