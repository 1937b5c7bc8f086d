"""Faults of the bridge, the simulator and the link, with traffic running. One simulator takes them all."""

import signal
import socket
from contextlib import ExitStack, suppress

import pytest

from fgai.link import control
from tests.support import rubbish
from tests.support.bridge import BridgeProcess
from tests.support.cab_gap import cab_to_door_m
from tests.support.flightgear import FlightGear
from tests.support.lossy import LossyRelay
from tests.support.paths import fg_root
from tests.support.ports import unused_port
from tests.support.right_world import Survey, wait_until_same
from tests.support.scene import read_object
from tests.support.telnet import wait_until

ADDON = "org.flightgear.addons.fgai"
HERE = {"latitude-deg": 63.9975, "longitude-deg": -22.635, "altitude-ft": 400}
COMMANDS = ("park BIKF 4 name=ICE1", "traffic BIKF movements-per-hour=40 runways=10,01")
JETWAYS, AIRCRAFT = 11, 10  # at the least
LOOPBACK = "127.0.0.1"
NOTICE = "/fgai/bridge/notice"


def is_busy(survey):
    moves = any(each.speed_mps > 2 for each in survey.drawn.values())
    return moves and len(survey.drawn) >= JETWAYS + AIRCRAFT


class Airport:
    """The simulator, and the bridge that serves it."""

    def __init__(self, simulator, fgai_program, folder, stack):
        self.simulator, self.bridge = simulator, None
        self._program, self._folder, self.stack = fgai_program, folder, stack

    @property
    def fg(self):
        return self.simulator.telnet

    def start_bridge(self, *options):
        port = unused_port()
        command = [self._program, "run", "--json", f"--command-port={port}", *options]
        command += [f"--command={line}" for line in COMMANDS]
        report = self._folder / f"bridge-{port}.jsonl"
        bridge = self.stack.enter_context(BridgeProcess(command, self.simulator.environment, report))
        bridge.port = port
        return bridge

    def start_telnet_bridge(self):
        return self.start_bridge(f"--telnet={LOOPBACK}:{self.simulator.telnet_port}")

    def hand_over_to(self, bridge):
        """Waits for its traffic."""
        self.bridge = bridge.wait_until_connected()
        wait_until(lambda: bridge.said("event").count("activated") > 1, 120, "the first aircraft")
        self.fg.set("/sim/speed-up", 8)
        wait_until(lambda: is_busy(Survey(self.simulator)), 60, "moving traffic")
        self.fg.set("/sim/speed-up", 1)

    def ask(self, line):
        return control.send(self.bridge.port, line)["data"]

    def connections(self):
        return sum("Connected" in text for text in self.bridge.said("news"))

    def same(self, also=lambda survey: True):
        return wait_until_same(self.simulator, self.bridge.port, also)

    def assert_right(self):
        """FlightGear draws what the bridge has, once each and in its place, and the traffic goes on."""
        first = self.same(is_busy)
        last = self.same(lambda now: now.time_s > first.time_s + 0.7 and max(now.moved_m(first).values()) > 2)
        if last.drawn["Gate 4"].jetway_state == "docked":
            named = self.fg.named()
            jetway, aircraft = (read_object(self.fg, named[name]) for name in ("Gate 4", "ICE1"))
            assert cab_to_door_m(jetway, aircraft, fg_root()) < 0.1
        assert "the user has left the airport" not in self.bridge.report.read_text()
        assert self.simulator.nasal_errors() == []
        return last

    def assert_back_after(self, upset):
        """On a new connection, the world is as it was."""
        connections, state = self.connections(), self.same().drawn["Gate 4"].jetway_state
        upset()
        self.bridge.wait_until_connected(connections + 1)
        assert self.assert_right().drawn["Gate 4"].jetway_state == state
        assert self.count("/sim/menubar/default", 'node.getValue("name") == "fgai"') == 1
        assert self.count("/io/channels", 'node.getName() == "fgai-in"') == 1

    def count(self, path, condition):
        loop = f'foreach (var node; props.getNode("{path}").getChildren()) n += {condition};'
        return int(self.fg.nasal(f"var n = 0; {loop} return n;"))

    def dock(self):
        self.fg.set("/sim/speed-up", 16)
        assert self.fg.command('dock "Gate 4"').startswith("ok ")
        self.fg.wait_for(self.fg.named()["Gate 4"] + "/jetway/state", "docked", 60)
        self.fg.set("/sim/speed-up", 1)

    def reload_addon(self):
        self.fg.set(f"/addons/by-id/{ADDON}/reload", True)

    def kill_and_restart_simulator(self):
        self.simulator.stop()
        self.simulator.start()

    def load_anew(self, nasal):
        """Runs what makes FlightGear load its scenery, and waits until it has."""
        assert self.fg.nasal(f'{nasal}; return getprop("/sim/sceneryloaded");') == "0"
        self.fg.wait_for("/sim/sceneryloaded", "true", 120)


@pytest.fixture(scope="module")
def shared(display, addon, fgai, fgai_program, tmp_path_factory):
    folder = tmp_path_factory.mktemp("faults")
    assert fgai("stg", "adopt", "BIKF", "--out", folder / "overlay").returncode == 0
    options = [f"--fg-scenery={root}" for root in (folder / "overlay", fg_root() / "Scenery")]
    options += "--lat={latitude-deg} --lon={longitude-deg} --altitude={altitude-ft}".format_map(HERE).split()
    simulator = FlightGear(display, addon, *options)
    with ExitStack() as stack:
        airport = Airport(simulator, fgai_program, folder, stack)
        bridge = airport.start_bridge()  # before the simulator
        with simulator:
            airport.hand_over_to(bridge)
            airport.dock()
            yield airport


@pytest.fixture
def airport(shared):
    if shared.bridge.process.poll() is not None:
        shared.hand_over_to(shared.start_bridge())
    yield shared
    assert [text for text in shared.bridge.said("problem") if "another bridge" not in text] == []


@pytest.mark.parametrize("datagrams", [rubbish.LINES, [rubbish.NO_LINE_END]], ids=["lines", "no line end"])
def test_rubbish_on_the_addons_port_does_no_harm(airport, datagrams):
    """The second fills the buffer of FlightGear's channel, which then takes nothing more."""
    with socket.socket(type=socket.SOCK_DGRAM) as sender:
        for data in datagrams:
            sender.sendto(data, (LOOPBACK, airport.simulator.udp_port))
    for _ in range(2):  # the first answer may get in ahead of the rubbish
        assert airport.fg.command("where").startswith("ok ")
    airport.assert_right()


def test_the_world_stands_still_during_a_replay_and_goes_on_from_there(airport):
    fg, away_deg = airport.fg, HERE["latitude-deg"] + 0.01
    fg.set("/position/latitude-deg", away_deg)
    wait_until(lambda: airport.ask("where")["latitude-deg"] == pytest.approx(away_deg))
    fg.nasal('fgcommand("replay"); setprop("/sim/speed-up", 4); return "";')
    wait_until(lambda: fg.number("/position/latitude-deg") < away_deg - 0.005, what="the replayed aircraft")
    held = airport.same()
    later = airport.same(lambda survey: survey.time_s > held.time_s + 4)
    assert max(later.moved_m(held).values()) < 0.01
    assert airport.ask("where")["latitude-deg"] == pytest.approx(away_deg)
    wait_until(lambda: "replay" in fg.get(NOTICE))

    ended_s = float(fg.nasal('setprop("/sim/replay/disable", 1); return getprop("/sim/time/elapsed-sec");'))
    after = airport.assert_right()
    for name, metres in after.moved_m(held).items():
        speed_mps = max(held.drawn[name].speed_mps, after.drawn[name].speed_mps) + 3
        assert metres < speed_mps * (after.time_s - ended_s + 1), name
    fg.fill("/position", HERE)


def test_the_world_outlasts_a_reload_of_the_scenery(airport):
    airport.load_anew('fgcommand("reinit", {subsystem: "scenery"})')
    airport.assert_right()


def test_a_reposition_onto_a_parked_aircraft_takes_its_place(airport):
    drawn = airport.same().drawn
    rows = [row for row in airport.ask("list") if row["task"] == "call" and row["id"] in drawn]
    parked = next(row for row in rows if row["state"] and not drawn[row["id"]].speed_mps)
    place = {name: parked[name] for name in ("latitude-deg", "longitude-deg", "heading-deg")}
    airport.fg.fill("/sim/presets", place | {"altitude-ft": -9999})
    airport.load_anew('setprop("/sim/presets/airport-id", ""); fgcommand("reposition")')
    airport.same(lambda survey: parked["id"] not in survey.drawn)
    airport.assert_right()
    for node in ("/sim/presets", "/position"):
        airport.fg.fill(node, HERE)


def test_the_world_comes_back_after_a_reload_of_the_addon(airport):
    airport.assert_back_after(airport.reload_addon)


def test_a_taken_port_is_told_on_the_screen_and_opened_once_it_is_free(airport):
    fg, port = airport.fg, airport.simulator.udp_port

    def take(holder):
        with suppress(OSError):
            return holder.bind((LOOPBACK, port)) is None

    def hold_the_port_for_a_while():
        with socket.socket(type=socket.SOCK_DGRAM) as holder:
            fg.set("/fgai/port", 0)
            airport.reload_addon()
            wait_until(lambda: take(holder))
            fg.set("/fgai/port", port)
            airport.reload_addon()
            wait_until(lambda: f"another program has UDP port {port}" in fg.get(NOTICE))

    airport.assert_back_after(hold_the_port_for_a_while)
    fg.wait_for(NOTICE, "")


def test_a_frozen_simulator_is_waited_for(airport):
    def last_news():
        return [text for text in airport.bridge.said("news") if "FlightGear" in text][-1]

    airport.simulator.process.send_signal(signal.SIGSTOP)
    try:
        wait_until(lambda: last_news() == "FlightGear is silent. Waiting for it.", 60)
    finally:
        airport.simulator.process.send_signal(signal.SIGCONT)
    airport.assert_right()
    wait_until(lambda: last_news() == "FlightGear answers again.")


@pytest.mark.audit
def test_the_world_comes_back_after_a_reset(airport):
    airport.assert_back_after(airport.simulator.reset)


@pytest.mark.audit
def test_the_world_comes_back_in_a_simulator_that_is_killed_and_restarted(airport):
    airport.assert_back_after(airport.kill_and_restart_simulator)


def test_a_frozen_bridge_loses_its_objects_until_it_runs_again(airport):
    def freeze():
        link = f'globals["__addon[{ADDON}]__"].Link'
        usual_s = airport.fg.nasal(f"var usual = {link}.SILENCE_S; {link}.SILENCE_S = 2; return usual;")
        airport.bridge.process.send_signal(signal.SIGSTOP)
        try:
            wait_until(lambda: not airport.fg.objects(True) and not airport.fg.natives(True), 60)
        finally:
            airport.fg.nasal(f"return {link}.SILENCE_S = {usual_s};")
            airport.bridge.process.send_signal(signal.SIGCONT)

    airport.assert_back_after(freeze)


@pytest.mark.audit
def test_a_second_bridge_is_told_to_wait_and_takes_over_when_the_first_ends(airport):
    second = airport.start_bridge()
    (problem,) = wait_until(lambda: second.said("problem"), 60)
    assert "served by another bridge" in problem
    airport.assert_right()
    assert airport.bridge.stop() == 0
    airport.hand_over_to(second)
    airport.assert_right()
    assert airport.count("/io/channels", 'find("fgai", node.getName()) == 0') == 2


@pytest.mark.audit
def test_a_fifth_of_the_datagrams_are_lost_a_fifth_repeated_and_a_fifth_reordered(airport):
    relay = airport.stack.enter_context(LossyRelay(airport.simulator.udp_port))
    bridge = airport.start_bridge(f"--port={relay.port}")
    assert airport.bridge.stop() == 0
    airport.hand_over_to(bridge)
    airport.fg.set("/sim/freeze/clock", True)  # so that the traffic starts no task between ours
    airport.fg.command("where")
    first, again = (int(airport.fg.command('dock "Gate 4"').removeprefix("ok ")) for _ in range(2))
    airport.fg.set("/sim/freeze/clock", False)
    assert again == first + 1  # each line ran exactly once
    airport.dock()
    airport.assert_right()
    assert min(relay.spoiled[how] for how in ("lost", "repeated", "delayed")) > 10
    relay.share = 0


@pytest.mark.audit
def test_a_bridge_that_is_killed_and_restarted_leaves_nothing_of_the_old_one(airport):
    assert airport.fg.command("park BIKF name=OLD").startswith("ok ")
    airport.same(lambda survey: "OLD" in survey.drawn)
    airport.bridge.stop(signal.SIGKILL)
    airport.hand_over_to(airport.start_telnet_bridge())
    assert "OLD" not in airport.assert_right().drawn


@pytest.mark.audit
def test_over_telnet_the_world_comes_back_after_a_reload_and_a_reset(airport):
    if not any("telnet" in text for text in airport.bridge.said("news")):
        airport.bridge.stop()
        airport.hand_over_to(airport.start_telnet_bridge())
    airport.assert_back_after(airport.reload_addon)
    airport.assert_back_after(airport.simulator.reset)


def test_a_killed_bridge_takes_its_objects_and_no_others(airport):
    place = {f"position/{name}": value for name, value in HERE.items()}
    airport.fg.fill("/ai/models/object[0]", {"path": "Models/Airport/windsock.xml", "name": "Mine", **place})
    airport.fg.set("/ai/models/object[0]/load", True)
    airport.bridge.stop(signal.SIGKILL)
    assert "went away" in airport.fg.command("help")
    wait_until(lambda: not (survey := Survey(airport.simulator)).faults and list(survey.drawn) == ["Mine"])
    airport.fg.nasal('props.getNode("/ai/models/object[0]").remove(); return "";')
    assert airport.simulator.nasal_errors() == []
