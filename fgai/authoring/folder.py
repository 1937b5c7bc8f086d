"""Writes a folder of new files and of links to originals, and changes only what an earlier run put there."""

import contextlib
import hashlib
import heapq
import json
import os
import shutil
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from pydantic import BaseModel, ValidationError

from fgai.authoring.links import is_link, make_junction
from fgai.authoring.replacing import clear_up, replacing
from fgai.world.errors import FgaiError
from stg_tools.errors import FileError
from stg_tools.files import read_bytes, stays_inside
from stg_tools.tiles import ALL_LAYERS, tile_files, tile_of_file

MANIFEST = ".fgai-overlay.json"
LIMIT_MANIFEST_BYTES = 64_000_000
LINK = "link"

# By path within the folder: a file's bytes, or the originals to show there. Of several, folders are
# merged and the first file wins.
Plan = Mapping[str, bytes | Sequence[Path]]


class Manifest(BaseModel):
    airports: dict[str, list[str]] = {}  # the scenery folders that each was adopted from
    filled: dict[str, list[str]] = {}  # airports that got new jetways: at these stands, or at all gates
    files: dict[str, str] = {}  # a file's SHA-256, or LINK
    sources: dict[int, dict[str, str]] = {}  # by tile that it stands in for: the SHA-256 of each STG file


def read_manifest(out: Path) -> Manifest | None:
    file = out / MANIFEST
    if not file.exists():
        return None
    try:
        data = read_bytes(file, LIMIT_MANIFEST_BYTES)
    except FileError as error:
        raise FgaiError(str(error)) from None
    with contextlib.suppress(ValidationError):
        manifest = Manifest.model_validate_json(data)
        if all(map(stays_inside, manifest.files)):
            return manifest
    raise FgaiError(f"{file}: this record of what fgai wrote is damaged. Use a new folder.")


def write_folder(
    out: Path,
    plan: Plan,
    airports: dict[str, list[str]],
    filled: dict[str, list[str]] | None = None,
    sources: dict[int, dict[str, str]] | None = None,
) -> None:
    """Whole or not at all. It refuses if someone else's file or link is in the way, and keeps the others."""
    out = out.resolve()
    clear_up(out)
    before = read_manifest(out) or Manifest()
    ours = {
        name
        for name, mark in before.files.items()
        if not _link_above(out, name) and _mark(out / name) == mark
    }
    entries = dict(_entries(out, plan))
    for name, content in entries.items():
        _check_way(out, name, content, ours)

    sources = _sources(plan, airports) if sources is None else sources
    with replacing(out, {Path(name) for name in (*ours, MANIFEST)}) as draft:
        files: dict[str, str] = {}
        for name, content in entries.items():
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            files |= (
                _write(draft, name, content) if isinstance(content, bytes) else _link(draft, name, content)
            )
        manifest = Manifest(airports=airports, filled=filled or {}, files=files, sources=sources)
        _write(draft, MANIFEST, json.dumps(manifest.model_dump(), indent=1, sort_keys=True).encode())


def tile_sources(roots: Sequence[Path], index: int) -> dict[str, str]:
    return {str(file): file_digest(file) for file in tile_files(roots, index, ALL_LAYERS)}


def _sources(plan: Plan, airports: dict[str, list[str]]) -> dict[int, dict[str, str]]:
    roots = list(dict.fromkeys(Path(root) for each in airports.values() for root in each))
    whole = (name for name, data in plan.items() if isinstance(data, bytes) and b"OBJECT_BASE" in data)
    tiles = (tile_of_file(Path(name)) for name in whole)
    return {index: tile_sources(roots, index) for index in tiles if index is not None and roots}


def _entries(out: Path, plan: Plan) -> Iterator[tuple[str, bytes | Path]]:
    """The plan with one original to a link, and nothing below a link."""
    waiting = dict(plan)
    real_folders = {parent.as_posix() for name in plan for parent in Path(name).parents}
    queue = sorted((len(name), name) for name in plan)  # a folder before what is in it
    while queue:
        _, name = heapq.heappop(queue)
        content = waiting.pop(name)
        if isinstance(content, bytes):
            yield name, content
            continue
        folders = list(dict.fromkeys(source.resolve() for source in content if source.is_dir()))
        is_real = name in real_folders or ((out / name).is_dir() and not is_link(out / name))
        if not content[0].is_dir() or (len(folders) == 1 and not is_real):
            yield name, content[0]
            continue
        for child in (child for folder in folders for child in shown_in(folder)):
            if (below := f"{name}/{child.name}") not in waiting:
                heapq.heappush(queue, (len(below), below))
            if not isinstance(known := waiting.get(below, []), bytes):
                waiting[below] = [*known, child]


def shown_in(folder: Path) -> list[Path]:
    """What to link from a folder: not its STG files, which would place objects, nor TerraSync's own."""
    return sorted(
        child
        for child in folder.iterdir()
        if not child.name.startswith(".") and child.suffix != ".stg" and child.exists()
    )


def _check_way(out: Path, name: str, content: bytes | Path, ours: set[str]) -> None:
    for parent in reversed(Path(name).parents[:-1]):
        if parent.as_posix() in ours:  # about to be removed, with all that shows through it
            return
        if is_link(out / parent) or (out / parent).is_file():
            raise FgaiError(f"{out / parent} is a link or a file, where a folder must go. Use a new folder.")
    path = out / name
    if name not in ours and os.path.lexists(path) and not _holds(path, content):
        raise FgaiError(
            f"{path} would be overwritten, and fgai did not write it, or it has been edited since. "
            "Move it away, or use a new folder: `fgai stg merge` brings objects from one into the other."
        )


def _holds(path: Path, content: bytes | Path) -> bool:
    if isinstance(content, bytes):
        return _mark(path) == hashlib.sha256(content).hexdigest()
    return path.exists() and (
        path.samefile(content) or (content.is_file() and _mark(path) == file_digest(content))
    )


def _write(out: Path, name: str, data: bytes) -> dict[str, str]:
    with contextlib.suppress(FileExistsError), open(out / name, "xb") as stream:  # one that is there is equal
        stream.write(data)
        stream.flush()
        os.fsync(stream.fileno())
    return {name: _mark(out / name)}


def _link(out: Path, name: str, original: Path) -> dict[str, str]:
    """Windows lets few users make symbolic links, and some drives have no links at all."""
    path = out / name
    path.parent.mkdir(parents=True, exist_ok=True)
    if not os.path.lexists(path):
        try:
            path.symlink_to(original, original.is_dir())
        except OSError:
            with contextlib.suppress(OSError):
                make_junction(original, path) if original.is_dir() else path.hardlink_to(original)
    if not os.path.lexists(path):
        if original.is_dir():
            links = (_link(out, f"{name}/{child.name}", child) for child in shown_in(original))
            return {below: mark for link in links for below, mark in link.items()}
        shutil.copyfile(original, path)
    return {name: _mark(path)}


def _link_above(out: Path, name: str) -> bool:
    return any(is_link(out / parent) for parent in Path(name).parents[:-1])


def _mark(path: Path) -> str:
    return LINK if is_link(path) else file_digest(path) if path.is_file() else ""


def file_digest(file: Path) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
