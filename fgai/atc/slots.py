"""Runway times for those who keep no plan. They are in no order, so the planned arrivals keep off them."""

from collections.abc import Iterable
from typing import NamedTuple

from fgai.atc.runway_queue import gap_s
from fgai.surface.wake import RunwayUser

LINGERS_S = 25.0  # a person takes longer to leave the runway
SPARE_S, SPARE_SHARE = 12.0, 0.1  # of the time until the slot, in planning


class Slot(NamedTuple):
    """Of a touchdown, or the start of a take-off roll."""

    user: RunwayUser
    first_s: float
    last_s: float

    def clashes(self, other: RunwayUser, time_s: float, spare_s: float = 0.0) -> bool:
        after_s, before_s = gap_s(self.user, other), gap_s(other, self.user)
        return bool(after_s) and self.first_s - before_s - spare_s < time_s < self.last_s + after_s + spare_s


def first_free_s(slots: Iterable[Slot], user: RunwayUser, time_s: float, now_s: float | None = None) -> float:
    """From `time_s` on. With `now_s`, it leaves room for the slots to move."""
    for slot in sorted(slots, key=lambda each: each.first_s):
        spare_s = 0.0 if now_s is None else SPARE_S + SPARE_SHARE * max(slot.last_s - now_s, 0.0)
        if slot._replace(last_s=slot.last_s + LINGERS_S * bool(spare_s)).clashes(user, time_s, spare_s):
            time_s = slot.last_s + gap_s(slot.user, user) + spare_s + LINGERS_S * bool(spare_s)
    return time_s
