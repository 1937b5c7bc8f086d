"""What `fgai run` shows on a terminal: a few lines that change in place, below its news and problems."""

import asyncio
from collections import Counter, deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from rich.console import Console
from rich.live import Live
from rich.text import Text

from fgai.bridge.hub import Hub
from fgai.cli.output import clock, event_line, printable
from fgai.world.entity import Vehicle
from fgai.world.world import Event

REFRESH_S = 1.0
LATEST = 4
_COUNTED = {"landed": "landed", "took-off": "took off", "docked": "docked", "task-failed": "tasks failed"}


class Status:
    """A reporter, and the front end that draws it."""

    def __init__(self, console: Console, offline: bool = False) -> None:
        self._console = console
        self._unconnected = (
            ("Without FlightGear", "green") if offline else ("Waiting for FlightGear", "yellow")
        )
        self._latest: deque[Event] = deque(maxlen=LATEST)
        self._counts: Counter[str] = Counter()

    def news(self, text: str) -> None:
        self._print(printable(text))

    def problem(self, text: str) -> None:
        self._print(f"fgai: {printable(text)}", "yellow")

    def event(self, event: Event) -> None:
        self._latest.append(event)
        self._counts[event.event] += 1

    @asynccontextmanager
    async def front_end(self, hub: Hub) -> AsyncIterator[None]:
        async def refresh() -> None:
            shown = None
            while True:
                if (text := self._text(hub)) != shown:
                    live.update(shown := text, refresh=True)
                await asyncio.sleep(REFRESH_S)

        with Live(console=self._console, auto_refresh=False, transient=True) as live:
            drawing = asyncio.create_task(refresh())
            try:
                yield
            finally:
                drawing.cancel()

    def _print(self, text: str, style: str = "") -> None:
        with suppress(OSError):  # the world goes on without its terminal
            self._console.print(Text(text, style), soft_wrap=True)

    def _text(self, hub: Hub) -> Text:
        entities = hub.simulation.world.listed()
        vehicles = sum(isinstance(entity, Vehicle) for entity in entities)
        facts = [f"vehicles: {vehicles}", f"other objects: {len(entities) - vehicles}"]
        facts += [f"{label}: {self._counts[name]}" for name, label in _COUNTED.items() if self._counts[name]]
        link = ("Connected", "green") if hub.connected else self._unconnected
        lines = [
            Text(),
            Text.assemble(link, f"  {clock(hub.simulation.world.now_s)}  Ctrl-C stops the bridge"),
            Text(", ".join(facts)),
            *(Text(printable(event_line(event)), "dim") for event in self._latest),
        ]
        for line in lines:
            line.truncate(self._console.width, overflow="ellipsis")
        return Text("\n").join(lines)
