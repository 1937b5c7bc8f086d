"""Builds a Simulation from the data files and plug-ins that are installed."""

from collections.abc import Callable
from importlib.metadata import entry_points

from pydantic import ValidationError

from fgai.airport.model import Airport
from fgai.files.airports import AirportFinder
from fgai.files.doors import DoorFiles
from fgai.files.liveries import Liveries
from fgai.files.resources import PROPERTY_LISTS
from fgai.files.timetables import read_timetable
from fgai.files.types import load_types
from fgai.sim.simulation import TASK_TYPES, Simulation
from fgai.tasks.rules import Rules
from fgai.tasks.task import Task
from fgai.traffic.timetable import Timetable
from fgai.world.types import explain
from stg_tools.property_list import read_property_list

TASK_ENTRY_POINTS = "fgai.tasks"


def new_simulation(
    airports: Callable[[str], Airport], seed: int = 0, complain: Callable[[str], None] = lambda problem: None
) -> Simulation:
    types = load_types()

    def timetable(icao: str) -> Timetable:
        if not isinstance(airports, AirportFinder):
            return Timetable()
        roots = [*airports.scenery_roots, *filter(None, [airports.fg_root])]
        return read_timetable(icao, roots, Liveries(types, roots).type_of)

    return Simulation(types, airports, seed, _plug_in_tasks(complain), load_rules(), DoorFiles(), timetable)


def load_rules() -> Rules:
    root = read_property_list(PROPERTY_LISTS / "execution-rules.xml")
    try:
        return Rules.model_validate(root.to_data() or {})
    except ValidationError as error:
        raise root.error(explain(error)) from None


def _plug_in_tasks(complain: Callable[[str], None]) -> list[type[Task]]:
    """A plug-in that is broken takes out only itself."""
    found: dict[str, type[Task]] = {}
    for point in sorted(entry_points(group=TASK_ENTRY_POINTS), key=lambda point: point.name):
        try:
            kind = point.load()
            if not (isinstance(kind, type) and issubclass(kind, Task) and kind.performers):
                raise TypeError("it must be a subclass of fgai.plugin.Task, with `performers`")
            if kind.type_name in [*found, *(own.type_name for own in TASK_TYPES)]:
                raise ValueError(f'there is a task "{kind.type_name}" already')
            found[kind.type_name] = kind
        except Exception as error:
            complain(f"the plug-in {point.value} is left out: {error}. Mend it or uninstall it.")
    return list(found.values())
