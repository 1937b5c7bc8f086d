"""How a group carries out a task made for one unit: its leader does it, and the others keep formation."""

from fgai.tasks.context import Context
from fgai.tasks.job import Job, State, Steps, Wake
from fgai.world.entity import Group
from fgai.world.errors import FgaiError


def delegate(context: Context[Group]) -> Steps:
    """If the leader leaves or is removed, the next unit goes on from where it was."""
    group = context.entity
    manager, task = context.manager, context.job.task
    while True:
        while not (members := group.members()):
            if not group.units:
                raise FgaiError(f'"{group.id}" has no units left.')
            yield Wake(signals=[group.changed])
        leader = members[0]
        job = manager.start(leader, task.for_unit(0) or task, group.id)
        job.memory = context.memory.setdefault("leader", {})
        if not context.memory.get("others ordered"):
            context.memory["others ordered"] = True
            _order_the_others(context, group)
        try:
            while not job.is_over and group.members()[:1] == [leader]:
                yield Wake(signals=[job.ended, group.changed])
        finally:
            manager.end(job, f'"{group.id}" has taken it back')
        if group.members()[:1] == [leader]:
            return _pass_on(job)


def _order_the_others(context: Context, group: Group) -> None:
    for rank, unit in enumerate(group.members()):
        if rank and (own := context.job.task.for_unit(rank)):
            try:
                context.manager.start(unit, own, group.id)
            except FgaiError as error:  # the rest of the group goes on
                context.world.emit(unit, "task-failed", task=own.type_name, task_id=0, reason=str(error))


def _pass_on(job: Job) -> None:
    if job.state is State.FAILED:
        raise FgaiError(job.reason)
