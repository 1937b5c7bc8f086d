from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.support.bridge import BridgeProcess
from tests.support.flightgear import screen
from tests.support.paths import REPO, fg_root, fgfs


@pytest.fixture(scope="module", autouse=True)
def one_flightgear():
    """Every program that a test starts finds the same one."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("FGFS", str(fgfs()))
        patch.setenv("FG_ROOT", str(fg_root()))
        yield


@pytest.fixture(scope="session")
def display():
    with screen() as name:
        yield name


@pytest.fixture(scope="session")
def addon(fgai):
    folder = Path(fgai("addon-path").stdout.strip())
    assert not folder.is_relative_to(REPO)
    return folder


@pytest.fixture
def start_bridge(fgai_program, tmp_path):
    started = []

    def start(simulator, *arguments):
        command = [fgai_program, "run", "--json", *map(str, arguments)]
        report = tmp_path / f"bridge-{len(started)}.jsonl"
        started.append(bridges.enter_context(BridgeProcess(command, simulator.environment, report)))
        return started[-1]

    with ExitStack() as bridges:
        yield start
    for bridge in started:
        bridge.said("news")
