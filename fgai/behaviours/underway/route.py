"""A route that is given while the world runs."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field, ValidationError

from fgai.behaviours.underway.mission import Mission
from fgai.routes.mission import GroupPlan, Waypoint
from fgai.routes.solver import solve
from fgai.tasks.context import Context
from fgai.tasks.job import Steps
from fgai.tasks.task import Task
from fgai.world.entity import Group, Vehicle, units_of
from fgai.world.errors import FgaiError
from fgai.world.geodesy import M_PER_FT
from fgai.world.lists import listed
from fgai.world.schema import explain


class Route(Task):
    """Fly or drive through waypoints, written as in a mission. Waypoint 0 is where it is now."""

    type_name = "route"
    performers = (Vehicle, Group)

    waypoint: Annotated[tuple[Waypoint, ...], BeforeValidator(listed)] = Field(min_length=1)

    def check(self, context: Context) -> None:
        self._solved(context)

    def run(self, context: Context) -> Steps:
        yield from context.do(self._solved(context))

    def _solved(self, context: Context) -> Mission:
        entity = context.entity
        leader = next(iter(units_of(entity)), None)
        if not isinstance(leader, Vehicle) or leader.track is None:
            raise FgaiError(f'"{entity.id}" has not appeared yet. Add the route to its plan.')
        here = leader.track.at(context.now_s)
        start: dict[str, Any] = {"latitude-deg": here.lat_deg, "longitude-deg": here.lon_deg}
        start["altitude-ft"] = here.alt_m / M_PER_FT
        try:
            plan = GroupPlan.model_validate(
                {"name": "route", "type": leader.type.name, "waypoint": [start, *self.waypoint]}
            )
        except ValidationError as error:
            raise FgaiError(explain(error)) from None
        positions = [
            each.position or (context.airport(each.airport) if each.airport else here).position
            for each in plan.waypoint
        ]
        time_of_day_s = entity.clock.time_of_day_s + context.now_s - entity.clock.world_s
        solution = solve(plan, leader.type, time_of_day_s, positions)
        if not solution.valid:
            raise FgaiError(solution.errors[0].message)
        runways = {each.number: each.runway for each in plan.waypoint if each.runway}
        return Mission.of(context.manager, plan, solution, runways)
