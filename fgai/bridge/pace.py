"""How a simulator's time runs against this machine's clock."""

from collections import deque
from time import perf_counter as clock_s  # on Windows, `monotonic` has steps of 16 ms
from typing import NamedTuple

__all__ = ["Pace", "PaceMeter", "clock_s"]

MEMORY_S = 2.0


class Pace(NamedTuple):
    time_s: float
    rate: float  # 0 while it is paused
    at_s: float  # the clock's reading at `time_s`

    def time_at(self, reading_s: float) -> float:
        return self.time_s + self.rate * (reading_s - self.at_s)


class PaceMeter:
    """Each reading of the time comes late, by more or less. This goes by the least late of the last few."""

    def __init__(self) -> None:
        self._readings = deque([Pace(0.0, 0.0, clock_s())])

    def note(self, time_s: float, rate: float) -> None:
        readings, now_s = self._readings, clock_s()
        while readings and (rate == 0 or readings[0].rate != rate or readings[0].at_s < now_s - MEMORY_S):
            readings.popleft()
        readings.append(Pace(time_s, rate, now_s))

    @property
    def pace(self) -> Pace:
        return max(self._readings, key=lambda each: each.time_at(0.0))
