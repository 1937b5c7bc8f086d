"""Sets up one airport's traffic: what it asks of the aerodrome, and a schedule that suits the place."""

import heapq
import random
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial

from fgai.atc.aerodrome import Aerodrome
from fgai.atc.runway_plan import RunwaySettings
from fgai.atc.user_stand import USUAL_TYPE, likely_spare
from fgai.layout.model import AirportLayout, Stand
from fgai.layout.runways import strips, strips_named, why_unfit
from fgai.layout.stands import HELIPAD, fits, kind_for
from fgai.traffic.dispatch import Schedule
from fgai.traffic.schedule.demand import USUAL_TYPES, has_runway_for, is_small_field, stand_ins
from fgai.traffic.schedule.light import light_fleet, light_traffic
from fgai.traffic.schedule.made_up import made_up, most_per_hour
from fgai.traffic.schedule.timetable import Timetable
from fgai.traffic.schedule.visit import Visit
from fgai.traffic.sky import USUAL_MOST
from fgai.world.errors import FgaiError
from fgai.world.types import VehicleType
from fgai.world.wind import Wind

MOVEMENTS_PER_STAND = 0.3  # an hour, where there is no timetable
COMMONEST = 7  # of the usual types that suit an airport make up its traffic
AIRLINER, AIRLINE_GATES = "E190", 4  # with so many drawn gates for that type, it is no small field


@dataclass(frozen=True)
class TrafficSettings:
    airport: str  # or `auto`
    movements_per_hour: float | None = None
    delays: bool = False
    density: float = 1.0
    wind: Wind | None = None
    start_s: float | None = None  # UTC, in seconds since 1970
    runways: tuple[str, str] | None = None  # to land on and to take off from, in place of the ATIS's
    max_aircraft: int = USUAL_MOST  # that are drawn


def plan_traffic(
    aerodrome: Aerodrome,
    types: Mapping[str, VehicleType],
    timetable: Timetable,
    settings: TrafficSettings,
    note: Callable[[str], None],
) -> tuple[Schedule, RunwaySettings]:
    """Raises FgaiError if the airport is of no use."""
    airport, week, rate = aerodrome.layout, timetable.fleet(), settings.movements_per_hour
    stands = [
        each
        for each in airport.stands
        if aerodrome.keeps_parked or each.type == HELIPAD or aerodrome.serves(each)
    ]
    kept = likely_spare(aerodrome, aerodrome.world.user_type or types[USUAL_TYPE])
    stands = [each for each in stands if not each.is_blocked and each != kept] or stands
    usual = _suited(airport, stands, [types[name] for name in USUAL_TYPES])
    hours = Counter(each.time_s // 3600 for v in week for each in (v.arrival, v.departure) if each)
    per_hour = rate or max(hours.values(), default=0)
    runways = RunwaySettings(usual[0] if usual else types[USUAL_TYPES[-1]], per_hour, settings.wind)
    if settings.runways:
        landing, take_off = (strips_named(airport, name)[0] for name in settings.runways)
        runways = runways._replace(named=(landing, take_off))
    light = light_fleet(airport, stands, types)
    if not (usual or light):
        raise FgaiError(f"nothing can move at {airport.icao}, as {why_unsuited(airport, types)}.")
    if timetable.problems and rate is None:
        more = len(timetable.problems) - 1
        note(timetable.problems[0] + f" ({more} more such faults.)" * bool(more))
    if aerodrome.is_still and not light:
        note(f"{airport.icao}: {aerodrome.remark}.")
        rate = len(stands) if rate or not week else None  # which fills half of them
    elif aerodrome.surface.why_still and airport.runways:
        note(f"{airport.icao}: {aerodrome.remark}.")
    elif not week and rate is None and _has_airline_gates(airport, stands, types[AIRLINER]):
        rate = max(MOVEMENTS_PER_STAND * len(stands), 1.0)
        note(f"{airport.icao} is in no timetable: it gets {rate:.0f} movements an hour.")
    if rate is not None:
        if rate > (most := most_per_hour(stands)):
            note(f"{airport.icao} has room for {most:.0f} movements an hour, and gets no more.")
        own = [Visit(each, None, None, stand_type=kind_for(each)) for each in usual or light]
        fleet, chance = _fleet(airport, stands, week, own), random.Random(aerodrome.chance.random())
        return partial(made_up, fleet, own[COMMONEST:], min(rate, most), stands, chance), runways
    schedules: list[Schedule] = [partial(_flown, timetable, stand_ins(airport, week, types))]
    if light and is_small_field(week):
        spare = _left_by_airlines(stands) if week else stands
        light = light_fleet(airport, spare, types)
        schedules.append(partial(light_traffic, airport, light, spare, aerodrome.chance.random()))
        runways = runways if week else runways._replace(usual=next(iter(light)))
    return lambda from_s: heapq.merge(*(each(from_s) for each in schedules), key=lambda v: v.begin_s), runways


def why_unsuited(airport: AirportLayout, types: Mapping[str, VehicleType]) -> str:
    """Why not even the smallest usual type can use it."""
    runway, type_ = max(strips(airport), key=lambda each: each.length_m, default=None), types[USUAL_TYPES[-1]]
    if not runway:
        return "it has no runway, and no stand or helipad that suits any of our aircraft"
    return f"runway {runway.name} {why_unfit(runway, type_, True, 1.5 * type_.length_m)}"


def _left_by_airlines(stands: list[Stand]) -> list[Stand]:
    """The helipads, and the smaller half of the others."""
    others = sorted((each for each in stands if each.type != HELIPAD), key=lambda each: each.radius_m)
    return [each for each in stands if each.type == HELIPAD] + others[: len(others) // 2]


def _flown(timetable: Timetable, others: Mapping[str, VehicleType], from_s: float) -> Iterator[Visit]:
    return (replace(each, type=others.get(each.type.name, each.type)) for each in timetable.visits(from_s))


def _fleet(airport: AirportLayout, stands: list[Stand], week: list[Visit], own: list[Visit]) -> list[Visit]:
    """The aircraft and airlines of the timetable's `week`, and the commonest types."""
    suited = set(_suited(airport, stands, list({visit.type for visit in (*own, *week)})))
    return [visit for visit in week if visit.type in suited] + own[:COMMONEST]


def _suited(airport: AirportLayout, stands: list[Stand], types: list[VehicleType]) -> list[VehicleType]:
    """Those that have a runway, if there is any; and of them those that have a stand, if any has."""
    aeroplanes = [each for each in types if each.category == "aircraft"]
    flying = [each for each in aeroplanes if has_runway_for(airport, each)]
    return [
        each for each in (flying if airport.runways else aeroplanes) if any(fits(s, each) for s in stands)
    ] or flying


def _has_airline_gates(airport: AirportLayout, stands: list[Stand], airliner: VehicleType) -> bool:
    gates = [
        each for each in stands if each.node in airport.lines and each.type == "gate" and fits(each, airliner)
    ]
    return len(gates) >= AIRLINE_GATES and has_runway_for(airport, airliner)
