"""A mission's units come into the world, already under way."""

from itertools import pairwise

from pydantic import InstanceOf

from fgai.behaviours.airfield.placing import put_in_column
from fgai.behaviours.piloting.driving import NEAR_EDGE_M, find_crossing
from fgai.behaviours.piloting.first_track import first_track
from fgai.behaviours.piloting.legs import Leg
from fgai.behaviours.underway.follow import place_in_formation
from fgai.motion.configuration import configure_for_flight
from fgai.tasks.context import Context
from fgai.tasks.job import Steps
from fgai.tasks.task import Task
from fgai.world.entity import Vehicle
from fgai.world.geodesy import M_PER_FT, LatLon, distance_m, offset

DEFAULT_HEIGHT_M = 3000 * M_PER_FT  # over the ground, for a flight that names no altitude


class Appear(Task):
    """For a leader: the rest of its group appears with it, in formation; on an airport, at rest in column."""

    type_name = "appear"
    performers = (Vehicle,)

    leg: InstanceOf[Leg]
    onward: tuple[LatLon, ...]  # the rest of its route

    def run(self, context: Context[Vehicle]) -> Steps:
        leader, start = context.entity, self.leg.position
        route = [start, *(each for each in self.onward if distance_m(start, each) > 1.0)]
        route += [offset(start, 0.0, 1000.0)] * (len(route) == 1)
        toward, crossings = route[1], []
        for ends in pairwise(route):  # all of them, so that a live bridge has read its airports beforehand
            crossings.append((yield from find_crossing(context, *ends)))
        mates = leader.group.units if leader.group else ()
        units = [leader, *(unit for unit in mates if unit is not leader and not unit.track)]
        if (first := crossings[0]) and distance_m(start, first.entry or start) < NEAR_EDGE_M:
            yield from put_in_column(context, first.icao, units, start, toward)
        else:
            yield from self._set_off(context, units, toward)
        if leader.group:
            context.manager.regroup(leader.group)

    def _set_off(self, context: Context[Vehicle], units: list[Vehicle], toward: LatLon) -> Steps:
        leg, leader = self.leg, context.entity
        altitude_m, radio = (
            (DEFAULT_HEIGHT_M, True) if leg.altitude_m is None else (leg.altitude_m, leg.radio)
        )
        yield from first_track(context, leg.position, altitude_m, radio, toward, leg.speed_mps)
        for rank, unit in enumerate(units):
            if rank:
                place_in_formation(context, unit, leader, rank)
            if unit.type.flies:
                configure_for_flight(unit, context.now_s)
            context.world.emit(unit, "activated")
