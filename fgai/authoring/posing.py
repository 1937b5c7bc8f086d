"""A FlightGear model's named parts, and its faces as its animations pose them."""

import math
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.spatial.transform import Rotation

from fgai.authoring.model_files import LIMIT_BYTES, ModelFiles
from fgai.files import ac3d
from fgai.geometry.points import Floats
from stg_tools.errors import FileError
from stg_tools.files import read_text
from stg_tools.property_list import Node, read_property_list

LIMIT_PARTS = 200  # files that make up one model, each as often as it is used
TO_MODEL = np.array([[1.0, 0.0, 0.0], [0.0, 0.0, -1.0], [0.0, 1.0, 0.0]])  # from AC3D's axes
_NAMED = ("model", "text", "light", "animation", "particlesystem")


class Face(NamedTuple):
    corners: Floats  # x aft, y right, z up
    colour: Floats
    names: tuple[str, ...]  # of its object and all that hold that, the outermost first


class Model:
    """Raises FileError if one of its files cannot be read."""

    def __init__(self, file: Path, files: ModelFiles, parts: list[Path] | None = None) -> None:
        parts = [] if parts is None else parts
        parts.append(file)
        if len(parts) > LIMIT_PARTS:
            raise FileError(parts[0], None, f"it has over {LIMIT_PARTS} parts, or holds itself. Use fewer.")
        self.file, self.is_known = file, file.suffix.lower() in (".ac", ".xml")
        self._faces: list[Face] = []
        self._parts: list[tuple[Node | None, Model]] = []
        self._root = read_property_list(file, files.roots) if file.suffix.lower() == ".xml" else None
        self.names: set[str] = set()
        if root := self._root:
            self.names |= {_text(each, "name") for kind in _NAMED for each in root.all(kind)} - {""}
            for node in (root, *root.all("model")):
                if path := node.get("path"):
                    found = files.find(str(path.value).strip(), path.file.parent, file.parent)
                    self.is_known &= bool(found)
                    self._parts += (
                        [(None if node is root else node, Model(found, files, parts))] if found else []
                    )
        elif self.is_known:
            self._read_shape()
        for _, part in self._parts:
            self.names |= part.names
            self.is_known &= part.is_known

    def unknown_names(self) -> Iterator[tuple[Node, set[str]]]:
        """Each <object-name> that is no part's, and the names that there are."""
        for _, part in self._parts:
            yield from part.unknown_names()
        if self._root and self.is_known:
            for owner in (*self._root.all("animation"), *self._root.all("effect")):
                named = (
                    each for each in owner.all("object-name") if str(each.value).strip() not in self.names
                )
                yield from ((each, self.names) for each in named)

    def faces(self, values: Mapping[str, float]) -> list[Face]:
        """Only translations, turns and scalings by one property are followed."""
        faces = list(self._faces)
        for node, part in self._parts:
            matrix, name = (_offsets(node), (_text(node, "name"),)) if node else (np.eye(4), ())
            faces += (Face(_moved(f.corners, matrix), f.colour, name + f.names) for f in part.faces(values))
        if not self._root:
            return faces
        motions = [
            ({str(name.value).strip() for name in each.all("object-name")}, _motion(each, values))
            for each in self._root.all("animation")
        ]
        matrices = {}
        for names in {
            face.names for face in faces
        }:  # an animation wraps its objects, so later ones act first
            acting = [m for own, m in motions if not own] + [
                m for n in names for own, m in motions if n in own
            ]
            matrices[names] = np.linalg.multi_dot([_offsets(self._root), np.eye(4), *acting])
        return [face._replace(corners=_moved(face.corners, matrices[face.names])) for face in faces]

    def _read_shape(self) -> None:
        text = read_text(self.file, LIMIT_BYTES)
        lines = iter(text.splitlines())
        self.names = {
            line.partition(" ")[2].strip().strip('"') for line in text.splitlines() if line[:5] == "name "
        }
        try:
            colours = ac3d.materials(lines)
            self._faces = [
                Face(each.corners, colours[each.material] * (0.7 if each.texture else 1.0), each.names)
                for each in ac3d.faces(lines, TO_MODEL)
            ]
        except (ValueError, IndexError, StopIteration):
            raise FileError(self.file, None, "this is no sound AC3D file. Export it again.") from None


def _motion(animation: Node, values: Mapping[str, float]) -> Floats:
    kind, matrix = _text(animation, "type"), np.eye(4)
    value = values.get(_text(animation, "property").replace("[0]", ""), 0.0)
    centre, axis = _vector(animation, "center/{}-m"), _vector(animation, "axis/{}")
    if not axis.any():
        first, second = _vector(animation, "axis/{}1-m"), _vector(animation, "axis/{}2-m")
        centre, axis = centre if animation.get("center") else (first + second) / 2, second - first
    if kind == "scale":
        factors = value * _vector(animation, "{}-factor", 1.0) + _vector(animation, "{}-offset")
        matrix[:3, :3] = np.diag(np.maximum(factors, _vector(animation, "{}-min")))
    elif kind in ("rotate", "translate") and axis.any():
        table, unit = animation.get("interpolation"), "deg" if kind == "rotate" else "m"
        if rows := sorted(
            (_number(each, "ind"), _number(each, "dep")) for each in (table.all("entry") if table else ())
        ):
            value = float(np.interp(value, *np.array(rows).T))
        else:
            value = value * _number(animation, "factor", 1.0) + _number(animation, f"offset-{unit}")
            value = min(
                max(value, _number(animation, f"min-{unit}", -math.inf)),
                _number(animation, f"max-{unit}", math.inf),
            )
        along = value * axis / np.linalg.norm(axis)
        if kind == "translate":
            matrix[:3, 3] = along
            return matrix
        matrix[:3, :3] = Rotation.from_rotvec(along, degrees=True).as_matrix()
    matrix[:3, 3] = centre - matrix[:3, :3] @ centre
    return matrix


def _offsets(node: Node) -> Floats:
    matrix, angles = (
        np.eye(4),
        [_number(node, f"offsets/{name}-deg") for name in ("pitch", "roll", "heading")],
    )
    matrix[:3, :3] = Rotation.from_euler("yxz", angles, degrees=True).as_matrix()
    matrix[:3, 3] = _vector(node, "offsets/{}-m")
    return matrix


def _moved(points: Floats, matrix: Floats) -> Floats:
    return points @ matrix[:3, :3].T + matrix[:3, 3]


def _text(node: Node, path: str) -> str:
    found = node.get(path)
    return str(found.value).strip() if found and found.value is not None else ""


def _number(node: Node, path: str, default: float = 0.0) -> float:
    with suppress(ValueError):
        if math.isfinite(value := float(_text(node, path))):
            return value
    return default


def _vector(node: Node, pattern: str, default: float = 0.0) -> Floats:
    return np.array([_number(node, pattern.format(axis), default) for axis in "xyz"])
