"""Landings, measured from what is played."""

import numpy as np
import pytest

from fgai.behaviours.airfield.land import Land
from fgai.behaviours.airfield.take_off import TakeOff
from fgai.tasks.job import State
from fgai.world.errors import FgaiError
from tests.behaviours.airfield import FLAPS, GEAR, KT, Airfield


def assert_landed(field, vehicle):
    """Returns the time at which it crossed the threshold."""
    (event,) = (each for each in field.named("landed") if each.id == vehicle.id)
    field.assert_sound(vehicle)
    track, name = field.played(vehicle), event.details["runway"]
    main, alts = field.body_point(track, vehicle.type.main_gear_forward_m)
    threshold = next(each for runway in field.airport.runways for each in runway if each.name == name)
    seen = field.on_runway(name, main) - threshold.displaced_m
    down = max(i for i, pose in enumerate(track.poses) if not pose.on_ground) + 1
    heights = alts - field.terrain_m(main)
    assert event.time_s == pytest.approx(track.times_s[down], abs=1)
    assert 150 < seen[down].real < 600
    assert np.abs(seen.imag[down - 15 : down + 8]).max() < 0.5
    assert 0 < heights[down - 1] < 0.9 * (event.time_s - track.times_s[down - 1]) + 0.05  # the sink rate
    slope = (alts[down - 18] - alts[down - 8]) / (seen[down - 8] - seen[down - 18]).real
    assert np.degrees(np.arctan(slope)) == pytest.approx(3, abs=0.1)
    assert track.poses[down - 1].speed_mps == pytest.approx(vehicle.type.approach_speed_kt * KT, abs=0.5)
    parts = field.parts[vehicle][track.times_s[down - 10]]
    assert (parts[GEAR], parts[FLAPS], parts["controls/lighting/landing-lights"]) == (1, 1, True)
    return float(np.interp(0, seen.real[down - 15 : down], track.times_s[down - 15 : down]))


@pytest.mark.parametrize(
    ("icao", "type_", "start", "runway"),
    [
        ("XMPL", "B738", (270, 30, 1500, 250), "09"),
        ("XMPL", "B738", (80, 12, 3000, 280), "27"),  # far too high and fast
        ("XMPL", "B738", (0, 0.5, 600, 200, 100), None),  # overhead
        ("XMPL", "B738", (250, 150, 10_000, 450), "09"),
        ("XMPL", "C172", (100, 8, 900, 100), "27"),
        ("XMPL", "F16", (200, 25, 3000, 450), None),
        ("BIKF", "B738", (10, 40, 2500, 300), None),
        pytest.param("EGLL", "B744", (90, 30, 1200, 220), None, marks=pytest.mark.audit),
        pytest.param("EHAM", "DH8D", (300, 20, 1200, 220), None, marks=pytest.mark.audit),
    ],
)
def test_it_lands_and_taxis_to_a_stand(icao, type_, start, runway):
    field = Airfield(icao, type_)
    vehicle = field.flying(*start)
    job = field.play(field.manager.start(vehicle, Land(airport=icao)))
    assert job.state is State.DONE, job.reason
    assert_landed(field, vehicle)
    assert runway in (None, field.named("landed")[0].details["runway"])
    field.assert_near_stand(vehicle, field.named("on-stand")[0].details["stand"])
    assert all("circuit" in event.details["reason"] for event in field.named("waiting"))
    assert len(field.named("waiting")) <= (start[1] == 12)


@pytest.mark.parametrize(
    ("type_", "start", "due_s"),
    [
        ("B738", (270, 40, 1500, 250), 330),
        ("B738", (270, 40, 1500, 250), 450),
        ("B738", (270, 40, 1500, 250), 900),
        ("B738", (30, 40, 2500, 300), 520),
        ("B738", (250, 150, 8000, 440), 850),
        ("F16", (120, 60, 3000, 400), 400),
        ("C172", (200, 10, 600, 100), 300),
    ],
)
def test_it_crosses_the_threshold_when_due(type_, start, due_s):
    field = Airfield("XMPL", type_)
    vehicle = field.flying(*start)
    field.manager.start(vehicle, Land(airport="XMPL", runway="09", due_s=due_s))
    field.play(lambda: field.named("landed"))
    field.play(10)
    assert assert_landed(field, vehicle) == pytest.approx(due_s, abs=2)


def test_a_time_that_cannot_be_met_is_reported_and_costs_no_circuit():
    field = Airfield()
    vehicle = field.flying(300, 50, 3000, 400)
    field.manager.start(vehicle, Land(airport="XMPL", due_s=150))
    field.play(lambda: field.named("landed"))
    field.play(10)
    assert field.named("late")[-1].details["late_s"] == pytest.approx(
        assert_landed(field, vehicle) - 150, abs=0.5
    )
    assert not field.named("waiting")


@pytest.mark.parametrize("slope", [0.02, -0.02])
def test_it_flares_onto_a_runway_that_slopes(slope):
    field = Airfield()
    field.terrain_m = lambda xy: 40 + slope * np.clip(xy.real, -1500, 1500)
    vehicle = field.flying(270, 15, 700, 180)
    field.play(field.manager.start(vehicle, Land(airport="XMPL")))
    assert_landed(field, vehicle)


def test_it_keeps_flying_until_the_ground_is_known():
    field = Airfield()
    oracle, field.world.ground.oracle = field.world.ground.oracle, None
    vehicle = field.flying(270, 15, 900, 200)
    job = field.manager.start(vehicle, Land(airport="XMPL", stand="R2"))
    field.play(400)
    assert "terrain" in field.named("waiting")[0].details["reason"]
    assert min(pose.alt_m for pose in field.played(vehicle).poses) > 250
    field.world.ground.oracle = oracle
    assert field.play(job).state is State.DONE
    assert_landed(field, vehicle)
    field.assert_near_stand(vehicle, "R2")


@pytest.mark.parametrize(
    ("icao", "type_"),
    [
        ("XMPL", "B738"),
        ("BIKF", "F16"),
        ("XMPL", "H60"),
        ("XMPL", "B763"),
        pytest.param("RJBB", "B738", marks=pytest.mark.audit),
    ],
)
def test_four_units_land_in_turn_and_never_touch(icao, type_):
    field = Airfield(icao, type_)
    speed_kt, gap_m = (120 if type_ == "H60" else 250), 3 * field.type.length_m
    units = [field.flying(230, 20, 1200, speed_kt, name=f"Viper {n}", aside_m=gap_m * n) for n in range(4)]
    field.manager.start(field.group(units), Land(airport=icao))
    field.play(lambda: len([e for e in field.named("task-complete") if e.details["task"] == "land"]) == 5)
    assert [event.id for event in field.named("landed")] == [unit.id for unit in units]
    field.assert_apart(units)
    for unit in units:
        field.assert_sound(unit)
    if icao != "RJBB" and type_ != "B763":
        assert len({event.details["stand"] for event in field.named("on-stand")}) == 4


def test_with_no_stand_to_be_had_it_stops_clear_of_the_runway():
    field = Airfield()
    field.park("1", name="Other")
    vehicle = field.flying(270, 15, 700, 180)
    field.play(field.manager.start(vehicle, Land(airport="XMPL", stand="1")))
    assert_landed(field, vehicle)
    assert '"Other" holds stand "1"' in field.named("waiting")[0].details["reason"]
    assert abs(field.on_runway("09", field.xy(*vehicle.track.poses[-1][:2])).imag) > 60


@pytest.mark.parametrize(("before_s", "lands"), [(30, False), (8, False), (1, True), (-10, True)])
def test_a_stopped_landing_climbs_away_or_brakes(before_s, lands):
    field = Airfield(holds=False)
    vehicle = field.flying(270, 12, 600, 170)
    field.manager.start(vehicle, Land(airport="XMPL"))
    field.play(lambda: vehicle.track.poses[-1].on_ground)
    field.play(lambda: vehicle.track.at(field.world.now_s + before_s).on_ground)
    field.manager.stop(vehicle, "test")
    field.play(90 if lands else 30)
    field.assert_sound(vehicle)
    last = field.played(vehicle).poses[-1]
    assert last.on_ground is lands and (last.speed_mps == 0) is lands
    assert field.parts[vehicle][field.world.now_s][GEAR] == lands


@pytest.mark.parametrize("before_s", [30, 2])
def test_a_change_of_option_on_final_does_not_cost_the_landing(before_s):
    field = Airfield()
    vehicle = field.flying(270, 12, 600, 170)
    field.manager.start(vehicle, Land(airport="XMPL"))
    field.play(lambda: vehicle.track.poses[-1].on_ground)
    field.play(lambda: vehicle.track.at(field.world.now_s + before_s).on_ground)
    field.manager.replan(vehicle)
    field.play(lambda: field.named("landed"), 90)
    field.play(10)
    assert_landed(field, vehicle)


@pytest.mark.parametrize("type_", ["B738", "AS65"])
def test_a_circuit_from_stand_to_stand_and_off_again(type_):
    field = Airfield("XMPL", type_)
    vehicle = field.new()
    for task in TakeOff(airport="XMPL", start="ramp"), Land(airport="XMPL", stand="3"), TakeOff():
        field.manager.plan(vehicle, task)
    field.play(lambda: field.named("on-stand"))
    field.assert_near_stand(vehicle, "3")
    field.play(lambda: len(field.named("took-off")) == 2)
    field.assert_sound(vehicle)


@pytest.mark.parametrize("due_s", [None, 300])
def test_a_helicopter_hovers_over_its_stand_and_sets_down(due_s):
    field = Airfield("XMPL", "H60")
    vehicle = field.flying(45, 12, 600, 120)
    job = field.play(field.manager.start(vehicle, Land(airport="XMPL", stand="R1", due_s=due_s)))
    assert job.state is State.DONE, job.reason
    field.assert_sound(vehicle)
    field.assert_near_stand(vehicle, "R1")
    track = field.played(vehicle)
    points, alts = field.body_point(track, 0.0)
    assert np.abs(points - points[-1])[alts < alts[-1] + 12].max() < 0.05
    assert alts[-3] - alts[-2] < 1.0
    assert due_s is None or track.times_s[np.argmax(alts < alts[-1] + 0.05)] == pytest.approx(due_s, abs=2)


def test_refusals_say_why():
    field = Airfield("XMPL", "B744")
    with pytest.raises(FgaiError, match="too short"):
        field.manager.start(field.flying(0, 20, 900, 200), Land(airport="XMPL"))
    with pytest.raises(FgaiError, match='no stand "9"'):
        field.manager.start(field.flying(0, 20, 900, 200), Land(airport="XMPL", stand="9"))
    with pytest.raises(FgaiError, match="must take off first"):
        field.manager.start(field.park("1"), Land(airport="XMPL"))
