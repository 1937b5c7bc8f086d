"""Sets up one airport's traffic: what it asks of the aerodrome, and a schedule that suits the place."""

import random
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

from fgai.atc.aerodrome import Aerodrome
from fgai.atc.runway_plan import RunwaySettings, Wind
from fgai.layout.model import AirportLayout
from fgai.layout.runways import strips, strips_named, why_unfit
from fgai.layout.stands import fits
from fgai.traffic.dispatch import Schedule
from fgai.traffic.schedule.made_up import made_up
from fgai.traffic.schedule.timetable import Timetable
from fgai.traffic.schedule.visit import Visit
from fgai.world.errors import FgaiError
from fgai.world.types import VehicleType

USUAL_TYPES = ("B738", "A320", "A319", "A321", "E190", "B763", "CRJ9", "DH8D", "AT72", "SF34", "BE20", "C172")
ONE_RUNWAY_PER_HOUR = 25  # movements that are easy without a second
MOVEMENTS_PER_STAND = 0.3  # an hour, where there is no timetable


@dataclass(frozen=True)
class TrafficSettings:
    airport: str  # or `auto`
    movements_per_hour: float | None = None
    delays: bool = False
    density: float = 1.0
    wind: Wind | None = None
    start_s: float | None = None  # UTC, in seconds since 1970
    runways: tuple[str, str] | None = None  # to land on and to take off from, in place of the ATIS's


def plan_traffic(
    aerodrome: Aerodrome,
    types: Mapping[str, VehicleType],
    timetable: Timetable,
    shut: set[str],
    settings: TrafficSettings,
    note: Callable[[str], None],
) -> tuple[Schedule, RunwaySettings]:
    """Nobody is given the stands that are `shut`. Raises FgaiError if the airport is of no use."""
    airport, why_still = aerodrome.layout, aerodrome.surface.why_still
    if not airport.stands:
        raise FgaiError(f"{airport.icao} has no stands. Use scenery with a {airport.icao}.groundnet.xml.")
    usual = [types[name] for name in USUAL_TYPES if _suits(airport, types[name])]
    week, rate = timetable.fleet(), settings.movements_per_hour
    hours = Counter(each.time_s // 3600 for v in week for each in (v.arrival, v.departure) if each)
    busy = (rate or max(hours.values(), default=0)) > ONE_RUNWAY_PER_HOUR
    runways = RunwaySettings(usual[0] if usual else types[USUAL_TYPES[-1]], busy, settings.wind)
    if settings.runways:
        landing, take_off = (strips_named(airport, name)[0] for name in settings.runways)
        runways = runways._replace(named=(landing, take_off))
    if timetable.problems and rate is None:
        more = len(timetable.problems) - 1
        note(timetable.problems[0] + f" ({more} more such faults.)" * bool(more))
    if why_still:
        note(f"{airport.icao}: aircraft stay parked, as {why_still}.")
    if not week and rate is None:
        rate = max(MOVEMENTS_PER_STAND * len(airport.stands), 1.0)
        if not why_still:
            note(f"{airport.icao} is in no timetable: it gets {rate:.0f} movements an hour.")
    return timetable.visits if rate is None else _make_up(aerodrome, week, usual, shut, rate), runways


def _make_up(
    aerodrome: Aerodrome, week: list[Visit], usual: list[VehicleType], shut: set[str], rate: float
) -> Schedule:
    """With the aircraft and airlines of the timetable's `week`, and the commonest types."""
    airport, surface = aerodrome.layout, aerodrome.surface
    suited = {type_ for type_ in {visit.type for visit in week} if _suits(airport, type_)}
    fleet = [visit for visit in week if visit.type in suited] + [
        Visit(each, None, None) for each in usual[:7]
    ]
    if not fleet:
        raise FgaiError(f"{airport.icao} has no stand and runway that suit any of our aircraft.")
    stands = [each for each in airport.stands if surface.why_still or each.name in surface.reached]
    stands = [each for each in stands if each.name not in shut] or stands
    rate = len(stands) if surface.why_still else rate  # which fills half of them
    return partial(made_up, fleet, rate, stands, random.Random(aerodrome.chance.random()))


def _suits(airport: AirportLayout, type_: VehicleType) -> bool:
    """Is there a stand for it and, if there are runways, one with room to spare?"""
    whys = [why_unfit(runway, type_, True, 1.5 * type_.length_m) for runway in strips(airport)]
    has_runway = not whys or not all(whys)
    return type_.category == "aircraft" and has_runway and any(fits(stand, type_) for stand in airport.stands)
