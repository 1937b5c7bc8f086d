"""How a running world tells its user what happens."""

from typing import Protocol

from fgai.commands.registry import Reply
from fgai.sim.simulation import Outputs
from fgai.world.world import Event


class Reporter(Protocol):
    def news(self, text: str) -> None: ...

    def problem(self, text: str) -> None: ...

    def event(self, event: Event) -> None: ...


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
