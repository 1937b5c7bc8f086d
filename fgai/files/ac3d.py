"""The faces of an AC3D model."""

from collections.abc import Generator, Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from fgai.geometry.points import Floats


class Face(NamedTuple):
    corners: Floats
    material: int
    texture: str
    middle: Floats  # in the texture
    names: tuple[str, ...]  # of its object and all that hold that, the outermost first


class Mesh(NamedTuple):
    points: Floats
    surfaces: list[tuple[int, list[str]]]  # a material, and a line for each corner that begins with its index
    texture: str
    names: tuple[str, ...]


def materials(lines: Iterator[str]) -> list[Floats]:
    """Their colours. It reads up to the first object's first line."""
    found = []
    while not (line := next(lines)).startswith("OBJECT"):
        if "rgb" in (words := line.split()):
            found.append(np.array(words[words.index("rgb") + 1 :][:3], float))
    return found


def faces(lines: Iterator[str], turn: Floats) -> Iterator[Face]:
    for mesh in meshes(lines, turn, np.zeros(3)):
        for material, rows in mesh.surfaces:
            refs = np.array([row.split() for row in rows], float)
            corners = mesh.points[refs[:, 0].astype(int)]
            yield Face(corners, material, mesh.texture, refs[:, 1:3].mean(axis=0), mesh.names)


def meshes(
    lines: Iterator[str], turn: Floats, shift: Floats, names: tuple[str, ...] = ()
) -> Generator[Mesh, None, bool]:
    """Of one object, whose first line has been read, and of its children. False if the text ends in it."""
    own_turn, own_shift, points, material, texture = np.eye(3), np.zeros(3), np.zeros((0, 3)), 0, ""
    surfaces = []
    for line in lines:
        match line.split():
            case ["mat", index]:
                material = int(index)
            case ["refs", count]:
                if len(rows := list(islice(lines, int(count)))) > 2:
                    surfaces.append((material, rows))
            case ["rot", *numbers]:
                own_turn = np.array(numbers, float).reshape(3, 3).T
            case ["loc", *numbers]:
                own_shift = np.array(numbers, float)
            case ["name", *words]:
                names = (*names, " ".join(words).strip('"'))
            case ["texture", name]:
                texture = name.strip('"')
            case ["numvert", count]:
                given = [row.split()[:3] for row in islice(lines, int(count))]
                points = (np.array(given, float).reshape(-1, 3) @ own_turn.T + own_shift) @ turn.T + shift
            case ["kids", count]:
                yield Mesh(points, surfaces, texture, names)
                for _ in range(int(count)):
                    if not (yield from meshes(lines, turn @ own_turn, turn @ own_shift + shift, names)):
                        return False
                return True
    return False


def brightness(corners: Floats, light: Floats) -> float:
    normal = np.cross(corners[1] - corners[0], corners[2] - corners[0])
    return 0.5 + 0.5 * abs(float(normal @ light)) / max(float(np.linalg.norm(normal)), 1e-12)
