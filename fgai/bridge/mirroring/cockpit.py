"""A mirror's own pilot: what the bridge is told of them, and what it may show and say to them."""

import re
import secrets
from collections import deque
from contextlib import suppress
from typing import NamedTuple, get_args

from fgai.atc.radio.channels import HEARD
from fgai.bridge.mirroring.messages import COCKPIT, COMMON, Note, Report
from fgai.bridge.simulator.connection import Connection
from fgai.jetways.user.service import ROOT
from fgai.sim.guests import Order
from fgai.world.entity import Value
from fgai.world.properties import Properties
from fgai.world.track import Pose

IDLE_S, MOVING_S, PARKING_S = 1.0, 0.5, 0.2  # between reports; the last is for the distance to the stop
STILL_MPS, PARKING_MPS = 0.1, 3.0
ANSWER_S, MAX_ORDERS = 5.0, 10
SHOWN = (
    *COMMON,
    f"{ROOT}/door",
    *(f"{ROOT}/guidance/{name}" for name in ("stand", "steer", "note", "distance")),
)
WRITTEN = f"{ROOT}/notice", HEARD
ORDERS: dict[str, Order] = {order: order for order in get_args(Order)}
REFUSAL = f"error a mirror takes only {', '.join(ORDERS)}. Give other commands at the bridge."


class _Asked(NamedTuple):
    number: int
    order: Order
    request: str  # the add-on's
    at_s: float


class Cockpit:
    def __init__(self, properties: Properties) -> None:
        self._properties = properties
        self._orders: deque[_Asked] = deque()
        self._reported_s = float("-inf")
        for path in COCKPIT:
            properties.watch(path)

    def command(self, connection: Connection, request: str, line: str, now_s: float) -> None:
        if (order := ORDERS.get(line.strip().lower())) is None:
            connection.reply(request, REFUSAL)
        elif len(self._orders) >= MAX_ORDERS:
            connection.reply(request, "error too many commands at once: wait for replies")
        else:
            self._orders.append(_Asked(secrets.randbits(31), order, request, now_s))

    def forget_commands(self) -> None:
        self._orders.clear()

    def give_up_commands(self, connection: Connection, now_s: float) -> None:
        while self._orders and self._orders[0].at_s < now_s - ANSWER_S:
            connection.reply(
                self._orders.popleft().request, "error the bridge does not answer. Is it running?"
            )

    def report(self, aircraft: Pose | None, wants_whole: bool, now_s: float) -> Report | None:
        """None until one is due."""
        if now_s < self._reported_s + self._interval_s(aircraft):
            return None
        self._reported_s = now_s
        order = (self._orders[0].number, self._orders[0].order) if self._orders else None
        told = {path: str(self._properties.read(path) or "")[:500] for path in COCKPIT if aircraft}
        with suppress(ValueError):  # FlightGear gives impossible heights while it repositions
            return Report(
                sent_s=now_s, wants_whole=wants_whole, aircraft=aircraft, properties=told, order=order
            )
        return Report(sent_s=now_s, wants_whole=wants_whole, order=order)

    def hear(self, note: Note, connection: Connection | None) -> None:
        """The bridge may set no other properties than those listed here."""
        for path, value in note.shown.items():
            if path in SHOWN:
                self._properties.show(path, _harmless(value))
        if connection:
            for path, value in note.writes:
                if path in WRITTEN:
                    connection.write(path, _harmless(value))
            if note.reply and self._orders and self._orders[0].number == note.reply[0]:
                connection.reply(self._orders.popleft().request, note.reply[1])

    def clear(self) -> None:
        self.hear(Note(shown=dict.fromkeys(SHOWN, "")), None)

    def _interval_s(self, aircraft: Pose | None) -> float:
        speed_mps = abs(aircraft.speed_mps) if aircraft else 0.0
        if self._orders or (aircraft and aircraft.on_ground and STILL_MPS < speed_mps < PARKING_MPS):
            return PARKING_S
        return MOVING_S if speed_mps > STILL_MPS else IDLE_S


def _harmless(value: Value) -> Value:
    """FlightGear may hand what it speaks to Festival, as a string within a line of Scheme."""
    if isinstance(value, bool):
        return value
    return re.sub(r"[\\\x00-\x1f]", " ", str(value)[:400]).replace('"', "'")
