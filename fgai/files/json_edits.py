"""Writes new data over a JSON text, and leaves the layout of all that stays as it is."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from stg_tools.comparing import origins

_DECODER = json.JSONDecoder()
_LEAD = re.compile(r'\s*[\[{,](\s*)((?:"(?:[^"\\]|\\.)*"\s*:\s*)?)')


class _Member(NamedTuple):
    space: str  # before it
    label: str  # its name and the colon, in an object
    text: str


def edited(text: str, wanted: Any) -> str:
    """Raises ValueError for a value that JSON cannot hold."""
    old, body = json.loads(text), text.strip()
    if old == wanted:
        return text
    if not (type(old) is type(wanted) and isinstance(old, dict | list) and old and wanted):
        return text.replace(body, _written(wanted))
    members = list(_members(body))
    if isinstance(wanted, dict):
        news = [
            (list(old).index(name) if name in old else None, f"{_written(name)}: ", value)
            for name, value in wanted.items()
        ]
    else:
        news = [(at, "", value) for at, value in zip(origins(list(old), wanted), wanted, strict=True)]
    parts = (
        members[min(place, len(members) - 1)].space
        + (label + _written(value) if at is None else members[at].label + edited(members[at].text, value))
        for place, (at, label, value) in enumerate(news)
    )
    return text.replace(body, body[0] + ",".join(parts) + body[len(body[:-1].rstrip()) :])


def _members(body: str) -> Iterator[_Member]:
    at = 0
    while lead := _LEAD.match(body, at):
        _, end = _DECODER.raw_decode(body, lead.end())
        yield _Member(lead[1], lead[2], body[lead.end() : end])
        at = end


def _written(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, allow_nan=False)
