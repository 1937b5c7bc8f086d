"""Makes stands of apt.dat's helipads."""

import math
from dataclasses import replace
from itertools import count

import numpy as np

from fgai.layout.derive.assembly import free_name
from fgai.layout.derive.chart import Chart
from fgai.layout.model import AirportLayout, Stand
from fgai.layout.network import GroundNetwork, Node
from fgai.layout.runways import strips
from fgai.layout.stands import HELIPAD

RADIUS_M, FROM_LINES_M, FROM_RUNWAY_M = 9.0, 20.0, 40.0


def with_helipads(airport: AirportLayout, chart: Chart) -> AirportLayout:
    """But for those on a runway, a taxi line or another stand."""
    network, stands, nodes = airport.network, list(airport.stands), dict(airport.network.nodes)
    numbers, names = count(max([-1, *nodes, *airport.lines]) + 1), {stand.name.casefold() for stand in stands}
    for name, place, *_ in chart.helipads:
        if (
            np.min(network.distances_m(place.point), initial=math.inf) > FROM_LINES_M
            and not any(runway.holds(place.point, FROM_RUNWAY_M) for runway in strips(airport))
            and all(abs(nodes[each.node].point - place.point) > each.radius_m + RADIUS_M for each in stands)
        ):
            position = airport.plane.to_latlon(place.point.real, place.point.imag)
            heading_deg, node = (90.0 - math.degrees(place.angle)) % 360.0, next(numbers)
            stands.append(
                Stand(free_name(name or "H", names), position, heading_deg, RADIUS_M, HELIPAD, (), node)
            )
            nodes[node] = Node(place.point, is_stand=True)
    return replace(
        airport, stands=tuple(stands), network=GroundNetwork(nodes, network.arcs, network.widths_m)
    )
