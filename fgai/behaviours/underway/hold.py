"""Stay in one place, as far as the vehicle can."""

import math
from functools import partial

from fgai.behaviours.piloting.legs import perform
from fgai.behaviours.piloting.under_control import handed_over
from fgai.motion.patterns import hold
from fgai.tasks.context import Context
from fgai.tasks.job import Steps
from fgai.tasks.task import Task
from fgai.world.entity import Vehicle


class Hold(Task):
    """Stay here: an aircraft circles, a helicopter hovers, a vehicle or a ship stops."""

    type_name = "hold"
    performers = (Vehicle,)

    straight_s: int = 0  # before an aircraft begins to circle

    def run(self, context: Context) -> Steps:
        vehicle = context.entity
        while vehicle.track and vehicle.type.flies and vehicle.track.at(context.now_s).on_ground:
            track = vehicle.track
            if track.poses[-1].on_ground:
                return
            samples = zip(track.times_s, track.poses, strict=True)
            yield next(time_s for time_s, pose in samples if time_s > context.now_s and not pose.on_ground)
        if vehicle.airport and not vehicle.type.flies:  # the aerodrome stops it, clear of the runways
            yield from handed_over(context)
        elif vehicle.track:
            runway_m = max((pose.alt_m for pose in vehicle.track.poses if pose.on_ground), default=-math.inf)
            yield from perform(
                context,
                partial(hold, runway_m=runway_m, straight_s=self.straight_s),
                lambda mark: True,
                vehicle.type.flies,
            )
