"""Minefields: what their mines do to ships, and what sweepers do to them."""

import cmath
import math
from collections.abc import Sequence

import numpy as np
from shapely import LineString, box

from fgai.behaviours.combat.harm import damage
from fgai.behaviours.combat.targets import is_there
from fgai.goals.forces import SWEEPING_TYPES
from fgai.routes.mission import MinefieldPlan
from fgai.tasks.contacts import country_of
from fgai.tasks.context import Context
from fgai.tasks.job import Steps
from fgai.tasks.task import Task
from fgai.world.entity import Entity, Vehicle
from fgai.world.geodesy import MPS_PER_KT, LatLon, LocalPlane
from fgai.world.world import World

SWEEP_M = 200.0  # a sweeper clears the mines this near to it
STRIP_M, CELL_M = 150.0, 100.0  # the most that the chart's cells measure across the field, and along it
FUSE_M = 30.0  # from a hull
MINE_DAMAGE = 600.0  # hit points
LOOK_S, FAR_LOOK_S = 1.0, 10.0


class Minefield(Entity):
    """Not drawn. A place in it is a complex number: metres along its course, and to the right of that."""

    def __init__(self, plan: MinefieldPlan, world: World) -> None:
        super().__init__(plan.name)
        self.plan, self.country, self.known = plan, (plan.country or "").upper(), not plan.hidden
        self._plane = LocalPlane(plan.position)
        self._course = cmath.rect(1.0, math.radians(plan.course_deg))
        length_m, width_m, chance = plan.length_m, plan.width_m, world.random.random
        mines = [complex((chance() - 0.5) * length_m, (chance() - 0.5) * width_m) for _ in range(plan.mines)]
        self.mines = np.array(mines, dtype=complex)
        self.outline = box(-length_m / 2, -width_m / 2, length_m / 2, width_m / 2)
        self.cells = _middles(length_m, CELL_M)[None, :] + 1j * _middles(width_m, STRIP_M)[:, None]
        self.unswept = np.ones(self.cells.shape, dtype=bool)  # all that a commander knows, by strip and cell

    def place(self, position: LatLon) -> complex:
        east_m, north_m = self._plane.to_xy(position)
        return complex(north_m, east_m) / self._course

    def position(self, place: complex) -> LatLon:
        turned = place * self._course
        return self._plane.to_latlon(turned.imag, turned.real)

    def outside_m(self, place: complex) -> float:
        along_m, across_m = abs(place.real) - self.plan.length_m / 2, abs(place.imag) - self.plan.width_m / 2
        return math.hypot(max(along_m, 0.0), max(across_m, 0.0))

    def line(self, route: Sequence[LatLon]) -> LineString:
        return LineString([(place.real, place.imag) for place in map(self.place, [route[0], *route])])

    def lies_on(self, route: Sequence[LatLon]) -> bool:
        return bool(self.line(route).distance(self.outline) < SWEEP_M)

    def endangers(self, country: str) -> bool:
        return country != self.country or not country


class LieInWait(Task):
    """Blow up under ships, and be swept."""

    type_name = "lie-in-wait"
    performers = (Minefield,)

    def run(self, context: Context[Minefield]) -> Steps:
        field = context.entity
        world = context.world
        for mine in field.mines:
            world.emit(field, "mine-laid", **_where(field, mine))
        while field.unswept.any():
            wait_s = FAR_LOOK_S
            for ship in [each for each in world.all(Vehicle) if each.type.category == "ship"]:
                if is_there(world, ship) and field.endangers(country_of(ship)):
                    wait_s = min(wait_s, _meet(world, field, ship))
            yield world.now_s + max(wait_s, LOOK_S)
        world.emit(field, "minefield-cleared")


def _meet(world: World, field: Minefield, ship: Vehicle) -> float:
    """Gives the time for which the ship cannot come near the field."""
    assert ship.track
    pose, type_ = ship.track.at(world.now_s), ship.type
    place = field.place(pose.position)
    if (clear_m := field.outside_m(place) - max(SWEEP_M, type_.length_m + FUSE_M)) > 0:
        return clear_m / (type_.max_speed_kt * MPS_PER_KT)
    if type_.name in SWEEPING_TYPES:
        field.unswept &= abs(field.cells - place) > SWEEP_M - math.hypot(STRIP_M, CELL_M) / 2
        event, found = "mine-swept", abs(field.mines - place) <= SWEEP_M
    else:
        near = (field.mines - place) * cmath.rect(1.0, math.radians(field.plan.course_deg - pose.heading_deg))
        abreast = abs(near.real) < type_.length_m / 2 + FUSE_M
        event, found = "mine-struck", abreast & (abs(near.imag) < type_.span_m / 2 + FUSE_M)
    met, field.mines = field.mines[found], field.mines[~found]
    for mine in met:
        field.known = True
        world.emit(ship, event, minefield=field.id, **_where(field, mine))
        if event == "mine-struck" and is_there(world, ship):
            damage(world, ship, MINE_DAMAGE, field.id)
    return 0.0


def _where(field: Minefield, mine: complex) -> dict[str, float]:
    lat_deg, lon_deg = field.position(mine)
    return {"lat_deg": round(lat_deg, 6), "lon_deg": round(lon_deg, 6)}


def _middles(span_m: float, most_m: float) -> np.ndarray:
    count = math.ceil(span_m / most_m)
    return (np.arange(count) + 0.5) * span_m / count - span_m / 2
