"""The bridge's objects as a world of plain entities, whose plans run in this machine's simulator's time."""

import math
from collections.abc import Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple

from fgai.bridge.mirroring.copies import Copy
from fgai.bridge.mirroring.models import local_name
from fgai.bridge.pace import Pace
from fgai.bridge.reporter import OnceEach
from fgai.world.entity import Entity, Look
from fgai.world.track import Curve, Track
from fgai.world.world import World

MAX_OBJECTS = 10_000
# In real seconds. Plans are timed anew at once for a great error, and for a small one now and then.
GREAT_ERROR_S, SMALL_ERROR_S, NOW_AND_THEN_S = 0.1, 0.02, 3.0
ENDED_S = 60.0  # ago: the world's time will not be set back so far
SLOWEST = 1e-3  # of the simulator's rate: a slower world stands still


class Timing(NamedTuple):
    """Ties the world's time to the simulator's."""

    world_s: float
    own_s: float
    ratio: float  # the world's seconds in one of the simulator's; 0 while either is paused

    def retimed(self, plan: Track | Curve) -> Track | Curve:
        if not self.ratio or plan.end_s < self.world_s:
            if isinstance(plan, Track):
                return Track.at_rest(plan.at(self.world_s))
            return Curve.constant(plan.at(self.world_s))
        times_s = [self.own_s + (each - self.world_s) / self.ratio for each in plan.times_s]
        return Track(times_s, plan.poses) if isinstance(plan, Track) else Curve(times_s, plan.values)


class Replica:
    def __init__(self, complain: OnceEach) -> None:
        self.world = World()
        self._complain = complain
        self._copies: dict[str, Copy] = {}  # by the bridge's index
        self._changed: dict[Copy, None] = {}
        self._timing, self._timed_s = Timing(0.0, 0.0, 0.0), -math.inf
        self.use(())

    def apply(self, messages: Sequence[str]) -> None:
        """One that is malformed is left out."""
        for message in messages:
            try:
                self._apply(message.split(","))
            except ValueError:
                self._complain(
                    "A malformed message about an object is ignored. Is the bridge of this version?"
                )

    def replace(self, messages: Sequence[str]) -> None:
        """With a whole world. An object that is still there keeps its entity, and so its loaded model."""
        entities = dict(self.world.entities)
        self._copies, self._changed = {}, {}
        self.apply(messages)
        for copy in self._copies.values():
            entity = entities.get(copy.head.get("name", ""))
            if entity and entity.properties.keys() <= {*copy.values, "stand-in"}:
                copy.entity = entities.pop(entity.id)
                for path in entity.curves.keys() - copy.plans.keys():  # it has ended since
                    value = copy.values.get(path, 0.0)
                    entity.animate(path, Curve.constant(0.0 if isinstance(value, str) else value))
        for entity in entities.values():
            self.world.remove(entity)

    def use(self, scenery: Sequence[Path]) -> None:
        """These folders are searched for models."""
        self._local_name = lru_cache(MAX_OBJECTS)(partial(local_name, scenery=scenery))
        self._changed = dict.fromkeys(self._copies.values())

    def update(self, world: Pace, own: Pace, now_s: float) -> None:
        """Brings the entities up to date. Both paces are by this machine's clock, which reads `now_s`."""
        ratio = world.rate / own.rate if own.rate and world.rate > SLOWEST * own.rate else 0.0
        timing, before = Timing(world.time_at(now_s), own.time_at(now_s), ratio), self._timing
        error_s = abs(before.world_s + before.ratio * (timing.own_s - before.own_s) - timing.world_s)
        allowed_s = GREAT_ERROR_S if now_s < self._timed_s + NOW_AND_THEN_S else SMALL_ERROR_S
        if ratio != before.ratio or error_s > allowed_s * world.rate:
            self._timing, self._timed_s = timing, now_s
            for copy in self._copies.values():
                if copy.running:
                    copy.fresh |= copy.running
                    self._changed[copy] = None
        # What this simulator shows stands still while it is paused.
        for copy in [each for each in self._changed if own.rate or not each.entity]:
            del self._changed[copy]
            self._show(copy)

    def _apply(self, fields: list[str]) -> None:
        match fields:
            case ["set", index, *pairs] if index in self._copies or len(self._copies) < MAX_OBJECTS:
                copy = self._copies.get(index) or Copy()
                copy.take_values(pairs)
                self._copies[index], self._changed[copy] = copy, None
            case ["track", index, times, *pairs] if index in self._copies:
                self._copies[index].take_plans(times, pairs)
                self._changed[self._copies[index]] = None
            case ["remove", index] if index in self._copies:
                self._changed.pop(copy := self._copies.pop(index), None)
                if copy.entity:
                    self.world.remove(copy.entity)
            case _:
                raise ValueError("not a message about an object")

    def _show(self, copy: Copy) -> None:
        name, wanted = copy.head.get("name", "")[:1000], copy.head.get("path", "")
        entity = copy.entity = copy.entity or self.world.add(Entity(name))
        stand_in = self._local_name(copy.head.get("stand-in", ""))
        if model := self._local_name(wanted) or stand_in:
            entity.show(Look(model, "aircraft" if copy.head.get("kind") == "aircraft" else "static"))
        else:
            entity.show(None)
            cause = f'its model "{wanted[:200]}" is in none of this machine\'s folders of models'
            self._complain(
                f'"{name}" is not shown: {cause}. Give a copy of its folder with --scenery.', wanted
            )
        for path, value in (copy.values | ({"stand-in": stand_in} if stand_in else {})).items():
            entity.set(path, value)
        for path in copy.fresh:
            plan = self._timing.retimed(copy.plans[path])
            entity.move(plan) if isinstance(plan, Track) else entity.animate(path, plan)
        since_s = self._timing.world_s - ENDED_S
        copy.running = {
            path for path, plan in copy.plans.items() if len(plan.times_s) > 1 and plan.end_s > since_s
        }
        copy.fresh = set()
