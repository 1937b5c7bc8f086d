"""Finds FlightGear's programs, data and scenery on this machine."""

import os
import shutil
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from fgai.files.settings_file import read_settings, settings_path
from fgai.link import fgfsrc, places
from fgai.link.launcher import read_launcher
from fgai.world.errors import FgaiError
from stg_tools.errors import FileError


@dataclass(frozen=True)
class Installation:
    fgfs: Path | None
    fg_root: Path | None
    options: Sequence[str] = ()  # on the command line with which it is about to start

    @property
    def home(self) -> Path:
        return places.fg_home(self.fgfs)

    @property
    def is_flatpak(self) -> bool:
        return self.fgfs is not None and self.fgfs.name == places.FLATPAK

    def users_folders(self, option: str) -> list[Path]:
        """What the user's own lines in FlightGear's files of options give for it, and then `options`."""
        found = []
        for file in fgfsrc.option_files(self.home):
            with suppress(FileError):  # FlightGear too skips a file that it cannot read
                found += fgfsrc.folders(fgfsrc.users_part(fgfsrc.read(file)), option)
        return found + fgfsrc.given_folders(self.options, option)

    def custom_scenery(self) -> list[Path]:
        """What the user has added for every start. With any, FlightGear leaves out its data folder's."""
        variable = [Path(entry) for entry in os.environ.get("FG_SCENERY", "").split(os.pathsep) if entry]
        return [folder for folder in (*self.users_folders("fg-scenery"), *variable) if os.path.isdir(folder)]

    def download_folders(self) -> list[Path]:
        chosen = self.users_folders("download-dir")[-1:]
        return chosen or [*read_launcher(self.home).downloads, *places.downloads(self.home)]

    def terrasync_folders(self) -> list[Path]:
        chosen = self.users_folders("terrasync-dir")[-1:]
        return chosen or [folder / "TerraSync" for folder in self.download_folders()]

    def default_scenery(self) -> list[Path]:
        """FlightGear's own scenery folders, in its order: the user's, TerraSync's, the data folder's."""
        folders = [*read_launcher(self.home).scenery, *self.custom_scenery(), *self.terrasync_folders()]
        if self.fg_root:
            folders.append(self.fg_root / "Scenery")
        return [
            folder for folder in dict.fromkeys(folders) if os.path.isdir(folder) and folder != self.overlay
        ]

    def scenery(self, given: Iterable[Path] | None = None) -> list[Path]:
        """The folders that the user gave, then FlightGear's own."""
        return [*(given or ()), *self.default_scenery()]

    def data_folders(self) -> list[Path]:
        """Beside `fg_root`: those of --data, TerraSync's and the add-ons'."""
        data, addons = map(self.users_folders, ("data", "addon"))
        addons += read_launcher(self.home).addons
        folders = [*data, *self.terrasync_folders(), *(addon / "FGData" for addon in addons)]
        return [folder.absolute() for folder in dict.fromkeys(folders) if os.path.isdir(folder)]

    @property
    def own_folder(self) -> Path:
        """For `fgai install`. No upgrade touches it, and a Flatpak can see it."""
        return self.home / "fgai"

    @property
    def overlay(self) -> Path:
        return self.own_folder / "overlay"

    def require_fgfs(self) -> Path:
        if self.fgfs is None:
            raise FgaiError(
                "FlightGear was not found. Install it, or set FGFS to the path of its fgfs program "
                f"(or fgfs = 'PATH' in {settings_path()})."
            )
        return self.fgfs


def find_installation(settings: Mapping[str, Any] | None = None) -> Installation:
    """What FGFS and FG_ROOT name, or else the settings, is the only place that is tried."""
    settings = read_settings() if settings is None else settings
    given = os.environ.get("FGFS") or settings.get("fgfs")
    fgfs = _program([given] if given else ["fgfs", *places.programs()])
    given = os.environ.get("FG_ROOT") or settings.get("fg_root")
    roots = [Path(given)] if given else _data_folders(Installation(fgfs, None))
    fg_root = next((root for root in roots if os.path.isfile(root / "version")), None)
    return Installation(fgfs, fg_root)


def _program(names: Iterable[Path | str]) -> Path | None:
    found = (shutil.which(name) or shutil.which(f"{name}.exe") for name in names)
    return next((Path(each) for each in found if each), None)


def _data_folders(found: Installation) -> list[Path]:
    downloaded = [*found.download_folders(), found.home]
    return [
        *found.users_folders("fg-root")[-1:],
        *(places.data_beside(found.fgfs) if found.fgfs else ()),
        *read_launcher(found.home).data,
        *(root for folder in downloaded for root in places.newest_first(folder.glob("fgdata*"))),
    ]
