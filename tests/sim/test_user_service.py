import re

import pytest

from fgai.world.geodesy import distance_m, offset
from tests.sim.cockpit import DOOR, Cockpit

TRIP_S = 90


@pytest.fixture
def at_gate(tmp_path):
    cockpit = Cockpit(tmp_path, back_m=20)
    cockpit.taxi_in()
    return cockpit


@pytest.fixture
def served(at_gate):
    at_gate.facts["beacon"] = 0
    assert at_gate.run(TRIP_S) == "docked"
    return at_gate


def test_guided_to_the_stop_and_served_when_the_beacon_goes_off(tmp_path):
    cockpit = Cockpit(tmp_path, back_m=90, right_m=1.2)
    said = cockpit.taxi_in()
    metres = [float(text.split()[0]) for text in said if text.endswith(" m")]
    assert said[0] == "" and 58 < metres[0] <= 60 and metres == sorted(metres, reverse=True)
    assert (cockpit.sign("stand"), cockpit.sign("steer")) == ("2", "left")
    assert cockpit.run(20) == "parked" and cockpit.sign() == ""
    cockpit.facts["beacon"] = 0
    assert cockpit.run(TRIP_S) == "docked" and cockpit.gap_m() < 0.02
    assert cockpit.events == ["docked"] and cockpit.notices == []


def test_an_overshoot_is_told_and_a_pushback_is_not_guided(at_gate):
    at_gate.run(3, 1.0)
    assert at_gate.sign().startswith("BACK")
    at_gate.run(20)
    assert {at_gate.run(1, -1.5) and at_gate.sign() for _ in range(20)} == {""}


def test_guidance_and_service_can_be_switched_off(tmp_path):
    cockpit = Cockpit(tmp_path, back_m=20, guidance=0, automatic=0, beacon=0)
    assert {cockpit.run(1, 2.0) and cockpit.sign() for _ in range(10)} == {""}
    assert cockpit.run(10) == "parked"
    assert cockpit.send("dock").ok and cockpit.run(TRIP_S) == "docked"


def test_with_no_stands_the_distance_is_along_its_own_line(tmp_path):
    cockpit = Cockpit(tmp_path, "NONE|737-800|", back_m=15, beacon=0)
    assert len(set(cockpit.taxi_in())) > 5 and cockpit.sign("steer") == ""
    assert cockpit.run(TRIP_S) == "docked"


def test_a_shaking_aircraft_is_served_once_and_followed_as_it_sinks(at_gate):
    at_gate.jitter_m, at_gate.facts["beacon"] = 0.025, 0
    assert at_gate.run(TRIP_S) == "docked" and at_gate.gap_m() < 0.06
    for _ in range(5):
        at_gate.facts["height"] -= 0.06
        assert at_gate.run(5) == "docked"
    assert at_gate.gap_m((*DOOR[:2], DOOR[2] - 0.3)) < 0.08
    assert at_gate.events == ["docked"]


def test_it_backs_away_on_the_beacon_and_comes_back(served):
    served.facts["beacon"] = 1
    assert served.run(0.5) == "retracting" and served.run(TRIP_S) == "parked"
    served.facts["beacon"] = 0
    assert served.run(TRIP_S) == "docked"


@pytest.mark.parametrize(("speed_mps", "within_s"), [(-1.0, 0.5), (0.1, 3.5)])
def test_it_backs_away_on_movement(served, speed_mps, within_s):
    assert served.run(within_s, speed_mps) == "retracting"
    served.facts["beacon"] = 1
    assert served.run(TRIP_S) == "parked" and not served.world.user_aircraft.attached


@pytest.mark.parametrize("line", ["retract", 'retract "Gate 2"', 'toggle "gate 2"'])
def test_a_manual_retract_holds_until_they_leave(served, line):
    assert served.send(line).ok
    for beacon in (1, 0):
        served.facts["beacon"] = beacon
        served.run(1, -0.5)
        assert served.run(TRIP_S / 2) != "docking"
    assert served.jetway.state == "parked"
    served.run(8, -5.0)
    served.taxi_in()
    assert served.run(3) == "docking"


@pytest.mark.parametrize("line", ["dock", "dock user", 'dock "Gate 2"', 'dock "Gate 2" USER'])
def test_docking_by_hand_with_the_beacon_on_and_twice(at_gate, line):
    for seconds, state in ((5, "docking"), (TRIP_S, "docked"), (1, "docked")):
        assert at_gate.send(line).ok
        assert at_gate.run(seconds) == state
    assert at_gate.events == ["docked"] and at_gate.notices == []


def test_out_of_reach_is_refused_with_a_distance_that_cures_it(tmp_path):
    cockpit = Cockpit(tmp_path, back_m=18, beacon=0)
    assert cockpit.run(20) == "parked" and len(cockpit.notices) == 1  # started so, and told once
    reply = cockpit.send("dock")
    cockpit.run(0.25)
    assert not reply.ok and cockpit.notices[-1] == reply.text
    cockpit.run(10, float(re.search(r"([\d.]+) m forward", reply.text)[1]) / 10)
    assert cockpit.run(TRIP_S) == "docked"


def test_the_way_to_the_stop_is_told_to_a_parked_aircraft_that_has_one(tmp_path):
    cockpit = Cockpit(tmp_path, back_m=18, beacon=0)
    cockpit.run(20)
    assert "Put me at the stop" in cockpit.notices[0]
    ahead_m = cockpit.send("to-stop").data["ahead-m"]
    assert 10 < ahead_m < 18.5
    cockpit.run(10, ahead_m / 10)
    assert "not parked" in cockpit.send("to-stop").text
    assert cockpit.run(TRIP_S) == "docked"
    assert "Retract it first" in cockpit.send("to-stop").text


def test_nothing_is_said_to_somebody_on_the_apron(tmp_path):
    cockpit = Cockpit(tmp_path, back_m=90, beacon=0)
    assert cockpit.run(20) == "parked" and cockpit.notices == []
    assert "no jetway has a stop" in cockpit.send("to-stop").text


@pytest.mark.parametrize("has_property", [True, False])
def test_with_no_beacon_switch_the_engines_and_the_brake_stand_in(at_gate, has_property):
    if not has_property:
        del at_gate.facts["beacon"]
    for engines, brake, state in ((1, 1, "parked"), (0, 0, "parked"), (0, 1, "docking"), (0, 0, "docking")):
        at_gate.facts |= {"engines": engines, "brake": brake}
        assert at_gate.run(5) == state
    at_gate.facts["engines"] = 1
    assert at_gate.run(1) == "retracting"


def test_a_beacon_that_works_is_waited_for(tmp_path):
    cockpit = Cockpit(tmp_path, back_m=20, beacon=0)
    cockpit.facts |= {"beacon": 1, "engines": 0, "brake": 1}
    cockpit.taxi_in()
    assert cockpit.run(10) == "parked"


@pytest.mark.parametrize("switch", ["off", "static"])
def test_the_switch_stops_the_service_and_it_resumes(served, switch):
    served.switch = switch
    served.run(10)
    assert not served.world.user_aircraft.attached and served.notices == []
    served.switch = "animated"
    served.run(6)
    assert served.world.find("Gate 2").state == "docking"


def test_the_users_aircraft_is_known_but_not_ours_to_move_or_draw(served):
    world = served.world
    assert (world.user_type.name, world.user_type.span_m) == ("B738", 36.89)
    assert (
        distance_m(world.user_middle.position, offset(world.user.position, world.user.heading_deg, -19.67))
        < 0.01
    )
    assert world.user.alt_m - world.user_middle.alt_m == pytest.approx(3.0)
    for line in ("remove user", "task user wait", "push User orbit", "plan user wait"):
        assert "your own aircraft" in served.send(line).text
    assert served.send("stop user").ok and served.run(5) == "docked"
    assert "user" not in [row["id"] for row in served.send("list").data] + [it.id for it in served.changed]


def test_a_saved_door_is_followed_kept_and_forgotten(served, tmp_path):
    assert served.send("move-door forward-m=-0.3 up-m=0.1").data["source"] == "override"
    moved = (DOOR[0] - 0.3, DOOR[1], DOOR[2] + 0.1)
    assert served.run(10) == "docked" and served.gap_m(moved) < 0.02
    assert tuple(Cockpit(tmp_path).send("door").data["doors"][0].values()) == pytest.approx(moved)
    assert Cockpit(tmp_path, "XMPL|737-800-other|").send("door").data["source"] == "type"
    assert "left side" in served.send("set-door -5 1.65 2.7").text
    assert served.send("set-door -8 -1.8 2.7").ok and served.run(1) == "retracting"
    assert served.run(TRIP_S) == "docked" and served.gap_m((-8, -1.8, 2.7)) < 0.02
    assert served.send("forget-door").data["source"] == "type" and not list(tmp_path.iterdir())


def test_a_bad_file_is_told_once_and_not_written_over(tmp_path):
    (file := tmp_path / "737-800.xml").write_text("<PropertyList>\n<door>")
    cockpit = Cockpit(tmp_path)
    cockpit.run(2)
    assert len(cockpit.problems) == 1 and f"{file}:2" in cockpit.problems[0]
    assert "fault" in cockpit.world.properties.shown["/fgai/jetways/door"]
    assert not cockpit.send("move-door 0.1").ok and file.read_text().endswith("<door>")


def test_an_estimate_is_called_one_everywhere(tmp_path):
    cockpit = Cockpit(tmp_path, "XMPL|mystery|", back_m=20)
    assert "estimate" in cockpit.send("door").text and "estimate" in cockpit.send("dock").text
    cockpit.run(2, 1.5)
    assert cockpit.sign("note") == "door estimated" and cockpit.world.user_type.doors_estimated
