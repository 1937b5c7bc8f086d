"""`get` and `set` over MQTT and from the page wait for FlightGear's answer."""

import asyncio
import json
from contextlib import ExitStack

import pytest

from fgai.commands.registry import Reply
from tests.api.test_mqtt import bridge
from tests.support.mosquitto import Mosquitto, Watcher, until
from tests.support.web import served
from tests.web.test_server import ask, talk


class Slow:
    """A simulator that answers a little later, and never about /silent."""

    def __init__(self):
        self.values = {}

    def read(self, paths, done):
        if paths != ["/silent"]:
            asyncio.get_running_loop().call_later(0.02, done, list(map(self.values.get, paths)), "")

    def write(self, values, done):
        self.values |= values
        asyncio.get_running_loop().call_later(0.02, done, "/fixed is read-only." * ("/fixed" in values))

    def show(self, rows):
        pass


@pytest.mark.parametrize("way", ["mqtt", "page"])
def test_the_reply_is_the_simulators(way, tmp_path, monkeypatch):
    monkeypatch.setenv("FGAI_MISSIONS", str(tmp_path))
    with ExitStack() as stack:
        if way == "mqtt":
            broker = stack.enter_context(Mosquitto(tmp_path))
            user, world = stack.enter_context(Watcher(broker)), stack.enter_context(bridge(broker.url)).world
        else:
            site = stack.enter_context(served())
            link, world = stack.enter_context(talk(site.port)), site.world
        world.properties.simulator = Slow()

        def send(line):
            if way == "mqtt":
                return user.ask(line)
            answer = ask(link, "command", line=line)["data"]
            return Reply(answer["ok"], answer["text"]).line

        assert send("""set /name 'Þór "<b>"'""") == "ok"
        assert send("get /name") == 'ok Þór "<b>"'
        assert send("set /fixed 1") == "error /fixed is read-only."
        monkeypatch.setattr("fgai.bridge.hub.ANSWER_S", 0.01)
        assert send("get /silent").startswith("error FlightGear has not answered")


def test_a_request_that_is_repeated_before_the_answer_gets_that_answer(tmp_path):
    asked = []
    with Mosquitto(tmp_path) as broker, Watcher(broker) as user, bridge(broker.url) as running:
        running.world.properties.simulator = simulator = Slow()
        simulator.read = lambda paths, done: asked.append(done)
        for _ in range(2):
            user.publish("fgai/commands/test", '{"command": "get", "path": "/a", "request-id": 1}')
        user.publish("fgai/commands/test", "list")
        until(lambda: user.on("fgai/replies/test"))
        (done,) = asked
        running.do(lambda: done([7.0], ""))
        until(lambda: len(user.on("fgai/replies/test")) == 3)
        replies = [json.loads(text) for text in user.on("fgai/replies/test") if "request-id" in text]
        assert [reply["data"] for reply in replies] == [7.0, 7.0]
