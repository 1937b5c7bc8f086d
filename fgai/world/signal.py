"""Something that a task can wait for."""

from collections.abc import Callable


class Signal:
    """Each waiter is called once, at the next `fire`."""

    __slots__ = ("_waiters",)

    def __init__(self) -> None:
        self._waiters: dict[object, Callable[[], None]] = {}

    def wait(self, waiter: object, callback: Callable[[], None]) -> None:
        self._waiters[waiter] = callback

    def withdraw(self, waiter: object) -> None:
        self._waiters.pop(waiter, None)

    def fire(self) -> None:
        if self._waiters:
            waiters, self._waiters = self._waiters, {}
            for callback in waiters.values():
                callback()
