"""Orders to timetabled flights, and to anybody else at a busy airport."""

import pytest

from tests.support.traffic_day import Day
from tests.support.visitors import meddled_with


@pytest.fixture
def day(tmp_path):
    return Day(tmp_path, "XMPL", "movements-per-hour=10")


def rests(day, name):
    return day.until(lambda: not day.pose(name).speed_mps, 300)


@pytest.mark.parametrize("verb", ["task", "push"])
def test_after_a_wait_on_landing_it_taxis_in_and_later_leaves(day, verb):
    name = day.until_event("landed")["id"]
    day.send(f'{verb} "{name}" wait seconds=200')
    rests(day, name)
    where = day.pose(name).position
    assert day.run(60).pose(name).position == where
    assert day.until_event("task-complete", 200, id=name, task="wait")
    assert day.until_event("on-stand", 600, id=name) and day.until_event("took-off", 7200, id=name)
    assert not day.audit().faults


def test_a_jetway_that_is_docked_at_a_flight_that_is_due_out_is_sent_away(day):
    undocked = day.until_event("undocked", 7200)
    day.send(f'dock "{undocked["jetway"]}" aircraft="{undocked["id"]}"')
    assert day.until_event("took-off", 1500, id=undocked["id"])
    assert not day.audit(tasks_may_fail=True).faults


def test_it_stands_when_stopped_until_it_rejoins(day):
    name = day.until_event("pushback", 7200)["id"]
    day.until(lambda: day.pose(name).speed_mps > 4)
    day.send(f'stop "{name}"')
    rests(day, name)
    assert not day.run(300).pose(name).speed_mps and "`rejoin`" in day.send("traffic").text
    day.send(f'rejoin "{name}"')
    assert day.until_event("took-off", 900, id=name)
    assert not day.audit().faults


def test_an_arrival_that_is_told_to_orbit_lands_afterwards(day):
    name = day.until(lambda: [e["id"] for e in day.said("activated") if not day.pose(e["id"]).on_ground])[0]
    day.run(20).send(f'task "{name}" orbit laps=1')
    day.until_event("task-complete", 1500, id=name, task="orbit")
    assert day.until_event("on-stand", 1800, id=name)
    assert not day.audit().faults


@pytest.mark.parametrize("command", ["skip", "reset", "pop"])
def test_its_flight_cannot_be_skipped_or_restarted(day, command):
    name = day.until_event("landed")["id"]
    reply = day.registry.execute(f'{command} "{name}"')
    assert not reply.ok and "flies to a timetable" in reply.text
    assert day.until_event("on-stand", 600, id=name)


def test_an_order_can_be_skipped(day):
    name = day.until_event("landed")["id"]
    day.send(f'task "{name}" wait')
    day.run(200).send(f'skip "{name}"')
    assert day.until_event("on-stand", 600, id=name)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.audit
def test_random_orders_neither_touch_nor_jam(tmp_path, seed):
    day, meddler = meddled_with(tmp_path, "BIKF", seed)
    report = day.audit(tasks_may_fail=True)
    assert len(meddler.accepted) > 20 and not report.faults, report
    assert not meddler.left_behind()
    assert any(each["time_s"] > day.world.now_s - 1200 for each in day.said("took-off"))
