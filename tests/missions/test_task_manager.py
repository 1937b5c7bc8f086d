"""Execution rules, reports, plans, and who may task a group's units."""

import itertools

import pytest

from fgai.tasks.rules import Rules
from tests.support.play import Play, group, metres, point

ROUTE = (point(0, 0), point(60, 0, speed_kt=300), point(60, 60, speed_kt=300))
UNITS = [f"Viper-{number}" for number in (1, 2, 3, 4)]


@pytest.fixture
def alone(tmp_path):
    return Play(tmp_path, group(*ROUTE))


@pytest.fixture
def four(tmp_path):
    return Play(tmp_path, group(*ROUTE, type="F16", units=4)).run(5)


def spread_m(play, names):
    return max(metres(play.pose(a), play.pose(b)) for a, b in itertools.combinations(names, 2))


def test_an_entity_reports_what_it_can_do(tmp_path):
    play = Play(tmp_path, group(*ROUTE), group(point(0, 0), name="Ship", type="FRIGATE", units=2))
    aircraft, ships = ({row["type"] for row in play.send(f"tasks {name}")} for name in ("Viper", "Ship"))
    assert {"orbit", "land", "wait", "sequence"} <= aircraft and "dock" not in aircraft
    assert {"move-to", "follow", "set-option"} <= ships and "land" not in ships


def test_tasks_that_do_not_conflict_run_together_and_the_newer_wins_a_conflict(alone):
    older = alone.send("task Viper animate door/open-norm 1 10")["task-id"]
    assert alone.run(5).tasks() == {"mission": "running", "animate": "running"}
    alone.send("task Viper animate door/open-norm 0 10")
    assert alone.run(5).seen("task-stopped", task_id=older)
    assert alone.world.find("Viper").curves["door/open-norm"].at(10) == pytest.approx(0.25)
    assert alone.tasks() == {"mission": "running", "animate": "running"}


def test_the_rules_decide_what_conflicts(alone):
    alone.simulation.tasks.rules = Rules.model_validate({"rule": {"name": "timers", "task": "wait"}})
    alone.send("task Viper wait")
    assert alone.run(1).tasks() == {"mission": "running", "wait": "running"}
    alone.send("task Viper animate x 1 10")
    assert alone.run(1).tasks() == {"wait": "running", "animate": "running"}


def test_reports_carry_type_and_id_to_whoever_issued_the_task(alone):
    reply = alone.registry.execute("task Viper sequence task/type=wait task/seconds=1 task[1]=jettison")
    reports = []
    reply.job.on_end.append(lambda job: reports.append((job.id, job.task.type_name, job.state)))
    done = alone.run(3).seen("task-complete")
    assert reports == [(reply.job.id, "sequence", "done")]
    assert [(each["task"], each["issuer"], each.get("parent_id")) for each in done] == [
        ("wait", "Viper", reply.job.id),
        ("jettison", "Viper", reply.job.id),
        ("sequence", "user", None),
    ]
    assert len({each["task_id"] for each in done}) == 3


def test_a_plan_hands_out_the_next_task_on_completion_and_on_skip(tmp_path):
    play = Play(tmp_path, group(*ROUTE, task=[{"type": "wait", "seconds": 10}, {"type": "orbit"}]))
    play.send("plan Viper wait 99")
    assert play.run(5).send("show Viper")["plan"] == ["wait", "orbit", "wait"]
    play.send("skip Viper")
    assert play.run(5).tasks() == {"wait": "running"}
    assert play.run(10).tasks() == {"orbit": "running"}
    play.send("stop Viper")
    assert play.run(1).tasks() == {}


def test_a_group_flies_in_formation_and_reports_to_its_superior(four):
    four.run(800)
    assert [each["id"] for each in four.seen("activated")] == UNITS
    assert {each["id"] for each in four.seen("waypoint")} == {"Viper-1"}
    assert [each["id"] for each in four.seen("task-complete", task="mission")] == ["Viper"]
    four.send("task Viper wait 5")
    four.send("push Viper move-to 60.5 -19")
    (report,) = four.run(400).seen("task-complete", task="move-to", id="Viper-1")
    assert report["issuer"] == "Viper"
    for time_s in four.samples["Viper-1"]:
        gaps = [
            metres(four.samples[a][time_s], four.samples[b][time_s])
            for a, b in itertools.combinations(UNITS, 2)
        ]
        assert min(gaps) > 10 and max(gaps) < 400


@pytest.mark.parametrize("unit", ["Viper-3", "Viper-1"])
def test_a_unit_is_tasked_out_of_its_group_and_returned(four, unit):
    others = [name for name in UNITS if name != unit]
    four.send(f"task {unit} orbit")
    four.run(100)
    assert four.send("show Viper")["members"] == others
    assert spread_m(four, others) < 300 < 3000 < spread_m(four, UNITS)
    four.send("task Viper set-option formation=trail")
    assert four.run(1).send(f"show {unit}")["formation"] == "finger-four"

    four.send(f"rejoin {unit}")
    four.run(750)
    assert spread_m(four, UNITS) < 500
    assert four.send("show Viper")["members"][0] == others[0]
    assert four.passed() == [0, 1, 2] and four.seen("task-failed") == []


def test_a_command_to_a_unit_leaves_it_in_its_group(four):
    four.send("task Viper-2 set-frequency 243")
    assert four.run(1).send("show Viper")["members"] == UNITS


def test_skip_is_heeded_from_the_superior_or_by_an_independent_unit(four):
    four.send("task Viper orbit")
    assert "tasked by" in four.run(5).refusal("skip Viper-1")
    assert "tasked by" in four.refusal("skip Viper-1 by=Viper-2")
    assert four.run(1).tasks("Viper-1") == {"orbit": "running"}
    four.send("skip Viper-1 by=Viper")
    assert four.run(1).tasks("Viper-1") == {}
    four.send("task Viper-2 orbit")
    four.run(1).send("skip Viper-2")
    assert four.run(1).tasks("Viper-2") == {}


def test_an_aggregate_clears_one_type_of_task_from_its_members_only(four):
    four.send("task Viper-4 orbit")
    four.send("task Viper orbit")
    four.send("task Viper animate x 1 100")
    assert four.run(2).send("clear Viper orbit") == 1
    assert four.run(1).tasks("Viper-1") == {"animate": "running"}
    assert four.tasks("Viper-4") == {"orbit": "running"}


def test_the_next_unit_leads_when_the_leader_is_removed(four):
    four.run(100).send("remove Viper-1")
    four.run(800)
    assert four.passed() == [0, 1, 2]
    assert spread_m(four, UNITS[1:]) < 300
    four.send("remove Viper")
    assert four.run(1).send("list") == []
