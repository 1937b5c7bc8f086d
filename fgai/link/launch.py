"""The command line that starts FlightGear with the add-on."""

import os
from collections.abc import Sequence
from pathlib import Path

from fgai.files.resources import ADDON
from fgai.link.installation import Installation


def fgfs_command(
    installation: Installation, scenery: Sequence[Path], port: int, options: Sequence[str]
) -> list[str]:
    command = [str(installation.require_fgfs()), f"--addon={ADDON}", f"--prop:int:/fgai/port={port}"]
    # Given any scenery folder, FlightGear leaves out its data folder's, so name its own after the user's.
    own = installation.default_scenery() if scenery else []
    command += [f"--fg-scenery={folder.resolve()}" for folder in scenery]
    command += options
    if own:
        command.append(f"--fg-scenery={os.pathsep.join(map(str, own))}")
    return command
