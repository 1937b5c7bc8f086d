"""What is known of an airport besides its ground network, in the airport's plane."""

from dataclasses import dataclass, field
from typing import NamedTuple

import shapely
from shapely import Geometry

from fgai.geometry.path import Place
from fgai.geometry.shapes import NOTHING, strip
from fgai.layout.model import AirportLayout
from fgai.layout.runways import strips

SEAM_M = 2.0  # pieces of pavement that lie up to twice this far apart are meant to touch
SHOULDER_M = 12.0  # and so is a taxiway that ends this near a runway
ROUTE_HALF_WIDTH_M = 11.5  # of a taxi route where no pavement is drawn


class StartPlace(NamedTuple):
    name: str
    place: Place
    kind: str = "gate"
    airlines: tuple[str, ...] = ()


class TaxiEdge(NamedTuple):
    begin: complex
    end: complex
    one_way: bool = False
    width_m: float | None = None  # where the file gives its class


@dataclass
class Chart:
    hard: list[Geometry] = field(default_factory=list)  # pavement
    soft: list[Geometry] = field(default_factory=list)  # grass, dirt and gravel that is drawn as such
    routes: list[TaxiEdge] = field(default_factory=list)
    centre_lines: list[Geometry] = field(default_factory=list)
    hold_lines: list[Geometry] = field(default_factory=list)
    starts: list[StartPlace] = field(default_factory=list)
    helipads: list[StartPlace] = field(default_factory=list)

    def pavement(self, airport: AirportLayout) -> Geometry:
        """All that wheels may roll on. Beside a paved runway that is no grass, which may cover the field."""
        all_paved = all(runway[0].paved for runway in airport.runways)
        parts = [*self.hard, *([] if all_paved and self.hard else self.soft), runway_surfaces(airport)]
        whole = _closed(shapely.union_all(shapely.simplify(parts, 0.3)), SEAM_M)
        beside = whole.intersection(parts[-1].buffer(4 * SHOULDER_M, quad_segs=1))
        return whole.union(
            _closed(beside, SHOULDER_M / 2).intersection(parts[-1].buffer(SHOULDER_M))
        ).simplify(0.3)


def _closed(area: Geometry, by_m: float) -> Geometry:
    for distance_m in by_m, -by_m:
        area = area.buffer(distance_m, join_style="mitre", mitre_limit=2.0)
    return area


def runway_surfaces(airport: AirportLayout) -> Geometry:
    surfaces = [strip(each.start, 0.0, each.length_m, each.threshold.width_m / 2) for each in strips(airport)]
    return shapely.union_all(surfaces[::2]) if surfaces else NOTHING
