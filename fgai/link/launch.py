"""The command line that starts FlightGear with the add-on."""

import os
from collections.abc import Sequence
from pathlib import Path

from fgai.files.resources import ADDON, PROPERTY_LISTS
from fgai.files.settings_file import read_settings
from fgai.link import fgfsrc, places
from fgai.link.installation import Installation
from stg_tools.files import write_atomically


def fgfs_command(
    installation: Installation,
    scenery: Sequence[Path],
    port: int,
    options: Sequence[str],
    data: Path | None = None,
) -> list[str]:
    """`data` is one more data folder."""
    scenery = [folder.resolve() for folder in scenery]
    command = [str(installation.require_fgfs())]
    if installation.is_flatpak:
        shared = [f"--filesystem={folder}:ro" for folder in (ADDON, PROPERTY_LISTS, *scenery, data) if folder]
        command = ["flatpak", "run", "--command=fgfs", *shared, places.FLATPAK]
    command += [f"--addon={ADDON}", f"--prop:int:/fgai/port={port}", *[f"--data={data}"] * bool(data)]
    first = [f"--fg-scenery={folder}" for folder in scenery]
    command += [*first, *options]
    if installation.fg_root and installation.fg_root == read_settings().get("fg_root"):
        command.append(f"--fg-root={installation.fg_root}")
    if "--no-default-config" not in options:
        command += _before_installed(
            installation, first + [o for o in options if o.startswith("--fg-scenery=")]
        )
    # Given any scenery folder, FlightGear leaves out its data folder's, so name its own after the user's.
    if own := installation.default_scenery() if scenery else []:
        command.append(f"--fg-scenery={os.pathsep.join(map(str, own))}")
    return command


def _before_installed(installation: Installation, scenery_options: list[str]) -> list[str]:
    """The scenery that `fgai install` names in fgfsrc would come before the command line's, and hide it.

    FlightGear applies the last file of options first, so this names its usual files, and then one more.
    """
    files = [file for file in fgfsrc.option_files(installation.home) if os.access(file, os.R_OK)]
    if not (scenery_options and any(fgfsrc.our_part(fgfsrc.read(file)) for file in files)):
        return []
    last = installation.own_folder / "fly.fgfsrc"
    # The closing separator is for a name that ends in a letter past ASCII, which FlightGear would trim.
    write_atomically(last, b"".join(os.fsencode(f"{each}{os.sep}\n") for each in scenery_options))
    return ["--no-default-config", *(f"--config={file}" for file in (*reversed(files), last))]
