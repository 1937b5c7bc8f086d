"""A schedule with a given number of movements an hour."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, count

from fgai.layout.model import Stand
from fgai.layout.stands import fits
from fgai.traffic.schedule.visit import Flight, Visit

STAY_S = (45 * 60.0, 80 * 60.0)
SHORTEST_SHARE = 0.3  # of that, where stands are few
STANDS_USED = 0.5  # on average, if the stays allow
JITTER = 0.4  # of the time between two arrivals
AMPLE_STANDS = 20  # a type that fits fewer comes less often
AIRLINE = "FGA"


def made_up(
    fleet: Sequence[Visit],
    movements_per_hour: float,
    stands: Sequence[Stand],
    chance: random.Random,
    from_s: float,
) -> Iterator[Visit]:
    """Endless, like a timetable's visits. Aircraft and airlines are drawn from `fleet`."""
    apart_s = 7200.0 / movements_per_hour
    share = min(max(STANDS_USED * len(stands) * apart_s / (sum(STAY_S) / 2), SHORTEST_SHARE), 1.0)
    room = {type_: sum(fits(stand, type_) for stand in stands) for type_ in {visit.type for visit in fleet}}
    weights = list(accumulate(min(room[visit.type], AMPLE_STANDS) + 0.01 for visit in fleet))
    for number in count():
        like, arrives_s = (
            chance.choices(fleet, cum_weights=weights)[0],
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
