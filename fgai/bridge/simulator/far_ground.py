"""Heights from the scenery's files, on a worker thread, where the simulator has not loaded the terrain."""

import asyncio
from collections.abc import Iterable

from fgai.files.terrain import TerrainFiles
from fgai.world.geodesy import LatLon
from stg_tools.tiles import tile_index

IDLE_S = 0.2
BATCH = 500


class FarGround:
    def __init__(self, terrain: TerrainFiles) -> None:
        self._terrain = terrain
        self._wanted: dict[LatLon, None] = {}
        self._answers: dict[LatLon, float] = {}

    def ask(self, points: Iterable[LatLon]) -> None:
        self._wanted.update(dict.fromkeys(points))

    def take_answers(self) -> dict[LatLon, float]:
        answers, self._answers = self._answers, {}
        return answers

    async def run(self) -> None:
        while True:
            if not (batch := sorted(list(self._wanted)[:BATCH], key=lambda each: tile_index(*each))):
                await asyncio.sleep(IDLE_S)
                continue
            heights = await asyncio.to_thread(list, map(self._terrain.elevation_m, batch))
            for point, height in zip(batch, heights, strict=True):
                del self._wanted[point]
                if height is not None:
                    self._answers[point] = height
