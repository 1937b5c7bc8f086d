"""Reads, checks and saves missions."""

import hashlib
import json
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from fgai.behaviours.underway.switch_waypoint import SwitchWaypoint
from fgai.files.documents import Document, Step, write_document
from fgai.files.goals import LIMIT_SCRIPT_BYTES, read_goals
from fgai.files.own_types import OwnTypes, copy_own_types, may_run_code
from fgai.files.route_places import PlaceFinder
from fgai.goals.naval import NAVAL_NAMES
from fgai.goals.scoring import Goal
from fgai.goals.script import unknown_type
from fgai.layout.model import AirportLayout
from fgai.routes.faults import RouteError
from fgai.routes.mission import PLURALS, GroupPlan, Mission, PartError
from fgai.routes.solver import Solution, SolvedWaypoint, solve
from fgai.tasks.conditions import parse_conditions
from fgai.tasks.spec import TaskSpec
from fgai.tasks.task import Task
from fgai.world.entity import Vehicle
from fgai.world.errors import FgaiError, suggestion
from fgai.world.lines import Lines
from fgai.world.schema import explain, with_spelling_hint
from fgai.world.types import VehicleType
from stg_tools.errors import FileError
from stg_tools.files import find_file, read_bytes, write_atomically

ParseTask = Callable[[dict[str, Any]], Task]


@dataclass(frozen=True, slots=True)
class CheckedGroup:
    plan: GroupPlan
    type: VehicleType | None  # None if it is unknown, which is one of the solution's errors
    solution: Solution
    runways: dict[int, str]  # named or chosen, by waypoint number
    stands: dict[int, str]
    faults: tuple[FileError, ...] = ()  # one for each of the solution's errors, with its file and line
    brings_code: bool = False  # its type lies beside the mission, and has a model that may hold Nasal
    flown: tuple[SolvedWaypoint, ...] | None = None  # in a trial flight

    @property
    def waypoints(self) -> tuple[SolvedWaypoint, ...]:
        """With the best times that are known."""
        return self.flown or self.solution.waypoints

    def with_errors(self, document: Document, index: int, errors: Sequence[RouteError]) -> "CheckedGroup":
        name = self.plan.name
        faults = (
            document.error(("group", index, *_place(it)), f'group "{name}": {it.message}') for it in errors
        )
        return replace(self, solution=replace(self.solution, errors=tuple(errors)), faults=tuple(faults))


@dataclass(frozen=True, slots=True)
class GoalScript:
    path: Path
    goals: list[Goal]


@dataclass(frozen=True, slots=True)
class CheckedMission:
    path: Path
    mission: Mission
    digest: str  # of what the file and its includes say; comments and layout do not count
    groups: tuple[CheckedGroup, ...]
    scripts: tuple[GoalScript, ...]  # one for each commander
    document: Document
    warnings: tuple[FileError, ...] = ()  # of a trial flight

    @property
    def valid(self) -> bool:
        return all(group.solution.valid for group in self.groups)

    def require_valid(self) -> None:
        if not self.valid:
            raise FgaiError(Lines(str(fault) for group in self.groups for fault in group.faults))


def load_mission(
    path: Path | str,
    types: Mapping[str, VehicleType],
    airports: Callable[[str], AirportLayout],
    parse_task: ParseTask,
    objective_types: Collection[str] = NAVAL_NAMES,
) -> CheckedMission:
    """Raises FileError for a fault of syntax or schema, or a bad task. Routes' faults are in the result."""
    return check_mission(
        Document(Path(path), PLURALS), Path(path), types, airports, parse_task, objective_types
    )


def read_mission(path: Path) -> Mission:
    """Only its syntax and schema are checked."""
    return _validate(Document(path, PLURALS))


def check_mission(
    document: Document,
    path: Path,
    types: Mapping[str, VehicleType],
    airports: Callable[[str], AirportLayout],
    parse_task: ParseTask,
    objective_types: Collection[str],
) -> CheckedMission:
    """Goal scripts and more types are looked for beside `path`."""
    mission = _validate(document)
    own_types = OwnTypes(types, [path.parent])
    found = {name: _type(own_types, name) for name in dict.fromkeys(plan.type for plan in mission.group)}
    for index, plan in enumerate(mission.group):
        _check_tasks(document, index, plan, found[plan.type][0], parse_task)
    _check_objectives(document, mission, objective_types)
    read = cache(lambda script: GoalScript(script, read_goals(script, objective_types)))
    scripts = tuple(read(_script(document, path, mission, n)) for n in range(len(mission.commander)))
    places = PlaceFinder(airports, mission.group)
    coded = {name for name, (type_, _) in found.items() if type_ and may_run_code(type_, types)}
    groups = tuple(
        replace(_check(document, mission, index, *found[plan.type], places), brings_code=plan.type in coded)
        for index, plan in enumerate(mission.group)
    )
    digest = hashlib.sha256(json.dumps(document.data, sort_keys=True).encode()).hexdigest()
    return CheckedMission(path, mission, digest, groups, scripts, document)


def mission_data(mission: Mission) -> dict[str, Any]:
    return mission.model_dump(by_alias=True, exclude_unset=True, exclude_none=True)


def save_mission(
    checked: CheckedMission, path: Path | str, write: Callable[[Path, dict[str, Any]], None] = write_document
) -> None:
    """As XML or JSON, by the suffix. Locks and altitudes that were left out are written in full.

    Its goal scripts and its own types are copied beside the new file, unless they are there.
    """
    try:
        checked.require_valid()
    except FgaiError as error:
        raise FgaiError(
            Lines([f"{path}: the mission is not saved, because it is invalid:", str(error)])
        ) from None
    write(Path(path), mission_data(checked.mission))
    copy_own_types(checked.path.parent, Path(path).parent)
    for plan, script in zip(checked.mission.commander, checked.scripts, strict=True):
        if not find_file(folder := Path(path).parent, plan.goals):
            copy = folder / script.path.relative_to(checked.path.parent)
            write_atomically(copy, read_bytes(script.path, LIMIT_SCRIPT_BYTES))


def _validate(document: Document) -> Mission:
    try:
        return Mission.model_validate(document.data)
    except ValidationError as raw:
        error = with_spelling_hint(raw, Mission)
        fault = error.errors()[0]
        place, message = fault["loc"], explain(error)
        if isinstance(cause := fault.get("ctx", {}).get("error"), PartError):
            place += cause.place
            message = f"{'/'.join(map(str, place))}: {cause}."
        elif fault["type"] == "missing":
            message += " Add it."
        raise document.error(place, message) from None


def _check_objectives(document: Document, mission: Mission, known: Collection[str]) -> None:
    elements = {"mines_sweeping": "minefield", "coast_defense": "coast"}
    names = {
        element: {each.name.casefold(): each.name for each in getattr(mission, element)}
        for element in ("group", *elements.values())
    }
    for index, plan in enumerate(mission.commander):
        for number, objective in enumerate(plan.objective):
            place = ("commander", index, "objective", number)
            if objective.type not in known:
                raise document.error((*place, "type"), unknown_type(objective.type, known))
            element = elements.get(objective.type, "group")
            if objective.type in NAVAL_NAMES and objective.target.casefold() not in names[element]:
                cure = suggestion(objective.target, names[element].values()) or " Add it to this mission."
                raise document.error((*place, "target"), f'there is no {element} "{objective.target}".{cure}')


def _script(document: Document, path: Path, mission: Mission, index: int) -> Path:
    name = mission.commander[index].goals
    if not (script := find_file(path.parent, name)):
        message = f'there is no goal script "{name}". Put it in the mission\'s folder, or below that.'
        raise document.error(("commander", index, "goals"), message)
    return script


def _check_tasks(
    document: Document, index: int, plan: GroupPlan, type_: VehicleType | None, parse_task: ParseTask
) -> None:
    lists: list[tuple[tuple[Step, ...], tuple[dict[str, Any], ...]]] = [
        (("waypoint", each.number, "action"), each.action) for each in plan.waypoint if each.action
    ]
    try:
        parse_conditions(plan.start_when)
    except FgaiError as error:
        raise document.error(
            ("group", index, "start-when"), f'group "{plan.name}", start-when: {error}'
        ) from None
    for place, tasks in [*lists, (("task",), plan.task)]:
        for number, task in enumerate(tasks):
            try:
                _check_task(parse_task(task), plan, type_)
            except FgaiError as error:
                message = f'group "{plan.name}", {" ".join(map(str, place))} {number}: {error}'
                raise document.error(("group", index, *place, number), message) from None


def _check_task(task: TaskSpec, plan: GroupPlan, type_: VehicleType | None) -> None:
    if type_ and not task.suits(Vehicle(plan.name, type_)):
        raise FgaiError(f"a {type_.name} cannot {task.type_name}. Give it another task.")
    if isinstance(task, SwitchWaypoint) and task.number >= len(plan.waypoint):
        raise FgaiError(f"there is no waypoint {task.number}. The last is {len(plan.waypoint) - 1}.")
    for part in task.parts():
        _check_task(part, plan, type_)


def _type(types: OwnTypes, name: str) -> tuple[VehicleType | None, str]:
    """Or why there is none."""
    try:
        return types.named(name), ""
    except FgaiError as error:
        return None, str(error)


def _check(
    document: Document,
    mission: Mission,
    index: int,
    type_: VehicleType | None,
    why_none: str,
    finder: PlaceFinder,
) -> CheckedGroup:
    plan = mission.group[index]
    places = finder(plan, type_)
    solution = solve(plan, type_, mission.start_time, places.positions)
    errors = [*[RouteError("unknown-type", (), why_none)] * (not type_), *places.errors, *solution.errors]
    return CheckedGroup(plan, type_, solution, places.runways, places.stands).with_errors(
        document, index, errors
    )


def _place(error: RouteError) -> tuple[Step, ...]:
    """A fault of timing is cured at the last waypoint that it names, the others at the first."""
    if not error.waypoints:
        return ("type",)
    at_last = error.code in ("over-constrained", "time-unreachable", "before-start", "too-fast", "too-slow")
    return ("waypoint", error.waypoints[-1 if at_last else 0])
