"""Shows each jetway once, though it may be static, listed, an OBJECT_AI line, and FlightGear's module's."""

import dataclasses
from collections.abc import Callable, Mapping, Sequence
from functools import cache

from fgai.authoring.heights import wheels
from fgai.files.new_jetways import Rotundas, rotunda_of
from fgai.scenery.objects import JetwayList, Placement, StaticJetways, TileKey
from fgai.world.geodesy import LatLon

MODULE_SWITCH = "/nasal/jetways/enabled"

Tiles = dict[TileKey, list[Placement] | None]


def _always(models: str) -> bool:
    return True


class JetwaySources:
    """Stands between the readers and the pager."""

    def __init__(self, heights_m: Callable[[Sequence[LatLon]], Sequence[float | None]]) -> None:
        self._heights_m = heights_m
        self._read: dict[TileKey, list[Placement]] = {}
        self._jetways: dict[TileKey, dict[Placement, LatLon]] = {}  # with their rotundas
        self._hidden: dict[TileKey, set[Placement]] = {}
        self._waiting: dict[TileKey, dict[Placement, LatLon]] = {}  # for the ground under their wheels
        self._standing: dict[TileKey, list[Placement]] = {}
        self._chosen_by: object = None

    @property
    def is_waiting(self) -> bool:
        return any(self._waiting.values())

    def placed_jetways(self) -> list[Placement]:
        """Those whose lines give their height."""
        return [
            each for tile, jetways in self._jetways.items() if not _needs_ground(tile) for each in jetways
        ]

    def update(
        self,
        changes: Mapping[TileKey, list[Placement] | None],
        module_on: bool = False,
        can_hide: Callable[[str], bool] = _always,
    ) -> Tiles:
        """The changes for the pager. Call it at each step: a listed jetway comes once its ground is known.

        `can_hide` tells whether the static models of a folder are gone from the view.
        """
        result: Tiles = {}
        if changes or (module_on, can_hide) != self._chosen_by:
            self._chosen_by, result = (module_on, can_hide), self._choose(changes, module_on, can_hide)
        for tile, waiting in self._waiting.items():
            for each, ground_m in zip(list(waiting), self._heights_m(list(waiting.values())), strict=True):
                if ground_m is not None:
                    del waiting[each]
                    pose = each.pose._replace(alt_m=ground_m + each.pose.alt_m)
                    self._standing[tile].append(dataclasses.replace(each, pose=pose))
                    result[tile] = self._standing[tile]
        return result

    def _choose(
        self,
        changes: Mapping[TileKey, list[Placement] | None],
        module_on: bool,
        can_hide: Callable[[str], bool],
    ) -> Tiles:
        result = dict(changes)
        for tile, placements in changes.items():
            for table in (self._read, self._jetways, self._hidden, self._waiting, self._standing):
                table.pop(tile, None)
            if jetways := [each for each in placements or () if each.definition.type == "jetway"]:
                self._read[tile] = placements or []
                self._jetways[tile] = {each: rotunda_of(each) for each in jetways}

        def is_drawn_by_flightgear(tile: TileKey) -> bool:
            if isinstance(tile, StaticJetways):
                return tile.models is None or not can_hide(tile.models)
            return isinstance(tile, JetwayList) and module_on

        @cache
        def rank(tile: TileKey) -> tuple[int, int, str]:
            """The module's jetways win, since we cannot hide them. Otherwise the author's lines do.

            An airport that has changed its code may have two lists. The one with more gates wins.
            """
            if not isinstance(tile, JetwayList):
                return 1 if isinstance(tile, int) else 2, 0, ""
            gates = sum(each.definition.name.startswith("Gate ") for each in self._jetways[tile])
            return 3 * (not module_on), -gates, repr(tile)

        @cache
        def taken_before(own: tuple[int, int, str]) -> Rotundas:
            winners = (each for other, each in self._jetways.items() if rank(other) < own)
            return Rotundas(place for each in winners for place in each.values())

        for tile, places in self._jetways.items():
            if is_drawn_by_flightgear(tile):
                hidden = set(places)
            else:
                hidden = {each for each, place in places.items() if place in taken_before(rank(tile))}
            if hidden != self._hidden.get(tile):
                self._hidden[tile] = hidden
                result[tile] = shown = [each for each in self._read[tile] if each not in hidden]
                if _needs_ground(tile):
                    self._waiting[tile] = {
                        each: wheels(each.pose.position, each.pose.heading_deg) for each in shown
                    }
                    result[tile] = self._standing[tile] = []
        return result


def _needs_ground(tile: TileKey) -> bool:
    return isinstance(tile, JetwayList) or (isinstance(tile, StaticJetways) and tile.from_ground)
