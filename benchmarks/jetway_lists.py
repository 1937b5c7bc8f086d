"""What an ICAO.jetways.xml of the corpus costs the bridge: `python -m benchmarks.jetway_lists [ICAO]`."""

import asyncio
import itertools
import string
import sys
import tempfile
import time
from pathlib import Path

from fgai.bridge.scenery.scenery_jetways import JetwayReader
from fgai.bridge.scenery.tile_watch import TileWatch
from fgai.files.airport.finding import AirportFinder
from fgai.files.jetway_lists import JetwayLists
from fgai.files.tiles import KEEP_WITHIN_M, tiles_around
from fgai.world.geodesy import LatLon
from tests.support.paths import corpus, fg_root

FOLDERS = 12_000
TURN_S = 0.01


async def serve(scenery: Path, icao: str) -> None:
    watch = TileWatch(print)
    watch.use(scenery, lambda: JetwayReader(AirportFinder([scenery], fg_root())))
    watch.viewer = AirportFinder([scenery], as_drawn=True)(icao).position
    worker, began_s, late_s = asyncio.create_task(watch.run()), time.perf_counter(), 0.0
    while not (tiles := watch.take_changes()):
        before_s = time.perf_counter()
        await asyncio.sleep(TURN_S)
        late_s = max(late_s, time.perf_counter() - before_s - TURN_S)
    worker.cancel()
    count, took_s = sum(len(each or ()) for each in tiles.values()), time.perf_counter() - began_s
    print(
        f"{count} jetways read and named in {took_s:.1f} s; the main loop at most {late_s * 1000:.0f} ms late"
    )


def search(root: Path) -> None:
    codes = list(itertools.islice(itertools.product(string.ascii_uppercase, repeat=3), FOLDERS))
    for code in codes:
        (folder := root.joinpath("Airports", *code)).mkdir(parents=True)
        for last in "AB":
            (folder / f"{''.join(code)}{last}.threshold.xml").touch()
    places = (
        f"{''.join(code)}{last}|{n % 359 - 179}|{n % 121 - 60}\n"
        for n, code in enumerate(codes)
        for last in "AB"
    )
    (root / "Airports" / "index.txt").write_text("".join(places))
    for kind in ("searched", "by TerraSync's index"):
        lists, tiles, took_ms = (
            JetwayLists([root], None),
            tiles_around([LatLon(-60, -179)], KEEP_WITHIN_M),
            [],
        )
        for _ in range(2):
            began_s = time.process_time()
            lists.in_tiles(tiles)
            took_ms.append((time.process_time() - began_s) * 1000)
        print(
            f"{2 * FOLDERS} airports, {kind}: {took_ms[0]:.0f} ms at first, then {took_ms[1]:.1f} ms a poll"
        )
        (root / ".dirindex").touch()


if __name__ == "__main__":
    asyncio.run(serve(corpus(), sys.argv[1] if sys.argv[1:] else "EGLL"))
    with tempfile.TemporaryDirectory() as world:
        search(Path(world))
