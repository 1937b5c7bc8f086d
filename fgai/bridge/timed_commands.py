"""The commands given with --command. `@90s LINE` runs a line that long after the start."""

import re
from collections import deque
from collections.abc import Iterator, Sequence

from fgai.bridge.command_queue import CommandQueue
from fgai.commands.registry import Registry, Reply
from fgai.world.clock import parse_duration
from fgai.world.errors import FgaiError


class Script:
    def __init__(self, lines: Sequence[str]) -> None:
        self._lines = deque(sorted(map(_timed, lines), key=lambda entry: entry[0]))
        self._due = CommandQueue[str]()

    def remaining(self) -> list[str]:
        return [*(line for line, _ in self._due.lines), *(line for _, line in self._lines)]

    def run_due(self, registry: Registry, elapsed_s: float) -> Iterator[tuple[str, Reply]]:
        while self._lines and self._lines[0][0] <= elapsed_s:
            _, line = self._lines.popleft()
            self._due.lines.append((line, line))
        return self._due.run(registry)


def _timed(line: str) -> tuple[float, str]:
    if not (found := re.fullmatch(r"\s*@(\S*)\s*(.*)", line, re.DOTALL)):
        return 0.0, line
    try:
        return parse_duration(found[1]), found[2]
    except ValueError:
        raise FgaiError(f"{line}: give a time after the @, like @90s or @1h30m.") from None
