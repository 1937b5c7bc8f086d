"""Names that nothing answers to. They are not refused: scenery or a script may bring them later."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from pydantic import BaseModel

from fgai.behaviours.actions import SetFlag, SetProperty
from fgai.behaviours.combat.engage import AttackGroup
from fgai.behaviours.combat.escort import Escort
from fgai.behaviours.combat.sides import USER_COUNTRY, SetRelation
from fgai.behaviours.underway.follow import Follow
from fgai.behaviours.underway.refuel import Refuel
from fgai.routes.mission import Mission
from fgai.sim.simulation import Simulation
from fgai.tasks.conditions import Condition, parse_conditions
from fgai.tasks.spec import TaskSpec
from fgai.tasks.task import Task
from fgai.world.entity import Entity
from fgai.world.errors import suggestion
from fgai.world.guarded import why_guarded
from fgai.world.world import USER

KeyPath = tuple[str | int, ...]  # in a mission, like ("group", 2, "task", 0)
Unresolved = tuple[int, KeyPath, str]  # with the mission's number


def note(simulation: Simulation, entity: Entity, task: TaskSpec) -> str:
    """Gives the first warning about a task that has been accepted, and has it reported too."""
    world, conditions = simulation.world, [part for part in parts_of(task) if isinstance(part, Condition)]
    text = next(_Known(world.entities, world.flags, ()).warnings(conditions), "") if conditions else ""
    if not text:
        return ""
    if not simulation.standstill():  # else no step would take the note
        simulation.notes.append(f'"{entity.id}": {task.type_name}: warning: {text}')
    return f"warning: {text}"


def about_missions(
    missions: Sequence[Mission], parse: Callable[[Any], Task], is_trusted: bool = False
) -> Iterator[Unresolved]:
    """For missions that are played together, and whose tasks are valid."""
    tasks = [
        (number, place, list(parts_of(parse(data))))
        for number, mission in enumerate(missions)
        for place, data in tasks_of(mission)
    ]
    tasks += [
        (number, ("group", index, "start-when"), list(parse_conditions(group.start_when)))
        for number, mission in enumerate(missions)
        for index, group in enumerate(mission.group)
        if group.start_when
    ]
    parts = [part for _, _, each in tasks for part in each]
    groups = [group for mission in missions for group in mission.group]
    names = [group.name for group in groups]
    names += [f"{each.name}-{n + 1}" for each in groups if each.units > 1 for n in range(each.units)]
    flags = [part.flag for part in parts if isinstance(part, SetFlag)]
    users = [str(it.value) for it in parts if isinstance(it, SetProperty) and it.property == USER_COUNTRY]
    known = _Known(names, flags, [*(group.country for group in groups if group.country), *users], is_trusted)
    for number, place, each in tasks:
        yield from ((number, place, text) for text in known.warnings(each))
    for number, mission in enumerate(missions):
        for index, commander in enumerate(mission.commander):
            if text := known.check_country(commander.country):
                yield number, ("commander", index, "country"), text


class _Known:
    def __init__(
        self, names: Iterable[str], flags: Iterable[str], countries: Iterable[str], is_trusted: bool = True
    ) -> None:
        self._is_trusted = is_trusted
        self._names = {name.casefold(): name for name in (USER, *names)}
        self._flags = dict.fromkeys(flags)
        self._countries = dict.fromkeys(country.strip().upper() for country in countries)

    def warnings(self, parts: Iterable[BaseModel]) -> Iterator[str]:
        return filter(None, map(self._check, parts))

    def check_country(self, country: str) -> str:
        if country.strip().upper() in self._countries:
            return ""
        cure = (
            suggestion(country, self._countries) or f" The countries: {', '.join(self._countries) or 'none'}."
        )
        return f'no group is of the country "{country}".{cure}'

    def _check(self, part: BaseModel) -> str:
        if isinstance(part, Condition):
            return self._check_name(part.of) or self._check_name(part.who) or self._check_flag(part.flag)
        if isinstance(part, SetProperty):
            return "" if self._is_trusted else why_guarded(part.property)
        if isinstance(part, AttackGroup | Follow | Escort | Refuel):
            return self._check_name(part.target)
        return self.check_country(part.country) if isinstance(part, SetRelation) else ""

    def _check_name(self, name: str | None) -> str:
        if name is None or name.casefold() in self._names:
            return ""
        cure = suggestion(name, self._names.values()) or " Scenery or a command must bring it."
        return f'nothing is named "{name}" yet.{cure}'

    def _check_flag(self, flag: str | None) -> str:
        """One that nothing sets is usual: it is for the user to set. Only a near miss is told."""
        hint = "" if flag is None or flag in self._flags else suggestion(flag, self._flags)
        return hint and f'nothing sets the flag "{flag}" yet.{hint}'


def tasks_of(mission: Mission) -> Iterator[tuple[KeyPath, Any]]:
    for index, group in enumerate(mission.group):
        for waypoint in group.waypoint:
            for number, data in enumerate(waypoint.action):
                yield ("group", index, "waypoint", waypoint.number, "action", number), data
        for number, data in enumerate(group.task):
            yield ("group", index, "task", number), data


def parts_of(value: object) -> Iterator[BaseModel]:
    """A task, and the tasks and conditions in it at any depth."""
    if isinstance(value, Task | Condition):
        yield value
        value = tuple(vars(value).values())
    if isinstance(value, tuple):
        for each in value:
            yield from parts_of(each)
