"""The height above sea level of a jetway from an ICAO.jetways.xml.

FlightGear ignores `elevation-m`, which is a height above sea level in some files and an offset in others. So
the terrain counts first, and `elevation-m` only where it is near the airport's elevation.
"""

from collections import Counter
from collections.abc import Callable, Sequence

from fgai.files.jetways_xml import ListedJetway
from fgai.world.geodesy import LatLon, offset

WHEELS_M = 12.0  # along the tunnel: FlightGear's module stands every model on the terrain here

_ADVICE = "Add the terrain with --scenery DIR for exact ones."
_NOTES = {
    "terrain": "Heights: {count} from the terrain under the wheels.",
    "file": "Heights: {count} from <elevation-m>, which is near the airport's {airport_m:.1f} m. " + _ADVICE,
    "airport": "Heights: {count} at the airport's {airport_m:.1f} m, as <elevation-m> is an offset. "
    + _ADVICE,
    "unchecked": "Heights: {count} from <elevation-m>, which may be an offset: the airport's elevation is "
    "unknown. " + _ADVICE,
}


def wheels(origin: LatLon, heading_deg: float) -> LatLon:
    return offset(origin, heading_deg, -WHEELS_M)


def choose_heights(
    jetways: Sequence[ListedJetway],
    terrain_m: Callable[[LatLon], float | None],
    airport_elevation_m: Callable[[], float | None],
) -> tuple[list[float], list[str]]:
    """Each jetway's height, and notes on where they come from."""
    probed = [terrain_m(wheels(each.position, each.heading_deg)) for each in jetways]
    airport_m = airport_elevation_m() if None in probed else None
    chosen = []
    for each, ground_m in zip(jetways, probed, strict=True):
        if ground_m is not None:
            chosen.append((ground_m, "terrain"))
        elif airport_m is None:
            chosen.append((each.elevation_m, "unchecked"))
        elif _is_from_sea_level(each.elevation_m, airport_m):
            chosen.append((each.elevation_m, "file"))
        else:  # the offset is not added: FlightGear ignores it, and most would bury the jetway
            chosen.append((airport_m, "airport"))
    counts = Counter(origin for _, origin in chosen)
    notes = [_NOTES[origin].format(count=count, airport_m=airport_m) for origin, count in counts.items()]
    return [height_m for height_m, _ in chosen], notes


def _is_from_sea_level(value_m: float, airport_m: float) -> bool:
    """An airport's elevation is its highest runway's, and an apron may lie tens of metres lower."""
    return value_m * airport_m > 0 and abs(value_m - airport_m) <= min(max(airport_m / 2, 10.0), 60.0)
