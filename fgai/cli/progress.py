"""Shows on a terminal that long work goes on. It leaves nothing there, and writes nothing to a pipe."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

from fgai.cli.output import printable


@contextmanager
def working(what: str, steps: int | None = None) -> Iterator[Callable[[], None]]:
    """Gives what to call after each step, if their number is known."""
    console = Console(stderr=True)
    with Progress(
        *(
            TextColumn("{task.description}", markup=False),
            BarColumn(),
            TaskProgressColumn(),
            TimeElapsedColumn(),
        ),
        console=console,
        transient=True,
        redirect_stdout=bool(sys.stdout and sys.stdout.isatty()),
        disable=not console.is_terminal,
    ) as progress:
        yield partial(progress.advance, progress.add_task(printable(what), total=steps))
