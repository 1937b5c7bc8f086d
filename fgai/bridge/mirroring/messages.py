"""What a bridge and its mirrors tell each other, as JSON. Neither end trusts the other's."""

from typing import Annotated

from pydantic import Field

from fgai.atc.radio.channels import TUNED
from fgai.jetways.user.facts import FACTS, NAMES
from fgai.link.stand_ins import HIDDEN
from fgai.sim.guests import Order
from fgai.world.entity import Value
from fgai.world.schema import Schema

SILENCE_S = 10.0  # then the other end counts as gone
NAME = r"[A-Za-z0-9][A-Za-z0-9_.-]{0,39}"  # of a mirror
COCKPIT = NAMES, FACTS, TUNED  # the properties that a mirror reports
# Those that every mirror takes from the bridge: they put FlightGear's own traffic and jetways aside.
COMMON = "/fgai/traffic/enabled", "/fgai/traffic/airport", HIDDEN

Seconds = Annotated[float, Field(ge=-1e10, le=1e10)]
Degrees = Annotated[float, Field(ge=-720.0, le=720.0)]
Aircraft = tuple[  # a Pose
    Annotated[float, Field(ge=-90.0, le=90.0)],
    Annotated[float, Field(ge=-180.0, le=180.0)],
    Annotated[float, Field(ge=-1000.0, le=1e6)],
    Degrees,
    Degrees,
    Degrees,
    Annotated[float, Field(ge=-1e4, le=1e4)],
    bool,
]


class Report(Schema):
    """From a mirror, once a second or more."""

    sent_s: Seconds  # by the mirror's clock
    wants_whole: bool = False
    aircraft: Aircraft | None = None  # None with no simulator, and for a mere screen
    properties: dict[str, Annotated[str, Field(max_length=500)]] = Field(default_factory=dict)
    order: tuple[int, Order] | None = None  # with its number; repeated until it is answered


class Note(Schema):
    """The part of an update that is for one mirror."""

    echo: tuple[Seconds, Seconds] | None = None  # a report's `sent_s`, and the bridge's clock when it came
    shown: dict[str, Value] = Field(default_factory=dict)
    writes: list[tuple[str, Value]] = Field(default_factory=list)
    reply: tuple[int, str] | None = None


class Update(Schema):
    """From the bridge, for all mirrors: what has changed, or the whole world as it is after `number`."""

    stream: str  # another one starts its numbers afresh
    number: int
    is_whole: bool
    version: str
    sent_s: Seconds  # by the bridge's clock
    pace: tuple[Seconds, Annotated[float, Field(ge=0.0, le=1e4)], Seconds]  # the world's, by that clock
    objects: list[str]  # the link's `set`, `track` and `remove` messages, in the world's time
    shown: dict[str, Value]
    notes: dict[str, Note]  # by the mirror's name
