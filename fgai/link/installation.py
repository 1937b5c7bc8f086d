"""Finds FlightGear's programs and data on this machine."""

import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from fgai.world.errors import FgaiError


@dataclass(frozen=True)
class Installation:
    fgfs: Path | None
    fg_root: Path | None
    fgelev: Path | None

    def default_scenery(self) -> list[Path]:
        """FlightGear's own scenery folders, in its order: FG_SCENERY, TerraSync's, the data folder's."""
        folders = [Path(entry) for entry in os.environ.get("FG_SCENERY", "").split(os.pathsep) if entry]
        folders.extend(folder / "TerraSync" for folder in _download_folders())
        if self.fg_root:
            folders.append(self.fg_root / "Scenery")
        return [folder for folder in folders if folder.is_dir()]

    def scenery(self, given: Iterable[Path] | None = None) -> list[Path]:
        """The folders that the user gave, then FlightGear's own."""
        return [*(given or ()), *self.default_scenery()]

    def require_fgfs(self) -> Path:
        if self.fgfs is None:
            raise FgaiError(
                "FlightGear was not found. Install it, or set FGFS to the path of its fgfs program."
            )
        return self.fgfs


def find_installation() -> Installation:
    """The variables FGFS and FG_ROOT, where set, are the only places that are tried."""
    fgfs = _program(os.environ["FGFS"]) if os.environ.get("FGFS") else _find_program("fgfs")
    roots = [Path(os.environ["FG_ROOT"])] if os.environ.get("FG_ROOT") else _data_folders(fgfs)
    fg_root = next((root for root in roots if (root / "version").is_file()), None)
    beside = (fgfs, fgfs.resolve()) if fgfs else ()  # fgfs may be a link
    fgelev = next(filter(None, (_program(str(each.with_name("fgelev"))) for each in beside)), None)
    return Installation(fgfs, fg_root, fgelev)


def _program(name: str) -> Path | None:
    found = shutil.which(name) or shutil.which(f"{name}.exe")
    return Path(found) if found else None


def _find_program(name: str) -> Path | None:
    folders = [Path("/usr/games"), Path("/usr/local/games")]
    for applications in (Path("/Applications"), Path.home() / "Applications"):
        folders += sorted(applications.glob("FlightGear*.app/Contents/MacOS"), reverse=True)
    if programs := os.environ.get("PROGRAMFILES"):
        folders += sorted(Path(programs).glob("FlightGear*/bin"), reverse=True)
    return next(filter(None, map(_program, [name, *(str(folder / name) for folder in folders)])), None)


def _data_folders(fgfs: Path | None) -> Iterator[Path]:
    if fgfs:
        prefix = fgfs.resolve().parent.parent
        for relative in (
            "share/games/flightgear",
            "share/flightgear",
            "share/flightgear/data",
            "data",
            "Resources/data",
        ):
            yield prefix / relative
    for folder in _download_folders():
        yield from sorted(folder.glob("fgdata*"), reverse=True)


def _download_folders() -> list[Path]:
    if home := os.environ.get("FG_HOME"):
        return [Path(home)]
    if sys.platform == "win32":
        return [Path.home() / "FlightGear" / "Downloads", Path.home() / "Documents" / "FlightGear"]
    if sys.platform == "darwin":
        return [Path.home() / "Library" / "Application Support" / "FlightGear"]
    return [Path.home() / ".fgfs"]
