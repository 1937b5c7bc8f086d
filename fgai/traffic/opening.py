"""Sets up one airport's traffic: its tower, and a schedule that suits its stands and runways."""

import random
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

from fgai.airport.flight.final import touchdown_m
from fgai.layout.model import AirportLayout
from fgai.layout.runways import roll_m, strips
from fgai.layout.stands import fits
from fgai.tasks.manager import TaskManager
from fgai.traffic.control.runway_use import Wind
from fgai.traffic.control.tower import Aerodrome
from fgai.traffic.dispatch import Dispatch, Schedule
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


def open_airport(
    manager: TaskManager,
    types: Mapping[str, VehicleType],
    airport: AirportLayout,
    timetable: Timetable,
    shut: set[str],
    wishes: TrafficSettings,
    note: Callable[[str], None],
) -> Dispatch:
    """Nobody is given the stands that are `shut`. Raises FgaiError if the airport is of no use."""
    if not airport.stands:
        raise FgaiError(f"{airport.icao} has no stands. Use scenery with a {airport.icao}.groundnet.xml.")
    usual = [types[name] for name in USUAL_TYPES if _suits(airport, types[name])]
    week, rate = timetable.fleet(), wishes.movements_per_hour
    hours = Counter(each.time_s // 3600 for v in week for each in (v.arrival, v.departure) if each)
    busy = (rate or max(hours.values(), default=0)) > ONE_RUNWAY_PER_HOUR
    tower = Aerodrome(
        manager.world, airport, usual[0] if usual else types[USUAL_TYPES[-1]], busy, wishes.delays
    )
    tower.apron.shut = shut
    if timetable.problems and rate is None:
        more = len(timetable.problems) - 1
        note(timetable.problems[0] + f" ({more} more such faults.)" * bool(more))
    if tower.why_still:
        note(f"{airport.icao}: aircraft stay parked, as {tower.why_still}.")
    if not week and rate is None:
        rate = max(MOVEMENTS_PER_STAND * len(airport.stands), 1.0)
        if not tower.why_still:
            note(f"{airport.icao} is in no timetable: it gets {rate:.0f} movements an hour.")
    dispatch = Dispatch(
        manager, tower, timetable.visits if rate is None else _make_up(tower, week, usual, rate)
    )
    dispatch.density = wishes.density
    return dispatch


def _make_up(tower: Aerodrome, week: list[Visit], usual: list[VehicleType], rate: float) -> Schedule:
    """With the aircraft and airlines of the timetable's `week`, and the commonest types."""
    airport = tower.airport
    suited = {type_ for type_ in {visit.type for visit in week} if _suits(airport, type_)}
    fleet = [visit for visit in week if visit.type in suited] + [
        Visit(each, None, None) for each in usual[:7]
    ]
    if not fleet:
        raise FgaiError(f"{airport.icao} has no stand and runway that suit any of our aircraft.")
    stands = [each for each in airport.stands if tower.why_still or each.name in tower.runways.reached]
    stands = [each for each in stands if each.name not in tower.apron.shut] or stands
    rate = len(stands) if tower.why_still else rate  # which fills half of them
    return partial(made_up, fleet, rate, stands, random.Random(tower.chance.random()))


def _suits(airport: AirportLayout, type_: VehicleType) -> bool:
    """Is there a stand for it and, if there are runways, one that is long enough?"""
    lengths_m = [runway.length_m - touchdown_m(runway, type_) for runway in strips(airport)]
    has_runway = not lengths_m or max(lengths_m) > roll_m(type_) + 2 * type_.length_m
    return type_.category == "aircraft" and has_runway and any(fits(stand, type_) for stand in airport.stands)
