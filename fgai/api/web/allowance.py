"""How much the page's clients may ask for, all together."""

import time


class Allowance:
    def __init__(self, per_s: float, most: float) -> None:
        self._per_s, self._most = per_s, most
        self._left, self._at_s = most, time.monotonic()

    def take(self, cost: float = 1.0) -> bool:
        """A large cost is granted too, and is paid off before the next."""
        if self._refilled() < 1.0:
            return False
        self.charge(cost)
        return True

    def charge(self, cost: float) -> None:
        self._left -= cost

    def owed_s(self) -> float:
        """Until all that was charged is paid off."""
        return max(0.0, -self._refilled() / self._per_s)

    def _refilled(self) -> float:
        now_s = time.monotonic()
        self._left, self._at_s = min(self._most, self._left + (now_s - self._at_s) * self._per_s), now_s
        return self._left
