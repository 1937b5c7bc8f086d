"""The state machine, read from the tracks of shipped types against moving targets."""

import math
from itertools import pairwise

import pytest

from fgai.world.track import Pose
from tests.support.battle import ENGAGE, apart_m, attack, force, run_until, stances
from tests.support.play import GEOD, Play, metres, point

HOLD_FIRE = {"options": {"roe": "weapons-hold"}}


def hardened(play, name):
    play.world.find(name).set("combat/hit-points", 1e6)
    return play


def user_at(east_km, north_km, alt_m, heading_deg=0.0, speed_mps=0.0):
    return Pose(*point(east_km, north_km).values(), alt_m, heading_deg, 0, 0, speed_mps, False)


def test_long_range_sits_and_fires(tmp_path):
    crossing = force("T", "C130", "B", point(-16, 5, altitude_ft=6000), point(40, 5, speed_kt=250))
    play = hardened(Play(tmp_path, force("A", "SAM", "A", point(0, 0), do=ENGAGE), crossing), "T")
    play.world.find("A").set("stores/ammunition", 100)
    play.run(260)
    (seen_s, first), (lost_s, second) = stances(play, "A")
    assert (first, second) == ("attacking", "idle")
    assert apart_m(play, "A", "T", seen_s) <= 12_000 < apart_m(play, "A", "T", seen_s - 2)
    assert apart_m(play, "A", "T", lost_s - 1) <= 1.2 * 12_000 < apart_m(play, "A", "T", lost_s)
    assert max(metres(pose, point(0, 0)) for pose in play.samples["A"].values()) < 1
    times_s = [shot["time_s"] for shot in play.seen("shot")]
    assert times_s[0] == seen_s and {b - a for a, b in pairwise(times_s)} == {15}
    assert play.world.find("A").properties["stores/ammunition"] == 100 - len(times_s)


def test_short_range_chases_stops_to_fire_and_chases_again(tmp_path):
    fleeing = force("T", "CARGO", "B", point(0, 3), point(0, 40, speed_kt=18))
    play = hardened(Play(tmp_path, force("A", "GUNBOAT", "A", point(0, 0), do=ENGAGE), fleeing), "T").run(480)
    changes = stances(play, "A")
    assert [state for _, state in changes[:5]] == ["chasing", "attacking"] * 2 + ["chasing"]
    for time_s, state in changes[1:]:
        edge_m = 1500 if state == "chasing" else 1200
        around_m = sorted(apart_m(play, "A", "T", each) for each in (time_s - 1, time_s))
        assert around_m[0] <= edge_m <= around_m[1]
    for (began_s, state), (ended_s, _) in pairwise(changes):
        assert ended_s - began_s > 20
        speed_kt = play.samples["A"][ended_s].speed_mps * 3600 / 1852
        assert speed_kt == pytest.approx(40 if state == "chasing" else 0, abs=1)
    shots = play.seen("shot")
    assert len(shots) > 10 and all(apart_m(play, "A", "T", shot["time_s"]) <= 1500 for shot in shots)


@pytest.mark.parametrize("course_deg", [0, 90, 180])
def test_zero_range_rams(tmp_path, course_deg):
    east, north = 20 * math.sin(math.radians(course_deg)), 20 * math.cos(math.radians(course_deg))
    target = force("T", "MINESWEEPER", "B", point(0.5, 2), point(east, 2 + north, speed_kt=15))
    play = Play(tmp_path, force("A", "RAMBOAT", "A", point(0, 0), do=ENGAGE), target)
    rammed_s = run_until(play, "rammed", 200, id="A", target="T")["time_s"]
    assert [state for _, state in stances(play, "A")] == ["chasing"] and not play.seen("shot")
    assert apart_m(play, "A", "T", round(rammed_s)) < 69.5 / 2 + 25
    assert play.samples["A"][math.floor(rammed_s)].speed_mps > 20
    assert {event["id"] for event in play.seen("destroyed", by="A")} == {"A", "T"}


def test_a_drone_rams_the_user_who_is_only_told(tmp_path):
    play = Play(
        tmp_path, force("A", "DRONE", "A", point(0, 0, altitude_ft=2000), point(0, 30), do=attack("user"))
    )
    for second in range(120):
        play.run(1, user=user_at(-2 + 0.05 * second, 4, 900, 90, 50))
    (rammed,) = play.seen("rammed", target="user")
    time_s = round(rammed["time_s"])
    assert metres(play.samples["A"][time_s], point(-2 + 0.05 * time_s, 4)) < 120
    assert play.samples["A"][time_s].alt_m == pytest.approx(900, abs=25)
    assert play.seen("hit", id="user", hits=1) and [e["id"] for e in play.seen("destroyed")] == ["A"]
    assert ("/sim/messages/copilot", "Hit by A. Hits so far: 1.") in play.writes


@pytest.mark.parametrize(
    ("type_", "edge_km", "state"), [("GUNBOAT", 1.5, "chasing"), ("SAM", 12, "attacking")]
)
def test_nothing_flickers_at_the_edge_of_a_range(tmp_path, type_, edge_km, state):
    """The target jumps to and fro across the weapon's range, or the sight's."""
    play = Play(tmp_path, force("A", type_, "A", point(0, 0), do=ENGAGE))
    play.send("task A set-property property=/fgai/user/country value=B")
    for second in range(60):
        here = play.pose("A")
        lon, lat, _ = GEOD.fwd(here.lon_deg, here.lat_deg, 0, 1000 * edge_km + (60 if second % 3 else -60))
        play.run(1, user=Pose(lat, lon, 50, 0, on_ground=False))
    assert 1 <= len(stances(play, "A")) <= 2 and stances(play, "A")[-1][1] == state


def test_an_aircraft_makes_passes(tmp_path):
    fighter = force("A", "F16", "A", point(0, 0, altitude_ft=3000), point(0, 80), do=attack("T"))
    play = hardened(Play(tmp_path, fighter, force("T", "TANK", "B", point(2, 8), point(30, 8))), "T").run(260)
    gaps_m = [apart_m(play, "A", "T", second) for second in range(1, 261)]
    passes = [b for a, b, c in zip(gaps_m, gaps_m[1:], gaps_m[2:], strict=False) if a > b <= c]
    assert len(passes) >= 3 and max(passes) < 450
    assert all(pose.speed_mps > 130 * 1852 / 3600 and pose.alt_m > 300 for pose in play.samples["A"].values())
    assert len(play.seen("shot")) > 15
    for shot in play.seen("shot"):
        here, there = (play.samples[name][shot["time_s"]] for name in "AT")
        bearing_deg = GEOD.inv(here.lon_deg, here.lat_deg, there.lon_deg, there.lat_deg)[0]
        assert abs((bearing_deg - here.heading_deg + 180) % 360 - 180) <= 25


def test_one_that_may_not_ram_stands_off(tmp_path):
    boat = force("A", "RAMBOAT", "A", point(0, 0), do=attack("T"), **HOLD_FIRE)
    play = Play(tmp_path, boat, force("T", "CARGO", "B", point(0, 1.5))).run(120)
    assert 200 < apart_m(play, "A", "T", 120) < 500 and not play.seen("hit")


def test_a_ship_chases_at_top_speed_all_the_way_into_range(tmp_path):
    fleeing = force("T", "CARGO", "B", point(0, 1.6), point(15, 18))
    play = Play(tmp_path, force("A", "GUNBOAT", "A", point(0, 0), do=ENGAGE), fleeing)
    hardened(play, "T").run(300)
    spells = [(a, b) for (a, state), (b, _) in pairwise(stances(play, "A")) if state == "chasing"]
    assert len(spells) >= 2
    for began_s, ended_s in spells:
        assert all(play.samples["A"][at_s].speed_mps > 20 for at_s in range(int(began_s) + 30, int(ended_s)))
