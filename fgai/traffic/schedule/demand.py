"""What an airport's traffic asks of it: the types that come, and the stands that they need."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from fgai.layout.derive.needs import Size, Stay, sizes
from fgai.layout.model import AirportLayout
from fgai.layout.runways import strips, why_unfit
from fgai.traffic.schedule.timetable import UNPAIRED_STAY_S, WEEK_S
from fgai.traffic.schedule.visit import Visit
from fgai.world.types import VehicleType

USUAL_TYPES = ("B738", "A320", "A319", "A321", "E190", "B763", "CRJ9", "DH8D", "AT72", "SF34", "BE20", "C172")
SMALL_FIELD_A_WEEK = 100  # movements in the timetable; with fewer, light aircraft have the field
LONG_STAY_S = 3 * 3600.0  # with this much left, an aircraft makes room for one that has no stand
HELD_BEFORE_S, HELD_AFTER_S = 1200.0, 600.0  # a stand is, beyond the timetable's times
SPARE = 1.15
LIGHT_STANDS = {"C172": 4, "P28A": 2, "C310": 1, "BE20": 1}
LIGHT_M2, MOST_TIMES = 250_000.0, 3.0  # more pavement than this has more of those
USERS_TYPES = ("B744", "B738", "AT72", "BE20")  # a stand is laid out for each that the runways suit


def is_small_field(week: Sequence[Visit]) -> bool:
    return sum(bool(visit.arrival) + bool(visit.departure) for visit in week) < SMALL_FIELD_A_WEEK


def has_runway_for(airport: AirportLayout, type_: VehicleType) -> bool:
    """With room to spare."""
    return any(not why_unfit(runway, type_, True, 1.5 * type_.length_m) for runway in strips(airport))


def stand_ins(
    airport: AirportLayout, week: Sequence[Visit], types: Mapping[str, VehicleType]
) -> dict[str, VehicleType]:
    """For each of the timetable's types that no runway here suits, the largest usual type that one does."""
    usual = sorted((types[name] for name in (*USUAL_TYPES, "DHC6", "BN2P")), key=lambda type_: -type_.span_m)
    suited, flown = (
        [each for each in usual if has_runway_for(airport, each)],
        {v.type.name: v.type for v in week},
    )
    return {
        name: next((each for each in suited if each.span_m <= type_.span_m), suited[-1])
        for name, type_ in flown.items()
        if suited and not has_runway_for(airport, type_)
    }


def stands_needed(
    airport: AirportLayout, week: Sequence[Visit], types: Mapping[str, VehicleType]
) -> list[Size]:
    others = stand_ins(airport, week, types)
    visits = [
        replace(each, type=others[each.type.name]) if each.type.name in others else each for each in week
    ]
    suited = {
        name for name in (*USUAL_TYPES, *USERS_TYPES, *LIGHT_STANDS) if has_runway_for(airport, types[name])
    }
    times = min(max(airport.pavement.area / LIGHT_M2, 1.0), MOST_TIMES) * is_small_field(week)
    always = [name for name, count in LIGHT_STANDS.items() for _ in range(round(count * times))]
    always = [name for name in (*always, *USERS_TYPES) if name in suited] or ["C172"]
    wanted = [*_stays(visits, math.inf), *(Stay(types[name], -math.inf, math.inf) for name in always)]
    found = sizes(
        list(_stays(visits, LONG_STAY_S)), wanted, (types[name] for name in USUAL_TYPES if name in suited)
    )
    return [size._replace(wanted=round(size.wanted * SPARE), own=round(size.own * SPARE)) for size in found]


def _stays(visits: Sequence[Visit], longest_s: float) -> Iterator[Stay]:
    """One that would stay for longer is towed away, and comes back."""
    for visit in visits:
        from_s = visit.begin_s - HELD_BEFORE_S
        until_s = (
            visit.departure.time_s if visit.departure else visit.begin_s + UNPAIRED_STAY_S
        ) + HELD_AFTER_S
        spans = [(from_s, until_s)]
        if until_s - from_s > longest_s + UNPAIRED_STAY_S:
            spans = [(from_s, from_s + UNPAIRED_STAY_S), (until_s - longest_s, until_s)]
        yield from (Stay(visit.type, a - shift_s, b - shift_s) for a, b in spans for shift_s in (0, WEEK_S))
