"""Those who wait because the runway is booked up. Times far ahead would be wrong when they came."""

import math

from fgai.surface.router import NoRoute

AHEAD_S = 900.0  # a runway time is given no further ahead,
LEAST_DELAY_S = 180.0  # unless it is within this of the soonest possible
ASK_AGAIN_S = (30.0, 180.0)


class BookedUp(NoRoute):
    """The runway has no time to give out yet. Ask again when its queue opens."""


class RunwayQueue:
    """All wake when it opens, in the order in which they came. The first that is refused closes it again."""

    def __init__(self, purpose: str) -> None:
        self._purpose, self.opens_s, self.leader = purpose, -math.inf, ""
        self._last_s = -math.inf  # the latest time that it has let through

    @property
    def reason(self) -> str:
        return f'it is in line to {self._purpose}, after "{self.leader}"'

    def admit(self, now_s: float, soonest_s: float, moment_s: float, leader: str) -> None:
        """Raises BookedUp if `moment_s` is too far ahead.

        One at a time may go beyond that, or a stream of arrivals would shut out all departures.
        """
        over_s = min(moment_s, self._last_s) - max(now_s + AHEAD_S, soonest_s + LEAST_DELAY_S)
        if over_s > 0.0:
            self.opens_s, self.leader = now_s + min(max(over_s, ASK_AGAIN_S[0]), ASK_AGAIN_S[1]), leader
            raise BookedUp(self.reason, leader)
        self._last_s = max(self._last_s, moment_s)
