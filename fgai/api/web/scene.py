"""The world as the map shows it: one frame for all clients, and more about the entity that is selected."""

import json
import math
import secrets
import time
from bisect import bisect_right
from collections import deque
from itertools import islice
from typing import Any
from weakref import WeakKeyDictionary

from fgai.api.web import flights
from fgai.api.web.charts import point
from fgai.atc.participant import WAITING
from fgai.atc.user.markers import Marker
from fgai.behaviours.combat.harm import is_destroyed
from fgai.bridge.hub import Hub
from fgai.commands.inspection import show
from fgai.jetways.jetway import Jetway
from fgai.jetways.top_view import jetway_line
from fgai.sim.simulation import Outputs
from fgai.traffic.aircraft import TrafficAircraft
from fgai.world.entity import Entity, Group, Vehicle
from fgai.world.errors import FgaiError
from fgai.world.track import Pose, Track
from fgai.world.types import VehicleType
from fgai.world.world import USER, Event

FRAME_S = 0.25
SHARE_OF_TIME = 0.05  # in a crowded world, frames come less often
EVENTS_KEPT, EVENTS_SHOWN = 2000, 8
CALLS_SHOWN = 12
PATH_POINTS = 400


def row(name: str, kind: str, type_: VehicleType | None, pose: Pose) -> list[Any]:
    """In the order of `unpack` in world.js."""
    size = [type_.name, type_.length_m, type_.span_m] if type_ else ["", 0, 0]
    return [name, kind, *point(pose.position), round(pose.heading_deg, 1), *size]


def _other_callsign(vehicle: Vehicle) -> str:
    """An aircraft of the traffic keeps its first flight's as its ID."""
    callsign = str(vehicle.properties["callsign"]) if isinstance(vehicle, TrafficAircraft) else ""
    return "" if callsign == vehicle.id else callsign


class Scene:
    def __init__(self, hub: Hub) -> None:
        self._hub, self._world = hub, hub.simulation.world
        self._events: deque[Event] = deque(maxlen=EVENTS_KEPT)
        self._waits: WeakKeyDictionary[Entity, tuple[Track | None, str]] = WeakKeyDictionary()
        self._lines: WeakKeyDictionary[Jetway, tuple[object, object]] = WeakKeyDictionary()
        self._frame, self._stale_s = "", -math.inf
        self._name = secrets.token_hex(4)  # by which a page tells this world from the one before

    def stepped(self, outputs: Outputs) -> None:
        self._events += outputs.events
        for event in outputs.events:
            if entity := self._world.entities.get(event.id):
                if event.event == "waiting" and WAITING not in entity.properties:
                    self._waits[entity] = entity.track, str(event.details.get("reason", ""))
                else:
                    self._waits.pop(entity, None)

    def frame(self) -> str:
        if (start_s := time.monotonic()) >= self._stale_s:
            self._frame = json.dumps({"frame": self._describe(), "made": start_s}, separators=(",", ":"))
            self._stale_s = start_s + max(FRAME_S / 2, (time.monotonic() - start_s) / SHARE_OF_TIME)
        return self._frame

    def inspect(self, name: str) -> dict[str, Any]:
        entity, now_s = self._world.find(name), self._world.now_s
        facts = dict(show(self._hub.simulation, entity.id).data)
        facts |= {"waiting": self._waiting(entity), "country": entity.properties.get("country")}
        facts["events"] = [it.record() for it in self._events if it.id == entity.id][-EVENTS_SHOWN:]
        if isinstance(entity, Jetway) and entity.aircraft:
            facts["aircraft"] = entity.aircraft.id
        if isinstance(entity, Group) and entity.units:
            entity = min(entity.members() or entity.units, key=is_destroyed)
        if isinstance(entity, Vehicle):
            facts |= flights.facts(self._hub.simulation, entity)
        if (track := entity.track) and isinstance(entity, Vehicle):
            pose, ahead = track.at(now_s), track.poses[bisect_right(track.times_s, now_s) :]
            path = [*ahead[:: len(ahead) // PATH_POINTS + 1], *ahead[-1:]]
            facts |= {"altitude-m": pose.alt_m, "speed-mps": pose.speed_mps}
            facts["path"] = [point(each.position) for each in path]
        return facts

    def board(self, icao: str) -> dict[str, Any]:
        if not (dispatch := self._hub.simulation.traffic.region.awake.get(icao)):
            raise FgaiError(f"{icao[:40]} is not awake.")
        aerodrome = dispatch.aerodrome
        stations = {each.name for each in aerodrome.layout.stations}
        stations.add(aerodrome.radio.station(aerodrome.layout, "tower").name)
        calls = (each for each in reversed(self._events) if each.event == "radio")
        own = (each.record() for each in calls if stations & {each.details["from"], each.details["to"]})
        return flights.board(self._hub.simulation, dispatch) | {"calls": list(islice(own, CALLS_SHOWN))}

    def _waiting(self, entity: Entity) -> str:
        """The reason that an event gave holds until the entity has a new plan, or another event."""
        track, reason = self._waits.get(entity, (None, ""))
        return str(entity.properties.get(WAITING) or (reason if track is entity.track else ""))

    def _describe(self) -> dict[str, Any]:
        world, simulation, rows, others = self._world, self._hub.simulation, [], []
        for entity in world.listed():
            if not entity.track or (isinstance(entity, Vehicle) and flights.is_hidden(entity)):
                if isinstance(entity, Vehicle):
                    others.append([entity.id, bool(self._waiting(entity)), flights.phase(simulation, entity)])
                continue
            pose = entity.track.at(world.now_s)
            if isinstance(entity, Vehicle):
                more = [entity.properties.get("country", ""), bool(self._waiting(entity))]
                more += ["wreck" * is_destroyed(entity), 0, _other_callsign(entity)]
                rows.append(row(entity.id, entity.type.category, entity.type, pose) + more)
            elif isinstance(entity, Jetway):
                rows.append(
                    [*row(entity.id, "jetway", None, pose), "", False, entity.state, self._line(entity)]
                )
            elif not isinstance(entity, Marker):
                rows.append(row(entity.id, "object", None, pose))
        if user := world.user_middle or world.user:
            rows.append(row(USER, "user", world.user_type, user))
        latest = [self._events[-back] for back in range(1, min(len(self._events), EVENTS_SHOWN) + 1)]
        return {
            "world": self._name,
            "utc": simulation.traffic.utc_s,
            "awake": list(simulation.traffic.region.awake),
            "groups": [[each.id, [unit.id for unit in each.units]] for each in world.all(Group)],
            "clearance": simulation.control.clearance,
            "time": round(world.now_s, 2),
            "connected": self._hub.connected,
            "entities": rows,
            "unplaced": others,
            "airports": list(simulation.airports),
            "remark": simulation.traffic.remark,
            "route": [point(each) for each in simulation.control.route],
            "events": [event.record() for event in latest],
        }

    def _line(self, jetway: Jetway) -> object:
        joints, known = jetway.joints_at(self._world.now_s), self._lines.get(jetway)
        if not known or known[0] != joints:
            known = self._lines[jetway] = joints, [point(it) for it in jetway_line(jetway, self._world.now_s)]
        return known[1]
