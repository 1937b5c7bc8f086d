"""Scripts beside a real FlightGear: the examples, the client, floods, and tasks in the property tree."""

import json
import socket
import subprocess
import sys

import pytest
from pyproj import Geod

from fgai import connect
from fgai.api.client import CommandError, TaskError
from tests.support.ai_objects import BOARD
from tests.support.bridge import BridgeProcess
from tests.support.flightgear import FlightGear
from tests.support.mosquitto import Mosquitto
from tests.support.paths import REPO
from tests.support.scene import POSE
from tests.support.telnet import wait_until

SCRIPTS = REPO / "examples" / "scripts"
NAME = 'Þór\'s "sock" <1>'
MODEL = "Models/Airport/windsock.xml"
LAT, LON, HEADING = 63.9947, -22.6222, 70


@pytest.fixture(scope="module")
def broker(tmp_path_factory):
    with Mosquitto(tmp_path_factory.mktemp("broker")) as running:
        yield running


@pytest.fixture(scope="module")
def simulator(display, addon, fgai_program, broker, tmp_path_factory):
    place = f"--lat={LAT}", f"--lon={LON}", f"--heading={HEADING}", "--altitude=200"
    simulator = FlightGear(display, addon, *place)
    command = [fgai_program, "run", "--json", "--mqtt", broker.url, REPO / "examples/missions/four-ship.xml"]
    bridge = BridgeProcess(command, simulator.environment, tmp_path_factory.mktemp("bridge") / "said.jsonl")
    try:
        with simulator:
            bridge.wait_until_connected()
            yield simulator
            assert simulator.nasal_errors() == []
    finally:
        bridge.stop()


@pytest.fixture
def sim(simulator):
    with connect(simulator.command_port) as client:
        yield client


def is_at(fg, name, forward_m, right_m):
    """By the node that FlightGear draws, and by its own terrain."""
    node = fg.named().get(name)
    if not node or fg.get(f"{node}/state") != "loaded":
        return False
    lat, lon, altitude_ft = map(float, fg.read(fg.get(f"{node}/native"), *POSE[:3]).values())
    geod = Geod(ellps="WGS84")
    wanted = geod.fwd(*geod.fwd(LON, LAT, HEADING, forward_m)[:2], HEADING + 90, right_m)[:2]
    ground_m = float(fg.nasal(f"return geodinfo({lat}, {lon})[0];"))
    return geod.inv(lon, lat, *wanted)[2] < 0.1 and abs(altitude_ft * 0.3048 - ground_m) < 0.1


@pytest.mark.parametrize("file", sorted(path.name for path in SCRIPTS.glob("*.*")))
def test_each_example_does_the_job(simulator, sim, broker, file):
    fg, script = simulator.telnet, SCRIPTS / file
    if script.suffix == ".txt":
        with socket.create_connection(("127.0.0.1", simulator.telnet_port)) as plain:
            plain.sendall(script.read_bytes().replace(b"\n", b"\r\n"))
            wait_until(lambda: fg.get("/fgai/replies/second") == "ok")
    elif script.suffix == ".nas":
        fg.nasal(script.read_text("utf-8") + '\nreturn "";')
    elif script.suffix == ".sh":
        subprocess.run(["sh", script, "-h", "127.0.0.1", "-p", str(broker.port)], check=True)
    else:
        command = [sys.executable, "-m", f"examples.scripts.{script.stem}", str(simulator.telnet_port)]
        subprocess.run(command, env=simulator.environment, cwd=REPO, check=True, timeout=60)
    try:
        wait_until(lambda: is_at(fg, NAME, 30, 10), what="the windsock")
    finally:
        sim.command("remove", NAME)
    wait_until(lambda: NAME not in fg.named())


def test_a_script_s_own_model_moves_and_goes_with_it(simulator, tmp_path, monkeypatch):
    fg = simulator.telnet
    (tmp_path / "my börd.ac").write_text(BOARD)
    monkeypatch.chdir(tmp_path)
    with connect(simulator.command_port) as one, connect(simulator.command_port) as two:
        with pytest.raises(TaskError, match="finds no model"):
            one.spawn("missing.ac")
        first, second = one.spawn("my börd.ac", name="Board"), two.spawn(MODEL, name="Board", forward_m=50)
        first.animate("arm-deg", 40, 0.5).wait(20)
        wait_until(lambda: is_at(fg, first.name, 30, 0) and is_at(fg, second.name, 50, 0))
        wait_until(lambda: fg.number(f"{fg.named()[first.name]}/arm-deg") == 40)
    wait_until(lambda: not {first.name, second.name} & set(fg.named()))


def test_properties_keep_their_values_and_types(simulator, sim):
    odd = f'{NAME}\r\nset /test/ran 1\n"); setprop("/test/ran", 1); #%2C,;|'
    values = {f"/test/many[{index}]": index / 4 for index in range(1, 1000)}
    values |= {"/test/odd": odd, "/test/digits": "007", "/test/no": False, "/test/empty": ""}
    values |= {f"/test/long[{index}]": "þ" * 500 for index in range(1, 6)}
    sim.set_all(values)
    fg = simulator.telnet
    assert fg.get_all("/test/many[999]", "/test/no", "/test/ran") == ["249.75", "false", ""]
    assert sim.get_all([*values, "/test/none"]) == values | {"/test/none": None}
    assert sim.get("/test/no") is False
    fg.nasal('props.getNode("/test/no").setAttribute("writable", 0); return "";')
    with pytest.raises(CommandError, match="does not let /test/no be set"):
        sim.set("/test/no", True)
    assert fg.command("get /test/many[2]") == "ok 0.5"


def test_groups_and_tasks_are_in_the_property_tree(simulator, sim):
    fg = simulator.telnet
    fg.wait_for("/fgai/groups/group/state", "running")
    group = fg.read("/fgai/groups/group", "name", "unit[3]", "task-id")
    assert group["unit[3]"] == sim.command("show", group["name"])["members"][3]
    assert fg.get(f"/fgai/tasks/task[{group['task-id']}]/entity") == group["name"]
    thing = sim.spawn(MODEL, name=NAME)
    node = f"/fgai/tasks/task[{thing.move(up_m=5, seconds=1000).id}]"
    fg.wait_for(f"{node}/state", "running")
    assert fg.read(node, "entity", "type") == {"entity": NAME, "type": "move"}
    sim.command("stop", NAME)
    fg.wait_for(f"{node}/state", "stopped")
    thing.remove()
    sim.command("remove", group["name"])
    wait_until(lambda: not any(fg.get_all(f"{node}/state", "/fgai/groups/group/name")))


def test_the_tree_refuses_a_line_break_in_a_name_and_a_flood(simulator):
    fg = simulator.telnet
    line = json.dumps({"command": "spawn", "model": MODEL, "name": "a\nremove b"})
    assert "no line break" in fg.command(line)
    fg.nasal(
        'for (var i = 0; i < 1000; i += 1) setprop("/fgai/commands/flood[" ~ i ~ "]", "where"); return "";'
    )
    assert fg.get("/fgai/replies/flood[999]").startswith("error too many commands")
    wait_until(lambda: fg.get("/fgai/replies/flood[100]").startswith("ok"))
    wait_until(lambda: fg.command("where").startswith("ok"))
