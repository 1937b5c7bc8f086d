import json
import sys

import pytest

from fgai.cli.main import main
from fgai.link import places
from tests.support.home import move_to, write
from tests.support.ports import unused_port


@pytest.fixture
def home(tmp_path, monkeypatch):
    """Of a Linux machine that has no FlightGear."""
    folder = move_to(tmp_path / "Þóra's home", monkeypatch)
    folder.mkdir()
    monkeypatch.setattr(places, "ROOT", tmp_path)
    monkeypatch.setattr(places, "SYSTEM", "linux")
    monkeypatch.setenv("PATH", "")
    for name in ("FGFS", "FG_ROOT", "FG_HOME"):
        monkeypatch.delenv(name, raising=False)
    for name in ("FGAI_PORT", "FGAI_COMMAND_PORT", "FGAI_WEB_PORT"):
        monkeypatch.setenv(name, str(unused_port()))
    return folder


@pytest.fixture
def data(home, tmp_path):
    """Installs a made-up FlightGear."""
    write(tmp_path / "usr/games", {"fgfs": ""})
    return write(tmp_path / "usr/share/games/flightgear", {"version": "2020.3.16\n", "Scenery/Terrain/x": ""})


@pytest.fixture
def cli(home, monkeypatch, capsys):
    """Runs the program in this process. Gives what it printed, parsed if it is JSON."""

    def run(*words, code=0):
        monkeypatch.setattr(sys, "argv", ["fgai", *map(str, words)])
        with pytest.raises(SystemExit) as end:
            main()
        out, err = capsys.readouterr()
        assert end.value.code == code, out + err
        return json.loads(out) if "--json" in words else out + err

    return run


@pytest.fixture
def faults(cli):
    def run(*words, code=1):
        findings = cli("doctor", "--json", *words, code=code)
        assert all(each["cure"] for each in findings if each["severity"] != "ok")
        return [f"{each['message']} {each['cure']}" for each in findings if each["severity"] == "error"]

    return run
