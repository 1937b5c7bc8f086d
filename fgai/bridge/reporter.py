"""How a running world tells its user what happens."""

from collections.abc import Callable
from typing import Protocol

from fgai.commands.registry import Reply
from fgai.sim.simulation import Outputs
from fgai.world.world import Event

MAX_PROBLEMS = 10_000


class Reporter(Protocol):
    def news(self, text: str) -> None: ...

    def problem(self, text: str) -> None: ...

    def event(self, event: Event) -> None: ...


class OnceEach:
    """Tells each problem once, and falls silent rather than remember a flood of them."""

    def __init__(self, tell: Callable[[str], None]) -> None:
        self._tell = tell
        self._told: set[int] = set()

    def __call__(self, problem: str, key: str | None = None) -> None:
        """Problems with the same `key` count as one."""
        if (mark := hash(key or problem)) not in self._told and len(self._told) < MAX_PROBLEMS:
            self._told.add(mark)
            self._tell(problem)


def tell_outputs(reporter: Reporter, outputs: Outputs) -> None:
    for problem in outputs.problems:
        reporter.problem(problem)
    for note in outputs.notes:
        reporter.news(note)
    for event in outputs.events:
        reporter.event(event)


def tell_reply(reporter: Reporter, line: str, reply: Reply) -> None:
    """To a line of --command. A task's ID is left out: its events tell it."""
    if not reply.ok:
        reporter.problem(f"{line}: {reply.text}")
    elif reply.text and not reply.job:
        reporter.news(reply.text)


class Silent:
    def news(self, text: str) -> None:
        pass

    def problem(self, text: str) -> None:
        pass

    def event(self, event: Event) -> None:
        pass
