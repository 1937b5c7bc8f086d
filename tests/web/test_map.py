"""The live map, the board and the search, in a real Chromium."""

import io
import math
import threading
import time
import urllib.request

import pytest
from PIL import Image
from playwright.sync_api import expect

from fgai.behaviours.combat.harm import damage
from fgai.files.resources import EXAMPLES
from fgai.link.installation import Installation, find_installation
from fgai.world.geodesy import LatLon
from tests.support.paths import fg_root
from tests.support.web import field, press, search, served, wait_for_centre

CONVOY = EXAMPLES / "missions" / "convoy.xml"


def is_land(site, kind, zoom, lat_deg, lon_deg):
    x = (lon_deg / 360 + 0.5) * 2**zoom
    y = (0.5 - math.asinh(math.tan(math.radians(lat_deg))) / math.tau) * 2**zoom
    with urllib.request.urlopen(f"{site.url}{kind}/{zoom}/{int(x)}/{int(y)}.png", timeout=120) as reply:
        tile = Image.open(io.BytesIO(reply.read())).convert("RGB")
    _, green, blue = tile.getpixel((int(x % 1 * 256), int(y % 1 * 256)))
    return green > blue


def test_land_and_sea_everywhere(folder):
    land = {"Paris": (48.9, 2.3), "Chukotka": (67, -177), "Antarctica": (-80, 20), "Oahu": (21.5, -158)}
    water = {"Atlantic": (40, -40), "Caspian": (42, 50.5), "Superior": (47.6, -87.5), "Red Sea": (20, 38.5)}
    with served(installation=Installation(None, fg_root())) as site:
        assert {name for name, at in (land | water).items() if is_land(site, "coast", 6, *at)} == set(land)


@pytest.mark.audit
def test_near_by_the_coast_is_that_of_flightgears_terrain(folder):
    with served(installation=find_installation()) as site:
        ground = site.world.ground.oracle
        places = [(64.005, -22.56 + step / 500) for step in range(12)]
        shown = [is_land(site, "terrain", 13, *each) for each in places]
        heights_m = site.call(lambda: [ground(LatLon(*each)) for each in places])
    assert sum(one != (other > 0.1) for one, other in zip(shown, heights_m, strict=True)) <= 1
    assert shown[0] and not shown[-1]


def test_the_board_a_flights_panel_and_the_search(page, site):
    site.command("traffic XMPL movements-per-hour=50 services=false")
    site.skip(420)
    page.goto(site.url + "#board")
    runway = site.call(lambda: site.hub.simulation.traffic.status()["landing-runway"])
    expect(page.locator("#flights")).to_contain_text(f"Landing on {runway}")
    expect(page.locator("#flights .events")).to_contain_text("runway")
    expect(field(page, "Departures")).to_contain_text("on its stand")
    row = field(page, "Arrivals").locator("tr", has_text="on approach").last
    callsign, due = row.get_by_role("button").inner_text(), row.locator("td").first.inner_text()
    flight = site.world.find(callsign)
    assert not site.call(lambda: site.world.pose_of(callsign)).on_ground
    assert due == time.strftime("%H:%M", time.gmtime(flight.visit.arrival.time_s))

    page.keyboard.press("/")
    page.keyboard.type(flight.visit.departure.callsign.lower() + "\n")
    expect(page.locator("#inspector h2")).to_have_text(callsign)
    for words in "Phaseon approach", "ToXMPL", f"Runway{runway}", f"Stand{flight.stand}", f"Due{due} UTC":
        expect(page.locator("#inspector dl")).to_contain_text(words)
    search(page, "xmpl gate 2")
    wait_for_centre(page, site.hub.simulation.airports["XMPL"].stand("2").position, 5)
    search(page, "undefined")
    expect(page.locator("#found")).to_contain_text("No flight, airport or stand matches")

    for width, height in (640, 720), (390, 800):
        page.set_viewport_size({"width": width, "height": height})
        box = page.locator("#chart").bounding_box()
        assert box["width"] == width and box["height"] > 250
        assert page.evaluate("document.documentElement.scrollWidth") == width


def test_a_group_a_wreck_a_suspended_bridge_and_another_world(page, folder):
    with served([CONVOY]) as site:
        site.command("park XMPL")
        site.command("remove Convoy-1")
        site.call(lambda: damage(site.world, site.world.find("Argyll"), 1e9, "test"))
        site.skip(2)
        page.goto(site.url + "#goals")
        page.locator("#objectives").get_by_role("button", name="Convoy", exact=True).click()
        wait_for_centre(page, site.world.pose_of("Convoy-2").position, 1500)
        expect(page.locator("#inspector dl")).to_contain_text("under way")
        shown = page.evaluate("async () => (await import('/inspector.js')).inspector.data")
        assert len(shown["route"]) > 1 and shown["path"]
        expect(page.locator("#roster .wreck")).to_have_text("Argyllwreck")
        plans = page.evaluate("async () => (await import('/world.js')).world.plans")
        assert [each["name"] for each in plans["minefield"] + plans["coast"]] == ["Barrier", "Faxafloi"]
        press(page, "XMPL")

        site.loop.call_soon_threadsafe((resumed := threading.Event()).wait, 60)
        expect(page.locator("#link")).to_have_class("lost")
        resumed.set()
        expect(page.locator("#link")).to_have_text("No simulator")
    with served(port=site.port, installation=Installation(None, fg_root())) as site:
        site.command("create Van VAN waypoint/latitude-deg=10 waypoint/longitude-deg=10")
        wait_for_centre(page, (10, 10), 100)
        expect(page.locator("#inspector h2")).to_have_text("Nothing selected")
        expect(page.locator("#roster button")).to_have_text(["VanVAN"])
        search(page, "london heathrow")
        wait_for_centre(page, (51.47, -0.46), 3000)
