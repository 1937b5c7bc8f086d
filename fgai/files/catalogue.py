"""Builds a Simulation from the data files and plug-ins that are installed."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any, TypeVar

from pydantic import ValidationError

from fgai.files.airport.finding import AirportFinder
from fgai.files.airport_loading import AirportLoading
from fgai.files.doors import DoorFiles
from fgai.files.own_types import installed_types
from fgai.files.resources import PROPERTY_LISTS
from fgai.files.turnarounds import find_plan
from fgai.files.types import built_in_types
from fgai.goals.naval import NAVAL_TYPES
from fgai.goals.objectives import ObjectiveType
from fgai.layout.model import AirportLayout
from fgai.sim.simulation import TASK_TYPES, Simulation
from fgai.tasks.rules import Rules
from fgai.tasks.task import Task
from fgai.world.schema import explain
from stg_tools.property_list import read_property_list

TASK_ENTRY_POINTS = "fgai.tasks"
OBJECTIVE_ENTRY_POINTS = "fgai.objectives"
KEPT_PLANS = 64

Kind = TypeVar("Kind", bound=type[Task] | type[ObjectiveType])


def new_simulation(
    airports: Callable[[str], AirportLayout],
    seed: int = 0,
    complain: Callable[[str], None] = lambda problem: None,
) -> Simulation:
    types = built_in_types()
    tasks = _plug_ins(TASK_ENTRY_POINTS, TASK_TYPES, _require_task, complain)
    rest = seed, tasks, load_rules(), DoorFiles()
    simulation: Simulation
    if isinstance(airports, AirportFinder):
        files = AirportLoading(airports, types, lambda: simulation.world.loader)
        simulation = Simulation(types, files.airport, *rest, files, objective_types(complain))
        simulation.tasks.airports_near = files.near
    else:
        simulation = Simulation(types, airports, *rest, objective_types=objective_types(complain))

    def scenery() -> Sequence[Path]:
        return airports.scenery_roots if isinstance(airports, AirportFinder) else ()

    simulation.handling.plans = lru_cache(KEPT_PLANS)(lambda icao: find_plan(scenery(), complain, icao))
    simulation.all_types = lambda: installed_types(types, scenery())
    simulation.type_named = lambda name: installed_types(types, scenery()).named(name)
    return simulation


def objective_types(complain: Callable[[str], None]) -> list[type[ObjectiveType]]:
    return [*NAVAL_TYPES, *_plug_ins(OBJECTIVE_ENTRY_POINTS, NAVAL_TYPES, _require_objective_type, complain)]


def load_rules() -> Rules:
    root = read_property_list(PROPERTY_LISTS / "execution-rules.xml")
    try:
        return Rules.model_validate(root.to_data() or {})
    except ValidationError as error:
        raise root.error(explain(error)) from None


def _require_task(kind: Any) -> None:
    if not (isinstance(kind, type) and issubclass(kind, Task) and kind.performers):
        raise TypeError("it must be a subclass of fgai.plugin.Task, with `performers`")


def _require_objective_type(kind: Any) -> None:
    if not (isinstance(kind, type) and issubclass(kind, ObjectiveType) and kind.type_name.islower()):
        raise TypeError("it must be a subclass of fgai.plugin.ObjectiveType, with a lower-case `type_name`")


def _plug_ins(
    group: str, own: Sequence[Kind], require: Callable[[Any], None], complain: Callable[[str], None]
) -> list[Kind]:
    """A plug-in that is broken takes out only itself."""
    found: dict[str, Kind] = {}
    for point in sorted(entry_points(group=group), key=lambda point: point.name):
        try:
            require(kind := point.load())
            if kind.type_name in [*found, *(each.type_name for each in own)]:
                what = "a task" if group == TASK_ENTRY_POINTS else "an objective type"
                raise ValueError(f'there is {what} "{kind.type_name}" already')
            found[kind.type_name] = kind
        except Exception as error:
            complain(f"the plug-in {point.value} is left out: {error}. Mend it or uninstall it.")
    return list(found.values())
