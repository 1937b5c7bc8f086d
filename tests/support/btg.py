"""Writes terrain as FlightGear's scenery has it."""

import gzip
import struct

import numpy as np

from fgai.world.geodesy import earth_centred
from stg_tools.tiles import tile_path

TRIANGLES, STRIP, FAN = 10, 11, 12


def btg(corners, shapes, version=10):
    """`corners` are latitudes, longitudes and heights. A shape is a kind, a material and lists of corners."""
    count, points = "I" if version >= 10 else "H", np.array([earth_centred(*each) for each in corners])
    centre = points.mean(axis=0)
    objects = [
        (0, {}, [struct.pack("<3df", *centre, 1.0)]),
        (1, {}, [(points - centre).astype("<f4").tobytes()]),
    ]
    for kind, material, lists in shapes:
        elements = [np.array([(corner, 0, 0) for corner in each], f"<{count}").tobytes() for each in lists]
        objects.append((kind, {0: material.encode(), 1: b"\x0b"}, elements))
    data = struct.pack(f"<H2sI{count}", version, b"GS", 0, len(objects))
    for kind, properties, elements in objects:
        data += struct.pack(f"<B2{count}", kind, len(properties), len(elements))
        data += b"".join(struct.pack("<BI", name, len(value)) + value for name, value in properties.items())
        data += b"".join(struct.pack("<I", len(each)) + each for each in elements)
    return gzip.compress(data)


def add_terrain(root, tile, data, token="OBJECT_BASE", name="base.btg"):
    stg = tile_path(root, "Terrain", tile)
    stg.parent.mkdir(parents=True, exist_ok=True)
    with stg.open("a") as stream:
        stream.write(f"{token} {tile}{name}\n")
    stg.with_name(f"{tile}{name}.gz").write_bytes(data)
