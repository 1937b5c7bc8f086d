"""The live map with 500 aircraft over Heathrow's pavement, and the world's pace in a flood of requests."""

import json
import logging
import multiprocessing
import random
import statistics
import time
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from fgai.api.web.scene import Scene
from fgai.link.installation import Installation
from tests.support.paths import corpus, fg_root
from tests.support.web import chromium, served

AIRCRAFT, SECONDS = 500, 5

# For each frame of the browser: its time, and where one aircraft is drawn.
WATCH = """async seconds => {
  const { world } = await import("/world.js"), frames = [], until = performance.now() + 1000 * seconds;
  while (performance.now() < until) {
    frames.push([await new Promise(requestAnimationFrame), world.entities.get("A0").at]);
  }
  return frames;
}"""


def mission() -> dict:
    chance = random.Random(0)

    def place() -> dict:
        lat_deg, lon_deg = chance.uniform(51.46, 51.482), chance.uniform(-0.49, -0.43)
        return {"latitude-deg": lat_deg, "longitude-deg": lon_deg, "altitude-ft": 5000}

    return {
        "group": [
            {
                "name": f"A{n}",
                "type": "C172",
                "options": {"separation": "off"},
                "waypoint": [place() for _ in range(6)],
            }
            for n in range(AIRCRAFT)
        ]
    }


def flood(port: int, request: str) -> None:
    logging.disable()  # the client's library tells of each time that it is dropped
    while True:
        with (
            suppress(OSError, WebSocketException),
            connect(f"ws://127.0.0.1:{port}/socket", max_queue=None) as link,
        ):
            while True:
                link.send(f"1 {request}")


def pace(site) -> str:
    times_s = []
    with site.hub.listening(lambda _: times_s.append(time.monotonic())):
        time.sleep(SECONDS)
    gap_s = max((b - a for a, b in pairwise(times_s)), default=SECONDS)
    return f"{len(times_s) / SECONDS:.1f} steps a second, longest gap {1000 * gap_s:.0f} ms"


def main(folder: Path) -> None:
    (file := folder / "crowd.json").write_text(json.dumps(mission()))
    with served([file], installation=Installation(None, fg_root()), scenery=[corpus()]) as site:
        site.call(lambda: site.hub.simulation.tasks.airports("EGLL"))
        with chromium() as browser:
            page = browser.new_page(viewport={"width": 1280, "height": 720})
            page.goto(site.url)
            page.get_by_role("button", name="EGLL", exact=True).click()
            page.wait_for_timeout(3000)
            frames = page.evaluate(WATCH, SECONDS)
            browser.close()
        gaps_ms = [b[0] - a[0] for a, b in pairwise(frames)]
        moving = statistics.mean(a[1] != b[1] for a, b in pairwise(frames))
        print(f"{1000 / statistics.mean(gaps_ms):.0f} frames a second; a symbol moves in {moving:.0%}")
        began_s = time.process_time()
        sizes = site.call(lambda: [len(Scene(site.hub).frame()) for _ in range(50)])
        print(f"an update: {sizes[0] / 1000:.0f} kB, {20 * (time.process_time() - began_s):.1f} ms of CPU")
        print(f"quiet: {pace(site)}")
        for request in ({"op": "command", "line": "list"}, {"op": "check", "mission": mission()}):
            client = multiprocessing.get_context("spawn").Process(
                target=flood, args=(site.port, json.dumps(request))
            )
            client.start()
            time.sleep(SECONDS)
            print(f"flooded with {request['op']}: {pace(site)}")
            client.kill()


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        main(Path(folder))
