"""Measures a vehicle's size and wheels on its model."""

import numpy as np

from tests.support import models

GEAR_DOWN = {f"gear/gear[{leg}]/position-norm": 1 for leg in range(3)}
NOT_SOLID = {"procedural_light", "Wake"}
TREAD_M = 0.15


def solid_points(path, fg_root):
    """Forward, right and up from the model's origin, with the gear down."""
    meshes = [mesh for mesh in models.load(path, fg_root, GEAR_DOWN) if not NOT_SOLID & set(mesh.names)]
    return np.vstack([mesh.vertices[np.unique(mesh.faces)] for mesh in meshes]) * [-1, 1, 1]


def treads(points):
    """The lowest points of the front wheels and of the rear ones; of a skid, its two ends."""
    for height_m in np.arange(0.02, 1.0, 0.02):
        low = points[points[:, 2] < points[:, 2].min() + height_m]
        along = np.sort(low[:, 0])
        gaps = np.diff(along)
        if len(gaps) and gaps.max() > 0.1 * np.ptp(points[:, 0]):
            break
    low = points[points[:, 2] < points[:, 2].min() + height_m + min(TREAD_M, 0.01 * np.ptp(points[:, 0]))]
    ahead = low[:, 0] > along[gaps.argmax()] + gaps.max() / 2
    return [part[part[:, 2] < part[:, 2].min() + TREAD_M] for part in (low[ahead], low[~ahead])]


def lamp_places(points):
    """The right wing tip, the tail cone, and the fuselage's top and bottom, from points about its middle."""
    length_m, half_m = np.ptp(points[:, 0]), points[:, 1].max()
    tips = points[points[:, 1] > 0.92 * half_m]
    low = tips[tips[:, 2] < tips[:, 2].min() + 0.012 * length_m]  # without a winglet
    low = low[low[:, 1] > low[:, 1].max() - 0.2]
    spine = points[np.abs(points[:, 1]) < 0.025 * length_m]
    cabin = spine[(np.abs(spine[:, 0] - 0.1 * length_m) < 0.22 * length_m) & (spine[:, 2] > 0.02 * length_m)]
    belly_m, roof_m = np.percentile(cabin[:, 2], [5, 95])
    body = spine[spine[:, 2] < roof_m]
    return low[low[:, 0].argmax()], body[body[:, 0].argmin()], roof_m, belly_m
