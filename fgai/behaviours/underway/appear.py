"""A mission's units come into the world, already under way."""

from pydantic import InstanceOf

from fgai.behaviours.configuration import configure_for_flight
from fgai.behaviours.piloting.first_track import first_track
from fgai.behaviours.piloting.legs import Leg
from fgai.behaviours.underway.follow import place_in_formation
from fgai.tasks.context import Context
from fgai.tasks.job import Steps
from fgai.tasks.task import Task
from fgai.world.entity import Vehicle
from fgai.world.geodesy import M_PER_FT, LatLon

DEFAULT_HEIGHT_M = 3000 * M_PER_FT  # over the ground, for a flight that names no altitude


class Appear(Task):
    """For a leader: the rest of its group appears with it, in formation."""

    type_name = "appear"
    performers = (Vehicle,)

    leg: InstanceOf[Leg]
    toward: LatLon

    def run(self, context: Context[Vehicle]) -> Steps:
        leader = context.entity
        leg = self.leg
        altitude_m, radio = (
            (DEFAULT_HEIGHT_M, True) if leg.altitude_m is None else (leg.altitude_m, leg.radio)
        )
        yield from first_track(context, leg.position, altitude_m, radio, self.toward, leg.speed_mps)
        units = [
            leader,
            *(unit for unit in (leader.group.units if leader.group else ()) if unit.track is None),
        ]
        for rank, unit in enumerate(units):
            if rank:
                place_in_formation(context, unit, leader, rank)
            if unit.type.flies:
                configure_for_flight(unit, context.now_s)
            context.world.emit(unit, "activated")
        if leader.group:
            context.manager.regroup(leader.group)
