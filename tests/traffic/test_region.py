"""Many airports at once, and the flights between them, on FlightGear's own timetables."""

import numpy as np
import pytest

from fgai.world.geodesy import LatLon, distance_m
from tests.support.paths import fg_root
from tests.support.sky_audit import ALT, GROUND, LAT, LON, SPEED, TIME, Sky
from tests.support.traffic_day import Day, standing

HONOLULU, KAHULUI = LatLon(21.3187, -157.9224), LatLon(20.8986, -156.4305)
TRIP = """time_s,lat_deg,lon_deg,alt_ft
0,21.335,-157.905,20
600,21.335,-157.905,20
900,21.20,-157.80,6000
2100,20.95,-156.55,3000
2300,20.905,-156.45,54
"""


@pytest.fixture(scope="module")
def trip(fgai, tmp_path_factory):
    folder = tmp_path_factory.mktemp("trip")
    (folder / "user.csv").write_text(TRIP)
    options = ["--user-track", folder / "user.csv", "--traffic=auto", "--start=Fri 20:46", "--wind=050/12"]
    result = fgai("simulate", *options, "--for=56m", "--out", folder / "out")
    assert result.returncode == 0, result.stdout + result.stderr
    return Sky(folder / "out")


@pytest.mark.audit
def test_nothing_comes_or_goes_in_sight(trip):
    assert len(trip.said("activated")) > 60 and trip.pops(after_s=20) == []
    assert not trip.said("task-failed")


@pytest.mark.audit
def test_the_destination_is_full_before_it_is_in_sight(trip):
    def is_parked(rows):
        there = distance_m(LatLon(*rows[0, [LAT, LON]]), KAHULUI) < 3000
        return there and rows[0, GROUND] and trip.from_user_m(rows[0]) > 76_000

    assert sum(map(bool, map(is_parked, trip.rows.values()))) >= 3


@pytest.mark.audit
def test_one_airframe_flies_from_gate_to_gate(trip):
    left = {each["id"] for each in trip.said("took-off", airport="PHNL")}
    across = (
        left & {each["id"] for each in trip.said("on-stand")} & {each["id"] for each in trip.said("landed")}
    )
    assert across
    for name in across:
        rows, flights = trip.rows[name], trip.said("scheduled", id=name)
        assert [each["kind"] for each in flights[:2]] == ["departure", "arrival"]
        assert flights[0]["callsign"] == flights[1]["callsign"] and flights[1]["from"] == "PHNL"
        is_east = rows[-1, LON] > HONOLULU.lon_deg
        assert round(rows[:, ALT].max() / 1000) % 2 == is_east
        assert np.diff(rows[rows[:, GROUND] == 0, TIME]).max() == 1


@pytest.mark.audit
def test_airliners_keep_to_250_knots_low_down(trip):
    low = np.vstack([rows[rows[:, ALT] < 9500] for name, rows in trip.rows.items() if name != "user"])
    assert 240 < low[:, SPEED].max() < 250 + 12 + 3  # over the ground, with the wind behind


@pytest.mark.audit
def test_all_keep_apart_in_the_air(trip):
    def is_by_a_runway(loss):
        """One of the two is on it within half a minute, and the turns on the runway part them."""
        rows = np.vstack([trip.rows[name] for name in loss.ids])
        return rows[abs(rows[:, TIME] - loss.time_s) < 30, GROUND].any()

    assert [each for each in trip.losses() if not (each.is_parallel or is_by_a_runway(each))] == []


@pytest.mark.audit
def test_live_it_follows_the_user_the_clock_and_a_jump_in_time(tmp_path):
    day = Day(tmp_path, "BIKF", None, fg_root=fg_root(), ground=lambda _: 40.0, user=standing(63.97, -22.6))
    day.simulation.traffic.live = True
    day.send("traffic auto max-aircraft=12")
    day.properties = {"/sim/time/gmt": "2024-06-21T06:45:00"}
    assert day.run(2).send("traffic").data["aircraft"] <= 16  # a few at a time
    morning = {event["id"] for event in day.run(28).said("activated")}
    status = day.send("traffic").data
    assert status["airport"] == "BIKF" and "BIRK" in status["awake"] and len(morning) > 12

    def drawn():
        return [each for each in day.simulation.traffic.region.sky.aircraft if each.look]

    assert len(drawn()) == 12 and all(each.airport == "BIKF" or not each.airport for each in drawn())

    day.properties, since = {"/sim/time/gmt": "2024-06-21T15:50:00"}, len(day.events)
    day.run(30)
    gone = day.said("removed", since, reason="the simulator's clock has jumped")
    assert len(gone) >= 8 and len({event["id"] for event in day.said("activated", since)} - morning) >= 8

    day.user = standing(62.06, -7.26)
    status = day.run(60).send("traffic").data
    assert status["airport"] == "EKVG" and "BIKF" not in status["awake"]
    assert all(distance_m(day.pose(each.id).position, day.user.position) < 101_000 for each in drawn())
    day.send("traffic off")
    assert not [each for each in day.world.entities.values() if each.look and each.look.kind == "aircraft"]
