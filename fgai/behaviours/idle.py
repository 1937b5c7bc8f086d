"""What a vehicle does while no task moves it."""

from fgai.behaviours.follow import Follow
from fgai.behaviours.hold import Hold
from fgai.tasks.task import Task
from fgai.world.entity import Vehicle


def idle_task(vehicle: Vehicle) -> Task:
    """A group's units keep formation with its leader, unless they are aircraft on the ground. Others hold."""
    members = vehicle.group.members() if vehicle.group else []
    assert vehicle.track
    grounded = vehicle.type.flies and (vehicle.track.poses[0].on_ground and vehicle.track.poses[-1].on_ground)
    if vehicle in members[1:] and members[0].track and not grounded:
        return Follow(target=members[0].id, rank=members.index(vehicle))
    return Hold()
