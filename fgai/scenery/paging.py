"""Turns placements into entities, and picks each one's model by the three-way switch."""

import dataclasses
import math
from collections.abc import Callable, Mapping
from typing import Literal

from fgai.geometry.index import SpatialIndex
from fgai.scenery.objects import Placement, SceneryObject, TileKey
from fgai.world.entity import Entity
from fgai.world.errors import FgaiError
from fgai.world.geodesy import Point
from fgai.world.track import Pose
from fgai.world.world import World

Switch = Literal["off", "static", "animated"]

# An animated object turns static only this far beyond its range: the larger of the two.
HYSTERESIS_SHARE = 0.2
HYSTERESIS_M = 10.0
GUESTS_S = 1.0  # between two looks at where they are


@dataclasses.dataclass(eq=False, slots=True)
class _Slot:
    placement: Placement
    centre: Point
    object: SceneryObject  # not in the world while the switch is off
    in_range: bool = False

    @property
    def range_m(self) -> float:
        return self.placement.definition.range_m


class Pager:
    """Every object of a loaded tile is in the world and drawn, unless the switch is off."""

    def __init__(
        self,
        world: World,
        kinds: Mapping[str, Callable[[Placement], SceneryObject]],
        interrupt: Callable[[Entity, str], None],
    ) -> None:
        self._world = world
        self._kinds = kinds
        self._interrupt = interrupt
        self._switch: Switch = "animated"
        self._viewer: Point | None = None
        self._guests: list[Point] = []
        self._guests_due_s = 0.0
        self._tiles: dict[TileKey, dict[Placement, _Slot]] = {}
        self._refused: dict[TileKey, set[Placement]] = {}  # outlives the tile: coming back repeats nothing
        self._index: SpatialIndex[_Slot] = SpatialIndex()
        # Objects that are animated or have just changed. With those near the viewer, a step sees no others.
        self._awake: dict[_Slot, None] = {}

    def update_tiles(self, changes: Mapping[TileKey, list[Placement] | None]) -> list[str]:
        """Returns new problems. An object that has not changed keeps its entity and its state."""
        # Removals come first, so that an object that was edited or changed tiles gets its ID back.
        for tile, placements in changes.items():
            slots, wanted = self._tiles.get(tile, {}), set(placements or ())
            for placement in [placement for placement in slots if placement not in wanted]:
                slot = slots.pop(placement)
                self._index.remove(slot)
                self._withdraw(slot)
        problems = []
        for tile, placements in changes.items():
            if placements is None:
                self._tiles.pop(tile, None)
            else:
                problems += self._fill(tile, placements)
        return problems

    def step(self, switch: Switch, viewer: Pose | None) -> None:
        self._viewer = viewer.point if viewer and all(map(math.isfinite, viewer[:3])) else None
        if switch != self._switch:
            self._change_switch(switch)
        if self._viewer and switch == "animated":
            self._awake.update(dict.fromkeys(self._index.within(self._viewer)))
        if self._world.now_s >= self._guests_due_s:
            self._guests_due_s = self._world.now_s + GUESTS_S
            self._guests = [each.point for each in self._world.guests_poses()]
            for guest in self._guests if switch == "animated" else ():
                self._awake.update(dict.fromkeys(self._index.within(guest)))
        for slot in list(self._awake):
            self._refresh(slot)

    def _fill(self, tile: TileKey, placements: list[Placement]) -> list[str]:
        problems = []
        slots = self._tiles.setdefault(tile, {})
        refused = self._refused.pop(tile, set()).intersection(placements)
        for placement in dict.fromkeys(placements):
            if slot := slots.get(placement):
                slot.placement = slot.object.placement = placement
                slot.object.set("source", placement.source)
            elif placement not in refused:
                try:
                    slot = _Slot(placement, placement.pose.point, self._build(placement))
                except FgaiError as error:
                    refused.add(placement)
                    problems.append(f"{placement.source}: {placement.definition.name}: {error}")
                    continue
                slots[placement] = slot
                self._index.add(slot, slot.centre, slot.range_m)
                if self._switch != "off":
                    self._admit(slot)
        if refused:
            self._refused[tile] = refused
        return problems

    def _build(self, placement: Placement) -> SceneryObject:
        built = self._kinds.get(placement.definition.type, SceneryObject)(placement)
        built.reset()
        return built

    def _change_switch(self, switch: Switch) -> None:
        was, self._switch = self._switch, switch
        for slots in self._tiles.values():
            for slot in slots.values():
                if switch == "off":
                    self._withdraw(slot)
                elif was == "off":
                    slot.object = self._build(slot.placement)
                    self._admit(slot)
                else:
                    self._refresh(slot)

    def _admit(self, slot: _Slot) -> None:
        tell_world = self._world.add(slot.object).on_change

        def on_change(entity: Entity) -> None:
            tell_world(entity)
            self._awake[slot] = None
            # Not left to the next step: a movement's first plan must go out with the model that can show it.
            moving = not slot.object.animated and not slot.object.is_at_rest(self._world.now_s)
            if moving and self._switch == "animated":
                slot.object.set_detail(True)

        slot.object.on_change = on_change
        slot.in_range = False
        self._refresh(slot)

    def _withdraw(self, slot: _Slot) -> None:
        if self._world.holds(slot.object):
            self._world.remove(slot.object)
        self._awake.pop(slot, None)

    def _refresh(self, slot: _Slot) -> None:
        scenery_object, animated = slot.object, False
        if self._world.holds(scenery_object):  # a command may have removed it
            scenery_object.frozen = self._switch == "static"
            at_rest = scenery_object.is_at_rest(self._world.now_s)
            slot.in_range = not scenery_object.frozen and self._in_range(slot)
            if not scenery_object.frozen:
                animated = slot.in_range or not at_rest
            elif not at_rest:
                self._interrupt(scenery_object, "AI scenery objects were switched to static")
                scenery_object.reset()
            if scenery_object.look is None or animated != scenery_object.animated:
                scenery_object.set_detail(animated)
        # One that stands away from rest, like a docked jetway, is woken by its next change.
        now_s = self._world.now_s
        if animated and (slot.in_range or any(c.end_s >= now_s for c in scenery_object.curves.values())):
            self._awake[slot] = None
        else:
            self._awake.pop(slot, None)

    def _in_range(self, slot: _Slot) -> bool:
        margin_m = max(HYSTERESIS_M, HYSTERESIS_SHARE * slot.range_m) if slot.in_range else 0.0
        eyes = self._viewer, *self._guests
        return any(eye and math.dist(eye, slot.centre) <= slot.range_m + margin_m for eye in eyes)
