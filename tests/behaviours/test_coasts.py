"""Ships and made-up coasts. Hulls are measured against the polygons that the heights come from."""

import pytest
import shapely
from shapely import Point, box

from fgai.behaviours.underway.follow import Follow
from fgai.behaviours.underway.orbit import Orbit
from tests.support.fleet import Fleet

MAINLAND = box(-90_000, -90_000, 90_000, -2000)
COASTS = {
    "island": Point(0, 100).buffer(1200),
    "headland": MAINLAND | shapely.Polygon([(-1500, -2100), (0, 2500), (1500, -2100)]),
    "bay": box(-2000, -2000, 1000, 2000) - box(-2100, -1300, 300, 1300),  # open towards the ship
    "strait": box(-500, -90_000, 500, 1000) | box(-500, 1900, 500, 90_000),
    "skerry": Point(0, 0).buffer(70),
}


@pytest.mark.parametrize("kind", ["FERRY", "CARGO"])
@pytest.mark.parametrize("coast", COASTS)
def test_a_leg_goes_round_the_land(coast, kind):
    fleet = Fleet(COASTS[coast])
    ship, job = fleet.sail(kind, (-4000, 0), (4000, 0))
    fleet.finish(job, within_s=1800)
    assert abs(fleet.xy(ship)[-1] - 4000) < 15 and fleet.events("waypoint") == [{"number": 1}]
    assert fleet.offing_m(ship) > ship.type.span_m and fleet.probes < 8000


@pytest.mark.parametrize("coast", ["headland", "bay"])
def test_heights_may_come_late(coast):
    fleet = Fleet(COASTS[coast], answers_after_s=1)
    ship = fleet.add("FRIGATE", (-4000, 0), 90)
    fleet.finish(fleet.send(ship, (4000, 0)), within_s=1600)
    assert abs(fleet.xy(ship)[-1] - 4000) < 15


@pytest.mark.parametrize("how", ["no answers", "a lake"])
def test_with_no_sea_known_it_sails_straight(how):
    fleet = (
        Fleet(COASTS["island"], answers_after_s=1e9)
        if how == "no answers"
        else Fleet(box(-9e4, -9e4, 9e4, 9e4))
    )
    ship, job = fleet.sail("FRIGATE", (-2000, 0), (2000, 0))
    fleet.run(480)
    assert job.state == "done" and abs(fleet.xy(ship).imag).max() < 4


@pytest.mark.parametrize("kind", ["FERRY", "CARGO"])
def test_a_goal_on_land_ends_at_the_nearest_room_and_it_can_leave_again(kind):
    fleet = Fleet(MAINLAND)
    ship = fleet.add(kind, (0, 1000), 180)
    fleet.finish(fleet.send(ship, (0, -3000)), within_s=900)
    (short,) = fleet.events("fell-short")
    assert "on land" in short["reason"] and 1000 < short["distance_m"] < 1350
    fleet.finish(fleet.send(ship, (0, 1000)), within_s=3500)
    assert abs(fleet.xy(ship)[-1] - 1000j) < 15


@pytest.mark.parametrize(("goal", "reason"), [((0, -50_000), "no sea near it"), ((0, 5000), "no way by sea")])
def test_a_goal_that_cannot_be_reached_fails(goal, reason):
    fleet = Fleet(MAINLAND | (Point(0, 5000).buffer(1500) - Point(0, 5000).buffer(900)))
    job = fleet.send(fleet.add("FRIGATE", (0, 0), 90), goal)
    fleet.run(100).check()
    assert job.state == "failed" and reason in job.reason


def test_a_longer_way_is_reported_late():
    fleet = Fleet(COASTS["headland"])
    _, job = fleet.sail("FRIGATE", (-4000, 0), (4000, 0), due_s=680)
    fleet.finish(job, within_s=1000)
    passed_s = next(event.time_s for event in fleet.log if event.event == "waypoint")
    late = fleet.events("late")[-1]
    assert late["number"] == 1 and late["late_s"] == pytest.approx(passed_s - 680, abs=10) and passed_s > 700


def test_with_land_to_starboard_they_still_pass():
    fleet = Fleet(MAINLAND)
    jobs = [fleet.sail("FRIGATE", (-east_m, -1850), (east_m, -1850))[1] for east_m in (3000, -3000)]
    fleet.finish(*jobs, within_s=900)


def test_a_formation_gets_through_a_strait_and_forms_again():
    fleet = Fleet(box(-500, -90_000, 500, -250) | box(-500, 250, 500, 90_000))
    leader, _ = fleet.sail("FRIGATE", (-4000, 0), (30_000, 0), kt=15, units=3, formation="line-abreast")
    fleet.run(1400).check()
    for ship in leader.group.units[1:]:
        apart = fleet.xy(ship) - fleet.xy(leader)
        assert abs(apart[-1] - apart[0]) < 10


def test_a_follower_goes_round_the_land_to_its_leader():
    fleet = Fleet(COASTS["bay"])
    leader, ship = fleet.add("FRIGATE", (3000, 0), kt=0), fleet.add("FRIGATE", (-1000, 0), 90)
    fleet.manager.start(ship, Follow(target=leader.id))
    fleet.run(1600).check()
    assert abs(fleet.xy(ship)[-1] - 3000) < 600 and fleet.rows[ship][-1].speed_mps == 0


def test_an_orbit_that_cuts_a_coast_stays_at_sea():
    fleet = Fleet(MAINLAND)
    ship, (lat_deg, lon_deg) = fleet.add("FRIGATE", (0, 500), 90), fleet.place((0, -1000))
    orbit = Orbit(latitude_deg=lat_deg, longitude_deg=lon_deg, radius_m=1500, laps=1)
    fleet.finish(fleet.manager.start(ship, orbit), within_s=1800)
