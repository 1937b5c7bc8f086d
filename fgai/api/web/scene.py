"""The world as the map shows it: one frame for all clients, and more about the entity that is selected."""

import json
import math
import time
from bisect import bisect_right
from collections import deque
from typing import Any
from weakref import WeakKeyDictionary

from fgai.api.web.charts import point
from fgai.atc.participant import WAITING
from fgai.atc.user.markers import Marker
from fgai.bridge.hub import Hub
from fgai.commands.inspection import show
from fgai.jetways.jetway import Jetway
from fgai.jetways.top_view import jetway_line
from fgai.sim.simulation import Outputs
from fgai.world.entity import Entity, Group, Vehicle
from fgai.world.track import Pose, Track
from fgai.world.types import VehicleType
from fgai.world.world import USER, Event

FRAME_S = 0.25
SHARE_OF_TIME = 0.05  # in a crowded world, frames come less often
EVENTS_KEPT, EVENTS_SHOWN = 2000, 8
PATH_POINTS = 400


def row(name: str, kind: str, type_: VehicleType | None, pose: Pose) -> list[Any]:
    """In the order of `unpack` in world.js."""
    size = [type_.name, type_.length_m, type_.span_m] if type_ else ["", 0, 0]
    return [name, kind, *point(pose.position), round(pose.heading_deg, 1), *size]


class Scene:
    def __init__(self, hub: Hub) -> None:
        self._hub, self._world = hub, hub.simulation.world
        self._events: deque[Event] = deque(maxlen=EVENTS_KEPT)
        self._waits: WeakKeyDictionary[Entity, tuple[Track | None, str]] = WeakKeyDictionary()
        self._lines: WeakKeyDictionary[Jetway, tuple[object, object]] = WeakKeyDictionary()
        self._frame, self._stale_s = "", -math.inf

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
        if (track := entity.track) and isinstance(entity, Vehicle):
            pose, ahead = track.at(now_s), track.poses[bisect_right(track.times_s, now_s) :]
            path = [*ahead[:: len(ahead) // PATH_POINTS + 1], *ahead[-1:]]
            facts |= {"altitude-m": pose.alt_m, "speed-mps": pose.speed_mps}
            facts["path"] = [point(each.position) for each in path]
        return facts

    def _waiting(self, entity: Entity) -> str:
        """The reason that an event gave holds until the entity has a new plan, or another event."""
        track, reason = self._waits.get(entity, (None, ""))
        return str(entity.properties.get(WAITING) or (reason if track is entity.track else ""))

    def _describe(self) -> dict[str, Any]:
        world, simulation, rows, others = self._world, self._hub.simulation, [], []
        for entity in world.listed():
            is_hidden = isinstance(entity, Vehicle) and not (
                entity.look or entity.scheduled or entity.is_staff
            )
            if not entity.track or is_hidden:
                if isinstance(entity, Vehicle | Group):
                    others.append(entity.id)
                continue
            pose = entity.track.at(world.now_s)
            if isinstance(entity, Vehicle):
                more = [entity.properties.get("country", ""), bool(self._waiting(entity))]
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
