"""One entity's tasks."""

from collections.abc import Iterator

from fgai.tasks.job import Job, State
from fgai.tasks.rules import MAIN
from fgai.tasks.spec import TaskSpec


class Controller:
    __slots__ = ("idle", "jobs", "plan")

    def __init__(self) -> None:
        self.jobs: dict[Job, frozenset[str]] = {}  # top-level ones, oldest first, with their rules
        self.plan: list[tuple[TaskSpec, str]] = []  # main tasks to come, with their issuers
        self.idle: Job | None = None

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

    def is_steered(self) -> bool:
        return any(job.steers and job.state is State.RUNNING for job in self.everything())


def is_interruption(job: Job) -> bool:
    return job.priority > float("-inf")
