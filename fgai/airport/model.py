"""An airport: its stands, runways and ground network."""

from dataclasses import dataclass, field

from fgai.airport.network import GroundNetwork
from fgai.world.errors import FgaiError
from fgai.world.geodesy import LatLon, LocalPlane
from fgai.world.world import suggestion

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


@dataclass(frozen=True, slots=True)
class Threshold:
    name: str
    position: LatLon  # the end of the runway; landings begin `displaced_m` further on
    heading_deg: float
    displaced_m: float = 0.0


Runway = tuple[Threshold, Threshold]


@dataclass(frozen=True, eq=False)
class Airport:
    icao: str
    plane: LocalPlane
    elevation_m: float | None = None
    stands: tuple[Stand, ...] = ()
    runways: tuple[Runway, ...] = ()
    network: GroundNetwork = field(default_factory=lambda: GroundNetwork({}, ()))
    problems: tuple[str, ...] = ()  # what is wrong in its files, each with its place

    @property
    def position(self) -> LatLon:
        return self.plane.origin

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
