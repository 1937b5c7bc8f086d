"""A command line, or the same as JSON, taken apart."""

import json
import re
from typing import Any, NamedTuple

from fgai.world.errors import FgaiError

MAX_LINE = 10_000

# A quote counts only at the start of a value, so O'Hare needs none, and a backslash is plain text.
_WORD = re.compile(
    r"\s*+(?:(?P<key>[A-Za-z][\w/\[\]-]*)=)?+"
    r"""(?:"(?P<double>(?:[^"]|"")*)"|'(?P<single>[^']*)'|(?P<bare>[^\s"']\S*|))"""
    r"(?=\s|$)"
)


class ParsedCommand(NamedTuple):
    name: str
    values: list[Any]
    named: dict[str, Any]


def check_length(line: str) -> None:
    if len(line) > MAX_LINE:
        raise FgaiError(f"a line may have at most {MAX_LINE:,} characters.")


def parse(line: str) -> ParsedCommand:
    check_length(line)
    line = line.strip()
    if line.startswith("{"):
        return _parse_json(line)
    values: list[Any] = []
    named: dict[str, Any] = {}
    position = 0
    while position < len(line):
        word = _WORD.match(line, position)
        if word is None or word.end() == position:
            raise FgaiError(
                f"the quote in {line[position:].strip()[:40]} is not closed, or no space follows it."
            )
        position = word.end()
        value = word["double"].replace('""', '"') if word["double"] else word["single"] or word["bare"] or ""
        if word["key"] is None:
            values.append(value)
        elif word["key"] in named:
            raise FgaiError(f"{word['key']} is given twice.")
        else:
            named[word["key"]] = value
    if not values:
        raise FgaiError("there is no command. `help` lists them.")
    return ParsedCommand(values[0], values[1:], named)


def quote(word: str) -> str:
    """One shell argument, as one word of a line."""
    key, value = re.fullmatch(r"([A-Za-z][\w/\[\]-]*=|)(.*)", word, re.DOTALL).groups()  # type: ignore[union-attr]
    if value and not re.search(r"""[\s"']""", value):
        return word
    return key + '"' + value.replace('"', '""') + '"'


def _parse_json(line: str) -> ParsedCommand:
    try:
        named = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise FgaiError(f"the line starts like JSON but is not: {error}.") from None
    name = named.pop("command", None)
    if not isinstance(name, str):
        raise FgaiError('JSON needs a "command", as in {"command": "dock", "jetway": "Gate 4"}.')
    if not isinstance(values := named.pop("args", []), list):
        raise FgaiError('"args" should be a list, as in {"command": "dock", "args": ["Gate 4"]}.')
    return ParsedCommand(name, values, named)
