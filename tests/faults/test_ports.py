"""The bridge's ports, taken by another program or sent rubbish. No simulator runs."""

import itertools
import json
import os
import socket
import sys
import threading
import urllib.request
from contextlib import contextmanager, suppress

import pytest

from fgai.link import control
from fgai.setup.ports import check_ports
from tests.support import home, rubbish
from tests.support.bridge import BridgeProcess
from tests.support.ports import unused_port
from tests.support.telnet import wait_until

LOOPBACK = "127.0.0.1"
STATUS = "12.5,1,animated,64,-22,1000,63,-21,100,90,1,2,10,5"
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="its stand-in for fgfs is a script")


@contextmanager
def held_port(kind=socket.SOCK_STREAM):
    with socket.socket(type=kind) as holder:
        holder.settimeout(60)
        holder.bind((LOOPBACK, 0))
        if kind == socket.SOCK_STREAM:
            holder.listen()
        yield holder, holder.getsockname()[1]


@pytest.fixture
def environment(tmp_path):
    """Its FlightGear flies for as long as the file `flying` is there."""
    script = (
        f'#!/bin/sh\ncd "{tmp_path}"\ntouch flying\nwhile [ -e flying ]; do sleep 0.1; done\ntouch landed\n'
    )
    home.write(tmp_path, {"fgfs": script})
    with held_port(socket.SOCK_DGRAM) as (_, port), held_port() as (_, commands), held_port() as (_, web):
        ports = {"FGAI_PORT": port, "FGAI_COMMAND_PORT": commands, "FGAI_WEB_PORT": web}
    return os.environ | {"FGFS": str(tmp_path / "fgfs")} | {name: str(each) for name, each in ports.items()}


@pytest.mark.parametrize(
    ("command", "option", "kind"),
    [
        ("run", "--command-port", socket.SOCK_STREAM),
        ("run", "--web-port", socket.SOCK_STREAM),
        pytest.param("fly", "--port", socket.SOCK_DGRAM, marks=posix_only),
    ],
)
def test_a_port_that_is_taken_is_named_with_its_cure(fgai, environment, tmp_path, command, option, kind):
    with held_port(kind) as (_, port):
        result = fgai(command, "--web", option, port, env=environment)
    assert result.returncode == 1 and not (tmp_path / "flying").exists()
    assert f"port {port} is taken" in result.stderr and f"with {option}." in result.stderr


@posix_only
def test_stop_does_not_end_a_flight(fgai, fgai_program, environment, tmp_path):
    with BridgeProcess([fgai_program, "fly"], environment, tmp_path / "said.txt") as bridge:
        wait_until((tmp_path / "flying").exists, 120)
        assert "`fgai stop`" in fgai("run", env=environment).stderr
        result = fgai("stop", env=environment)
        assert result.returncode == 1 and "Close FlightGear" in result.stderr
        (tmp_path / "flying").unlink()
        assert bridge.process.wait(60) == 0 and (tmp_path / "landed").exists()


def test_send_takes_no_other_program_for_a_bridge(fgai):
    def babble():
        with holder.accept()[0] as caller:
            caller.recv(1000)
            caller.sendall(rubbish.NOISE)

    with held_port() as (holder, port):
        threading.Thread(target=babble, daemon=True).start()
        result = fgai("send", "list", "--command-port", port)
    assert result.returncode == 1 and f"no bridge answers on port {port}" in result.stderr


@pytest.fixture(scope="module")
def running(fgai_program, tmp_path_factory):
    """A bridge, the socket that it takes for the add-on's, and its ports by option."""
    ports = {"--command-port": unused_port(), "--web-port": unused_port()}
    with held_port(socket.SOCK_DGRAM) as (addon, port):
        options = [f"{name}={each}" for name, each in (ports | {"--port": port}).items()]
        report = tmp_path_factory.mktemp("bridge") / "said.jsonl"
        with BridgeProcess([fgai_program, "run", "--json", "--web", *options], os.environ, report) as bridge:
            wait_until(lambda: any("Waiting" in text for text in bridge.said("news")), 120, "its start")
            yield bridge, addon, ports


def answers(port, data):
    with socket.create_connection((LOOPBACK, port), 60) as caller, suppress(ConnectionError):
        caller.sendall(data)
        caller.shutdown(socket.SHUT_WR)
        return caller.makefile("rb").read()


@pytest.mark.parametrize("option", ["--command-port", "--web-port"])
def test_rubbish_on_a_tcp_port_does_no_harm(running, option):
    bridge, _, ports = running
    for data in [*rubbish.LINES, rubbish.NO_LINE_END * 50]:
        answers(ports[option], data)
    reply = control.send(ports["--command-port"], "list")
    assert (reply["ok"], reply["data"]) == (True, [])
    page = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with page.open(f"http://{LOOPBACK}:{ports['--web-port']}/", timeout=60) as response:
        assert response.status == 200
    assert bridge.said("problem") == []


def test_an_overlong_request_is_told_the_limit(running):
    answer = json.loads(answers(running[2]["--command-port"], b"x" * (control.LINE_BYTES + 1) + b"\n"))
    assert not answer["ok"] and f"{control.LINE_BYTES:,} bytes" in answer["text"]


def test_rubbish_on_the_udp_port_does_no_harm(running):
    bridge, addon, _ = running
    _, name, _, port, *_ = addon.recv(4000).decode().split(",")

    def greeted():
        for data in [*rubbish.LINES, rubbish.NO_LINE_END]:
            addon.sendto(data, (LOOPBACK, int(port)))
        greeting = f"fgai1,{name},1,1,0,1;{STATUS};value;failed,x,y;ground,1;simulator,none,9.9,none"
        addon.sendto(greeting.encode(), (LOOPBACK, int(port)))
        return "Connected to FlightGear 9.9." in bridge.said("news")

    wait_until(greeted, 60, "the connection")
    assert bridge.said("problem") == ["The add-on sent a malformed `failed` message. Is it of this version?"]


def test_doctor_knows_flightgears_port_once_the_bridge_is_connected(fgai_program, environment, tmp_path):
    with held_port(socket.SOCK_DGRAM) as (addon, port), held_port(socket.SOCK_DGRAM) as (_, other):
        ports = {name: int(environment[f"FGAI_{name.upper()}"]) for name in ("command_port", "web_port")}

        def severity(port):
            return next(check_ports(ports | {"port": port})).severity

        def is_known():
            status = f"fgai1,{name},1,{next(numbers)},0,1;{STATUS};simulator,none,9.9,none"
            addon.sendto(status.encode(), (LOOPBACK, int(reply_port)))
            return severity(port) == "ok"

        with BridgeProcess([fgai_program, "run", f"--port={port}"], environment, tmp_path / "said.txt"):
            _, name, _, reply_port, *_ = addon.recv(4000).decode().split(",")
            numbers = itertools.count(1)
            assert severity(port) == "warning"
            wait_until(is_known, 60, "the connection")
            assert severity(other) == "warning"


def test_a_telnet_server_that_talks_rubbish_is_tried_again(fgai_program, environment, tmp_path):
    with held_port() as (server, port):
        command = [fgai_program, "run", "--json", f"--telnet={LOOPBACK}:{port}"]
        with BridgeProcess(command, environment, tmp_path / "said.jsonl") as bridge:
            with server.accept()[0] as first, suppress(ConnectionError):
                first.sendall(b"".join(rubbish.LINES) + rubbish.NO_LINE_END * 10)
                first.makefile("rb").read()
            with server.accept()[0] as second:
                assert second.makefile("rb").readline() == b"data\r\n"
            assert bridge.said("problem") == [] and bridge.stop() == 0


@posix_only
def test_a_bridge_that_fails_frees_its_ports_and_lets_the_flight_go_on(environment, tmp_path):
    broken = "from fgai.bridge.live import Bridge; del Bridge._turn; from fgai.cli.main import main; main()"
    report = tmp_path / "said.txt"
    with BridgeProcess([sys.executable, "-c", broken, "fly"], environment, report) as bridge:
        wait_until(lambda: "FlightGear flies on" in report.read_text(), 120, "the failure")
        with pytest.raises(ConnectionRefusedError):
            control.send(int(environment["FGAI_COMMAND_PORT"]), "list")
        wait_until((tmp_path / "flying").exists, 60)
        (tmp_path / "flying").unlink()
        assert bridge.process.wait(60) == 1 and (tmp_path / "landed").exists()
