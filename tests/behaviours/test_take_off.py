"""Take-offs, measured from what is played."""

import numpy as np
import pytest

from fgai.behaviours.airfield.take_off import TakeOff
from fgai.tasks.job import State
from fgai.world.errors import FgaiError
from tests.behaviours.airfield import FLAPS, GEAR, KT, Airfield


def assert_took_off(field, vehicle):
    (event,) = (each for each in field.named("took-off") if each.id == vehicle.id)
    field.assert_sound(vehicle)
    track = field.played(vehicle)
    seen = field.on_runway(event.details["runway"], field.body_point(track, 0.0)[0])
    lift_off = max(i for i, pose in enumerate(track.poses) if pose.on_ground)
    rolling = [i for i in range(lift_off + 1) if track.poses[i].speed_mps > 12]
    assert np.abs(seen.imag[rolling]).max() < 0.1
    assert abs(seen.imag[lift_off : lift_off + 10]).max() < 0.5
    short_mps = vehicle.type.approach_speed_kt * KT - track.poses[lift_off].speed_mps
    assert -0.1 < short_mps < vehicle.type.runway_acceleration_mps2  # it lifts off within the next second
    assert track.poses[lift_off].pitch_deg > 4
    assert event.time_s == pytest.approx(track.times_s[lift_off], abs=1)
    parts = field.parts[vehicle][track.times_s[lift_off]]
    assert parts[GEAR] == 1 and parts[FLAPS] > 0 and parts["controls/lighting/landing-lights"]
    assert (vehicle.airport, vehicle.stand) == (None, None)
    return seen, lift_off


@pytest.mark.parametrize("type_", ["B738", "A388", "C172", "F16"])
@pytest.mark.parametrize("runway", ["9", "27"])
def test_from_the_runway_it_rolls_at_once_and_climbs_to_500_ft(type_, runway):
    field = Airfield("XMPL", type_)
    vehicle = field.new()
    job = field.play(field.manager.start(vehicle, TakeOff(airport="XMPL", runway=runway)))
    assert job.state is State.DONE, job.reason
    seen, lift_off = assert_took_off(field, vehicle)
    poses = field.played(vehicle).poses
    assert 0 < seen[0].real < vehicle.type.length_m and poses[2].speed_mps > 0
    assert 152 <= poses[-1].alt_m - poses[lift_off].alt_m < 170
    field.play(20)
    field.assert_sound(vehicle)
    parts = field.parts[vehicle][field.world.now_s]
    assert (parts[GEAR], parts[FLAPS], parts["controls/lighting/strobe"]) == (0, 0, True)


@pytest.mark.parametrize(
    ("icao", "type_"),
    [
        ("XMPL", "B738"),
        ("XMPL", "C172"),
        ("BIKF", "B738"),
        *(pytest.param(*each, marks=pytest.mark.audit) for each in (("EGLL", "B744"), ("EDDK", "F16"))),
    ],
)
def test_from_a_ramp_it_taxis_over_the_network(icao, type_):
    field = Airfield(icao, type_)
    vehicle = field.new()
    job = field.play(field.manager.start(vehicle, TakeOff(airport=icao, start="ramp")))
    assert job.state is State.DONE, job.reason
    seen, lift_off = assert_took_off(field, vehicle)
    points = field.body_point(field.played(vehicle), 0.0)[0][:lift_off]
    between = (abs(seen.imag[:lift_off]) > 30) & (abs(points - points[0]) > 110)
    assert field.off_lines_m(points[between]).max() < 15


@pytest.mark.parametrize(
    ("icao", "type_", "start"),
    [
        ("XMPL", "B738", "runway"),
        ("XMPL", "B738", "ramp"),
        ("BIKF", "F16", "runway"),
        ("BIKF", "F16", "ramp"),
        ("XMPL", "H60", "runway"),
        ("XMPL", "H60", "ramp"),
    ],
)
def test_four_units_leave_in_turn_and_never_touch(icao, type_, start):
    field = Airfield(icao, type_)
    units = [field.new(f"Viper {n}") for n in range(4)]
    field.manager.start(field.group(units), TakeOff(airport=icao, start=start))
    field.play(lambda: len(field.named("took-off")) == 4)
    field.play(5)
    assert [event.id for event in field.named("took-off")] == [unit.id for unit in units]
    field.assert_apart(units)
    for unit in units:
        field.assert_sound(unit)


@pytest.mark.parametrize(("start", "after_s"), [("runway", 12), ("ramp", 260)])
def test_units_behind_one_that_stops_do_not_run_into_it(start, after_s):
    field = Airfield()
    units = [field.new(f"Viper {n}") for n in range(3)]
    field.group(units)
    for rank, unit in enumerate(units):
        field.manager.start(unit, TakeOff(airport="XMPL", start=start).for_unit(rank))
    field.play(after_s)
    field.manager.stop(units[0], "test")
    field.play(400)
    field.assert_apart(units)
    assert field.named("waiting") and units[0].id not in [event.id for event in field.named("took-off")]
    assert start == "ramp" or not field.named("took-off")  # on a taxiway they may find a way round it


def test_two_that_are_given_the_same_runway_at_once_take_turns():
    field = Airfield()
    pair = [field.new("A"), field.new("B")]
    for vehicle in pair:
        field.manager.start(vehicle, TakeOff(airport="XMPL"))
    field.play(lambda: len(field.named("took-off")) == 2)
    field.assert_apart(pair)


@pytest.mark.parametrize(
    ("after_s", "flies"), [(1, False), (15, False), (22, False), (31, True), (36, True), (42, True)]
)
def test_a_stopped_take_off_brakes_on_the_runway_or_climbs_on(after_s, flies):
    field = Airfield(holds=False)
    vehicle = field.new()
    field.manager.start(vehicle, TakeOff(airport="XMPL"))
    field.play(after_s)
    field.manager.stop(vehicle, "test")
    field.play(35)
    field.assert_sound(vehicle, braking=2)
    last = field.played(vehicle).poses[-1]
    assert last.on_ground is not flies
    assert field.parts[vehicle][field.world.now_s][GEAR] == (0 if flies else 1)
    if not flies:
        assert last.speed_mps == 0 and field.on_runway("09", field.xy(*last[:2])).real < 2245


@pytest.mark.parametrize("after_s", [10, 36, 41])
def test_a_change_of_option_does_not_reject_the_take_off(after_s):
    field = Airfield()
    vehicle = field.new()
    job = field.manager.start(vehicle, TakeOff(airport="XMPL"))
    field.play(after_s)
    field.manager.replan(vehicle)
    assert field.play(job, 60).state is State.DONE
    assert_took_off(field, vehicle)


def test_it_rolls_as_it_appears_when_the_ground_is_probed_late():
    field = Airfield()
    field.world.ground.oracle = None
    vehicle = field.new()
    field.manager.start(vehicle, TakeOff(airport="XMPL"))
    while not vehicle.track:
        field.advance(1)
    field.advance(1)
    assert vehicle.track.at(field.named("activated")[0].time_s + 4).speed_mps > 0 and field.world.now_s < 10


def test_a_helicopter_lifts_off_vertically_from_its_stand():
    field = Airfield("XMPL", "H60")
    vehicle = field.new()
    job = field.play(field.manager.start(vehicle, TakeOff(airport="XMPL", start="ramp", stand="R1")))
    assert job.state is State.DONE
    field.assert_sound(vehicle)
    points, alts = field.body_point(field.played(vehicle), 0.0)
    assert np.abs(points - points[0])[alts < alts[0] + 15].max() < 0.01
    assert alts[-1] - alts[0] > 150 and not field.named("pushback")


def test_refusals_say_why():
    field = Airfield("XMPL", "B744")
    with pytest.raises(FgaiError, match=r'no runway "18".+09, 27'):
        field.manager.start(field.new(), TakeOff(airport="XMPL", runway="18"))
    with pytest.raises(FgaiError, match="in the air already"):
        field.manager.start(field.flying(0, 10, 900, 200), TakeOff(airport="XMPL"))
    field.type = field.type.model_copy(update={"runway_acceleration_mps2": 1.0})
    with pytest.raises(FgaiError, match=r"too short: it has 226. m"):
        field.manager.start(field.new(), TakeOff(airport="XMPL"))
    field = Airfield("RJBB")
    job = field.play(field.manager.start(field.new(), TakeOff(airport="RJBB", start="ramp")))
    assert job.state is State.FAILED and "at RJBB" in job.reason
