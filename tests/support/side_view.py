"""A model's left side as a picture: for each pixel, the paint and how far right the skin is.

Points are forward, right and up, in metres. Imports nothing from the product.
"""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from PIL import Image

from tests.support import models


class View(NamedTuple):
    """Rows run up, and columns forward."""

    forward_m: np.ndarray
    up_m: np.ndarray
    right_m: np.ndarray  # infinite where there is nothing
    paint: np.ndarray  # red, green and blue, from 0 to 1


@lru_cache(maxsize=4)
def _texture(path):
    with Image.open(path) as image:
        return np.asarray(image.convert("RGBA"))[..., :3]


def _find_texture(name, model, fg_root):
    folder = models.read_xml(model, fg_root).text("texture-path") if model.suffix == ".xml" else ""
    name = name.replace("\\", "/").rpartition("/")[2]
    places = (model.parent / folder / name, model.parent / name)
    return next((_texture(place) for place in places if place.is_file()), None)


def left_side(model, fg_root, origin, forward_m, up_m, meshes=None):
    """The view at the rising coordinates `forward_m` and `up_m`, with the model's origin at `origin`."""
    right_m = np.full((len(up_m), len(forward_m)), np.inf)
    paint = np.zeros((*right_m.shape, 3))
    find_texture = cache(_find_texture)
    for mesh in meshes or models.load(model, fg_root):
        corners = (mesh.vertices * [-1, 1, 1] + origin)[mesh.faces]
        low, high = corners.min(axis=1), corners.max(axis=1)
        left, right = np.searchsorted(forward_m, [low[:, 0], high[:, 0]])
        bottom, top = np.searchsorted(up_m, [low[:, 2], high[:, 2]])
        for face in np.flatnonzero((left < right) & (bottom < top)):
            matrix = np.array([corners[face, :, 0], corners[face, :, 2], np.ones(3)])
            if abs(np.linalg.det(matrix)) < 1e-9:
                continue
            box = np.s_[bottom[face] : top[face], left[face] : right[face]]
            x, z = np.meshgrid(forward_m[box[1]], up_m[box[0]])
            weights = np.stack([x, z, np.ones_like(x)], axis=-1) @ np.linalg.inv(matrix).T
            depth_m = weights @ corners[face, :, 1]
            seen = (weights > -1e-9).all(axis=-1) & (depth_m < right_m[box])
            right_m[box][seen] = depth_m[seen]
            texture = find_texture(mesh.texture, model, fg_root) if mesh.texture else None
            if texture is None:
                paint[box][seen] = 0.6
                continue
            u, v = (weights[seen] @ mesh.uvs[face] % 1).T
            rows, columns = texture.shape[:2]
            paint[box][seen] = (
                texture[-1 - (v * rows).astype(int) % rows, (u * columns).astype(int) % columns] / 255
            )
    return View(forward_m, up_m, right_m, paint)
