"""A PropertyList, or JSON of the same shape, as plain data whose parts can be traced to their lines."""

import json
from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

from fgai.files.json_text import MOST_OUTLINED, count_values, nested_in, outline, parse_json
from stg_tools.errors import FileError
from stg_tools.files import read_text, write_atomically
from stg_tools.property_list import Node, read_property_list, write_property_list

LIMIT_JSON_BYTES = 64_000_000
LIMIT_NAMES = 1000  # different ones in one element: the schema makes an error of each that it does not know

Step = str | int


class Document:
    """`spellings` maps other names for an element to the one that `error` is asked for."""

    def __init__(self, path: Path, spellings: Mapping[str, str]) -> None:
        self._path, self._spellings = path, spellings
        self._named: dict[Node, dict[str, list[Node]]] = {}
        self._text = read_text(path, LIMIT_JSON_BYTES)
        first = self._text.lstrip()[:1]
        self.is_xml = not (first in ("{", "[") or (first != "<" and path.suffix.lower() == ".json"))
        if not self.is_xml:
            self.data, self._is_vast = parse_json(self._text, path), count_values(self._text) > MOST_OUTLINED
            if not isinstance(self.data, dict):
                raise FileError(path, 1, "the outermost value is not an object. Put it in { and }.")
        else:
            self._root = read_property_list(path)
            self._is_vast = False
            self.data = self._root.to_data()
        level = [self.data]
        while level:
            if any(isinstance(each, dict) and len(each) > LIMIT_NAMES for each in level):
                message = f"an element holds more than {LIMIT_NAMES:,} different names. Keep to those in use."
                raise FileError(path, None, message)
            level = nested_in(level)

    def error(self, place: Iterable[Step], message: str) -> FileError:
        """At the line of a part such as `("group", 2, "name")`, or of the nearest one that holds it."""
        if self._is_vast:
            return FileError(self._path, None, message)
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

    @cached_property
    def _root(self) -> Node:
        """For JSON it is made only when a line is wanted, since `json` keeps none."""
        return outline(self._text, self._path)


class Draft(Document):
    """One that is in no file, so that its faults have no line."""

    def __init__(self, data: Any) -> None:
        self.data = data

    def error(self, place: Iterable[Step], message: str) -> FileError:
        return DraftError(tuple(place), message)


class DraftError(FileError):
    def __init__(self, place: tuple[Step, ...], text: str) -> None:
        super().__init__(Path(), None, text)
        self.place = place

    def __str__(self) -> str:
        return self.message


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
