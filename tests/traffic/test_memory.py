"""What has left the world is freed at once. `python -m benchmarks.soak_simulate` is the long form."""

import gc
import math
import weakref

import pytest

from fgai.bridge.collector import Sweeper
from tests.support.census import census
from tests.support.traffic_day import Day


@pytest.fixture
def no_collector():
    """A running world collects so seldom that whatever lies in a cycle is as good as kept."""
    gc.collect()
    gc.disable()
    yield
    gc.enable()


def count(objects, name):
    (found,) = [number for kind, number in objects.items() if kind.endswith(f".{name}")] or [0]
    return found


def test_flights_and_refusals_leave_nothing_behind(tmp_path, no_collector):
    before = census()
    day = Day(tmp_path, "XMPL", "movements-per-hour=40 delays=true").run(2 * 3600)
    alive, present = census() - before, day.simulation.traffic.region.sky.aircraft
    assert len(day.said("took-off")) > 12 and day.said("waiting") and day.said("docked")
    assert 0 < count(alive, "Driver") <= 2 * sum(each.track is not None for each in present)
    assert count(alive, "NoRoute") <= len(present)  # one that waits holds its last
    assert len(present) <= count(alive, "TrafficAircraft") <= len(present) + 3  # a timer may still name one


def test_an_airport_that_has_closed_is_freed(tmp_path):
    day = Day(tmp_path, "XMPL", None, services=True)
    day.send("arrive XMPL 2 stay-s=80000")
    day.until_event("on-stand")
    aerodrome = weakref.ref(day.simulation.tasks.aerodromes.open["XMPL"])
    day.run(5).send("remove FGAI1")
    day.until(lambda: not day.simulation.tasks.aerodromes.open)
    day.run(3600)
    Sweeper().step(math.inf, day.simulation.tasks.aerodromes.closed)
    assert aerodrome() is None
