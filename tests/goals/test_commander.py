import json

import pytest

from fgai.bridge.missions import load_missions
from fgai.files.missions import save_mission
from fgai.plugin import Objective, ObjectiveType, Wait
from stg_tools.errors import FileError
from tests.support.play import metres, point
from tests.support.sea import Sea, commander, goal, ships

SCRIPT = goal("convoy_protection", 3, 8) + goal("naval_invasion_support", 5, 10) + goal("coast_defense", 0, 2)
KENT = ships("Kent", "FRIGATE", "ENG", (0, 4))


def convoy(name, north_km, type="CARGO", to_km=40, **first):
    return ships(name, type, "ENG", point(0, north_km, **first), (to_km, north_km))


def declared(target, importance, type="convoy_protection"):
    return {"type": type, "target": target, "importance": importance}


def test_the_best_objectives_get_the_nearest_able_groups_and_the_rest_are_explained(tmp_path):
    groups = [
        convoy("Iwo", 0, "LANDING"),
        convoy("France", 20),
        convoy("Oki", 40, "LANDING"),
        convoy("Spain", 60),
    ]
    groups += [ships("Far", "FRIGATE", "ENG", (0, 55)), ships("Broom", "MINESWEEPER", "ENG", (0, 1)), KENT]
    support = "naval_invasion_support"
    objectives = [declared("Iwo", 0.8, support), declared("Oki", 0.4, support)]
    objectives += [declared("france", 0.9), declared("Spain", 0.4)]
    field = point(9, 9, name="Mines")
    sea = Sea(
        tmp_path, SCRIPT, group=groups, commander=commander("eng", objectives=objectives), minefield=field
    )
    found = sea.run(8).objectives()
    assert [(name, each["score"], each["served-by"]) for name, each in found.items()] == [
        ("Iwo", 9.0, ["Kent"]),
        ("France", 7.5, ["Far"]),
        ("Oki", 7.0, []),
        ("Spain", 5.0, []),
        ("Mines", None, []),
    ]
    assert '"Far" serves convoy_protection "France"' in found["Spain"]["reason"]
    assert found["Mines"]["reason"] == "no goal has the type mines_sweeping"
    assert (
        '"Iwo": 9.0 = 5 + (10 - 5) x 0.8 (from the mission); served by "Kent"'
        in sea.registry.execute("goals").text
    )
    assert json.dumps(sea.send("goals"), allow_nan=False)
    assert "These have one: ENG" in sea.refusal("goals GER")
    assert 'Did you mean "ENG"?' in sea.refusal("goals egn")
    assert 'Did you mean "ENG"?' in sea.refusal("task Kent set-relation country=egn relation=allied")
    sea.send("task Kent set-relation country=USA relation=allied")


def test_a_group_is_taken_for_a_greater_objective_and_goes_home_when_all_are_over(tmp_path):
    groups = [convoy("Small", 0), convoy("Great", 6, to_km=2, time="00:02"), KENT]
    objectives = [declared("Small", 0.5), declared("Great", 0.51)]
    sea = Sea(tmp_path, SCRIPT, group=groups, commander=commander("ENG", objective=objectives))
    assert sea.run(100).service() == {"Small": ["Kent"]}
    assert sea.run(28).service() == {"Great": ["Kent"], "Small": []}
    assert sea.run(500).service() == {"Small": ["Kent"]}
    assert metres(sea.pose("Kent"), point(0, 4)) > 1000
    sea.send("remove Small")
    assert sea.run(1000).service() == {}
    assert [each["target"] for each in sea.seen("assigned")] == ["Small", "Great", "Small"]
    assert metres(sea.pose("Kent"), point(0, 4)) < 10 and not sea.seen("task-failed")


def test_an_escort_keeps_station(tmp_path):
    sea = Sea(tmp_path, SCRIPT, group=[convoy("Convoy", 0), KENT], commander=commander("ENG")).run(1400)
    gaps_m = [metres(sea.samples["Kent"][t], sea.samples["Convoy"][t]) for t in range(1200, 1400, 4)]
    assert 1300 < min(gaps_m) <= max(gaps_m) < 1400 and not sea.collisions()
    assert min(pose.lat_deg for pose in sea.samples["Kent"].values()) > 60.005  # it never crosses the bows


@pytest.mark.parametrize(("swing", "moves"), [(0.02, 1), (0.4, 3)])
def test_importance_that_swings_to_and_fro_causes_no_dithering(tmp_path, swing, moves):
    class Seesaw(ObjectiveType):
        type_name = "seesaw"

        def find(self, situation):
            tilt = swing * (-1) ** (situation.world.now_s // 20)
            return [Objective("A", (60, -20), 0.5 + tilt), Objective("B", (60, -21), 0.5 - tilt)]

        def orders(self, objective, post, situation):
            return Wait()

    sea = Sea(tmp_path, goal("seesaw"), kinds=[Seesaw], group=[KENT], commander=commander("ENG")).run(1000)
    assert len(sea.seen("assigned")) == moves


def test_a_group_with_other_orders_is_left_alone_until_they_end(tmp_path):
    patrol = ships("Patrol", "FRIGATE", "ENG", (0, 1), (50, 1))
    sea = Sea(tmp_path, SCRIPT, group=[convoy("Convoy", 0), patrol, KENT], commander=commander("ENG"))
    assert sea.run(8).service() == {"Convoy": ["Kent"]}
    sea.send("task Kent wait seconds=100")
    assert sea.run(96).objectives()["Convoy"]["reason"] == (
        '"Patrol" has other orders, from the mission; "Kent" has other orders, from the user'
    )
    assert sea.tasks("Kent") == {"wait": "running"}
    assert sea.run(12).service() == {"Convoy": ["Kent"]}


def test_a_unit_that_is_tasked_independently_stays_out_of_its_groups_duty(tmp_path):
    pair = ships("Pair", "FRIGATE", "ENG", (0, 4), units=2)
    sea = Sea(tmp_path, SCRIPT, group=[convoy("Convoy", 0), pair], commander=commander("ENG"))
    sea.send("task Pair-1 wait")
    start = sea.pose("Pair-1")
    assert sea.run(300).service() == {"Convoy": ["Pair"]}
    assert metres(sea.pose("Pair-1"), start) < 5 and metres(sea.pose("Pair-2"), start) > 1000


def test_a_listed_group_leaves_its_route_and_then_goes_on_with_it(tmp_path):
    patrol = ships("Patrol", "FRIGATE", "ENG", (0, 9), (3, 9))
    groups = [convoy("Convoy", 0, to_km=1.5), patrol, KENT]
    sea = Sea(tmp_path, SCRIPT, group=groups, commander=commander("ENG", group="patrol"))
    assert sea.run(8).service() == {"Convoy": ["Patrol"]}
    assert metres(sea.run(1200).pose("Patrol"), point(3, 9)) < 10
    assert min(pose.lat_deg for pose in sea.samples["Patrol"].values()) < point(0, 8)["latitude-deg"]


def test_a_group_that_may_not_fire_is_not_able(tmp_path):
    sea = Sea(tmp_path, SCRIPT, group=[convoy("Convoy", 0), KENT], commander=commander("ENG")).run(8)
    sea.send("task Kent set-option roe=weapons-hold")
    assert "no group is able: it needs an armed ship" in sea.run(8).objectives()["Convoy"]["reason"]


def test_an_enemy_that_comes_near_raises_the_importance_and_draws_a_spare_group(tmp_path):
    enemy = ships("Enemy", "FRIGATE", "GER", point(25, 0, time="00:01"))
    groups = [convoy("Convoy", 0), KENT, ships("Spare", "FRIGATE", "ENG", (0, -9)), enemy]
    sea = Sea(tmp_path, SCRIPT, group=groups, commander=commander("ENG"))
    calm, threatened = (sea.run(seconds).objectives()["Convoy"] for seconds in (40, 40))
    assert (calm["importance"], calm["served-by"]) == (0.26, ["Kent"])
    assert threatened["importance"] == pytest.approx(0.26 + 0.5 * (60 - 24.3) / 50, abs=0.005)
    assert threatened["served-by"] == ["Kent", "Spare"]


def test_a_hidden_minefield_is_found_by_a_victim_and_two_sweepers_share_it(tmp_path):
    field = point(1.5, 0, name="Trap", hidden=True, length_m=1100, width_m=700, mines=80)
    brooms = [ships(name, "MINESWEEPER", "ENG", (x_km, 2)) for name, x_km in (("West", 1), ("East", 2))]
    groups = [convoy("Convoy", 0), *brooms]
    sea = Sea(tmp_path, goal("mines_sweeping"), group=groups, commander=commander("ENG"), minefield=field)
    assert "Trap" not in sea.run(40).service()
    assert sorted(sea.run(200).service()["Trap"]) == ["East", "West"]
    sea.run(1600)
    assert sea.seen("minefield-cleared") and len(sea.seen("mine-swept")) + len(sea.seen("mine-struck")) == 80
    assert min(len(sea.seen("mine-swept", id=name)) for name in ("East", "West")) > 15
    assert not sea.collisions()


@pytest.mark.parametrize("method", ["find", "worth", "orders"])
def test_a_faulty_type_takes_out_only_itself(tmp_path, method):
    methods = {"find": lambda self, situation: [Objective("X", (60, -20), 1.0)], method: lambda *_: 1 / 0}
    faulty = type("Faulty", (ObjectiveType,), {"type_name": "faulty", **methods})
    groups = [convoy("Convoy", 0), KENT]
    sea = Sea(tmp_path, SCRIPT + goal("faulty"), kinds=[faulty], group=groups, commander=commander("ENG"))
    assert sea.run(20).service() == {"Convoy": ["Kent"]}
    (failure,) = sea.seen("task-failed")
    assert "ZeroDivisionError" in failure["reason"]


def test_a_stopped_commander_lets_its_groups_go(tmp_path):
    sea = Sea(tmp_path, SCRIPT, group=[convoy("Convoy", 0), KENT], commander=commander("ENG")).run(8)
    sea.send('stop "ENG commander"')
    assert sea.run(8).tasks("Kent") == {} and not sea.send("goals")[0]["active"]


@pytest.mark.parametrize(
    ("commanders", "words"),
    [
        (commander("ENG", goals="none.txt"), 'no goal script "none.txt"'),
        (commander("ENG", goals="../goals.txt"), "in the mission's folder"),
        (commander("GER", group="Kent"), 'GER has no group "Kent"'),
        (commander("ENG", objective=declared("Kant", 1)), 'Did you mean "Kent"'),
        (commander("ENG", objective=declared("Kent", 2)), "importance"),
        (commander("ENG", objective=declared("Kent", 1, "coast_defense")), 'no coast "Kent"'),
        (commander("ENG", objective=declared("Kent", 1, "escort")), "no objective type"),
        ([commander("ENG"), commander("eng")], "has a commander already"),
    ],
)
def test_a_bad_commander_is_refused(tmp_path, commanders, words):
    with pytest.raises(FileError, match=rf"mission\.json:1: .*{words}"):
        Sea(tmp_path, SCRIPT, group=[KENT], commander=commanders)


def test_a_mission_is_saved_with_its_commanders_and_their_scripts(tmp_path):
    more = {
        "coast": point(0, 0, name="Bay", country="ENG"),
        "minefield": point(5, 5, name="Mines", hidden=True),
    }
    eng = commander("ENG", group="Kent", objective=declared("Bay", 0.5, "coast_defense"))
    simulation = Sea(tmp_path, SCRIPT, group=[KENT], commander=eng, **more).simulation
    (first,) = load_missions(simulation, [tmp_path / "mission.json"])
    save_mission(first, tmp_path / "elsewhere" / "copy.xml")
    (second,) = load_missions(simulation, [tmp_path / "elsewhere" / "copy.xml"])
    assert second.mission == first.mission and second.scripts[0].goals == first.scripts[0].goals
