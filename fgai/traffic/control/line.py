"""Those who wait because the runway is booked up. Times far ahead would be wrong when they came."""

import math

from fgai.airport.planning.router import NoRoute
from fgai.tasks.context import Context
from fgai.tasks.job import Steps

AHEAD_S = 900.0  # a runway time is given no further ahead,
LEAST_DELAY_S = 180.0  # unless it is within this of the soonest possible
ASK_AGAIN_S = (30.0, 180.0)


class BookedUp(NoRoute):
    pass


class RunwayQueue:
    """All wake when it opens, in the order in which they came. The first that is refused closes it again."""

    def __init__(self, purpose: str) -> None:
        self._purpose, self._opens_s, self._leader = purpose, -math.inf, ""

    @property
    def reason(self) -> str:
        return f'it is in line to {self._purpose}, after "{self._leader}"'

    def admit(self, now_s: float, soonest_s: float, moment_s: float, leader: str) -> None:
        """Raises BookedUp if `moment_s` is too far ahead."""
        over_s = moment_s - max(now_s + AHEAD_S, soonest_s + LEAST_DELAY_S)
        if over_s > 0.0:
            self._opens_s, self._leader = now_s + min(max(over_s, ASK_AGAIN_S[0]), ASK_AGAIN_S[1]), leader
            raise BookedUp(self.reason, leader)

    def wait(self, context: Context, until_s: float = math.inf) -> Steps:
        if context.now_s < self._opens_s:
            context.entity.wait(self.reason, self._leader)
        while context.now_s < min(self._opens_s, until_s):
            yield self._opens_s
