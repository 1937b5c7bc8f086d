"""The whole core behind one call: `step(dt, inputs)` gives plans and events."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import partial

from fgai.apron.handling import Handling
from fgai.apron.serve import Serve
from fgai.apron.user import UserApron
from fgai.atc import sightings
from fgai.atc.radar.radar import Radar
from fgai.atc.user.service import UserControl
from fgai.behaviours import actions
from fgai.behaviours.airfield.land import Land
from fgai.behaviours.airfield.pushback import Pushback
from fgai.behaviours.airfield.take_off import TakeOff
from fgai.behaviours.airfield.taxi import Taxi
from fgai.behaviours.airfield.tow import Tow
from fgai.behaviours.airfield.turnaround import Turnaround
from fgai.behaviours.animate import Animate
from fgai.behaviours.combat.engage import COMBAT_TASKS
from fgai.behaviours.combat.escort import Escort
from fgai.behaviours.combat.wreck import wreck
from fgai.behaviours.own_objects import MoveObject
from fgai.behaviours.standing.bases import Bases
from fgai.behaviours.standing.defence import Defence
from fgai.behaviours.underway.follow import Follow
from fgai.behaviours.underway.idle import Idle
from fgai.behaviours.underway.move_to import MoveTo
from fgai.behaviours.underway.orbit import Orbit
from fgai.behaviours.underway.refuel import Refuel
from fgai.behaviours.underway.route import Route
from fgai.behaviours.underway.switch_waypoint import SwitchWaypoint
from fgai.behaviours.wait import Wait
from fgai.goals.naval import NAVAL_TYPES
from fgai.goals.objectives import ObjectiveType
from fgai.goals.theatre import Theatre
from fgai.jetways.displays import Displays
from fgai.jetways.stand_stops import StandStops
from fgai.jetways.user.aircraft import DoorStore
from fgai.jetways.user.service import UserService
from fgai.layout.model import AirportLayout
from fgai.scenery.objects import Placement, TileKey
from fgai.scenery.paging import Pager, Switch
from fgai.sim.guests import Guests
from fgai.sim.object_types import OBJECT_TASKS, OBJECT_TYPES
from fgai.tasks import combos
from fgai.tasks.background import Whenever
from fgai.tasks.manager import TaskManager
from fgai.tasks.rules import Rules
from fgai.tasks.task import Task, parse_task
from fgai.traffic.service import Traffic
from fgai.traffic.sources import NoSources, Sources
from fgai.world.clock import Clock
from fgai.world.entity import Entity, Value
from fgai.world.geodesy import LatLon
from fgai.world.signal import Signal
from fgai.world.track import Pose
from fgai.world.types import VehicleType, type_named
from fgai.world.wind import CALM
from fgai.world.world import Event, World

LIVE_AIRPORTS = 64

TASK_TYPES: tuple[type[Task], ...] = (
    *(Route, MoveTo, Orbit, Follow, Wait, TakeOff, Land, Taxi, Pushback, Turnaround, Animate, MoveObject),
    *(Tow, Serve, Refuel, Escort, actions.Say),
    *OBJECT_TASKS,
    *COMBAT_TASKS,
    *(combos.Sequence, combos.Repeat, combos.Race, combos.Choose, Whenever),
    *(SwitchWaypoint, actions.SetFrequency, actions.Jettison, actions.Restore, actions.SetFlag),
    *(actions.SetProperty, actions.SetOption, actions.StopBackground),
)


@dataclass
class Inputs:
    viewer: Pose | None = None
    user: Pose | None = None
    switch: Switch = "animated"
    tiles: Mapping[TileKey, list[Placement] | None] = field(default_factory=dict)  # those that have changed
    ground: Mapping[LatLon, float] = field(default_factory=dict)  # answers to earlier probes
    properties: Mapping[str, Value | None] = field(default_factory=dict)  # watched ones that have changed
    ahead_s: float = 0.0  # from the world's time to that at which all this was so


@dataclass
class Outputs:
    changed: list[Entity]  # new, removed, or with new plans or properties
    events: list[Event]
    probes: list[LatLon]  # where the terrain's height is wanted
    problems: list[str]
    writes: list[tuple[str, Value]] = field(default_factory=list)  # to FlightGear's properties
    notes: list[str] = field(default_factory=list)  # worth telling, but no fault


class Simulation:
    def __init__(
        self,
        types: Mapping[str, VehicleType],
        airports: Callable[[str], AirportLayout],
        seed: int = 0,
        more_tasks: Iterable[type[Task]] = (),
        rules: Rules | None = None,
        doors: DoorStore | None = None,
        sources: Sources | None = None,
        objective_types: Iterable[type[ObjectiveType]] = NAVAL_TYPES,
    ) -> None:
        self.types = types
        self.airports: dict[str, AirportLayout] = {}  # those that have been used
        self.world = World(seed)
        self.terrain_heard = Signal()
        self.notes: list[str] = []  # for the next outputs
        # Whoever runs it may know these better.
        self.standstill: Callable[[], str] = lambda: ""  # why it has not started, if it has not
        self.has_model: Callable[[str], bool] = lambda model: True  # a live FlightGear is asked later
        self.type_named: Callable[[str], VehicleType] = partial(type_named, types)
        self.all_types: Callable[[], Mapping[str, VehicleType]] = lambda: types  # with those that writers add
        self.trusts_missions = False  # to set any property, and to bring models that may hold code
        self.temporary: set[Entity] = set()  # each goes when the script that made it ends
        self.world.on_remove.append(self.temporary.discard)

        def airport(icao: str) -> AirportLayout:
            found = airports(icao)
            if self.world.properties.simulator:  # live, the user may pass any number of them
                self._make_room_for(found)
            self.airports[found.icao] = found
            return found

        self.tasks = TaskManager(self.world, airport, [*TASK_TYPES, *more_tasks], rules, Idle())
        self.tasks.aerodromes.jetway_stop = StandStops(self.world)
        self.handling = self.tasks.aerodromes.handling = Handling(self.tasks, types)
        self.world.on_destroyed.append(lambda vehicle: wreck(self.tasks, vehicle))
        self.radar = Radar(self.world, self.tasks.aerodromes, self.tasks.call_at, types)
        self._pager = Pager(self.world, OBJECT_TYPES, self.tasks.stop)
        self.user = UserService(self.tasks, self.world.host, types, doors)
        self.guests = Guests(self.tasks, types)
        self.user_apron = UserApron(self.tasks, self.handling, self.user)
        self._displays = Displays(self.tasks)
        self.traffic = Traffic(self.tasks, types, sources := sources or NoSources())
        self.control = UserControl(
            self.world, self.radar, self.tasks.aerodromes, self.traffic.region.user_stand
        )
        self.bases = Bases(self.tasks, sources.distances_m)
        self.defence = Defence(self.tasks, self.bases)
        self.theatre = Theatre(self.tasks, objective_types)

    @property
    def clock(self) -> Clock:
        """That of the oldest mission that still has a unit."""
        return next((each.clock for each in self.world.entities.values() if each.clock != Clock()), Clock())

    def parse_task(self, data: object) -> Task:
        return parse_task(data, self.tasks.types)

    def _make_room_for(self, airport: AirportLayout) -> None:
        """The one that was read first goes, unless it is open."""
        if airport.icao not in self.airports and len(self.airports) >= LIVE_AIRPORTS:
            busy = self.tasks.aerodromes.open
            if idle := next((icao for icao in self.airports if icao not in busy), None):
                del self.airports[idle]

    def step(self, dt_s: float, inputs: Inputs) -> Outputs:
        world = self.world
        world.user, self.guests.switch = inputs.user, inputs.switch
        world.ground.learn(inputs.ground)
        if inputs.ground:
            self.terrain_heard.fire()
        world.properties.watched.update(inputs.properties)
        self.traffic.told_s = world.now_s + inputs.ahead_s
        world.wind = (self.traffic.settings and self.traffic.settings.wind) or sightings.wind(world) or CALM
        problems = self._pager.update_tiles(inputs.tiles)
        self._pager.step(inputs.switch, inputs.viewer)
        self.radar.switch_on()
        self.tasks.advance_to(world.now_s + dt_s)
        problems += self.user.step(inputs.switch)
        self._displays.step(inputs.viewer if inputs.switch == "animated" else None, self.user.lead)
        self.user_apron.step()
        self.handling.step(inputs.viewer)
        probes, writes = world.ground.take_questions(), world.properties.take_writes()
        notes, self.notes, self.traffic.notes = self.notes + self.traffic.notes, [], []
        return Outputs(world.take_changed(), world.take_events(), probes, problems, writes, notes)
