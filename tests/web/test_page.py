"""The page in a real Chromium."""

import json
import re
import shutil

import pytest
from playwright.sync_api import expect

from fgai.files.missions import read_mission
from fgai.files.resources import EXAMPLES
from fgai.jetways.jetway import Jetway
from fgai.jetways.top_view import jetway_line
from fgai.world.geodesy import LatLon, distance_m
from fgai.world.track import Pose
from tests.support.web import field, on_screen, press, served

NAME = """Þór "ð" <img src=x onerror=alert(1)> & 'æ'"""
RED = "rgb(255, 100, 100)"


def test_build_break_mend_save_reopen_and_fly(page, site, folder):
    site.command("park XMPL")
    page.goto(site.url)
    expect(page.get_by_role("button", name="XMPL")).to_be_visible()
    page.get_by_role("link", name="Mission editor").click()
    press(page, "Add group")
    field(page, "Group name").fill(NAME)
    field(page, "Altitude type").select_option("radio")
    expect(field(page, "Altitude ft")).to_have_value("2869")  # from 3,000 ft, over an apron at 40 m
    for place in ((52.58, 0.80), (52.60, 0.74)):
        page.mouse.click(*on_screen(page, *place))
    page.mouse.move(*on_screen(page, 52.60, 0.74))
    page.mouse.down()
    page.mouse.move(*on_screen(page, 52.61, 0.70), steps=3)
    page.mouse.up()
    press(page, "Undo")  # the whole drag
    assert float(field(page, "Latitude").input_value()) == pytest.approx(52.60, abs=0.001)
    press(page, "Redo")
    field(page, "Add an action").select_option("orbit")
    field(page, "stop-when").select_option("after a while")
    field(page, "duration-s").fill("90")
    save = page.get_by_role("button", name="Save")
    expect(save).to_be_enabled()
    expect(field(page, "Time 2")).not_to_be_editable()
    expect(field(page, "Time 2")).to_have_value(re.compile("08:0[1-9]"))

    for lock in ("Speed lock 1", "Speed lock 2", "Time lock 2"):
        field(page, lock).check()
    for lock in ("Time lock 0", "Speed lock 1", "Speed lock 2", "Time lock 2"):
        expect(field(page, lock)).to_have_css("outline-color", RED)
    expect(field(page, "Time lock 1")).not_to_have_css("outline-color", RED)
    expect(save).to_be_disabled()

    page.reload()
    expect(page.locator("#faults")).to_contain_text(f"{NAME}: every speed is locked")
    field(page, "Speed lock 2").uncheck()
    field(page, "Speed lock 1").uncheck()
    field(page, "Time 2").fill("08:01:00")
    expect(field(page, "Speed 2")).to_have_css("color", RED)
    expect(field(page, "Speed 2")).not_to_be_editable()
    expect(save).to_be_disabled()
    assert not folder.exists()

    field(page, "Time 2").fill("08:04:00")
    field(page, "File name").fill("Þór")
    save.click()
    expect(page.locator("#verdict")).to_have_text("Valid and saved")
    (group,) = read_mission(folder / "Þór.xml").group
    last = group.waypoint[2]
    assert group.name == NAME and last.action == (
        {"type": "orbit", "laps": 1, "stop-when": {"duration-s": 90}},
    )
    assert distance_m(last.position, LatLon(52.61, 0.70)) < 100

    press(page, "New")
    expect(field(page, "Group name")).to_have_count(0)
    field(page, "Open").select_option("Þór.xml")
    expect(field(page, "Time 2")).to_have_value("08:04:00")
    press(page, "Preview")
    field(page, "Preview time").fill("240")
    expect(page.locator("#preview output")).to_have_text("08:04:00")
    (shown,) = page.evaluate("async () => (await import('/preview.js')).previewed()")
    assert distance_m(LatLon(*shown["at"]), last.position) < 400
    assert NAME not in site.world.entities

    press(page, "Fly")
    expect(page.locator("#inspector h2")).to_have_text(NAME)
    expect(page.locator(".stack")).to_contain_text("mission running")
    site.skip(240 - int(site.call(lambda: site.world.now_s - site.world.entities[NAME].clock.world_s)))
    assert distance_m(site.call(lambda: site.world.pose_of(NAME)).position, last.position) < 400
    field(page, "Task").fill("wait seconds=500")
    press(page, "Send")
    expect(page.locator(".stack")).to_contain_text("wait running, from user")


def test_dock_a_jetway_from_the_map_and_see_why_an_aircraft_waits(page, site):
    site.command("park XMPL 2")
    site.skip(2)
    page.goto(site.url)
    press(page, "XMPL")
    page.get_by_role("button", name="FGAI1").click()
    press(page, "Zoom in")
    press(page, "Zoom in")
    aircraft = site.world.entities["FGAI1"]
    jetway = next(it for it in site.world.all(Jetway) if it.reach(aircraft.track.poses[-1], aircraft.type))
    assert jetway.state == "parked"
    page.mouse.click(*on_screen(page, *jetway_line(jetway, 0)[0]))
    expect(page.locator("#inspector h2")).to_have_text(jetway.id)
    press(page, "Dock")
    expect(page.locator("#inspector dl")).to_contain_text("docking")
    site.skip(120)
    expect(page.locator("#inspector dl")).to_contain_text("docked")
    expect(page.locator("#inspector dl")).to_contain_text("AircraftFGAI1")

    site.command("task FGAI1 pushback")
    page.get_by_role("button", name="FGAI1").click()
    expect(page.locator("#inspector .notice")).to_contain_text("must retract first")

    site.offline.user = Pose(52.5515, 0.7490, 40.0, 90.0)
    expect(page.get_by_role("button", name="user")).to_be_visible()
    press(page, "XMPL")  # and no longer follow the aircraft
    page.mouse.click(*on_screen(page, 52.5515, 0.7490))
    expect(page.locator("#inspector h2")).to_have_text("user")


def test_an_aircraft_chosen_before_its_airport_has_come_is_shown_from_close_by(page, site):
    site.command("park XMPL 2")
    page.route_web_socket(re.compile(""), withhold_airports)
    page.goto(site.url)
    page.get_by_role("button", name="FGAI1").click()
    expect(page.get_by_role("button", name="XMPL")).to_have_count(0)
    assert page.evaluate("async () => (await import('/map.js')).camera.pixelsPerM") > 0.1


def withhold_airports(socket):
    server = socket.connect_to_server()
    socket.on_message(lambda message: '"airport"' in message or server.send(message))


@pytest.mark.audit
def test_goals_and_a_file_that_keeps_what_the_editor_does_not_edit(page, folder, tmp_path):
    given = tmp_path / "convoy.xml"
    shutil.copy(EXAMPLES / "missions" / "naval-goals.txt", tmp_path)
    text = (EXAMPLES / "missions" / "convoy.xml").read_text()
    text = text.replace("<name>Sweeper<", "<name>Sæ\n&lt;img src=x&gt;<")
    given.write_text(text, encoding="utf-8")
    before = read_mission(given)
    with served([given]) as site:
        site.command("task Argyll wait")
        site.skip(10)
        page.goto(site.url + "#goals")
        objectives = [each for side in site.command("goals") for each in side["objectives"]]
        rows = page.locator("#objectives tbody tr")
        expect(rows).to_have_count(len(objectives))
        assert "Sæ\n<img src=x>" in json.dumps(objectives, ensure_ascii=False).replace("\\n", "\n")
        assert any(each["reason"] for each in objectives)
        for number, each in enumerate(objectives):
            for words in (each["target"], *each["served-by"], each["reason"] or ""):
                expect(rows.nth(number)).to_contain_text(words)

        page.get_by_role("link", name="Mission editor").click()
        field(page, "Open").select_option(label="convoy.xml")
        field(page, "Group").select_option("3")
        field(page, "Mission name").fill("Renamed")
        press(page, "Save")
        expect(page.locator("#verdict")).to_have_text("Valid and saved")
    assert read_mission(given).model_dump() == before.model_dump() | {"name": "Renamed"}
    assert (
        given.read_text(encoding="utf-8") == text.replace(before.name, "Renamed", 1) and not folder.exists()
    )
