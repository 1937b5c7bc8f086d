"""Flight near an airport, as it is taken over from other flight."""

from itertools import product
from types import SimpleNamespace

import numpy as np

from fgai.geometry.path import Place
from fgai.motion.limits import limits_of
from fgai.motion.terminal.flight_path import FlightState
from fgai.motion.terminal.manoeuvres import Manoeuvres
from tests.support.fleet import TYPES

SEA = SimpleNamespace(floor_m=lambda points: np.zeros(len(points)))


def test_it_levels_off_in_a_hold_without_a_jolt_however_near_that_height_it_is():
    manoeuvres = Manoeuvres(TYPES["B738"], limits_of(TYPES["B738"]), SEA)
    for climb_mps, above_m in product(range(-12, 13, 3), range(-200, 201, 8)):
        start = FlightState(0, Place(0j, 0.0), 1800.0, 128.0, climb_mps)
        alts_m = manoeuvres.hold(start, 20_000 + 0j, 1800.0 + above_m, 300, 0.0).rows.alts_m
        pull_mps2 = np.abs(np.diff([1800.0 - climb_mps, *alts_m], 2)).max()
        assert pull_mps2 < 2.5 and abs(alts_m[-1] - 1800.0 - above_m) < 0.1, (climb_mps, above_m)
