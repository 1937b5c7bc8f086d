"""MQTT against the real Mosquitto."""

import asyncio
import json
import signal
import socket
import subprocess
import sys
import threading
from contextlib import ExitStack, contextmanager
from urllib.parse import quote, unquote

import pytest

from fgai.api.mqtt import connection, front_end, intake, link, mailbox, reconnecting, service
from fgai.api.mqtt.wire import level
from fgai.bridge.hub import Hub
from fgai.bridge.offline import Offline
from fgai.bridge.reporter import Silent
from fgai.files.resources import EXAMPLES
from fgai.link.installation import Installation
from fgai.world.entity import Entity
from fgai.world.errors import FgaiError
from tests.support.mosquitto import Mosquitto, Watcher, until
from tests.support.paths import REPO
from tests.support.ports import unused_port

LOGIN = ("pilot", "s3cret/#@þ")
ODD_NAMES = ["a/b", "a%2Fb", "+", "#", '"<Þórður\'s>"', "two\r\nlines", "\0\x85\uffff\U0001fffe", ""]


class Running(Silent):
    """A world that steps on a thread, with MQTT as its front end."""

    def __init__(self):
        self.offline = Offline(Installation(None, None), [EXAMPLES / "scenery"], Silent())
        self.world, self.hub = self.offline.simulation.world, Hub(self.offline.playing, self)
        self.said, self.over = [], False
        self.news = self.problem = self.said.append

    async def run(self, serving):
        self._loop, steps = asyncio.get_running_loop(), self.offline.steps(1_000_000)
        async with serving(self.hub):
            while not self.over:
                self.hub.stepped(next(steps))
                await asyncio.sleep(0.02)

    def do(self, action):
        async def in_its_thread():
            return action()

        return asyncio.run_coroutine_threadsafe(in_its_thread(), self._loop).result(30)

    def says(self, words):
        return until(lambda: [text for text in self.said if words in text])

    def goes_on(self):
        then_s = self.world.now_s + 5
        return until(lambda: self.world.now_s > then_s)


@contextmanager
def bridge(url, first_words="Connected"):
    running = Running()
    thread = threading.Thread(target=asyncio.run, args=[running.run(front_end(url))])
    thread.start()
    try:
        running.says(first_words)
        yield running
    finally:
        running.over = True
        thread.join()


def retained(broker, topic="fgai/state/#"):
    with Watcher(broker, topic) as newcomer:
        return newcomer.retained


@pytest.fixture(autouse=True)
def brisk(monkeypatch):
    monkeypatch.setattr(service, "STATE_S", 0.05)
    monkeypatch.setattr(link, "ANSWER_S", 1.0)
    for name in ("USERNAME", "PASSWORD", "CA_FILE"):
        monkeypatch.delenv(f"FGAI_MQTT_{name}", raising=False)


@pytest.fixture
def broker(tmp_path):
    with Mosquitto(tmp_path) as broker:
        yield broker


def test_commands_reports_events_and_state(broker):
    with Watcher(broker) as user:
        user.publish("fgai/state/left/behind", "{}", retain=True)
        with bridge(broker.url):
            reply = user.ask("park XMPL 1 name=Þór/1")
            assert reply.startswith("ok ")
            assert until(lambda: user.on("fgai/reports/test")) == [f"{reply} park done"]
            (event,) = until(lambda: user.on("fgai/events/Þór%2F1/activated"))
            assert json.loads(event)["id"] == "Þór/1"
            until(lambda: "on-ground" in retained(broker).get("fgai/state/Þór%2F1", ""))
            state = json.loads(retained(broker)["fgai/state/Þór%2F1"])
            assert (state["type"], state["state"], int(state["latitude-deg"])) == ("B738", "stand 1", 52)
            assert 'Did you mean "list"' in user.ask("lst", name="a/b c")
            assert user.ask("x" * 50_000).startswith("error a line may have at most")
            assert user.ask("\ufeffshow Þór/1\r\n").startswith("ok")
            assert user.ask("remove Þór/1".encode("latin-1")) == "ok"
            until(lambda: not {"fgai/state/Þór%2F1", "fgai/state/left/behind"} & set(retained(broker)))
            user.ask("park XMPL 1")
            until(lambda: user.on("fgai/state/FGAI1"))
            assert retained(broker, "fgai/status") == {"fgai/status": "online"}
            user.publish("fgai/status", "offline", retain=True)  # as the late will of an earlier bridge
            until(lambda: user.on("fgai/status") == ["online", "offline", "online"])
    assert retained(broker, "#") == {"fgai/status": "offline"}


@pytest.mark.parametrize("persistent", [True, False])
def test_the_broker_restarts_midway(tmp_path, persistent):
    with Mosquitto(tmp_path, persistent=persistent) as broker, bridge(broker.url) as running:
        with Watcher(broker) as user:
            assert user.ask("park XMPL name=Kept", retain=True).startswith("ok")
            assert user.ask("park XMPL name=Gone", name="other").startswith("ok")
            until(lambda: user.on("fgai/state/Gone"))
        broker.stop()
        running.says("Trying again")
        assert running.do(lambda: running.hub.registry.execute("remove Gone")).ok
        running.goes_on()
        broker.start()
        with Watcher(broker) as user:
            assert ("fgai/commands/test" in user.retained) == persistent
            until(lambda: "online" in user.on("fgai/status"))
            assert user.ask("list").count("Kept") == 1
        until(lambda: "fgai/state/Gone" not in (held := retained(broker)) and "fgai/state/Kept" in held)


def test_a_second_bridge_leaves_the_first_alone_and_takes_over_when_it_ends(broker):
    with Watcher(broker) as user, ExitStack() as first:
        first.enter_context(bridge(broker.url))
        user.ask("park XMPL name=First")
        until(lambda: "on-ground" in "".join(user.on("fgai/state/First")))
        with socket.create_server(("127.0.0.1", 0)) as taken:
            options = ["--offline", "--web", f"--web-port={taken.getsockname()[1]}", f"--mqtt={broker.url}"]
            command = [sys.executable, "-m", "fgai", "run", f"--command-port={unused_port()}", *options]
            assert "taken" in subprocess.run(command, cwd=REPO, capture_output=True, text=True).stderr
        with bridge(broker.url, "another bridge uses fgai/") as second:
            assert second.do(lambda: second.hub.registry.execute("park XMPL name=Second")).ok
            assert "First" in user.ask("list")
            second.goes_on()
            assert len(user.on("fgai/replies/test")) == 2
            assert user.on("fgai/status") == ["online"]
            assert "" not in user.on("fgai/state/First") and not user.on("fgai/state/Second")
            first.close()
            until(lambda: user.on("fgai/state/Second"))
            assert "fgai/state/First" not in retained(broker)
            assert user.on("fgai/status") == ["online", "offline", "online"]


def test_of_two_bridges_that_both_took_the_prefix_the_first_keeps_it(broker):
    with Watcher(broker) as user, bridge(broker.url):
        user.ask("park XMPL name=First")
        user.publish("fgai/status", "", retain=True)  # as a broker that has restarted
        with bridge(broker.url, "another bridge uses fgai/"):
            assert "fgai/state/First" in retained(broker)
            assert retained(broker, "fgai/status") == {"fgai/status": "online"}


def test_a_status_that_no_bridge_stands_behind_does_not_keep_the_next_one_out(broker):
    with Watcher(broker) as user:
        user.publish("fgai/status", "online", retain=True)
        with bridge(broker.url):
            assert user.ask("help").startswith("ok")


def test_a_connection_that_is_given_up_leaves_the_status_offline(broker, monkeypatch):
    monkeypatch.setattr(connection, "PATIENCE_S", 1)
    monkeypatch.setattr(reconnecting, "FIRST_RETRY_S", 60)
    with Watcher(broker) as user, bridge(broker.url) as running:
        until(lambda: user.on("fgai/status"))
        broker.process.send_signal(signal.SIGSTOP)
        try:
            running.says("lost or stalled")
        finally:
            broker.process.send_signal(signal.SIGCONT)
        until(lambda: user.on("fgai/status") == ["online", "offline"], 5)


def test_only_a_command_that_is_sent_anew_runs_again(broker):
    with Watcher(broker) as user:
        user.publish("fgai/commands/old", "park XMPL name=Old", retain=True)
        with bridge(broker.url) as running:
            running.says("which is not run")
            user.publish("fgai/commands/old", "", retain=True)
            assert user.ask("park XMPL name=Twice") != user.ask("park XMPL name=Twice")

            # A sender that missed the acknowledgement sends its packet again, marked as a duplicate.
            line = b'{"command": "park", "airport": "XMPL", "name": "Once", "request-id": 7}'
            body = b"\0\x0ffgai/commands/r\0\1" + line
            with socket.create_connection(("127.0.0.1", broker.port)) as sender:
                sender.sendall(b"\x10\x0d\0\4MQTT\4\2\0\x3c\0\1r")
                sender.sendall(b"".join(bytes([flags, len(body)]) + body for flags in (0x32, 0x3A)))
                until(lambda: len(user.on("fgai/replies/r")) == 2)
            first, second = map(json.loads, user.on("fgai/replies/r"))
            assert first == second and (first["request-id"], first["data"]["id"]) == (7, "Once")
            names = [name for name in running.do(lambda: list(running.world.entities)) if "Gate" not in name]
            assert names == ["Twice", "Twice #2", "Once"]
            assert not user.on("fgai/replies/old")


def test_500_entities_with_odd_names_stay_text(broker):
    names = [*ODD_NAMES, "\ud800", "þ" * 40_000, "þ" * 40_001, *map(str, range(500))]
    with Watcher(broker) as user, bridge(f"{broker.url}/home/sim") as running:
        world = running.world
        running.do(lambda: [world.emit(world.add(Entity(name)), "waiting", reason=name) for name in names])
        until(lambda: user.on("home/sim/state/499") and user.on("home/sim/events/499/waiting"))
        states = {json.loads(text)["id"]: topic for topic, text in retained(broker, "+/+/state/+").items()}
        assert set(names) <= set(states)
        for name in filter(None, ODD_NAMES):
            assert unquote(states[name].split("/")[3]) == name
            assert json.loads(*user.on(f"home/sim/events/{level(name)}/waiting"))["reason"] == name
        assert user.ask('{"command": "show", "name": "two\\r\\nlines"}', prefix="home/sim").startswith("ok")
        assert len(running.said) == 1  # the broker never hung up


def test_state_resumes_after_a_faulty_entity(broker):
    with Watcher(broker) as user, bridge(broker.url) as running:
        faulty = Entity("faulty")
        faulty.track = "no track"
        running.do(lambda: running.world.entities.update(faulty=faulty))
        running.says("state is not up to date")
        running.do(lambda: setattr(faulty, "track", None))
        until(lambda: user.on("fgai/state/faulty"))


def test_a_flood_is_refused(broker):
    with Watcher(broker, "fgai/replies/#") as user, bridge(broker.url) as running:
        lines = "where\n" * 900
        sender = ["mosquitto_pub", "-h", "127.0.0.1", "-p", str(broker.port), "-t", "fgai/commands/f", "-l"]
        subprocess.run(sender, input=lines, text=True, check=True)
        until(lambda: any("too many commands" in text for text in user.on("fgai/replies/f")))
        assert user.ask("help", name="bystander").startswith("ok")
        running.says("overloaded")
        running.goes_on()


def test_events_go_out_while_a_flood_is_unread_and_its_backlog_is_dropped(broker, monkeypatch):
    monkeypatch.setattr(connection, "PATIENCE_S", 6)
    monkeypatch.setattr(intake, "REFUSAL_S", 0.02)  # so that the backlog would take minutes
    monkeypatch.setattr(mailbox, "WAITING_PER_NAME", 1)
    with Watcher(broker, "fgai/replies/#", "fgai/events/#") as user, bridge(broker.url) as running:
        sender = ["mosquitto_pub", "-h", "127.0.0.1", "-p", str(broker.port), "-t", "fgai/commands/f"]
        subprocess.run([*sender, "-m", "help", "--repeat", "20000"], check=True)
        running.says("overloaded")
        for name in ("first", "second"):  # the second waits for the first's acknowledgement
            running.do(lambda name=name: running.world.emit(Entity("e"), name))
            until(lambda name=name: user.on(f"fgai/events/e/{name}"))
        running.says("The rest are dropped")
        until(lambda: user.publish("fgai/commands/next", "help") or user.on("fgai/replies/next"))
        assert len(running.says("Connected")) == 1  # what publishes never had to start anew


def test_a_refusal_carries_the_request_id():
    box = mailbox.Mailbox()
    while box.offer("a", b'{"command": "list", "request-id": "r1"}'):
        pass
    ((topic, data),) = box.take(10)
    reply = json.loads(data)
    assert (topic, reply["ok"], reply["request-id"]) == ("replies/a", False, "r1")
    assert "too many commands" in reply["text"]


def test_senders_take_turns_within_the_limits():
    box = mailbox.Mailbox()
    taken = [sum(box.offer(name, b"%d" % number) for number in range(300)) for name in "abcd"]
    assert taken == [200, 200, 100, 0]
    order = list(iter(box.next_command, None))
    assert order[:4] == [("a", b"0"), ("b", b"0"), ("c", b"0"), ("a", b"1")] and len(order) == 500
    assert box.offer("d", b"help")


def test_a_stalled_broker_loses_the_oldest_events(broker, monkeypatch):
    monkeypatch.setattr(mailbox, "OUTGOING_MESSAGES", 50)
    with Watcher(broker, "fgai/events/#") as user, bridge(broker.url) as running:
        broker.process.send_signal(signal.SIGSTOP)
        try:
            running.do(lambda: [running.world.emit(Entity("e"), "tick", n=n) for n in range(1000)])
            running.says("overloaded")
            running.goes_on()
        finally:
            broker.process.send_signal(signal.SIGCONT)
        until(lambda: any('"n": 999' in text for text in user.on("fgai/events/e/tick")))
        assert len(user.on("fgai/events/e/tick")) < 500


def test_a_stalled_connection_is_given_up_and_made_anew(broker, monkeypatch):
    monkeypatch.setattr(connection, "PATIENCE_S", 1)
    with bridge(broker.url) as running:
        broker.process.send_signal(signal.SIGSTOP)
        try:
            running.says("lost or stalled")
        finally:
            broker.process.send_signal(signal.SIGCONT)
        until(lambda: len(running.says("Connected")) > 1)
        with Watcher(broker) as user:
            assert user.ask("help").startswith("ok")


def test_password_and_tls(tmp_path, monkeypatch):
    with Mosquitto(tmp_path, LOGIN, tls=True) as broker, Watcher(broker) as user:
        place, ca = f"127.0.0.1:{broker.port}", f"?ca-file={quote(str(broker.ca_file))}"
        login = f"pilot:{quote(LOGIN[1], safe='')}"
        for url, words in [
            (f"mqtts://{login}@{place}", "certificate is not trusted"),
            (f"mqtts://{login}@localhost:{broker.port}{ca}", "mismatch"),
            (f"mqtts://pilot:s3cret-not@{place}{ca}", "refuses the login"),
        ]:
            with bridge(url, words) as running:
                assert "s3cret" not in "".join(running.said)
        assert not user.messages
        with bridge(f"mqtts://{login}@{place}{ca}"):
            assert user.ask("help").startswith("ok")
        for name, value in {"USERNAME": "pilot", "PASSWORD": LOGIN[1], "CA_FILE": broker.ca_file}.items():
            monkeypatch.setenv(f"FGAI_MQTT_{name}", str(value))
        with bridge(broker.url):
            assert user.ask("help").startswith("ok")


@pytest.mark.parametrize(
    ("url", "words"),
    [
        ("localhost:1883", "mqtt://"),
        ("http://u:s3cret@localhost", "mqtt://"),
        ("mqtt://", "host"),
        ("mqtt://u:s3cret@a..b", "host"),
        ("mqtt://u:s3cret", "port"),
        ("mqtt://localhost:70000", "port"),
        ("mqtt://u:12/s3cret@localhost", "%2F"),
        ("mqtt://:s3cret@localhost", "FGAI_MQTT_USERNAME"),
        ("mqtt://localhost/a/+", "prefix"),
        ("mqtt://localhost?password=s3cret", "ca-file"),
        ("mqtt://localhost?ca-file=ca.pem", "mqtts://"),
        ("mqtts://u:s3cret@localhost?ca-file=absent.pem", "absent.pem"),
    ],
)
def test_a_faulty_url_is_refused_with_its_cure(url, words):
    with pytest.raises(FgaiError) as refusal:
        front_end(url)
    assert words in str(refusal.value) and "s3cret" not in str(refusal.value)


def test_a_bridge_with_no_simulator_answers_and_leaves_its_will(tmp_path):
    with Mosquitto(tmp_path, LOGIN) as broker, Watcher(broker) as user:
        url = broker.url.replace("//", f"//pilot:{quote(LOGIN[1], safe='')}@")
        ports = ["--port", str(unused_port()), "--command-port", str(unused_port())]
        command = [sys.executable, "-m", "fgai", "run", "--mqtt", url, *ports]
        with subprocess.Popen(command, cwd=REPO, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as process:
            try:
                until(lambda: user.on("fgai/status") or process.poll() is not None, 90)
                assert user.on("fgai/status") == ["online"]
                assert user.ask("help dock").startswith("ok dock")
            finally:
                process.kill()
            assert b"s3cret" not in process.stdout.read()
        until(lambda: user.on("fgai/status") == ["online", "offline"])
        assert retained(broker, "fgai/status") == {"fgai/status": "offline"}
