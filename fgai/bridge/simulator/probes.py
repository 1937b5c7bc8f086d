"""Asks the simulator for terrain heights."""

import itertools
import math
from collections.abc import Callable, Iterable

from fgai.link.codec import numbers
from fgai.world.geodesy import LatLon
from fgai.world.ground import Water

BATCH = 40
RETRY_S = 2.0  # before asking again where the terrain was not loaded


class Probes:
    """Lives as long as one connection."""

    def __init__(self, send: Callable[[str], None]) -> None:
        self._send = send
        self._ids = itertools.count(1)
        self._batches: dict[str, list[LatLon]] = {}
        self._not_before_s: dict[LatLon, float] = {}
        self._answers: dict[LatLon, float] = {}
        self._unanswered: list[LatLon] = []

    def ask(self, points: Iterable[LatLon], now_s: float) -> None:
        self._not_before_s = {point: time_s for point, time_s in self._not_before_s.items() if time_s > now_s}
        fresh = [point for point in points if point not in self._not_before_s and point not in self._answers]
        for start in range(0, len(fresh), BATCH):
            batch_id, batch = str(next(self._ids)), fresh[start : start + BATCH]
            self._batches[batch_id] = batch
            self._not_before_s.update(dict.fromkeys(batch, math.inf))
            lats, lons = zip(*batch, strict=True)
            self._send(f"probe,{batch_id},{numbers(lats, 7)},{numbers(lons, 7)}")

    def on_answer(self, batch_id: str, heights: str, now_s: float) -> None:
        batch = self._batches.pop(batch_id, [])
        self._not_before_s.update(dict.fromkeys(batch, now_s + RETRY_S))
        for point, height in zip(batch, heights.split("|"), strict=False):
            if height and math.isfinite(metres := float(height.removesuffix("w"))):
                self._answers[point] = Water(metres) if height.endswith("w") else metres
        self._unanswered += [point for point in batch if point not in self._answers]

    def take_unanswered(self) -> list[LatLon]:
        unanswered, self._unanswered = self._unanswered, []
        return unanswered

    def take_answers(self) -> dict[LatLon, float]:
        answers, self._answers = self._answers, {}
        return answers
