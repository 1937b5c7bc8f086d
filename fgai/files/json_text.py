"""The one JSON reader, and the lines that `json` does not keep."""

import json
import re
from pathlib import Path
from typing import Any

from stg_tools.errors import FileError
from stg_tools.property_list import Node
from stg_tools.xml import LIMIT_DEPTH

LIMIT_VALUES = 6_000_000  # more than the largest mission file can hold of valid waypoints
MOST_OUTLINED = 1_000_000  # values: to find a line among more takes a gigabyte

_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"|[][{}]|[^][{}",:\s]+')


class _JsonNode(Node):
    __slots__ = ("members",)

    def __init__(self, name: str, file: Path, line: int) -> None:
        super().__init__(name, 0, file, line)
        self.members: list[Node] = []

    @property
    def children(self) -> list[Node]:
        return self.members


def parse_json(text: str, path: Path) -> Any:
    """Raises FileError, also for a name that an object has twice."""

    def once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(members := dict(pairs)) < len(pairs):
            outline(text, path)  # raises, with the line
        return members

    if not text.strip():
        raise FileError(path, None, "the file is empty. It should hold JSON.")
    if count_values(text) > LIMIT_VALUES:
        raise FileError(path, None, f"the file is over the limit of {LIMIT_VALUES:,} values. Split it.")
    too_deep = FileError(path, None, f"values are nested more than {LIMIT_DEPTH} deep. Flatten them.")
    try:
        data = json.loads(text, object_pairs_hook=once_each)
    except json.JSONDecodeError as error:
        message = f"broken JSON at column {error.colno} ({error.msg}). Correct it there."
        raise FileError(path, error.lineno, message) from None
    except ValueError:
        raise FileError(path, None, "a number has thousands of digits. Shorten it.") from None
    except RecursionError:
        raise too_deep from None
    level = [data] if isinstance(data, dict | list) else []
    for _ in range(LIMIT_DEPTH):
        level = nested_in(level)
    if level:
        raise too_deep
    return data


def count_values(text: str) -> int:
    """At the most: one of these stands before each."""
    return sum(map(text.count, ",[{"))


def nested_in(holders: list[Any]) -> list[Any]:
    """The dicts and lists that these dicts and lists hold."""
    values = (value for each in holders for value in (each.values() if isinstance(each, dict) else each))
    return [value for value in values if isinstance(value, (dict, list))]


def outline(text: str, path: Path) -> Node:
    """Well-formed JSON as properties with lines and no values. A list is a repeated name."""
    root, line, counted = _JsonNode("", path, 1), 1, 0
    holders: list[tuple[_JsonNode, set[str] | str]] = []  # an object and its keys, or a list and its key
    key: str | None = None
    for match in _TOKEN.finditer(text):
        line += text.count("\n", counted, counted := match.start())
        if (token := match[0]) in ("}", "]"):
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
