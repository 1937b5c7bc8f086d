"""Keeps FlightGear's /ai/models in step with the world, by sending what has changed."""

import heapq
import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from fgai.bridge.simulator import plans
from fgai.bridge.simulator.fittings import fittings
from fgai.link.codec import MESSAGE_BYTES, escape, packed, typed
from fgai.world.entity import Entity, Look, Value, Vehicle
from fgai.world.track import Curve, Track
from fgai.world.types import VehicleType
from fgai.world.world import World

FIRST_INDEX = 1000
REFILL_S = 12.0  # real seconds of plan that the simulator always has in hand
POSE = ""  # stands for the track among the curves' paths


@dataclass
class _Shown:
    """What the add-on has been told of one entity."""

    entity: Entity
    index: int
    look: Look | None = None
    properties: dict[str, Value] = field(default_factory=dict)
    plans: dict[str, tuple[Track | Curve, float]] = field(default_factory=dict)  # and the time sent up to


class Mirror:
    """Lives as long as one connection: a new one starts with nothing shown."""

    def __init__(
        self,
        world: World,
        send: Callable[[str], None],
        model_path: Callable[[str], str],
        complain: Callable[[str], None],
        fit: Callable[[VehicleType], dict[str, Value]] = fittings,
    ) -> None:
        self._world, self._send, self._model_path, self._complain = world, send, model_path, complain
        self._fit = fit
        self._shown: dict[str, _Shown] = {}
        self._free: list[int] = []
        self._rate = 1.0
        self._stale = dict.fromkeys(world.entities)  # the IDs of those that have changed
        self._sent_until_s: dict[str, float] = {}  # of those with plan left to send

    def describe(self, index: int) -> str:
        entity = next((shown.entity for shown in self._shown.values() if shown.index == index), None)
        if entity is None:
            return f"object[{index}]"
        source = entity.properties.get("source")
        return f'{source}: "{entity.id}"' if source else f'"{entity.id}"'

    def note(self, changed: Iterable[Entity]) -> None:
        self._stale.update(dict.fromkeys(entity.id for entity in changed))

    def review(self) -> None:
        """The next update looks at everything, noted or not."""
        self._stale = dict.fromkeys([*self._shown, *self._world.entities])

    def retold(self, clock_offset_s: float) -> list[str]:
        """The messages that bring a newcomer to where a review and an update have brought the others."""
        messages: list[str] = []
        anew = Mirror(self._world, messages.append, self._model_path, self._complain, self._fit)
        for shown in self._shown.values():
            anew._update(_Shown(shown.entity, shown.index), clock_offset_s, self._rate)
        return messages

    def update(self, clock_offset_s: float, rate: float) -> None:
        """`clock_offset_s` turns the world's time into the simulator's."""
        rate = max(rate, 1.0)
        if rate < self._rate:
            self._forget_coarse_plans()
        needed_s = self._world.now_s + REFILL_S * rate
        due = (entity_id for entity_id, until_s in self._sent_until_s.items() if until_s < needed_s)
        stale, self._stale, self._rate = self._stale | dict.fromkeys(due), {}, rate
        for entity_id in stale:
            self._sent_until_s.pop(entity_id, None)
            entity, shown = self._world.entities.get(entity_id), self._shown.get(entity_id)
            if entity and (entity.look is None or entity.track is None):
                entity = None
            if shown and shown.entity is not entity:
                self._send(f"remove,{shown.index}")
                heapq.heappush(self._free, shown.index)
                del self._shown[entity_id]
                shown = None
            if entity:
                if shown is None:
                    index = heapq.heappop(self._free) if self._free else FIRST_INDEX + len(self._shown)
                    shown = self._shown[entity_id] = _Shown(entity, index)
                self._update(shown, clock_offset_s, rate)

    def _forget_coarse_plans(self) -> None:
        """Those sent at a higher speed-up lack samples, and would go on cutting corners for minutes."""
        for entity_id, shown in self._shown.items():
            for path, (plan, _) in list(shown.plans.items()):
                if plan.end_s > self._world.now_s:
                    del shown.plans[path]
                    self._stale[entity_id] = None

    def _update(self, shown: _Shown, clock_offset_s: float, rate: float) -> None:
        entity, now_s = shown.entity, self._world.now_s
        assert entity.look and entity.track
        current: dict[str, Track | Curve] = {POSE: entity.track, **entity.curves}
        values = {
            path: value for path, value in entity.properties.items() if shown.properties.get(path) != value
        }
        shown.properties.update(values)
        if shown.look is None:
            values |= {"name": entity.id, **plans.pose_values(entity, entity.track.at(now_s), now_s)}
            values |= {path: float(curve.at(now_s)) for path, curve in entity.curves.items()}
            values |= self._fit(entity.type) if isinstance(entity, Vehicle) else {}
            shown.plans = {path: (plan, math.inf) for path, plan in current.items() if plan.end_s <= now_s}
        if shown.look != entity.look:
            shown.look = entity.look
            values |= {"path": self._model_path(entity.look.model), "kind": entity.look.kind, "load": True}
        self._set(shown, values)

        if plans.GEAR in current and shown.plans.get(plans.GEAR, (None,))[0] is not current[plans.GEAR]:
            shown.plans.pop(POSE, None)  # the speed that is reported depends on the gear
        for path, plan in current.items():
            sent, until_s = shown.plans.get(path, (None, 0.0))
            if sent is not plan or until_s < now_s + REFILL_S * rate:
                samples = plans.window(plan.times_s, now_s, rate)
                self._send(
                    plans.message(shown.index, entity, path, plan, samples, clock_offset_s, self._world.wind)
                )
                until_s = math.inf if samples[-1] == len(plan.times_s) - 1 else plan.times_s[samples[-1]]
                shown.plans[path] = (plan, until_s)
            if until_s < self._sent_until_s.get(entity.id, math.inf):
                self._sent_until_s[entity.id] = until_s

    def _set(self, shown: _Shown, values: dict[str, Value]) -> None:
        head, pairs = f"set,{shown.index}", []
        for path, value in values.items():
            pair = f"{escape(path)},{typed(value)}"
            if len(head) + len(pair) < MESSAGE_BYTES:
                pairs.append(pair)
            else:
                self._complain(
                    f"{self.describe(shown.index)}: {path} is left out: shorten it to 1,000 characters."
                )
        for message in packed(head, pairs):
            self._send(message)
