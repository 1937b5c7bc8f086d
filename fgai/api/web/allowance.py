"""How much the page's clients may ask for, all together."""

import time


class Allowance:
    def __init__(self, per_s: float, most: float) -> None:
        self._per_s, self._most = per_s, most
        self._left, self._at_s = most, time.monotonic()

    def take(self, cost: float = 1.0) -> bool:
        """A large cost is granted too, and is paid off before the next."""
        now_s = time.monotonic()
        self._left, self._at_s = min(self._most, self._left + (now_s - self._at_s) * self._per_s), now_s
        if self._left < 1.0:
            return False
        self.charge(cost)
        return True

    def charge(self, cost: float) -> None:
        self._left -= cost
