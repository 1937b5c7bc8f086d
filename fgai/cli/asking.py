"""Asking a running bridge, on its command port."""

from typing import Any

from fgai.world.errors import FgaiError

NOT_STARTED = "The world starts when FlightGear connects; `fgai run --offline` needs no FlightGear."


def ask(port: int, line: str, wait: bool = False) -> dict[str, Any]:
    """The answer, which may be a refusal. Raises FgaiError if there is none."""
    from fgai.link import control

    try:
        return control.send(port, line, wait)
    except OSError:
        raise FgaiError(
            f"no bridge answers on port {port}. Start one with `fgai run` or `fgai fly`."
        ) from None
