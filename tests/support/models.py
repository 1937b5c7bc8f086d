"""Reads AC3D and FlightGear model XML into triangles, posed as FlightGear would draw them.

Imports nothing from the product, so that it can judge it. Model axes: x aft, y right, z up, in metres.
"""

import math
import shlex
import xml.etree.ElementTree as ElementTree
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import numpy as np

AC3D_TO_MODEL = np.array([[1, 0, 0, 0], [0, 0, -1, 0], [0, 1, 0, 0], [0, 0, 0, 1.0]])  # AC3D has y up


@dataclass
class Mesh:
    names: tuple  # of the object and of all that holds it
    vertices: np.ndarray  # (n, 3)
    faces: np.ndarray  # (m, 3) indices
    uvs: np.ndarray  # (m, 3, 2)
    texture: str | None


@dataclass(eq=False)
class Node:
    name: str = ""
    matrix: np.ndarray = field(default_factory=lambda: np.eye(4))
    children: list = field(default_factory=list)
    shape: tuple | None = None

    def meshes(self, matrix=None, names=()):
        matrix = self.matrix if matrix is None else matrix @ self.matrix
        names = (*names, self.name)
        if self.shape:
            vertices, *rest = self.shape
            yield Mesh(names, vertices @ matrix[:3, :3].T + matrix[:3, 3], *rest)
        for child in self.children:
            yield from child.meshes(matrix, names)

    def copy(self):
        return Node(self.name, self.matrix, [child.copy() for child in self.children], self.shape)


def load(path, fg_root, properties=None):
    """The meshes of a model whose animations read `properties`; a property left out is 0."""
    return list(_model(Path(path), Path(fg_root), properties or {}).meshes())


def vertices(meshes, name):
    return np.vstack([mesh.vertices for mesh in meshes if name in mesh.names])


def triangles(meshes, name=""):
    return np.vstack([mesh.vertices[mesh.faces] for mesh in meshes if not name or name in mesh.names])


def shift(vector):
    matrix = np.eye(4)
    matrix[:3, 3] = vector
    return matrix


def turn(axis, angle_deg):
    """Right-handed."""
    x, y, z = np.array(axis, float) / np.linalg.norm(axis)
    cross, angle = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]]), math.radians(angle_deg)
    matrix = np.eye(4)
    matrix[:3, :3] += math.sin(angle) * cross + (1 - math.cos(angle)) * cross @ cross
    return matrix


@cache
def _ac3d(path):
    lines = iter(path.read_text("latin-1").splitlines())
    next(line for line in lines if line.startswith("OBJECT"))
    return _flattened(_ac3d_object(lines), AC3D_TO_MODEL)


def _flattened(node, matrix):
    """FlightGear moves the file's transforms into its vertices, so animations act in the model's axes."""
    matrix, shape = matrix @ node.matrix, node.shape
    if shape:
        shape = (shape[0] @ matrix[:3, :3].T + matrix[:3, 3], *shape[1:])
    return Node(node.name, np.eye(4), [_flattened(child, matrix) for child in node.children], shape)


def _ac3d_object(lines):
    node, points, faces, uvs, texture = Node(), [], [], [], None
    repeat, start = np.ones(2), np.zeros(2)
    for line in lines:
        key, *words = line.split() or [""]
        if key == "name":
            node.name = shlex.split(line)[1]
        elif key == "texture":
            texture = shlex.split(line)[1]
        elif key == "data":
            next(lines)
        elif key == "texrep":
            repeat = np.array(words, float)
        elif key == "texoff":
            start = np.array(words, float)
        elif key == "loc":
            node.matrix[:3, 3] = np.array(words, float)
        elif key == "rot":
            node.matrix[:3, :3] = np.array(words, float).reshape(3, 3).T
        elif key == "numvert":
            points = [next(lines).split()[:3] for _ in range(int(words[0]))]
        elif key == "refs":
            refs = np.array([next(lines).split() for _ in range(int(words[0]))], float)
            for corner in range(1, len(refs) - 1):
                fan = refs[[0, corner, corner + 1]]
                faces.append(fan[:, 0].astype(int))
                uvs.append(start + repeat * fan[:, 1:])
        elif key == "kids":
            node.children = [_ac3d_object(lines) for _ in range(int(words[0]))]
            break
    if faces:
        node.shape = np.array(points, float), np.array(faces), np.array(uvs), texture
    return node


class Tree:
    """A PropertyList node."""

    def __init__(self, parent=None):
        self.parent, self.nodes, self.own_text, self.alias = parent, {}, "", None

    def all(self, tag):
        return [node for (name, _), node in self.nodes.items() if name == tag]

    def find(self, path):
        node = self
        for step in path.split("/"):
            node = node and (node.parent if step == ".." else node.nodes.get((step, 0)))
        return node

    def text(self, path):
        node = self.find(path)
        while node and node.alias:
            node = node.find(node.alias)
        return node.own_text if node else ""

    def number(self, path, default=0.0):
        return float(self.text(path) or default)

    def vector(self, pattern):
        return np.array([self.number(pattern.format(axis)) for axis in "xyz"])


def read_xml(path, fg_root):
    tree = Tree()
    _merge(tree, ElementTree.parse(path).getroot(), path.parent, fg_root)
    return tree


def _merge(tree, element, folder, fg_root):
    if include := element.get("include"):
        file = _find(include, folder, fg_root)
        _merge(tree, ElementTree.parse(file).getroot(), file.parent, fg_root)
    tree.own_text, tree.alias = (element.text or "").strip(), element.get("alias", tree.alias)
    counts = {}
    for child in element:
        index = int(child.get("n", counts.get(child.tag, 0)))
        counts[child.tag] = max(counts.get(child.tag, 0), index + 1)
        _merge(tree.nodes.setdefault((child.tag, index), Tree(tree)), child, folder, fg_root)


def _find(name, folder, fg_root):
    for place in (folder, fg_root, fg_root / "AI"):
        if (place / name).exists():
            return place / name
    raise FileNotFoundError(f"{name}, wanted in {folder}")


def _model(path, fg_root, properties):
    if path.suffix == ".ac":
        return _ac3d(path).copy()
    tree = read_xml(path, fg_root)
    root = Node("", _offsets(tree))
    if tree.text("path"):
        root.children.append(_model(_find(tree.text("path"), path.parent, fg_root), fg_root, properties))
    for part in tree.all("model"):
        model = _model(_find(part.text("path"), path.parent, fg_root), fg_root, properties)
        root.children.append(Node(part.text("name"), _offsets(part), [model]))
    for animation in tree.all("animation"):
        if animation.text("type") in ("translate", "rotate", "scale"):
            names = {name.own_text for name in animation.all("object-name")}
            _install(root, names, _motion(animation, properties))
    return root


def _offsets(tree):
    return (
        shift(tree.vector("offsets/{}-m"))
        @ turn((0, 0, 1), tree.number("offsets/heading-deg"))
        @ turn((1, 0, 0), tree.number("offsets/roll-deg"))
        @ turn((0, 1, 0), tree.number("offsets/pitch-deg"))
    )


def _install(group, names, matrix):
    """An animation goes directly above its objects, so the later it is in the file, the sooner it acts."""
    for child in group.children if names else ():
        _install(child, names, matrix)
    if moved := [child for child in group.children if not names or child.name in names]:
        group.children = [child for child in group.children if child not in moved] + [Node("", matrix, moved)]


def _motion(animation, properties):
    value = float(properties.get(animation.text("property"), animation.number("starting-position-m")))
    centre, axis = animation.vector("center/{}-m"), animation.vector("axis/{}")
    if animation.text("type") == "scale":
        factors = [
            max(
                animation.number(f"{a}-min"),
                value * animation.number(f"{a}-factor", 1) + animation.number(f"{a}-offset"),
            )
            for a in "xyz"
        ]
        return shift(centre) @ np.diag([*factors, 1]) @ shift(-centre)
    if expression := animation.find("expression"):
        (value,) = _operands(expression, properties)
    elif table := animation.find("interpolation"):
        rows = sorted((row.number("ind"), row.number("dep")) for row in table.all("entry"))
        value = np.interp(value, *zip(*rows, strict=True))
    else:
        value = (
            value * animation.number("factor", 1)
            + animation.number("offset-m")
            + animation.number("offset-deg")
        )
    if not axis.any():
        first, second = animation.vector("axis/{}1-m"), animation.vector("axis/{}2-m")
        centre, axis = (first + second) / 2, second - first
    if not axis.any():
        return np.eye(4)
    if animation.text("type") == "translate":
        return shift(value * axis / np.linalg.norm(axis))
    return shift(centre) @ turn(axis, value) @ shift(-centre)


def _operands(tree, properties):
    operators = {
        "product": math.prod,
        "sum": sum,
        "tan": lambda values: math.tan(*values),
        "deg2rad": lambda values: math.radians(*values),
    }
    for (tag, _), node in tree.nodes.items():
        if tag == "value":
            yield float(node.own_text)
        elif tag == "property":
            yield float(properties.get(tree.text("property"), 0.0))
        else:
            yield operators[tag](list(_operands(node, properties)))
