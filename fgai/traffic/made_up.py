"""A schedule with a given number of movements an hour."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count

from fgai.traffic.visit import Flight, Visit

STAY_S = (45 * 60.0, 80 * 60.0)
SHORTEST_SHARE = 0.3  # of that, where stands are few
STANDS_USED = 0.5  # on average, if the stays allow
JITTER = 0.4  # of the time between two arrivals
AIRLINE = "FGA"


def made_up(
    fleet: Sequence[Visit], movements_per_hour: float, stands: int, from_s: float, chance: random.Random
) -> Iterator[Visit]:
    """Endless, like a timetable's visits. Aircraft and airlines are drawn from `fleet`."""
    apart_s = 7200.0 / movements_per_hour
    share = min(max(STANDS_USED * stands * apart_s / (sum(STAY_S) / 2), SHORTEST_SHARE), 1.0)
    for number in count():
        like, arrives_s = (
            chance.choice(fleet),
            from_s - STAY_S[1] + apart_s * (number + JITTER * chance.random()),
        )
        leaves_s, airline = arrives_s + share * chance.uniform(*STAY_S), like.airline or AIRLINE
        visit = replace(
            like,
            arrival=Flight(f"{airline}{100 + 2 * number % 9900}", arrives_s),
            departure=Flight(f"{airline}{101 + 2 * number % 9900}", leaves_s),
        )
        if arrives_s >= from_s:
            yield visit
        elif leaves_s >= from_s:
            yield replace(visit, arrival=None, since_s=from_s)
