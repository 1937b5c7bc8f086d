"""Work for the page that is done off the world's thread, one piece at a time."""

import asyncio
import time
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")


class Aside:
    """A thread still shares the interpreter with the world, so it rests so long for each second of work."""

    def __init__(self, rest_per_s: float) -> None:
        self._rest_per_s, self._working, self._rested_s = rest_per_s, asyncio.Lock(), 0.0

    async def __call__(self, work: Callable[[], T]) -> T:
        def timed() -> T:
            start_s = time.thread_time()
            try:
                return work()
            finally:
                self._rested_s = time.monotonic() + self._rest_per_s * (time.thread_time() - start_s)

        async with self._working:
            await asyncio.sleep(self._rested_s - time.monotonic())
            return await asyncio.to_thread(timed)
