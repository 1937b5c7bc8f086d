"""What comes and goes in a world that runs for weeks leaves nothing behind."""

import gc
import weakref
from types import SimpleNamespace

from fgai.files.catalogue import new_simulation
from fgai.routes.mission import CoastPlan, CommanderPlan
from fgai.sim.simulation import LIVE_AIRPORTS
from fgai.tasks import contacts, runner
from fgai.tasks.job import Job, Wake
from fgai.tasks.task import Task
from fgai.world import properties
from fgai.world.entity import Entity
from fgai.world.signal import Signal
from tests.support.sea import Sea, ships

NEVER = Signal()


class Listen(Task):
    type_name = "listen"
    performers = (Entity,)

    def run(self, context):
        yield Wake(context.now_s + 0.5, [NEVER])
        yield Wake(context.now_s + 1e9, [context.entity.moved])


def world_of(airports=None):
    return new_simulation(airports or {}.get)


def test_tasks_that_are_replaced_in_a_long_wait_are_let_go(monkeypatch):
    monkeypatch.setattr(runner, "SWEPT_FROM", 20)
    simulation = world_of()
    manager, thing = simulation.tasks, simulation.world.add(Entity("thing"))
    for second in range(500):
        last = manager.start(thing, Listen())
        manager.advance_to(second + 1.0)
    gc.collect()
    assert sum(isinstance(each, Job) and each.entity is thing for each in gc.get_objects()) < 30
    manager.advance_to(2e9)
    assert last.state == "done"


def test_a_group_that_is_removed_is_let_go(tmp_path):
    sea = Sea(tmp_path, "", group=[ships("Pair", "VAN", "ENG", (0, 0), (0.1, 0), units=2)]).run(4)
    group = weakref.ref(sea.world.find("Pair"))
    sea.send("remove Pair")
    sea.run(100)
    gc.collect()
    assert group() is None


def test_a_unit_forgets_its_old_attackers():
    record, attackers = contacts.Record(), [Entity(str(number)) for number in range(3)]
    first = weakref.ref(attackers[0])
    for time_s in (0, 100, 200):
        record.fired_on_by.note(attackers.pop(0), time_s)
    assert first() is None and [each.id for each in record.fired_on_by.all(250)] == ["2"]


def test_only_the_latest_losses_and_writes_are_remembered(monkeypatch):
    monkeypatch.setattr("fgai.world.world.MAX_LOSSES", 2)
    monkeypatch.setattr(properties, "MAX_WRITTEN", 2)
    simulation = world_of()
    for name in "abc":
        simulation.world.note_loss(Entity(name))
        simulation.world.properties.write(f"/{name}", 1.0)
    assert [simulation.world.is_lost(name) for name in "ABC"] == [False, True, True]
    assert [simulation.world.properties.read(f"/{name}") for name in "abc"] == [None, 1.0, 1.0]


def test_a_live_world_keeps_the_latest_airports_and_those_in_use():
    simulation = world_of(lambda icao: SimpleNamespace(icao=icao))
    simulation.world.properties.simulator = object()
    simulation.tasks.aerodromes.open["A0"] = SimpleNamespace()
    for number in range(3 * LIVE_AIRPORTS):
        simulation.tasks.airports(last := f"A{number}")
    assert len(simulation.airports) == LIVE_AIRPORTS and {"A0", last} <= set(simulation.airports)


def test_a_coast_that_is_added_again_is_there_once():
    theatre, coast = (
        world_of().theatre,
        {"name": "Kent", "country": "ENG", "latitude-deg": 51, "longitude-deg": 1},
    )
    for _ in range(2):
        theatre.add_areas([], [CoastPlan.model_validate(coast)])
    assert len(theatre.situation(CommanderPlan(country="ENG", goals="none.txt")).coasts) == 1
