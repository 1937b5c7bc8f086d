"""The page beside the real FlightGear."""

import pytest
from playwright.sync_api import expect

from fgai.authoring.adopt import adopt
from fgai.world.geodesy import LatLon, distance_m
from tests.flightgear import test_pilot
from tests.flightgear.test_apron import BRAKE, NOTICE, simulator_at
from tests.flightgear.test_missions import pose
from tests.support.paths import fg_root
from tests.support.ports import unused_port
from tests.support.telnet import wait_until
from tests.support.web import chromium, field, new_page, on_screen, press, search, wait_for_centre

USER = "async () => (await import('/world.js')).world.entities.get('user').at"
PREVIEWED = "async () => (await import('/preview.js')).previewed()[0].at"


@pytest.mark.audit
@pytest.mark.timeout(900)
def test_the_user_docks_is_pushed_back_and_flies_what_was_previewed(display, addon, start_bridge, tmp_path):
    port, stock = unused_port(), fg_root() / "Scenery"
    scenery = (
        f"--fg-scenery={each}" for each in (adopt("BIKF", tmp_path / "own", [stock], fg_root()).out, stock)
    )
    with (
        simulator_at(display, addon, "airliner", 6, *scenery) as simulator,
        chromium() as browser,
        new_page(browser) as page,
    ):
        fg, bridge = (
            simulator.telnet,
            start_bridge(simulator, "--web", "--web-port", port).wait_until_connected(),
        )
        page.goto(f"http://127.0.0.1:{port}/", wait_until="domcontentloaded")
        expect(page.locator("#link")).to_contain_text("FlightGear is connected")
        page.get_by_role("button", name="user").click()
        fg.set("/sim/speed-up", 6)
        expect(page.locator("#roster")).to_contain_text("Gate 6")
        wait_until(lambda: test_pilot.stop_ahead_m(fg))
        test_pilot.press(fg, "Put me at the stop")
        wait_until(lambda: (metres := test_pilot.stop_ahead_m(fg)) is not None and abs(metres) < 3, 60)
        press(page, "Dock my jetway")
        expect(page.locator("#roster")).to_contain_text("docked", timeout=120_000)

        def user():
            return LatLon(*page.evaluate(USER))

        stood = user()
        press(page, "Straight")
        wait_until(lambda: "Release" in fg.get(NOTICE), 120, "the tug")
        fg.set(BRAKE, 0)
        wait_until(lambda: "has ended" in fg.get(NOTICE), 120, "the pushback's end")
        fg.set(BRAKE, 1)
        origin = LatLon(fg.number("/position/latitude-deg"), fg.number("/position/longitude-deg"))
        wait_until(lambda: distance_m(user(), origin) < 25)  # the origin is at its nose
        assert distance_m(user(), stood) > 10

        fg.set("/sim/speed-up", 1)
        page.get_by_role("link", name="Mission editor").click()
        search(page, "BIKF")
        wait_for_centre(page, (63.985, -22.605), 1500)
        press(page, "Zoom out")
        press(page, "Add group")
        page.mouse.click(*on_screen(page, 63.975, -22.57))
        expect(field(page, "Name 1")).to_be_visible()
        field(page, "Altitude type").select_option("radio")
        expect(field(page, "Altitude ft")).not_to_have_value("3000")
        press(page, "Preview")
        field(page, "Preview time").fill("30")
        previewed = LatLon(*page.evaluate(PREVIEWED))
        press(page, "Fly")
        native = wait_until(lambda: (node := fg.named().get("Group 1")) and fg.get(f"{node}/native"), 60)
        wait_until(
            lambda: distance_m(LatLon(*pose(fg, native)[1:3]), previewed) < 40, 90, "the place previewed"
        )
        assert simulator.nasal_errors() == [] and bridge.said("problem") == []
