"""Printing. Users' text is printed as it is, less what a terminal would obey."""

from __future__ import annotations

import json
import re
import sys
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from fgai.world.world import Event

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    return _CONTROL.sub("?", text)


def clock(time_s: float) -> str:
    minutes, seconds = divmod(int(time_s), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"


def event_line(event: Event) -> str:
    details = "".join(f", {name}: {value}" for name, value in event.details.items())
    return f"{clock(event.time_s)}  {event.id}: {event.event}{details}"


def say(text: str) -> None:
    print(printable(text), flush=True)


def complain(text: str) -> None:
    print(printable(f"fgai: {text}"), file=sys.stderr, flush=True)


def say_json(data: Any) -> None:
    print(json.dumps(data), flush=True)


class Printer:
    """Reports a running world as it goes: for people, or as one JSON object a line."""

    def __init__(self, as_json: bool = False) -> None:
        self._as_json = as_json

    def news(self, text: str) -> None:
        if self._as_json:
            say_json({"news": text})
        else:
            say(text)

    def problem(self, text: str) -> None:
        if self._as_json:
            say_json({"problem": text})
        else:
            complain(text)

    def event(self, event: Event) -> None:
        if self._as_json:
            say_json(event.record())
        else:
            say(event_line(event))
