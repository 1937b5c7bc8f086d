"""An airport's runways and pavement in apt.dat, read without fgai's help."""

import gzip
import re
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np
import shapely

FT = 0.3048
_HEADER = re.compile(rb"\n(?:1|16|17) +\S+ +\S+ +\S+ +(\S+)")


@cache
def _airports(path):
    data = gzip.decompress(Path(path).read_bytes()) if Path(path).suffix == ".gz" else Path(path).read_bytes()
    headers = list(_HEADER.finditer(data))
    ends = [each.start() for each in headers[1:]] + [len(data)]
    return data, {
        h[1].decode("latin-1"): (h.start(), end) for h, end in reversed(list(zip(headers, ends, strict=True)))
    }


def rows(path, icao):
    data, places = _airports(path)
    start, end = places.get(icao, (0, 0))
    return [words for line in data[start:end].decode("latin-1").splitlines() if (words := line.split())]


def runways(path, icao):
    """(name, latitude, longitude) of both ends."""
    return [
        [(w[i], float(w[i + 1]), float(w[i + 2])) for i in (8, 17)] for w in rows(path, icao) if w[0] == "100"
    ]


def pavement(path, icao, point):
    """Runways, taxiways and aprons of any surface. `point` turns a latitude and longitude into one."""
    shapes, rings, ring = [], None, []

    def at(words, i):
        return complex(point(float(words[i]), float(words[i + 1])))

    def bar(a, b, width_m):
        return shapely.LineString([(a.real, a.imag), (b.real, b.imag)]).buffer(width_m / 2, cap_style="flat")

    for words in [*rows(path, icao), ["99"]]:
        if words[0] in ("111", "112", "113", "114"):
            if rings is not None:
                ring.append((at(words, 1), at(words, 3 if words[0] in ("112", "114") else 1)))
                if words[0] > "112":
                    rings.append(_outline(ring))
                    ring = []
            continue
        if rings:
            shapes.append(rings[0].difference(shapely.union_all(rings[1:] or [shapely.Polygon()])))
        rings, ring = [] if words[0] == "110" else None, []
        if words[0] == "100":
            shapes.append(bar(at(words, 9), at(words, 18), float(words[1])))
        elif words[0] == "10":
            half = 1j * np.exp(-1j * np.radians(float(words[4]))) * float(words[5]) * FT / 2
            shapes.append(bar(at(words, 1) - half, at(words, 1) + half, float(words[8]) * FT))
    return shapely.union_all(shapes)


def _outline(ring):
    t, points = np.linspace(0, 1, 12), []
    for (a, a_control), (b, b_control) in pairwise([*ring, ring[0]]):
        curve = [
            a,
            *([a_control] if a_control != a else []),
            *([2 * b - b_control] if b_control != b else []),
            b,
        ]
        while len(curve) > 1:
            curve = [(1 - t) * p + t * q for p, q in pairwise(curve)]
        points += list(curve[0]) if a != b else []
    if len(points) < 4:
        return shapely.Polygon()
    return shapely.make_valid(shapely.Polygon(np.c_[np.real(points), np.imag(points)])).buffer(0)
