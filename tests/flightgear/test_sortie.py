"""The sortie example, and what a mission's newer actions need of the real FlightGear."""

import json
import time

import pytest

from tests.flightgear.test_missions import metres, natives, pose
from tests.support.flightgear import FlightGear
from tests.support.telnet import wait_until

SHORE = {"latitude-deg": 64.005, "longitude-deg": -22.56}


@pytest.fixture(scope="module")
def simulator(display, addon):
    with FlightGear(display, addon, "--lat=64.005", "--lon=-22.55", "--altitude=600") as running:
        yield running
        assert running.nasal_errors() == []


def test_a_script_loads_a_mission_that_speaks_stops_at_the_sea_and_keeps_off_the_settings(
    simulator, start_bridge, tmp_path
):
    fg, bridge = simulator.telnet, start_bridge(simulator).wait_until_connected()
    fg.nasal('props.getNode("/test/saved", 1).setAttribute("userarchive", 1); return "";')
    fg.nasal('aircraft.data.add("/test/own"); return "";')
    fg.set("/instrumentation/comm/frequencies/selected-mhz", 127.5)
    actions = [
        {"type": "set-property", "property": f"/test/{each}", "value": "x"}
        for each in ("saved", "own/a", "free")
    ]
    actions += [
        {"type": "wait", "seconds": 2},
        {"type": "set-frequency", "mhz": 127.5},
        {"type": "say", "text": "Going to the beach"},
    ]
    route = [SHORE | {"action": actions}, SHORE | {"longitude-deg": -22.535}]
    (tmp_path / "beach.json").write_text(
        json.dumps({"group": {"name": "Car", "type": "CAR", "waypoint": route}})
    )
    assert fg.command(json.dumps({"command": "load", "file": str(tmp_path / "beach.json")})) == "ok beach"
    fg.wait_for("/sim/messages/ai-plane", "Going to the beach", 90)
    assert fg.get_all("/test/saved", "/test/own/a", "/test/free") == ["", "", "x"]
    assert len([each for each in bridge.said("problem") if "--trust-missions" in each]) == 2
    (native,) = natives(fg, ["Car"])
    fg.set("/sim/speed-up", 6)
    wait_until(lambda: "mission" not in fg.command("list"), 60)
    fg.set("/sim/speed-up", 1)
    _, lat_deg, lon_deg, *_ = pose(fg, native)
    assert fg.nasal(f"return geodinfo({lat_deg}, {lon_deg + 0.0002})[1].solid;") == "1"
    assert metres((lat_deg, lon_deg), tuple(SHORE.values())) > 200 and lon_deg < -22.54
    assert fg.command("unload beach") == "ok 1 removed"
    wait_until(lambda: not fg.objects())


@pytest.mark.audit
@pytest.mark.timeout(900)
def test_the_sortie_goes_from_stands_by_a_tanker_and_a_target_to_stands(simulator, addon, start_bridge):
    fg, bridge = simulator.telnet, start_bridge(simulator, addon.parent / "examples/missions/sortie.xml")
    hog, _, tanker = natives(fg, ["Hog-1", "Hog-2", "Shell"])
    fg.set("/sim/speed-up", 8)
    wait_until(lambda: bridge.events("refuel-started"), 300)
    fg.set("/sim/speed-up", 1)
    time.sleep(3)
    assert 30 < metres(pose(fg, hog)[1:3], pose(fg, tanker)[1:3]) < 80
    fg.set("/sim/speed-up", 8)
    wait_until(lambda: {"Hog-1", "Hog-2"} <= {each["id"] for each in bridge.events("on-stand")}, 400)
    assert len(bridge.events("refuel-ended")) == 2 and len(bridge.events("destroyed")) == 3
    assert metres(pose(fg, hog)[1:3], (64.13, -21.94)) < 1500 and bridge.said("problem") == []
