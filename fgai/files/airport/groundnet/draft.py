"""A ground network while it is read and mended."""

from dataclasses import dataclass, field
from pathlib import Path

from fgai.layout.model import AirportLayout, Fault, Runway, Stand
from fgai.layout.network import Arc, GroundNetwork, Node
from fgai.world.geodesy import LatLon, LocalPlane


@dataclass
class Draft:
    icao: str
    path: Path
    plane: LocalPlane
    runways: tuple[Runway, ...]
    nodes: dict[int, Node] = field(default_factory=dict)
    arcs: dict[Arc, bool] = field(default_factory=dict)  # true for a part of a pushback route
    widths_m: dict[Arc, float] = field(default_factory=dict)
    stands: list[Stand] = field(default_factory=list)
    # These three are by the indexes in the file.
    same_as: dict[int, int] = field(default_factory=dict)  # the node that stands for each
    lines: dict[int, int | None] = field(default_factory=dict)
    pushback_points: dict[int, int | None] = field(default_factory=dict)  # None for one that is no index
    faults: list[Fault] = field(default_factory=list)

    def network(self) -> GroundNetwork:
        return GroundNetwork(self.nodes, self.arcs, self.widths_m)

    def airport(self) -> AirportLayout:
        return AirportLayout(
            self.icao,
            self.plane,
            stands=tuple(self.stands),
            runways=self.runways,
            network=self.network(),
            faults=tuple(self.faults),
            file=str(self.path),
            lines=self.lines,
        )

    def position(self, index: int) -> LatLon:
        point = self.nodes[self.same_as[index]].point
        return self.plane.to_latlon(point.real, point.imag)

    def report(self, code: str, index: int, message: str) -> None:
        self.faults.append(Fault(code, message, str(self.path), self.lines[index], self.position(index)))
