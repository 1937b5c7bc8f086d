"""Tells that a waypoint is passed, and has its route remember when."""

from fgai.tasks.context import Context
from fgai.tasks.job import Job
from fgai.world.entity import Entity, Vehicle

PASSED = "passed"  # in a route's memory: when it first passed each waypoint


def report_waypoint(context: Context, unit: Entity, number: int) -> None:
    """A group's route is the group's job, and the legs are its leader's."""
    context.world.emit(unit, "waypoint", number=number)
    owner = (unit.group if isinstance(unit, Vehicle) and not unit.independent else None) or unit
    routes: list[Job] = [
        job for job in context.manager.controller(owner).everything() if PASSED in job.memory
    ]
    if routes:
        routes[-1].memory[PASSED].setdefault(number, context.now_s)
