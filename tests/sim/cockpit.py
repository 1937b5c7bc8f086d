"""A pilot at the example airport, with the add-on's reports made up by hand."""

import math
import random

from fgai.commands.handlers import HANDLERS
from fgai.commands.registry import Registry
from fgai.files.airport.finding import AirportFinder
from fgai.files.doors import DoorFiles
from fgai.files.resources import EXAMPLES
from fgai.files.tiles import TileReader
from fgai.files.types import load_types
from fgai.jetways.user.facts import FACTS, NAMES
from fgai.sim.simulation import Inputs, Simulation
from fgai.world.geodesy import GEOD, offset
from fgai.world.track import Pose

ROOTS = [EXAMPLES / "scenery"]
TYPES = load_types()
STEP_S = 0.25
# A 737-800 whose origin is at its nose, 3 m up; and its door from there, with its height above the ground.
WHEELS = {"nose": -4.12, "wheelbase": 15.55, "height": 3.0}
DOOR = (-5.07, -1.65, 2.67)


class Cockpit:
    def __init__(self, folder, names="XMPL|737-800|", back_m=45.0, right_m=0.0, **facts):
        airports = AirportFinder(ROOTS)
        self.simulation = Simulation(TYPES, airports, doors=DoorFiles(folder))
        self.world, self.registry = self.simulation.world, Registry(self.simulation, HANDLERS)
        self.stand = airports("XMPL").stand("2")
        self.simulation.step(0, Inputs(tiles=TileReader(ROOTS, None).poll([self.stand.position]).tiles))
        self.jetway = self.world.find("Gate 2")
        self.names, self.facts = names, WHEELS | {"beacon": 1} | facts
        self.ahead_m, self.right_m, self.switch, self.jitter_m = 20.0 - back_m, right_m, "animated", 0.0
        self.events, self.notices, self.problems, self.changed = [], [], [], []
        self._random = random.Random(1)
        self.run(0.5)

    def pose(self, speed_mps=0.0):
        ahead, right, up = (self._random.uniform(-1, 1) * self.jitter_m for _ in range(3))
        place = offset(
            self.stand.position, self.stand.heading_deg, self.ahead_m + ahead, self.right_m + right
        )
        alt_m = self.jetway.placement.pose.alt_m + self.facts["height"] + up
        return Pose(*place, alt_m, self.stand.heading_deg, speed_mps=abs(speed_mps) + self.jitter_m)

    def run(self, seconds, speed_mps=0.0):
        for _ in range(round(seconds / STEP_S)):
            self.ahead_m += speed_mps * STEP_S
            told = {NAMES: self.names, FACTS: " ".join(f"{key}={it}" for key, it in self.facts.items())}
            pose = self.pose(speed_mps)
            outputs = self.simulation.step(STEP_S, Inputs(pose, pose, self.switch, properties=told))
            self.events += [event.event for event in outputs.events if event.id == "user"]
            self.notices += [text for path, text in outputs.writes if path.endswith("notice")]
            self.problems += outputs.problems
            self.changed += outputs.changed
        return self.jetway.state

    def sign(self, part="distance"):
        return self.world.properties.shown[f"/fgai/jetways/guidance/{part}"]

    def taxi_in(self):
        """Gives what the sign said on the way."""
        said = []
        while "STOP" not in said:
            assert len(said) < 400
            self.run(STEP_S, 1.5)
            said.append(self.sign())
        self.run(3)
        return said

    def send(self, line):
        return self.registry.execute(line)

    def gap_m(self, door=DOOR):
        """From the cab's lip to a door, without the product's idea of the aircraft."""
        x, y, z = self.jetway.geometry.lip(self.jetway.joints_at(self.world.now_s))
        origin = self.jetway.placement.pose
        lip = offset(origin.position, origin.heading_deg, -x, y)
        sill = offset(
            self.stand.position, self.stand.heading_deg, self.ahead_m + door[0], self.right_m + door[1]
        )
        return math.hypot(GEOD.inv(lip.lon_deg, lip.lat_deg, sill.lon_deg, sill.lat_deg)[2], z - door[2])
