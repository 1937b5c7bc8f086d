"""An aircraft of the traffic."""

from __future__ import annotations

from typing import TYPE_CHECKING

from fgai.traffic.air import Flying
from fgai.traffic.apron import Booking
from fgai.traffic.driver import Driver
from fgai.traffic.visit import Visit
from fgai.world.entity import Vehicle
from fgai.world.signal import Signal

if TYPE_CHECKING:
    from fgai.traffic.tower import Tower

WAITING = "traffic/waiting"  # why, in words; empty while it is not


class TrafficAircraft(Vehicle):
    def __init__(self, name: str, visit: Visit, tower: Tower, offset_s: float) -> None:
        """`offset_s` turns the visit's times into the world's."""
        super().__init__(name, visit.type)
        self.visit, self.tower, self.offset_s = visit, tower, offset_s
        self.booking: Booking | None = None
        self.driver: Driver | None = None
        self.flying: Flying | None = None
        self.guided = True
        self.parked = False  # on its stand, and not yet due to leave
        self.called_away = Signal()  # fires when its stay is cut short
        self.leaves_because = ""
        self._waits_for: tuple[str, str] = "", ""

    def wait(self, reason: str = "", blocker: str = "") -> None:
        """Say why it waits and for whom, if that is news. With no reason it waits no more."""
        if (reason, blocker) != self._waits_for:
            self._waits_for = reason, blocker
            self.set(WAITING, reason)
            if reason:
                self.tower.world.emit(self, "waiting", reason=reason, **({"for": blocker} if blocker else {}))
