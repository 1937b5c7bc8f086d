"""When one flight must give way to another."""

import cmath
from types import SimpleNamespace

import numpy as np
import pytest

from fgai.atc.airspace import Airspace, Stranger, Way
from fgai.geometry.path import Place
from fgai.world.entity import Vehicle
from tests.support.jetway_scene import B738

PARALLELS = [SimpleNamespace(start=Place(1j * north_m, 0.0), length_m=3000.0) for north_m in (0, 1200)]


def flight(start, angle, height_m):
    return Way(0, start + cmath.rect(80.0, angle) * np.arange(20), np.full(20, height_m))


def threat(own, other):
    airspace = Airspace(None, PARALLELS)
    airspace.strangers = lambda unplanned_only: [Stranger("other", other, Vehicle("other", B738))]
    return airspace.threat(SimpleNamespace(vehicle=Vehicle("own", B738)), own)


@pytest.mark.parametrize(("apart_m", "name"), [(1800, "other"), (2000, "")])
def test_it_gives_way_before_a_mile_is_lost(apart_m, name):
    assert threat(flight(9000j, 0.0, 1000.0), flight(9000j + apart_m, 0.0, 1000.0)) == name


@pytest.mark.parametrize(("height_m", "name"), [(300.0, ""), (1200.0, "other")])
def test_two_may_turn_apart_from_parallel_centre_lines_only_while_they_are_low(height_m, name):
    assert threat(flight(12_000, -0.15, height_m), flight(12_000 + 1200j, 0.0, height_m)) == name
