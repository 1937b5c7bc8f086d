"""Where an authoring command may write, and how it reports a failure to."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from fgai.authoring.folder import Manifest, read_manifest
from fgai.authoring.replacing import clear_up
from fgai.world.errors import FgaiError
from stg_tools.errors import FileError
from stg_tools.tiles import ALL_LAYERS

PICTURE = "plan.png"
CONVERTED = ".jetways.xml"  # after the code of an airport in the manifest, if it was converted
EXPORTED = "export"  # in place of an airport


def check_destination(
    out: Path, scenery_roots: Sequence[Path], fg_root: Path | None, command: str
) -> tuple[list[Path], Manifest]:
    """The scenery folders to read from, and what earlier runs put in `out`. Raises FgaiError."""
    stock = [Path(fg_root, "Scenery")] if fg_root else []
    given = list(dict.fromkeys(Path(root).resolve() for root in (*scenery_roots, *stock)))
    roots = [root for root in given if root != out]
    clear_up(out)
    manifest = read_manifest(out)
    if manifest is None and out in given and any((out / name).exists() for name in (*ALL_LAYERS, "Airports")):
        raise FgaiError(f"{out} is one of the scenery folders to read from. Give a new folder.")
    for source in (*roots, *([Path(fg_root).resolve()] if fg_root else [])):
        if out.is_relative_to(source):
            raise FgaiError(f"{out} is inside {source}, which must stay as it is. Give a folder outside it.")
    for folder in (out, *out.parents):
        if (folder / ".dirindex").exists() or folder.name == "TerraSync":
            raise FgaiError(
                f"{folder} belongs to TerraSync, which deletes other files. Give a folder outside it."
            )
    if out.exists() and not out.is_dir():
        raise FgaiError(f"{out} is a file. Give a folder.")
    manifest = manifest or Manifest()
    for name in manifest.airports:
        writer = "export" if name == EXPORTED else "convert" if name.endswith(CONVERTED) else "adopt"
        if writer != command:
            raise FgaiError(f"{out} was written by `fgai stg {writer}`. Give a new folder.")
    return roots, manifest


@contextmanager
def plain_errors(out: Path) -> Iterator[None]:
    """Raises FgaiError for whatever goes wrong with a file."""
    try:
        yield
    except FileError as error:
        raise FgaiError(str(error)) from None
    except OSError as error:
        raise FgaiError(
            f"{error.filename or out}: {error.strerror}. Check the path, its permissions and the free space."
        ) from None
