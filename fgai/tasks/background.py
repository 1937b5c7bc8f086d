"""Background tasks: they watch beside the main task, interrupt it by priority, and end only when told."""

from typing import ClassVar

from fgai.tasks.conditions import Conditions, any_holds, next_look_s
from fgai.tasks.context import Context
from fgai.tasks.job import Job, Steps
from fgai.tasks.manager import TaskManager
from fgai.tasks.task import AnyTask, Task
from fgai.world.entity import Entity
from fgai.world.errors import FgaiError


class Background(Task):
    """The base of background tasks. A subclass writes `watch`, and calls `interrupt` from it."""

    performers: ClassVar[tuple[type[Entity], ...]] = (Entity,)
    is_main = False
    in_background = True

    name: str | None = None  # for `stop-background`
    priority: float = 0.0  # the higher goes first

    def watch(self, context: Context) -> Steps:
        raise NotImplementedError

    def run(self, context: Context) -> Steps:
        return self.watch(context)

    def run_job(self, job: Job, manager: TaskManager) -> Steps:
        if job.parent and not job.parent.task.in_background:
            return self._launch(job, manager)
        return super().run_job(job, manager)

    def _launch(self, job: Job, manager: TaskManager) -> Steps:
        """A combo or a waypoint's list only starts a background task, which then outlives them."""
        manager.start(job.entity, self, job.issuer)
        yield from ()

    def interrupt(self, context: Context, task: Task) -> Steps:
        """Carry out `task` ahead of the main task and lesser interruptions, which afterwards go on."""
        job = context.manager.start(context.entity, task, context.entity.id, priority=self.priority)
        try:
            while not job.is_over:
                yield job
        finally:
            context.manager.end(job, f"its background task, {context.job.id}, has ended")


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
