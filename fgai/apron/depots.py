"""Where an airport's vehicles park: in rows near its stands, clear of all that an aircraft sweeps.

The vehicles' models are our own, since FlightGear's have no parts that move.
"""

import cmath
import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import shapely

from fgai.apron.ground import ApronGround
from fgai.atc.participant import TUG
from fgai.geometry.footprint import Footprints
from fgai.geometry.path import Place
from fgai.geometry.points import Floats, Points
from fgai.layout.stands import HELIPAD

# Each service's type of vehicle, and how many airliners' stands share one.
FLEET = {
    TUG: ("TOWTUG", 2), "stairs": ("STAIRS", 3), "bus": ("APRONBUS", 6),
    "fuel": ("FUELLER", 4), "catering": ("CATERING", 6), "baggage": ("LOADER", 3),
}  # fmt: skip
AIRLINER_M, LIGHT_SHARE = 11.0, 0.25  # a stand's radius, below which it counts as so much of one
STANDS, SERVES_M = 6, 260.0  # for one depot
BAY_M, DEEP_M, AISLE_M = 4.4, 12.0, 20.0
SEARCHES = (250.0, 9.0), (700.0, 24.0)  # how far, and in what steps
WING_ROOM_M, STAND_ROOM_M, RUNWAY_ROOM_M = 10.0, 12.0, 90.0
TERMINAL_M = 60.0  # from a jetway there may be a building that the scenery's files do not show
GRASS_M, AT_TERMINAL_M, TRIED = 110.0, 200.0, 240
FACINGS = np.exp(1j * np.arange(4) * math.pi / 2)


class Bay(NamedTuple):
    service: str
    middle: Place


class Depot(NamedTuple):
    bays: tuple[Bay, ...]
    footprint: Footprints


def site_depots(ground: ApronGround) -> list[Depot]:
    airport, depots, taken = ground.airport, [], [np.array([1e9 + 0j])]
    points, radii_m = airport.stand_circles
    wing_m = min(float(radii_m.max(initial=0.0)), 42.0) + WING_ROOM_M
    for members in _groups(
        points, radii_m, np.array([each.type != HELIPAD for each in airport.stands], bool)
    ):
        large = int((radii_m[members] >= AIRLINER_M).sum())
        services = [name for name, (_, share) in FLEET.items() for _ in range(math.ceil(large / share))]
        services = services or [TUG] * math.ceil(len(members) / 12) + ["fuel"]
        stand = airport.stands[members[0]]
        facings = FACINGS * cmath.rect(1.0, math.radians(90.0 - stand.heading_deg))
        row = 1j * BAY_M * (np.arange(len(services)) - (len(services) - 1) / 2)
        if not (place := _site(ground, points[members].mean(), facings, row, wing_m, np.concatenate(taken))):
            continue
        middles = place.point + row * place.direction
        taken += [middles, middles - place.direction * AISLE_M / 2]
        half = complex(DEEP_M, BAY_M * len(row)) / 2
        footprint = Footprints.boxes(*(np.array([each]) for each in (place.point, place.direction, half)))
        bays = (
            Bay(name, Place(point, place.angle))
            for name, point in zip(services, middles.tolist(), strict=True)
        )
        depots.append(Depot(tuple(bays), footprint))
    return depots


def _groups(points: Points, radii_m: Floats, left: np.ndarray) -> Iterator[np.ndarray]:
    """From the outside in."""
    weights = np.where(radii_m >= AIRLINER_M, 1.0, LIGHT_SHARE)
    while left.any():
        seed = points[np.where(left, np.abs(points - points[left].mean()), -1.0).argmax()]
        near = np.flatnonzero(left & (np.abs(points - seed) < SERVES_M))
        near = near[np.argsort(np.abs(points[near] - seed), kind="stable")]
        members = near[np.cumsum(weights[near]) <= STANDS]
        left[members] = False
        yield members


def _site(
    ground: ApronGround, centre: complex, facings: Points, row: Points, wing_m: float, taken: Points
) -> Place | None:
    """The middle of the row, and the way that its vehicles face: away from the stands."""
    taken = taken[np.abs(taken - centre) < SEARCHES[-1][0] * 1.5]

    def is_free(points: Points) -> np.ndarray:
        free = ground.from_stands_m(points) > STAND_ROOM_M
        for is_clear in (
            lambda at: ground.from_lines_m(at) > wing_m,
            lambda at: ground.from_runways_m(at) > RUNWAY_ROOM_M,
            lambda at: np.abs(at[:, None] - taken).min(axis=1, initial=math.inf) > AISLE_M * 0.8,
            lambda at: ~shapely.dwithin(ground.walls, shapely.points(at.real, at.imag), BAY_M),
        ):
            free[free] = is_clear(points[free])
        return free

    ends = np.linspace(row[0], row[-1], 5)
    corners = np.concatenate([ends - DEEP_M / 2, ends + DEEP_M / 2])
    for reach_m, step_m in SEARCHES:
        steps = np.arange(-reach_m, reach_m, step_m)
        points = centre + (steps + 1j * steps[:, None]).ravel() * facings[0]
        points = points[is_free(points)]
        if not len(points):
            continue
        costs_m = np.abs(points - centre) + _demerits_m(ground, points)
        best = np.argsort(costs_m, kind="stable")[:TRIED]
        middles, directions = np.repeat(points[best], len(facings)), np.tile(facings, len(best))
        outlines = middles[:, None] + directions[:, None] * corners
        aisles = middles[:, None] + directions[:, None] * (ends - AISLE_M)
        fits = is_free(outlines.ravel()).reshape(outlines.shape).all(axis=1)
        fits &= ~shapely.contains_xy(ground.walls, aisles.real, aisles.imag).any(axis=1)
        fits &= (ground.from_stands_m(aisles.ravel()).reshape(aisles.shape) > 0.0).all(axis=1)
        fits &= (np.abs(aisles[..., None] - taken) > AISLE_M * 0.7).all(axis=(1, 2))
        costs_m = np.abs(aisles.mean(axis=1) - centre) + _demerits_m(ground, outlines).mean(axis=1)
        if fits.any():
            first = np.where(fits, costs_m, math.inf).argmin()
            return Place(complex(middles[first]), cmath.phase(directions[first]))
    return None


def _demerits_m(ground: ApronGround, points: Points) -> Floats:
    at_terminal = ground.from_jetways_m(points.ravel()).reshape(points.shape) < TERMINAL_M
    return np.asarray(GRASS_M * ground.is_grass(points) + AT_TERMINAL_M * at_terminal)
