"""Plans what `fgai install` and `uninstall` change.

FlightGear reads fgfsrc however it is started, so one block there serves the launcher and plain fgfs alike.
It refuses to start if an add-on is missing: the copy is written before the block, and removed after it.
"""

import json
import os
import sys
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from fgai.files.resources import ADDON
from fgai.link import fgfsrc, places, stand_ins
from fgai.link.installation import Installation
from fgai.setup.changes import Change, needed
from fgai.setup.login import login_entry, login_file
from fgai.world.errors import FgaiError
from stg_tools.errors import FileError

ADDON_ID = b"org.flightgear.addons.fgai"
METADATA = "addon-metadata.xml"
MADE = "made.json"  # the files and folders outside our own that were not there before


def addon_folder(installation: Installation) -> Path:
    return installation.own_folder / "addon"


def options_file(installation: Installation) -> Path:
    return (installation.home / "fgfsrc").resolve()  # a link to it stays a link


def is_installed(installation: Installation) -> bool:
    return bool(fgfsrc.our_part(fgfsrc.read(options_file(installation))))


def block_options(installation: Installation, settings: Mapping[str, Any]) -> list[str]:
    scenery = [installation.overlay]
    if not installation.custom_scenery():
        # Once a folder is named, FlightGear drops its data folder's, which belongs after TerraSync's.
        first, *others = installation.terrasync_folders()
        scenery += [first, *filter(os.path.isdir, others)]
        if installation.fg_root:
            root = installation.fg_root.absolute()
            inside = (
                installation.is_flatpak
                and installation.fgfs
                and root in places.data_beside(installation.fgfs)
            )
            scenery.append(Path("/app/share/flightgear" if inside else root, "Scenery"))
    for folder in scenery:
        if os.pathsep in str(folder) or "\n" in str(folder):
            raise FgaiError(
                f'{folder}: FlightGear cannot take "{os.pathsep}" or a line break in a path. Rename it.'
            )
    number = _port_variable() or settings.get("port")
    port = [f"--prop:int:/fgai/port={number}"] if number else []
    return [f"--addon={addon_folder(installation)}", *(f"--fg-scenery={folder}" for folder in scenery), *port]


def addon_changes(installation: Installation) -> list[Change]:
    """The copy has a name of its own, as FlightGear refuses two alike. It stands back for the original."""
    folder = addon_folder(installation)
    wanted = {
        folder / file.relative_to(ADDON.resolve()): file.read_bytes() for file in _files(ADDON.resolve())
    }
    wanted[folder / METADATA] = wanted[folder / METADATA].replace(ADDON_ID, ADDON_ID + b".installed")
    wanted |= stand_ins.stand_in_files(folder / "FGData", installation)
    left_over = [Change(file, None) for file in _files(folder) if file not in wanted]
    return needed([*(Change(file, data) for file, data in wanted.items()), *left_over])


def search_path_cure(installation: Installation) -> str:
    """What Windows needs once for static jetways to move; empty if nothing is needed."""
    folder = str(addon_folder(installation) / "FGData" / stand_ins.OWN)
    if not stand_ins.by_name() or folder in os.environ.get(stand_ins.SEARCH_PATH, ""):
        return ""
    wanted = stand_ins.environment(Path(folder).parent)[stand_ins.SEARCH_PATH]
    return f'Once, for static jetways to move: setx {stand_ins.SEARCH_PATH} "{wanted}"'


def login_command(settings: Mapping[str, Any]) -> list[str]:
    port = _port_variable()  # a login does not have the shell's variables
    options = [] if port in (None, settings.get("port")) else ["--port", str(port)]
    options += [] if "traffic" in settings else ["--traffic", "auto"]
    return [sys.executable, "-m", "fgai", "run", *options]


def plan_install(installation: Installation, settings: Mapping[str, Any], at_login: bool) -> list[Change]:
    if installation.fg_root is None:
        raise FgaiError(
            "FlightGear's data was not found, so nothing is installed. `fgai doctor` has the cure."
        )
    file = options_file(installation)
    outside = [
        Change(file, fgfsrc.with_block(file, fgfsrc.read(file), block_options(installation, settings))),
        Change(login_file(), login_entry(login_command(settings)) if at_login else None),
    ]
    written = (change.path for change in outside if change.data is not None)
    new = (path for each in written for path in (each, *each.parents) if not os.path.lexists(path))
    made = sorted(map(str, {*_made(installation), *new}))
    record = Change(installation.own_folder / MADE, json.dumps(made, indent=1).encode())
    layer = Change(installation.overlay / "Objects", folder=True)  # the launcher takes it for scenery by this
    return [*needed([record]), *addon_changes(installation), *needed([layer, *outside])]


def plan_uninstall(installation: Installation) -> list[Change]:
    """An overlay with anything in it stays: it may hold the user's work."""
    file, made, own = options_file(installation), _made(installation), installation.own_folder
    changes = [Change(login_file(), None)]
    if file.exists():
        rest = fgfsrc.with_block(file, fgfsrc.read(file), [])
        changes.append(Change(file, None if file in made and not rest else rest))
    fitted = installation.home / "Export" / "fgai"  # the add-on's models with lamps
    ours = [*_files(addon_folder(installation)), *_files(fitted), own / "fly.fgfsrc", own / MADE]
    changes += [Change(each, None) for each in ours]
    folders = {*addon_folder(installation).glob("**"), own, fitted}
    if not any(path.is_file() for path in installation.overlay.rglob("*")):
        folders |= {installation.overlay, installation.overlay / "Objects"}
    folders |= {*file.parents, *login_file().parents} & set(made)
    return needed(changes + [Change(each, None, folder=True) for each in sorted(folders, reverse=True)])


def _port_variable() -> int | None:
    if not (text := os.environ.get("FGAI_PORT")):
        return None
    with suppress(ValueError):
        if 0 < int(text) < 65536:
            return int(text)
    raise FgaiError(f'FGAI_PORT is "{text[:40]}". Set it to a number from 1 to 65535, or unset it.')


def _made(installation: Installation) -> list[Path]:
    with suppress(FileError, ValueError, TypeError, RecursionError):
        return [Path(each) for each in json.loads(fgfsrc.read(installation.own_folder / MADE))]
    return []


def _files(folder: Path) -> list[Path]:
    if folder.is_symlink():
        raise FgaiError(f"{folder} is a link, where fgai keeps a folder of its own. Move it away.")
    return sorted(path for path in folder.rglob("*") if not path.is_dir())
