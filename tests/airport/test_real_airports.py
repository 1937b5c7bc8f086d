"""Arrive, park, push back and taxi on, over real ground networks."""

import random

import pytest

from fgai.behaviours.airfield.pushback import Pushback
from fgai.behaviours.airfield.taxi import Taxi
from fgai.tasks.job import State
from fgai.world.errors import FgaiError
from tests.airport.rig import Rig, find
from tests.support.paths import corpus, fg_root

SAMPLE = 8
REASONS = ("no taxi line", "too tight", "no line behind", "no straight")


def turn_round(airport, stand, max_route_m=None):
    """Check both tracks. Raises FgaiError if the stand cannot be served."""
    rig = Rig(airport)
    vehicle = rig.arrive(stand, max_route_m)
    taxi_in = rig.do(vehicle, Taxi(stand=stand))
    rig.assert_parked(vehicle, stand)
    assert rig.off_lines_m(taxi_in[abs(taxi_in - taxi_in[-1]) > 110]).max(initial=0) < 9  # beyond any lead-in

    job = rig.finish(rig.manager.start(vehicle, Pushback()))
    if job.state is State.FAILED:
        raise FgaiError(job.reason)
    push = rig.check(rig.track)
    assert rig.off_lines_m(push[-1:])[0] < 1.6
    return rig, vehicle, taxi_in, push


@pytest.mark.audit
def test_every_stand_of_bikf_is_served():
    airport = find("BIKF", fg_root() / "Scenery")
    stands = [each for each in airport.stands if each.type != "helipad"]
    assert len(stands) == 55
    for stand in stands:
        rig, vehicle, taxi_in, push = turn_round(airport, stand.name)
        assert rig.off_lines_m(taxi_in).max() < 9
        assert rig.off_lines_m(push).max() < 9
        onward = "1" if stand.name == "4" else "4"
        assert rig.off_lines_m(rig.do(vehicle, Taxi(stand=onward))).max() < 16
        rig.assert_parked(vehicle, onward)


@pytest.mark.parametrize("stand", ["1", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12", "14"])
def test_nothing_swings_towards_the_pier_at_bikf(stand):
    """No extremity gets further in than the nose is at the stop, coming or going."""
    rig = Rig(find("BIKF", fg_root() / "Scenery"))
    vehicle = rig.arrive(stand, max_route_m=250)
    rig.do(vehicle, Taxi(stand=stand, stop_m=8))
    arrival = rig.track
    middle, nose = (rig.body_point(arrival, forward_m)[0][-1] for forward_m in (0, 19.7))
    rig.do(vehicle, Pushback())
    for track in arrival, rig.track:
        for corner in (19.7, 0), (-19.7, 0), (-6.5, 18.5), (-6.5, -18.5):
            seen = (rig.body_point(track, *corner)[0] - middle) / (nose - middle) * 19.7
            near = abs(seen) < 35
            assert seen.real[near].max() < 19.71
            assert abs(seen.imag[near & (seen.real > -10)]).max(initial=0) < 19.5


@pytest.mark.parametrize(
    ("icao", "least_share"),
    [
        *((icao, 0.6) for icao in ("PHNL", "SVMI", "EGPH", "EDDK", "LOWW")),
        *(pytest.param(icao, 0.6, marks=pytest.mark.audit) for icao in ("EGLL", "EDDF", "EHAM", "RJTT")),
        ("WSSS", 0.8),  # in its file all stands face north, whichever way their lines run
        ("RJBB", 0),  # no arcs
    ],
)
@pytest.mark.audit
def test_a_stand_is_served_or_refused_with_a_reason(icao, least_share):
    airport = find(icao, fg_root() / "Scenery" if icao == "PHNL" else corpus())
    served = 0
    for stand in random.Random(1).sample(airport.stands, SAMPLE):
        try:
            turn_round(airport, stand.name)
            served += 1
        except FgaiError as error:
            assert any(reason in str(error) for reason in REASONS), error
    assert served >= least_share * SAMPLE
