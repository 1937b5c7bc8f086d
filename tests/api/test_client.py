"""The Python client, over the real command port, on a world with no simulator."""

import asyncio
import json
import re
import socket
import subprocess
import sys
import threading
from functools import partial
from types import SimpleNamespace

import pytest
from pyproj import Geod

import fgai
from fgai.api.client import CommandError, NoBridge, TaskError, events
from fgai.bridge import scripts
from fgai.bridge.hub import Hub
from fgai.bridge.offline import Offline
from fgai.bridge.reporter import Silent
from fgai.bridge.simulator.exchange import Exchange
from fgai.commands.registry import Reply
from fgai.files.catalogue import TASK_ENTRY_POINTS
from fgai.files.resources import EXAMPLES
from fgai.link import control
from fgai.link.installation import Installation
from fgai.sim.overview import Overview
from fgai.world.track import Pose
from tests.support.paths import REPO
from tests.support.ports import unused_port
from tests.support.telnet import wait_until

ODD = "Þór's \"<b>\" & 'x'=$(ls) \\"
USER = Pose(10.0, 20.0, 0.0, 90.0)


def hill_m(point):
    return 100 + 1e4 * abs(point.lon_deg - 20.001)


class Served(threading.Thread):
    def __init__(self):
        super().__init__(daemon=True)
        self.offline = Offline(Installation(None, None), [EXAMPLES / "scenery"], Silent(), user=USER)
        self.hub, self.world = Hub(self.offline.playing, Silent()), self.offline.simulation.world
        self.world.ground.oracle = hill_m
        self.port, self.steps, self.running = unused_port(), 0, True
        self.start()
        wait_until(lambda: self.steps, 60)

    def run(self):
        async def serve():
            async with control.serve(self.port, self.hub.answer, partial(scripts.attend, self.hub)):
                while self.running:
                    self.hub.stepped(self.offline.step(1))
                    self.steps += 1
                    await asyncio.sleep(0.005)

        asyncio.run(serve())


@pytest.fixture
def bridge(monkeypatch):
    monkeypatch.setattr("fgai.api.client.channel.CLOSING_S", 60)
    served = Served()
    yield served
    served.running = False
    served.join()


@pytest.fixture
def sim(bridge):
    with fgai.connect(bridge.port) as client:
        yield client


def test_an_object_appears_ahead_and_follows_the_ground(bridge, sim):
    thing = sim.spawn("box.ac", name=ODD)
    entity = bridge.world.entities[ODD]
    assert thing.move(forward_m=170, heading_deg=10, seconds=20).wait(60)["state"] == "done"
    first, *_, last = poses = entity.track.poses
    for pose, away_m in ((first, 30), (last, 200)):
        course, _, distance = Geod(ellps="WGS84").inv(20, 10, pose.lon_deg, pose.lat_deg)
        assert (course, distance) == pytest.approx((90, away_m), abs=0.01)
    assert [pose.alt_m for pose in poses] == pytest.approx([hill_m(pose) for pose in poses], abs=0.02)
    assert (last.heading_deg, entity.track.end_s - entity.track.times_s[0]) == pytest.approx((10, 20))
    thing.move(altitude_ft=1000, seconds=0).wait(60)
    thing.set("lamp", True)
    assert (entity.track.poses[-1].alt_m, entity.properties["lamp"]) == (pytest.approx(304.8), True)


def test_errors_are_exceptions(bridge, sim):
    thing = sim.spawn("box.ac")
    for call, says in [
        (lambda: sim.command("spwan"), 'Did you mean "spawn"'),
        (lambda: sim.command("spawn", "a.ac", foward_m=1), 'Did you mean "forward-m"'),
        (lambda: sim.spawn("a.ac", name="a\nremove object"), "no line break"),
        (lambda: sim.spawn("a.ac", latitude_deg=3), "both"),
        (lambda: sim.spawn("a.ac", kind="boat"), "static"),
        (lambda: thing.move(seconds=float("nan")), "seconds"),
        (lambda: thing.set("path", "b.ac"), "not an animation property"),
        (lambda: sim.set("/a", float("inf")), "finite"),
        (lambda: sim.set("/a", "x" * 1001), "at most 1,000"),
        (lambda: sim.get("a b"), "property path"),
        (lambda: sim.get("/a"), "no FlightGear"),
        (lambda: sim.send("x" * 200_000), "at most"),
    ]:
        with pytest.raises(CommandError, match=says):
            call()
    assert list(bridge.world.entities) == ["object"]
    slow = thing.move(up_m=1, seconds=1e6)
    with pytest.raises(TimeoutError):
        slow.wait(0.01)
    slower = thing.move(up_m=1, seconds=1e6)
    with pytest.raises(TaskError, match="took its place") as caught:
        slow.wait(60)
    assert caught.value.state == "stopped"
    bridge.running = False
    with pytest.raises(NoBridge):
        slower.wait(60)
    bridge.join()
    with pytest.raises(NoBridge, match="fgai run"):
        fgai.connect(bridge.port)


def test_async_use(bridge):
    async def script():
        async with fgai.connect(bridge.port) as sim:
            ends = sim.events("task-complete", name="b", timeout_s=60)
            a, b = await asyncio.gather(sim.spawn("x.ac", name="a"), sim.spawn("x.ac", name="b"))
            tasks = [await a.move(right_m=5), await b.animate("door", 1, 30)]
            reports = await asyncio.gather(*tasks)
        return [report["id"] for report in reports], [event.details["task"] async for event in ends]

    assert asyncio.run(script()) == (["a", "b"], ["place", "animate"])
    assert not bridge.world.entities


def test_an_event_that_would_never_come_is_refused(sim, monkeypatch):
    monkeypatch.setattr("importlib.metadata.entry_points", lambda: SimpleNamespace(groups=groups))
    groups = {"console_scripts"}
    for kind, says in (("dockd", 'Did you mean "docked"'), ("zzz", "These exist: activated")):
        with pytest.raises(CommandError, match=says):
            sim.events("landed", kind)
    groups.add(TASK_ENTRY_POINTS)
    sim.events("zzz").close()
    with pytest.raises(CommandError, match='Did you mean "docked"'):
        sim.events("dockd")


def test_the_client_knows_the_events_that_the_world_emits_and_the_manual_lists():
    source = "".join(file.read_text("utf-8") for file in (REPO / "fgai").rglob("*.py"))
    assert {"docked"} < set(re.findall(r'emit\(\s*[\w.]+,\s*"([\w-]+)"', source)) <= events.KINDS
    manual = (REPO / "docs/reference/events.md").read_text("utf-8")
    assert [kind for kind in events.KINDS if f"`{kind}`" not in manual] == []


def test_a_killed_script_leaves_only_what_it_kept(bridge, sim):
    mine = sim.spawn("x.ac", name="box")
    source = f"""import fgai, sys
sim = fgai.connect({bridge.port})
sim.task("box", "wait", 1e6)
sim.spawn("x.ac", name="box"), sim.spawn("x.ac", name="kept").keep(), sim.command("park", "XMPL")
print(sorted({{"numpy", "pydantic", "typer"}} & set(sys.modules)), flush=True)
input()"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", source], cwd=REPO, **pipes) as script:
        assert script.stdout.readline() == "[]\n"
        assert {"box #2", "FGAI1"} < set(bridge.world.entities)
        script.kill()
    wait_until(lambda: not {"box #2", "FGAI1"} & set(bridge.world.entities), 60)
    assert {mine.name, "kept"} <= set(bridge.world.entities)


def test_a_client_that_floods_and_never_reads_is_dropped(bridge, sim, monkeypatch):
    monkeypatch.setattr(control, "UNREAD_BYTES", 10_000)
    with socket.create_connection(("127.0.0.1", bridge.port), 60) as stalled:
        stalled.sendall(b'{"tag": 0, "line": "spawn x.ac"}\n')
        wait_until(lambda: bridge.world.entities, 60)
        with pytest.raises(ConnectionError):
            while True:
                stalled.sendall(b'{"line": "help"}\n' * 1000)
    wait_until(lambda: sim.command("list") == [], 60)


def test_commands_get_only_their_share_of_the_time(bridge, monkeypatch):
    clock = [0.0]

    async def sleep(seconds):
        clock[0] += seconds

    def slow():
        clock[0] += 0.01
        return Reply(True)

    async def flood():
        for _ in range(1000):
            await bridge.hub.in_turn(slow)

    bridge.running = False
    bridge.join()
    monkeypatch.setattr("fgai.bridge.hub.time", SimpleNamespace(perf_counter=lambda: clock[0]))
    monkeypatch.setattr("fgai.bridge.hub.asyncio", SimpleNamespace(sleep=sleep))
    asyncio.run(flood())
    assert clock[0] == pytest.approx(40, abs=1)


def test_one_client_too_many_is_told_so(bridge, sim, monkeypatch):
    sim.command("list")
    monkeypatch.setattr(control, "MAX_CLIENTS", 1)
    assert "clients already" in control.send(bridge.port, "list")["text"]
    with fgai.connect(bridge.port) as late, pytest.raises(NoBridge, match="clients already"):
        late.command("list")


def test_what_a_plain_line_makes_stays(bridge):
    answer = control.send(bridge.port, json.dumps({"command": "spawn", "args": ["x.ac", ODD]}), wait=True)
    assert answer["data"]["state"] == "done"
    assert [row["id"] for row in control.send(bridge.port, "list")["data"]] == [ODD]


def test_the_tree_gets_only_what_has_changed(bridge, sim):
    sent = []
    thing, overview = sim.spawn("x.ac", name="a;b"), Overview(bridge.hub.simulation)
    task = thing.move(up_m=1, seconds=1e6)
    exchange = Exchange(sent.append, str)
    for _ in range(2):
        exchange.show(overview.rows())
    thing.remove()
    exchange.show(overview.rows())
    node = f"tasks/task[{task.id}]"
    assert sent == [f"show,{node},entity,sa%3Bb,type,smove,issuer,suser,state,srunning", f"hide,{node}"]


def test_a_silent_simulator_gives_errors_and_a_bounded_queue(bridge, sim, monkeypatch):
    monkeypatch.setattr("fgai.bridge.hub.ANSWER_S", 0.01)
    monkeypatch.setattr("fgai.bridge.simulator.exchange.MAX_UNANSWERED", 1)
    bridge.world.properties.simulator = Exchange(lambda message: None, str)
    assert "has not answered" in control.send(bridge.port, "get /a")["text"]
    with pytest.raises(CommandError, match="yet to answer"):
        sim.set("/a", 1)


def test_a_scripts_slips_are_explained(sim, caplog):
    thing = sim.spawn("box.ac")
    with pytest.raises(TypeError, match=r"Give its \.name"):
        sim.task(thing, "wait")
    move = thing.move(right_m=1, seconds=1e6)
    with pytest.raises(TimeoutError, match=f"task {move.id} has not ended"):
        move.wait(0.01)
    assert repr(move) == f"<Task {move.id} of 'object', not ended>"
    with pytest.raises(fgai.CommandError, match='Did you mean "task-complete"'):
        sim.events("task_complete")
    sim.task("object", "wait", **{"stop-when/of": "objetc", "stop-when/within-m": 1})
    assert 'Did you mean "object"' in caplog.text
