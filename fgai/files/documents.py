"""A PropertyList, or JSON of the same shape, as plain data whose parts can be traced to their lines."""

import json
import re
from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

from stg_tools.errors import FileError
from stg_tools.files import decode, read_bytes, write_atomically
from stg_tools.property_list import Node, read_property_list, write_property_list
from stg_tools.xml import LIMIT_DEPTH

LIMIT_JSON_BYTES = 64_000_000

Step = str | int

_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"|[][{}\n]|[^][{}",:\s]+')


class _JsonNode(Node):
    def __init__(self, name: str, file: Path, line: int) -> None:
        super().__init__(name, 0, file, line)
        self.members: list[Node] = []

    @property
    def children(self) -> list[Node]:
        return self.members


class Document:
    """`spellings` maps other names for an element to the one that `error` is asked for."""

    def __init__(self, path: Path, spellings: Mapping[str, str]) -> None:
        self._path, self._spellings = path, spellings
        self._named: dict[Node, dict[str, list[Node]]] = {}
        self._text = decode(read_bytes(path, LIMIT_JSON_BYTES)).rstrip("\0\x1a")
        first = self._text.lstrip()[:1]
        if first in ("{", "[") or (first != "<" and path.suffix.lower() == ".json"):
            self._text = re.sub(r"\r+\n|\r", "\n", self._text)
            self.data = self._read_json()
        else:
            self._root = read_property_list(path)
            self.data = self._root.to_data()

    def error(self, place: Iterable[Step], message: str) -> FileError:
        """At the line of a part such as `("group", 2, "name")`, or of the nearest one that holds it."""
        found = [self._root]
        for step in place:
            if isinstance(step, int):
                found = found[step : step + 1] or found
            elif children := self._children(found[0]).get(step):
                found = children
            else:
                break
        return found[0].error(message)

    def _children(self, node: Node) -> dict[str, list[Node]]:
        """Kept, so that a fault in each of many groups costs one pass over them."""
        if node not in self._named:
            named = self._named[node] = {}
            for child in sorted(node.children, key=lambda child: child.index):
                named.setdefault(self._spellings.get(child.name, child.name), []).append(child)
        return self._named[node]

    def _read_json(self) -> dict[str, Any]:
        def once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
            if len(members := dict(pairs)) < len(pairs):
                _outline(self._text, self._path)  # raises, with the line
            return members

        too_deep = FileError(
            self._path, None, f"values are nested more than {LIMIT_DEPTH} deep. Flatten them."
        )
        try:
            data = json.loads(self._text, object_pairs_hook=once_each)
        except json.JSONDecodeError as error:
            raise FileError(
                self._path, error.lineno, f"broken JSON ({error.msg}). Correct it there."
            ) from None
        except ValueError:
            raise FileError(self._path, None, "a number has thousands of digits. Shorten it.") from None
        except RecursionError:
            raise too_deep from None
        if not isinstance(data, dict):
            raise FileError(self._path, 1, "the outermost value is not an object. Put it in { and }.")
        level: list[Any] = [data]
        for _ in range(LIMIT_DEPTH):
            values = (
                value for each in level for value in (each.values() if isinstance(each, dict) else each)
            )
            level = [value for value in values if isinstance(value, dict | list)]
        if level:
            raise too_deep
        return data

    @cached_property
    def _root(self) -> Node:
        """For JSON it is made only when a line is wanted, since `json` keeps none."""
        return _outline(self._text, self._path)


def _outline(text: str, path: Path) -> Node:
    """Well-formed JSON as properties with lines and no values. A list is a repeated name."""
    root, line = _JsonNode("", path, 1), 1
    holders: list[tuple[_JsonNode, set[str] | str]] = []  # an object and its keys, or a list and its key
    key: str | None = None
    for match in _TOKEN.finditer(text):
        if (token := match[0]) == "\n":
            line += 1
        elif token in ("}", "]"):
            holders.pop()
        elif not holders:
            holders.append((root, set() if token == "{" else ""))
        elif key is None and isinstance(keys := holders[-1][1], set):
            if (key := json.loads(token)) in keys:
                raise FileError(path, line, f'"{key[:60]}" is given twice. Keep one, or make them a list.')
            keys.add(key)
        else:
            parent, name, key = holders[-1][0], str(holders[-1][1]) if key is None else key, None
            if token == "[":
                holders.append((parent, name))
                continue
            parent.members.append(node := _JsonNode(name, path, line))
            if token == "{":
                holders.append((node, set()))
    return root


def write_document(path: Path, data: Mapping[str, Any]) -> None:
    """As a PropertyList or as JSON, by the suffix."""
    suffix = path.suffix.lower()
    if suffix not in (".xml", ".json"):
        raise FileError(path, None, "the name does not tell the format. End it in .xml or .json.")
    try:
        if suffix == ".xml":
            content = write_property_list(data)
        else:
            content = (json.dumps(data, indent=2, ensure_ascii=False, allow_nan=False) + "\n").encode()
    except ValueError as error:
        raise FileError(path, None, f"this format cannot hold a value ({error}). Change it.") from None
    write_atomically(path, content)
