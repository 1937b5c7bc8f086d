"""Start and stop conditions, which any task may have."""

from fgai.tasks.conditions import any_holds, next_look_s
from fgai.tasks.context import Context
from fgai.tasks.job import State, Steps, Wake
from fgai.world.errors import FgaiError


def run_conditionally(context: Context) -> Steps:
    """Runs the bare task as a subtask. Ending by its stop condition is a success."""
    task, world, entity = context.job.task, context.world, context.entity
    since_s = context.memory.setdefault("since_s", context.now_s)
    while task.start_when and "began_s" not in context.memory:
        if any_holds(task.start_when, world, entity, since_s):
            break
        yield next_look_s(task.start_when, world, entity, since_s)

    began_s = context.memory.setdefault("began_s", context.now_s)
    if any_holds(task.stop_when, world, entity, began_s):
        return
    job = context.manager.start_subtask(
        context.job, task.model_copy(update={"start_when": (), "stop_when": ()})
    )
    while not job.is_over:
        yield Wake(next_look_s(task.stop_when, world, entity, began_s), [job.ended])
        if not job.is_over and any_holds(task.stop_when, world, entity, began_s):
            return context.manager.end(job, "its stop condition was met")
    if job.state is State.FAILED:
        raise FgaiError(job.reason)
