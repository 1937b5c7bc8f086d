"""One run of a task."""

from __future__ import annotations

import math
from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple, TypeAlias

from fgai.tasks.spec import TaskSpec
from fgai.world.entity import Entity
from fgai.world.signal import Signal


class Wake(NamedTuple):
    """Run again at this time, or sooner if one of the signals fires."""

    time_s: float = math.inf
    signals: Sequence[Signal] = ()


# A task yields the time at which it wants to run again, a job whose end it waits for, or a Wake.
Steps: TypeAlias = "Generator[float | Job | Wake, None, None]"


class State(StrEnum):
    RUNNING = "running"
    SUSPENDED = "suspended"
    DONE = "done"
    FAILED = "failed"
    STOPPED = "stopped"


@dataclass(eq=False, slots=True)
class Job:
    id: int  # 0 for what an entity does while no task moves it
    task: TaskSpec
    entity: Entity
    issuer: str  # "user", "mission", or the ID of the entity whose task or plan gave it
    parent: Job | None = None  # on the same entity
    priority: float = -math.inf  # of a background task's interruption; main tasks have none
    state: State = State.RUNNING
    reason: str = ""  # why it failed or was stopped
    memory: dict[str, Any] = field(default_factory=dict)  # survives an interruption
    children: list[Job] = field(default_factory=list)
    ended: Signal = field(default_factory=Signal)
    on_end: list[Callable[[Job], None]] = field(default_factory=list)  # the issuer's report
    steps: Steps | None = None
    signals: Sequence[Signal] = ()  # that it last waited for
    turn: int = 0  # wake-ups that were asked for in an earlier turn are void
    steers: bool = False  # it has given the entity a track
    checked: bool = True  # false while its task's `check` waits for something to be loaded

    @property
    def is_over(self) -> bool:
        return self.state not in (State.RUNNING, State.SUSPENDED)

    @property
    def top(self) -> Job:
        return self.parent.top if self.parent else self

    @property
    def flies_close(self) -> bool:
        return self.task.flies_close or bool(self.parent and self.parent.flies_close)

    def tree(self) -> Iterator[Job]:
        yield self
        for child in list(self.children):
            yield from child.tree()
