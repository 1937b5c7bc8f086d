"""Looks over a set-up, changing nothing, and gives the cure for each fault."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from fgai.files.resources import ADDON
from fgai.files.settings_file import read_settings, settings_path
from fgai.link import fgfsrc, places
from fgai.link.installation import Installation, find_installation
from fgai.link.launcher import read_launcher
from fgai.setup import install
from fgai.setup.addon_health import check_addon
from fgai.setup.finding import REINSTALL, Finding
from fgai.setup.login import login_entry, login_file
from fgai.setup.overlay_health import check_overlay
from fgai.setup.ports import check_ports
from fgai.world.errors import FgaiError
from stg_tools.errors import FileError
from stg_tools.files import decode, read_bytes

OLDEST = (2020, 3)
Settings = Mapping[str, Any]


def examine(
    scenery: Sequence[Path], ports: Mapping[str, int], given_ports: Mapping[str, int]
) -> list[Finding]:
    """`ports` are the defaults: the settings win over them, and `given_ports` over both."""
    settings: Settings = {}
    try:
        settings = read_settings()
        file = settings_path()
        findings = [Finding("settings", "ok", f"{file}{'' if file.exists() else ' (none yet)'}")]
    except FileError as error:
        findings = [Finding("settings", "error", str(error), "Mend the file, or delete it.")]
    found = find_installation(settings)
    scenery = scenery or settings.get("scenery", [])
    checks: dict[str, Callable[[], Iterable[Finding]]] = {
        "flightgear": partial(_program, found, settings),
        "data": partial(_data, found, settings),
        "add-on": partial(check_addon, found, settings),
        "scenery": partial(_scenery, found, scenery),
        "login": partial(_login, settings),
        "ports": partial(check_ports, {**ports, **settings, **given_ports}),
    }
    for name, check in checks.items():
        try:
            findings.extend(check())
        except (FgaiError, FileError, OSError) as error:
            findings.append(Finding(name, "error", str(error), "Mend that, and run `fgai doctor` again."))
    return findings


def _program(found: Installation, settings: Settings) -> Iterator[Finding]:
    cure = f"write fgfs = 'PATH' in {settings_path()}."
    if found.is_flatpak:
        message = f"{found.fgfs} is a Flatpak, which does not see fgai's models or an overlay's originals."
        share = f'--filesystem="{ADDON.parent}:ro"' + (
            f' --filesystem="{found.fg_root}:ro"' * bool(found.fg_root)
        )
        yield Finding(
            "flightgear", "warning", message, f"Once: flatpak override --user {share} {places.FLATPAK}"
        )
    elif found.fgfs:
        yield Finding("flightgear", "ok", str(found.fgfs))
    elif given := os.environ.get("FGFS"):
        yield Finding(
            "flightgear", "error", f"{given} is not a program.", f"Correct FGFS, or unset it and {cure}"
        )
    elif "fgfs" in settings:
        cure = f"In {settings_path()}, have fgfs name the program itself, or delete that line."
        yield Finding("flightgear", "error", f"{settings['fgfs']} is not a program.", cure)
    elif images := places.app_images():
        yield Finding("flightgear", "error", f"{images[0]} may not be run.", f'chmod +x "{images[0]}"')
    else:
        yield Finding("flightgear", "error", "FlightGear was not found.", f"Install it, or {cure}")


def _data(found: Installation, settings: Settings) -> Iterator[Finding]:
    if found.fg_root is None:
        given = os.environ.get("FG_ROOT") or settings.get("fg_root")
        message = f"{given} is not FlightGear's data folder." if given else "FlightGear's data was not found."
        cure = f"Start FlightGear once to download it, or write fg-root = 'FOLDER' in {settings_path()}."
        yield Finding("data", "error", message, "Correct FG_ROOT." if os.environ.get("FG_ROOT") else cure)
        return
    version = decode(read_bytes(found.fg_root / "version", 1000)).strip()
    named = re.search(r"flightgear\D?(20\d\d\.\d+)", str(found.fgfs), re.I)
    message = f"{found.fg_root}, version {version}"
    if _series(version) < OLDEST:
        yield Finding("data", "error", f"{message}, is too old.", "Install FlightGear 2020.3 or later.")
    elif named and _series(named[1]) != _series(version):
        cure = (
            f"Start FlightGear once to download its data, or write fg-root = 'FOLDER' in {settings_path()}."
        )
        yield Finding("data", "error", f"{message}, is not for FlightGear {named[1]}.", cure)
    else:
        yield Finding("data", "ok", message)


def _series(version: str) -> tuple[int, ...]:
    return tuple(map(int, re.findall(r"\d+", version)[:2]))


def _scenery(found: Installation, given: Sequence[Path]) -> Iterator[Finding]:
    data = fgfsrc.read(install.options_file(found))
    launcher = read_launcher(found.home).scenery
    for folder in (*given, *launcher, *found.users_folders("fg-scenery")):
        if not folder.is_dir():
            yield Finding(
                "scenery", "warning", f"There is no folder {folder}.", "Correct its name, or drop it."
            )
    named = [*given, *launcher, *fgfsrc.folders(data, "fg-scenery"), *found.default_scenery()]
    order = list(dict.fromkeys(folder.resolve() for folder in named if folder.is_dir()))
    if not order:
        yield Finding("scenery", "warning", "None was found.", "Turn on FlightGear's scenery download.")
    yield from (Finding("scenery", "ok", str(folder)) for folder in order)
    for folder in order:
        yield from check_overlay(folder, order, folder == found.overlay.resolve())


def _login(settings: Settings) -> Iterator[Finding]:
    file = login_file()
    if not file.exists():
        return
    if read_bytes(file, fgfsrc.LIMIT_BYTES) == login_entry(install.login_command(settings)):
        yield Finding("login", "ok", str(file))
    else:
        yield Finding("login", "warning", f"{file} starts another fgai, or with other options.", REINSTALL)
