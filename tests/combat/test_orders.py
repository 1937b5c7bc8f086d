"""The tasks that fight, their options, and what is left afterwards."""

from itertools import pairwise

import pytest

from fgai.behaviours.combat import are_hostile, damage, is_destroyed, strength
from fgai.bridge.missions import load_missions, start_mission
from fgai.files.resources import EXAMPLES
from fgai.sim.simulation import Inputs
from fgai.world.track import Pose
from tests.support.battle import ENGAGE, apart_m, attack, force, run_until, stances, targets
from tests.support.play import Play, metres, point


def zone(east_km, north_km, kind, priority):
    return {"type": "engage-in-zone", "radius-m": 3000, "kind": kind, "priority": priority} | point(
        east_km, north_km
    )


@pytest.mark.parametrize(("convoy", "armour", "order"), [(2, 1, "CA"), (1, 2, "AC")])
def test_priority_decides_and_then_the_route_resumes(tmp_path, convoy, armour, order):
    """The armour is nearer, and its task is given first."""
    tasks = [zone(-4, 10, "armour", armour), zone(6, 16, "truck", convoy)]
    route = point(0, 0, altitude_ft=4000), point(0, 30, speed_kt=400), point(20, 40)
    play = Play(
        tmp_path,
        force("Hog", "F16", "A", *route, do=tasks, units=2),
        force("Armour", "TANK", "B", point(-4, 10), point(-4, 12, speed_kt=8), units=2),
        force("Convoy", "TRUCK", "B", point(6, 15), point(6, 18, speed_kt=12), units=4),
    )
    run_until(play, "task-complete", 900, id="Hog", task="mission")
    first, second = ([e["time_s"] for e in play.seen("destroyed") if e["id"][0] == each] for each in order)
    assert len(first + second) == 6
    assert min(e["time_s"] for e in play.seen("shot") if e["target"][0] == order[1]) > max(first)
    passed = [e for e in play.seen("waypoint", id="Hog-1") if e["number"]]
    assert [e["number"] for e in passed] == [1, 2] and passed[0]["time_s"] > max(second)
    assert play.closest(route[2], "Hog-1")[1] < 150
    assert min(apart_m(play, "Hog-1", "Hog-2", time_s) for time_s in play.samples["Hog-1"]) > 14
    assert play.tasks("Hog") == {"engage-in-zone": "running"}


def duel(tmp_path, *others, do=ENGAGE, type_="FRIGATE", **options):
    return Play(tmp_path, force("A", type_, "A", point(0, 0), do=do, options=options), *others)


@pytest.mark.parametrize(
    ("roe", "expected"),
    [
        ("weapons-free", {"Cargo", "Gun"}),
        ("open-fire", {"Cargo"}),
        ("return-fire", {"Gun"}),
        ("weapons-hold", set()),
    ],
)
def test_rules_of_engagement(tmp_path, roe, expected):
    """Its task names merchants alone, and a gunboat fires at it."""
    others = force("Cargo", "CARGO", "B", point(0, 2)), force("Gun", "GUNBOAT", "B", point(1, 0), do=ENGAGE)
    play = duel(tmp_path, *others, do=ENGAGE | {"kind": "merchant"}, roe=roe).run(200)
    assert set(targets(play, "A")) == expected


@pytest.mark.parametrize(
    ("radar", "first_seen_m", "lost_m"),
    [("off", 8000, 9600), ("attack-only", 8000, 14_400), ("when-needed", 12_000, 14_400)],
)
def test_radar(tmp_path, radar, first_seen_m, lost_m):
    crossing = force("T", "C130", "B", point(-13, 3, altitude_ft=6000), point(40, 3, speed_kt=300))
    play = duel(tmp_path, crossing, type_="SAM", radar=radar)
    play.world.find("T").set("combat/hit-points", 1e6)
    play.world.find("A").set("stores/ammunition", 100)
    ranges_m = [apart_m(play, "A", "T", time_s) for time_s, _ in stances(play.run(190), "A")]
    assert ranges_m == pytest.approx([first_seen_m, lost_m], abs=320)


def test_low_aggressiveness_fires_without_leaving_the_route(tmp_path):
    boat = force("A", "GUNBOAT", "A", point(0, 0), point(0, 4), do=ENGAGE, options={"aggressiveness": "low"})
    play = Play(tmp_path, boat, force("T", "CARGO", "B", point(1, 2)))
    run_until(play, "waypoint", 340, id="A", number=1)
    assert play.seen("hit", id="T") and not play.seen("task-suspended")
    assert all(abs(pose.lon_deg + 20) < 1e-4 for pose in play.samples["A"].values())


def test_high_aggressiveness_closes_further(tmp_path):
    play = duel(tmp_path, force("T", "CARGO", "B", point(0, 2)), type_="GUNBOAT", aggressiveness="high").run(
        90
    )
    assert 720 < apart_m(play, "A", "T", stances(play, "A")[1][0]) <= 750


def test_who_is_hostile(tmp_path):
    others = [
        force("Friend", "CARGO", "a", point(0, 1)),
        force("Neutral", "CARGO", None, point(1, 0)),
        force("Ferry", "FERRY", "B", point(-1, 0)),
        force("Ally", "CARGO", "C", point(0, -2)),
    ]
    ally = {"type": "set-relation", "country": "c", "relation": "allied"}
    play = duel(tmp_path, *others, do=[ally, ENGAGE]).run(10, user=Pose(60, -20, 300, 0))
    world = play.world
    assert not play.seen("shot")
    assert not any(are_hostile(world, world.find("A"), world.find(each["name"])) for each in others)
    play.send("task Ally set-relation country=A relation=hostile")
    assert targets(play.run(10), "A") == ["Ally"]
    play.send("task A stop-background")
    play.send("task A attack-group target=Ferry")
    assert targets(play.run(10), "A") == ["Ally", "Ferry"]


def test_ammunition_runs_out_and_is_restored(tmp_path):
    play = duel(tmp_path, force("T", "CARGO", "B", point(0, 2)), do=attack("T"))
    play.world.find("A").set("stores/ammunition", 2)  # after its first shot
    play.run(40)
    assert (
        len(play.seen("shot")) == 3 and play.seen("out-of-ammunition") and not strength(play.world.find("A"))
    )
    assert play.seen("task-failed", task="attack-group", reason='"A" has no ammunition left.')
    play.send("task A restore")
    play.send("task A attack-group target=T")
    run_until(play, "task-complete", 300, task="attack-group")
    assert [hit["hit_points"] for hit in play.seen("hit")] == list(range(550, -1, -50))


def test_the_same_seed_fights_the_same_battle_at_any_step(tmp_path):
    def battle(step_s):
        play = duel(tmp_path, force("T", "GUNBOAT", "B", point(0, 2), do=ENGAGE, units=3))
        for _ in range(round(90 / step_s)):
            play._step(step_s, Inputs())
        return play.events

    events = battle(0.25)
    assert events == battle(30) and any(event["event"] == "destroyed" for event in events)


def test_a_ship_sinks_an_aircraft_falls_and_the_next_unit_leads(tmp_path):
    flight = force("F", "F16", "B", point(0, 0, altitude_ft=3000), point(0, 20), units=2)
    play = Play(tmp_path, flight, force("S", "CARGO", "B", point(1, 0), point(1, 9)))
    user = Pose(60, -20, 300, 0)
    play.run(10, user=user)
    for name in ("F-1", "S"):
        damage(play.world, play.world.find(name), 1000, "a mine")
        assert is_destroyed(play.world.find(name))
        assert "it was destroyed" in play.refusal(f"task {name} wait")
    play.run(110, user=user)
    assert {(e["id"], e["reason"]) for e in play.seen("removed")} == {("F-1", "it crashed"), ("S", "it sank")}
    for name, deepest_m in (("F-1", 140), ("S", -100)):
        poses = list(play.samples[name].values())[9:]
        steps = list(pairwise(poses))
        assert all(0 <= a.alt_m - b.alt_m < 120 and metres(a, b) <= a.speed_mps + 1 for a, b in steps)
        assert poses[-1].alt_m < deepest_m
    awash = next(pose for pose in play.samples["S"].values() if pose.alt_m < -10)
    assert awash.roll_deg > 25 and awash.pitch_deg == 0
    assert metres(play.samples["(smoke 2)"][50], play.samples["S"][50]) < 1
    assert play.seen("waypoint", id="F-2", number=1) and set(play.world.entities) == {"F", "F-2"}


@pytest.mark.parametrize(("east_km", "north_km", "units"), [(5, 9, 2), (0.3, 0.2, 1), (0, -4, 1)])
def test_bombs_fall_on_the_point(tmp_path, east_km, north_km, units):
    place = point(east_km, north_km)
    route = point(0, 0, altitude_ft=6000), point(0, 50)
    play = Play(
        tmp_path,
        force("A", "F16", "A", *route, do={"type": "bomb-point", "bombs": 3} | place, units=units),
        force("Near", "TRUCK", "B", place),
        force("Far", "TRUCK", "B", point(east_km + 0.2, north_km)),
        force("Bus", "BUS", "B", point(east_km, north_km + 0.02)),
    )
    run_until(play, "task-complete", 200, id="A", task="bomb-point")
    impacts = [(e["latitude_deg"], e["longitude_deg"]) for e in play.seen("bomb-impact")]
    assert len(impacts) == 3 * units and all(metres(play.samples["Near"][1], at) < 60 for at in impacts)
    assert {event["id"] for event in play.seen("hit")} == {"Near"}
    assert play.world.find("A" if units == 1 else "A-2").properties["stores/payload-kg"] == 7700 - 750


def test_orders_that_cannot_be_carried_out_are_refused(tmp_path):
    flight = force(
        "F", "F16", "B", point(0, 0, altitude_ft=3000), point(0, 50), options={"roe": "weapons-hold"}, units=2
    )
    play = duel(tmp_path, force("T", "CARGO", "B", point(0, 2)), flight, type_="RAMBOAT", do=())
    for line, reason in (
        ("T engage-targets", "unarmed"),
        ("A engage-targets kind=tanks", "armour"),
        ("A attack-group target=Nobody", "nothing is named"),
        ("F attack-group target=F-2", "cannot attack itself"),
        ("A attack-group target=F", "no weapon against any aircraft"),
        ("A bomb-point latitude-deg=60 longitude-deg=-20", "cannot bomb-point"),
        ("F bomb-point latitude-deg=60 longitude-deg=-20", "may not bomb"),
    ):
        assert reason in play.refusal(f"task {line}")


def test_a_chase_that_gets_nowhere_is_given_up(tmp_path):
    boat = force("A", "GUNBOAT", "A", point(0, 0), point(9, 0), do=ENGAGE)
    play = Play(tmp_path, boat, force("T", "GUNBOAT", "B", point(0, 3), point(0, 30, speed_kt=39.5)))
    gave_up_s = run_until(play, "gave-up", 250, id="A", target="T")["time_s"]
    assert [state for _, state in stances(play.run(60), "A")] == ["chasing", "idle"]
    assert (
        play.seen("task-resumed", task="mission", time_s=gave_up_s) and 90 < play.pose("A").heading_deg < 180
    )


def test_the_state_follows_whichever_task_has_the_weapon(tmp_path):
    others = force("Near", "CARGO", "B", point(0, 2)), force("Far", "CARGO", "B", point(0, 5))
    play = duel(tmp_path, *others, do=[ENGAGE, attack("Far")], aggressiveness="low").run(20)
    assert targets(play, "A") == ["Far"] and stances(play, "A") == [(0, "attacking")]
    play.send("task A stop-background")
    play.run(1).send("task A whenever when/duration-s=1 task/type=wait")
    assert play.run(3).world.find("A").properties["combat/state"] == "idle"


def test_a_group_that_loses_its_last_unit_is_gone_and_nothing_fails(tmp_path):
    late = [{"type": "wait", "seconds": 45}, attack("pair"), attack("Pair-1")]
    pair = force("Pair", "GUNBOAT", "B", point(0, 9), point(9, 9), do=ENGAGE, units=2)
    play = Play(tmp_path, pair, force("A", "FRIGATE", "A", point(0, 0), do=late))
    for name in ("Pair-1", "Pair-2"):
        assert "Pair" in play.run(2).world.entities
        damage(play.world, play.world.find(name), 1000, "a mine")
    play.run(45)
    assert set(play.world.entities) == {"A"} and not play.seen("task-failed")
    assert play.seen("task-stopped", id="Pair", task="mission", reason="it has lost its last unit")
    assert len(play.seen("task-complete", task="attack-group")) == 2
    assert "Piar" in play.refusal("task A attack-group target=Piar")


def test_the_interception_example_comes_for_a_user_who_never_takes_off(tmp_path):
    play = Play(tmp_path, force("Bystander", "TRUCK", None, point(0, 0)))
    (mission,) = load_missions(play.simulation, [EXAMPLES / "missions" / "interception.xml"])
    start_mission(play.simulation, mission, pytest.fail)
    play.run(420, user=Pose(63.99, -22.62, 40, 0))
    assert play.seen("hit", id="user")[0]["time_s"] > 300
