"""The settings file, and how `fgai run` starts and reports."""

import asyncio
import io
import subprocess
import sys
from types import SimpleNamespace

import pytest
from rich.console import Console

from fgai.cli.status import Status
from fgai.link.installation import find_installation
from fgai.world.world import Event, World
from tests.support.home import write
from tests.support.paths import REPO

FILE = ".config/fgai/settings.toml"


@pytest.fixture
def served(cli, monkeypatch):
    """The settings that a command gives the bridge, and the front ends that it asks for."""
    seen = []
    monkeypatch.setattr("fgai.bridge.process.serve", lambda settings, *_: seen.append(settings))
    monkeypatch.setattr("fgai.api.mqtt.front_end", lambda url: url)
    monkeypatch.setattr("fgai.api.web.front_end", lambda port, missions: port)
    for name in ("FGAI_PORT", "FGAI_WEB_PORT"):
        monkeypatch.delenv(name)

    def run(*words):
        cli(*words)
        return seen[-1].scenery, seen[-1].commands, seen[-1].port, seen[-1].front_ends[1:]

    return run


@pytest.mark.parametrize("command", ["run", "fly"])
def test_flags_win_over_the_file(command, home, served):
    assert served(command) == ([], [], 5770, [])
    assert served(command, "--web")[3] == [5772]
    text = "scenery = ['~/Hlið', 'gone']\r\ntraffic = 'BIKF'\r\nport = 7\r\n"
    text += "mqtt = 'mqtt://a'\r\nweb = true\r\nweb-port = 8"
    write(home, {FILE: text.encode("utf-8-sig"), "Hlið/x": ""})
    assert served(command) == ([home / "Hlið"], ["traffic BIKF"], 7, ["mqtt://a", 8])
    flags = ["--scenery", home, "--traffic", "off", "--port", 9, "--mqtt", "off", "--no-web"]
    assert served(command, *flags) == ([home], [], 9, [])


def test_the_files_movements_go_with_any_traffic_and_need_none(home, served, cli):
    write(home, {FILE: "movements-per-hour = 20"})
    assert served("run")[1] == served("fly", "--traffic", "off")[1] == []
    assert served("run", "--traffic", "on")[1] == ["traffic on movements-per-hour=20.0"]
    assert "needs --traffic" in cli("run", "--movements-per-hour", 20, code=2)


def test_the_file_says_where_flightgear_is(home, data):
    write(home, {FILE: "fgfs = '~/fg'\nfg-root = 'data'", "fg": "", ".config/fgai/data/version": "2024.1.1"})
    found = find_installation()
    assert (found.fgfs, found.fg_root) == (home / "fg", home / ".config/fgai/data")


def test_a_wrong_program_is_cured_where_it_is_named(home, data, faults, monkeypatch):
    write(home, {FILE: f"fgfs = '{data}'\nfg-root = '{data}'"})
    (fault,) = faults()
    assert str(home / FILE) in fault and "FGFS" not in fault
    monkeypatch.setenv("FGFS", str(home))
    assert "Correct FGFS" in faults()[0]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("trafic = 'BIKF'", 'Did you mean "traffic"?'),
        ("port = 70000", "from 1 to 65535"),
        ("port = true", "from 1 to 65535"),
        ("scenery = [1]", "a list of folders"),
        ('fgfs = "C:\\FlightGear"', "single quotes"),
        ("traffic = BIKF", "single quotes"),
    ],
)
def test_a_fault_names_its_line_and_cure(line, words, home, data, cli, faults):
    write(home, {FILE: f"web = false\n{line}\n"})
    for said in (cli("install", code=1), *faults()):
        assert f"{home / FILE}:2: " in said and words in said
    cli("addon-path")
    cli("uninstall")


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "fgai", "--help"]
    result = subprocess.run(command, cwd=REPO, capture_output=True, text=True, check=True)
    modules = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    heavy = "numpy shapely pyproj pydantic lxml matplotlib lark aiohttp aiomqtt asyncio rich.console fgai.sim"
    assert "doctor" in result.stdout and "typer" in modules and not modules & set(heavy.split())


def test_the_status_does_not_grow_with_events(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    screen = io.StringIO()
    status = Status(Console(file=screen, force_terminal=True, width=80))

    async def run():
        async with status.front_end(
            SimpleNamespace(connected=True, simulation=SimpleNamespace(world=World()))
        ):
            for number in range(500):
                status.event(Event(number, f"[red]Hlið\n\x07{number}", "landed", {}))
            status.problem("a fault")
            await asyncio.sleep(0)

    asyncio.run(run())
    shown = screen.getvalue()
    assert all(
        words in shown for words in ("Connected", "landed: 500", r"[red]Hlið\n?499: landed", "a fault")
    )
    assert shown.count("\n") < 20
