"""Writes OBJECT_AI objects in forms that need no add-on."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from fgai.authoring.destination import EXPORTED, check_destination, plain_errors
from fgai.authoring.exports.jetway_list import ListExport
from fgai.authoring.exports.sceneryweb import SceneryWebExport
from fgai.authoring.exports.static import StaticExport
from fgai.authoring.folder import write_folder
from fgai.authoring.object_set import ObjectSet, chosen_names
from fgai.link.installation import Installation
from fgai.world.errors import FgaiError
from stg_tools.errors import FileError

Form = Literal["static", "jetways", "sceneryweb"]


@dataclass(frozen=True)
class Exported:
    out: Path
    objects: list[str]  # their names
    faults: list[str]  # each says why an object is left out
    notes: list[str]


def export(
    source: Path,
    out: Path,
    form: Form,
    scenery_roots: Sequence[Path],
    installation: Installation,
    only: Sequence[str] = (),
    icao: str | None = None,
) -> Exported:
    """Write into `out`, in place of an earlier export. Raises FgaiError."""
    out = Path(out).resolve()
    with plain_errors(out):
        found = ObjectSet(Path(os.path.realpath(source)), scenery_roots, installation.fg_root)
        is_scenery = found.path.is_dir() or found.root != found.path.parent  # not an STG file that lies loose
        roots, _ = check_destination(
            out, [*[found.root][:is_scenery], *scenery_roots], installation.fg_root, "export"
        )
        writer: StaticExport | ListExport | SceneryWebExport
        if form == "static":
            writer = StaticExport(found)
        elif form == "jetways":
            writer = ListExport(roots, installation.fg_root, icao)
        else:
            writer = SceneryWebExport(found, roots, installation)
        names, done, faults = chosen_names(only, found.objects), [], list(found.faults)
        for item in (each for each in found.objects if each.name.casefold() in names):
            try:
                if writer.add(item):
                    done.append(item.name)
            except (FgaiError, FileError) as error:
                faults.append(f'{item.source}: "{item.name}" is left out: {error}')
        if not done:
            causes = [*faults, *writer.notes][:3] or ["Name a scenery folder that has OBJECT_AI lines."]
            raise FgaiError(" ".join([f"there is nothing to export in {source}.", *causes]))
        write_folder(out, writer.plan(), {EXPORTED: []})
    return Exported(out, done, faults, writer.notes)
