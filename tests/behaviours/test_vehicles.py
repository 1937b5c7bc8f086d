"""Vehicles keep clear of each other, measured from poses a second apart."""

import itertools
import math

import pytest

from fgai.motion.keeping_clear.view import MOST_IN_VIEW
from tests.support.fleet import Fleet

COLUMN = {"units": 4, "formation": "trail"}
RING = [(400 * math.cos(n * math.pi / 3), 400 * math.sin(n * math.pi / 3)) for n in range(6)]
CASES = {
    "head-on": [([(0, 0), (1250, 0)], {"units": 3}), ([(1250, 0), (0, 0)], {})],
    "columns head-on": [([(0, 0), (900, 0)], COLUMN), ([(900, 0), (0, 0)], COLUMN)],
    "columns cross": [([(-400, 0), (400, 0)], COLUMN), ([(0, -400), (0, 400)], COLUMN)],
    "overtaking": [([(0, 0), (1200, 0)], {"kt": 35}), ([(100, 0), (600, 0)], {"kt": 10})],
    "a column turns back": [([(0, 0), (400, 0), (-200, 1)], COLUMN)],
    "six through one point": [([(x, y), (-x, -y)], {}) for x, y in RING],
}


@pytest.mark.parametrize("routes", CASES.values(), ids=CASES)
def test_they_keep_clear_and_arrive(routes):
    fleet = Fleet()
    leaders, jobs = zip(*(fleet.sail("TRUCK", *points, **more) for points, more in routes), strict=True)
    fleet.finish(*jobs, within_s=240)
    for leader, (points, _) in zip(leaders, routes, strict=True):
        assert abs(fleet.xy(leader)[-1] - complex(*points[-1])) < 1


def test_head_on_they_pass_on_the_right():
    fleet = Fleet()
    (east, one), (west, two) = fleet.sail("TRUCK", (0, 0), (900, 0)), fleet.sail("TRUCK", (900, 0), (0, 0))
    fleet.finish(one, two, within_s=120)
    apart = fleet.xy(west) - fleet.xy(east)
    assert 10 < apart[abs(apart.real).argmin()].imag < 50


def test_it_drives_round_a_parked_one_and_stops_short_of_a_place_that_is_taken():
    fleet = Fleet()
    parked = [fleet.add("TRUCK", (x, 0), kt=0) for x in (300, 600)]
    truck, job = fleet.sail("TRUCK", (0, 0), (600, 0))
    fleet.finish(job, within_s=120)
    assert abs(fleet.xy(truck)[-1] - 600) < 40
    assert [abs(fleet.xy(each)[-1]) for each in parked] == pytest.approx([300, 600], abs=0.1)
    assert [each["reason"] for each in fleet.events("fell-short")] == ["another vehicle is there"]


def test_it_crosses_a_full_car_park_without_touching_one():
    fleet = Fleet()
    for x, y in itertools.product(range(100, 500, 50), range(-205, 250, 50)):
        fleet.add("TRUCK", (x, y), kt=0)
    truck, job = fleet.sail("TRUCK", (0, 0), (600, 0))
    fleet.finish(job, within_s=200)
    others = [fleet.xy(each)[-1] for each in fleet.rows if each is not truck]
    assert len(others) > MOST_IN_VIEW and abs(fleet.xy(truck)[-1] - 600) < 1
    assert min(abs(fleet.xy(truck) - each).min() for each in others) > 8
