"""Heights from fgelev, on a worker thread, for places whose terrain the simulator has not loaded."""

import asyncio
from collections.abc import Iterable, Sequence
from pathlib import Path

from fgai.link.fgelev import Fgelev
from fgai.link.installation import Installation
from fgai.world.geodesy import LatLon

IDLE_S = 0.2
BATCH = 100


class FarGround:
    def __init__(self, installation: Installation, roots: Sequence[Path]) -> None:
        self._installation, self._roots = installation, roots
        self._wanted: dict[LatLon, None] = {}
        self._answers: dict[LatLon, float] = {}

    def use(self, roots: Sequence[Path]) -> None:
        self._roots = roots

    def new_fgelev(self) -> Fgelev:
        return Fgelev(self._installation, self._roots)

    def ask(self, points: Iterable[LatLon]) -> None:
        self._wanted.update(dict.fromkeys(points))

    def take_answers(self) -> dict[LatLon, float]:
        answers, self._answers = self._answers, {}
        return answers

    async def run(self) -> None:
        roots, fgelev = self._roots, self.new_fgelev()
        try:
            while True:
                if roots != self._roots:
                    fgelev.close()
                    roots, fgelev = self._roots, self.new_fgelev()
                if not (batch := list(self._wanted)[:BATCH]):
                    await asyncio.sleep(IDLE_S)
                    continue
                heights = await asyncio.to_thread(list, map(fgelev.elevation_m, batch))
                for point, height in zip(batch, heights, strict=True):
                    del self._wanted[point]
                    if height is not None:
                        self._answers[point] = height
        finally:
            fgelev.close()
