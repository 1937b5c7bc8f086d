"""Tasks that combine others."""

import itertools
from collections.abc import Iterable

from pydantic import Field, PositiveInt

from fgai.tasks.background import Background
from fgai.tasks.conditions import Conditions, any_holds
from fgai.tasks.context import Context
from fgai.tasks.job import State, Steps, Wake
from fgai.tasks.rules import MAIN
from fgai.tasks.spec import TaskSpec
from fgai.tasks.task import Action, AnyTask, Task, Tasks
from fgai.world.entity import Entity
from fgai.world.errors import FgaiError

PROPERTY_PATIENCE_S = 2.0


class Combo(Task):
    performers = (Entity,)
    only_combines = True

    task: Tasks = Field(min_length=1)

    def parts(self) -> Iterable[Task]:
        return self.task


def perform(context: Context, tasks: Iterable[Task]) -> Steps:
    """One after another. One that is stopped is passed over; one that fails ends them all."""
    for task in tasks:
        job = yield from context.attempt(task)
        if job.state is State.FAILED:
            raise FgaiError(job.reason)


class Sequence(Combo):
    """Do the tasks one after another."""

    type_name = "sequence"

    def run(self, context: Context) -> Steps:
        yield from perform(context, self.task)


class Repeat(Combo):
    """Do the tasks one after another, so many times or for ever."""

    type_name = "repeat"

    times: PositiveInt | None = None

    def run(self, context: Context) -> Steps:
        for _ in itertools.islice(itertools.count(), self.times):
            yield from perform(context, self.task)


class Race(Combo):
    """Do the tasks at once, until the first of them ends. Only one of them may move the entity."""

    type_name = "race"

    def check(self, context: Context) -> None:
        movers = [
            task for task in self.task if MAIN in context.manager.rules.of(task) and not _only_waits(task)
        ]
        if len(movers) > 1:
            names = " and ".join(task.type_name for task in movers[:2])
            raise FgaiError(f"{names} cannot run at once. Race one of them against waits, or use a sequence.")

    def run(self, context: Context) -> Steps:
        jobs = [context.manager.start_subtask(context.job, task) for task in self.task]
        while not (first := next((job for job in jobs if job.is_over), None)):
            yield Wake(signals=[job.ended for job in jobs])
        if first.state is State.FAILED:
            raise FgaiError(first.reason)


class Choose(Task):
    """Do one task if a condition is true now, and else the other, if there is one."""

    type_name = "choose"
    performers = (Entity,)
    only_combines = True

    when: Conditions
    task: AnyTask
    otherwise: AnyTask | None = None

    def parts(self) -> Iterable[Task]:
        return filter(None, (self.task, self.otherwise))

    def run(self, context: Context) -> Steps:
        world, since_s = context.world, context.now_s
        paths = [condition.property for condition in self.when if condition.property]
        while (
            None in [world.properties.read(path) for path in paths]
            and context.now_s < since_s + PROPERTY_PATIENCE_S
        ):
            yield context.now_s + PROPERTY_PATIENCE_S / 8
        chosen = self.task if any_holds(self.when, world, context.entity, since_s) else self.otherwise
        yield from perform(context, filter(None, [chosen]))


def _only_waits(task: TaskSpec) -> bool:
    if task.only_combines:
        return all(map(_only_waits, task.parts()))
    return isinstance(task, Action | Background) or task.type_name == "wait"
