"""Whether the bridge's ports are free, or held by the right program."""

import json
import os
import socket
from collections.abc import Iterator, Mapping
from contextlib import suppress

from fgai.link import control
from fgai.link.transport import LOOPBACK
from fgai.setup.finding import Finding

PATIENCE_S = 2.0


def check_ports(ports: Mapping[str, int]) -> Iterator[Finding]:
    def cure(name: str) -> str:
        return f"Stop that program, or choose another with --{name}, or {name} = N in the settings."

    port, command_port, web_port = ports["port"], ports["command_port"], ports["web_port"]
    if _is_free(port, socket.SOCK_DGRAM):
        yield Finding("port", "ok", f"UDP {port} is free")
    elif _is_linked(command_port, port):
        yield Finding("port", "ok", f"FlightGear has UDP {port}, and the bridge is connected to it")
    else:
        message = f"UDP {port} is in use, as it is while FlightGear runs with the add-on."
        yield Finding("port", "warning", message, f"If it is not FlightGear: {cure('port')}")

    bridge = False
    if _is_free(command_port, socket.SOCK_STREAM):
        yield Finding("command-port", "ok", f"{command_port} is free: no bridge runs")
    elif bridge := _is_bridge(command_port):
        yield Finding("command-port", "ok", f"a bridge answers on {command_port}")
    else:
        yield Finding("command-port", "error", f"Another program has {command_port}.", cure("command-port"))

    if web_port == command_port:
        yield Finding("web-port", "warning", f"{web_port} is the command port too.", "Change one of them.")
    elif _is_free(web_port, socket.SOCK_STREAM):
        yield Finding("web-port", "ok", f"{web_port} is free")
    elif bridge:
        yield Finding("web-port", "ok", f"{web_port} is in use, as it is by a bridge with --web")
    else:
        yield Finding("web-port", "warning", f"Another program has {web_port}.", cure("web-port"))


def _is_free(port: int, kind: socket.SocketKind) -> bool:
    with socket.socket(socket.AF_INET, kind) as probe, suppress(OSError):
        if kind == socket.SOCK_STREAM and os.name == "posix":  # as the bridge's own servers do
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        probe.bind((LOOPBACK, port))
        return True
    return False


def _is_linked(command_port: int, port: int) -> bool:
    with suppress(OSError):
        answer = control.ask_process(command_port, "link", patience_s=PATIENCE_S)
        return bool(answer["data"] == {"connected": True, "port": port})
    return False


def _is_bridge(port: int) -> bool:
    with (
        suppress(OSError, ValueError, KeyError, TypeError),
        socket.create_connection((LOOPBACK, port), PATIENCE_S) as talk,
    ):
        talk.sendall(b'{"line": "help help"}\n')
        with talk.makefile("rb") as stream:
            return isinstance(json.loads(stream.readline(100_000))["ok"], bool)
    return False
