"""A model as SceneryWeb takes it: one AC3D file, an XML of the same stem, PNG textures and a thumbnail."""

import io
import math
from collections.abc import Mapping
from pathlib import Path

from PIL import Image

from fgai.authoring.exports.still_model import StillModel
from fgai.authoring.exports.thumbnail import draw_thumbnail
from fgai.authoring.model_files import LIMIT_BYTES, TEXTURE, ModelFiles
from fgai.world.entity import Value
from fgai.world.errors import FgaiError
from stg_tools.files import decode, read_bytes
from stg_tools.property_list import write_property_list

UPLOAD_BYTES = 2_000_000  # each file is smaller
MOST_TEXTURES = 12
MOST_PIXELS = 8192  # along a side

_NO_TEXTURES = (".ac", ".xml", ".wav", ".txf", ".ttf", ".nas")


def model_upload(model: Path, stem: str, values: Mapping[str, Value], files: ModelFiles) -> dict[str, bytes]:
    """The files by name. Raises FgaiError or FileError if the model cannot be made to fit."""
    still = StillModel(model, values, files) if model.suffix.lower() == ".xml" else None
    ac, named = (still.shape, set(still.named.values())) if still else (model, set())
    if (
        ac is None
        or ac.suffix.lower() != ".ac"
        or any(each.suffix.lower() in _NO_TEXTURES for each in named - {ac})
    ):
        raise FgaiError(
            "SceneryWeb takes a model of one .ac file. Join its parts, and name that as <static-model>."
        )
    shape = read_bytes(ac, LIMIT_BYTES).removeprefix(b"\xef\xbb\xbf")
    if not shape.startswith(b"AC3D"):
        raise FgaiError(f"{ac} is not an AC3D file. Export it again.")
    if len(shape) >= UPLOAD_BYTES - 1000:
        raise FgaiError(f"{ac} must be an AC3D file of under {UPLOAD_BYTES:,} bytes. Simplify it.")
    textures = files.textures(ac, still.texture_folders if still else [])
    for raw in (raw for raw, file in textures.items() if file is None):
        raise FgaiError(f'{ac}: the texture "{decode(raw)}" is missing. Put it beside the model.')
    pictures = sorted({*filter(None, textures.values()), *named} - {ac})
    if len(pictures) > MOST_TEXTURES:
        raise FgaiError(f"it has {len(pictures)} textures, and SceneryWeb takes {MOST_TEXTURES}. Join some.")
    names: dict[Path | None, str] = {file: f"{stem}_{number}.png" for number, file in enumerate(pictures, 1)}
    upload = {names[file]: _png(file) for file in pictures}
    names[ac] = f"{stem}.ac"
    upload[names[ac]] = TEXTURE.sub(lambda line: f'texture "{names[textures[line[1]]]}"'.encode(), shape)
    upload[f"{stem}.xml"] = (
        still.write(names.__getitem__) if still else write_property_list({"path": names[ac]})
    )
    try:
        upload[f"{stem}_thumbnail.jpg"] = draw_thumbnail(decode(upload[names[ac]]), upload)
    except (ValueError, IndexError, StopIteration, RecursionError):
        raise FgaiError(f"{ac} is damaged, or has no surface. Export it again.") from None
    return upload


def _png(file: Path) -> bytes:
    """With sides that are powers of two, and halved until it is small enough."""
    try:
        with Image.open(file) as opened:
            if opened.width * opened.height > MOST_PIXELS**2:
                raise Image.DecompressionBombError
            picture = opened.convert("RGBA" if "A" in opened.mode or "transparency" in opened.info else "RGB")
    except Image.DecompressionBombError:
        raise FgaiError(
            f"{file} has more than {MOST_PIXELS:,} by {MOST_PIXELS:,} pixels. Scale it down."
        ) from None
    except (OSError, ValueError):
        raise FgaiError(f"{file} cannot be read as a picture. Save it as a PNG.") from None
    width, height = (min(2 ** round(math.log2(side)), MOST_PIXELS) for side in picture.size)
    while True:
        stream = io.BytesIO()
        picture.resize((width, height), Image.Resampling.LANCZOS).save(stream, "PNG")
        if stream.tell() < UPLOAD_BYTES:
            return stream.getvalue()
        width, height = max(width // 2, 1), max(height // 2, 1)
