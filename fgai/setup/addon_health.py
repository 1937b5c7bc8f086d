"""Whether FlightGear will load the add-on once, and in this fgai's version."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from fgai import __version__
from fgai.link import fgfsrc
from fgai.link.installation import Installation
from fgai.link.launcher import read_launcher
from fgai.setup import install
from fgai.setup.finding import REINSTALL, Finding
from stg_tools.errors import FileError
from stg_tools.files import decode, read_bytes


def check_addon(found: Installation, settings: Mapping[str, Any]) -> Iterator[Finding]:
    file = install.options_file(found)
    data = fgfsrc.read(file)
    try:
        fgfsrc.with_block(file, data, [])
    except FileError as error:
        yield Finding("add-on", "error", str(error), "Then run `fgai install` again.")
        return
    named = [*found.users_folders("addon"), *read_launcher(found.home).addons]
    yield from _named_by_the_user(found, named)
    if install.is_installed(found):
        yield _installed_copy(found, settings)
        if cure := install.search_path_cure(found):
            yield Finding("add-on", "warning", "Static jetways move only under `fgai fly`.", cure)
    elif not any(map(_version, named)):
        message = "It is not installed, so only `fgai fly` loads it."
        yield Finding("add-on", "warning", message, "To use FlightGear's launcher, run `fgai install`.")


def _named_by_the_user(found: Installation, folders: list[Path]) -> Iterator[Finding]:
    cure = "Take it out of fgfsrc or the launcher's Add-ons page, and use `fgai install`."
    for folder in folders:
        version = _version(folder)
        if not folder.is_dir() and "fgai" in str(folder):
            yield Finding("add-on", "error", f"{folder} is gone, so FlightGear will not start.", cure)
        elif install.is_installed(found) and folder.resolve() == install.addon_folder(found).resolve():
            yield Finding("add-on", "error", f"{folder} is named twice, so FlightGear will not start.", cure)
        elif version == __version__:
            yield Finding("add-on", "ok", f"{folder}, version {version}")
        elif version:
            yield Finding("add-on", "error", f"{folder} is version {version}, not {__version__}.", cure)


def _installed_copy(found: Installation, settings: Mapping[str, Any]) -> Finding:
    copy, file = install.addon_folder(found), install.options_file(found)
    version = _version(copy)
    lines = os.fsdecode(fgfsrc.our_part(fgfsrc.read(file))).splitlines()[1:-1]
    if version is None:
        fault = f"{copy} is gone, so FlightGear will not start."
    elif version != __version__:
        fault = f"{copy} is version {version}, not {__version__}."
    elif install.addon_changes(found):
        fault = f"{copy} differs from this fgai's add-on, or scenery with jetway models has changed."
    elif lines != install.block_options(found, settings):
        fault = f"{file}: scenery or the port (FGAI_PORT, or the settings') has changed since the install."
    else:
        return Finding("add-on", "ok", f"{copy}, version {version}")
    return Finding("add-on", "error", fault, REINSTALL)


def _version(folder: Path) -> str | None:
    """None if it is not fgai's add-on."""
    with suppress(FileError):
        data = read_bytes(folder / install.METADATA, fgfsrc.LIMIT_BYTES)
        if install.ADDON_ID in data and (version := re.search(r"<version[^>]*>([^<]*)", decode(data))):
            return version[1]
    return None
