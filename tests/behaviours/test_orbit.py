import numpy as np
import pytest
from pydantic import ValidationError

from fgai.behaviours.underway.orbit import Orbit
from fgai.world.errors import FgaiError
from tests.support.flight_audit import HOME, KT, TYPES, Flight, away

RADIUS_M = {"jet": 3000, "fighter": 1500, "light": 900, "helicopter": 200, "truck": 30, "ship": 600}


def laps(flight, centre, radius_m):
    """Clockwise, while within a tenth of the radius."""
    east, north = flight.plane(centre)
    turned = np.diff(np.unwrap(np.arctan2(east, north))) / (2 * np.pi)
    return turned[abs(np.hypot(east, north)[1:] / radius_m - 1) < 0.1].sum()


@pytest.mark.parametrize("name", TYPES)
@pytest.mark.parametrize(("direction", "side"), [("right", 1), ("left", -1)])
def test_it_circles_where_it_was_and_slows_down_if_it_must(name, direction, side):
    flight = Flight(name)
    job = flight.start(Orbit(radius_m=RADIUS_M[name], direction=direction))
    flight.run(1300).check_limits()
    assert np.hypot(*flight.plane(HOME))[800:] == pytest.approx(RADIUS_M[name], rel=0.01)
    assert side * laps(flight, HOME, RADIUS_M[name]) > 1 and not job.is_over


def test_it_enters_on_a_tangent_at_its_height_and_speed_and_counts_laps():
    centre = away(HOME, 70, 60_000)
    task = Orbit(
        latitude_deg=centre[0], longitude_deg=centre[1], radius_m=5000, altitude_ft=9000, speed_kt=220, laps=2
    )
    flight = Flight("jet").do(task).check_limits()
    assert np.hypot(*flight.plane(centre)).min() > 4980
    assert laps(flight, centre, 5000) == pytest.approx(2, abs=0.05)
    assert (flight.rows[-1].alt_m, flight.speeds_mps()[-1]) == pytest.approx((2743.2, 220 * KT), abs=0.1)


def test_the_centre_and_the_laps_survive_a_new_plan():
    flight = Flight("jet")
    job = flight.start(Orbit(radius_m=8000, laps=2))
    flight.run(500).manager.replan(flight.vehicle)
    assert laps(flight.finish(job).check_limits(), HOME, 8000) == pytest.approx(2, abs=0.1)


def test_a_racetrack_has_two_straights_on_its_course():
    flight = Flight("jet")
    flight.start(Orbit(pattern="racetrack", radius_m=7000, course_deg=90, length_m=30_000))
    east, north = (axis[700:] for axis in flight.run(1500).check_limits().plane(HOME))
    assert np.hypot(east - east.clip(-15_000, 15_000), north) == pytest.approx(7000, rel=0.01)
    assert (east.min(), east.max()) == pytest.approx((-22_000, 22_000), rel=0.01)


@pytest.mark.parametrize(("name", "least_m"), [("jet", 1005), ("truck", 9)])
def test_only_a_radius_that_no_speed_can_hold_is_refused(name, least_m):
    flight = Flight(name)
    with pytest.raises(FgaiError, match=f"radius-m={least_m} or more"):
        flight.start(Orbit(radius_m=least_m - 1))
    flight.do(Orbit(radius_m=least_m, laps=3)).check_limits()
    assert np.hypot(*flight.plane(HOME))[-10:-3] == pytest.approx(least_m, rel=0.15)


@pytest.mark.parametrize("arguments", [{"latitude_deg": 52}, {"length_m": 900}, {"radius_m": 0}])
def test_arguments_that_make_no_sense_are_refused(arguments):
    with pytest.raises(ValidationError):
        Orbit(**arguments)
