import numpy as np
import pytest

from fgai.behaviours.underway.hold import Hold
from fgai.behaviours.underway.move_to import MoveTo
from fgai.world.track import Pose, Track
from tests.support.flight_audit import HOME, Flight, away


def test_an_aircraft_whose_task_is_stopped_in_a_climbing_turn_levels_off_and_circles():
    flight = Flight("jet")
    job = flight.start(MoveTo(latitude_deg=52, longitude_deg=2, altitude_ft=20_000))
    flight.run(20).manager.end(job, "")
    flight.run(3000).check_limits()
    assert np.hypot(*flight.plane(HOME)).max() < 12_000
    assert np.ptp(flight.column("alt_m")[40:]) < 0.01 and flight.column("roll_deg")[10:].max() < -20


@pytest.mark.parametrize("name", ["helicopter", "truck", "ship"])
def test_the_others_brake_to_rest(name):
    flight = Flight(name).do(Hold()).run(400).check_limits()
    speeds = flight.speeds_mps()
    assert speeds.sum() == pytest.approx(speeds[0] ** 2 / (2 * flight.type.deceleration_mps2), rel=0.3)
    assert speeds[-400:].max() < 1e-6


def test_a_parked_aircraft_is_left_alone():
    flight = Flight("jet")
    flight.vehicle.move(parked := Track.at_rest(Pose(*HOME, 0, 0)))
    flight.do(Hold())
    assert flight.vehicle.track is parked


def test_a_take_off_goes_on_until_the_aircraft_is_airborne():
    stages = [(0, 0, 0, True), (30, 2100, 0, True), (31, 2170, 2, False), (90, 6300, 400, False)]
    poses = [Pose(*away(HOME, 0, m), alt_m, 0, 0, 0, 70, on_ground) for _, m, alt_m, on_ground in stages]
    flight = Flight("jet")
    flight.vehicle.move(take_off := Track([stage[0] for stage in stages], poses))
    flight.start(Hold())
    assert flight.run(30).vehicle.track is take_off
    assert np.hypot(*flight.run(600).plane(HOME)).max() < 6000
    assert flight.rows[-1].alt_m == pytest.approx(300)
