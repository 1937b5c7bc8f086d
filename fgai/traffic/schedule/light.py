"""A small field's own life: light aircraft and helicopters that come and go by daylight."""

import math
import random
from collections.abc import Iterator, Mapping, Sequence
from itertools import count

from fgai.layout.model import AirportLayout, Stand
from fgai.layout.stands import HELIPAD, fits, kind_for
from fgai.traffic.schedule.demand import has_runway_for
from fgai.traffic.schedule.made_up import JITTER, Room
from fgai.traffic.schedule.registrations import registration
from fgai.traffic.schedule.visit import Flight, Visit
from fgai.world.clock import DAY_S
from fgai.world.geodesy import LatLon
from fgai.world.types import VehicleType

SHARES = {
    "C172": 6.0,
    "P28A": 4.0,
    "C177": 2.0,
    "C310": 1.5,
    "BN2P": 0.5,
    "BE20": 0.7,
    "C550": 0.4,
    "AS65": 3.0,
}
LEAST_PER_HOUR, PER_STAND, MOST_PER_HOUR = 1.5, 0.35, 7.0  # visits
SHORT_STAY_S, LONG_STAY_S, LONG_SHARE = (900.0, 3600.0), (3 * 3600.0, 20 * 3600.0), 0.25
TRAINS_UP_TO_KT, TRAINING_SHARE, MOST_CIRCUITS, CIRCUIT_S = 70.0, 0.4, 4, 300.0
TWILIGHT_DEG, YEAR_S = -4.0, 365.2425 * DAY_S
DARK_STEP_S = 1800.0


def light_fleet(
    airport: AirportLayout, stands: Sequence[Stand], types: Mapping[str, VehicleType]
) -> dict[VehicleType, float]:
    """The types that suit it, each with its share."""
    has_helipad, fleet = any(stand.type == HELIPAD for stand in stands), {}
    for type_ in (types[name] for name in SHARES):
        if has_helipad if type_.category == "helicopter" else has_runway_for(airport, type_):
            fleet[type_] = SHARES[type_.name]
    return {type_: share for type_, share in fleet.items() if any(fits(s, type_) for s in stands)} or fleet


def light_traffic(
    airport: AirportLayout,
    fleet: Mapping[VehicleType, float],
    stands: Sequence[Stand],
    seed: float,
    from_s: float,
) -> Iterator[Visit]:
    """Endless. It begins a day earlier, so that those that stay overnight are there."""
    chance = random.Random(seed)
    pads, ramp = (
        Room(stand for stand in stands if (stand.type == HELIPAD) == is_pad) for is_pad in (True, False)
    )
    has_ramp = any(stand.type != HELIPAD and fits(stand, type_) for stand in stands for type_ in fleet)
    apart_s = 3600.0 / min(LEAST_PER_HOUR + PER_STAND * len(stands), MOST_PER_HOUR)
    for number in count():
        arrives_s = from_s - DAY_S + apart_s * (number + 2 * JITTER * chance.random())
        if not is_daylight(airport.position, arrives_s):
            continue
        (type_,) = chance.choices(list(fleet), list(fleet.values()))
        is_helicopter = type_.category == "helicopter"
        trains = type_.approach_speed_kt < TRAINS_UP_TO_KT and not is_helicopter
        circuits = chance.randint(1, MOST_CIRCUITS) * (trains and chance.random() < TRAINING_SHARE)
        leaves_s = arrives_s + circuits * CIRCUIT_S
        if has_ramp or is_helicopter:
            leaves_s += chance.uniform(*(LONG_STAY_S if chance.random() < LONG_SHARE else SHORT_STAY_S))
            later_s = (leaves_s + step * DARK_STEP_S for step in range(48))
            leaves_s = next((each for each in later_s if is_daylight(airport.position, each)), leaves_s)
            if not (pads if is_helicopter else ramp).take(type_, arrives_s, leaves_s):
                continue
        name = registration(airport.icao, chance)
        visit = Visit(
            type_, Flight(name, arrives_s), Flight(name, leaves_s), "", kind_for(type_), circuits=circuits
        )
        yield from visit.seen_from(from_s)


def is_daylight(position: LatLon, utc_s: float) -> bool:
    """Good to a quarter of an hour. A time in 1970 has no date of its own, and counts as an equinox."""
    season = -math.cos(math.tau * (utc_s + 10 * DAY_S) / YEAR_S) * (utc_s > YEAR_S)
    declination, lat = math.radians(23.44 * season), math.radians(position.lat_deg)
    hour = math.tau * (utc_s / DAY_S - 0.5) + math.radians(position.lon_deg)
    height = math.sin(lat) * math.sin(declination) + math.cos(lat) * math.cos(declination) * math.cos(hour)
    return height > math.sin(math.radians(TWILIGHT_DEG))
