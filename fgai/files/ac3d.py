"""The faces of an AC3D model."""

from collections.abc import Generator, Iterator
from itertools import islice

import numpy as np

from fgai.geometry.points import Floats

Face = tuple[Floats, int, str, Floats]  # corners, material, texture, and the middle in the texture


def faces(lines: Iterator[str], turn: Floats, shift: Floats) -> Generator[Face, None, bool]:
    """Of one object, whose first line has been read, and of its children. False if the text ends in it."""
    own_turn, own_shift, points, material, texture = np.eye(3), np.zeros(3), np.zeros((0, 3)), 0, ""
    for line in lines:
        match line.split():
            case ["rot", *numbers]:
                own_turn = np.array(numbers, float).reshape(3, 3).T
            case ["loc", *numbers]:
                own_shift = np.array(numbers, float)
            case ["texture", name]:
                texture = name.strip('"')
            case ["mat", index]:
                material = int(index)
            case ["numvert", count]:
                rows = [row.split()[:3] for row in islice(lines, int(count))]
                points = (np.array(rows, float).reshape(-1, 3) @ own_turn.T + own_shift) @ turn.T + shift
            case ["refs", count]:
                refs = np.array([row.split() for row in islice(lines, int(count))], float)
                if len(refs) > 2:
                    yield points[refs[:, 0].astype(int)], material, texture, refs[:, 1:3].mean(axis=0)
            case ["kids", count]:
                for _ in range(int(count)):
                    if not (yield from faces(lines, turn @ own_turn, turn @ own_shift + shift)):
                        return False
                return True
    return False
