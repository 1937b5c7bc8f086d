"""Finding FlightGear in made-up folder trees, and what `fgai doctor` says of them."""

import os
import socket
from pathlib import Path

import pytest

from fgai.link import places
from fgai.link.installation import find_installation
from fgai.link.launcher import read_launcher
from tests.support.home import write

FLATPAK = "org.flightgear.FlightGear"
MAC = "~/Library/Application Support/FlightGear"
LAYOUTS = {  # the system, fgfs, the data, FG_HOME and TerraSync
    "package": ("linux", "usr/games/fgfs", "usr/share/games/flightgear", "~/.fgfs", "~/.fgfs/TerraSync"),
    "AppImage": (
        "linux",
        "~/Downloads/flightgear-2024.1.1-linux-amd64.AppImage",
        "~/.fgfs/fgdata_2024_1",
        "~/.fgfs",
        "~/.fgfs/TerraSync",
    ),
    "Flatpak": (
        "linux",
        f"var/lib/flatpak/exports/bin/{FLATPAK}",
        f"var/lib/flatpak/app/{FLATPAK}/current/active/files/share/flightgear",
        f"~/.var/app/{FLATPAK}/.fgfs",
        f"~/.var/app/{FLATPAK}/.fgfs/TerraSync",
    ),
    "macOS": (
        "darwin",
        "Applications/FlightGear.app/Contents/MacOS/fgfs",
        f"{MAC}/fgdata_2024_1",
        MAC,
        f"{MAC}/TerraSync",
    ),
    "Windows": (
        "win32",
        "Program Files/FlightGear 2024.1/bin/fgfs.exe",
        "Program Files/FlightGear 2024.1/data",
        "~/AppData/Roaming/flightgear.org",
        "~/FlightGear/Downloads/TerraSync",
    ),
}
# As Qt 5.15 writes it.
LAUNCHER = (
    '[General]\ndownload-dir="/x/Hli\\xf0 a, b"\nfg-root-2020-3-16=C:\\\\FG data\nscenery-paths-v2='
    r'"@Variant(\0\0\0\b\0\0\0\x2\0\0\0\b\0p\0\x61\0t\0h\0\0\0\n\0\0\0\x1c\0/\0x\0/\0H\0l\0i\0\xf0\0 '
    r'\0\x34\0,\0 \0\"\0\x62\0\"\0\0\0\xe\0\x65\0n\0\x61\0\x62\0l\0\x65\0\x64\0\0\0\x1\x1)", '
    r"@Variant(\0\0\0\b\0\0\0\x2\0\0\0\b\0p\0\x61\0t\0h\0\0\0\n\0\0\0\f\0/\0x\0/\0o\0\x66\0\x66"
    r"\0\0\0\xe\0\x65\0n\0\x61\0\x62\0l\0\x65\0\x64\0\0\0\x1\0)"
    "\n\n[addon-modules]\n1\\enable=true\n1\\path=/x/addon\n2\\enable=false\n2\\path=/x/off\nsize=2\n"
)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_system_is_found_and_installed_into(layout, home, tmp_path, monkeypatch, cli, faults):
    system, *names = LAYOUTS[layout]
    fgfs, data, fg_home, terrasync = (tmp_path / Path(name).expanduser() for name in names)
    old = {"Program Files/FlightGear 3.4.0/bin/fgfs.exe": "", fg_home / "fgdata_2020_3/version": "2020.3.1"}
    write(
        tmp_path, {fgfs: "", data / "version": "2024.1.1", data / "Scenery/x": "", terrasync / "x": "", **old}
    )
    monkeypatch.setattr(places, "SYSTEM", system)
    monkeypatch.setenv("PROGRAMFILES", str(tmp_path / "Program Files"))
    found = find_installation()
    assert (found.fgfs, found.fg_root, found.default_scenery()) == (fgfs, data, [terrasync, data / "Scenery"])
    cli("install", "--at-login")
    stock = "/app/share/flightgear/Scenery" if layout == "Flatpak" else data / "Scenery"
    assert f"--fg-scenery={terrasync}\n--fg-scenery={stock}\n" in (fg_home / "fgfsrc").read_text()
    assert faults(code=0) == []


def test_the_launchers_choices_are_read(tmp_path):
    chosen = read_launcher(write(tmp_path, {"FlightGear/FlightGear.ini": LAUNCHER}))
    assert (chosen.scenery, chosen.addons) == ([Path('/x/Hlið 4, "b"')], [Path("/x/addon")])
    assert (chosen.downloads, chosen.data) == ([Path("/x/Hlið a, b")], [Path("C:\\FG data")])


def test_a_missing_flightgear(home, faults, cli):
    program, data = faults()
    assert "Install it" in program and "fg-root = " in data
    assert "fgai doctor" in cli("install", code=1) and not list(home.iterdir())
    write(home, {"FlightGear-2024.1.AppImage": "", ".fgfs/fgdata_2020_3/version": "2020.3.1"})
    assert "is not for FlightGear 2024.1" in faults()[0]
    (home / "FlightGear-2024.1.AppImage").chmod(0o644)
    assert "chmod +x" in faults()[0]


def test_an_old_flightgear_and_a_taken_port(data, faults, monkeypatch):
    monkeypatch.setattr("fgai.setup.ports.PATIENCE_S", 0.05)
    write(data, {"version": "2018.3.6"})
    with socket.create_server(("127.0.0.1", 0)) as other:
        old, port = faults("--command-port", other.getsockname()[1])
    assert "too old" in old and "--command-port" in port


def test_install_cures_an_addon_that_is_old_or_gone(home, data, cli, faults):
    addon = Path(cli("install", "--json")["addon"])
    for damage, words in (
        (lambda: write(addon, {"addon-metadata.xml": "org.flightgear.addons.fgai<version>0.0.1<"}), "0.0.1"),
        (lambda: write(addon, {"Old.nas": ""}), "differs"),
        ((addon / "addon-metadata.xml").unlink, "will not start"),
        (lambda: write(home, {".fgfsrc": f"--fg-scenery={data}"}), "changed since"),
    ):
        damage()
        (fault,) = faults()
        assert words in fault and "`fgai install`" in fault
        cli("install")
        assert faults(code=0) == []


@pytest.mark.parametrize("folder", ["FlightGear", "flightgear.org"])
def test_the_launcher_that_was_used_last_counts(tmp_path, folder):
    old, new = f"{folder}/FlightGear.ini", f"{folder}/FlightGear_2024.1.ini"
    write(tmp_path, {old: "[General]\ndownload-dir=/old\n", new: "[General]\ndownload-dir=/new\n"})
    for unused, chosen in (old, "new"), (new, "old"):
        os.utime(tmp_path / unused, (1000, 1000 if unused == old else 10))
        assert [each.name for each in read_launcher(tmp_path).downloads] == [chosen]
