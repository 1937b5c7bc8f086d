"""Runways, each in one direction of use."""

import cmath
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from shapely import LineString, distance

from fgai.geometry.path import Place
from fgai.geometry.points import Points, nearest_on_segments
from fgai.layout.model import AirportLayout, Threshold
from fgai.world.errors import FgaiError
from fgai.world.geodesy import MPS_PER_KT
from fgai.world.types import VehicleType

HALF_WIDTH_M = 25.0
INDEPENDENT_M, OUT_OF_WAKE_M = 150.0, 760.0  # between two runways
ON_RUNWAY_M = 22.0  # from the centre line, for a node
HOLDS_WITHIN_M = 130.0  # of its edge, a holding point is a runway's
JET_KT = 350.0  # no type with propellers cruises faster
TOUCHDOWN_S = 5.5  # after the threshold: 400 m in for an airliner, which crosses it 15 m up


@dataclass(frozen=True, slots=True)
class RunwayDirection:
    threshold: Threshold
    start: Place  # `start.sees(point)` is metres along the runway plus i times metres to the left
    length_m: float

    @property
    def name(self) -> str:
        return self.threshold.name

    def place(self, along_m: float) -> Place:
        return Place(self.start.ahead(along_m), self.start.angle)

    def holds(self, point: complex, margin_m: float = 0.0) -> bool:
        seen, reach_m = self.start.sees(point), HALF_WIDTH_M + margin_m
        return abs(seen.imag) < reach_m and -reach_m < seen.real < self.length_m + reach_m

    def interferes_with(self, other: "RunwayDirection") -> bool:
        """Do they cross, or lie too close together to be used at once?"""
        return self._apart_m(other) < INDEPENDENT_M

    def shares_wake_with(self, other: "RunwayDirection") -> bool:
        """So do close parallels."""
        return self._apart_m(other) < (OUT_OF_WAKE_M if self.is_parallel_to(other) else INDEPENDENT_M)

    def is_parallel_to(self, other: "RunwayDirection") -> bool:
        return abs((self.start.direction / other.start.direction).imag) < 0.26

    @lru_cache(maxsize=1024)  # noqa: B019
    def _apart_m(self, other: "RunwayDirection") -> float:
        lines = (
            LineString([(end.real, end.imag) for end in (each.start.point, each.start.ahead(each.length_m))])
            for each in (self, other)
        )
        return float(distance(*lines))


class RunwayStrip(NamedTuple):
    """A runway with the ground beside it that must be clear while it is in use."""

    name: str
    centre: complex
    direction: complex
    half: complex  # half its length plus i times half its width
    holding_points: tuple[complex, ...] = ()

    @classmethod
    def of(cls, strip: RunwayDirection, name: str, holding_points: Iterable[complex] = ()) -> "RunwayStrip":
        half_width_m = min(max(strip.length_m / 50, HALF_WIDTH_M), 50.0)
        half = complex(strip.length_m / 2 + half_width_m, half_width_m)
        own = tuple(point for point in holding_points if strip.holds(point, HOLDS_WITHIN_M))
        return cls(name, strip.start.ahead(strip.length_m / 2), strip.start.direction, half, own)

    def is_of(self, runway: RunwayDirection) -> bool:
        return abs(runway.start.ahead(runway.length_m / 2) - self.centre) < 1.0

    @property
    def box(self) -> tuple[complex, complex, complex]:
        return self.centre, self.direction, self.half


def zones(airport: AirportLayout) -> list[RunwayStrip]:
    every = list(strips(airport))
    holds = [node.point for node in airport.network.nodes.values() if node.hold.lower() == "normal"]
    return [
        RunwayStrip.of(one, f"{one.name}/{other.name}", holds)
        for one, other in zip(every[::2], every[1::2], strict=True)
    ]


def strips(airport: AirportLayout) -> Iterator[RunwayDirection]:
    for runway in airport.runways:
        for here, there in runway, runway[::-1]:
            begin, end = (complex(*airport.plane.to_xy(each.position)) for each in (here, there))
            yield RunwayDirection(here, Place(begin, cmath.phase(end - begin)), abs(end - begin))


def is_on_runway(airport: AirportLayout, points: Points) -> NDArray[np.bool_]:
    ends = np.array(
        [(each.start.point, each.start.ahead(each.length_m)) for each in strips(airport)], complex
    )
    gaps = nearest_on_segments(points[:, None], *ends.reshape(-1, 2)[::2].T) - points[:, None]
    return np.asarray((np.abs(gaps) < ON_RUNWAY_M).any(axis=1))


def strips_named(airport: AirportLayout, name: str | None) -> list[RunwayDirection]:
    """The runway with this name or alias, or all, longest first. Raises FgaiError if there is none."""
    every = sorted(strips(airport), key=lambda strip: -round(strip.length_m))
    if not every:
        raise FgaiError(f"{airport.icao} has no runways. Add {airport.icao}.threshold.xml to its scenery.")
    if name is None:
        return every
    if named := [each for each in every if each.threshold.is_called(name)]:
        return named[:1]
    names = ", ".join(sorted(strip.name for strip in every))
    raise FgaiError(f'{airport.icao} has no runway "{name}". It has: {names}.')


def roll_m(type_: VehicleType) -> float:
    """From rest to the speed of lift-off, or from that of touchdown to rest."""
    if type_.category == "helicopter":
        return 0.0
    return (type_.approach_speed_kt * MPS_PER_KT) ** 2 / (2 * type_.runway_acceleration_mps2)


def touchdown_m(runway: RunwayDirection, type_: VehicleType) -> float:
    """How far along the runway an aircraft touches down."""
    return runway.threshold.displaced_m + TOUCHDOWN_S * type_.approach_speed_kt * MPS_PER_KT


def why_unfit(runway: RunwayDirection, type_: VehicleType, lands: bool, behind_m: float = 0.0) -> str:
    """Why a type cannot land on a runway, or take off from `behind_m` along it; empty if it can."""
    needed_m = roll_m(type_) + (touchdown_m(runway, type_) + type_.length_m / 2 if lands else type_.length_m)
    if runway.length_m < needed_m + behind_m:
        needed_m += behind_m
        return f"is too short: it has {runway.length_m:.0f} m, and the {type_.name} needs {needed_m:.0f} m"
    is_jet = type_.cruise_speed_kt > JET_KT
    return f"is not paved, and the {type_.name} is a jet" if is_jet and not runway.threshold.paved else ""


def fit_runways(
    airport: AirportLayout, name: str | None, type_: VehicleType, lands: bool, behind_m: float = 0.0
) -> list[RunwayDirection]:
    """The named runway, or all that the type can use, longest first. Raises FgaiError if there is none."""
    whys = {runway: why_unfit(runway, type_, lands, behind_m) for runway in strips_named(airport, name)}
    if all(whys.values()):
        runway, why = next(iter(whys.items()))
        raise FgaiError(f"runway {runway.name} at {airport.icao} {why}. Choose another runway or type.")
    return [runway for runway, why in whys.items() if not why]
