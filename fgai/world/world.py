"""Everything that exists, at one moment."""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TypeVar

from fgai.world.entity import Entity, Group, Value, Vehicle
from fgai.world.errors import FgaiError, suggestion
from fgai.world.ground import Ground
from fgai.world.loading import Loader
from fgai.world.pilot import Pilot
from fgai.world.properties import Properties
from fgai.world.track import Pose
from fgai.world.types import VehicleType
from fgai.world.wind import CALM

USER = "user"  # the name of the user's aircraft, and of the user as the issuer of a task
MAX_LOSSES = 100_000  # whose names are remembered

E = TypeVar("E", bound=Entity)


Detail = Value | dict[str, float]  # of an event


@dataclass(frozen=True, slots=True)
class Event:
    time_s: float
    id: str
    event: str
    details: dict[str, Detail]

    def record(self) -> dict[str, Detail]:
        """As in `events.jsonl`."""
        return {"time_s": round(self.time_s, 3), "id": self.id, "event": self.event, **self.details}


class World:
    def __init__(self, seed: int = 0) -> None:
        self.now_s = 0.0
        self.random = random.Random(seed)
        self.entities: dict[str, Entity] = {}
        self.ground = Ground()
        self.loader = Loader()
        self.wind = CALM
        self.flags: dict[str, Value] = {}
        self.properties = Properties()
        self.host = Pilot(USER, self.properties)  # the user
        self.guests: dict[str, Pilot] = {}  # by name
        self.on_remove: list[Callable[[Entity], None]] = []
        self.on_destroyed: list[Callable[[Vehicle], None]] = []
        self.alliances: set[frozenset[str]] = set()  # pairs of countries, in upper case
        self._lost: dict[str, None] = {}  # the casefolded IDs of units and groups, until one is used again
        self._changed: dict[str, Entity] = {}
        self._last_suffix: dict[str, int] = {}
        self._events: list[Event] = []

    @property
    def user(self) -> Pose | None:
        return self.host.pose

    @user.setter
    def user(self, pose: Pose | None) -> None:
        self.host.pose = pose

    @property
    def user_type(self) -> VehicleType | None:
        return self.host.type

    @property
    def user_middle(self) -> Pose | None:
        return self.host.middle

    @property
    def user_aircraft(self) -> Vehicle | None:
        """`find` gives it, but it is not in `entities`."""
        return self.host.aircraft

    def pilots(self) -> list[Pilot]:
        """The user, and then the guests."""
        return [self.host, *self.guests.values()]

    def pilots_poses(self) -> list[Pose]:
        return [each.pose for each in self.pilots() if each.pose]

    def guests_poses(self) -> list[Pose]:
        return [each.pose for each in self.guests.values() if each.pose]

    def add(self, entity: E) -> E:
        while entity.id in self.entities or entity.id.casefold() == USER:
            self._last_suffix[entity.name] = suffix = self._last_suffix.get(entity.name, 1) + 1
            entity.id = f"{entity.name} #{suffix}"
        self.entities[entity.id] = entity
        self._lost.pop(entity.id.casefold(), None)
        entity.on_change = self._note_change
        self._note_change(entity)
        return entity

    def remove(self, entity: Entity) -> None:
        if entity is self.user_aircraft:
            raise FgaiError(f'"{USER}" is your own aircraft, and cannot be removed.')
        for callback in self.on_remove:
            callback(entity)
        del self.entities[entity.id]
        self._last_suffix.pop(entity.name, None)  # so that an object that comes back gets its ID back
        self._note_change(entity)
        entity.on_change = lambda entity: None
        entity.moved.fire()
        for let_go in entity.on_removed:
            let_go()
        entity.on_removed.clear()  # they hold it in a cycle, which is seldom collected

    def note_loss(self, entity: Entity) -> None:
        self._lost[entity.id.casefold()] = None
        if len(self._lost) > MAX_LOSSES:
            del self._lost[next(iter(self._lost))]

    def is_lost(self, name: str) -> bool:
        """It has been destroyed, and may have gone since."""
        return name.casefold() in self._lost

    def holds(self, entity: Entity) -> bool:
        return self.entities.get(entity.id) is entity

    def find(self, name: str) -> Entity:
        """The entity with this ID, in any letter case."""
        if (entity := self.named(name)) is None:
            raise FgaiError(
                f'nothing is named "{name}".{suggestion(name, self.entities)} `list` shows the names.'
            )
        return entity

    def named(self, name: str) -> Entity | None:
        if name in self.entities:
            return self.entities[name]
        if (folded := name.casefold()) == USER:
            return self.user_aircraft
        return next((entity for key, entity in self.entities.items() if key.casefold() == folded), None)

    def pose_of(self, name: str) -> Pose | None:
        """Where an entity, a group's leader or `user` is now. None if there is no such thing yet."""
        if name.casefold() == USER:
            return self.user
        entity = self.named(name)
        if isinstance(entity, Group):
            entity = next(iter(entity.members()), None)
        return entity.track.at(self.now_s) if entity and entity.track else None

    def listed(self) -> list[Entity]:
        """All but the vehicles that wait in their depots."""
        return [each for each in self.entities.values() if each.is_out]

    def all(self, kind: type[E]) -> Iterator[E]:
        return (entity for entity in self.entities.values() if isinstance(entity, kind))

    def emit(self, entity: Entity, event: str, **details: Detail) -> None:
        self._events.append(Event(self.now_s, entity.id, event, details))

    def take_changed(self) -> list[Entity]:
        """Entities added, changed or removed since the last call. An ID that was reused comes once."""
        changed, self._changed = list(self._changed.values()), {}
        return changed

    def take_events(self) -> list[Event]:
        events, self._events = self._events, []
        return events

    def _note_change(self, entity: Entity) -> None:
        self._changed[entity.id] = entity
