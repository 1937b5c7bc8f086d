"""Who serves which objective: as many objectives as can be, best first, with the nearest groups."""

from collections import deque
from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from fgai.world.geodesy import Point

G = TypeVar("G", bound=Hashable)
Mask = NDArray[np.bool_]  # with a place for each group

FAR_M = 1e8  # further than any two places on Earth


@dataclass(eq=False)
class Demand(Generic[G]):
    place: Point
    worths: Mapping[G, float]  # of the groups that are able. Demands of one type share the mapping
    present: Sequence[G] = ()  # those that serve it now, the first to come first
    wants: float = 0.0  # spare groups join until their worth adds up to this
    barred: Collection[G] = ()

    def takes(self, group: G) -> bool:
        return group in self.worths and group not in self.barred


def allocate(demands: Sequence[Demand[G]], places: Mapping[G, Point]) -> list[list[G]]:
    """The groups for each demand, the demands being best first. While nothing changes, nobody moves."""
    roster = _Roster(demands, places)
    for rank in range(len(demands)):
        roster.make_room(rank)
    teams: list[list[G]] = [[] for _ in demands]
    for group, rank in roster.served.items():
        teams[rank].append(group)
    for rank, (demand, team) in enumerate(zip(demands, teams, strict=True)):
        worth, spare = sum(demand.worths[group] for group in team), roster.choices(rank, roster.free)
        while worth < demand.wants and (helper := next(spare, None)) is not None:
            roster.send(helper, rank)
            worth += demand.worths[helper]
            team.append(helper)
    for demand, team in zip(demands, teams, strict=True):  # one that is wanted nowhere else stays
        team += [group for group in demand.present if group not in roster.served and demand.takes(group)]
    return teams


class _Roster(Generic[G]):
    """Distances are measured only for a demand that needs a new group, and to those that it can have."""

    def __init__(self, demands: Sequence[Demand[G]], places: Mapping[G, Point]) -> None:
        self.served: dict[G, int] = {}
        self.free: Mask = np.ones(len(places), bool)
        self._demands, self._groups = demands, list(places)
        self._row_of = {group: row for row, group in enumerate(places)}
        self._points = np.array(list(places.values()), float).reshape(-1, 3)
        self._movable: Mask = np.ones(
            len(places), bool
        )  # false once it is known that no other can replace it
        self._able: dict[int, Mask] = {}
        self._present_rank = np.full(len(places), len(demands))
        for rank, demand in enumerate(demands):
            self._present_rank[self._rows(demand.present)] = rank
            if id(demand.worths) not in self._able:
                self._able[id(demand.worths)] = np.array([group in demand.worths for group in places], bool)

    def send(self, group: G, rank: int) -> None:
        self.served[group], self.free[self._row_of[group]] = rank, False

    def choices(self, rank: int, among: Mask) -> Iterator[G]:
        """Its own; then the nearest; last of all those that help with a greater objective."""
        demand = self._demands[rank]
        yield from (each for each in demand.present if demand.takes(each) and among[self._row_of[each]])
        others = among & self._able[id(demand.worths)]
        others[self._rows([*demand.present, *demand.barred])] = False
        if len(rows := others.nonzero()[0]):
            metres = np.linalg.norm(self._points[rows] - demand.place, axis=1)
            for place in (metres + FAR_M * (self._present_rank[rows] < rank)).argsort(kind="stable"):
                yield self._groups[rows[place]]

    def make_room(self, newcomer: int) -> None:
        """An augmenting path: a greater objective gives up its group only if it gets another."""
        wanted_by: dict[G, tuple[int, G | None]] = {}  # and the group that the wanting one would give up
        queue: deque[tuple[int, G | None]] = deque([(newcomer, None)])
        while queue:
            rank, held = queue.popleft()
            if (freed := next(self.choices(rank, self.free), None)) is not None:
                self._movable[self._rows(wanted_by)] = True
                wanted_by[freed] = rank, held
                while freed is not None:
                    rank, held = wanted_by[freed]
                    self.send(freed, rank)
                    freed = held
                return
            for group in list(self.choices(rank, self._movable)):
                wanted_by[group], self._movable[self._row_of[group]] = (rank, held), False
                queue.append((self.served[group], group))

    def _rows(self, groups: Collection[G]) -> list[int]:
        return [self._row_of[group] for group in groups if group in self._row_of]
