"""A schedule with a given number of movements an hour, as far as the stands can hold them."""

import math
import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, chain, count

from fgai.layout.model import Stand
from fgai.layout.stands import fits
from fgai.traffic.schedule.visit import Flight, Visit
from fgai.world.types import VehicleType

STAY_S = (45 * 60.0, 80 * 60.0)
SHORTEST_SHARE = 0.3  # of that, where stands are few
STANDS_USED = 0.5  # on average, if the stays allow
HELD_S = 600.0  # a stand is, for the way in and the pushback
JITTER = 0.4  # of the time between two arrivals
AMPLE_STANDS = 20  # a type that fits fewer comes less often
TYPES_TRIED = 6  # for one that there is room for
NO_STANDS_PER_HOUR = 12.0  # where each must turn round on the runway
AIRLINE = "FGA"


class Room:
    """Until when each stand is spoken for, in a schedule that is made up in the order of its arrivals."""

    def __init__(self, stands: Iterable[Stand]) -> None:
        self._until_s = dict.fromkeys(sorted(stands, key=lambda stand: stand.radius_m), -math.inf)

    def take(self, type_: VehicleType, from_s: float, until_s: float) -> bool:
        """The smallest that is free, if any is."""
        for stand, taken_until_s in self._until_s.items():
            if taken_until_s + HELD_S <= from_s and fits(stand, type_):
                self._until_s[stand] = until_s
                return True
        return False


def most_per_hour(stands: Sequence[Stand]) -> float:
    return 7200.0 * len(stands) / (SHORTEST_SHARE * sum(STAY_S) / 2 + HELD_S) or NO_STANDS_PER_HOUR


def made_up(
    fleet: Sequence[Visit],
    smaller: Sequence[Visit],
    movements_per_hour: float,
    stands: Sequence[Stand],
    chance: random.Random,
    from_s: float,
) -> Iterator[Visit]:
    """Endless, like a timetable's visits. Aircraft and airlines are drawn from `fleet`.

    Where those have no room, the first of `smaller` that has comes.
    """
    apart_s, room = 7200.0 / movements_per_hour, Room(stands)
    share = min(max(STANDS_USED * len(stands) * apart_s / (sum(STAY_S) / 2), SHORTEST_SHARE), 1.0)
    fitting = {
        type_: sum(fits(stand, type_) for stand in stands) for type_ in {visit.type for visit in fleet}
    }
    weights = list(accumulate(min(fitting[visit.type], AMPLE_STANDS) + 0.01 for visit in fleet))
    has_stands = any(fitting.values())
    for number in count():
        arrives_s = from_s - STAY_S[1] + apart_s * (number + JITTER * chance.random())
        leaves_s = arrives_s + share * chance.uniform(*STAY_S)
        drawn = chain((chance.choices(fleet, cum_weights=weights)[0] for _ in range(TYPES_TRIED)), smaller)
        like = next((v for v in drawn if not has_stands or room.take(v.type, arrives_s, leaves_s)), None)
        if not like:
            continue
        airline = like.airline or AIRLINE
        visit = replace(
            like,
            arrival=Flight(f"{airline}{100 + 2 * number % 9900}", arrives_s),
            departure=Flight(f"{airline}{101 + 2 * number % 9900}", leaves_s),
        )
        yield from visit.seen_from(from_s) if has_stands or arrives_s >= from_s else ()
