"""`fgai run` with no FlightGear, and the warnings about a mission's names."""

import itertools
import json
import os
import socket
import subprocess
import sys

import pytest
from typer.testing import CliRunner

import fgai
from fgai.cli.main import app
from fgai.files.resources import EXAMPLES
from tests.support.bridge import BridgeProcess
from tests.support.home import write
from tests.support.paths import REPO
from tests.support.play import point
from tests.support.ports import unused_port
from tests.support.sea import commander, goal, ships
from tests.support.telnet import wait_until

FGAI = [sys.executable, "-m", "fgai"]
SLIPS = [
    ('"Pirate"', 'nothing is named "Pirate" yet. Did you mean "Pirates"?'),
    ('"ship-in"', 'nothing sets the flag "ship-in" yet. Did you mean "ship_in"?'),
    ('"ICE"', 'no group is of the country "ICE". The countries: ISL, PIR.'),
]


@pytest.fixture
def mission(tmp_path):
    near = {"type": "wait", "stop-when": {"of": "Pirate", "within-m": 100}}
    flagged = {"type": "whenever", "when": {"flag": "ship-in"}, "task": {"type": "wait"}}
    right = {"type": "wait", "stop-when": [{"of": "pirates-2", "within-m": 1}, {"flag": "for-the-user"}]}
    thor = ships("Thor", "FRIGATE", "ISL", point(0, 0), task=[near, flagged, right])
    pirates = ships(
        "Pirates", "GUNBOAT", "PIR", (5, 5), units=2, task={"type": "set-flag", "flag": "ship_in"}
    )
    text = json.dumps({"group": [thor, pirates], "commander": commander("ICE")}, indent=1)
    return write(tmp_path, {"m.json": text, "goals.txt": goal("coast_defense")}) / "m.json"


@pytest.fixture
def run(tmp_path):
    data = write(tmp_path / "data", {"version": "2020.3.16\n", "Models/box.ac": ""})
    ports = {"FGAI_COMMAND_PORT": str(unused_port()), "FGAI_PORT": str(unused_port(socket.SOCK_DGRAM))}
    env = (
        os.environ
        | ports
        | {"FGFS": str(tmp_path / "nothing"), "FG_ROOT": str(data), "PYTHONPATH": str(REPO)}
    )

    def start(*words):
        command = [*FGAI, "run", "--json", "--scenery", str(EXAMPLES / "scenery"), *map(str, words)]
        bridge = BridgeProcess(command, env, tmp_path / "report")
        bridge.port, bridge.env = int(ports["FGAI_COMMAND_PORT"]), env
        return bridge

    return start


def has_said(bridge, words):
    return wait_until(lambda: any(words in text for text in bridge.said("news")), 120, words)


def send(bridge, line):
    return CliRunner().invoke(app, ["send", "--command-port", str(bridge.port), line]).output


def test_route_check_warns_of_names_that_nothing_answers_to_and_passes_the_mission(mission):
    result = CliRunner().invoke(app, ["route", "check", str(mission), "--json"])
    warnings, lines = json.loads(result.stdout)["warnings"], mission.read_text().splitlines()
    assert result.exit_code == 0 and len(warnings) == len(SLIPS)
    for warning, (word, says) in zip(warnings, SLIPS, strict=True):
        assert warning["message"].endswith(f"warning: {says}")
        assert word in "".join(lines[warning["line"] - 1 :][:5])
    assert SLIPS[0][1] in CliRunner().invoke(app, ["route", "check", str(mission)]).output


@pytest.mark.parametrize("name", ["four-ship.xml", "convoy.xml", "interception.xml"])
@pytest.mark.audit
def test_the_examples_raise_no_doubt(name):
    result = CliRunner().invoke(app, ["route", "check", str(EXAMPLES / "missions" / name), "--json"])
    assert "warnings" not in json.loads(result.stdout)


def test_offline_it_plays_a_mission_and_serves_scripts(run, mission):
    with run(mission, "--offline", "--user-at", "52.5514,0.75", "-c", "@1s park XMPL") as bridge:
        has_said(bridge, "runs with no FlightGear")
        has_said(bridge, SLIPS[0][1])
        wait_until(lambda: "on-stand" in bridge.said("event"), 120)
        with fgai.connect(bridge.port) as sim:
            assert sim.command("show", "Pirates")["members"] == ["Pirates-1", "Pirates-2"]
            assert sim.spawn("Models/box.ac").move(right_m=1, seconds=0).wait(60)["state"] == "done"
            with pytest.raises(fgai.CommandError, match=r'no model "Models/bx\.ac"'):
                sim.spawn("Models/bx.ac")
        assert 'Did you mean "Thor"' in send(bridge, "task FGAI1 wait stop-when/within-m=9 stop-when/of=Tor")
        has_said(bridge, 'nothing is named "Tor"')
        assert bridge.stop() == 0 or sys.platform == "win32"


def test_while_it_waits_for_flightgear_the_commands_say_so(run, mission):
    with run(mission, "--traffic", "on") as bridge:
        has_said(bridge, "Waiting for FlightGear")
        assert send(bridge, "traffic") == "ok traffic starts when FlightGear connects\n"
        assert "not started yet. The world starts" in send(bridge, "stand")
        has_said(bridge, SLIPS[0][1])
        for line in ("list", "show Thor", "park XMPL"):
            assert "fgai run --offline" in send(bridge, line)
        command = [*FGAI, "send", "--wait", "park XMPL"]
        with subprocess.Popen(command, env=bridge.env, stderr=subprocess.PIPE, text=True) as waiting:
            try:
                assert "waiting for the task" in waiting.stderr.readline()
                assert "when FlightGear connects" in waiting.stderr.readline()
            finally:
                waiting.kill()


@pytest.mark.parametrize("words", [("--user-at", "1,2"), ("--offline", "--telnet", "127.0.0.1:1")])
def test_options_that_do_not_go_together_are_wrong_usage(words):
    result = CliRunner().invoke(app, ["run", *words])
    assert result.exit_code == 2 and "--offline" in result.output


def stop(bridge):
    return CliRunner().invoke(app, ["stop", "--command-port", str(bridge.port)])


@pytest.mark.parametrize("words", [(), ("--offline",)])
def test_stop_ends_the_bridge_and_no_command_does(run, words):
    with run(*words) as bridge:
        has_said(bridge, "FlightGear")
        assert ("traffic auto. The world" in send(bridge, "stand")) == (not words)
        for line in ("stop", '{"bridge": "stop"}'):  # as MQTT and the page would hand them on
            assert send(bridge, line).startswith("error")
        assert stop(bridge).output == "The bridge has stopped.\n"
        again = stop(bridge)
        assert again.exit_code == 0 and "No bridge runs" in again.output
        assert bridge.process.wait(60) == 0 and bridge.said("problem") == []


def test_a_line_break_in_a_name_splits_no_line(tmp_path):
    groups = [ships("Thor\nII", "FRIGATE", "ISL", point(0, 0), task={"type": "wait"})]
    mission = write(tmp_path, {"m.json": json.dumps({"group": groups})}) / "m.json"
    command = [*FGAI, "run", "--offline", mission, f"--command-port={unused_port()}"]
    command += ["--command=list", "--command=help wait"]
    with subprocess.Popen(command, cwd=REPO, stdout=subprocess.PIPE, text=True) as bridge:
        try:
            lines = list(itertools.takewhile(lambda line: "NAME wait" not in line, bridge.stdout))
        finally:
            bridge.terminate()
    told = [line for line in lines if "II" in line]
    assert any(line.startswith("0:00:00  Thor\\nII") for line in told)
    assert sum(line.startswith('"Thor\\nII') for line in told) == 1  # its row of the list
    assert all("Thor\\nII" in line for line in told)
