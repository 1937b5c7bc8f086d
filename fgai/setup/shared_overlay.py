"""The installed overlay. `adopt` and `convert` each keep a folder of their own, and it shows both."""

from pathlib import Path

from fgai.authoring.destination import CONVERTED, PICTURE, plain_errors
from fgai.authoring.folder import LINK, Manifest, read_manifest, write_folder
from fgai.authoring.replacing import clear_up
from fgai.link.installation import Installation
from fgai.world.errors import FgaiError
from stg_tools.files import read_bytes
from stg_tools.stg import LIMIT_BYTES

PARTS = ("adopt", "convert")


def part_folder(installation: Installation, command: str, icao: str) -> Path:
    other = "convert" if command == "adopt" else "adopt"
    held = (read_manifest(_part(installation, other)) or Manifest()).airports
    if icao in (name.removesuffix(CONVERTED) for name in held):
        raise FgaiError(
            f"the installed overlay has {icao}'s jetways from `fgai stg {other}`, and would show them twice. "
            "Write these elsewhere, with --out DIR."
        )
    return _part(installation, command)


def join_parts(installation: Installation) -> None:
    plan: dict[str, bytes | list[Path]] = {}
    whole = Manifest()
    with plain_errors(installation.overlay):
        for folder in (_part(installation, name) for name in PARTS):
            part = read_manifest(folder) or Manifest()
            whole.airports |= part.airports
            whole.filled |= part.filled
            whole.sources |= part.sources
            for name, mark in part.files.items():
                if mark == LINK:
                    plan[name] = [(folder / name).resolve()]
                elif name != PICTURE:
                    earlier = plan.get(name) if name.endswith(".stg") else None
                    start = earlier.rstrip(b"\n") + b"\n" if isinstance(earlier, bytes) else b""
                    plan[name] = start + read_bytes(folder / name, LIMIT_BYTES)
        write_folder(installation.overlay, plan, whole.airports, whole.filled, whole.sources)


def _part(installation: Installation, command: str) -> Path:
    folder = installation.own_folder / "parts" / command
    clear_up(folder)
    return folder
