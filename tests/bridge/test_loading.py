"""Airports are read off the live bridge's step, and whatever needs one waits for it."""

import asyncio
import shutil
import threading
import time
from contextlib import suppress

import pytest

from fgai.bridge import loader as live
from fgai.files.airport import reading
from fgai.files.resources import EXAMPLES
from fgai.plugin import Task, Vehicle
from fgai.world.errors import FgaiError
from fgai.world.geodesy import LatLon
from fgai.world.loading import Keep, Pending
from tests.support.mock_addon import MockAddon, until

XMPL = LatLon(52.55, 0.75)


@pytest.fixture
def disk(monkeypatch):
    """No ground network is read until it is set."""
    released, read = threading.Event(), reading.read_groundnet
    monkeypatch.setattr(reading, "read_groundnet", lambda *given: released.wait() and read(*given))
    yield released
    released.set()


async def steps_pass(addon):
    world = addon.bridge.simulation.world
    until_s = world.now_s + 0.3
    await until(lambda: world.now_s > until_s)


def test_commands_wait_in_their_order_while_the_world_goes_on(disk):
    async def play():
        lines = ["park XMPL stand=1 name=A", "task A wait seconds=9", "park NONE"]
        async with MockAddon(XMPL, None, [EXAMPLES / "scenery"], lines).running() as addon:
            hub = addon.bridge.hub
            asked = asyncio.gather(
                addon.command("park XMPL stand=2 name=B"),
                addon.command("show B"),
                hub.answer("park XMPL stand=3 name=C", wait=True),
                hub.answer("show C", wait=False),
                addon.command("park XMPL stand=99"),
            )
            await steps_pass(addon)
            assert not addon.replies and not hub.simulation.world.entities.keys() & {"A", "B", "C"}
            disk.set()
            parked, shown, report, answer, refusal = await asked
            assert parked.startswith("ok") and shown.startswith("ok") and report["ok"] and answer["ok"]
            assert 'no stand "99"' in refusal
            await until(lambda: any(text.startswith("park NONE: no airport") for text in addon.said))
            assert hub.simulation.tasks.current(hub.simulation.world.find("A")).task.type_name == "wait"

    asyncio.run(play())


class Visit(Task):
    """Meets the airport in its check, in its run, or through `loaded`."""

    type_name = "visit"
    performers = (Vehicle,)

    how: str
    stand: str = "1"

    def check(self, context):
        if self.how == "check":
            context.airport("XMPL").stand(self.stand)

    def run(self, context):
        if self.how == "subtask":
            yield from context.do(Visit(how="check"))
        if self.how == "loaded":
            near = yield from context.loaded(lambda: context.manager.airports_near(XMPL))
            assert near == ["XMPL"]
        context.airport("XMPL")


def test_tasks_are_accepted_and_checked_when_the_airport_is_there(disk):
    async def play():
        async with MockAddon(XMPL, None, [EXAMPLES / "scenery"]).running() as addon:
            simulation = addon.bridge.simulation
            simulation.tasks.types["visit"] = Visit
            visits = {how: Visit(how=how) for how in ("check", "run", "subtask", "loaded")}
            for name, visit in (visits | {"wrong": Visit(how="check", stand="99")}).items():
                simulation.tasks.plan(simulation.world.add(Vehicle(name, simulation.types["C172"])), visit)

            def ends():
                return {e.id: e.event for e in addon.events if "parent_id" not in e.details}

            await steps_pass(addon)
            assert not ends()
            disk.set()
            await until(lambda: len(ends()) == 5)
            assert ends() == dict.fromkeys(visits, "task-complete") | {"wrong": "task-failed"}

    asyncio.run(play())


def test_a_ground_network_that_comes_during_the_flight_is_found(tmp_path, monkeypatch):
    monkeypatch.setattr(live, "REPEAT_S", 0.0)
    shutil.copytree(
        EXAMPLES / "scenery/Airports", tmp_path / "Airports", ignore=shutil.ignore_patterns("*net.xml")
    )

    async def play():
        async with MockAddon(XMPL, None, [tmp_path]).running() as addon:
            airports = addon.bridge.simulation.tasks.airports
            assert (await addon.command("traffic XMPL")).startswith("ok")
            empty = airports("XMPL")
            await steps_pass(addon)
            assert airports("XMPL") is empty
            shutil.copytree(EXAMPLES / "scenery/Airports", tmp_path / "Airports", dirs_exist_ok=True)
            await until(lambda: airports("XMPL").stands)
            (tmp_path / "Airports/X/M/P/XMPL.groundnet.xml").write_text("<groundnet><Park")
            await steps_pass(addon)
            assert (await addon.command("traffic XMPL")).startswith("ok")

    asyncio.run(play())


def test_the_loader_keeps_results_and_errors_within_bounds():
    now_s, runs = 0.0, []
    loader = live.LiveLoader(lambda: now_s)

    def get(key, keep=Keep.FIXED):
        def work():
            runs.append(key)
            if key == "bad":
                raise FgaiError("it is broken")
            return key

        while True:
            with suppress(Pending):
                return loader.get(key, work, keep)
            time.sleep(0.001)
            loader.hand_over()

    with loader.working():
        for _ in range(2):
            with pytest.raises(FgaiError, match="broken"):
                get("bad")
            assert (get("fixed"), get("brief", Keep.BRIEFLY)) == ("fixed", "brief")
            now_s += 60.0
            loader.hand_over()
        assert runs == ["bad", "fixed", "brief", "brief"]
        assert all(get(key) == key for key in range(live.MOST_KEPT[Keep.FIXED]))
        assert get("fixed") and runs.count("fixed") == 2
