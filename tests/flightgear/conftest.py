import json
import subprocess
from pathlib import Path

import pytest

from tests.support.flightgear import screen
from tests.support.paths import REPO
from tests.support.telnet import wait_until


@pytest.fixture(scope="session")
def display():
    with screen() as name:
        yield name


@pytest.fixture(scope="session")
def addon(fgai):
    folder = Path(fgai("addon-path").stdout.strip())
    assert not folder.is_relative_to(REPO)
    return folder


class BridgeProcess:
    def __init__(self, command, environment, report):
        self.report = report
        with report.open("w") as stream:
            self.process = subprocess.Popen(
                command, env=environment, cwd=report.parent, stdout=stream, stderr=stream
            )

    def said(self, kind):
        """The `news`, `problem` or `event` lines so far."""
        text = self.report.read_text()
        assert "Traceback" not in text, text
        return [line[kind] for line in map(json.loads, text.split("\n")[:-1]) if kind in line]

    def wait_until_connected(self, times=1):
        wait_until(
            lambda: sum("Connected" in text for text in self.said("news")) >= times, 60, "the connection"
        )
        return self

    def stop(self, signal=15):
        self.process.send_signal(signal)
        return self.process.wait(20)


@pytest.fixture
def start_bridge(fgai_program, tmp_path):
    started = []

    def start(simulator, *arguments):
        command = [fgai_program, "run", "--json", *map(str, arguments)]
        started.append(
            BridgeProcess(command, simulator.environment, tmp_path / f"bridge-{len(started)}.jsonl")
        )
        return started[-1]

    yield start
    for bridge in started:
        if bridge.process.poll() is None:
            bridge.process.send_signal(18)  # in case it was frozen
            bridge.stop()
        print(bridge.report.read_text())
        bridge.said("news")
