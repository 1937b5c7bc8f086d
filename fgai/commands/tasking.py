"""The commands that give, change and end tasks."""

from typing import Any

from fgai.commands.registry import Handler, Reply
from fgai.commands.task_text import build_task, described
from fgai.sim import unresolved_names
from fgai.sim.simulation import Simulation
from fgai.tasks import hierarchy
from fgai.tasks.job import Job
from fgai.world.entity import Entity, Group, Vehicle
from fgai.world.errors import FgaiError
from fgai.world.lines import Lines
from fgai.world.model_object import ModelObject
from fgai.world.world import USER


def task(simulation: Simulation, name: str, type: str, /, *values: Any, **named: Any) -> Job:
    """Gives an entity a task, in place of those that conflict with it. `tasks` lists the types."""
    entity = simulation.world.find(name)
    return hierarchy.order(simulation.tasks, entity, build_task(simulation.tasks, type, values, named))


def push(simulation: Simulation, name: str, type: str, /, *values: Any, **named: Any) -> Job:
    """Gives an entity a task ahead of its main task, which goes on afterwards."""
    entity = simulation.world.find(name)
    return hierarchy.order(
        simulation.tasks, entity, build_task(simulation.tasks, type, values, named), push=True
    )


def plan(simulation: Simulation, name: str, type: str, /, *values: Any, **named: Any) -> Reply:
    """Adds a task to an entity's plan, which hands out the next whenever it has no main task."""
    entity, planned = simulation.world.find(name), build_task(simulation.tasks, type, values, named)
    simulation.tasks.plan(entity, planned)
    hierarchy.detach_for(simulation.tasks, entity, planned)
    return Reply(True, unresolved_names.note(simulation, entity, planned))


def pop(simulation: Simulation, name: str) -> None:
    """Ends an entity's main task. The one that it was pushed over goes on."""
    simulation.tasks.end(_main_task(simulation, name, "popped"), "it was popped")


def reset(simulation: Simulation, name: str) -> Job:
    """Starts an entity's main task again from its beginning."""
    job = _main_task(simulation, name, "restarted")
    simulation.tasks.restart(job)
    return job


def skip(simulation: Simulation, name: str, by: str = USER) -> None:
    """Ends an entity's tasks, so that its plan hands out the next. A group's unit heeds only its group."""
    sender = None if by == USER else simulation.world.find(by)
    hierarchy.skip(simulation.tasks, simulation.world.find(name), sender)


def stop(simulation: Simulation, name: str, task_id: int | None = None) -> None:
    """Ends one task or subtask; or else all but the background tasks, and the plan."""
    entity, manager = simulation.world.find(name), simulation.tasks
    hierarchy.refuse_staff(entity)
    if task_id is not None:
        job = next((job for job in manager.controller(entity).everything() if job.id == task_id), None)
        if job is None:
            raise FgaiError(f'"{entity.id}" has no task {task_id}. `show` lists its tasks.')
        if not manager.controller(entity).is_duty(job):
            return manager.end(job, "it was told to stop")
    for each in [entity, *(entity.members() if isinstance(entity, Group) else [])]:
        manager.stop(each, "it was told to stop")
    if manager.controller(entity).duty and (at := manager.aerodromes.of(entity)):
        at[1].wait("it was told to stop, until `rejoin`")
    if isinstance(entity, Vehicle | ModelObject) and entity.track is None:  # it would hold its stand unseen
        simulation.world.remove(entity)


def rejoin(simulation: Simulation, name: str) -> None:
    """Returns a unit that was tasked on its own to its group, or a timetabled flight to its timetable."""
    hierarchy.rejoin(simulation.tasks, simulation.world.find(name))


def clear(simulation: Simulation, group: str, type: str) -> Reply:
    """Has a group tell its members to clear their tasks of one type."""
    count = hierarchy.clear(simulation.tasks, simulation.world.find(group), type.lower())
    return Reply(True, f"{count} cleared", count)


def tasks(simulation: Simulation, name: str | None = None) -> Reply:
    """Lists the types of task and their arguments: all, or those that one entity can do."""
    manager = simulation.tasks
    names = manager.abilities(simulation.world.find(name)) if name else sorted(manager.types)
    rows = [described(manager.types[each]) for each in names]
    return Reply(True, Lines(f"{row['usage']}: {row['summary']}" for row in rows), rows)


HANDLERS: list[Handler] = [clear, plan, pop, push, rejoin, reset, skip, stop, task, tasks]


def _main_task(simulation: Simulation, name: str, done_to_it: str) -> Job:
    entity: Entity = simulation.world.find(name)
    hierarchy.require_say(entity, None)
    if (job := simulation.tasks.current(entity)) is None:
        raise FgaiError(f'"{entity.id}" has no main task.')
    hierarchy.refuse_duty(simulation.tasks, job, done_to_it)
    return job
