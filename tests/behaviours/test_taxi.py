"""The taxi and pushback tasks, on the example airport."""

import numpy as np
import pytest

from fgai.behaviours.airfield.pushback import Pushback
from fgai.behaviours.airfield.taxi import Taxi
from fgai.tasks.job import State
from fgai.world.entity import Vehicle
from fgai.world.errors import FgaiError
from fgai.world.geodesy import distance_m, offset
from fgai.world.types import BodyPoint
from tests.airport.rig import B738, Rig, find

BEACON = "controls/lighting/beacon"


@pytest.fixture
def rig():
    return Rig(find("XMPL"))


@pytest.mark.parametrize("stand", ["1", "2", "3", "4", "R1", "R2"])
@pytest.mark.parametrize("stop_m", [0, 12, -25])
def test_a_turnaround(rig, stand, stop_m):
    vehicle = rig.arrive(stand)
    assert rig.off_lines_m(rig.do(vehicle, Taxi(stand=stand, stop_m=stop_m))[:-60]).max() < 5
    rig.assert_parked(vehicle, stand, stop_m)
    assert [event.details["stand"] for event in rig.named("on-stand")] == [stand]
    assert vehicle.properties[BEACON] is False

    push = rig.do(vehicle, Pushback())
    assert min(pose.speed_mps for pose in rig.track.poses) == pytest.approx(-1.5)
    (event,) = rig.named("pushback")
    assert rig.track.at(event.time_s).speed_mps == 0 > rig.track.at(event.time_s + 1).speed_mps
    assert rig.off_lines_m(push[-1:])[0] < 1.5
    assert vehicle.track.poses[-1].heading_deg == pytest.approx(90, abs=8)
    assert vehicle.stand is None and vehicle.properties[BEACON] is True

    rig.do(vehicle, Taxi(stand="2"))
    rig.assert_parked(vehicle, "2")


@pytest.mark.parametrize(("length_m", "steering_deg"), [(10, 45), (64, 70)])
def test_other_sizes_of_aircraft(length_m, steering_deg):
    sizes = {"nose_gear_forward_m": 0.36 * length_m, "main_gear_forward_m": -0.05 * length_m}
    origin = {"model_origin": BodyPoint(forward_m=2), "max_steering_deg": steering_deg}
    rig = Rig(find("XMPL"), B738.model_copy(update=sizes | origin))
    vehicle = rig.arrive("3")
    rig.do(vehicle, Taxi(stand="3"))
    rig.assert_parked(vehicle, "3")
    rig.do(vehicle, Pushback())


@pytest.mark.parametrize("heading_deg", range(0, 360, 45))
@pytest.mark.parametrize("behind_m", [60, 80, 172, 195])
def test_it_starts_from_anywhere_near_a_line_facing_any_way(rig, heading_deg, behind_m):
    vehicle = rig.place(offset(rig.airport.stand("2").position, 0, -behind_m, 10), heading_deg)
    rig.do(vehicle, Taxi(stand="3"))
    rig.assert_parked(vehicle, "3")


def test_far_from_any_line_it_fails_and_holds_no_stand(rig):
    vehicle = rig.place(offset(rig.airport.stand("2").position, 0, 300), 0)
    job = rig.finish(rig.manager.start(vehicle, Taxi(stand="3")))
    assert job.state is State.FAILED and "300 m from the nearest taxi line" in job.reason
    assert vehicle.stand is None


def test_refusals(rig):
    parked, arriving = rig.park("1", name="ICE2"), rig.arrive("1")
    unplaced = rig.world.add(Vehicle("ICE3", B738))
    for vehicle, task, message in [
        (parked, Taxi(stand="2"), "needs a pushback"),
        (arriving, Taxi(stand="1"), '"ICE2" holds stand "1"'),
        (arriving, Taxi(stand="R11"), 'Did you mean "R1"'),
        (arriving, Pushback(), "not on a stand"),
        (unplaced, Taxi(stand="2"), "no known airport"),
        (unplaced, Taxi(stand="2", airport="XMPL"), "not been placed"),
    ]:
        with pytest.raises(FgaiError, match=message):
            rig.manager.start(vehicle, task)


def test_a_stand_is_held_from_the_start_and_freed_by_a_stop(rig):
    first, second = rig.arrive("1"), rig.arrive("1")
    jobs = [rig.manager.start(vehicle, Taxi(stand="1")) for vehicle in (first, second)]
    rig.advance(20)
    assert [job.state for job in jobs] == [State.RUNNING, State.FAILED]
    rig.manager.stop(first, "a test")
    assert first.stand is None


def test_on_its_own_stand_it_stays_or_moves_up_but_cannot_reverse(rig):
    vehicle = rig.park("1")
    track = vehicle.track
    assert rig.finish(rig.manager.start(vehicle, Taxi(stand="1"))).state is State.DONE
    assert vehicle.track is track
    rig.do(vehicle, Taxi(stand="1", stop_m=0.4))
    rig.assert_parked(vehicle, "1", 0.4)
    assert "needs a pushback" in rig.finish(rig.manager.start(vehicle, Taxi(stand="1"))).reason
    assert vehicle.stand == "1"


@pytest.mark.parametrize("task", [Pushback(), Taxi(stand="1", stop_m=5)])
def test_nothing_moves_while_a_jetway_is_attached(rig, task):
    vehicle = rig.park("1")
    track = vehicle.track
    vehicle.attached.add("Gate 1")
    job = rig.manager.start(vehicle, task)
    rig.advance(100)
    assert vehicle.track is track and not rig.named("pushback")
    assert ["Gate 1" in event.details["reason"] for event in rig.named("waiting")] == [True]
    vehicle.attached.clear()
    assert rig.finish(job).state is State.DONE
    assert vehicle.track.times_s[0] >= 100


@pytest.mark.parametrize("after_s", [1.5, 4, 11.3, 25, 40.9, 52, 61])
@pytest.mark.parametrize("task", [Taxi(stand="1"), Pushback()], ids=["taxi", "pushback"])
def test_a_stopped_task_brakes_along_its_path_and_can_be_given_again(rig, task, after_s):
    vehicle = rig.park("1") if isinstance(task, Pushback) else rig.arrive("1", 300)
    rig.manager.start(vehicle, task)
    rig.advance(0)
    rig.advance(after_s)
    planned = vehicle.track
    rig.manager.stop(vehicle, "a test")
    braking = vehicle.track
    for time_s in after_s, after_s + 1:
        assert braking.at(time_s) == pytest.approx(planned.at(time_s))
    assert braking.end_s < after_s + 18
    rig.advance(np.ceil(after_s) + 40 - after_s)
    halt = vehicle.track.at(rig.world.now_s)
    fine = [planned.at(tenth / 10).position for tenth in range(int(planned.end_s * 10) + 1)]
    assert halt.speed_mps == 0 and min(distance_m(halt.position, each) for each in fine) < 0.5
    if distance_m(halt.position, planned.poses[-1].position) > 0.1:
        rig.do(vehicle, task)
    assert distance_m(vehicle.track.poses[-1].position, planned.poses[-1].position) < 2


def test_a_task_that_is_stopped_at_any_moment_leaves_the_aircraft_at_rest(rig):
    for tenths in range(0, 200, 3):
        vehicle = rig.park("1")
        rig.manager.start(vehicle, Taxi(stand="1", stop_m=6))
        rig.advance(tenths / 10)
        now = vehicle.track.at(rig.world.now_s)
        rig.manager.stop(vehicle, "a test")
        assert distance_m(vehicle.track.at(rig.world.now_s).position, now.position) < 0.001
        assert vehicle.track.poses[-1].speed_mps == 0
        rig.world.remove(vehicle)
