"""An airport: its stands, runways and ground network."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np
from shapely import Geometry

from fgai.geometry.points import Floats, Points
from fgai.geometry.shapes import NOTHING
from fgai.layout.network import GroundNetwork
from fgai.scenery.objects import Placement
from fgai.world.errors import FgaiError, suggestion
from fgai.world.geodesy import LatLon, LocalPlane
from fgai.world.track import Pose

NAMES_SHOWN = 12


@dataclass(frozen=True, slots=True)
class Stand:
    name: str  # unique at its airport
    position: LatLon  # FlightGear's traffic parks a model's origin here
    heading_deg: float
    radius_m: float
    type: str = "gate"
    airlines: tuple[str, ...] = ()
    node: int = -1  # in the ground network
    pushback_route: tuple[int, ...] = ()  # nodes from the stand to its pushback point, if it has one
    is_stranded: bool = False  # there is no paved way to it, so aircraft only appear on it
    is_blocked: bool = False  # by a building or a static aircraft, so it is given only by name


@dataclass(frozen=True, slots=True)
class AtisFacts:
    """A runway end as FlightGear has it when its ATIS chooses a runway."""

    heading_deg: float
    length_m: float  # in whole metres
    surface: int  # apt.dat's code
    has_localizer: bool


@dataclass(frozen=True, slots=True)
class Threshold:
    name: str  # FlightGear's, where it knows the runway
    position: LatLon  # the end of the runway; landings begin `displaced_m` further on
    heading_deg: float
    displaced_m: float = 0.0
    aliases: tuple[str, ...] = ()  # what a threshold file calls it, if that differs
    paved: bool = True
    width_m: float = 45.0
    atis: AtisFacts | None = None  # None if apt.dat does not have the runway

    def is_called(self, name: str) -> bool:
        return runway_key(name) in map(runway_key, (self.name, *self.aliases))


Runway = tuple[Threshold, Threshold]


def runway_key(name: str) -> str:
    """Alike for all spellings of a runway's name: 9l is 09L."""
    return name.strip().upper().lstrip("0")


class RunwayUse(NamedTuple):
    """Runways that an airport likes to use together."""

    from_s: float  # of the day, in UTC
    until_s: float
    tailwind_kt: float  # at the most
    crosswind_kt: float
    landing: tuple[str, ...]
    take_off: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Fault:
    code: str  # its kind
    message: str  # the last sentence is the cure
    file: str | None = None
    line: int | None = None
    position: LatLon | None = None

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line) if part is not None)
        return f"{place}: {self.message}" if place else self.message

    @property
    def cause(self) -> str:
        return self.message.rpartition(". ")[0] or self.message.removesuffix(".")

    @property
    def cure(self) -> str:
        return self.message[len(self.cause) + 2 :] or "Correct the file."


class Structures(NamedTuple):
    """What the scenery has standing on an airport, from above."""

    buildings: Geometry = NOTHING
    all: Geometry = NOTHING  # with static aircraft


class FittedJetway(NamedTuple):
    """The verdict on a jetway: a stand and a type with which it docks, or else the reason."""

    name: str
    placement: Placement  # with the changes
    stand: str | None
    type: str | None
    reason: str | None
    changes: Mapping[str, float]  # of its properties, for it to reach


class Station(NamedTuple):
    kind: str  # ground, tower, approach, departure, or radio where nobody is in control
    name: str  # as it is called
    mhz: float


class DisplaySite(NamedTuple):
    stand: str
    position: LatLon


@dataclass(frozen=True, eq=False)
class AirportLayout:
    icao: str
    plane: LocalPlane
    elevation_m: float | None = None
    stands: tuple[Stand, ...] = ()
    runways: tuple[Runway, ...] = ()
    network: GroundNetwork = field(default_factory=lambda: GroundNetwork({}, ()))
    faults: tuple[Fault, ...] = ()  # what is wrong in its files
    file: str | None = None  # of the ground network
    lines: Mapping[int, int | None] = field(default_factory=dict)  # in that file, of each node and stand
    source: str = "groundnet"  # of its lines and stands; or completed, derived, runway-only
    pavement: Geometry = NOTHING  # in its plane, where apt.dat has any
    runway_uses: tuple[RunwayUse, ...] = ()  # the best first
    jetways: tuple[FittedJetway, ...] = ()
    displays: tuple[DisplaySite, ...] = ()  # for docking
    name: str = ""  # as it is called on the radio
    stations: tuple[Station, ...] = ()
    structures: Structures = field(default_factory=Structures)

    @property
    def problems(self) -> tuple[str, ...]:
        return tuple(map(str, self.faults))

    @property
    def position(self) -> LatLon:
        return self.plane.origin

    @cached_property
    def stand_circles(self) -> tuple[Points, Floats]:
        """Each stand's point and radius."""
        points = [self.network.nodes[stand.node].point for stand in self.stands]
        return np.array(points, complex), np.array([stand.radius_m for stand in self.stands], float)

    def jetway_at(self, pose: Pose) -> FittedJetway | None:
        """By the place and the heading of its model."""
        return self._jetways_by_place.get((pose.position, pose.heading_deg))

    @cached_property
    def _jetways_by_place(self) -> dict[tuple[LatLon, float], FittedJetway]:
        return {
            (each.placement.pose.position, each.placement.pose.heading_deg): each for each in self.jetways
        }

    def stand(self, name: str) -> Stand:
        """The stand with this name, in any letter case."""
        for stand in self.stands:
            if stand.name.casefold() == name.strip().casefold():
                return stand
        names = [stand.name for stand in self.stands]
        shown = ", ".join(names[:NAMES_SHOWN]) + (", ..." if len(names) > NAMES_SHOWN else "")
        raise FgaiError(
            f'{self.icao} has no stand "{name}".{suggestion(name, names)} It has: {shown or "none"}.'
        )
