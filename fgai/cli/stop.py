"""`fgai stop`."""

from fgai.cli import options
from fgai.cli.output import say, say_json
from fgai.world.errors import FgaiError


def stop(
    command_port: options.CommandPort = options.DEFAULT_COMMAND_PORT, as_json: options.Json = False
) -> None:
    """End the running bridge, such as the one that starts at login. FlightGear goes on."""
    from fgai.link import control

    try:
        answer = control.ask_process(command_port, "stop", until_closed=True)
    except ConnectionRefusedError:
        answer = None
    except OSError:
        raise FgaiError(
            f"the program on port {command_port} has not stopped: it is busy, or it is no bridge. "
            "Try again, or end it in your system's list of processes."
        ) from None
    if answer and not answer["ok"]:
        raise FgaiError(answer["text"])
    if as_json:
        say_json({"stopped": bool(answer)})
    else:
        say("The bridge has stopped." if answer else f"No bridge runs on port {command_port}.")
