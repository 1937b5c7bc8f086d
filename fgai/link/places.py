"""Where each system keeps FlightGear."""

import os
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

SYSTEM: str = sys.platform
ROOT = Path("/")
FLATPAK = "org.flightgear.FlightGear"


def newest_first(paths: Iterable[Path]) -> list[Path]:
    return sorted(paths, key=lambda path: [int(n) for n in re.findall(r"\d+", str(path))], reverse=True)


def programs() -> Iterator[Path]:
    """Where fgfs may be, if it is not on the PATH."""
    home = Path.home()
    if SYSTEM == "win32":
        folders = [os.environ.get(name) for name in ("PROGRAMFILES", "PROGRAMFILES(X86)")]
        folders.append(os.path.join(os.environ.get("LOCALAPPDATA", home), "Programs"))
        for folder in filter(None, folders):
            yield from newest_first(Path(folder).glob("FlightGear*/bin/fgfs.exe"))
    elif SYSTEM == "darwin":
        for applications in (ROOT / "Applications", home / "Applications"):
            for name in ("FlightGear", "fgfs"):  # 2024.1 has the first
                yield from newest_first(applications.glob(f"FlightGear*.app/Contents/MacOS/{name}"))
    else:
        yield from (ROOT / "usr/games/fgfs", ROOT / "usr/local/games/fgfs")
        yield from app_images()
        yield from (store / "exports/bin" / FLATPAK for store in _flatpak_stores())


def app_images() -> list[Path]:
    folders = [
        Path.home() / name for name in ("Applications", ".local/bin", "bin", "Downloads", "Desktop", "")
    ]
    pattern = "[Ff]light[Gg]ear*.[Aa]pp[Ii]mage"
    return [file for folder in (*folders, ROOT / "opt") for file in newest_first(folder.glob(pattern))]


def _flatpak_stores() -> list[Path]:
    return [
        Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share", "flatpak"),
        ROOT / "var/lib/flatpak",
    ]


def data_beside(fgfs: Path) -> list[Path]:
    if fgfs.name == FLATPAK:
        return [
            store / "app" / FLATPAK / "current/active/files/share/flightgear" for store in _flatpak_stores()
        ]
    below = ("share/games/flightgear", "share/flightgear", "share/flightgear/data", "data", "Resources/data")
    return [fgfs.resolve().parent.parent / relative for relative in below]


def fg_home(fgfs: Path | None) -> Path:
    """The user's own FlightGear folder, which all its versions share."""
    if given := os.environ.get("FG_HOME"):
        return Path(given).absolute()
    if SYSTEM == "win32":
        return roaming() / "flightgear.org"
    if SYSTEM == "darwin":
        return Path.home() / "Library/Application Support/FlightGear"
    return Path.home() / (f".var/app/{FLATPAK}/.fgfs" if fgfs and fgfs.name == FLATPAK else ".fgfs")


def roaming() -> Path:
    return Path(os.environ.get("APPDATA") or Path.home() / "AppData/Roaming")


def downloads(home: Path) -> list[Path]:
    """The default first, then that of older versions."""
    if SYSTEM == "win32":
        return [Path.home() / "FlightGear/Downloads", Path.home() / "Documents/FlightGear"]
    return [home]
