"""Names of models that hold on a machine whose folders are elsewhere, and lead to nothing but models."""

import os
import re
from collections.abc import Iterable
from pathlib import Path, PurePosixPath

from fgai.files.resources import PROPERTY_LISTS

SUFFIXES = ".xml", ".ac", ".osg", ".ive", ".obj", ".3ds", ".gltf", ".glb"
# An XML file may hold Nasal. Of FlightGear's own data, only these folders' files are meant to be models.
STOCK_FOLDERS = "AI", "Aircraft", "Models", "Scenery"
_STEP = r"[^/\\:\[\]\x00-\x1f]*[^/\\:\[\]\x00-\x20.]"  # Windows drops a last dot or space


def portable_name(model: str, folders: Iterable[Path]) -> str:
    """Its path from the first of the bridge's folders that holds it, or else its bare name."""
    path = Path(model)
    if not path.is_absolute():
        return model
    for folder in (PROPERTY_LISTS, *folders):
        for form in (folder.absolute(), folder.resolve()):
            if path.is_relative_to(form):
                return path.relative_to(form).as_posix()
    return path.name


def local_name(name: str, scenery: Iterable[Path]) -> str | None:
    """What to tell this machine's add-on. None unless it is in fgai's, FlightGear's or a scenery folder."""
    path = PurePosixPath(name)
    if (
        len(name) > 300
        or not re.fullmatch(rf"{_STEP}(/{_STEP})*", name)
        or path.suffix.lower() not in SUFFIXES
    ):
        return None
    files = (str(folder.absolute() / path) for folder in (PROPERTY_LISTS, *scenery))
    return next(filter(os.path.isfile, files), name if path.parts[0] in STOCK_FOLDERS else None)
