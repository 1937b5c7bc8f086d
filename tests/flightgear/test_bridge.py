"""The bridge beside a real FlightGear: OBJECT_AI paging, and commands."""

import shutil
import time

import pytest

from stg_tools.tiles import tile_folder, tile_index
from tests.support.cab_gap import cab_to_door_m
from tests.support.flightgear import FlightGear
from tests.support.paths import fg_root
from tests.support.scene import read_object
from tests.support.telnet import wait_until

SWITCH = "/sim/ai/ai-scenery-objects-enabled"
HERE = (63.9947, -22.6222)  # on the apron, by stand 4
NEAR_MODEL, FAR_MODEL = "Models/Airport/beacon.xml", "Models/Airport/windsock.xml"
JETWAYS = 11
M_PER_DEG = 111_490


@pytest.fixture(scope="module")
def overlay(fgai, tmp_path_factory):
    folder = tmp_path_factory.mktemp("overlay") / "BIKF overlay"
    assert fgai("stg", "adopt", "BIKF", "--out", folder).returncode == 0
    return folder


@pytest.fixture(scope="module")
def own_scenery(tmp_path_factory):
    """A scenery folder that FlightGear uses, and that starts empty."""
    return tmp_path_factory.mktemp("own scenery")


@pytest.fixture(scope="module")
def simulator(display, addon, overlay, own_scenery):
    folders = [f"--fg-scenery={folder}" for folder in (own_scenery, overlay, fg_root() / "Scenery")]
    with FlightGear(
        display, addon, *folders, f"--lat={HERE[0]}", f"--lon={HERE[1]}", "--altitude=190"
    ) as running:
        yield running


@pytest.fixture
def fg(simulator, own_scenery):
    wait_until(lambda: not simulator.telnet.objects(), what="the last bridge's objects to go")
    yield simulator.telnet
    shutil.rmtree(own_scenery / "Objects", ignore_errors=True)
    simulator.telnet.fill("", {SWITCH[1:]: "animated", "sim/speed-up": 1, "sim/freeze/clock": False})
    go_to(simulator.telnet, *HERE)
    assert simulator.nasal_errors() == []


def go_to(fg, lat, lon):
    fg.fill("/position", {"latitude-deg": lat, "longitude-deg": lon, "altitude-ft": 190})


def wait_for_world(fg, count, seconds=30):
    """Until exactly `count` objects are loaded, each with a name and a native node of its own.

    The docking displays are not counted: they come once the airport has been read.
    """

    def whole():
        named = fg.named()
        natives = fg.get_all(*(f"{path}/native" for path in named.values()))
        counted = sum(not name.startswith("Display ") for name in named)
        return (
            counted == count and len(named) == len(fg.objects()) and sorted(natives) == sorted(fg.natives())
        )

    wait_until(whole, seconds, f"{count} objects")
    return fg.named()


def write_tile(scenery, lines, at=HERE):
    index = tile_index(*at)
    folder = scenery / "Objects" / tile_folder(index)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "mast.xml").write_text(
        f"<PropertyList><name>Mast</name><animated-model>{NEAR_MODEL}</animated-model>"
        f"<static-model>{FAR_MODEL}</static-model><range-m>200</range-m><lamp><power>3</power></lamp></PropertyList>"
    )
    (folder / f"{index}.stg").write_text("".join(f"{line}\n" for line in lines))
    return f"{index}.stg"


def mast(lat=HERE[0], lon=HERE[1], heading=30):
    return f"#!OBJECT_AI mast.xml 0 {lon} {lat} 40 {heading}"


def test_the_three_way_switch(fg, simulator, own_scenery, start_bridge):
    stg = write_tile(own_scenery, ["# a comment", mast()])
    start_bridge(simulator)

    def shown():
        node = fg.named().get("Mast")
        lod, path = fg.get_all(f"{node}/lod", f"{node}/path") if node else ("", "")
        return lod, path.rpartition("/")[2]

    node = wait_for_world(fg, JETWAYS + 1)["Mast"]
    assert int(node.partition("[")[2][:-1]) >= 1000
    assert fg.get(f"{node}/source").endswith(f"{stg}:2")
    assert fg.number(f"{node}/orientation/true-heading-deg") == 330
    assert fg.number(fg.get(f"{node}/native") + "/lamp/power") == 3
    assert shown() == ("animated", "beacon.xml")

    go_to(fg, HERE[0] + 215 / M_PER_DEG, HERE[1])
    time.sleep(1)
    assert shown() == ("animated", "beacon.xml")  # hysteresis
    go_to(fg, HERE[0] + 400 / M_PER_DEG, HERE[1])
    wait_until(lambda: shown() == ("static", "windsock.xml"))
    go_to(fg, *HERE)
    wait_until(lambda: shown() == ("animated", "beacon.xml"))
    wait_for_world(fg, JETWAYS + 1)

    fg.set(SWITCH, "static")
    wait_until(lambda: shown() == ("static", "windsock.xml"))
    named = wait_for_world(fg, JETWAYS + 1)
    assert set(fg.get_all(*(f"{path}/lod" for path in named.values()))) == {"static"}
    assert "static" in fg.command('dock "Gate 4"')

    fg.set(SWITCH, "off")
    wait_for_world(fg, 0)
    fg.set(SWITCH, "animated")
    wait_for_world(fg, JETWAYS + 1)
    assert shown() == ("animated", "beacon.xml")


def test_tiles_that_appear_change_or_are_left_behind(fg, simulator, own_scenery, start_bridge):
    bridge = start_bridge(simulator)
    wait_for_world(fg, JETWAYS)
    far = (64.5, -22.6)
    write_tile(own_scenery, ["#!OBJECT_AI nothing.xml 0 -22.6 64.5 0 0", mast(*far)], far)
    bad = ["#!OBJECT_AI mast.xml 0 west 63.99 40 0", f"OBJECT_AI missing.xml 0 {HERE[1]} {HERE[0]} 40 0"]
    stg = write_tile(own_scenery, [*bad, mast()])
    node = wait_for_world(fg, JETWAYS + 1)["Mast"]
    assert fg.number(f"{node}/position/latitude-deg") == HERE[0]

    write_tile(own_scenery, [*bad, mast(HERE[0] + 0.0002)])
    wait_until(lambda: fg.get(fg.named().get("Mast", "") + "/position/latitude-deg") == "63.9949")
    wait_for_world(fg, JETWAYS + 1)
    problems = bridge.said("problem")
    assert len(problems) == 2  # once each, and nothing of the far tile
    assert f"{stg}:1" in problems[0] + problems[1] and f"{stg}:2" in problems[0] + problems[1]

    go_to(fg, *far)
    wait_for_world(fg, 1)
    assert "nothing.xml" in bridge.said("problem")[2]


@pytest.mark.parametrize("link", [pytest.param("udp", marks=pytest.mark.audit), "telnet"])
def test_dock_and_retract_through_the_property_tree(fg, simulator, start_bridge, link):
    options = ["--telnet", f"127.0.0.1:{simulator.telnet_port}"] if link == "telnet" else []
    bridge = start_bridge(simulator, *options)
    gate = wait_for_world(fg, JETWAYS)["Gate 4"]
    assert fg.command('dock "Gate 4"').startswith("error no aircraft")
    assert fg.command("park BIKF 4 name=ICE1").startswith("ok ")
    aircraft = wait_for_world(fg, JETWAYS + 1)["ICE1"]
    rest = read_object(fg, gate)
    assert rest["jetway/state"] == "parked"

    fg.set("/sim/speed-up", 8)
    first, again = fg.command('dock "Gate 4"'), fg.command('dock "Gate 4"')
    assert int(again.removeprefix("ok ")) == int(first.removeprefix("ok ")) + 1  # each line ran exactly once
    fg.wait_for(f"{gate}/jetway/state", "docked", 40)
    assert cab_to_door_m(read_object(fg, gate), read_object(fg, aircraft), fg_root()) < 0.1

    assert fg.command('{"command": "retract", "jetway": "Gate 4"}', "other").startswith("ok ")
    fg.wait_for(f"{gate}/jetway/state", "parked", 40)
    wait_until(lambda: read_object(fg, gate) == rest, 5)
    wait_for_world(fg, JETWAYS + 1)
    assert bridge.said("problem") == []
    assert sum("Connected" in text for text in bridge.said("news")) == 1
    assert bridge.stop() == 0
    wait_for_world(fg, 0, 5)


@pytest.mark.audit
def test_a_taxiing_aircraft_stops_on_pause_and_follows_speed_up(fg, simulator, start_bridge):
    start_bridge(simulator, "-c", "arrive BIKF 4 name=ICE1")
    node = wait_for_world(fg, JETWAYS + 1)["ICE1"]
    paths = ["/sim/time/elapsed-sec", f"{node}/position/longitude-deg", f"{node}/position/latitude-deg"]

    def speed_mps(seconds):
        """From two positions, in simulator time."""
        time.sleep(1.2)
        before = list(map(float, fg.get_all(*paths)))
        time.sleep(seconds)
        dt, east, north = (float(b) - a for a, b in zip(before, fg.get_all(*paths), strict=True))
        return dt, abs(complex(east * 0.4385, north)) * M_PER_DEG / (dt or 1)

    fg.set("/sim/speed-up", 4)
    wait_until(lambda: fg.number(f"{node}/velocities/true-airspeed-kt") > 14.9, 30)
    dt, speed = speed_mps(2)
    assert dt > 6 and speed == pytest.approx(15 * 0.5144, rel=0.05)
    fg.set("/sim/freeze/clock", True)
    assert speed_mps(1) == (0, 0)
    fg.fill("/sim", {"speed-up": 1, "freeze/clock": False})
    dt, speed = speed_mps(2)
    assert dt < 4 and speed == pytest.approx(15 * 0.5144, rel=0.05)


def test_fgai_send_and_text_that_looks_like_code(fg, simulator, start_bridge, fgai):
    start_bridge(simulator)
    wait_for_world(fg, JETWAYS)
    name = 'Þór"); setprop("/test/ran", 1); #,%41|<b>'
    assert fgai("send", "park", "BIKF", f"name={name}", env=simulator.environment).stdout.startswith("ok ")
    node = wait_for_world(fg, JETWAYS + 1)[name]
    assert fg.get(fg.get(f"{node}/native") + "/callsign") == name
    assert fg.get("/test/ran") == ""
    assert name in fg.command("list")
    assert fg.command('remove "' + name.replace('"', '""') + '"') == "ok"
    wait_for_world(fg, JETWAYS)

    refused = fgai("send", "dokc", env=simulator.environment)
    assert refused.returncode == 1 and '"dock"' in refused.stdout
    second = fgai("run", env=simulator.environment)
    assert second.returncode == 1 and "another bridge" in second.stderr
