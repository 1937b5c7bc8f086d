"""How far a jetway's cab is from an aircraft's door, from the two models alone.

Nothing here comes from the product. Each `props` is what lies below an /ai/models/object[n], by relative
path; values may be text, as telnet gives them.
"""

import math
from functools import cache
from pathlib import Path

import numpy as np
from matplotlib.image import imread

from tests.support import models

# The stock 737-800's doors are only paint, and liveries differ by a third of a metre. This part of the
# texture (left, top, right, bottom, in 1024ths) holds the dark scuff plate below the front left door.
SCUFF_PLATE_BOX = (118, 240, 172, 252)


def cab_to_door_m(jetway_props, aircraft_props, fg_root):
    """From the middle of the front edge of the cab's floor to the middle of the front left door's sill."""
    cab = to_earth(jetway_props, cab_edge(jetway_props, fg_root).mean(axis=0))
    door = to_earth(aircraft_props, door_sill(Path(fg_root, aircraft_props["path"]), Path(fg_root)))
    return float(np.linalg.norm(cab - door))


def posed(props, fg_root):
    return models.load(Path(fg_root, props["path"]), fg_root, props)


def cab_edge(props, fg_root):
    """The two ends of the floor's front edge, in the model's axes. The floor ends in the hood."""
    straight = models.vertices(posed({"path": props["path"]}, fg_root), "Hood")
    low = straight[:, 2] < straight[:, 2].min() + 0.5
    front = low & (straight[:, 0] > straight[low, 0].max() - 0.01)
    (top,) = np.nonzero(front & (straight[:, 2] > straight[front, 2].max() - 0.01))
    ends = top[[straight[top, 1].argmin(), straight[top, 1].argmax()]]
    return models.vertices(posed(props, fg_root), "Hood")[ends]


@cache
def door_sill(model, fg_root):
    """In the model's axes: the point of the left skin onto which the middle of the scuff plate is mapped."""
    body = next(mesh for mesh in models.load(model, fg_root) if "Body" in mesh.names)
    assert body.texture == "738-tex.png", f"only the stock 737-800's door can be found, not that of {model}"
    uv = _scuff_plate(model.parent / models.read_xml(model, fg_root).text("texture-path") / body.texture)
    hits = []
    for corners, uvs in zip(body.vertices[body.faces], body.uvs, strict=True):
        matrix = np.vstack([uvs.T, np.ones(3)])
        if abs(np.linalg.det(matrix)) > 1e-12:
            weights = np.linalg.solve(matrix, [*uv, 1.0])
            if weights.min() >= 0:
                hits.append(weights @ corners)
    (sill,) = [hit for hit in hits if hit[1] < 0]
    return sill


def _scuff_plate(texture):
    """The UV of the middle of the plate's upper edge: the longest dark, level stroke in the box."""
    grey = imread(texture)[..., :3].mean(axis=2)
    left, top, right, bottom = (edge * len(grey) // 1024 for edge in SCUFF_PLATE_BOX)
    box = grey[top:bottom, left:right]
    dark = box < 0.75 * np.median(box)
    strokes = [
        max(np.split(found, np.nonzero(np.diff(found) > 1)[0] + 1), key=len)
        for found in map(np.flatnonzero, dark)
    ]
    row = next(row for row, stroke in enumerate(strokes) if len(stroke) >= 0.8 * max(map(len, strokes)))
    columns = strokes[row]
    assert 14 <= len(columns) * 1024 / len(grey) <= 28, f"no scuff plate of a door's width in {texture}"
    return (left + columns.mean() + 0.5) / grey.shape[1], 1 - (top + row) / len(grey)


def to_earth(props, points):
    """From a model's axes to earth-centred ones (WGS84)."""
    matrix = model_to_earth(props)
    return points @ matrix[:3, :3].T + matrix[:3, 3]


def model_to_earth(props):
    lat_deg, lon_deg = float(props["position/latitude-deg"]), float(props["position/longitude-deg"])
    lat, lon, height = (
        math.radians(lat_deg),
        math.radians(lon_deg),
        float(props["position/altitude-ft"]) * 0.3048,
    )
    squared_eccentricity = 6.69437999014e-3
    radius = 6378137.0 / math.sqrt(1 - squared_eccentricity * math.sin(lat) ** 2)
    across = (radius + height) * math.cos(lat)
    up = (radius * (1 - squared_eccentricity) + height) * math.sin(lat)
    x, y, z = np.eye(3)
    north_east_down = models.turn(z, lon_deg) @ models.turn(y, -90 - lat_deg)
    attitude = (
        models.turn(z, float(props["orientation/true-heading-deg"]))
        @ models.turn(y, float(props.get("orientation/pitch-deg", 0)))
        @ models.turn(x, float(props.get("orientation/roll-deg", 0)))
    )
    origin = models.shift((across * math.cos(lon), across * math.sin(lon), up))
    return origin @ north_east_down @ attitude @ models.turn(y, 180)
