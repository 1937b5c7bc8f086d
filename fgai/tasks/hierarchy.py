"""Who may tell whom: a group's unit is tasked by its superior until it is tasked independently."""

from fgai.tasks.background import Background
from fgai.tasks.job import Job
from fgai.tasks.manager import TaskManager
from fgai.tasks.rules import MAIN
from fgai.tasks.task import Task
from fgai.world.entity import Entity, Group, Vehicle
from fgai.world.errors import FgaiError, suggestion


def order(manager: TaskManager, entity: Entity, task: Task, push: bool = False) -> Job:
    """The user's order."""
    job = manager.start(entity, task, push=push)
    detach_for(manager, entity, task)
    return job


def detach_for(manager: TaskManager, entity: Entity, task: Task) -> None:
    """A unit that the user gives a main or background task leaves its group's control."""
    if not isinstance(entity, Vehicle) or entity.group is None or entity.independent:
        return
    if isinstance(task, Background) or MAIN in manager.rules.of(task):
        entity.independent = True
        controller, superior = manager.controller(entity), entity.group.id
        controller.plan[:] = [entry for entry in controller.plan if entry[1] != superior]
        for job in [job for job in controller.jobs if job.issuer == superior]:
            manager.end(job, "it was tasked independently")
        manager.world.emit(entity, "left-group", group=superior)
        manager.regroup(entity.group)


def rejoin(manager: TaskManager, entity: Entity) -> None:
    """Back to its timetable; or tasked by its superior again, where whoever leads goes on leading."""
    if manager.controller(entity).duty:
        return manager.resume_duty(entity, "it has rejoined the traffic")
    if not isinstance(entity, Vehicle) or (group := entity.group) is None:
        raise FgaiError(f'"{entity.id}" is neither a unit of a group nor a timetabled flight.')
    if not entity.independent:
        return
    manager.stop(entity, f'it has rejoined "{group.id}"')
    for leader in group.members()[:1]:
        if group.units.index(entity) < group.units.index(leader):
            group.units.remove(entity)
            group.units.insert(group.units.index(leader) + 1, entity)
    entity.independent, entity.options = False, group.options
    manager.world.emit(entity, "rejoined", group=group.id)
    manager.regroup(group)


def refuse_staff(entity: Entity) -> None:
    if entity.is_staff:
        raise FgaiError(
            f'"{entity.id}" works for its airport, and takes no orders. Give them to its aircraft.'
        )


def require_say(entity: Entity, sender: Entity | None) -> None:
    """`sender` is None for the user."""
    refuse_staff(entity)
    if isinstance(entity, Vehicle) and entity.group and not entity.independent and sender is not entity.group:
        raise FgaiError(
            f'"{entity.id}" is tasked by "{entity.group.id}". Tell the group, or task the unit on its own.'
        )


def skip(manager: TaskManager, entity: Entity, sender: Entity | None) -> None:
    require_say(entity, sender)
    controller = manager.controller(entity)
    refuse_duty(manager, manager.current(entity), "skipped")
    for job in list(controller.jobs):
        if not (isinstance(job.task, Background) or controller.is_duty(job)):
            manager.end(job, "it was skipped")


def refuse_duty(manager: TaskManager, job: Job | None, done_to_it: str) -> None:
    if job and manager.controller(job.entity).is_duty(job):
        raise FgaiError(
            f'"{job.entity.id}" flies to a timetable, and its flight cannot be {done_to_it}. '
            "Give it a task, `stop` it until `rejoin`, or `remove` it."
        )


def clear(manager: TaskManager, group: Entity, type_name: str) -> int:
    """An aggregate's clear-task. Units that are tasked independently take no part. Gives how many ended."""
    if not isinstance(group, Group):
        raise FgaiError(f'"{group.id}" is not a group. Use `stop`.')
    if type_name not in manager.types:
        raise FgaiError(
            f'there is no task "{type_name}".{suggestion(type_name, manager.types)} `tasks` lists them.'
        )
    jobs = [job for unit in group.members() for job in manager.controller(unit).everything()]
    chosen = [job for job in jobs if job.task.type_name == type_name]
    for job in chosen:
        manager.end(job, f'"{group.id}" cleared it')
    return len(chosen)
