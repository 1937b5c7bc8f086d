"""The commands. Each takes the simulation, then the user's arguments; its docstring is its help."""

import re
from typing import Any

from pydantic import ValidationError

from fgai.behaviours.dock import Dock
from fgai.behaviours.park import Park
from fgai.behaviours.retract import Retract
from fgai.behaviours.turnaround import STAY_S, Turnaround
from fgai.commands.registry import Handler, Reply
from fgai.scenery.jetway import Jetway
from fgai.sim.simulation import Simulation
from fgai.tasks.job import Job, State
from fgai.tasks.task import Task
from fgai.world.entity import Entity, Vehicle
from fgai.world.errors import FgaiError
from fgai.world.types import explain
from fgai.world.world import suggestion

MAX_NAME = 100
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")


def list_(simulation: Simulation) -> Reply:
    """Lists what exists, and what each is doing."""
    rows = [_describe(simulation, entity) for entity in simulation.world.entities.values()]
    lines = (
        f'"{row["id"]}": ' + ", ".join(filter(None, (row["type"], row["state"], row["task"]))) for row in rows
    )
    return Reply(True, "\n".join(lines), rows)


def dock(simulation: Simulation, jetway: str, aircraft: str | None = None) -> Job:
    """Docks a jetway at the named aircraft, or else at the nearest one in reach."""
    return simulation.tasks.start(simulation.world.find(jetway), Dock(aircraft=aircraft))


def retract(simulation: Simulation, jetway: str) -> Job:
    """Takes a jetway back to its rest pose."""
    return simulation.tasks.start(simulation.world.find(jetway), Retract())


def task(simulation: Simulation, name: str, type: str, /, *values: Any, **named: Any) -> Job:
    """Gives an entity a main task, in place of the one that it has. `tasks` lists the types."""
    entity, types = simulation.world.find(name), simulation.tasks.types
    if (kind := types.get(type.lower())) is None:
        raise FgaiError(f'there is no task "{type}".{suggestion(type, types)} `tasks` lists them.')
    fields = [field.replace("_", "-") for field in kind.model_fields if field not in Task.model_fields]
    if len(values) > len(fields):
        raise FgaiError(f'"{values[len(fields)]}" is one word too many. Use: {_usage(kind)}')
    given = dict(zip(fields, values, strict=False))
    if twice := sorted(given.keys() & named.keys()):
        raise FgaiError(f"{twice[0]} is given twice. Use: {_usage(kind)}")
    return simulation.tasks.start(entity, _build(kind, **given, **named))


def tasks(simulation: Simulation, name: str | None = None) -> Reply:
    """Lists the types of task and their arguments: all, or those that one entity can do."""
    manager = simulation.tasks
    names = manager.abilities(simulation.world.find(name)) if name else sorted(manager.types)
    rows = [
        {"type": each, "usage": _usage(manager.types[each]), "summary": manager.types[each].__doc__}
        for each in names
    ]
    return Reply(True, "\n".join(f"{row['usage']}: {row['summary']}" for row in rows), rows)


def stop(simulation: Simulation, name: str) -> None:
    """Ends an entity's task. If it is moving, it brakes."""
    entity = simulation.world.find(name)
    simulation.tasks.stop(entity, "it was told to stop")
    if isinstance(entity, Vehicle) and entity.track is None:  # it would hold its stand unseen
        simulation.world.remove(entity)


def arrive(
    simulation: Simulation,
    airport: str,
    stand: str | None = None,
    name: str = "FGAI1",
    type: str = "B738",
    stay_s: float = STAY_S,
    route_m: float | None = None,
) -> Job:
    """A new aircraft taxis in from the runway (or route-m away), is docked for stay-s, and pushes back."""
    visit = _build(Turnaround, airport=airport, stand=stand, **{"stay-s": stay_s, "route-m": route_m})
    return _spawn(simulation, name, type, visit)


def park(
    simulation: Simulation, airport: str, stand: str | None = None, name: str = "FGAI1", type: str = "B738"
) -> Job:
    """A new aircraft appears on a stand, with its door in reach of the jetway there."""
    return _spawn(simulation, name, type, Park(airport=airport, stand=stand))


def remove(simulation: Simulation, name: str) -> None:
    """Takes an aircraft out of the world."""
    entity = simulation.world.find(name)
    if not isinstance(entity, Vehicle):
        raise FgaiError(f'"{entity.id}" is scenery. Delete its line, {entity.properties.get("source")}.')
    simulation.world.remove(entity)
    simulation.world.emit(entity, "removed", reason="by command")  # after its task's last event


HANDLERS: list[Handler] = [arrive, dock, list_, park, remove, retract, stop, task, tasks]


def _spawn(simulation: Simulation, name: str, type_name: str, first_task: Task) -> Job:
    world, types = simulation.world, simulation.types
    if type_name.upper() not in types:
        raise FgaiError(
            f'there is no type "{type_name}".{suggestion(type_name, types)} The types: {", ".join(types)}.'
        )
    name = name.strip()
    if not 0 < len(name) <= MAX_NAME or _CONTROL.search(name):
        raise FgaiError(f"a name needs 1 to {MAX_NAME} characters, with no line break or control character.")
    vehicle = world.add(Vehicle(name, types[type_name.upper()]))
    try:
        job = simulation.tasks.start(vehicle, first_task)
    except FgaiError:
        world.remove(vehicle)
        raise

    def forget_if_never_placed(job: Job) -> None:
        if job.state is State.FAILED and vehicle.track is None:
            world.remove(vehicle)

    job.on_end.append(forget_if_never_placed)
    return job


def _build(kind: type[Task], /, **arguments: Any) -> Task:
    try:
        return kind.model_validate(arguments)
    except ValidationError as error:
        raise FgaiError(f"{explain(error)} Use: {_usage(kind)}") from None


def _usage(kind: type[Task]) -> str:
    words = (
        f"{field.alias}=..."
        if field.is_required()
        else f"[{field.alias}={'...' if field.default is None else field.default}]"
        for name, field in kind.model_fields.items()
        if name not in Task.model_fields
    )
    return " ".join([kind.type_name, *words])


def _describe(simulation: Simulation, entity: Entity) -> dict[str, Any]:
    job = simulation.tasks.current(entity)
    row: dict[str, Any] = {
        "id": entity.id,
        "type": "object",
        "state": None,
        "task": job and job.task.type_name,
    }
    if isinstance(entity, Vehicle):
        row |= {"type": entity.type.name, "state": entity.stand and f"stand {entity.stand}"}
    elif isinstance(entity, Jetway):
        row |= {"type": "jetway", "state": entity.state}
    if entity.track:
        pose = entity.track.at(simulation.world.now_s)
        row |= {"latitude-deg": pose.lat_deg, "longitude-deg": pose.lon_deg, "heading-deg": pose.heading_deg}
    return row
