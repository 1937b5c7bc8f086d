"""The web page, served on a world of the example airport in a thread of its own, and Chromium to show it."""

import asyncio
import re
import shutil
import threading
from contextlib import contextmanager, suppress

from playwright.sync_api import expect, sync_playwright

from fgai.api.web import front_end
from fgai.bridge.hub import Hub
from fgai.bridge.offline import Offline
from fgai.bridge.real_time import keep_stepping
from fgai.bridge.reporter import Silent
from fgai.files.resources import EXAMPLES
from fgai.link.installation import Installation
from fgai.world.geodesy import LatLon, distance_m
from tests.support.paths import missing
from tests.support.ports import unused_port
from tests.support.telnet import wait_until

CENTRE = "async () => (await import('/map.js')).camera.centre"


class Site:
    def __init__(self, missions, installation=None, scenery=(), port=None):
        installation, scenery = (
            installation or Installation(None, None),
            scenery or [EXAMPLES / "scenery"],
        )
        self.offline = Offline(installation, scenery, Silent(), missions=missions)
        self.world, self.hub = self.offline.simulation.world, Hub(self.offline.playing, Silent())
        self.port = port or unused_port()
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
def served(missions=(), **options):
    site, ready = Site(missions, **options), threading.Event()

    async def serve():
        site.loop, site.task = asyncio.get_running_loop(), asyncio.current_task()
        async with front_end(site.port, missions)(site.hub):
            ready.set()
            with suppress(asyncio.CancelledError):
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
    x, y = page.evaluate("async at => (await import('/map.js')).camera.toScreen(at)", [lat_deg, lon_deg])
    box = page.locator("#chart").bounding_box()
    return box["x"] + x, box["y"] + y


@contextmanager
def new_page(browser):
    """It may have no fault, take no name for markup, and ask nothing of another host."""
    page, faults = browser.new_page(viewport={"width": 1280, "height": 720}), []
    page.set_default_timeout(120_000)
    expect.set_options(timeout=60_000)
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda line: "Content Security" in line.text and faults.append(line.text))
    page.route(re.compile("^https:"), lambda route: (faults.append(route.request.url), route.abort()))
    yield page
    assert page.locator("img:not(.leaflet-tile)").count() == 1  # the logo
    page.close()
    assert not faults


def field(page, label):
    return page.get_by_label(label, exact=True)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def search(page, text):
    field(page, "Search").fill(text)
    field(page, "Search").press("Enter")


def wait_for_centre(page, place, within_m):
    def is_there():
        return distance_m(LatLon(*page.evaluate(CENTRE)), LatLon(*place)) < within_m

    wait_until(is_there, 60, f"the map at {place}")
