"""Steps the jobs' generators, each only at the times that it asks for."""

import heapq
import itertools
import logging
from collections.abc import Callable, Generator, Sequence

from fgai.tasks.faults import describe
from fgai.tasks.job import Job, State, Steps, Wake
from fgai.world.errors import FgaiError
from fgai.world.loading import RETRY_S, Pending
from fgai.world.signal import Signal
from fgai.world.world import World

log = logging.getLogger(__name__)

MAX_TURNS_AT_ONCE = 10_000  # of one job while no time passes
SWEPT_FROM = 1000  # entries in the agenda


class Runner:
    def __init__(
        self,
        world: World,
        begin: Callable[[Job], Steps],
        on_steer: Callable[[Job], None],
        on_end: Callable[[Job], None],
    ) -> None:
        self._world, self._begin, self._on_steer, self._on_end = world, begin, on_steer, on_end
        self._agenda: list[tuple[float, int, Job, int]] = []
        self._sweep_at = SWEPT_FROM
        self._order = itertools.count()
        self._turns_now: dict[Job, int] = {}
        self._stepping: Job | None = None

    def next_s(self) -> float:
        return self._agenda[0][0] if self._agenda else float("inf")

    def run_due(self) -> None:
        """Everything that is due at the world's time."""
        while self._agenda and self._agenda[0][0] <= self._world.now_s:
            _, _, job, turn = heapq.heappop(self._agenda)
            if job.state is State.RUNNING and job.turn == turn:
                self._step(job)
        self._turns_now.clear()

    def wake(self, job: Job, time_s: float | None = None, turn: int | None = None) -> None:
        due_s = self._world.now_s if time_s is None else time_s
        heapq.heappush(self._agenda, (due_s, next(self._order), job, job.turn if turn is None else turn))
        if (
            len(self._agenda) > self._sweep_at
        ):  # a void wake-up would hold its job until its time, however far
            self._agenda = [entry for entry in self._agenda if entry[2].turn == entry[3]]
            heapq.heapify(self._agenda)
            self._sweep_at = SWEPT_FROM + 2 * len(self._agenda)

    def suspend(self, top: Job) -> None:
        """Jobs that wait for subtasks keep their place. The others are closed, to go on from memory."""
        for job in top.tree():
            job.state = State.SUSPENDED
            if not job.children:
                self._close(job)

    def resume(self, top: Job) -> None:
        for job in top.tree():
            job.state = State.RUNNING
            self.wake(job)  # a job that waits for a subtask looks again, and waits on

    def end(self, job: Job, state: State, reason: str = "") -> None:
        if job.is_over:
            return
        job.state, job.reason = state, reason
        for child in list(job.children):
            self.end(child, State.STOPPED, reason or f"task {job.id} ({job.task.type_name}) has ended")
        self._close(job)
        if job.parent:
            job.parent.children.remove(job)
        self._on_end(job)
        job.ended.fire()

    def _close(self, job: Job) -> None:
        steps, job.steps, job.steers = job.steps, None, False
        job.turn += 1
        _listen_to(job, ())
        if (
            steps is None or job is self._stepping
        ):  # one that has brought this on itself is closed as it yields
            return
        try:
            steps.close()
        except Exception as error:  # a faulty clean-up must not reach whoever stops the task
            log.debug("task %d raised", job.id, exc_info=True)
            job.reason += f"; its clean-up raised {describe(error, type(job.task))}"

    def _step(self, job: Job) -> None:
        job.turn += 1
        self._turns_now[job] = turns = self._turns_now.get(job, 0) + 1
        track, self._stepping = job.entity.track, job
        try:
            if turns > MAX_TURNS_AT_ONCE:
                raise FgaiError("it loops with no time passing. Put a task that takes time in the loop.")
            steps = job.steps = job.steps or _generator(self._begin(job), job)
            awaited = next(steps)
            if job.steps is not steps:
                steps.close()
            else:
                self._await(job, awaited)
            outcome = None
        except StopIteration:
            outcome = State.DONE, ""
        except Pending:  # as after an interruption, it is run again and goes on from its memory
            outcome = None
            self._try_later(job)
        except FgaiError as error:
            outcome = State.FAILED, str(error)
        except Exception as error:  # a faulty task takes out only itself
            log.debug("task %d raised", job.id, exc_info=True)
            outcome = State.FAILED, describe(error, type(job.task))
        finally:
            self._stepping = None
        if job.entity.track is not track and not job.children:
            self._on_steer(job)
        if outcome:
            self.end(job, *outcome)

    def _try_later(self, job: Job) -> None:
        for child in list(job.children):
            self.end(child, State.STOPPED, f"task {job.id} ({job.task.type_name}) begins again")
        self._close(job)
        self.wake(job, self._world.now_s + RETRY_S)

    def _await(self, job: Job, awaited: float | Job | Wake) -> None:
        if isinstance(awaited, Job):
            awaited = Wake(self._world.now_s) if awaited.is_over else Wake(signals=(awaited.ended,))
        elif not isinstance(awaited, Wake):
            try:
                awaited = Wake(float(awaited))
            except (TypeError, ValueError):
                raise FgaiError(_wrong_yield(awaited, job)) from None
        if awaited.time_s < float("inf"):
            self.wake(job, awaited.time_s)
        turn = job.turn
        _listen_to(job, awaited.signals)
        for signal in awaited.signals:
            signal.wait(job, lambda: self.wake(job, turn=turn))


def _generator(steps: Steps, job: Job) -> Steps:
    if not isinstance(steps, Generator):
        code = type(job.task).run.__code__
        raise FgaiError(
            f"{code.co_filename}:{code.co_firstlineno}: `run` has no yield. "
            "Add one, or for what takes no time subclass Action and write `apply`."
        )
    return steps


def _wrong_yield(yielded: object, job: Job) -> str:
    steps, place = job.steps, ""
    while frame := getattr(steps, "gi_frame", None):  # down to the generator that yielded
        steps, place = getattr(steps, "gi_yieldfrom", None), f"{frame.f_code.co_filename}:{frame.f_lineno}: "
    if isinstance(yielded, Generator):
        return f"{place}`from` is missing. Write `yield from context.do(task)`."
    return f"{place}it yields a {type(yielded).__name__}. Yield the time to go on at, like context.now_s + 1."


def _listen_to(job: Job, signals: Sequence[Signal]) -> None:
    """A signal that never fires would hold the job for ever."""
    if job.signals:
        for signal in set(job.signals).difference(signals):
            signal.withdraw(job)
    job.signals = tuple(signals)
