"""Ships among ships."""

import cmath
import math

import numpy as np
import pytest

from fgai.behaviours.underway.follow import Follow
from fgai.behaviours.underway.orbit import Orbit
from tests.support.fleet import KT, SHIPS, TYPES, Fleet


def minutes_m(kind, minutes):
    return TYPES[kind].cruise_speed_kt * KT * 60 * minutes


@pytest.mark.parametrize("kind", ["FRIGATE", "CARGO", "YACHT"])
def test_head_on_they_pass_port_to_port(kind):
    fleet, far_m = Fleet(), minutes_m(kind, 6)
    north, one = fleet.sail(kind, (0, -far_m), (0, far_m))
    south, two = fleet.sail(kind, (0, far_m), (0, -far_m))
    fleet.finish(one, two, within_s=1100)
    apart = fleet.xy(north) - fleet.xy(south)
    assert apart[abs(apart).argmin()].real > TYPES[kind].length_m
    assert max(map(fleet.reversals, (north, south))) <= 4


@pytest.mark.parametrize("kind", ["FRIGATE", "CARGO", "FERRY"])
def test_crossing_the_one_with_the_other_to_starboard_goes_astern_of_it(kind):
    fleet, far_m = Fleet(), minutes_m(kind, 6)
    stands_on, one = fleet.sail(kind, (far_m, 0), (-far_m, 0))
    gives_way, two = fleet.sail(kind, (0, -far_m), (0, far_m))
    fleet.finish(one, two, within_s=1100)
    assert abs(fleet.xy(stands_on).imag).max() < 5
    crossing = (fleet.xy(gives_way).imag > 0).argmax()
    assert fleet.xy(gives_way)[crossing].real > fleet.xy(stands_on)[crossing].real


def test_the_one_that_overtakes_keeps_clear():
    fleet = Fleet()
    slow, one = fleet.sail("CARGO", (0, 0), (0, 4000), kt=8)
    fast, two = fleet.sail("FRIGATE", (0, -1500), (0, 8000))
    fleet.finish(one, two, within_s=1300)
    assert abs(fleet.xy(slow).real).max() < 5 and fleet.reversals(fast) <= 4


@pytest.mark.parametrize("kind", ["FRIGATE", "CARGO", "YACHT"])
def test_ships_at_rest_on_a_leg_and_on_a_waypoint_are_passed(kind):
    fleet, far_m = Fleet(), max(minutes_m(kind, 5), 1500)
    wrecks = [fleet.add("CARGO", (0, north_m), 90, kt=0) for north_m in (far_m, 2 * far_m)]
    ship, job = fleet.sail(kind, (0, 0), (0, 2 * far_m), (far_m, 2 * far_m))
    fleet.finish(job, within_s=2200)
    assert fleet.events("waypoint") == [{"number": 1}, {"number": 2}]
    assert all(abs(np.diff(fleet.xy(wreck))).max() < 1e-3 for wreck in wrecks)
    assert abs(fleet.xy(ship)[-1] - complex(far_m, 2 * far_m)) < 15


def test_a_turning_point_is_not_taken_by_a_ship_that_only_makes_for_it():
    fleet = Fleet()
    other, _ = fleet.sail("GUNBOAT", (3000, 1500), (0, 1500), kt=40)
    _, job = fleet.sail("CARGO", (0, 0), (0, 1500), (1000, 3000))
    fleet.run(70)
    fleet.send(other, (9000, 1500))
    fleet.finish(job, within_s=900)
    assert not fleet.events("fell-short")


@pytest.mark.parametrize("kind", ["CARGO"])
def test_it_stops_near_a_place_that_is_taken_and_can_leave_again(kind):
    fleet = Fleet()
    fleet.add("CARGO", (0, 0), 90, kt=0)
    ship = fleet.add(kind, (0, -3000))
    fleet.finish(fleet.send(ship, (0, 0)), within_s=700)
    (short,) = fleet.events("fell-short")
    assert short["reason"] == "another ship is there"
    assert short["distance_m"] == pytest.approx(abs(fleet.xy(ship)[-1]), abs=2) and short["distance_m"] < 700
    fleet.finish(fleet.send(ship, (0, 3000)), within_s=2500)
    assert abs(fleet.xy(ship)[-1] - 3000j) < 15


@pytest.mark.parametrize("through", [False, True])
@pytest.mark.audit
def test_many_converge_on_one_point(through):
    fleet, jobs = Fleet(), []
    for number, kind in enumerate(["FRIGATE", "CARGO", "FERRY", "CRUISE"] * 2):
        start = cmath.rect(minutes_m(kind, 7), number * math.tau / 8)
        end = -start * through
        jobs.append(fleet.sail(kind, (start.real, start.imag), (end.real, end.imag))[1])
    fleet.finish(*jobs, within_s=1800)
    assert through or max(abs(fleet.xy(ship)[-1]) for ship in fleet.rows) < 1200


@pytest.mark.audit
def test_escorts_join_a_convoy_from_ahead_and_turn_with_it():
    fleet = Fleet()
    convoy, _ = fleet.sail("CARGO", (0, 0), (0, 5000), (20_000, 5000), kt=12, units=3, formation="vic")
    escorts = [fleet.add("FRIGATE", (east_m, 4000), 180) for east_m in (-300, 400)]
    for escort in escorts:  # both are given the same station
        fleet.manager.start(escort, Follow(target=convoy.id, forward_m=-300, right_m=1100))
    fleet.run(1700).check()
    for escort in escorts:
        apart = (fleet.xy(escort) - fleet.xy(convoy))[-60:]
        assert abs(apart - apart[-1]).max() < 3 and abs(apart[-1] - (-300 - 1100j)) < 320


@pytest.mark.audit
def test_two_formations_pass_through_each_other():
    fleet = Fleet()
    _, one = fleet.sail("FRIGATE", (0, -3000), (0, 4000), kt=16, units=3, formation="line-abreast")
    _, two = fleet.sail("FRIGATE", (0, 3000), (0, -4000), kt=16, units=3, formation="vic")
    fleet.finish(one, two, within_s=1200)


@pytest.mark.parametrize("kind", ["CARGO"])
def test_a_formation_turns_about_and_regains_its_stations(kind):
    fleet = Fleet()
    leader, _ = fleet.sail(kind, (0, 0), (0, 2500), (300, -30_000), kt=13, units=3, formation="line-abreast")
    fleet.run(1700).check()
    for ship in leader.group.units[1:]:
        apart = fleet.xy(ship) - fleet.xy(leader)
        assert abs(apart[-1] + apart[0]) < 0.1 * abs(apart[0])


def test_an_orbit_goes_round_a_ship_on_its_ring_and_ends():
    fleet = Fleet()
    fleet.add("CARGO", (1500, 0), kt=0)
    ship, (lat_deg, lon_deg) = fleet.add("FRIGATE", (-1500, 0)), fleet.place((0, 0))
    orbit = Orbit(latitude_deg=lat_deg, longitude_deg=lon_deg, radius_m=1500, laps=1)
    fleet.finish(fleet.manager.start(ship, orbit), within_s=1500)


@pytest.mark.parametrize("rams", [False, True])
@pytest.mark.parametrize("task", ["follow", "move-to"])
def test_only_a_ram_touches_its_target(task, rams):
    fleet = Fleet()
    target, _ = fleet.sail("CARGO", (0, 0), (20_000, 0), kt=8)
    ship, may_touch = fleet.add("FERRY", (500, -1000)), target.id if rams else None
    if task == "follow":
        fleet.manager.start(ship, Follow(target=target.id, forward_m=0, right_m=0, may_touch=may_touch))
    for _ in range(50):
        there = fleet.run(10).xy(target)[-1]
        if task == "move-to":
            fleet.send(ship, (there.real + 100, there.imag), may_touch=may_touch)
    assert (fleet.least_water_m() == 0) == rams


@pytest.mark.parametrize("kind", SHIPS)
@pytest.mark.parametrize("follows", [False, True])
def test_it_handles_like_a_ship(kind, follows):
    fleet, type_, far_m = Fleet(), TYPES[kind], minutes_m(kind, 4)
    ship, job = fleet.sail(kind, (0, 0), (0, far_m), (2 * far_m, far_m), units=1 + follows, formation="trail")
    fleet.finish(job, within_s=1100).run(200)
    ship = ship.group.units[1] if follows else ship
    rates, runs_m = np.diff(fleet.headings(ship)), abs(np.diff(fleet.xy(ship)))
    assert (runs_m[rates > 1e-3] / rates[rates > 1e-3]).min() > 1.2 * type_.length_m
    assert rates.max() / abs(np.diff(rates)).max() > max(2, type_.length_m / 40)  # seconds to build up
    slowing = np.flatnonzero(runs_m > 0.98 * type_.cruise_speed_kt * KT)[-1]
    assert runs_m[slowing:].sum() > 2 * type_.length_m and runs_m[-1] == 0
