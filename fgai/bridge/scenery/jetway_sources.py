"""Shows each jetway once: from an OBJECT_AI line, from an ICAO.jetways.xml, or by FlightGear's own module."""

import dataclasses
from collections.abc import Callable, Mapping, Sequence

from fgai.authoring.heights import wheels
from fgai.authoring.new_jetways import Rotundas, rotunda_of
from fgai.scenery.objects import JetwayList, Placement, TileKey
from fgai.world.geodesy import LatLon

MODULE_SWITCH = "/nasal/jetways/enabled"

Tiles = dict[TileKey, list[Placement] | None]


class JetwaySources:
    """Stands between the readers and the pager. A ListReader's tiles have negative indices."""

    def __init__(self, heights_m: Callable[[Sequence[LatLon]], Sequence[float | None]]) -> None:
        self._heights_m = heights_m
        self._read: dict[TileKey, list[Placement]] = {}
        self._jetways: dict[TileKey, dict[Placement, LatLon]] = {}  # with their rotundas
        self._hidden: dict[TileKey, set[Placement]] = {}
        self._waiting: dict[TileKey, dict[Placement, LatLon]] = {}  # for the ground under their wheels
        self._standing: dict[TileKey, list[Placement]] = {}
        self._module_on = False

    @property
    def is_waiting(self) -> bool:
        return any(self._waiting.values())

    def lined_jetways(self) -> list[Placement]:
        """Those of OBJECT_AI lines."""
        return [each for tile, jetways in self._jetways.items() if isinstance(tile, int) for each in jetways]

    def update(self, changes: Mapping[TileKey, list[Placement] | None], module_on: bool = False) -> Tiles:
        """The changes for the pager. Call it at each step: a listed jetway comes once its ground is known."""
        result = self._choose(changes, module_on) if changes or module_on != self._module_on else {}
        for tile, waiting in self._waiting.items():
            for each, ground_m in zip(list(waiting), self._heights_m(list(waiting.values())), strict=True):
                if ground_m is not None:
                    del waiting[each]
                    pose = each.pose._replace(alt_m=ground_m)
                    self._standing[tile].append(dataclasses.replace(each, pose=pose))
                    result[tile] = self._standing[tile]
        return result

    def _choose(self, changes: Mapping[TileKey, list[Placement] | None], module_on: bool) -> Tiles:
        self._module_on, result = module_on, dict(changes)
        for tile, placements in changes.items():
            for table in (self._read, self._jetways, self._hidden, self._waiting, self._standing):
                table.pop(tile, None)
            if jetways := [each for each in placements or () if each.definition.type == "jetway"]:
                self._read[tile] = placements or []
                self._jetways[tile] = {each: rotunda_of(each) for each in jetways}
        # The module's jetways win over lines, since we cannot hide them. Otherwise the author's lines win.
        winners = Rotundas(
            place
            for tile, jetways in self._jetways.items()
            if isinstance(tile, JetwayList) == module_on
            for place in jetways.values()
        )
        for tile, places in self._jetways.items():
            if isinstance(tile, JetwayList) == module_on:
                hidden = set(places) if module_on else set()
            else:
                hidden = {each for each, place in places.items() if place in winners}
            if hidden != self._hidden.get(tile):
                self._hidden[tile] = hidden
                result[tile] = shown = [each for each in self._read[tile] if each not in hidden]
                if isinstance(tile, JetwayList):
                    self._waiting[tile] = {
                        each: wheels(each.pose.position, each.pose.heading_deg) for each in shown
                    }
                    result[tile] = self._standing[tile] = []
        return result
