"""The command that changes where a route goes next."""

from pydantic import NonNegativeInt

from fgai.behaviours.underway.mission import Mission
from fgai.routes.mission import TAKEOFFS
from fgai.tasks.context import Context
from fgai.tasks.job import Job
from fgai.tasks.task import Action
from fgai.world.entity import Group, Vehicle
from fgai.world.errors import FgaiError

BEGINNINGS = ("appear", "take-off")  # are not cut short


class SwitchWaypoint(Action):
    """Go on with the route from another waypoint."""

    type_name = "switch-waypoint"
    performers = (Vehicle, Group)

    number: NonNegativeInt

    def check(self, context: Context) -> None:
        self._mission(context)

    def apply(self, context: Context) -> None:
        mission = self._mission(context)
        mission.memory["go_to"] = self.number
        for child in list(mission.children):
            if context.job not in child.tree() and child.task.type_name not in BEGINNINGS:
                context.manager.end(child, f"the route was switched to waypoint {self.number}")

    def _mission(self, context: Context) -> Job:
        for job in reversed(list(context.manager.controller(context.entity).everything())):
            if isinstance(job.task, Mission):
                waypoints = job.task.waypoints
                lowest = int(waypoints[0].type in TAKEOFFS)
                if not lowest <= self.number < len(waypoints):
                    raise FgaiError(f"the route can go to waypoints {lowest} to {len(waypoints) - 1}.")
                return job
        raise FgaiError(f'"{context.entity.id}" is not on a route.')
