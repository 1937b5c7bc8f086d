import pytest

from fgai.behaviours.underway.move_to import MoveTo
from fgai.world.errors import FgaiError
from fgai.world.track import Pose, Track
from tests.support.flight_audit import HOME, Flight, apart_m, away


def move_to(point, **more):
    return MoveTo(latitude_deg=point.lat_deg, longitude_deg=point.lon_deg, **more)


@pytest.mark.parametrize("course", [0, 60, 90, 180, 250])
@pytest.mark.parametrize("metres", [200, 3000, 30_000])
def test_an_aircraft_crosses_the_place(course, metres):
    place = away(HOME, course, metres)
    flight = Flight("jet").do(move_to(place)).check_limits()
    assert flight.closest(place, len(flight.rows))[1] < 20
    assert len(flight.rows) < 420 and not flight.events("waypoint")


@pytest.mark.parametrize(("name", "within_m"), [("helicopter", 1), ("truck", 1), ("ship", 8)])
@pytest.mark.parametrize("speed_mps", [0, None])
@pytest.mark.parametrize("course", [0, 80, 180])
@pytest.mark.parametrize("metres", [0, 4, 30, 1500])
def test_the_others_come_to_rest_on_it(name, within_m, speed_mps, course, metres):
    place = away(HOME, course, metres)
    flight = Flight(name, speed_mps=speed_mps).do(move_to(place)).run(10).check_limits()
    assert apart_m(flight.rows[-1], place) < within_m and flight.speeds_mps()[-10:].max() < 1e-6


def test_a_helicopter_turns_on_the_spot():
    flight = Flight("helicopter", speed_mps=0).do(move_to(away(HOME, 180, 500)))
    assert flight.plane(HOME)[1].max() < 0.01


def test_a_helicopter_is_not_there_until_it_is_at_the_height():
    flight = Flight("helicopter", speed_mps=0, alt_m=100, terrain=lambda point: 50.0)
    flight.do(move_to(HOME, altitude_ft=1000, altitude_type="radio"))
    assert flight.rows[-1].alt_m == pytest.approx(354.8, abs=0.1)
    assert flight.run(300).check_limits().rows[-1].alt_m == pytest.approx(354.8, abs=0.1)


@pytest.mark.parametrize("name", ["jet", "helicopter"])
def test_on_the_ground_it_is_refused(name):
    flight = Flight(name)
    flight.vehicle.move(Track.at_rest(Pose(*HOME, 0, 0)))
    with pytest.raises(FgaiError, match="take off first"):
        flight.start(move_to(away(HOME, 0, 9000)))
