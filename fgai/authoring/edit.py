"""Edits to scenery that must stay as it is go into an overlay."""

import dataclasses
import os
from collections.abc import Callable, Sequence
from pathlib import Path

from fgai.authoring.folder import MANIFEST, write_folder
from fgai.authoring.overlay import Overlay, read_tile
from fgai.world.errors import FgaiError
from stg_tools.edit import Change, NotOursError, apply, check_writable
from stg_tools.tiles import scenery_root, tile_of_file, tile_path


def edit_in_overlay(
    file: Path, plan: Callable[[Path], list[Change]], out: Path, scenery_roots: Sequence[Path], dry_run: bool
) -> list[Change]:
    """Makes `out` stand in for the file's whole tile, and makes the edit to its copy of the file."""
    changes = plan(file)  # a bad edit is refused before anything is written
    file, out = Path(os.path.abspath(file)), Path(os.path.abspath(out))
    root, tile = scenery_root(file), tile_of_file(file)
    if tile is None or root == file.parent or file != tile_path(root, file.parents[2].name, tile):
        raise FgaiError(f"{file} is not a tile of a scenery folder, so no overlay can stand in for it.")
    copy = out / file.relative_to(root)
    roots = list(dict.fromkeys(each.resolve() for each in (root, *scenery_roots)))
    try:
        if out.exists() and (out.is_file() or any(out.iterdir())):
            cure = f"Edit {copy} itself" if copy.exists() else "Give a new folder"
            raise FgaiError(f"{out} is not empty. {cure}.")
        if any(out.resolve().is_relative_to(each) for each in roots):
            raise FgaiError(f"{out} is inside a scenery folder. Give a folder outside it.")
        check_writable(copy)
        overlay = Overlay()
        overlay.add_tile(read_tile(roots, tile), {})
        if dry_run:
            return [
                dataclasses.replace(each, file=out / Path(os.path.abspath(each.file)).relative_to(root))
                for each in changes
            ]
        write_folder(out, overlay.plan, {})
        (out / MANIFEST).unlink()  # from here on the folder is the author's, and no command may clear it
    except NotOursError as error:
        raise FgaiError(f"{error.message} Give a folder outside it.") from None
    except OSError as error:
        raise FgaiError(
            f"{error.filename or out}: {error.strerror}. Check the path and its permissions."
        ) from None
    changes = plan(copy)
    apply(changes)
    return changes
