"""Whether an overlay still matches the scenery that it was made from, and stands before it."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from fgai.authoring.destination import CONVERTED, EXPORTED
from fgai.authoring.folder import LINK, Manifest, read_manifest, tile_sources
from fgai.setup.finding import Finding
from stg_tools.tiles import ALL_LAYERS, scenery_root, tile_files, tile_of_file


def check_overlay(overlay: Path, order: Sequence[Path], installed: bool) -> list[Finding]:
    """`order` is all the scenery folders, as FlightGear takes them."""
    manifest = read_manifest(overlay)
    if manifest is None:
        return []
    where = "--install" if installed else f'--out "{overlay}"'
    adopted = [name for name in manifest.airports if name != EXPORTED and not name.endswith(CONVERTED)]
    again = " and ".join(f"`fgai stg adopt {icao}{_fill(manifest, icao)} {where}`" for icao in adopted)
    findings = [
        Finding("overlay", "error", f"{overlay} is stale: {why}.", f"Run {again or 'its command'} again.")
        for why in list(_changes(overlay, manifest, order))[:1]
    ]
    cure = "Put the overlay before that folder."
    if installed:
        cure = "In the launcher's Add-ons page, add the overlay as the first scenery folder."
    for folder in dict.fromkeys(_ahead(overlay, manifest, order)):
        if installed and _is_within(read_manifest(folder), manifest):
            message = f"You no longer need {folder}: the installed overlay has its airports."
            findings.append(Finding("overlay", "warning", message, "Stop naming it as a scenery folder."))
        else:
            message = f"{overlay} is misordered: {folder} comes first with its tiles."
            findings.append(Finding("overlay", "error", message, cure))
    names = ", ".join(name.removesuffix(CONVERTED) for name in manifest.airports)
    return findings or [Finding("overlay", "ok", f"{overlay} ({names})")]


def _is_within(part: Manifest | None, whole: Manifest) -> bool:
    if part is None or not part.airports:
        return False
    return all(
        name in whole.airports and _fill(part, name) in ("", _fill(whole, name)) for name in part.airports
    )


def _fill(manifest: Manifest, icao: str) -> str:
    if icao not in manifest.filled:
        return ""
    return "".join(f' --stand "{stand}"' for stand in manifest.filled[icao]) or " --fill"


def _changes(overlay: Path, manifest: Manifest, order: Sequence[Path]) -> Iterator[str]:
    below = [folder for folder in order if read_manifest(folder) is None]
    for index, recorded in manifest.sources.items():
        made_from = list(dict.fromkeys(scenery_root(Path(file)) for file in recorded))
        now = tile_sources([*(root for root in made_from if root not in below), *below], index)
        if sorted(now.values()) != sorted(recorded.values()):
            file = next(file for file in (*now, *recorded) if now.get(file) != recorded.get(file))
            yield f"{file} {'has changed' if file in now else 'is gone'} since it was made"
    for name, mark in manifest.files.items():
        if mark == LINK and not (overlay / name).exists():
            yield f"the original of {name} is gone"


def _ahead(overlay: Path, manifest: Manifest, order: Sequence[Path]) -> Iterator[Path]:
    """The folders that hide one of its tiles, or that show what it replaces."""
    tiles = {tile_of_file(Path(name)) for name in manifest.files if name.endswith(".stg")}
    for index in sorted(tile for tile in tiles if tile is not None):
        read = tile_files(order, index, ALL_LAYERS)
        if overlay not in map(scenery_root, read):
            yield from map(scenery_root, read[-1:])
        else:
            yield from (scenery_root(file) for file in read if str(file) in manifest.sources.get(index, ()))
