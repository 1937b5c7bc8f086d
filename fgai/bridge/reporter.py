"""How a running world tells its user what happens."""

from typing import Protocol

from fgai.world.world import Event


class Reporter(Protocol):
    def news(self, text: str) -> None: ...

    def problem(self, text: str) -> None: ...

    def event(self, event: Event) -> None: ...


class Silent:
    def news(self, text: str) -> None:
        pass

    def problem(self, text: str) -> None:
        pass

    def event(self, event: Event) -> None:
        pass
