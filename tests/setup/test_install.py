import os
import plistlib
import shutil
import sys

import pytest

from fgai.files.resources import EXAMPLES
from fgai.link import places
from fgai.setup.login import login_entry, login_file
from tests.support.home import contents, write
from tests.support.jetway_lists import write_list
from tests.support.ports import unused_port

TILE = "e000n50/e000n52/2958242.stg"
JETWAY = "OBJECT_SHARED Models/Airport/Jetway/jetway-movable.xml 0.7484514 52.5532624 40 0\n"


@pytest.mark.parametrize(
    "own", [None, b"", b"--fov=70", b"# \xde\xf3ra\r\n--fov=70\r\n", b"\xef\xbb\xbf#\n\n"]
)
def test_uninstall_leaves_every_byte_as_it_was(own, home, data, cli):
    write(home, {} if own is None else {".fgfs/fgfsrc": own})
    before = contents(home)
    assert "--addon=" in cli("install", "--at-login", "--dry-run") and contents(home) == before
    cli("install", "--at-login")
    installed = contents(home)
    assert (home / ".fgfs/fgfsrc").read_bytes().endswith(own or b"") and login_file() in installed
    assert cli("install", "--json")["changes"] == []
    assert cli("uninstall", "--dry-run", "--json")["changes"] and contents(home) == installed
    cli("uninstall")
    assert contents(home) == before
    assert "Nothing to change" in cli("uninstall")


def test_a_link_later_edits_and_the_users_scenery_stay(home, data, cli):
    file = write(home, {"dotfiles/rc": f"--fg-scenery={home}\n", ".fgfs/x": ""}) / ".fgfs/fgfsrc"
    file.symlink_to(home / "dotfiles/rc")
    cli("install")
    overlay = write(home / ".fgfs/fgai/overlay", {"Objects/mine.ac": "mine"})
    named = [line for line in file.read_text().splitlines() if line.startswith("--fg-scenery")]
    assert named == [f"--fg-scenery={overlay}", f"--fg-scenery={home}"] and not login_file().exists()
    file.write_text(f"--fov=1\n{file.read_text()}--fov=2")
    cli("uninstall")
    assert file.is_symlink() and file.read_text() == f"--fov=1\n--fg-scenery={home}\n--fov=2"
    assert (overlay / "Objects/mine.ac").read_text() == "mine"


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({".fgfs/fgfsrc": "#\n# fgai begin\n--fov=70\n"}, "fgfsrc:2"),
        ({".fgfs/fgfsrc": "--fov=70".encode("utf-16")}, "UTF-8"),
        ({".config/autostart": "a file, and the last thing to be written"}, "cannot write"),
    ],
)
def test_a_failed_install_changes_nothing(files, words, home, data, cli):
    before = contents(write(home, files))
    assert words in cli("install", "--at-login", code=1)
    assert contents(home) == before


def test_a_spoilt_record_does_not_stop_an_uninstall(home, data, cli):
    cli("install")
    write(home, {".fgfs/fgai/made.json": "[" * 100_000})
    cli("uninstall")
    assert not (home / ".fgfs/fgai").exists()


def test_only_a_terminal_is_asked_about_login(home, data, cli, monkeypatch):
    monkeypatch.setattr("typer.confirm", lambda *_, **__: True)
    monkeypatch.delenv("FGAI_PORT")
    cli("install")
    assert not login_file().exists()
    cli("uninstall")
    for stream in (sys.stdin, sys.stdout):
        monkeypatch.setattr(stream, "isatty", lambda: True)
    cli("install")
    assert "-m fgai run --traffic auto\n" in login_file().read_text()
    cli("install", "--no-at-login")
    assert not login_file().exists()


def test_a_login_entry_keeps_its_words(home, monkeypatch):
    command = ["/a b/100% $x & <y>", "run"]
    assert b'Exec="/a b/100%% \\\\$x & <y>" run\n' in login_entry(command)
    monkeypatch.setattr(places, "SYSTEM", "darwin")
    assert plistlib.loads(login_entry(command))["ProgramArguments"] == command
    monkeypatch.setattr(places, "SYSTEM", "win32")
    assert login_entry(command).endswith(b' "/a b/100%% $x & <y>" "run"\r\n')


@pytest.fixture
def airport(data, monkeypatch):
    monkeypatch.setattr("fgai.authoring.plan_picture.draw_plan", lambda *_: b"")
    shutil.copytree(EXAMPLES / "scenery/Airports", data / "Scenery/Airports")
    return write(
        data / "Scenery",
        {f"Objects/{TILE}": JETWAY, f"Terrain/{TILE}": "OBJECT_BASE a.btg\n", "Models/a.ac": "a"},
    )


def test_adopt_and_convert_share_the_overlay(home, airport, cli, faults):
    assert "fgai install" in cli("stg", "adopt", "XMPL", "--install", code=1)
    overlay = cli("install", "--json")["overlay"]
    listed = write_list(home, "XTWO", [(52.554, 0.749, 0)])
    for _ in range(2):
        cli("stg", "adopt", "XMPL", "--install")
        (jetway,) = cli("stg", "convert", listed, "--out", overlay, "--json")["jetways"]
    rows = cli("stg", "list", f"{overlay}/Objects", "--json")
    assert [(row["token"], row["path"][:4]) for row in rows] == [("OBJECT_AI", "XMPL"), ("OBJECT_AI", "XTWO")]
    assert jetway["file"].startswith(overlay) and (home / overlay / "Models/a.ac").read_text() == "a"
    assert "twice" in cli(
        "stg", "convert", write_list(home, "XMPL", [(52.554, 0.749, 0)]), "--install", code=1
    )
    assert faults(code=0) == []

    shutil.copytree(airport, home / ".fgfs/TerraSync")
    assert faults(code=0) == []
    write(home / ".fgfs/TerraSync", {f"Objects/{TILE}": JETWAY + "OBJECT_STATIC new.ac 0.748 52.554 40 0\n"})
    (stale,) = faults()
    assert "stale" in stale and "TerraSync" in stale and "`fgai stg adopt XMPL --install`" in stale
    cli("stg", "adopt", "XMPL", "--install")
    assert faults(code=0) == []


def test_an_overlay_behind_its_source_is_misordered(home, airport, cli, faults):
    cli("stg", "adopt", "XMPL", "--out", home / "out")
    assert faults("--scenery", home / "out", code=0) == []
    write(home, {".fgfsrc": f"--fg-scenery={airport}\n--fg-scenery={home / 'out'}\n"})
    (fault,) = faults()
    assert f"misordered: {airport} comes first" in fault


def test_a_folder_that_the_installed_overlay_repeats_is_not_needed(home, airport, cli):
    cli("stg", "adopt", "XMPL", "--out", home / "out")
    cli("install")
    cli("stg", "adopt", "XMPL", "--install")
    said = cli("doctor", "--scenery", home / "out")
    assert f"no longer need {home / 'out'}" in said and "misordered" not in said


def test_doctor_finds_a_lost_end_mark(home, data, cli, faults):
    cli("install")
    file = home / ".fgfs/fgfsrc"
    file.write_text(file.read_text().replace("# fgai end\n", ""))
    (fault,) = faults()
    assert "fgfsrc:1" in fault and "end mark" in fault


def test_the_ports_variable_is_installed_and_checked(home, data, cli, faults, monkeypatch):
    port = os.environ["FGAI_PORT"]
    cli("install", "--at-login")
    assert f"/fgai/port={port}\n" in (home / ".fgfs/fgfsrc").read_text()
    assert f"--port {port} " in login_file().read_text() and faults(code=0) == []
    monkeypatch.setenv("FGAI_PORT", str(unused_port()))
    (fault,) = faults()
    assert "FGAI_PORT" in fault and "fgai install" in fault
    monkeypatch.setenv("FGAI_PORT", "many")
    assert "1 to 65535" in cli("install", code=1)
