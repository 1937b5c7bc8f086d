"""What a task is: plain data, plus a generator that carries it out."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING, Any, ClassVar, TypeAlias

from fgai.world.entity import Entity
from fgai.world.errors import FgaiError
from fgai.world.geodesy import LatLon
from fgai.world.types import Schema
from fgai.world.world import World

if TYPE_CHECKING:
    from fgai.airport.model import Airport
    from fgai.tasks.manager import TaskManager

# A task yields the time at which it wants to run again, or a job whose end it waits for.
Steps: TypeAlias = "Generator[float | Job, None, None]"

GROUND_POLL_S = 0.25
GROUND_PATIENCE_S = 10.0


class Task(Schema):
    """A process that takes time. Subclasses are in `fgai.behaviours`; their fields are their arguments."""

    type_name: ClassVar[str]  # as in `task NAME pushback`
    performers: ClassVar[tuple[type[Entity], ...]]  # the classes of entity that can do it

    def check(self, context: Context) -> None:
        """Raise FgaiError to refuse the task at once, before the one that runs is disturbed."""

    def run(self, context: Context) -> Steps:
        """Publish plans and yield. Return when done; raise FgaiError to fail.

        When the task is stopped, the generator is closed: catch GeneratorExit (or use `finally`) to
        bring the entity to a believable halt.
        """
        raise NotImplementedError


class State(StrEnum):
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    STOPPED = "stopped"


@dataclass(eq=False)
class Job:
    """One run of a task."""

    id: int
    task: Task
    entity: Entity
    state: State = State.RUNNING
    reason: str = ""  # why it failed or was stopped
    on_end: list[Callable[[Job], None]] = field(default_factory=list)


@dataclass(eq=False)
class Context:
    """A task's view of the world."""

    entity: Any  # an instance of one of the task's `performers`
    manager: TaskManager

    @property
    def world(self) -> World:
        return self.manager.world

    @property
    def now_s(self) -> float:
        return self.manager.world.now_s

    def airport(self, icao: str) -> Airport:
        return self.manager.airports(icao)

    def do(self, task: Task) -> Steps:
        """Carry out a subtask on the same entity: `yield from context.do(...)`."""
        task.check(self)
        yield from task.run(self)

    def ask(self, other: Entity, task: Task) -> Steps:
        """Give a task to another entity and wait for it. Raises FgaiError unless it succeeds."""
        job = self.manager.start(other, task)
        yield job
        if job.state is not State.DONE:
            raise FgaiError(f'"{other.id}" did not {task.type_name}: {job.reason}')

    def elevations_m(self, points: Iterable[LatLon]) -> Generator[float, None, list[float]]:
        """Wait for the terrain's heights: `heights = yield from context.elevations_m(points)`."""
        wanted = list(points)
        complain_s: float | None = self.now_s + GROUND_PATIENCE_S
        while (heights := self.world.ground.elevations_m(wanted)) is None:
            if complain_s is not None and self.now_s >= complain_s:
                complain_s = None
                self.world.emit(self.entity, "waiting", reason="the terrain there is not loaded yet")
            yield self.now_s + GROUND_POLL_S
        return heights
