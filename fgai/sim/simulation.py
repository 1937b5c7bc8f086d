"""The whole core behind one call: `step(dt, inputs)` gives plans and events."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from fgai.airport.model import Airport
from fgai.behaviours.dock import Dock
from fgai.behaviours.pushback import Pushback
from fgai.behaviours.retract import Retract
from fgai.behaviours.taxi import Taxi
from fgai.behaviours.turnaround import Turnaround
from fgai.scenery.jetway import Jetway
from fgai.scenery.objects import Placement
from fgai.scenery.paging import Pager, Switch
from fgai.tasks.manager import TaskManager
from fgai.world.entity import Entity
from fgai.world.geodesy import LatLon
from fgai.world.track import Pose
from fgai.world.types import VehicleType
from fgai.world.world import Event, World

TASK_TYPES = (Dock, Pushback, Retract, Taxi, Turnaround)
OBJECT_TYPES = {"jetway": Jetway}


@dataclass
class Inputs:
    viewer: Pose | None = None
    user: Pose | None = None
    switch: Switch = "animated"
    tiles: Mapping[int, list[Placement] | None] = field(default_factory=dict)  # those that have changed
    ground: Mapping[LatLon, float] = field(default_factory=dict)  # answers to earlier probes


@dataclass
class Outputs:
    changed: list[Entity]  # new, removed, or with new plans or properties
    events: list[Event]
    probes: list[LatLon]  # where the terrain's height is wanted
    problems: list[str]


class Simulation:
    def __init__(
        self, types: Mapping[str, VehicleType], airports: Callable[[str], Airport], seed: int = 0
    ) -> None:
        self.types = types
        self.airports: dict[str, Airport] = {}  # those that have been used
        self.world = World(seed)

        def airport(icao: str) -> Airport:
            found = airports(icao)
            self.airports[found.icao] = found
            return found

        self.tasks = TaskManager(self.world, airport, TASK_TYPES)
        self._pager = Pager(self.world, OBJECT_TYPES, self.tasks.stop)

    def step(self, dt_s: float, inputs: Inputs) -> Outputs:
        world = self.world
        world.user = inputs.user
        world.ground.learn(inputs.ground)
        problems = self._pager.update_tiles(inputs.tiles)
        self._pager.step(inputs.switch, inputs.viewer)
        self.tasks.advance_to(world.now_s + dt_s)
        return Outputs(world.take_changed(), world.take_events(), world.ground.take_questions(), problems)
