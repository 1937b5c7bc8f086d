import linecache

import pytest

from fgai.tasks.manager import TaskManager
from fgai.tasks.task import Task
from fgai.world.entity import Entity
from fgai.world.errors import FgaiError
from fgai.world.world import World


class Wait(Task):
    type_name = "wait"
    performers = (Entity,)

    seconds: float
    fault: bool = False

    def check(self, context):
        if self.seconds < 0:
            raise FgaiError("not into the past")

    def run(self, context):
        try:
            yield context.now_s + self.seconds
            if self.fault:
                raise KeyError("oops")
        finally:
            context.world.emit(context.entity, "cleaned-up")


class Delegate(Task):
    type_name = "delegate"
    performers = (Entity,)

    def run(self, context):
        yield from context.ask(context.world.find("b"), Wait(seconds=5))


@pytest.fixture
def rig():
    world = World()
    return TaskManager(world, {}.get, [Wait]), world.add(Entity("a")), world.add(Entity("b"))


def story(manager):
    return [(event.time_s, event.id, event.event) for event in manager.world.take_events()]


def test_a_new_task_ends_the_old_one_after_its_clean_up(rig):
    manager, a, _ = rig
    manager.start(a, Wait(seconds=5))
    manager.advance_to(1)
    manager.start(a, Wait(seconds=9))
    manager.advance_to(100)
    assert story(manager) == [
        (1, "a", "cleaned-up"), (1, "a", "task-stopped"), (10, "a", "cleaned-up"), (10, "a", "task-complete"),
    ]  # fmt: skip


def test_a_refused_task_leaves_the_old_one_running(rig):
    manager, a, _ = rig
    job = manager.start(a, Wait(seconds=5))
    with pytest.raises(FgaiError):
        manager.start(a, Wait(seconds=-1))
    assert manager.current(a) is job and job.state == "running"


def test_a_task_that_raises_fails_alone(rig):
    manager, a, b = rig
    bad, good = manager.start(a, Wait(seconds=1, fault=True)), manager.start(b, Wait(seconds=2))
    manager.advance_to(3)
    assert (bad.state, good.state) == ("failed", "done")
    assert told_of(bad) == ('raise KeyError("oops")', "KeyError: 'oops'")


def told_of(job):
    """The line that its reason points to, and the rest of the reason."""
    place, _, rest = job.reason.partition(": ")
    file, _, line = place.rpartition(":")
    return linecache.getline(file, int(line)).strip(), rest


class NoYield(Wait):
    def run(self, context):
        return None


class NoFrom(Wait):
    def run(self, context):
        yield context.do(Wait(seconds=1))


class NoTime(Wait):
    def run(self, context):
        yield


class BadCheck(Wait):
    def check(self, context):
        context.entity.nothing()


@pytest.mark.parametrize(
    ("kind", "line", "says"),
    [
        (NoYield, "def run(self, context):", "has no yield"),
        (NoFrom, "yield context.do(Wait(seconds=1))", "`from` is missing"),
        (NoTime, "yield", "Yield the time"),
        (BadCheck, "context.entity.nothing()", "AttributeError"),
    ],
)
def test_an_authors_slip_is_told_with_its_line(rig, kind, line, says):
    manager, a, _ = rig
    job = manager.start_subtask(manager.start(a, Wait(seconds=5)), kind(seconds=1))
    manager.advance_to(1)
    assert told_of(job)[0] == line and says in job.reason


@pytest.mark.parametrize("steps", [1, 7, 1000])
def test_the_size_of_a_step_changes_no_result(rig, steps):
    manager, a, _ = rig
    manager.start(a, Delegate())
    for n in range(steps):
        manager.advance_to(10 * (n + 1) / steps)
    assert story(manager) == [(5, "b", "cleaned-up"), (5, "b", "task-complete"), (5, "a", "task-complete")]


def test_waiting_for_an_entity_that_is_removed_fails(rig):
    manager, a, b = rig
    job = manager.start(a, Delegate())
    manager.advance_to(1)
    manager.world.remove(b)
    manager.advance_to(2)
    assert (job.state, job.reason) == ("failed", '"b" did not wait: it was removed')
