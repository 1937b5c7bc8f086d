"""Puts a mission's group into the world."""

from collections.abc import Mapping

from fgai.behaviours.underway.mission import Mission
from fgai.goals.forces import Force, usual_role
from fgai.routes.mission import GroupPlan
from fgai.routes.solver import Solution
from fgai.sim.simulation import Simulation
from fgai.tasks.job import Job
from fgai.tasks.task import parse_task
from fgai.world.clock import Clock
from fgai.world.entity import Entity, Group, Vehicle, vehicles_of
from fgai.world.errors import FgaiError
from fgai.world.types import VehicleType

ISSUER = "mission"


def launch(
    simulation: Simulation,
    plan: GroupPlan,
    type_: VehicleType,
    solution: Solution,
    runways: Mapping[int, str],
    ramp: str | None,
    clock: Clock,
    is_trusted: bool = True,
) -> Job:
    """A group of one is just its unit. A larger one commands units named NAME-1, NAME-2 and so on.

    Gives the job of its route.
    """
    world, manager = simulation.world, simulation.tasks
    entity: Entity
    if plan.units == 1:
        entity, units = world.add(Vehicle(plan.name, type_)), []
    else:
        entity = group = world.add(Group(plan.name))
        units = group.units = [
            world.add(Vehicle(f"{group.id}-{number + 1}", type_)) for number in range(plan.units)
        ]
        for unit in units:
            unit.group = group
    options = plan.options
    if type_.category == "vehicle" and "formation" not in options.model_fields_set:
        options = options.model_copy(update={"formation": "trail"})
    for each in (entity, *units):
        each.options, each.clock, each.is_trusted = options, clock, is_trusted
        if plan.country:
            each.set("country", plan.country)
    try:
        passage = manager.start(entity, Mission.of(manager, plan, solution, runways, ramp), ISSUER)
        for task in plan.task:
            manager.plan(entity, parse_task(task, manager.types), ISSUER)
    except FgaiError:
        for each in [entity, *units]:
            world.remove(each)
        raise
    route = [each.position for each in solution.waypoints if each.position]
    role, country = plan.role or usual_role(type_, route), (plan.country or "").upper()
    simulation.theatre.enlist(Force(entity, type_, country, role, route, passage, world))
    if type_.flies:
        simulation.bases.watch(entity, plan.waypoint, solution)
    for unit in vehicles_of(entity):
        simulation.defence.post(unit)
    return passage
