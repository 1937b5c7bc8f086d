"""Background tasks: they watch beside the main task, interrupt it by priority, and end only when told."""

from typing import ClassVar

from fgai.tasks.conditions import Conditions, any_holds, next_look_s
from fgai.tasks.context import Context
from fgai.tasks.job import Steps
from fgai.tasks.task import AnyTask, Task
from fgai.world.entity import Entity
from fgai.world.errors import FgaiError


class Background(Task):
    """The base of background tasks. A subclass writes `watch`, and calls `interrupt` from it."""

    performers: ClassVar[tuple[type[Entity], ...]] = (Entity,)

    name: str | None = None  # for `stop-background`
    priority: float = 0.0  # the higher goes first

    def watch(self, context: Context) -> Steps:
        raise NotImplementedError

    def run(self, context: Context) -> Steps:
        return self.watch(context)

    def interrupt(self, context: Context, task: Task) -> Steps:
        """Carry out `task` ahead of the main task and lesser interruptions, which afterwards go on."""
        job = context.manager.start(context.entity, task, context.entity.id, priority=self.priority)
        try:
            while not job.is_over:
                yield job
        finally:
            context.manager.end(job, f"its background task, {context.job.id}, has ended")


def launch(context: Context) -> Steps:
    """In a combo or a waypoint's list, a background task is only started there: it outlives them."""
    context.manager.start(context.entity, context.job.task, context.job.issuer)
    yield from ()


class Whenever(Background):
    """In the background: each time that a condition turns true, interrupt the main task with another."""

    type_name = "whenever"

    when: Conditions
    task: AnyTask

    def check(self, context: Context) -> None:
        context.manager.require_ability(context.entity, self.task)

    def watch(self, context: Context) -> Steps:
        world, entity = context.world, context.entity
        since_s, armed = context.now_s, True
        while True:
            holds = any_holds(self.when, world, entity, since_s)
            if holds and armed:
                try:
                    yield from self.interrupt(context, self.task)
                except FgaiError as error:  # refused this time; the next may go better
                    world.emit(entity, "task-failed", task=self.task.type_name, task_id=0, reason=str(error))
                since_s, armed = context.now_s, False  # so `duration-s` means "this long after the last time"
                continue
            armed = not holds
            yield next_look_s(self.when, world, entity, since_s)
