"""Who serves which objective: as many objectives as can be, best first, with the nearest groups."""

import math
from collections import deque
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

G = TypeVar("G", bound=Hashable)


class Offer(NamedTuple):
    distance_m: float
    worth: float = 1.0


@dataclass(eq=False)
class Demand(Generic[G]):
    offers: Mapping[G, Offer]  # from the groups that are able and may come
    present: Sequence[G] = ()  # those that serve it now, the first to come first
    wants: float = 0.0  # spare groups join until their worth adds up to this


def allocate(demands: Sequence[Demand[G]]) -> list[list[G]]:
    """The groups for each demand, the demands being best first. While nothing changes, nobody moves."""
    rank_of = {group: rank for rank, demand in enumerate(demands) for group in demand.present}

    def preference(rank: int) -> list[G]:
        """Its own; then the nearest; last of all those that help with a greater objective."""
        offers = demands[rank].offers
        own = [group for group in demands[rank].present if group in offers]
        others = (group for group in offers if rank_of.get(group) != rank)
        return own + sorted(others, key=lambda g: (rank_of.get(g, math.inf) < rank, offers[g].distance_m))

    choices = [preference(rank) for rank in range(len(demands))]
    served: dict[G, int] = {}
    stuck: set[G] = set()
    for rank in range(len(demands)):
        _make_room(rank, choices, served, stuck)
    teams: list[list[G]] = [[] for _ in demands]
    for group, rank in served.items():
        teams[rank].append(group)
    for rank, (demand, team) in enumerate(zip(demands, teams, strict=True)):
        worth = sum(demand.offers[group].worth for group in team)
        for group in choices[rank]:
            if group not in served and worth < demand.wants:
                served[group], worth = rank, worth + demand.offers[group].worth
                team.append(group)
    for group, rank in rank_of.items():  # one that is wanted nowhere else stays
        if group not in served and group in demands[rank].offers:
            teams[rank].append(group)
    return teams


def _make_room(newcomer: int, choices: Sequence[Sequence[G]], served: dict[G, int], stuck: set[G]) -> None:
    """An augmenting path: a greater objective gives up its group only if it gets another."""
    wanted_by: dict[G, tuple[int, G | None]] = {}  # and the group that the wanting one would give up
    queue: deque[tuple[int, G | None]] = deque([(newcomer, None)])
    while queue:
        rank, held = queue.popleft()
        for group in choices[rank]:
            if group in wanted_by or group in stuck:
                continue
            wanted_by[group] = rank, held
            if group in served:
                queue.append((served[group], group))
                continue
            freed: G | None = group
            while freed is not None:
                served[freed], freed = wanted_by[freed]
            return
    stuck.update(wanted_by)
