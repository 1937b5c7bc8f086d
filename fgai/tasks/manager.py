"""Runs every entity's main task, each only at the times that it asks for."""

import heapq
import itertools
import logging
from collections.abc import Callable, Iterable

from fgai.airport.model import Airport
from fgai.tasks.task import Context, Job, State, Steps, Task
from fgai.world.entity import Entity
from fgai.world.errors import FgaiError
from fgai.world.world import World

log = logging.getLogger(__name__)


class TaskManager:
    def __init__(self, world: World, airports: Callable[[str], Airport], types: Iterable[type[Task]]) -> None:
        self.world = world
        self.airports = airports
        self.types = {task_type.type_name: task_type for task_type in types}
        self._main: dict[Entity, Job] = {}
        self._steps: dict[Job, Steps] = {}
        self._agenda: list[tuple[float, int, Job]] = []
        self._job_ids = itertools.count(1)
        self._order = itertools.count()
        world.on_remove.append(lambda entity: self.stop(entity, "it was removed"))

    def abilities(self, entity: Entity) -> list[str]:
        return sorted(name for name, kind in self.types.items() if isinstance(entity, kind.performers))

    def current(self, entity: Entity) -> Job | None:
        return self._main.get(entity)

    def start(self, entity: Entity, task: Task) -> Job:
        """Make `task` the entity's main task, in place of the one that runs."""
        if not isinstance(entity, task.performers):
            can = ", ".join(self.abilities(entity)) or "nothing"
            raise FgaiError(f'"{entity.id}" cannot {task.type_name}. It can do: {can}.')
        context = Context(entity, self)
        task.check(context)
        job = Job(next(self._job_ids), task, entity)
        self.stop(entity, f"task {job.id} ({task.type_name}) took its place")
        self._main[entity] = job
        self._steps[job] = task.run(context)
        self._wake_at(job, self.world.now_s)
        return job

    def stop(self, entity: Entity, reason: str) -> None:
        if job := self._main.get(entity):
            try:
                self._steps[job].close()
            except Exception as error:  # a faulty clean-up must not reach whoever stops the task
                log.debug("task %d raised", job.id, exc_info=True)
                reason += f"; its clean-up raised {type(error).__name__}: {error}"
            self._end(job, State.STOPPED, reason)

    def advance_to(self, time_s: float) -> None:
        """Run what is due, each task at its own time, so that the size of a step changes no result."""
        while self._agenda and self._agenda[0][0] <= time_s:
            due_s, _, job = heapq.heappop(self._agenda)
            if job.state is State.RUNNING:
                self.world.now_s = max(self.world.now_s, due_s)
                self._resume(job)
        self.world.now_s = time_s

    def _resume(self, job: Job) -> None:
        try:
            awaited = next(self._steps[job])
        except StopIteration:
            self._end(job, State.DONE)
        except FgaiError as error:
            self._end(job, State.FAILED, str(error))
        except Exception as error:  # a faulty task takes out only itself
            log.debug("task %d raised", job.id, exc_info=True)
            self._end(job, State.FAILED, f"{type(error).__name__}: {error}")
        else:
            if not isinstance(awaited, Job):
                self._wake_at(job, awaited)
            elif awaited.state is State.RUNNING:
                awaited.on_end.append(lambda _: self._wake_at(job, self.world.now_s))
            else:
                self._wake_at(job, self.world.now_s)

    def _wake_at(self, job: Job, time_s: float) -> None:
        heapq.heappush(self._agenda, (time_s, next(self._order), job))

    def _end(self, job: Job, state: State, reason: str = "") -> None:
        job.state, job.reason = state, reason
        del self._main[job.entity], self._steps[job]
        details = {"reason": reason} if reason else {}
        event = "task-complete" if state is State.DONE else f"task-{state}"
        self.world.emit(job.entity, event, task=job.task.type_name, task_id=job.id, **details)
        for callback in job.on_end:
            callback(job)
