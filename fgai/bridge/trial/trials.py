"""Gives a checked mission its true times, by flying it."""

import math
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

from fgai.behaviours.actions import SetFlag, SetProperty
from fgai.bridge.terrain import Terrain
from fgai.bridge.trial.endings import first_stop, is_outside
from fgai.bridge.trial.flight import Log, fly
from fgai.bridge.trial.keeper import Keeper
from fgai.bridge.trial.verdict import ON_TIME_S, SPARE_S, Verdict
from fgai.files.airport.finding import AirportFinder
from fgai.files.catalogue import new_simulation
from fgai.files.missions import CheckedGroup, CheckedMission
from fgai.files.terrain import TerrainFiles
from fgai.routes.faults import RouteError
from fgai.routes.mission import GroupPlan
from fgai.routes.solver import Solution, solve
from fgai.sim.simulation import Simulation
from fgai.sim.unresolved_names import parts_of, tasks_of
from fgai.tasks.conditions import parse_conditions
from fgai.tasks.task import Task
from stg_tools.errors import FileError

MOST_UNITS, WORK_S = 500, 60.0  # beyond either, the times are the formulas'
STARTS_TRIED, CURES_TRIED, EARLY_STEP_S = 3, 6, 30.0
MOST_DOUBTS = 20
MOST_CUT_S = 300
SPEEDS = "too-fast", "too-slow"


class Trials:
    """For one thread at a time."""

    def __init__(self, airports: AirportFinder, terrain: TerrainFiles) -> None:
        self._airports, self._terrain, self._keeper = airports, terrain, Keeper()

    def timed(self, mission: CheckedMission, work_s: float = WORK_S) -> CheckedMission:
        """Each group whose start is left open has one from which it meets its first locked time."""
        if not has_open_start(mission) or not mission.valid or _units(mission) > MOST_UNITS:
            return mission
        with self._trial(mission, work_s) as trial:
            return trial.timed()

    def judged(self, mission: CheckedMission, work_s: float = WORK_S) -> CheckedMission:
        """The same, with the times as flown, the errors that only flying shows, and warnings."""
        if _units(mission) > MOST_UNITS:
            text = f"warning: with over {MOST_UNITS} units it is not flown, so its times are estimates."
            return replace(mission, warnings=(mission.document.error((), text),))
        with self._trial(mission, work_s) as trial:
            return trial.judged()

    @contextmanager
    def _trial(self, mission: CheckedMission, work_s: float) -> Iterator["_Trial"]:
        """Loading does not count as work."""
        until_s = self._keeper.clock_s() + work_s
        with ExitStack() as worlds:
            yield _Trial(lambda: self._new_world(worlds), mission, lambda: self._keeper.clock_s() > until_s)

    def _new_world(self, worlds: ExitStack) -> Simulation:
        self._keeper.renew()
        simulation = new_simulation(self._airports)
        worlds.callback(simulation.tasks.close)
        simulation.world.loader = self._keeper
        simulation.world.ground.oracle = Terrain(self._terrain, simulation, lambda news: None)
        return simulation


class _Trial:
    """Groups are known by their index. Those that the formulas refuse stay out."""

    def __init__(
        self, new_world: Callable[[], Simulation], mission: CheckedMission, is_out_of_time: Callable[[], bool]
    ) -> None:
        self._new_world, self._mission = new_world, mission
        self._is_out_of_time, self._is_done = is_out_of_time, True
        self._simulation: Simulation | None = new_world()
        self._parse: Callable[[Any], Task] = self._simulation.parse_task
        self._ground = self._simulation.world.ground
        parts = [part for _, data in tasks_of(mission.mission) for part in parts_of(self._parse(data))]
        self._own = {each.flag for each in parts if isinstance(each, SetFlag)}
        self._own |= {each.property for each in parts if isinstance(each, SetProperty)}
        self._groups = {index: each for index, each in enumerate(mission.groups) if _can_be_tried(each)}
        self._stops = {
            index: first_stop(each.plan, self._parse, self._own) for index, each in self._groups.items()
        }
        self._goals = {
            index: stop[0] if (stop := self._stops[index]) else len(each.plan.waypoint) - 1
            for index, each in self._groups.items()
        }

    def timed(self) -> CheckedMission:
        self._find_starts(to_the_end=False)
        groups = tuple(self._groups.get(index, each) for index, each in enumerate(self._mission.groups))
        return replace(self._mission, groups=groups)

    def judged(self) -> CheckedMission:
        mission, logs = self._mission, self._find_starts(to_the_end=True)
        groups, warnings = list(mission.groups), list[FileError]()
        for index, group in self._groups.items():
            verdict = Verdict(
                group,
                logs[index],
                mission.mission.start_time,
                self._goals[index],
                partial(self._can_meet, index),
            )
            errors = self._merged(index, verdict.errors(self._ground))
            flown = (
                verdict.waypoints() if self._is_done or self._goals[index] in logs[index].passed_s else None
            )
            groups[index] = replace(group, flown=flown).with_errors(mission.document, index, errors)
            doubts = [*filter(None, [self._stops[index]]), *(verdict.doubts() if flown else ())]
            for number, text in doubts:
                place, name = ("group", index, "waypoint", number), group.plan.name
                warnings += [mission.document.error(place, f'warning: group "{name}": {text}')] * bool(text)
        if not self._is_done:
            text = "warning: flying it takes too long, so some of its times count straight legs only."
            warnings.insert(0, mission.document.error((), text))
        return replace(mission, groups=tuple(groups), warnings=tuple(warnings[:MOST_DOUBTS]))

    def _merged(self, index: int, errors: list[RouteError]) -> list[RouteError]:
        """What the formulas have found keeps its code, and takes the flight's cure."""
        group = self._groups[index]
        known, missed = (
            group.solution.errors,
            next((each for each in errors if each.code == "time-unreachable"), None),
        )
        if not missed:
            return [*known, *errors]
        (number,), others = missed.waypoints, [each for each in errors if each is not missed]
        if number == _first_lock(group) and not group.solution.waypoints[0].time_s:
            missed = RouteError(
                "before-start", (0, number), f"though it starts at start-time, {missed.message}"
            )
        elif fast := next(
            (each for each in known if each.code == "too-fast" and each.waypoints[-1] <= number), None
        ):
            missed = RouteError(fast.code, tuple(sorted({*fast.waypoints, number})), missed.message)
        return [missed, *(each for each in known if each.waypoints[-1] > number), *others]

    def _can_meet(self, index: int, number: int, time_s: float) -> float | None:
        """Each time is tried, since a later lock changes the way that it is flown."""
        group, start_time_s = self._groups[index], self._mission.mission.start_time
        first, positions = group.solution.waypoints[0], [each.position for each in group.solution.waypoints]
        lock = max((each.number for each in group.plan.waypoint[:number] if each.time_locked), default=0)

        def solved(time_s: float) -> tuple[GroupPlan, Solution]:
            waypoints = list(group.plan.waypoint)
            waypoints[number] = waypoints[number].model_copy(update={"time": start_time_s + time_s})
            waypoints[number + 1 :] = (
                each.model_copy(update={"time_locked": False}) for each in waypoints[number + 1 :]
            )
            plan = group.plan.model_copy(update={"waypoint": tuple(waypoints)})
            return plan, solve(plan, group.type, start_time_s, positions)

        def is_valid(time_s: float) -> bool:
            """A flight that cuts its corners may be sooner than the formulas allow."""
            errors = solved(time_s)[1].errors
            return not any(it.code in SPEEDS and lock < it.waypoints[-1] <= number for it in errors)

        if number == _first_lock(group) and first.time_s:  # another time would move the start too
            return None
        for _ in range(CURES_TRIED):
            time_s = math.ceil(time_s)
            if (more_s := next((it for it in range(MOST_CUT_S) if is_valid(time_s + it)), None)) is None:
                break
            plan, solution = solved(time_s := time_s + more_s)
            if (early_s := solution.waypoints[0].time_s or 0.0) < 0.0:
                time_s -= early_s
                continue
            solution = replace(solution, waypoints=(first, *solution.waypoints[1:]))
            log = self._fly({index: replace(group, plan=plan, solution=solution)}, {index: number})[index]
            if (passed_s := log.passed_s.get(number)) is None:
                break
            if abs(passed_s - time_s) <= ON_TIME_S:
                return time_s
            time_s = max(passed_s, time_s + EARLY_STEP_S * (passed_s < time_s)) + SPARE_S
        return None

    def _find_starts(self, to_the_end: bool) -> dict[int, Log]:
        """A start that is left open is tried from the mission's own start, at the speeds of the formulas."""
        locks = {
            index: lock
            for index, each in self._groups.items()
            if (lock := _first_lock(each)) and lock <= self._goals[index]
        }
        stay = {index: lock for index, lock in locks.items() if _stays(self._groups[index], lock)}
        if stay:
            logs = self._fly({index: _unlocked(self._groups[index]) for index in stay}, stay)
            for index, lock in stay.items():
                if passed_s := logs[index].passed_s.get(lock):
                    self._start(index, logs[index].planned_s[lock] - passed_s)
        for tries_left in reversed(range(STARTS_TRIED)):
            logs = self._fly({}, self._goals if to_the_end else locks)
            lates_s = {
                index: late_s
                for index, lock in locks.items()
                if (late_s := logs[index].passed_s.get(lock, 0.0) - logs[index].planned_s[lock]) > ON_TIME_S
            }
            moved = [
                self._start(index, logs[index].planned_s[0] - late_s - SPARE_S)
                for index, late_s in lates_s.items()
                if tries_left
            ]
            if not any(moved):
                break
        return logs

    def _start(self, index: int, time_s: float) -> bool:
        """Whether that has changed its start, which cannot be before the mission's."""
        group = self._groups[index]
        first, *rest = group.solution.waypoints
        waypoints = replace(first, time_s=max(math.floor(time_s), 0.0)), *rest
        self._groups[index] = replace(group, solution=replace(group.solution, waypoints=waypoints))
        return waypoints[0] != first

    def _fly(self, instead: Mapping[int, CheckedGroup], goals: Mapping[int, int]) -> dict[int, Log]:
        """A group that waits for something outside the mission does not wait."""
        groups = {index: self._at_once(instead.get(index, each)) for index, each in self._groups.items()}
        places = {index: place for place, index in enumerate(groups)}
        simulation, self._simulation = self._simulation or self._new_world(), None
        mission, self._ground = replace(self._mission, groups=tuple(groups.values())), simulation.world.ground
        logs, is_done = fly(
            simulation, mission, {places[each]: goal for each, goal in goals.items()}, self._is_out_of_time
        )
        self._is_done &= is_done
        return dict(zip(groups, logs, strict=True))

    def _at_once(self, group: CheckedGroup) -> CheckedGroup:
        if is_outside(parse_conditions(group.plan.start_when), self._own):
            return replace(group, plan=group.plan.model_copy(update={"start_when": ()}))
        return group


def has_open_start(mission: CheckedMission) -> bool:
    return any(map(_first_lock, mission.groups))


def _units(mission: CheckedMission) -> int:
    return sum(plan.units for plan in mission.mission.group)


def _first_lock(group: CheckedGroup) -> int:
    return next((each.number for each in group.plan.waypoint if each.time_locked), 0)


def _stays(group: CheckedGroup, until: int) -> bool:
    """The formulas leave out some of the time that it takes to get there."""
    waypoints = group.plan.waypoint
    return waypoints[until].on_ground or any(each.on_ground or each.action for each in waypoints[:until])


def _can_be_tried(group: CheckedGroup) -> bool:
    """A time that is too early for the formulas needs a true cure, where they leave something out."""
    waypoints = group.plan.waypoint

    def is_about_time(error: RouteError) -> bool:
        is_estimate = error.code == "too-fast" and not waypoints[error.waypoints[0]].speed_locked
        return (is_estimate or error.code == "before-start") and _stays(group, error.waypoints[-1])

    return all(map(is_about_time, group.solution.errors))


def _unlocked(group: CheckedGroup) -> CheckedGroup:
    first, *rest = (replace(each, time_locked=False) for each in group.solution.waypoints)
    return replace(group, solution=replace(group.solution, waypoints=(replace(first, time_s=0.0), *rest)))
