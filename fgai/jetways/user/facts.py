"""What the add-on tells of the user's aircraft (nasal/UserFacts.nas)."""

import math
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from fgai.world.errors import FgaiError
from fgai.world.properties import Properties
from fgai.world.types import BodyPoint

NAMES = "/fgai/user/names"
FACTS = "/fgai/user/facts"
MAX_DOORS = 4
LIMIT = 1000.0


class Build(NamedTuple):
    """What does not change in a flight. Lengths count from the point whose position FlightGear gives."""

    aircraft: str = ""  # /sim/aircraft
    descriptions: tuple[str, ...] = ()
    nose_gear_m: float | None = None  # forward
    wheelbase_m: float | None = None
    eye: BodyPoint | None = None
    doors: tuple[BodyPoint, ...] = ()


@dataclass(frozen=True, slots=True)
class Facts:
    build: Build
    airport: str = ""  # the nearest
    height_m: float = 0.0  # of that point above the ground
    beacon: bool | None = None
    engines: bool | None = None  # any is running; None if it has none
    brake: bool = False
    automatic: bool = True
    guidance: bool = True
    push: int = 0  # how the add-on can push it back; 0 if it cannot


def read_facts(properties: Properties) -> Facts:
    with suppress(FgaiError):  # conditions have taken all the watches
        return parse_facts(str(properties.read(NAMES) or ""), str(properties.read(FACTS) or ""))
    return Facts(Build())


@lru_cache(maxsize=64)
def parse_facts(names: str, facts: str) -> Facts:
    """`names` is `airport|aircraft|description...`, and `facts` is `key=number,number key=number ...`."""
    airport, aircraft, *descriptions = (*names.split("|"), "")
    given: dict[str, list[float]] = {}
    for word in facts.split():
        key, _, text = word.partition("=")
        with suppress(ValueError):
            values = [float(each) for each in text.split(",")]
            if all(math.isfinite(value) and abs(value) < LIMIT for value in values):
                given[key] = values

    def number(key: str) -> float | None:
        return given.get(key, [None])[0]

    def truth(key: str) -> bool | None:
        return bool(number(key)) if key in given else None

    def point(key: str) -> BodyPoint | None:
        if len(values := given.get(key, [])) != 3:
            return None
        return BodyPoint(forward_m=values[0], right_m=values[1], up_m=values[2])

    doors = tuple(filter(None, (point(f"door{index}") for index in range(MAX_DOORS))))
    build = Build(
        aircraft, tuple(filter(None, descriptions)), number("nose"), number("wheelbase"), point("eye"), doors
    )
    return Facts(
        build,
        airport,
        height_m=number("height") or 0.0,
        beacon=truth("beacon"),
        engines=truth("engines"),
        brake=bool(truth("brake")),
        automatic=truth("automatic") is not False,
        guidance=truth("guidance") is not False,
        push=int(number("push") or 0),
    )
