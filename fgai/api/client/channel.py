"""A script's connection to the command port. A thread reads it, so that a busy script is no stalled one."""

import itertools
import json
import os
import socket
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import Any, NamedTuple

from fgai.commands.parsing import check_length
from fgai.files.settings_file import read_settings
from fgai.world.errors import FgaiError
from stg_tools.errors import FileError

DEFAULT_PORT = 5771
PATIENCE_S = 30.0
CLOSING_S = 2.0  # a frozen bridge must not keep a script from ending

Message = dict[str, Any]


class CommandError(FgaiError):
    """The bridge, or FlightGear, has refused a command."""


class TaskError(FgaiError):
    """A task has failed, or was stopped."""

    def __init__(self, text: str, state: str, reason: str) -> None:
        super().__init__(text)
        self.state, self.reason = state, reason


class NoBridge(FgaiError, ConnectionError):
    """There is no bridge, or it has gone."""


class Answers(NamedTuple):
    reply: Future[Message]
    report: Future[Message]  # only of a command that starts a task


def _port_in_settings() -> int:
    try:
        return int(read_settings().get("command_port", DEFAULT_PORT))
    except FileError as error:
        raise FgaiError(str(error)) from None


class Channel:
    def __init__(self, port: int | None) -> None:
        given = port or os.environ.get("FGAI_COMMAND_PORT") or _port_in_settings()
        try:
            self._socket = socket.create_connection(("127.0.0.1", int(given)), PATIENCE_S)
        except (OSError, ValueError, OverflowError):
            raise NoBridge(
                f"no bridge answers on port {given}. Start one with `fgai run` or `fgai fly`."
            ) from None
        self._socket.settimeout(None)
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.followers: list[Callable[[Message | None], None]] = []  # given each event, and None at the end
        self.fault = ""  # why the connection has ended
        self.closed = False  # by the script
        self._tags = itertools.count()
        self._open: dict[int, Answers] = {}
        self._sending, self._ending = threading.Lock(), threading.Lock()
        self._reader = threading.Thread(target=self._read, name="fgai", daemon=True)
        self._reader.start()

    def ask(self, request: Message) -> Answers:
        try:
            check_length(request.get("line", ""))  # the bridge hangs up on a flood
        except FgaiError as error:
            raise CommandError(str(error)) from None
        answers = Answers(Future(), Future())
        for future in answers:
            future.set_running_or_notify_cancel()  # so that a waiter's time-out cannot cancel it
        with self._ending:
            if self.fault:
                raise NoBridge(self.fault)
            self._open[tag := next(self._tags)] = answers
        with self._sending, suppress(OSError):  # the reader tells of it
            self._socket.sendall(json.dumps(request | {"tag": tag}).encode() + b"\n")
        return answers

    def close(self) -> None:
        """Returns when the bridge has let go of the script's objects."""
        with self._ending:
            self.fault, self.closed = self.fault or "the connection is closed.", True
        for how in (socket.SHUT_WR, socket.SHUT_RDWR):
            with suppress(OSError):
                self._socket.shutdown(how)
            self._reader.join(CLOSING_S)
        self._socket.close()

    def _read(self) -> None:
        fault = "the bridge has gone."
        try:
            with self._socket.makefile("rb") as stream:
                for message in map(json.loads, stream):
                    if "event" in message:
                        for follower in list(self.followers):
                            follower(message["event"])
                    elif "tag" in message:
                        self._settle(message)
                    else:
                        fault = message["text"]
                        break
        except (ValueError, KeyError, TypeError):
            fault = "what answers there is not a bridge."
        except OSError:
            pass
        with self._ending:
            self.fault = self.fault or fault
        for future in itertools.chain(*self._open.values()):
            if not future.done():
                future.set_exception(NoBridge(self.fault))
        for follower in list(self.followers):
            follower(None)

    def _settle(self, message: Message) -> None:
        answers = self._open[message["tag"]] if message.get("task") else self._open.pop(message["tag"])
        if (report := message.get("report")) is None:
            if message["ok"]:
                answers.reply.set_result(message)
            else:
                answers.reply.set_exception(CommandError(message["text"]))
        elif report["ok"]:
            answers.report.set_result(report["data"])
        else:
            data = report["data"]
            answers.report.set_exception(TaskError(report["text"], data["state"], data["reason"]))
