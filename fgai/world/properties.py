"""FlightGear's properties, as the core sees them. Whoever runs the core carries them to and fro."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any, Protocol

from pydantic import AfterValidator

from fgai.world.entity import Value
from fgai.world.errors import FgaiError

MAX_WATCHED = 200
MAX_WRITTEN = 10_000  # whose last values are remembered, for a condition that comes later
MAX_TEXT_BYTES = 1000  # as in nasal/Bridge.nas
# Children of an object's node that are not its model's. nasal/util.nas has the same list.
ADDON_NAMES = frozenset({
    "path", "path-lowres", "name", "kind", "callsign", "load", "unload", "state", "error", "native",
    "animate", "track", "lod", "source", "id", "valid", "type", "tcas", "radar",
})  # fmt: skip
# With those that reach the model, but that the bridge alone may drive.
RESERVED = ADDON_NAMES | {"position", "orientation", "velocities", "jetway"}
_STEP = r"[A-Za-z_][A-Za-z0-9_.-]*(?:\[\d{1,6}\])?"


def _checked(path: str, form: str, example: str) -> str:
    if len(path) > 300 or not re.fullmatch(form, path):
        raise ValueError(f"it should be a property path like {example}")
    return path.replace("[0]", "")


PropertyPath = Annotated[str, AfterValidator(lambda path: _checked(path, f"(?:/{_STEP})+", "/gear/gear/wow"))]
RelativePath = Annotated[
    str, AfterValidator(lambda path: _checked(path, f"{_STEP}(?:/{_STEP})*", "door/open-norm"))
]


def as_value(given: Any) -> Any:
    """Text that spells a truth value or a number becomes one, as in FlightGear."""
    if not isinstance(given, str):
        return given
    if given.lower() in ("true", "false"):
        return given.lower() == "true"
    if re.fullmatch(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?", given) and math.isfinite(float(given)):
        return float(given)
    return given


class Simulator(Protocol):
    """A live FlightGear. It calls `done` later, with a fault in words or "", or never if it has gone."""

    def read(self, paths: Sequence[str], done: Callable[[list[Value | None], str], None]) -> None: ...

    def write(self, values: Mapping[str, Value], done: Callable[[str], None]) -> None: ...

    def find_model(self, model: str, done: Callable[[bool], None]) -> None: ...

    def show(self, rows: Mapping[str, Mapping[str, Value]]) -> None:
        """These nodes below /fgai, in place of the last."""


class Properties:
    def __init__(self) -> None:
        self.simulator: Simulator | None = None
        self.watched: dict[str, Value | None] = {}
        self.shown: dict[str, Value] = {}
        self._written: dict[str, Value] = {}
        self._writes: list[tuple[str, Value]] = []

    def watch(self, path: str) -> None:
        if path not in self.watched and len(self.watched) >= MAX_WATCHED:
            raise FgaiError(f"conditions may watch at most {MAX_WATCHED} properties.")
        self.watched.setdefault(path, self._written.get(path))

    def read(self, path: str) -> Value | None:
        """None until the simulator has told its value."""
        self.watch(path)
        return self.watched[path]

    def write(self, path: str, value: Value) -> None:
        if path in self.watched:
            self.watched[path] = value
        self._written.pop(path, None)
        self._written[path] = value
        if len(self._written) > MAX_WRITTEN:
            del self._written[next(iter(self._written))]
        self._writes.append((path, value))

    def show(self, path: str, value: Value) -> None:
        """Unlike a write, it is sent only when it changes, and again to a simulator that has started anew."""
        self.shown[path] = value

    def take_writes(self) -> list[tuple[str, Value]]:
        writes, self._writes = self._writes, []
        return writes
