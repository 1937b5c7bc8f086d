"""Missions, commanded aircraft and vehicles among the timetable's traffic."""

import pytest

from fgai.behaviours.combat.harm import damage
from fgai.world.geodesy import LatLon, distance_m, offset
from tests.support.paths import corpus
from tests.support.traffic_day import Day
from tests.support.visitors import airport_of, at, round_trips, visited, write_mission

SOUTH, NORTH = LatLon(52.5440, 0.7500), LatLon(52.5600, 0.7500)  # of XMPL, whose runway lies between


def truck(folder, name):
    return write_mission(folder, (name, "TRUCK", 1, [at(offset(SOUTH, 180.0, 200.0)), at(SOUTH)]))


@pytest.mark.audit
def test_groups_and_vehicles_take_their_turns_with_the_timetable(tmp_path):
    day = visited(tmp_path, "BIKF", terrain=True)
    report, airport = day.audit(terrain=True), day.simulation.airports["BIKF"]
    assert not report.faults and report.completed_share >= 0.85, report
    kinds = {"Alfa": {"gate"}, "Bravo": {"mil-fighter", "mil-cargo", "ga"}, "Charlie": {"gate"}}
    home = {each["id"]: each["stand"] for each in day.said("on-stand") if each["id"].split("-")[0] in kinds}
    assert len(home) == 7
    assert all(airport.stand(stand).type in kinds[name.split("-")[0]] for name, stand in home.items())
    assert report.off_pavement_m(90) < 15
    climbed = day.said("task-complete", id="Delta", task="take-off")[0]["time_s"]
    assert climbed < day.said("took-off", id="Delta-2")[0]["time_s"] + 60  # though far from a runway


def test_a_groups_route_waits_for_its_last_unit(tmp_path):
    airport = airport_of("XMPL")
    day = Day(
        tmp_path, "XMPL", None, missions=[write_mission(tmp_path, *round_trips(airport, [("V", "F16", 4)]))]
    )
    day.until_event("waypoint", number=2)
    assert len(day.said("took-off")) == 4
    day.until(lambda: len(day.said("on-stand")) == 4)
    assert not day.audit().faults


def test_groups_that_name_opposite_ends_use_one_direction_at_a_time(tmp_path):
    away = at(LatLon(52.7, 0.75), **{"altitude-ft": 4000})
    groups = [
        (name, "A320", 1, [{"type": "takeoff-runway", "airport": "XMPL", "runway": runway}, away])
        for name, runway in (("East", "09"), ("West", "27"))
    ]
    day = Day(tmp_path, "XMPL", None, missions=[write_mission(tmp_path, *groups)]).run(600)
    assert [each["runway"] for each in day.said("took-off")] == ["09", "27"]
    assert day.said("activated", id="West")[0]["time_s"] > day.said("took-off")[0]["time_s"]
    assert not day.audit().faults


def test_a_column_crosses_a_busy_runway_only_when_it_is_free(tmp_path):
    column = "Fuel", "TRUCK", 3, [at(each) for each in (SOUTH, NORTH) * 3]
    day = Day(tmp_path, "XMPL", "movements-per-hour=30", missions=[write_mission(tmp_path, column)])
    day.until_event("task-complete", 5400, id="Fuel", task="mission")
    day.until(lambda: all(distance_m(day.pose(f"Fuel-{n}").position, NORTH) < 100 for n in (1, 2, 3)), 1200)
    assert any("runway" in each["reason"] for each in day.said("waiting", id="Fuel-1"))
    report = day.audit(terrain=True)
    assert not report.faults and len(day.said("landed")) >= 3, report


@pytest.mark.parametrize("occupied", [False, True])
def test_a_vehicle_is_sent_to_a_stand(tmp_path, occupied):
    day = Day(tmp_path, "XMPL", None, missions=[truck(tmp_path, "Fuel")])
    if occupied:
        day.send("park XMPL stand=2")
    day.run(5).send("task Fuel taxi stand=2 airport=XMPL")
    day.until_event("on-stand", 900, id="Fuel")
    away_m = distance_m(day.pose("Fuel").position, day.simulation.airports["XMPL"].stand("2").position)
    assert 15 < away_m < 50 if occupied else away_m < 5
    assert not day.registry.execute("park XMPL stand=2").ok
    assert not day.run(5).audit(terrain=True).faults


def test_a_vehicle_closes_the_runway_until_it_is_gone(tmp_path):
    day = Day(tmp_path, "XMPL", "movements-per-hour=20", missions=[truck(tmp_path, "Crew")])
    day.run(5).send("task Crew move-to latitude-deg=52.55 longitude-deg=0.75")
    day.until_event("task-complete", 1200, id="Crew")
    since = len(day.events)
    day.run(900)
    assert not day.said("landed", since) + day.said("took-off", since)
    assert "Crew" in {each.get("for") for each in day.said("waiting", since) + day.said("go-around", since)}
    day.send("remove Crew")
    assert day.until_event("landed", 1200) and not day.audit().faults


def test_a_wreck_closes_the_runway_until_it_has_burnt_out(tmp_path):
    away = at(LatLon(52.7, 0.75), **{"altitude-ft": 4000})
    pair = "Viper", "F16", 2, [{"type": "takeoff-runway", "airport": "XMPL"}, away]
    day = Day(tmp_path, "XMPL", None, missions=[write_mission(tmp_path, pair)])
    day.until(lambda: day.pose("Viper-1") and day.pose("Viper-1").speed_mps > 25)
    damage(day.world, day.world.find("Viper-1"), 1e6, "test")
    burnt_s = day.until_event("removed", 100, id="Viper-1")["time_s"]
    assert not day.pose("Viper-2").speed_mps and day.said("waiting", id="Viper-2", **{"for": "Viper-1"})
    assert day.until_event("took-off", 120, id="Viper-2")["time_s"] > burnt_s
    assert not day.audit(tasks_may_fail=True).contacts


def test_a_vehicle_that_has_stopped_between_an_aircraft_and_its_follower_gets_away(tmp_path):
    stand = airport_of("XMPL").stand("R2")
    stops = [offset(stand.position, stand.heading_deg, *each) for each in ((-85, -150), (-38, -15))]
    mission = write_mission(tmp_path, ("Fuel", "TRUCK", 2, [at(each) for each in (*stops, stops[0])]))
    day = Day(tmp_path, "XMPL", None, missions=[mission])
    day.send("park XMPL stand=R2")
    assert day.until_event("task-complete", 600, id="Fuel", task="mission") and not day.audit().faults


@pytest.mark.parametrize("order", ["pushback", "take-off"])
def test_a_mission_that_comes_home_is_docked_at_and_can_leave_again(tmp_path, order):
    mission = write_mission(tmp_path, *round_trips(airport_of("XMPL"), [("Alfa", "B738", 1)]))
    day = Day(tmp_path, "XMPL", None, missions=[mission]).read_scenery()
    docked = day.until_event("docked", id="Alfa")
    day.send(f'dock "{docked["jetway"]}"')  # as a script may, which does not know that it has
    day.run(5).send(f"task Alfa {order}")
    assert day.until_event("pushback", 200, id="Alfa") and not day.run(60).audit().faults


def test_a_mission_has_its_stands_before_the_traffic_fills_the_airport(tmp_path):
    mission = write_mission(tmp_path, *round_trips(airport_of("XMPL"), [("Alfa", "E190", 3)]))
    day = Day(tmp_path, "XMPL", "movements-per-hour=120", missions=[mission]).run(10)
    appeared = [each["id"] for each in day.said("activated")]
    assert appeared[:3] == ["Alfa-1", "Alfa-2", "Alfa-3"] and not day.said("task-failed")


def test_a_tug_gets_away_from_where_a_neighbours_pushback_is_to_end(tmp_path):
    day = visited(tmp_path, "BIKF", scenery=[corpus()], terrain=True, seconds=900)
    assert day.said("tug-detached", id="Alfa-2") and day.said("tug-detached", id="FGAI1")
    assert not day.audit(tasks_may_fail=True).faults
