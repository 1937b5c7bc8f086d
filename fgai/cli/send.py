"""`fgai send`."""

import re
import threading
from contextlib import suppress
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from fgai.cli import options
from fgai.cli.asking import NOT_STARTED, ask
from fgai.cli.output import complain, say, say_json
from fgai.commands.parsing import check_length, quote
from fgai.world.errors import FgaiError
from fgai.world.lines import Lines

QUIET_S = 1.0  # most refusals come sooner
WAITING = "waiting for the task to end. Ctrl-C ends the waiting, not the task."


class WithNegativeNumbers(TyperCommand):
    """Takes -22.6 for a word of the line, not for an option."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        ctx.ignore_unknown_options = any(re.match(r"-\.?\d", word) for word in args)
        return super().parse_args(ctx, args)


def send(
    line: Annotated[list[str], typer.Argument(help="The command, as one argument or as several. Try: help")],
    command_port: options.CommandPort = options.DEFAULT_COMMAND_PORT,
    wait: Annotated[
        bool, typer.Option("--wait", help="Wait for the task's end, and print its report.")
    ] = False,
    as_json: options.Json = False,
) -> None:
    """Send a command to the running bridge, and print its reply.

    `fgai send help` lists the commands.
    """
    whole = line[0] if len(line) == 1 else " ".join(map(quote, line))
    check_length(whole)  # the bridge hangs up on a flood, which would read as its absence
    notice = threading.Timer(QUIET_S, _tell_of_waiting, [command_port])
    if wait:
        notice.start()
    try:
        answer = ask(command_port, whole, wait)
    finally:
        notice.cancel()
    text = answer["text"]  # its line breaks are meant: the bridge has escaped the others
    if as_json:
        say_json(answer)
    elif answer["ok"]:
        say(Lines(["ok", *text.split("\n")]) if "\n" in text else f"ok {text}".rstrip())
    else:
        say(Lines(f"error {text}".split("\n")))
    if not as_json and isinstance(data := answer.get("data"), dict) and "warning" in data:
        complain(data["warning"])
    raise typer.Exit(0 if answer["ok"] else 1)


def _tell_of_waiting(port: int) -> None:
    complain(WAITING)
    with suppress(FgaiError):
        if NOT_STARTED in ask(port, "where")["text"]:  # any refusal says so
            complain(NOT_STARTED)
