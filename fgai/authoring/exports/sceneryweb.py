"""Exports objects as a submission to FlightGear's scenery database, for a person to upload."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from fgai.authoring.exports.model_upload import model_upload
from fgai.authoring.exports.static import plain_name
from fgai.authoring.exports.still_model import far_model, rest_values
from fgai.authoring.folder import Plan
from fgai.authoring.object_set import AiObject, ObjectSet
from fgai.files.new_jetways import Rotundas, rotunda_of, stock_model_of
from fgai.files.static_jetways import standing_near
from fgai.files.terrain import TerrainFiles
from fgai.jetways.jetway import Jetway
from fgai.link.installation import Installation
from fgai.world.geodesy import offset
from fgai.world.track import Pose

BATCH_LINES = 100
MOST_OFFSET_M = 999.99
STOCK_FOLDER = "Models/Airport/Jetway"
TURNED_WHOLE = ("generic", "glass")  # their corridor is a stub, so the whole model may turn for a swing


@dataclass
class _Upload:
    stem: str
    files: dict[str, bytes]
    poses: list[Pose] = field(default_factory=list)


class SceneryWebExport:
    def __init__(self, source: ObjectSet, scenery_roots: Sequence[Path], installation: Installation) -> None:
        self._files, self._roots, self._installation = source.files, scenery_roots, installation
        self._shared: list[tuple[str, Pose]] = []
        self._uploads: dict[object, _Upload] = {}
        others = [root for root in scenery_roots if root != source.root]
        self._static = Rotundas(
            standing_near([each.placement.pose.position for each in source.objects], others)
        )
        self.notes: list[str] = []

    def add(self, item: AiObject) -> bool:
        pose, jetway = item.placement.pose, item.built
        if isinstance(jetway, Jetway) and (rotunda := rotunda_of(item.placement)) in self._static:
            self.notes.append(
                f'{item.source}: "{item.name}" is not sent, as the scenery has a static one there.'
            )
            return False
        if isinstance(jetway, Jetway) and (model := stock_model_of(item.placement.definition)):
            if model in TURNED_WHOLE:
                heading_deg, shape = pose.heading_deg + jetway.rest.heading_deg, jetway.geometry
                origin = offset(rotunda, heading_deg, shape.rotunda_x_m, -shape.rotunda_y_m)
                pose = Pose(*origin, pose.alt_m, heading_deg)
            self._shared.append((f"{STOCK_FOLDER}/{model}.xml", pose))
        elif shared := self._in_database(far_model(item)):
            self._shared.append((shared, pose))
        else:
            self._upload(item).poses.append(pose)
        if item.record.pitch:
            self.notes.append(
                f'{item.source}: "{item.name}" loses its pitch, which the database cannot hold.'
            )
        return True

    def plan(self) -> Plan:
        plan: dict[str, bytes] = {}
        steps = []
        terrain = TerrainFiles(self._roots)
        for name in _batches("import", [_line(*each, terrain) for each in self._shared], plan):
            steps.append(f"Mass import of objects: paste {name}.")
        for upload in self._uploads.values():
            folder = f"models/{upload.stem}"
            plan |= {f"{folder}/{name}": data for name, data in upload.files.items()}
            first, *more = (_line(f"Models/{upload.stem}.xml", pose, terrain) for pose in upload.poses)
            lon, lat, _, heading, offset_m = first.split()[2:]
            steps.append(
                f"Add a model: upload {folder} as a {'shared' if more else 'static'} model at "
                f"longitude {lon}, latitude {lat}, elevation offset {offset_m}, STG heading {heading}."
            )
            for name in _batches(f"after-{upload.stem}", more, plan):
                steps.append(f"Once {upload.stem} is accepted, mass import of objects: paste {name}.")
        if self._uploads:
            steps.append("Upload only models that you may license under the GPL, version 2.")
        steps.append("An elevation offset is 0 where the terrain was not at hand.")
        plan["README.txt"] = "".join(f"{step}\n" for step in steps).encode()
        self.notes.append(
            "README.txt lists the steps. The database's forms have a CAPTCHA, so a person submits."
        )
        return plan

    def _in_database(self, model: Path) -> str | None:
        """TerraSync's Models folder and the data folder's Scenery/Models are made from the database."""
        fg_root, model = self._installation.fg_root, model.resolve()
        mirrors = [root for root in self._roots if (root / "Models" / ".dirindex").exists()]
        mirrors += [(fg_root / "Scenery").resolve()] if fg_root else []
        paths = [model.relative_to(root).as_posix() for root in mirrors if model.is_relative_to(root)]
        for path in filter(None, [*paths, self._files.in_data(model)]):
            if path.startswith("Models/") and any((root / path).is_file() for root in mirrors):
                return path
        return None

    def _upload(self, item: AiObject) -> _Upload:
        """Objects that differ only in their texts share one."""
        model, pose = far_model(item), item.built.rest_pose
        key = model, tuple(pose.items())
        if key not in self._uploads:
            stem = plain_name(item.property_file.stem)
            while any(each.stem.lower() == stem.lower() for each in self._uploads.values()):
                stem += "_2"
            values = {
                name: "" if isinstance(value, str) else value for name, value in rest_values(item).items()
            }
            self._uploads[key] = _Upload(stem, model_upload(model, stem, values, self._files))
        return self._uploads[key]


def _line(path: str, pose: Pose, terrain: TerrainFiles) -> str:
    """Rounded as the database rounds, which would make a heading of 359.96 one that it refuses."""
    ground_m = terrain.elevation_m(pose.position)
    offset_m = 0.0 if ground_m is None else min(max(pose.alt_m - ground_m, -MOST_OFFSET_M), MOST_OFFSET_M)
    heading_deg = round(-pose.heading_deg % 360.0, 1) % 360.0
    place = f"{pose.lon_deg:.7f} {pose.lat_deg:.7f} {pose.alt_m - offset_m:.2f}"
    return f"OBJECT_SHARED {path} {place} {heading_deg:.1f} {offset_m:z.2f}"


def _batches(stem: str, lines: list[str], plan: dict[str, bytes]) -> list[str]:
    lines, names = list(dict.fromkeys(lines)), []
    for number, start in enumerate(range(0, len(lines), BATCH_LINES), 1):
        names.append(f"{stem}-{number}.txt")
        plan[names[-1]] = "".join(f"{line}\n" for line in lines[start : start + BATCH_LINES]).encode()
    return names
