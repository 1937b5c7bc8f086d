"""Draws an AC3D model as a small JPEG, in flat colours."""

import io
from collections.abc import Mapping
from functools import cache

import numpy as np
from PIL import Image, ImageDraw

from fgai.files import ac3d
from fgai.geometry.points import Floats

WIDTH, HEIGHT = 320, 240
OVERSAMPLING = 3
BACKGROUND = (214, 226, 238)
# From above and to one side. An AC3D file has y up; the rows are right, up and towards the viewer.
VIEW = np.array([[0.82, 0.0, -0.57], [-0.24, 0.91, -0.35], [0.52, 0.42, 0.74]])
LIGHT = np.array([-0.3, 0.75, 0.59])


def draw_thumbnail(ac: str, textures: Mapping[str, bytes]) -> bytes:
    """Raises ValueError, IndexError or StopIteration if the text is damaged."""
    materials = ac3d.materials(lines := iter(ac.splitlines()))
    faces = list(ac3d.faces(lines, VIEW))
    points = np.vstack([face[0] for face in faces])[:, :2]
    low, high = points.min(axis=0), points.max(axis=0)
    size = np.array([WIDTH, HEIGHT]) * OVERSAMPLING
    scale = 0.9 * float((size / np.maximum(high - low, 1e-6)).min())

    @cache
    def pixels(name: str) -> Floats:
        return np.asarray(Image.open(io.BytesIO(textures[name])).convert("RGB").resize((32, 32)), float)

    picture = Image.new("RGB", (WIDTH * OVERSAMPLING, HEIGHT * OVERSAMPLING), BACKGROUND)
    pen = ImageDraw.Draw(picture)
    for corners, material, texture, (u, v), _ in sorted(faces, key=lambda face: face[0][:, 2].mean()):
        colour = materials[material] * ac3d.brightness(corners, LIGHT)
        if texture in textures:
            colour = colour * pixels(texture)[int(-v % 1 * 31), int(u % 1 * 31)] / 255
        on_screen = (corners[:, :2] - (low + high) / 2) * (scale, -scale) + size / 2
        pen.polygon(on_screen.ravel().tolist(), tuple(int(255 * min(part, 1.0)) for part in colour))
    stream = io.BytesIO()
    picture.reduce(OVERSAMPLING).save(stream, "JPEG", quality=90)
    return stream.getvalue()
