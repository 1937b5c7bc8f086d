"""Printing. Users' text is printed as it is, less its line breaks and what a terminal would obey."""

from __future__ import annotations

import json
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any

from fgai.world.errors import FgaiError
from fgai.world.lines import as_reported

if TYPE_CHECKING:
    from fgai.world.world import Event

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def has_screen() -> bool:
    return sys.platform in ("win32", "darwin") or bool(
        os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    )


def printable(text: str) -> str:
    return _CONTROL.sub("?", as_reported(text))


def clock(time_s: float) -> str:
    minutes, seconds = divmod(int(time_s), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"


def event_line(event: Event) -> str:
    details = "".join(f", {name}: {value}" for name, value in event.details.items())
    return f"{clock(event.time_s)}  {event.id}: {event.event}{details}"


@contextmanager
def reporting() -> Iterator[None]:
    """Round whatever writes to the standard output."""
    try:
        yield
    except BrokenPipeError:  # as with `| head`: typer ends the program quietly
        raise
    except OSError as error:
        raise FgaiError(f"cannot write the report ({error.strerror}).") from None


def say(text: str) -> None:
    with reporting():
        print(printable(text), flush=True)


def complain(text: str) -> None:
    with suppress(OSError):
        print(f"fgai: {printable(text)}", file=sys.stderr, flush=True)


def say_json(data: Any) -> None:
    say(json.dumps(data))


def drop_unwritten() -> None:
    """Or Python would try once more as it ends, and print a warning and change the exit status."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


class Printer:
    """Reports a running world as it goes: for people, or as one JSON object a line."""

    def __init__(self, as_json: bool = False) -> None:
        self._as_json = as_json

    def news(self, text: str) -> None:
        self._say(text, {"news": text})

    def problem(self, text: str) -> None:
        if self._as_json:
            self._say(text, {"problem": text})
        else:
            complain(text)

    def event(self, event: Event) -> None:
        self._say(event_line(event), event.record())

    def _say(self, text: str, data: Any) -> None:
        with suppress(OSError, FgaiError):  # the world goes on with a full disk, or with nobody reading
            say(json.dumps(data) if self._as_json else text)
