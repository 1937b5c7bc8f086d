"""One entity's tasks."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from fgai.tasks.job import Job, State
from fgai.tasks.rules import MAIN
from fgai.tasks.spec import TaskSpec


class Duty(NamedTuple):
    """What an entity goes back to whenever it has no other main task, such as a timetabled flight."""

    task: TaskSpec
    issuer: str
    on_done: Callable[[], None]


class Controller:
    __slots__ = ("duty", "idle", "jobs", "off_duty", "plan")

    def __init__(self) -> None:
        self.jobs: dict[Job, frozenset[str]] = {}  # top-level ones, oldest first, with their rules
        self.plan: list[tuple[TaskSpec, str]] = []  # main tasks to come, with their issuers
        self.idle: Job | None = None
        self.duty: Duty | None = None
        self.off_duty = False  # it was told to stop, and has had no order since

    def main_jobs(self) -> list[Job]:
        """The stack of main tasks, the current one last. Interruptions are not among them."""
        return [job for job, rules in self.jobs.items() if MAIN in rules and not is_interruption(job)]

    def everything(self) -> Iterator[Job]:
        for job in list(self.jobs):
            yield from job.tree()

    def entitled(self) -> set[Job]:
        """Those that may run: the higher priority wins a conflict, then the newer main task.

        Of two interruptions with one priority the older wins, so that neither dithers.
        """
        ranks = {job: (job.priority, -job.id if is_interruption(job) else job.id) for job in self.jobs}
        taken: set[str] = set()
        winners = set()
        for job in sorted(self.jobs, key=ranks.__getitem__, reverse=True):
            if taken.isdisjoint(self.jobs[job]):
                taken |= self.jobs[job]
                winners.add(job)
        return winners

    def is_duty(self, job: Job) -> bool:
        """Or a part of it."""
        return (
            self.is_duty(job.parent) if job.parent else self.duty is not None and job.task is self.duty.task
        )

    def is_steered(self) -> bool:
        return any(job.steers and job.state is State.RUNNING for job in self.everything())


def is_interruption(job: Job) -> bool:
    return job.priority > float("-inf")
