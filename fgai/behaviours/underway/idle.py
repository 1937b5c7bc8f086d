"""What a vehicle does while no task moves it."""

from fgai.airport.flight.departure import ClimbOut
from fgai.behaviours.underway.follow import Follow
from fgai.behaviours.underway.hold import Hold
from fgai.tasks.context import Context
from fgai.tasks.job import Steps, Wake
from fgai.tasks.task import Task
from fgai.world.entity import Vehicle

FLY_ON_S = 20


class Idle(Task):
    """A group's units keep formation with its leader, unless they are aircraft on the ground. Others hold."""

    type_name = "idle"
    performers = (Vehicle,)

    def run(self, context: Context) -> Steps:
        vehicle: Vehicle = context.entity
        while vehicle.guided:
            yield Wake()
        assert vehicle.track
        if isinstance(vehicle.track, ClimbOut):
            yield vehicle.track.safe_s
        members = vehicle.group.members() if vehicle.group else []
        airborne = not vehicle.track.at(context.now_s).on_ground
        if vehicle in members[1:] and members[0].track and (airborne or not vehicle.type.flies):
            yield from Follow(target=members[0].id, rank=members.index(vehicle)).run(context)
            return
        # With its work done an aircraft leaves the place, rather than circle through its last waypoint.
        is_done = not context.manager.current(vehicle.group or vehicle)
        yield from Hold(straight_s=FLY_ON_S if is_done else 0).run(context)
