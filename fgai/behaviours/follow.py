"""Keeping a place beside another entity, or beside the user's aircraft."""

from pydantic import PositiveInt

from fgai.motion.formation import slot
from fgai.tasks.context import Context
from fgai.tasks.task import Task
from fgai.world.entity import Vehicle
from fgai.world.geodesy import offset
from fgai.world.track import Track


class Follow(Task):
    """Join an entity, or `user`, and keep formation with it."""

    type_name = "follow"
    performers = (Vehicle,)

    target: str
    forward_m: float | None = None
    right_m: float | None = None
    up_m: float | None = None
    rank: PositiveInt = 1


def place_in_formation(context: Context, unit: Vehicle, leader: Vehicle, rank: int) -> None:
    """Give a new unit its first track, in its slot beside a leader that has one."""
    assert leader.track
    forward_m, right_m, _ = slot(unit.options, rank, unit.type, leader.type)
    poses = []
    for pose in leader.track.poses:
        lat_deg, lon_deg = offset(pose.position, pose.heading_deg, forward_m, right_m)
        poses.append(pose._replace(lat_deg=lat_deg, lon_deg=lon_deg))
    unit.move(Track(leader.track.times_s, poses))
