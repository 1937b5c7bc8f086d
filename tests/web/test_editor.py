"""Edits that must keep a mission whole, in a real Chromium."""

import json

import pytest
from playwright.sync_api import expect

from fgai.link.installation import Installation
from tests.support.home import write
from tests.support.paths import fg_root
from tests.support.web import field, on_screen, press, served, wait_for_centre

DRAFT = "async () => (await import('/draft.js')).draft.mission"


def point(north_deg, **more):
    return {"latitude-deg": 52.6 + north_deg, "longitude-deg": 0.7, "altitude-ft": 3000, **more}


def test_names_and_numbers_follow_their_edits_and_conditions_have_a_form(page, folder):
    loop = {"type": "switch-waypoint", "number": 1}
    lead = {
        "name": "Lead",
        "type": "C172",
        "units": 2,
        "waypoint": [point(0), point(0.03), point(0.06, action=loop)],
    }
    follow = {"type": "follow", "target": "lead-2", "stop-when": {"within-m": 10, "of": "Lead"}}
    wing = {"name": "Group", "type": "C172", "waypoint": [point(-0.02, action=follow)]}
    write(folder, {"two.json": json.dumps({"group": [lead, wing]})})
    write(folder, {"other.xml": "<PropertyList><name>No mission</name></PropertyList>"})
    with served() as site:
        page.goto(site.url + "#editor")
        expect(field(page, "Open").locator("option")).to_have_text(["Open…", "two.json"])
        field(page, "Open").select_option("two.json")
        field(page, "Group name").clear()
        field(page, "Group name").press_sequentially("Group 1")  # by way of the other's name
        field(page, "Name 1").fill("Turn")
        field(page, "Name 1").press("Control+z")
        expect(field(page, "Name 1")).to_have_value("")
        expect(field(page, "Group name")).to_have_value("Group 1")
        press(page, "Delete waypoint")
        expect(page.locator("#faults")).to_contain_text("number is missing")
        press(page, "Undo")

        field(page, "Group").select_option("1")
        expect(field(page, "target")).to_have_value("Group 1-2")
        expect(field(page, "of")).to_have_value("Group 1")
        field(page, "within-m").fill("near")
        expect(page.locator("#faults")).to_contain_text("it should be a number, such as 12.5")
        field(page, "within-m").fill("500")
        field(page, "Add a task").select_option("whenever")
        field(page, "when").select_option("a flag")
        field(page, "flag").fill("go")
        field(page, "task").select_option("orbit")
        expect(page.locator("#verdict")).to_have_text("Valid, not saved")
        assert page.evaluate(DRAFT)["group"][1]["task"] == [
            {"type": "whenever", "when": [{"flag": "go"}], "task": {"type": "orbit", "laps": 1}}
        ]
    expect(page.locator("#verdict")).to_have_text("Not checked. The draft is kept.")


@pytest.mark.audit
def test_a_route_from_nothing_goes_where_its_airports_are(page, folder):
    with served(installation=Installation(None, fg_root())) as site:
        page.goto(site.url + "#editor")
        expect(page.locator("#link")).to_have_text("No simulator")
        press(page, "Add group")
        assert "latitude-deg" not in page.evaluate(DRAFT)["group"][0]["waypoint"][0]
        field(page, "Airport").fill("xmpl")
        wait_for_centre(page, (52.55, 0.75), 3000)
        page.evaluate("async () => (await import('/map.js')).camera.fit([[52.41, 0.56]], 20000)")
        page.mouse.click(*on_screen(page, 52.41, 0.56))
        field(page, "Waypoint type").select_option("landing")
        expect(field(page, "Airport")).to_have_value("EGUL")
