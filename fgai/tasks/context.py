"""A task's view of the world."""

from collections.abc import Callable, Generator, Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Generic, cast

from typing_extensions import TypeVar

from fgai.layout.model import AirportLayout
from fgai.tasks.job import Job, State, Steps
from fgai.tasks.manager import TaskManager
from fgai.tasks.spec import TaskSpec
from fgai.world.entity import Entity
from fgai.world.errors import FgaiError
from fgai.world.geodesy import LatLon
from fgai.world.loading import RETRY_S, Pending
from fgai.world.world import World

GROUND_POLL_S = 0.25
GROUND_PATIENCE_S = 10.0

E = TypeVar("E", bound=Entity, covariant=True, default=Any)
T = TypeVar("T")


@dataclass(eq=False, slots=True)
class Context(Generic[E]):
    """`Context[Vehicle]` tells the type checker that `entity` is a Vehicle."""

    job: Job
    manager: TaskManager

    @property
    def entity(self) -> E:
        """An instance of one of the task's `performers`."""
        return cast(E, self.job.entity)

    @property
    def memory(self) -> dict[str, Any]:
        return self.job.memory

    @property
    def world(self) -> World:
        return self.manager.world

    @property
    def now_s(self) -> float:
        return self.manager.world.now_s

    def airport(self, icao: str) -> AirportLayout:
        return self.manager.airports(icao)

    def loaded(self, get: Callable[[], T]) -> Generator[float, None, T]:
        """Wait until `get` raises no Pending: `airport = yield from context.loaded(lambda: ...)`.

        A task that lets Pending escape does not fail either, but is run again, as after an interruption.
        """
        while True:
            with suppress(Pending):
                return get()
            yield self.now_s + RETRY_S

    def attempt(self, task: TaskSpec) -> Generator[Job, None, Job]:
        """Carry out a subtask on the same entity, and give its job however it ends."""
        job = self.manager.start_subtask(self.job, task)
        while not job.is_over:
            yield job
        return job

    def do(self, task: TaskSpec) -> Steps:
        """`yield from context.do(task)`: a subtask that must succeed, or else raises FgaiError."""
        job = yield from self.attempt(task)
        if job.state is not State.DONE:
            raise FgaiError(job.reason)

    def ask(self, other: Entity, task: TaskSpec) -> Steps:
        """Give a task to another entity and wait for it. Raises FgaiError unless it succeeds."""
        job = self.manager.start(other, task, issuer=self.job.entity.id)
        while not job.is_over:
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

    def more_terrain(self, began_s: float, is_ready: Callable[[], bool]) -> Steps:
        """Before a dear search is tried again: until more heights have come, and the longer the later."""
        ground, since_s = self.world.ground, self.now_s
        answers = ground.answers
        yield since_s + min(max((since_s - began_s) / 4, 2 * GROUND_POLL_S), GROUND_PATIENCE_S / 2)
        while (ground.answers == answers or not is_ready()) and self.now_s < since_s + GROUND_PATIENCE_S:
            yield self.now_s + GROUND_POLL_S
