"""Main tasks, background tasks, combos, conditions, commands and options."""

import itertools

import pytest

from fgai.tasks.task import Task
from fgai.world.entity import Vehicle
from stg_tools.errors import FileError
from tests.support.play import Play, group, metres, point

KT = 1852 / 3600
EAST = (point(0, 0), point(30, 0, speed_kt=250), point(60, 0, speed_kt=250))


def task(type, name="Viper", command="task", **arguments):
    return {"command": command, "name": name, "type": type, **arguments}


def wait(seconds):
    return {"type": "wait", "seconds": seconds}


def flag(name):
    return {"type": "set-flag", "flag": name}


def assert_flies_smoothly(play, name="Viper"):
    poses = list(play.samples[name].values())
    steps = [metres(a, b) for a, b in itertools.pairwise(poses)]
    assert min(steps) > 50  # it never stands in the air
    assert max(abs(a - b) for a, b in itertools.pairwise(steps)) < 3
    assert play.seen("task-failed") == []


@pytest.fixture
def play(tmp_path):
    return Play(tmp_path, group(*EAST))


def test_a_route_ends_at_its_last_waypoint_and_the_aircraft_then_circles(play):
    play.run(900)
    assert play.passed() == [0, 1, 2]
    assert [each["task"] for each in play.seen("task-complete")] == ["mission"]
    assert metres(play.pose(), EAST[-1]) < 15_000
    assert_flies_smoothly(play)


def test_a_group_with_an_unlocked_first_time_is_activated_to_be_on_time(tmp_path):
    route = point(0, 0, time_locked=False), point(30, 0, speed_kt=250, time="08:10:00")
    play = Play(tmp_path, group(*route)).run(700)
    assert play.seen("activated")[0]["time_s"] == pytest.approx(600 - 30_000 / (250 * KT), abs=0.1)
    assert play.closest(route[1])[0] == pytest.approx(600, abs=1)


def test_one_main_task_at_a_time(play):
    play.run(10).send("task Viper orbit radius-m=3000")
    assert play.run(300).tasks() == {"orbit": "running"}
    assert play.seen("task-stopped", task="mission")
    assert_flies_smoothly(play)


def test_push_pop_and_reset(play):
    play.run(10).send("push Viper orbit radius-m=4000")
    assert play.run(100).tasks() == {"mission": "suspended", "orbit": "running"}
    job = play.send("push Viper wait 50")["task-id"]
    assert play.run(40).send("reset Viper")["task-id"] == job
    play.run(60)
    assert play.seen("task-complete", task_id=job)[0]["time_s"] == 200
    play.send("pop Viper")
    assert play.run(900).passed() == [0, 1, 2]
    assert_flies_smoothly(play)


def test_actions_at_a_waypoint_run_one_by_one_before_the_route_goes_on(tmp_path):
    actions = [
        flag("first"),
        {"type": "orbit", "radius-m": 4000, "stop-when": {"duration-s": 100}},
        flag("second"),
    ]
    play = Play(tmp_path, group(EAST[0], EAST[1] | {"action": actions}, EAST[2])).run(1200)
    at_s = play.seen("waypoint", number=1)[0]["time_s"]
    assert [each["time_s"] - at_s for each in play.seen("task-complete", task="set-flag")] == pytest.approx(
        [0, 100]
    )
    assert play.passed() == [0, 1, 2]
    assert_flies_smoothly(play)


def test_the_convoy_goes_before_the_armour_and_then_the_route_is_resumed(tmp_path):
    armour, convoy = point(20, 15), point(20, -15)

    def watch(priority, target):
        return {
            "type": "whenever",
            "priority": priority,
            "when": {"flag": "seen"},
            "task": {"type": "move-to"} | target,
        }

    play = Play(tmp_path, group(EAST[0] | {"action": [watch(1, armour), watch(2, convoy)]}, *EAST[1:]))
    play.run(30).send("task Viper set-flag seen")
    play.run(1500)
    visits = [play.closest(place) for place in (convoy, armour, EAST[2])]
    assert visits == sorted(visits) and max(distance for _, distance in visits) < 200
    assert play.passed() == [0, 1, 2]
    assert len(play.send("show Viper")["tasks"]) == 2  # they outlive the route
    assert_flies_smoothly(play)


def test_a_higher_priority_interrupts_an_interruption_and_both_can_happen_again(play):
    for name, priority in (("low", 1), ("high", 2)):
        play.send(task("whenever", priority=priority, when={"flag": name}, task=wait(100 / priority)))
    for _ in range(2):
        play.run(5).send("task Viper set-flag low")
        play.run(10).send("task Viper set-flag high")
        states = [each["state"] for each in play.run(2).send("show Viper")["tasks"] if each["type"] == "wait"]
        assert states == ["suspended", "running"]
        assert play.run(110).tasks() == {"mission": "running", "whenever": "running"}
        play.send("task Viper set-flag low false")
        play.send("task Viper set-flag high false")
    assert len(play.seen("task-resumed", task="mission")) == 2


def test_a_background_task_ends_only_when_told(play):
    play.send("task Viper whenever when/flag=go task/type=orbit name=lap")
    for line in ("task Viper wait 5", "stop Viper", "skip Viper"):
        play.run(10).send(line)
    play.send("task Viper set-flag go")
    assert play.run(5).tasks() == {"whenever": "running", "orbit": "running"}
    play.send("task Viper stop-background lap")
    assert play.run(1).tasks() == {}


@pytest.mark.parametrize(("delay_s", "late"), [(60, False), (400, True)])
def test_a_time_on_target_after_an_interruption(tmp_path, delay_s, late):
    route = point(0, 0), point(40, 0), point(10, 20), point(50, 40, time="08:15:00")
    play = Play(tmp_path, group(*route))
    play.run(200).send(f"push Viper orbit radius-m=4000 stop-when/duration-s={delay_s}")
    play.run(1300)
    arrival_s, _ = play.closest(route[-1])
    if late:
        assert arrival_s - 900 == pytest.approx(play.seen("late")[-1]["late_s"], abs=5)
        fastest = max(pose.speed_mps for pose in play.samples["Viper"].values())
        assert fastest == pytest.approx(play.simulation.types["B738"].max_speed_kt * KT, abs=0.5)
    else:
        assert arrival_s == pytest.approx(900, abs=2)
        assert play.seen("late") == []


def ended_s(play, order):
    job = play.send(order)["task-id"]
    play.run(400)
    return [each["time_s"] for each in play.seen("task-complete", task_id=job)]


@pytest.mark.parametrize(
    ("order", "seconds"),
    [
        (task("sequence", task=[wait(10), wait(20)]), [30]),
        (task("repeat", task=[wait(10), wait(20)], times=3), [90]),
        (task("repeat", task=wait(10)), []),
        (task("race", task=[{"type": "orbit"}, wait(25), wait(40)]), [25]),
        (task("choose", when={"flag": "never"}, task=wait(10), otherwise=wait(20)), [20]),
        (task("choose", when=[{"flag": "never"}, {"time": "08:00"}], task=wait(10)), [10]),
        (task("wait", seconds=10, **{"start-when": {"time": "08:01:00"}}), [70]),
        (task("wait", seconds=10, **{"start-when": {"duration-s": 5}}), [15]),
        (task("orbit", **{"stop-when": {"time": "08:02:00"}}), [120]),
        (task("sequence", task=[wait(10), wait(99)], **{"stop-when": {"duration-s": 33}}), [33]),
    ],
)
def test_combos_and_timed_conditions(play, order, seconds):
    assert ended_s(play, order) == seconds
    assert_flies_smoothly(play)


def test_a_distance_condition(play):
    play.send(task("move-to", **point(90, 0), **{"stop-when": point(40, 0) | {"within-m": 10_000}}))
    (end_s,) = [each["time_s"] for each in play.run(400).seen("task-complete", task="move-to")]
    assert metres(play.samples["Viper"][round(end_s)], point(40, 0)) == pytest.approx(10_000, abs=300)


def test_a_property_condition_and_the_command_that_sets_one(play):
    play.send("task Viper set-property /a/b 3 start-when/property=/gear/wow start-when/equals=false")
    assert play.run(5, properties={"/gear/wow": True}).writes == []
    assert play.run(2, properties={"/gear/wow": False}).writes == [("/a/b", 3.0)]
    assert play.tasks() == {"mission": "running"}


def test_switch_waypoint_from_a_command_and_from_a_waypoint(tmp_path):
    once = {"type": "sequence", "task": [flag("been"), {"type": "switch-waypoint", "number": 2}]}
    back = {"type": "choose", "when": {"flag": "been", "equals": False}, "task": once}
    play = Play(
        tmp_path, group(point(0, 0), point(0, 90), point(30, 0), point(30, 30, action=back), point(0, 30))
    )
    assert "0 to 4" in play.refusal("task Viper switch-waypoint 9")
    play.run(5).send("task Viper switch-waypoint 2")
    assert play.run(2000).passed() == [0, 2, 3, 2, 3, 4]
    assert_flies_smoothly(play)


def test_frequency_jettison_and_restore(tmp_path):
    play = Play(tmp_path, group(*EAST, type="F16")).run(300)
    full = play.send("show Viper")
    assert full["ammunition"] > 0 and full["payload-kg"] > 0 and full["fuel-norm"] < 1
    play.send("task Viper set-frequency 121.5")
    play.send("task Viper jettison")
    state = play.run(1).send("show Viper")
    assert (state["selected-mhz"], state["payload-kg"], state["ammunition"]) == (121.5, 0, 0)
    play.send("task Viper restore")
    state = play.run(1).send("show Viper")
    assert (state["fuel-norm"], state["ammunition"]) == (1, full["ammunition"])
    assert play.tasks() == {"mission": "running"}


def test_options_change_at_any_time_and_bind_every_task(play):
    play.run(10).send("task Viper set-option speed-limit-kt=200 roe=return-fire radar=off aggressiveness=low")
    assert play.run(60).pose().speed_mps == pytest.approx(200 * KT, abs=0.5)
    play.send("task Viper orbit speed-kt=300")
    assert play.run(120).pose().speed_mps <= 200 * KT + 0.5
    play.send("task Viper set-option speed-limit-kt=0")
    assert play.run(200).pose().speed_mps > 210 * KT
    state = play.send("show Viper")
    assert (state["roe"], state["radar"], state["aggressiveness"]) == ("return-fire", "off", "low")


@pytest.mark.parametrize("type_", ["FERRY", "CAR", "H60"])
def test_a_locked_time_on_a_leg_of_no_length_is_spent_standing(tmp_path, type_):
    there = point(1.5, 0)
    route = point(0, 0), there | {"time": "08:05"}, there | {"time": "08:09"}, point(3, 0)
    play = Play(tmp_path, group(*route, type=type_)).run(900)
    assert [each["time_s"] for each in play.seen("waypoint")][1:3] == pytest.approx([300, 540], abs=2)
    assert all(metres(play.samples["Viper"][time_s], there) < 5 for time_s in range(302, 538))
    assert play.passed() == [0, 1, 2, 3]


@pytest.mark.parametrize(
    ("action", "cause"),
    [("dock", "B738 cannot dock"), ({"type": "switch-waypoint", "number": 9}, "no waypoint 9")],
)
def test_an_action_that_cannot_work_is_found_when_the_mission_is_read(tmp_path, action, cause):
    with pytest.raises(FileError, match=cause):
        Play(tmp_path, group(EAST[0], EAST[1] | {"action": {"type": "sequence", "task": action}}))


def test_a_route_given_while_flying(play):
    target = point(20, 20, time="08:05:00")
    play.run(10).send(task("route", waypoint=[point(15, 0, action=flag("turned")), target]))
    assert play.run(400).closest(target)[0] == pytest.approx(300, abs=2)
    assert play.world.flags == {"turned": True}
    assert "limit" in play.refusal(task("route", waypoint=point(500, 0, time="08:10:00")))


class Faulty(Task):
    type_name = "faulty"
    performers = (Vehicle,)

    def run(self, context):
        yield context.now_s + 1
        raise KeyError("boom")


def test_a_task_that_raises_fails_alone_with_a_report(tmp_path):
    play = Play(tmp_path, group(*EAST), group(*EAST, name="Other"))
    play.simulation.tasks.types["faulty"] = Faulty
    play.send("push Viper faulty")
    (failure,) = play.run(700).seen("task-failed")
    assert (failure["id"], failure["issuer"]) == ("Viper", "user") and "boom" in failure["reason"]
    assert len(play.seen("task-complete", task="mission")) == 2


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        ("task Viper dock", "cannot dock. It can do:"),
        (task("sequence", task=[wait(1), {"type": "retract"}]), "cannot retract"),
        (task("race", task=[{"type": "orbit"}, {"type": "orbit"}]), "cannot run at once"),
        ("task Viper wait stop-when/within-m=5", "go with either"),
        ("task Viper wait stop-when/property=gear", "property path"),
        (task("sequence", task={"type": "orbitt"}), '"orbit"'),
        ("task Viper animate position/altitude-ft 0", "not an animation property"),
    ],
)
def test_a_refused_task_disturbs_nothing(play, order, cause):
    assert cause in play.refusal(order)
    assert play.run(1).tasks() == {"mission": "running"}


def test_endless_nesting_and_loops_that_take_no_time_are_refused(play):
    nested = wait(1)
    for _ in range(40):
        nested = {"type": "sequence", "task": nested}
    assert "nested" in play.refusal(task("sequence", task=nested))
    play.send(task("repeat", task=flag("x")))
    assert "no time passing" in play.run(1).seen("task-failed")[0]["reason"]
