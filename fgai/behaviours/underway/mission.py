"""A mission: a route, with a list of actions at each waypoint."""

import itertools
import math
from collections.abc import Iterable, Mapping
from typing import Literal, Self

from pydantic import InstanceOf, SkipValidation

from fgai.behaviours.airfield.land import Land
from fgai.behaviours.airfield.take_off import TakeOff
from fgai.behaviours.piloting.legs import Leg, Legs
from fgai.behaviours.piloting.waypoints import PASSED, report_waypoint
from fgai.behaviours.underway.appear import Appear
from fgai.behaviours.underway.orbit import Orbit
from fgai.behaviours.wait import Wait
from fgai.routes.mission import TAKEOFFS, GroupPlan, Waypoint
from fgai.routes.solver import Solution
from fgai.tasks.background import Background
from fgai.tasks.conditions import Conditions, any_holds, next_look_s, parse_conditions
from fgai.tasks.context import Context
from fgai.tasks.job import State, Steps
from fgai.tasks.manager import TaskManager
from fgai.tasks.task import Action, Task, parse_task
from fgai.world.entity import Group, Vehicle, units_of
from fgai.world.errors import FgaiError
from fgai.world.geodesy import M_PER_FT, MPS_PER_KT, LatLon, course_and_distance
from fgai.world.performance import usual_speed_kt

LEFT = "left"  # in its memory: when it first went on from each waypoint


class Mission(Task):
    """Follow a solved route. `memory["go_to"]` switches the next waypoint."""

    type_name = "mission"
    performers = (Vehicle, Group)

    waypoints: SkipValidation[tuple[Waypoint, ...]]
    solution: InstanceOf[Solution]
    actions: SkipValidation[Mapping[int, list[Task]]]  # by waypoint number
    runways: Mapping[int, str]  # those that the route was solved for; the runway in use goes before them
    ramp: str | None = None  # the stand that was picked for a take-off that names none
    activation: Conditions = ()  # its times are put off for as long as it waits for these

    @classmethod
    def of(
        cls,
        manager: TaskManager,
        plan: GroupPlan,
        solution: Solution,
        runways: Mapping[int, str],
        ramp: str | None = None,
    ) -> Self:
        actions = {
            each.number: [
                _centred(
                    parse_task(action, manager.types), None if each.type in TAKEOFFS else solved.position
                )
                for action in each.action
            ]
            for each, solved in zip(plan.waypoint, solution.waypoints, strict=True)
            if each.action
        }
        activation = parse_conditions(plan.start_when)
        return cls(
            waypoints=plan.waypoint,
            solution=solution,
            actions=actions,
            runways=runways,
            ramp=ramp,
            activation=activation,
        )

    def parts(self) -> Iterable[Task]:
        return itertools.chain.from_iterable(self.actions.values())

    def run(self, context: Context) -> Steps:
        memory, last = context.memory, len(self.waypoints) - 1
        memory.setdefault(PASSED, {})
        activation_s = self.solution.waypoints[0].time_s or 0.0
        is_new = not any(unit.track for unit in units_of(context.entity))
        zero_s = memory.setdefault(
            "zero_s", context.entity.clock.world_s if is_new else context.now_s - activation_s
        )
        while context.now_s < zero_s + activation_s:
            yield zero_s + activation_s
        since_s, here = zero_s + activation_s, self.solution.waypoints[0].position
        while is_new and self.activation:
            if any_holds(self.activation, context.world, context.entity, since_s, here):
                zero_s = memory["zero_s"] = context.now_s - activation_s
                break
            yield next_look_s(self.activation, context.world, context.entity, since_s)
        yield from self._begin(context, is_new)

        legs = [self._leg(context, number, zero_s) for number in range(last + 1)]
        lands = self.waypoints[last].type == "landing"
        # A leg with no speed is time spent standing at the waypoint before it.
        halts = [leg.number - 1 for leg in legs[1:] if leg.speed_mps == 0.0]
        for halt in halts:
            legs[halt] = legs[halt]._replace(passing="end")
        number = 1
        while (number := memory.pop("go_to", number)) <= last:
            if lands and number == last:
                until, task = last, self._landing(legs[last])
            elif number - 1 in halts:
                due_s = zero_s + (self.solution.waypoints[number].time_s or 0.0)
                yield from context.attempt(Wait(seconds=max(due_s - context.now_s, 0.0)))
                if "go_to" in memory:
                    continue
                until, task = number, Legs(legs=tuple(legs[: number + 1]), first=number)
            else:
                end = min((halt for halt in halts if halt >= number), default=last)
                until = min([end, last - lands, *(n for n in self.actions if n >= number)])
                task = Legs(legs=tuple(legs[: end + 1]), first=number, last=until)
            memory.setdefault(LEFT, {}).setdefault(number - 1, context.now_s)
            job = yield from context.attempt(task)
            if job.state is State.FAILED:
                raise FgaiError(job.reason)
            if "go_to" in memory:
                continue
            # A locked time is for the first pass: a route that loops is not late the second time round.
            legs[: until + 1] = [leg._replace(due_s=None) for leg in legs[: until + 1]]
            yield from self._act(context, self.actions.get(until, ()))
            number = until + 1

    def _begin(self, context: Context, is_new: bool) -> Steps:
        first, actions = self.waypoints[0], self.actions.get(0, [])
        leader = next(iter(units_of(context.entity)), None)
        if not isinstance(leader, Vehicle):
            raise FgaiError(f'"{context.entity.id}" has no unit under its command.')
        for unit in units_of(context.entity) if is_new else ():
            assert isinstance(unit, Vehicle)
            unit.fuelled_s = context.now_s
            for path, waypoint in (unit.ORIGIN, first), (unit.DESTINATION, self.waypoints[-1]):
                if waypoint.airport and (path == unit.ORIGIN or waypoint.type == "landing"):
                    unit.set(path, waypoint.airport.upper())
        if first.type in TAKEOFFS and (leader.track is None or leader.track.at(context.now_s).on_ground):
            # Options and the like hold from the start; what takes time waits until it is airborne.
            at_once = list(itertools.takewhile(lambda task: isinstance(task, Action | Background), actions))
            yield from self._act(context, at_once)
            actions = actions[len(at_once) :]
            report_waypoint(context, leader, 0)
            start: Literal["ramp", "runway"] = "ramp" if first.type == "takeoff-ramp" else "runway"
            yield from context.do(
                TakeOff(
                    airport=first.airport,
                    runway=first.runway,
                    stand=first.stand,
                    start=start,
                    preferred_runway=self.runways.get(0),
                    preferred_stand=self.ramp,
                    place=first.position,
                    heading_deg=self._first_course_deg(),
                )
            )
        elif is_new:
            yield from context.do(self._entrance(context))
            report_waypoint(context, leader, 0)
        yield from self._act(context, actions)

    def _first_course_deg(self) -> float:
        places = [each.position for each in self.solution.waypoints[:2] if each.position]
        return course_and_distance(places[0], places[-1])[0] % 360.0

    def _entrance(self, context: Context) -> Task:
        onward = tuple(filter(None, (waypoint.position for waypoint in self.solution.waypoints[1:])))
        return Appear(leg=self._leg(context, 0, 0.0), onward=onward)

    def _act(self, context: Context, actions: Iterable[Task]) -> Steps:
        """One that fails is reported, and the route goes on."""
        for action in actions:
            if "go_to" not in context.memory:
                yield from context.attempt(action)

    def _leg(self, context: Context, number: int, zero_s: float) -> Leg:
        waypoint, solved = self.waypoints[number], self.solution.waypoints[number]
        assert solved.position and solved.time_s is not None
        speed_kt = solved.speed_kt if number else self._first_speed_kt(context)
        flown_to = not waypoint.on_ground
        passing: Literal["turning-point", "fly-over", "fin-point", "end"] = "end"
        if waypoint.type in ("turning-point", "fly-over", "fin-point") and number < len(self.waypoints) - 1:
            passing = waypoint.type
        return Leg(
            number=number,
            position=solved.position,
            altitude_m=waypoint.altitude_ft * M_PER_FT
            if waypoint.altitude_ft is not None and flown_to
            else None,
            radio=waypoint.altitude_type == "radio" and flown_to,
            passing=passing,
            speed_mps=(speed_kt or 0.0) * MPS_PER_KT,
            speed_locked=solved.speed_locked,
            due_s=zero_s + solved.time_s if solved.time_locked and number else None,
        )

    def _first_speed_kt(self, context: Context) -> float:
        solved = self.solution.waypoints
        type_ = (context.entity.units[0] if isinstance(context.entity, Group) else context.entity).type
        lasting = (task for task in self.actions.get(0, ()) if not isinstance(task, Action | Background))
        if type_.category != "aircraft" and (len(solved) == 1 or isinstance(next(lasting, None), Wait)):
            return 0.0
        usual_kt = usual_speed_kt(type_, (self.waypoints[0].altitude_ft or 0.0) * M_PER_FT)
        if len(solved) == 1:
            return usual_kt
        is_bound = solved[1].speed_locked or any(each.time_locked for each in solved[1:])
        return min(solved[1].speed_kt or 0.0, math.inf if is_bound else usual_kt)

    def _landing(self, leg: Leg) -> Task:
        waypoint = self.waypoints[-1]
        place = None if waypoint.airport or waypoint.ship else waypoint.position
        return Land(
            airport=waypoint.airport,
            ship=waypoint.ship,
            latitude_deg=place.lat_deg if place else None,
            longitude_deg=place.lon_deg if place else None,
            runway=waypoint.runway,
            preferred_runway=self.runways.get(leg.number),
            stand=waypoint.stand,
            due_s=leg.due_s,
            waypoint=leg.number,
            speed_kt=leg.speed_mps / MPS_PER_KT if leg.speed_locked or leg.due_s is not None else None,
        )


def _centred(action: Task, waypoint: LatLon | None) -> Task:
    """An orbit with no centre goes round its waypoint: a led turn passes that at a distance."""
    if isinstance(action, Orbit) and action.latitude_deg is None and waypoint:
        return action.model_copy(update={"latitude_deg": waypoint.lat_deg, "longitude_deg": waypoint.lon_deg})
    return action
