"""Sweeping a minefield, strip by strip."""

import math

from pydantic import InstanceOf

from fgai.behaviours.underway.route import Route
from fgai.goals.minefield import CELL_M, Minefield
from fgai.routes.mission import Waypoint, WaypointType
from fgai.tasks.context import Context
from fgai.tasks.job import Steps
from fgai.tasks.task import Task
from fgai.world.entity import Group, Vehicle
from fgai.world.errors import FgaiError
from fgai.world.geodesy import LatLon

TRIES = 2  # in vain, at one strip


class Sweep(Task):
    """Run down the strips that are not swept yet: first its own share of them, then what the others left."""

    type_name = "sweep"
    performers = (Vehicle, Group)

    field: InstanceOf[Minefield]
    share: int = 0
    shares: int = 1

    def run(self, context: Context) -> Steps:
        field, count = self.field, len(self.field.cells)
        in_vain = [0] * count
        while strips := [n for n in range(count) if field.unswept[n].any() and in_vain[n] < TRIES]:
            if (pose := context.world.pose_of(context.entity.id)) is None:
                raise FgaiError("it has no ship left to sweep with.")
            here = field.place(pose.position)
            own = [n for n in strips if n * self.shares // count == self.share] or strips
            strip = min(own[0], own[-1], key=lambda n: abs(field.cells[n, 0].imag - here.imag))
            left = field.cells[strip][field.unswept[strip]]
            start, end = sorted((left[0] - CELL_M, left[-1] + CELL_M), key=lambda place: abs(place - here))
            end += math.copysign(CELL_M, (end - start).real)
            run = (
                _waypoint(field.position(start), "fin-point"),
                _waypoint(field.position(end), "turning-point"),
            )
            yield from context.do(Route(waypoint=run))
            in_vain[strip] += field.unswept[strip].sum() == len(left)
        if field.unswept.any():
            raise FgaiError(f'it cannot reach {field.unswept.mean():.0%} of "{field.id}".')


def _waypoint(position: LatLon, type_: WaypointType) -> Waypoint:
    return Waypoint(latitude_deg=position.lat_deg, longitude_deg=position.lon_deg, type=type_)
