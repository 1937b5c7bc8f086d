"""Each page's commands and scripts, in their order, with fgai installed from a wheel and no simulator."""

import getpass
import json
import os
import re
import socket
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest

from tests.docs.blocks import blocks
from tests.docs.reader import PATIENCE_S, Reader
from tests.support import home
from tests.support.mosquitto import Mosquitto
from tests.support.paths import fg_root
from tests.support.ports import unused_port
from tests.support.telnet import wait_until


def events(reader):
    return [json.loads(line) for line in (reader.folder / "results/events.jsonl").read_text().splitlines()]


def has_events(*names):
    def check(reader):
        assert set(names) <= {event["event"] for event in events(reader)}

    return check


def is_on_time(reader):
    times_s = {event["number"]: event["time_s"] for event in events(reader) if event["event"] == "waypoint"}
    assert times_s[2] == pytest.approx(8 * 60, abs=1)
    assert any(each.startswith("Viper-2 is on its way to you\nat 08:") for each in reader.printed.values())
    assert (reader.folder / "first/map.png").is_file()


def has_shared(reader):
    made = "bikf/plan.png", "bikf-list/Airports/B/I/K/BIKF.jetways.xml", "upload/README.txt"
    assert [name for name in made if not (reader.folder / name).is_file()] == []
    (contributed,) = (reader.folder / "contribution").rglob("*.stg")
    (line,) = contributed.read_text().splitlines()
    assert "gate-3.xml" in line and float(line.split()[-1]) == 272


def is_answered(reader):
    def replies():
        found = re.findall(r"^fgai/replies/me (.*)\n", reader.terminal("mosquitto_sub"), re.M)
        return len(found) == 2 and sorted(found)

    line, as_json = wait_until(replies, PATIENCE_S, "the replies")
    assert line.startswith("ok") and json.loads(as_json)["ok"]
    assert json.loads(as_json).keys() >= {"text", "data", "request-id"}


def serves_the_page(reader):
    port = reader.environment["FGAI_WEB_PORT"]
    with closing(HTTPConnection("127.0.0.1", int(port), timeout=PATIENCE_S)) as browser:
        browser.request("GET", "/")
        assert browser.getresponse().status == 200


def has_a_mirror(reader):
    assert re.search(r'The mirror "\S+" has joined', reader.terminal("fgai run --mqtt"))


RESULTS = {
    "docs/guides/missions-and-scripts.md": is_on_time,
    "docs/guides/scenery-authors.md": has_shared,
    "docs/guides/several-simulators.md": has_a_mirror,
    "docs/reference/engagement.md": has_events("shot", "hit"),
    "docs/reference/file-formats.md": has_events("docked", "pushback"),
    "docs/reference/goals.md": has_events("assigned"),
    "docs/reference/mqtt.md": is_answered,
    "docs/reference/traffic.md": has_events("scheduled", "landed"),
    "docs/reference/web.md": serves_the_page,
}
WALKED = sorted({block.page for block in blocks() if block.is_walked} | set(RESULTS))


@pytest.mark.parametrize(
    "page",
    [
        pytest.param(each, marks=[pytest.mark.audit] * ("scenery-" in each or "several-" in each))
        for each in WALKED
    ],
)
def test_a_page_can_be_followed(page, fgai_program, tmp_path, monkeypatch):
    cache = os.environ["XDG_CACHE_HOME"]
    home.move_to(tmp_path / "home", monkeypatch)
    monkeypatch.setenv("XDG_CACHE_HOME", cache)  # the layouts need not be worked out for each page
    ports = {"FGAI_PORT": unused_port(socket.SOCK_DGRAM), "FGAI_COMMAND_PORT": unused_port()}
    ports["FGAI_WEB_PORT"] = unused_port()
    environment = os.environ | {name: str(port) for name, port in ports.items()} | {"FG_ROOT": str(fg_root())}
    walk, replacements = [block for block in blocks(page) if block.is_walked], {}
    with ExitStack() as stack:
        if any(block.role == "mosquitto.conf" for block in walk):  # the page starts a broker of its own
            port, environment["PATH"] = unused_port(), environment["PATH"] + os.pathsep + "/usr/sbin"
            listener = f"user {getpass.getuser()}\nlistener {port} 127.0.0.1"
            replacements = {"listener 8883": listener, "@hangar": f"@localhost:{port}", "hangar": "localhost"}
        elif any("mosquitto" in block.text or "mqtt:" in block.text for block in walk):
            broker = stack.enter_context(Mosquitto(tmp_path))
            replacements = {"mqtt://localhost": broker.url}
            for client in ("mosquitto_sub", "mosquitto_pub"):
                replacements[client] = f"{client} -h 127.0.0.1 -p {broker.port}"
        reader = stack.enter_context(closing(Reader(tmp_path, fgai_program, environment, replacements)))
        for block in walk:
            reader.follow(block)
        if page in RESULTS:
            RESULTS[page](reader)
