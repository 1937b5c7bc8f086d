"""The web page, served on a world of the example airport in a thread of its own, and Chromium to show it."""

import asyncio
import shutil
import threading
from contextlib import closing, contextmanager, suppress

from playwright.sync_api import sync_playwright

from fgai.api.web import front_end
from fgai.bridge.hub import Hub
from fgai.bridge.offline import Offline
from fgai.bridge.real_time import keep_stepping
from fgai.bridge.reporter import Silent
from fgai.files.resources import EXAMPLES
from fgai.link.installation import Installation
from tests.support.paths import missing
from tests.support.ports import unused_port


class Site:
    def __init__(self, missions):
        self.offline = Offline(
            Installation(None, None, None), [EXAMPLES / "scenery"], Silent(), missions=missions
        )
        self.world, self.hub = self.offline.simulation.world, Hub(self.offline.playing, Silent())
        self.port = unused_port()
        self.url = f"http://127.0.0.1:{self.port}/"
        self.loop = self.task = None

    def call(self, work):
        """On the world's thread."""

        async def run():
            return work()

        return asyncio.run_coroutine_threadsafe(run(), self.loop).result(60)

    def command(self, line):
        reply = self.call(lambda: self.hub.registry.execute(line))
        assert reply.ok, reply.text
        return reply.data

    def skip(self, seconds):
        self.call(lambda: [self.hub.stepped(self.offline.step(1)) for _ in range(seconds)])


@contextmanager
def served(missions=()):
    site, ready = Site(missions), threading.Event()

    async def serve():
        site.loop, site.task = asyncio.get_running_loop(), asyncio.current_task()
        async with front_end(site.port, missions)(site.hub):
            ready.set()
            with closing(site.offline), suppress(asyncio.CancelledError):
                await keep_stepping(site.offline, site.hub)

    thread = threading.Thread(target=asyncio.run, args=[serve()], daemon=True)
    thread.start()
    assert ready.wait(60)
    try:
        yield site
    finally:
        site.loop.call_soon_threadsafe(site.task.cancel)
        thread.join(20)


@contextmanager
def chromium():
    if not (program := shutil.which("chromium") or shutil.which("chromium-browser")):
        missing("Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])


def on_screen(page, lat_deg, lon_deg):
    x, y = page.evaluate("async at => (await import('/camera.js')).camera.toScreen(at)", [lat_deg, lon_deg])
    box = page.locator("canvas").bounding_box()
    return box["x"] + x, box["y"] + y
