"""What the server refuses, and the demo that starts it."""

import asyncio
import http.client
import json
import os
import signal
import socket
import subprocess
import sys

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

import fgai
from fgai.api.web import clients, front_end, scene
from fgai.world.errors import FgaiError
from tests.support.ports import unused_port
from tests.support.telnet import wait_until

PLACE = {"latitude-deg": 52.6, "longitude-deg": 0.7}
MISSION = {"group": [{"name": "Van", "type": "VAN", "waypoint": [PLACE]}]}


def get(port, path="/", **headers):
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
    connection.request("GET", path, headers=headers)
    response = connection.getresponse()
    response.read()
    connection.close()
    return response


def talk(port, **options):
    return connect(f"ws://127.0.0.1:{port}/socket", open_timeout=60, **options)


def ask(link, op, **parts):
    link.send("1 " + json.dumps({"op": op, **parts}))
    return next(message for message in map(json.loads, link) if "reply" in message)


def test_only_its_own_page_is_served(site):
    own = get(site.port)
    assert own.status == 200 and "default-src 'none'" in own.headers["Content-Security-Policy"]
    assert get(site.port, Host=f"example.org:{site.port}").status == 403
    assert get(site.port, "/../server.py").status == 404
    for origin in ("http://example.org", "null", "http://127.0.0.1:1"):
        assert get(site.port, Origin=origin).status == 403
        with pytest.raises(InvalidStatus, match="403"):
            talk(site.port, origin=origin)


def test_what_is_not_http_is_refused_with_no_traceback(site, caplog):
    with socket.create_connection(("127.0.0.1", site.port), 60) as connection:
        connection.sendall(b"rubbish\r\n\r\n")
        with connection.makefile("rb") as stream:
            assert b" 400 " in stream.readline()
    assert not [record for record in caplog.records if record.exc_info]


def test_a_taken_port_is_told_with_its_cure(site):
    async def again():
        async with front_end(site.port, [])(site.hub):
            pass

    with pytest.raises(FgaiError, match="--web-port"):
        asyncio.run_coroutine_threadsafe(again(), site.loop).result(30)


def test_files_stay_in_the_folder_and_are_not_replaced_unseen(site, folder):
    outside = folder.with_name("outside.json")
    outside.write_text(json.dumps(MISSION))
    folder.mkdir()
    (folder / "link.json").symlink_to(outside)
    with talk(site.port) as link:
        for name in ("../outside.json", "..\\outside.json", str(outside), "link.json", "a.txt", "NUL.xml"):
            assert "is not a file of" in ask(link, "open", file=name)["error"]
            assert "is not a file of" in ask(link, "save", mission=MISSION, **{"as": name})["error"]
        invalid = {"group": [MISSION["group"][0] | {"type": "nothing"}]}
        assert "not saved" in ask(link, "save", mission=invalid, **{"as": "a.json"})["error"]
        assert "no type" in ask(link, "fly", mission=invalid)["error"]
        assert ask(link, "missions")["data"]["files"] == []

        stamp = ask(link, "save", mission=MISSION, **{"as": "a.json"})["data"]["stamp"]
        assert json.loads((folder / "a.json").read_text())["group"][0]["name"] == "Van"
        (folder / "a.json").write_text("edited elsewhere")
        assert not ask(link, "save", mission=MISSION, stamp=stamp, **{"as": "a.json"})["data"]["saved"]
        assert (folder / "a.json").read_text() == "edited elsewhere"


def test_flying_again_doubles_nothing(site):
    mission = MISSION | {"minefield": [{"name": "Mines", "latitude-deg": 50, "longitude-deg": -30}]}
    with talk(site.port) as link:
        for _ in range(2):
            assert ask(link, "fly", mission=mission)["data"]["launched"] == ["Van"]
    assert sorted(row["id"] for row in site.command("list") if row["type"] != "jetway") == ["Mines", "Van"]


def test_a_flood_is_dropped_and_the_next_client_is_served(site):
    with talk(site.port, max_queue=None) as link, pytest.raises(ConnectionClosed):
        assert "could not be handled" in ask(link, "nothing")["error"]
        for number in range(20_000):
            link.send(f'{number} {{"op": "command", "line": "list"}}')
        while True:
            link.recv(30)
    with talk(site.port) as link:  # once the flood is paid for
        assert wait_until(lambda: ask(link, "command", line="list").get("data"), 60)["ok"]


def test_a_message_that_is_too_long_is_closed_with_its_code(site, monkeypatch):
    monkeypatch.setattr(clients, "MAX_MESSAGE_BYTES", 100)
    with talk(site.port) as link, pytest.raises(ConnectionClosed) as caught:
        ask(link, "command", line="x" * 200)
    assert caught.value.rcvd.code == 1009


def test_a_stalled_client_is_dropped_and_the_others_are_served(site, monkeypatch):
    monkeypatch.setattr(clients, "STALLED_S", 0.5)
    monkeypatch.setattr(clients, "MAX_CLIENTS", 1)
    with monkeypatch.context() as patch, socket.create_connection(("127.0.0.1", site.port)) as stalled:
        patch.setattr(scene.Scene, "frame", lambda self: "x" * 4_000_000)
        stalled.sendall(
            f"GET /socket HTTP/1.1\r\nHost: 127.0.0.1:{site.port}\r\n"
            "Upgrade: websocket\r\nConnection: Upgrade\r\n"
            "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n".encode()
        )
        assert b"101" in stalled.recv(20)
        wait_until(lambda: get(site.port, "/socket").status != 503, 60)  # it held the only place
        before_s = site.world.now_s
        wait_until(lambda: site.world.now_s > before_s, 60)


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a terminal")
def test_the_installed_demo_with_no_flightgear_serves_a_living_airport(fgai_program, tmp_path):
    port, command_port, (keyboard, terminal) = unused_port(), unused_port(), os.openpty()
    env = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("FG") and "DISPLAY" not in name
    }
    env |= {"FGFS": str(tmp_path / "nothing"), "PATH": str(tmp_path)}
    command = [fgai_program, "demo", "--web-port", str(port), "--command-port", str(command_port)]
    with subprocess.Popen(
        command,
        env=env,
        cwd=tmp_path,
        stdin=terminal,
        stdout=terminal,
        stderr=terminal,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job ignores it
    ) as demo:
        os.close(terminal)
        try:
            said = b""
            while b"Ctrl+C" not in said:
                said += os.read(keyboard, 1000)
            assert f"http://127.0.0.1:{port}/".encode() in said and get(port, "/main.js").status == 200
            with talk(port) as link:
                frames = (json.loads(message)["frame"] for message in link)
                frame = next(frames)
                assert (
                    next(each for each in frames if each["time"] > frame["time"])["entities"]
                    != frame["entities"]
                )
            assert {"aircraft", "jetway", "ship"} <= {row[1] for row in frame["entities"]}
            with fgai.connect(command_port) as sim:
                assert sim.spawn("combat/flash.xml", latitude_deg=52.55, longitude_deg=0.75).name == "object"
            demo.send_signal(signal.SIGINT)
            assert demo.wait(30) == 0
        finally:
            demo.kill()
            os.close(keyboard)
