"""The runway that FlightGear's ATIS names. It cannot be told ours, so ours must follow it.

FlightGear takes the runway with the most points for each degree between it and the wind, however light that
is. Only apt.dat's runways count, if it has any. Water runways, and changes to the weights in
/sim/airport/runways/search, are not followed.
"""

import math

from fgai.layout.model import AirportLayout, AtisFacts
from fgai.layout.runways import RunwayDirection, strips
from fgai.world.geodesy import wrap_deg

# What each is worth to FlightGear, with its default settings.
POINTS_PER_M, LOCALIZER_POINTS = 0.01, 4.0
SURFACE_POINTS, OTHER_SURFACE_POINTS = {1: 30.0, 2: 30.0, 5: 20.0, 12: 20.0}, 10.0  # by apt.dat's code
ASPHALT = 1


def active_runway(airport: AirportLayout, wind_from_deg: float) -> RunwayDirection | None:
    """The runway with the most points for each degree off the wind, or None if there is no runway.

    The ATIS rounds the direction to 10°, and ignores the speed: in a calm it goes by the direction that is
    reported, which in a METAR is 0. It knows only apt.dat's runways; where there are none, all count.
    """
    wind_deg = math.floor((wind_from_deg + 5.5) / 10) * 10

    def merit(runway: RunwayDirection) -> float:
        end = runway.threshold
        facts = end.atis or AtisFacts(end.heading_deg, runway.length_m, ASPHALT, False)
        points = POINTS_PER_M * (facts.length_m + end.width_m) + LOCALIZER_POINTS * facts.has_localizer
        points += SURFACE_POINTS.get(facts.surface, OTHER_SURFACE_POINTS)
        return points / max(abs(wrap_deg(wind_deg - facts.heading_deg)), 1e-20)

    every = list(strips(airport))
    return max([runway for runway in every if runway.threshold.atis] or every, key=merit, default=None)
