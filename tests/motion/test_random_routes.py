"""Seeded routes with every way of passing, from legs of no length to long ones."""

import math
import random

import pytest

from fgai.behaviours.piloting.legs import Leg, Legs
from fgai.world.geodesy import LatLon
from tests.support.flight_audit import KT, TYPES, Flight, G, apart_deg, apart_m, away, course_deg

STARTS = [LatLon(52, 4), LatLon(-17, 179.99), LatLon(78, -15), LatLon(0, -180)]


def turn_radius_m(kind, speed_mps):
    if kind.flies:
        return speed_mps**2 / (G * math.tan(math.radians(kind.max_bank_deg)))
    return max(kind.turn_radius_m, speed_mps**2 / (3 if kind.category == "vehicle" else 0.6))


def random_route(name, seed, lengths=(0, 0.1, 0.5, 1, 2, 5, 12, 12)):
    rng, kind = random.Random(seed), TYPES[name]
    cruise_mps = kind.cruise_speed_kt * KT
    legs, course = [Leg(0, rng.choice(STARTS))], 0.0
    for number in range(1, 7):
        course += rng.choice([180, 0, *(rng.uniform(-180, 180) for _ in range(5))]) * (number > 1)
        point = away(legs[-1].position, course, rng.choice(lengths) * turn_radius_m(kind, cruise_mps))
        passing = (
            rng.choice(["turning-point", "turning-point", "fly-over", "fin-point"]) if number < 6 else "end"
        )
        legs.append(
            Leg(number, point, rng.uniform(500, 4000), False, passing, cruise_mps * rng.uniform(0.6, 1.05))
        )
    return legs


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("name", TYPES)
def test_every_point_is_passed_in_its_way_and_within_the_limits(name, seed):
    legs, kind = random_route(name, seed), TYPES[name]
    flight = Flight(name, legs[0].position).do(Legs(legs=legs, first=1)).check_limits()
    passes = flight.passes_s()
    assert list(passes) == [1, 2, 3, 4, 5, 6]
    for before, leg, after in zip(legs, legs[1:], [*legs[2:], None], strict=False):
        if apart_m(leg.position, legs[0].position) < 1:
            continue
        _, miss_m, course = flight.closest(leg.position, passes[leg.number])
        if leg.passing == "turning-point":
            assert miss_m < 2.2 * turn_radius_m(kind, 1.05 * kind.cruise_speed_kt * KT)
            continue
        assert miss_m < {"truck": 2, "ship": 9, "helicopter": 8}.get(name, 30)
        if after and min(apart_m(leg.position, other.position) for other in (before, after)) > 1:
            inbound = course_deg(leg.position, before.position) + 180
            wanted = inbound if leg.passing == "fly-over" else course_deg(leg.position, after.position)
            assert apart_deg(course, wanted) < 4


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("name", TYPES)
def test_a_time_on_target_is_met_whatever_the_turns(name, seed):
    legs = random_route(name, seed, lengths=(1, 5, 8, 12))
    free_s = Flight(name, legs[0].position).do(Legs(legs=legs, first=1)).passes_s()[5]
    due_s = free_s * random.Random(seed).choice([1.0, 1.1, 1.4, 3.0])
    legs[5] = legs[5]._replace(due_s=due_s)
    flight = Flight(name, legs[0].position).do(Legs(legs=legs, first=1)).check_limits()
    assert flight.passes_s()[5] == pytest.approx(due_s, abs=1.0)
    assert not flight.events("late")
