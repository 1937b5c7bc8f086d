"""The commands that read and set FlightGear's properties. They are answered when FlightGear has done it."""

import json
from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from pydantic import AfterValidator, PlainValidator

from fgai.commands.registry import Handler, LaterReply, Reply
from fgai.sim.simulation import Simulation
from fgai.world.entity import Value
from fgai.world.errors import FgaiError
from fgai.world.properties import MAX_TEXT_BYTES, PropertyPath, Simulator, as_value

SENT = "sent to FlightGear"  # for whoever does not wait for the answer


def _scalar(given: Any) -> Value:
    if isinstance(given, str):
        if "\0" in given or len(given.encode(errors="replace")) > MAX_TEXT_BYTES:
            raise ValueError(f"text may have at most {MAX_TEXT_BYTES:,} bytes, and no NUL")
        return given
    if isinstance(given, bool):
        return given
    if isinstance(given, int | float) and abs(given) < 1e300:
        return float(given)  # a node that began as an integer would cut the fraction off later values
    raise ValueError("it should be a finite number, true, false or text")


Scalar = Annotated[Value, PlainValidator(_scalar)]


def get(simulation: Simulation, path: PropertyPath) -> Reply:
    """Tells the value of one of FlightGear's properties."""
    pending = LaterReply()

    def on_values(values: list[Value | None], fault: str) -> None:
        (value,) = values
        fault = fault or (f"{path} has no value." if value is None else "")
        pending.finish(Reply(False, fault) if fault else Reply(True, _spelled(value), value))

    _simulator(simulation).read([path], on_values)
    return Reply(True, SENT, pending=pending)


def get_all(simulation: Simulation, paths: Sequence[PropertyPath]) -> Reply:
    """Tells the values of a list of properties, with null for one that has none. It takes JSON."""
    pending = LaterReply()

    def on_values(values: list[Value | None], fault: str) -> None:
        pending.finish(Reply(False, fault) if fault else Reply(True, json.dumps(values), values))

    _simulator(simulation).read(paths, on_values)
    return Reply(True, SENT, pending=pending)


def set_(
    simulation: Simulation, path: PropertyPath, value: Annotated[Scalar, AfterValidator(as_value)]
) -> Reply:
    """Sets one of FlightGear's properties. Text that spells a number, true or false becomes that."""
    return set_all(simulation, {path: value})


def set_all(simulation: Simulation, values: Mapping[PropertyPath, Scalar]) -> Reply:
    """Sets many properties, given as a JSON object of paths and values. Text stays text."""
    if any(f"{path}/".startswith("/fgai/link/") for path in values):
        raise FgaiError("/fgai/link is the bridge's own.")
    pending = LaterReply()
    _simulator(simulation).write(values, lambda fault: pending.finish(Reply(not fault, fault)))
    return Reply(True, SENT, pending=pending)


HANDLERS: list[Handler] = [get, get_all, set_, set_all]


def _simulator(simulation: Simulation) -> Simulator:
    if (simulator := simulation.world.properties.simulator) is None:
        raise FgaiError("no FlightGear is connected. Start it with the add-on.")
    return simulator


def _spelled(value: Value | None) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return f"{value:.15g}" if isinstance(value, float) else str(value)
