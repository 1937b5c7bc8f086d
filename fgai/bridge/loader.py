"""The live bridge's Loader: slow work runs on a thread, and its results are handed over between steps."""

import asyncio
import sys
import threading
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from queue import SimpleQueue
from typing import Any, TypeVar, cast

from fgai.bridge.collector import trim_heap
from fgai.world.loading import Keep, Loader, Pending

MOST_KEPT = {Keep.FIXED: 32, Keep.CURRENT: 128, Keep.BRIEFLY: 32}
UNUSED_S = {Keep.FIXED: 600.0, Keep.CURRENT: 600.0, Keep.BRIEFLY: 15.0}
MOST_WAITING = 32
REPEAT_S = 5.0
POLL_S = 0.02
LARGE_WORK_S = 0.5
# The world gets the interpreter back this soon. It gives it up in many of numpy's and shapely's calls, so
# at Python's usual 5 ms one step would wait for a second.
SWITCH_S = 0.00005

T = TypeVar("T")


@contextmanager
def world_first() -> Iterator[None]:
    """Round a world that steps while other threads work."""
    usual_s = sys.getswitchinterval()
    sys.setswitchinterval(SWITCH_S)
    try:
        yield
    finally:
        sys.setswitchinterval(usual_s)


@dataclass(eq=False, slots=True)
class _Load:
    work: Callable[[], Any]
    keep: Keep
    outcome: tuple[Any, Exception | None] | None = None  # None until the first is handed over
    is_queued: bool = False
    done_s: float = 0.0
    used_s: float = 0.0


class LiveLoader(Loader):
    """For the event loop's thread only."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._loads: dict[Hashable, _Load] = {}  # the one that was used last is last
        self._queue: SimpleQueue[_Load | None] = SimpleQueue()
        self._done: SimpleQueue[tuple[_Load, Any, Exception | None]] = SimpleQueue()
        self._waiting = 0  # loads with no outcome yet

    @contextmanager
    def working(self) -> Iterator[None]:
        """The thread is a daemon, as no work is worth waiting for at the end."""
        threading.Thread(target=self._work, name="loader", daemon=True).start()
        try:
            with world_first():
                yield
        finally:
            self._queue.put(None)

    def get(self, key: Hashable, work: Callable[[], T], keep: Keep = Keep.FIXED) -> T:
        if (load := self._loads.pop(key, None)) is None:
            if self._waiting >= MOST_WAITING:
                raise Pending(is_ready=lambda: self._waiting < MOST_WAITING)
            self._waiting += 1
            self._start(load := _Load(work, keep))
        self._loads[key], load.used_s = load, self._clock()
        if load.outcome is None:
            raise Pending(is_ready=lambda: load.outcome is not None)
        result, error = load.outcome
        if error:
            raise error.with_traceback(None)
        return cast(T, result)

    def hand_over(self) -> None:
        """Call it between steps, so that `get` gives the same all through one."""
        now_s, was_busy = self._clock(), self._waiting > 0
        for _ in range(self._done.qsize()):
            load, result, error = self._done.get()
            self._waiting -= load.outcome is None
            load.is_queued, load.done_s = False, now_s
            # A good result outlasts an error, as of a file that TerraSync has half written.
            if not (error and load.outcome and load.outcome[1] is None):
                load.outcome = result, error
        room = dict(MOST_KEPT)
        for key, load in reversed(list(self._loads.items())):
            if was_busy and load.keep is Keep.BRIEFLY:  # whoever asked for it may be waiting for more
                load.used_s = now_s
            room[load.keep] -= 1
            if load.is_queued:
                continue
            if room[load.keep] < 0 or now_s - load.used_s > UNUSED_S[load.keep]:
                del self._loads[key]
            elif load.keep is Keep.CURRENT and now_s - load.done_s > REPEAT_S:
                self._start(load)

    def _start(self, load: _Load) -> None:
        load.is_queued = True
        self._queue.put(load)

    def _work(self) -> None:
        while load := self._queue.get():
            began_s = time.thread_time()
            try:
                self._done.put((load, load.work(), None))
            except Exception as error:  # whoever asked for it gets it, as if they had done the work
                self._done.put((load, None, error))
            if time.thread_time() > began_s + LARGE_WORK_S:
                trim_heap()


async def until_ready(pending: Pending) -> None:
    await asyncio.sleep(POLL_S)
    while not pending.is_ready():
        await asyncio.sleep(POLL_S)


async def loaded(get: Callable[[], T]) -> T:
    """For a front end: what `get` gives, once it no longer raises Pending."""
    while True:
        try:
            return get()
        except Pending as pending:
            await until_ready(pending)
