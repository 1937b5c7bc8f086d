"""Looks over a set-up, changing nothing, and gives the cure for each fault."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from fgai import __version__
from fgai.files.resources import ADDON
from fgai.files.settings_file import read_settings, settings_path
from fgai.link import fgfsrc, places
from fgai.link.installation import Installation, find_installation
from fgai.link.launcher import read_launcher
from fgai.setup import install
from fgai.setup.finding import Finding
from fgai.setup.login import login_entry, login_file
from fgai.setup.overlay_health import check_overlay
from fgai.setup.ports import check_ports
from fgai.world.errors import FgaiError
from stg_tools.errors import FileError
from stg_tools.files import decode, read_bytes

OLDEST = (2020, 3)
REINSTALL = "Run `fgai install` again."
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
        "add-on": partial(_addon, found, settings),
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
    elif given := os.environ.get("FGFS") or settings.get("fgfs"):
        yield Finding(
            "flightgear", "error", f"{given} is not a program.", f"Correct FGFS, or unset it and {cure}"
        )
    elif images := places.app_images():
        yield Finding("flightgear", "error", f"{images[0]} may not be run.", f'chmod +x "{images[0]}"')
    else:
        yield Finding("flightgear", "error", "FlightGear was not found.", f"Install it, or {cure}")
    if found.fgfs and not found.fgelev:
        message = "There is none beside fgfs, so heights away from the user are estimated."
        yield Finding("fgelev", "warning", message, "For exact ones, use a build of FlightGear that has it.")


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


def _addon_version(folder: Path) -> str | None:
    """None if it is not fgai's add-on."""
    with suppress(FileError):
        data = read_bytes(folder / install.METADATA, fgfsrc.LIMIT_BYTES)
        if install.ADDON_ID in data and (version := re.search(r"<version[^>]*>([^<]*)", decode(data))):
            return version[1]
    return None


def _addon(found: Installation, settings: Settings) -> Iterator[Finding]:
    copy, file = install.addon_folder(found), install.options_file(found)
    installed = install.is_installed(found)
    named = [*found.users_folders("addon"), *read_launcher(found.home).addons]
    by_hand = {folder: version for folder in named if (version := _addon_version(folder))}
    cure = "Take it out of fgfsrc or the launcher's Add-ons page, and use `fgai install`."
    for folder in named:
        if not folder.is_dir() and "fgai" in str(folder):
            yield Finding("add-on", "error", f"{folder} is gone, so FlightGear will not start.", cure)
        elif installed and folder.resolve() == copy.resolve():
            yield Finding("add-on", "error", f"{folder} is named twice, so FlightGear will not start.", cure)
        elif by_hand.get(folder, __version__) != __version__:
            yield Finding(
                "add-on", "error", f"{folder} is version {by_hand[folder]}, not {__version__}.", cure
            )
        elif folder in by_hand:
            yield Finding("add-on", "ok", f"{folder}, version {__version__}")
    if not installed:
        if not by_hand:
            message = "It is not installed, so only `fgai fly` loads it."
            yield Finding("add-on", "warning", message, "To use FlightGear's launcher, run `fgai install`.")
        return
    version = _addon_version(copy)
    lines = os.fsdecode(fgfsrc.our_part(fgfsrc.read(file))).splitlines()[1:-1]
    if version is None:
        yield Finding("add-on", "error", f"{copy} is gone, so FlightGear will not start.", REINSTALL)
    elif version != __version__:
        yield Finding("add-on", "error", f"{copy} is version {version}, not {__version__}.", REINSTALL)
    elif install.addon_changes(found):
        yield Finding("add-on", "error", f"{copy} differs from this fgai's add-on.", REINSTALL)
    elif lines != install.block_options(found, settings):
        yield Finding(
            "add-on", "error", f"{file}: scenery or the port has changed since the install.", REINSTALL
        )
    else:
        yield Finding("add-on", "ok", f"{copy}, version {version}")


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
    if file.read_bytes() == login_entry(install.login_command(settings)):
        yield Finding("login", "ok", str(file))
    else:
        yield Finding("login", "warning", f"{file} starts another fgai, or with other options.", REINSTALL)
