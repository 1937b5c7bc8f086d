"""PropertyList files, read as SimGear reads them, except that a fault is an error and never a silent 0."""

import math
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from lxml import etree

from stg_tools.errors import FileError
from stg_tools.files import Watcher, find_nearby, read_bytes
from stg_tools.xml import LIMIT_BYTES, LIMIT_DEPTH, line_of, parse_xml

Value = bool | int | float | str

LIMIT_NODES = 500_000  # in a file and all that it includes
LIMIT_INCLUDES = 1000
LIMIT_NAME_LENGTH = 200

_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_.-]*")
_INDEX = re.compile("[0-9]{1,9}")
_STEP = re.compile(r"([^\[\]]+)(?:\[([0-9]{1,9})\])?")
_INTEGER = re.compile(r"[+-]?[0-9]{1,18}")
_NUMBER = re.compile(r"[+-]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?")


class Node:
    """A property. A leaf with no `type` has its text as its value, less the space around it."""

    __slots__ = ("_alias", "_children", "file", "index", "is_overridden", "line", "name", "type", "value")

    def __init__(self, name: str, index: int, file: Path, line: int | None) -> None:
        self.name = name
        self.index = index
        self.file = file  # where it was last written
        self.line = line
        self.is_overridden = False  # it was written more than once
        self.value: Value | None = None  # None for a branch
        self.type: str | None = None
        self._children: dict[tuple[str, int], Node] = {}
        self._alias: tuple[Node, str] | None = None  # the target, as a path below a node

    @property
    def children(self) -> list["Node"]:
        return list(self._children.values())

    def get(self, path: str) -> "Node | None":
        """The node at a path such as `a/b[1]/c`."""
        node = self
        for part in path.split("/"):
            if part not in ("", "."):
                step = _STEP.fullmatch(part)
                child = node._children.get((step[1], int(step[2] or 0))) if step else None
                if child is None:
                    return None
                node = child
        return node

    def all(self, name: str) -> list["Node"]:
        """The children with this name, by index."""
        return sorted((child for child in self.children if child.name == name), key=lambda child: child.index)

    def walk(self, prefix: str = "") -> Iterator[tuple[str, "Node"]]:
        """Every node below this one, with its relative path."""
        for child in self._children.values():
            path = f"{prefix}{child.name}[{child.index}]" if child.index else prefix + child.name
            yield path, child
            yield from child.walk(path + "/")

    def leaves(self) -> dict[str, Value]:
        return {path: node.value for path, node in self.walk() if node.value is not None}

    def to_data(self) -> Any:
        """A leaf's value, or a dict in which a repeated name holds a list."""
        if self.value is not None:
            return self.value
        groups: dict[str, list[Any]] = {child.name: [] for child in self.children}
        for child in sorted(self.children, key=lambda child: child.index):
            groups[child.name].append(child.to_data())
        return {name: group if len(group) > 1 else group[0] for name, group in groups.items()}

    def error(self, message: str) -> FileError:
        return FileError(self.file, self.line, message)

    def _child(self, name: str, index: int, file: Path, line: int | None) -> "Node":
        if (name, index) in self._children:
            self._children[name, index].is_overridden = True
        else:
            self._children[name, index] = Node(name, index, file, line)
        child = self._children[name, index]
        child.file, child.line, self.value = file, line, None
        return child


def guess_type(text: str) -> Value:
    """The number or truth value that untyped text looks like, else the text."""
    if text.lower() in ("true", "false"):
        return text.lower() == "true"
    if _INTEGER.fullmatch(text):
        return int(text)
    return float(text) if _NUMBER.fullmatch(text) and math.isfinite(float(text)) else text


def read_property_list(
    path: Path | str,
    include_roots: Iterable[Path] = (),
    watch: Watcher | None = None,
    limit_bytes: int = LIMIT_BYTES,
    content: bytes | None = None,
) -> Node:
    """An include is looked for beside the file that names it, then in `include_roots`.

    It stays inside those or the first file's folder, and counts towards `limit_bytes`. Raises FileError.
    `content` is read in place of the file.
    """
    path = Path(path)
    root = Node("", 0, path, None)
    reader = _Reader([*map(Path, include_roots), path.parent], watch, limit_bytes)
    root.line = reader.read(path, [root], content)
    _follow_aliases(root)
    return root


class _Reader:
    """`stack` is always the nodes from the root down to the one being filled."""

    def __init__(self, roots: list[Path], watch: Watcher | None, limit_bytes: int) -> None:
        self._limit_bytes = limit_bytes
        self._roots = roots
        self._watch = watch
        self._open: list[str] = []
        self._bytes = self._nodes = self._includes = self._depth = 0

    def read(self, file: Path, stack: list[Node], content: bytes | None = None) -> int | None:
        data = read_bytes(file, self._limit_bytes) if content is None else content
        self._bytes += len(data)
        if self._bytes > self._limit_bytes:
            raise stack[-1].error(
                f"with its includes the file is over {self._limit_bytes:,} bytes. Split it."
            )
        element = parse_xml(data, file)
        if element.tag != "PropertyList":
            message = f"the outermost element is <{element.tag}>. It must be <PropertyList>."
            raise FileError(file, line_of(element), message)
        self._count(stack[-1], sum(1 for _ in element.iterdescendants()))
        self._open.append(os.path.realpath(file))
        self._fill(element, file, stack)
        self._open.pop()
        return line_of(element)

    def _fill(self, element: etree._Element, file: Path, stack: list[Node]) -> None:
        self._depth += 1
        if self._depth > LIMIT_DEPTH:
            message = f"elements and includes are nested more than {LIMIT_DEPTH} deep. Flatten them."
            raise FileError(file, line_of(element), message)
        if (name := element.get("include")) is not None:
            self._include(name, file, line_of(element), stack)
        counts: dict[str, int] = {}  # they start again in each file, so that a file overrides its include
        for child in element:
            self._add(child, file, stack, counts)
        self._depth -= 1

    def _include(self, name: str, file: Path, line: int | None, stack: list[Node]) -> None:
        self._includes += 1
        if self._includes > LIMIT_INCLUDES:
            raise FileError(file, line, f"there are more than {LIMIT_INCLUDES} includes. Use fewer.")
        # FlightGear reads a leading slash as "from the data folder".
        found = find_nearby(file.parent, name.strip().lstrip("/"), self._roots, self._watch)
        if found is None:
            places = ", ".join(str(place) for place in dict.fromkeys([file.parent, *self._roots]))
            raise FileError(file, line, f'the include "{name}" is not inside {places}. Put it there.')
        if os.path.realpath(found) in self._open:
            raise FileError(file, line, f'the include "{name}" leads back to this file. Break the loop.')
        self.read(found, stack)

    def _add(self, element: etree._Element, file: Path, stack: list[Node], counts: dict[str, int]) -> None:
        name, line, parent = element.tag, line_of(element), stack[-1]
        if not _NAME.fullmatch(name):
            raise FileError(file, line, f"<{name}> cannot name a property. Use a-z, 0-9, _, - and . only.")
        if len(name) > LIMIT_NAME_LENGTH:
            raise FileError(
                file, line, f"this name is longer than {LIMIT_NAME_LENGTH} characters. Shorten it."
            )
        index = count = counts.get(name, 0)
        if (given := element.get("n")) is not None:
            if not _INDEX.fullmatch(given := given.strip()):
                raise FileError(file, line, f'n="{given[:40]}" is not an index. Use a whole number from 0.')
            index = int(given)
        counts[name] = max(count, index + 1)
        stack.append(node := parent._child(name, index, file, line))
        if (target := element.get("alias")) is not None:
            node._alias = _anchor(target, stack)
        self._fill(element, file, stack)
        stack.pop()
        if not node._children:
            node.type = element.get("type", node.type)  # an untyped override keeps the type
            node.value = "" if node._alias else _value(node, element.text or "")
        omit = element.get("omit-node", "n")
        if omit not in ("y", "n"):
            raise node.error(f'omit-node="{omit}" is not understood. Write "y" or "n".')
        if omit == "y":
            del parent._children[name, node.index]
            for child in node.children:
                self._copy(child, parent, counts.setdefault(child.name, 0))
                counts[child.name] += 1

    def _copy(self, source: Node, parent: Node, index: int) -> None:
        self._count(parent, 1)
        copy = parent._child(source.name, index, source.file, source.line)
        if not copy._children:
            copy.value, copy.type, copy._alias = source.value, source.type, source._alias
        for child in source.children:
            self._copy(child, copy, child.index)

    def _count(self, near: Node, nodes: int) -> None:
        self._nodes += nodes
        if self._nodes > LIMIT_NODES:
            raise near.error(f"there are more than {LIMIT_NODES:,} properties. Split the file.")


def _value(node: Node, text: str) -> Value:
    if node.type == "string":
        return text
    text = text.strip()
    if node.type in (None, "unspecified", "vec3d", "vec4d"):
        return text
    kinds: dict[str, type[bool | int | float]] = {
        "bool": bool, "int": int, "long": int, "float": float, "double": float,
    }  # fmt: skip
    if node.type not in kinds:
        raise node.error(f'type="{node.type}" is unknown. Use bool, int, long, float, double or string.')
    value = guess_type(re.sub(r"(?<=[0-9.])f$", "", text) or "0")  # FlightGear's own files have "0.5f"
    if isinstance(value, str) or (isinstance(value, bool) and node.type != "bool"):
        cure = "true or false" if node.type == "bool" else "a number such as 12.5"
        raise node.error(f'<{node.name}> has type {node.type} but holds "{text[:40]}". Write {cure}.')
    return bool(int(value)) if node.type == "bool" else kinds[node.type](value)


def _anchor(target: str, stack: list[Node]) -> tuple[Node, str]:
    """An alias's path starts at the alias itself, or with a slash at the root."""
    depth = 0 if target.startswith("/") else len(stack) - 1
    below: list[str] = []
    for part in target.strip().split("/"):
        if part != "..":
            below += [part] if part not in ("", ".") else []
        elif below:
            below.pop()
        elif (depth := depth - 1) < 0:
            raise stack[-1].error(f'alias="{target}" climbs above the root. Remove a "..".')
    return stack[depth], "/".join(below)


def _follow_aliases(node: Node) -> None:
    """Of the node and all below it. An alias becomes its value, so that no chain is followed twice."""
    chain: set[Node] = set()
    target = node
    while target._alias and not target._children:
        if target in chain:
            raise node.error("the aliases form a loop. Point at the value.")
        chain.add(target)
        start, path = target._alias
        found = start.get(path)
        if found is None or found.value is None:
            raise target.error(f'the alias leads to "{path}", which has no value here. Correct the path.')
        target = found
    for each in chain:
        each.value, each.type, each._alias = target.value, target.type, None
    for child in node._children.values():
        if child._alias or child._children:
            _follow_aliases(child)


def write_property_list(data: Mapping[str, Any]) -> bytes:
    """The inverse of `Node.to_data`. Numbers and truth values get a `type`; None is left out."""
    root = as_elements(data)
    etree.indent(root)
    return b'<?xml version="1.0" encoding="UTF-8"?>\n' + etree.tostring(root, encoding="utf-8") + b"\n"


def as_elements(data: Mapping[str, Any]) -> etree._Element:
    """Raises ValueError for what XML cannot hold."""
    _write(root := etree.Element("PropertyList"), data)
    return root


def _write(parent: etree._Element, data: Mapping[str, Any]) -> None:
    for name, values in data.items():
        if not _NAME.fullmatch(name):
            raise ValueError(f'"{name}" cannot name a property')
        for value in values if isinstance(values, list | tuple) else [values]:
            if value is None:
                continue
            element = etree.SubElement(parent, name)
            if isinstance(value, Mapping):
                _write(element, value)
            elif isinstance(value, bool):
                element.set("type", "bool")
                element.text = "true" if value else "false"
            elif isinstance(value, int):
                element.set("type", "int" if abs(value) < 2**31 else "long")
                element.text = str(value)
            elif isinstance(value, float):
                if not math.isfinite(value):
                    raise ValueError(f"{name} is {value}")
                element.set("type", "double")
                element.text = repr(float(value))
            else:
                element.text = text = str(value)
                if text != text.strip() or guess_type(text) != text:
                    element.set("type", "string")
