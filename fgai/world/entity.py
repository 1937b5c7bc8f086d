"""Things that exist in the world."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from fgai.world.clock import Clock
from fgai.world.options import DEFAULT_OPTIONS
from fgai.world.signal import Signal
from fgai.world.track import Curve, Pose, Track
from fgai.world.types import VehicleType
from fgai.world.wind import Wind

Value = bool | int | float | str
ANY_LEVEL = -math.inf, math.inf


@dataclass(frozen=True, slots=True)
class Look:
    """How FlightGear draws an entity."""

    model: str
    kind: str = "static"  # or "aircraft"


class Entity:
    """An object with a plan. Change it through its methods, so that the mirror in FlightGear hears of it."""

    is_staff = False  # it works for an airport, and takes no other tasks
    is_out = True  # of its depot. The others are left out of lists and counts

    def __init__(self, name: str) -> None:
        self.id = name  # unique: the world adds a suffix if the name is taken
        self.name = name
        self.look: Look | None = None  # not drawn while None
        self.track: Track | None = None  # None until it has been placed
        self.moved = Signal()  # fires when it gets a new track, and when it is removed
        self.options = DEFAULT_OPTIONS
        self.clock = Clock()
        self.is_trusted = True  # its tasks may set any of FlightGear's properties
        self.curves: dict[str, Curve] = {}
        self.properties: dict[str, Value] = {}
        self.on_change: Callable[[Entity], None] = lambda entity: None
        self.on_removed: list[Callable[[], None]] = []  # called once it has left the world

    def show(self, look: Look | None) -> None:
        if look != self.look:
            self.look = look
            self.on_change(self)

    def move(self, track: Track) -> None:
        """Replace the plan. The new track must join the old one in position and velocity."""
        self.track = track
        self.on_change(self)
        self.moved.fire()

    def animate(self, path: str, curve: Curve) -> None:
        self.curves[path] = curve
        self.on_change(self)

    def set(self, path: str, value: Value) -> None:
        """Set a property below the entity's node in FlightGear."""
        if self.properties.get(path) != value:
            self.properties[path] = value
            self.on_change(self)


class Vehicle(Entity):
    """An aircraft, a helicopter, a ground vehicle or a ship: it has a type, and shows in `tracks.csv`."""

    FREQUENCY = "instrumentation/comm/frequencies/selected-mhz"
    ORIGIN, DESTINATION = "departure-airport-id", "arrival-airport-id"
    BEACON = "controls/lighting/beacon"
    PAYLOAD = "stores/payload-kg"
    AMMUNITION = "stores/ammunition"
    HIT_POINTS = "combat/hit-points"

    def __init__(self, name: str, type_: VehicleType) -> None:
        super().__init__(name)
        self.type = type_
        self.look = Look(type_.model, "aircraft" if type_.flies else "static")
        self.properties |= {
            "callsign": name,
            self.PAYLOAD: type_.payload_kg,
            self.AMMUNITION: type_.ammunition,
        }
        if type_.category == "ship":
            self.properties["afloat"] = True
        self.set_beacon(False)
        self.group: Group | None = None
        self.independent = False  # tasked on its own, so that it takes no part in its group's tasks
        self.guided = False  # an aerodrome moves it, or has it at rest
        self.released = Signal()  # fires when that ends
        self.gives_way = False  # its task lets the radar limit its altitude
        self.levels_m = ANY_LEVEL  # the lowest and the highest at which it is clear of other aircraft
        self.relevelled = Signal()  # fires when those change
        self.scheduled = False  # it flies to a timetable
        self.airline = self.stand_kind = ""  # which choose its stand; by default its type does
        self.fuelled_s = 0.0  # when its tanks were last full
        self.airport: str | None = None  # ICAO code of the airport that it is at
        self.stand: str | None = None  # the name of the stand that its aerodrome has booked for it
        self.deck: Vehicle | None = None  # the ship that a helicopter stands on, or is landing on
        self.receiver: Vehicle | None = None  # that has a tanker's boom
        self.attached: set[str] = set()  # IDs of jetways that are at its door or moving to or from it

    def release(self) -> None:
        """From now on its own tasks move it."""
        self.guided = False
        self.released.fire()

    def seen_at(self, time_s: float, wind: Wind) -> Pose:
        assert self.track
        return wind.crabbed(self.track, time_s) if self.type.category == "aircraft" else self.track.at(time_s)

    @property
    def hit_points(self) -> float:
        return float(self.properties.get(self.HIT_POINTS, self.type.hit_points))

    def fuel_norm(self, now_s: float) -> float:
        return max(0.0, 1.0 - (now_s - self.fuelled_s) / (3600 * self.type.endurance_h))

    def set_beacon(self, on: bool) -> None:
        self.set(self.BEACON, on)
        self.set("transponder-id", int(on))  # what most stock AI models take their lights from


class Group(Entity):
    """Units under one command. It is not drawn; its first member leads it."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.units: list[Vehicle] = []
        self.losses = 0  # units that were destroyed
        self.changed = Signal()  # fires when a unit leaves or comes back

    def members(self) -> list[Vehicle]:
        """The units that take part in its tasks."""
        return [unit for unit in self.units if not unit.independent]


def units_of(entity: Entity) -> list[Entity]:
    """Those that an order to `entity` reaches."""
    return list(entity.members()) if isinstance(entity, Group) else [entity]


def vehicles_of(entity: Entity) -> Iterator[Vehicle]:
    return (unit for unit in units_of(entity) if isinstance(unit, Vehicle))
