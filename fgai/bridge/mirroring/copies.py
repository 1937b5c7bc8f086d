"""A mirror's copy of one of the bridge's objects. Only what has been checked here reaches FlightGear."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from pydantic import TypeAdapter

from fgai.bridge.simulator.mirror import POSE
from fgai.link.codec import unescape
from fgai.world.entity import Entity, Value
from fgai.world.geodesy import M_PER_FT
from fgai.world.properties import RESERVED, RelativePath
from fgai.world.track import Curve, Pose, Track

MAX_PATHS = 2000
MAX_SAMPLES = 100
LARGEST = 1e10
POSE_LIMITS = {
    "position/latitude-deg": 90.0,
    "position/longitude-deg": 360.0,
    "position/altitude-ft": 1e7,
    "orientation/true-heading-deg": 1e5,
    "orientation/pitch-deg": 1e5,
    "orientation/roll-deg": 1e5,
}
HEAD = "name", "path", "kind", "stand-in"  # they choose the model
_WITHHELD = {*RESERVED, *HEAD} - {"callsign", "source", "lod", "velocities", "jetway"}
# A model may load the texture that a property names, so no text may lead out of the model's folder.
_LEADS_OUT = re.compile(r"^\s*([/\\~]|\w:)|\.\.[/\\]|://|\[addon=")
_PATH: TypeAdapter[str] = TypeAdapter(RelativePath)


@dataclass(eq=False)
class Copy:
    """Its methods take the fields of a message. They raise ValueError, and then change nothing."""

    head: dict[str, str] = field(default_factory=dict)
    values: dict[str, Value] = field(default_factory=dict)
    plans: dict[str, Track | Curve] = field(default_factory=dict)  # in the bridge's time
    entity: Entity | None = None  # once it is shown
    fresh: set[str] = field(default_factory=set)  # plans that the entity has yet to get
    running: set[str] = field(default_factory=set)  # those that it has got, and that may not have ended
    _place: dict[str, list[float]] = field(default_factory=dict)  # a pose may be spread over two messages

    def take_values(self, fields: Sequence[str]) -> None:
        values = {path: _value(text) for path, text in self._pairs(fields)}
        place = self._place | {path: [float(values[path])] for path in POSE_LIMITS if path in values}
        if is_placed := len(place) == len(POSE_LIMITS):
            self._plan({POSE: _track([0.0], place)})
        self._place = {} if is_placed else place
        self.head |= {path: str(values[path]) for path in HEAD if path in values}
        for path, value in values.items():
            if _is_passed(path) and not (isinstance(value, str) and _LEADS_OUT.search(value)):
                self.values[path] = value

    def take_plans(self, times: str, fields: Sequence[str]) -> None:
        times_s, columns = _numbers(times), {path: _numbers(text) for path, text in self._pairs(fields)}
        if any(a >= b for a, b in pairwise(times_s)):
            raise ValueError("its times do not rise")
        if any(len(values) not in (1, len(times_s)) for values in columns.values()):
            raise ValueError("it has not as many values as times")
        plans: dict[str, Track | Curve] = {
            path: Curve(times_s[-len(values) :], values)
            for path, values in columns.items()
            if _is_passed(path)
        }
        if POSE_LIMITS.keys() <= columns.keys():
            plans[POSE] = _track(times_s, columns)
        self._plan(plans)

    def _plan(self, plans: dict[str, Track | Curve]) -> None:
        self.plans |= plans
        self.fresh |= plans.keys()

    def _pairs(self, fields: Sequence[str]) -> list[tuple[str, str]]:
        paths = [_PATH.validate_python(unescape(path)) for path in fields[::2]]
        if len({*self.values, *self.plans, *paths}) > MAX_PATHS:
            raise ValueError("it has too many properties")
        return list(zip(paths, fields[1::2], strict=True))


def _is_passed(path: str) -> bool:
    return re.split(r"[/\[]", path, maxsplit=1)[0] not in _WITHHELD


def _value(text: str) -> Value:
    kind, rest = text[:1], text[1:]
    if kind == "s":
        return unescape(rest)
    if kind not in ("b", "i", "d") or not math.isfinite(number := float(rest)):
        raise ValueError("a value is of no type")
    return number if kind == "d" else int(number) if kind == "i" else bool(number)


def _numbers(text: str) -> list[float]:
    numbers = [float(each) for each in text.split("|")]
    if len(numbers) > MAX_SAMPLES or not all(abs(each) < LARGEST for each in numbers):
        raise ValueError("its numbers are too many or too large")
    return numbers


def _track(times_s: list[float], columns: dict[str, list[float]]) -> Track:
    if not all(abs(value) <= limit for path, limit in POSE_LIMITS.items() for value in columns[path]):
        raise ValueError("its position is out of range")
    rows = zip(*(columns[path] * (len(times_s) // len(columns[path])) for path in POSE_LIMITS), strict=True)
    return Track(times_s, [Pose(lat, lon, ft * M_PER_FT, *angles) for lat, lon, ft, *angles in rows])
