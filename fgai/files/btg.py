"""The triangles of a BTG file, which holds a tile's terrain or an airport's ground.

After a header come objects. Each has a kind, some properties and some elements, and each of those has its
length before it. Counts and indices have 16 bits up to version 7, and 32 from version 10.
"""

import gzip
import struct
import zlib
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from stg_tools.errors import FileError
from stg_tools.files import read_bytes

LIMIT_BYTES = 300_000_000  # packed or not
CENTRE, VERTICES, TRIANGLES, STRIPS, FANS = 0, 1, 10, 11, 12  # kinds of object
MATERIAL, INDICES, ATTRIBUTES = 0, 1, 2  # properties; the last two have a bit for each index of a corner
USUAL_INDICES = b"\x09"  # of the vertex and the texture
PAINT = b"lf_"  # lines, which hover over the pavement and bear nothing
WATERS = frozenset(
    b"Canal Estuary IntermittentStream Lagoon Lake Ocean Pond Reservoir Saline Stream Watercourse".split()
)

Indices = NDArray[np.int32]


class Btg(NamedTuple):
    centre: NDArray[np.float64]  # earth-centred
    vertices: NDArray[np.float32]  # from there
    triangles: Indices
    is_water: NDArray[np.bool_]


def read_btg(path: Path) -> Btg:
    data = read_bytes(path, LIMIT_BYTES)
    try:
        return _parse(
            gzip.GzipFile(fileobj=BytesIO(data)).read(LIMIT_BYTES) if path.suffix == ".gz" else data
        )
    except (OSError, EOFError, ValueError, zlib.error, struct.error):
        raise FileError(path, None, "this terrain is damaged. Download it again.") from None


def _parse(data: bytes) -> Btg:
    version, magic = struct.unpack_from("<H2s", data)
    if magic != b"GS":
        raise ValueError
    count = struct.Struct("<I" if version >= 10 else "<H")
    head, at = struct.Struct("<B" + 2 * count.format[1]), 8 + count.size
    centre, vertices = np.zeros(3), [np.zeros(0, np.float32)]
    triangles, is_water = [np.zeros((0, 3), np.int32)], [np.zeros(0, bool)]
    for _ in range(count.unpack_from(data, 8)[0]):
        kind, property_count, element_count = head.unpack_from(data, at)
        at, properties = at + head.size, {}
        for _ in range(property_count):
            name, size = struct.unpack_from("<BI", data, at)
            properties[name], at = data[at + 5 : at + 5 + size], at + 5 + size
        blocks, at = _elements(data, at, element_count)
        for block in blocks:
            if kind == CENTRE:
                centre = block[0, :24].copy().view("<f8")
            elif kind == VERTICES:
                vertices.append(block.copy().view("<f4").ravel())
            elif kind in (TRIANGLES, STRIPS, FANS) and not properties.get(MATERIAL, b"").startswith(PAINT):
                bits = properties.get(INDICES, USUAL_INDICES) + properties.get(ATTRIBUTES, b"")
                corners = block.copy().view(count.format)[:, :: int.from_bytes(bits).bit_count()]
                triangles.append(_triangles(kind, corners.astype(np.int32)))
                is_water.append(np.full(len(triangles[-1]), properties.get(MATERIAL) in WATERS))
    btg = Btg(centre, np.concatenate(vertices).reshape(-1, 3), np.vstack(triangles), np.concatenate(is_water))
    if (
        not np.isfinite(btg.vertices + centre).all()
        or (btg.triangles.view(np.uint32) >= len(btg.vertices)).any()
    ):
        raise ValueError
    return btg


def _elements(data: bytes, at: int, count: int) -> tuple[list[NDArray[np.uint8]], int]:
    """As rows of bytes, and where they end. Mostly all are as long as the first, and make one block."""
    blocks: list[NDArray[np.uint8]] = []
    while count:
        size, rows = 4 + struct.unpack_from("<I", data, at)[0], 1
        if not blocks and at + count * size <= len(data):
            rows = count if (np.ndarray(count, "<u4", data, at, (size,)) == size - 4).all() else 1
        blocks.append(np.frombuffer(data, np.uint8, rows * size, at).reshape(rows, size)[:, 4:])
        at, count = at + rows * size, count - rows
    return blocks, at


def _triangles(kind: int, corners: Indices) -> Indices:
    if kind == TRIANGLES:
        return corners.reshape(-1, 3)
    firsts = corners[:, :-2] if kind == STRIPS else np.broadcast_to(corners[:, :1], corners[:, 2:].shape)
    return np.stack([firsts, corners[:, 1:-1], corners[:, 2:]], axis=-1).reshape(-1, 3)
