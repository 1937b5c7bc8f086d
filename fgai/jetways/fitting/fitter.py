"""Makes an airport's jetways reach: by a longer tunnel, or by a stand in front of them."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
import shapely
from shapely import Geometry

from fgai.geometry.path import Place
from fgai.geometry.shapes import NOTHING, covers, polyline
from fgai.jetways.fitting import new_stands
from fgai.jetways.fitting.verdict import Docking, Gates
from fgai.jetways.jetway import Jetway
from fgai.layout.derive.apron import Apron, Site
from fgai.layout.derive.needs import Size
from fgai.layout.model import AirportLayout, DisplaySite, FittedJetway, Stand
from fgai.layout.stands import fits, is_under
from fgai.scenery.objects import Placement
from fgai.world.errors import FgaiError
from fgai.world.types import VehicleType

_LONG, _LONGEST = ({"geometry/max-extension-m": metres} for metres in (24.0, 32.0))
_SWINGS = {"geometry/min-heading-deg": -135.0, "geometry/max-heading-deg": 135.0}
_DRAWN_IN = {"jetway/extension-m": 0.0, "jetway/cab-heading-deg": 0.0}
CHANGES = (_DRAWN_IN, _LONG, _LONGEST, _LONG | _SWINGS, _LONGEST | _SWINGS | _DRAWN_IN)  # the least first
MOST_SHIFT_M = 10.0  # of the stop on a stand that is made for it
NEIGHBOURS_M, TWO_DOORS_FROM_M = 90.0, 24.0  # the second is a stand's radius
CHECKS = 12  # of places that have room, for each jetway and way of placing
DISPLAY_AHEAD_M, DISPLAY_LEAST_M = 7.0, 2.0  # of the nose
IN_BUILDING = "it stands inside a building"


class Given(NamedTuple):
    placement: Placement
    is_named: bool = True  # by an author, whose jetway is never changed
    can_change: bool = False  # its model draws a tunnel of any length


class Fitter:
    def __init__(self, airport: AirportLayout, given: Sequence[Given], types: Mapping[str, VehicleType]):
        self._buildings = airport.structures.buildings
        self._airport, self._given, jetways = airport, [], []
        for each in given:
            with suppress(FgaiError):  # whoever places it tells of that
                jetways.append(Jetway(each.placement))
                self._given.append(each)
        self._gates = Gates(airport.plane, jetways, types)
        self._changes: dict[int, Mapping[str, float]] = {}
        self._stands_tried = False

    def occupied(self) -> Geometry:
        return new_stands.occupied(self._gates) if self._given else NOTHING

    def lacking(self, stands: Sequence[Stand]) -> list[complex]:
        """The rotundas of those that serve none of these stands, even with a longer tunnel."""
        self._use(stands)
        left = [number for number in self._lengthened() if not self._is_in_building(number)]
        return [complex(self._gates.rotundas[number]) for number in left]

    def add_stands(self, apron: Apron, tips: Sequence[Place], sizes: Sequence[Size]) -> None:
        """First where there is room; then where stands overlap; and last where no pavement is known."""
        gates, self._stands_tried = self._gates, True
        self._use(site.stand(self._airport) for site in apron.sites)
        left = [number for number in self._lengthened() if not self._is_in_building(number)]
        ways: list[Callable[[Site], bool]] = [
            lambda site: apron.fit(site, site.size.radius_m, is_tight=True),
            apron.squeeze,
            partial(apron.strand, overlaps=False),
            partial(apron.strand, overlaps=True),
        ]
        for way in ways:
            serves = gates.docking if way is ways[0] else gates.verdict
            for number in left:
                if not serves(number) and (way in ways[2:] or self._has_apron(apron, number)):
                    sites = new_stands.sites(gates, number, tips, sizes, any_heading=way is ways[-1])
                    self._add_stand(apron, number, way, sites)

    def finish(self, airport: AirportLayout) -> AirportLayout:
        """With each jetway's name and verdict, and the docking displays."""
        gates, numbers = self._gates, range(len(self._given))
        self._use(airport.stands)
        if not self._stands_tried:
            self._lengthened()
        dockings = [gates.verdict(number) for number in numbers]
        names = self._names(dockings)
        jetways = tuple(
            FittedJetway(
                names[number],
                gates.jetways[number].placement,
                docking and docking.stand.name,
                docking and docking.type.name,
                None if docking else self._why_not(number),
                self._changes.get(number, {}),
            )
            for number, docking in enumerate(dockings)
        )
        by_stand = {each.stand: each for each in dockings[::-1] if each}
        displays = tuple(map(self._display, by_stand.values()))
        return replace(airport, jetways=jetways, displays=displays)

    def _use(self, stands: Iterable[Stand]) -> None:
        place = self._gates.place
        self._gates.use(
            each for each in stands if not is_under(self._buildings, place(each).point, each.radius_m)
        )

    def _lengthened(self) -> list[int]:
        """Gives those that still serve no stand."""
        gates = self._gates
        dockings = [gates.docking(number) for number in range(len(self._given))]
        served = {each.stand for each in dockings if each}

        def wants_one(stand: Stand) -> bool:
            return stand not in served or stand.radius_m >= TWO_DOORS_FROM_M

        for number in [number for number, each in enumerate(dockings) if not each]:
            given, before = self._given[number], gates.jetways[number]
            for changes in CHANGES if given.can_change and not self._is_in_building(number) else ():
                if any(
                    given.placement.definition.properties.get(key, 0.0) != changes[key] for key in changes
                ):
                    gates.put(number, _changed(given.placement, changes) or before)
                    others = (each for each in gates.neighbours(number, NEIGHBOURS_M) if dockings[each])
                    if (found := gates.docking(number, wants_one)) and all(map(gates.docking, others)):
                        dockings[number], self._changes[number] = found, changes
                        served.add(found.stand)
                        break
            else:
                gates.put(number, before)
        left = (number for number, each in enumerate(dockings) if not each)
        return sorted(left, key=lambda number: self._xy(gates.rotundas[number]))  # as from any file

    def _add_stand(
        self, apron: Apron, number: int, way: Callable[[Site], bool], sites: Iterator[Site]
    ) -> None:
        gates, definition = self._gates, self._given[number].placement.definition
        for _, site in zip(range(CHECKS), filter(way, sites), strict=False):
            stand = site.stand(self._airport)
            found = gates.docking_at(number, {stand: site.place.sees(gates.rotundas[number])})
            if found and abs(found.shift_m) <= MOST_SHIFT_M:
                own = re.fullmatch(r"Gate (.+?)(?: \(\d+\))?", definition.name)
                site.name = own[1] if own else str(definition.properties.get("jetway/sign", ""))
                site.has_jetway = True
                apron.take(site)
                return gates.add(stand)

    def _has_apron(self, apron: Apron, number: int) -> bool:
        cab = shapely.Point(*self._xy(self._gates.line(self._gates.jetways[number])[1]))
        return apron.trusts or bool(shapely.dwithin(apron.pavement, cab, 20.0))

    def _is_in_building(self, number: int) -> bool:
        return bool(covers(self._buildings, np.array(self._gates.line(self._gates.jetways[number]))).all())

    def _why_not(self, number: int) -> str:
        gates = self._gates
        own = polyline(gates.line(gates.jetways[number]))
        others = (
            polyline(gates.line(gates.jetways[each])) for each in gates.neighbours(number, NEIGHBOURS_M)
        )
        if self._is_in_building(number):
            return IN_BUILDING
        if any(shapely.dwithin(own, each, 2.5) for each in others):
            return "it stands in another jetway"
        if self._stands_tried:
            return "no stand is in reach, and a taxiway, a building or a jetway leaves no room for one"
        return "no stand is in reach, and no pavement is known on which to make one"

    def _names(self, dockings: Sequence[Docking | None]) -> dict[int, str]:
        """The one that a stand's usual aircraft gets at its front door has the plain name."""
        gates, names = self._gates, {}
        taken = {each.placement.definition.name.casefold() for each in self._given if each.is_named}

        def rank(number: int) -> tuple[bool, int, int]:
            docking = dockings[number]
            return not gates.docking(number), gates.types.index(docking.type) if docking else 0, number

        for number in sorted(range(len(dockings)), key=rank):
            docking, name = dockings[number], self._given[number].placement.definition.name
            if not self._given[number].is_named:
                stem = f"Gate {without_gate(docking.stand.name)}" if docking else f"Jetway {number + 1}"
                options = (stem if count == 1 else f"{stem} ({count})" for count in range(1, len(taken) + 2))
                taken.add((name := next(each for each in options if each.casefold() not in taken)).casefold())
            names[number] = name
        return names

    def _display(self, docking: Docking) -> DisplaySite:
        """Ahead of the furthest nose, and short of a wall."""
        gates, stand = self._gates, docking.stand
        fitting = [each for each in gates.types if fits(stand, each)]
        stops = {each: gates.stop(stand, each) for each in (docking.type, *fitting[:3])}
        nose_m = max(
            (stop.shift_m if stop else 0.0) + type_.length_m / 2 - type_.model_origin.forward_m
            for type_, stop in stops.items()
        )
        place = gates.place(stand)
        points = place.point + (nose_m + np.arange(DISPLAY_LEAST_M, DISPLAY_AHEAD_M + 1.0)) * place.direction
        point = complex(points[max(int(np.append(covers(self._buildings, points), True).argmax()) - 1, 0)])
        return DisplaySite(stand.name, gates.plane.to_latlon(*self._xy(point)))

    @staticmethod
    def _xy(point: complex) -> tuple[float, float]:
        return point.real, point.imag


def without_gate(stand: str) -> str:
    return re.sub(r"(?i)^gate[\s_-]*(?=.)", "", stand)


def _changed(placement: Placement, changes: Mapping[str, float]) -> Jetway | None:
    definition = replace(placement.definition, properties={**placement.definition.properties, **changes})
    with suppress(FgaiError):  # its rest pose may need wider limits than these
        return Jetway(replace(placement, definition=definition))
    return None
