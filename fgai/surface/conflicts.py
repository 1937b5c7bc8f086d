"""Where two movements cannot be at once: their outlines touch, or they need one runway."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

import numpy as np

from fgai.geometry.footprint import Indices
from fgai.layout.runways import RunwayStrip
from fgai.surface.movement import Movement, Order, Run, Wake
from fgai.surface.wake import wake_gap_s

PASSED_M = 120.0  # the one before must be so far down the runway for the next to line up


@dataclass(eq=False, slots=True)
class Conflict:
    """A stretch of a new move's samples, and the first and last of the other's that each touches."""

    other: Movement
    mine: Indices
    first: Indices
    last: Indices
    runway: str = ""
    wake_after: Wake | None = None  # if the new one goes second
    wake_before: Wake | None = None
    behind: Order | None = None  # for going second, once worked out: one move is fitted at many times


class _Stretch(NamedTuple):
    move: Movement
    first: int
    last: int
    run: Run | None  # that it makes there


def conflicts(move: Movement, other: Movement, cross_together: bool) -> Iterator[Conflict]:
    """With `cross_together`, two may be on a runway that neither lands on or takes off from."""
    own_first, its_first = (max(a.at, 0) + (b.serves == a.name) for a, b in ((move, other), (other, move)))
    pairs = np.array(move.route.footprints.touching(other.route.footprints, own_first, its_first))
    passes = [pairs]
    if len(other.runs) > 1:  # one that lands and leaves comes by twice
        is_leaving = pairs[1] > (other.runs[0].last + other.runs[-1].first) // 2
        passes = [pairs[:, ~is_leaving], pairs[:, is_leaving]]
    for mine, touched in passes:
        if len(mine):
            starts = np.flatnonzero(np.diff(mine, prepend=-1))
            rows, first, last = mine[starts], touched[starts], touched[np.append(starts[1:], len(mine)) - 1]
            for run in np.split(np.arange(len(rows)), np.flatnonzero(np.diff(rows) > 1) + 1):
                yield Conflict(other, rows[run], first[run], last[run])
    for (zone, own), (other_zone, theirs) in product(_ahead(move), _ahead(other)):
        if zone is other_zone and (own.run or theirs.run or not cross_together):
            yield _in_turn(own, theirs, zone.name, on_it=True)
    yield from _overhead(move, other)
    yield from runway_turns(move, other)


def _overhead(move: Movement, other: Movement) -> Iterator[Conflict]:
    """A taxiway may pass close by a runway's end."""
    for end, flown in move.route.flown_low:
        for samples in other.route.under(flown, max(other.at, 0)) if move.at <= end else ():
            yield Conflict(other, np.array([end]), samples[:1], samples[-1:])
    for end, flown in other.route.flown_low:
        for samples in move.route.under(flown, max(move.at, 0)) if other.at <= end else ():
            ends = np.full(len(samples), end)
            yield Conflict(other, samples, ends, ends)


def runway_turns(move: Movement, other: Movement) -> Iterator[Conflict]:
    """Between landings and take-offs. On close parallels only two of a kind take turns, for the wake."""
    for own, theirs in product(move.runs, other.runs):
        runway, their_runway = own.user.runway, theirs.user.runway
        if move.at > own.last or not runway.shares_wake_with(their_runway):
            continue
        after_s, before_s = wake_gap_s(theirs.user, own.user), wake_gap_s(own.user, theirs.user)
        if not (interfere := runway.interferes_with(their_runway)) and not after_s:
            continue
        mine, others = (
            _Stretch(each, run.first, run.last if interfere else run.gate, run)
            for each, run in ((move, own), (other, theirs))
        )
        if other.at > others.last:  # only its wake is left, in which one may stand lined up
            mine = mine._replace(first=max(own.first, own.gate))
        conflict = _in_turn(mine, others, runway.name, on_it=runway == their_runway)
        if after_s and not (move.formation and move.formation is other.formation and runway == their_runway):
            conflict.wake_after, conflict.wake_before = (
                Wake(theirs, own, after_s),
                Wake(own, theirs, before_s),
            )
        yield conflict


def _ahead(move: Movement) -> Iterable[tuple[RunwayStrip, _Stretch]]:
    for zone, first, last in move.route.on_runways:
        if last >= move.at:
            own = (run for run in move.runs if first <= run.sample <= last and zone.is_of(run.user.runway))
            yield zone, _Stretch(move, first, last, next(own, None))


def _in_turn(mine: _Stretch, theirs: _Stretch, runway: str, on_it: bool) -> Conflict:
    """Two stretches that exclude each other from end to end, but that either may line up behind the other."""
    my_gate, their_gate = (
        each.run.gate if each.run and each.run.lines_up else each.first for each in (mine, theirs)
    )
    i_passed, they_passed = _passed(mine, theirs, on_it), _passed(theirs, mine, on_it)
    rows = np.unique(np.clip([mine.first, my_gate, i_passed, i_passed + 1, mine.last], mine.first, mine.last))
    first = np.where(rows <= i_passed, theirs.first, max(their_gate, theirs.first))
    return Conflict(theirs.move, rows, first, np.where(rows < my_gate, they_passed, theirs.last), runway)


def _passed(leader: _Stretch, follower: _Stretch, on_it: bool) -> int:
    """The leader's last sample that keeps the follower from lining up. Beyond it, it is sure to go on."""
    if not (follower.run and follower.run.lines_up):
        return leader.last
    passed = max(leader.first, leader.run.gate if leader.run else 0)
    if on_it:
        start, own = follower.run.user.runway.start, leader.move.route.footprints
        waiting = follower.move.route.footprints.middles[
            min(follower.first, follower.run.sample) : follower.run.gate
        ]
        furthest_m = ((waiting - start.point) / start.direction).real.max()
        stretch = slice(leader.first, leader.last + 1)
        is_behind = ((own.middles[stretch] - start.point) / start.direction).real < furthest_m + PASSED_M
        is_coming = (own.directions[stretch] / start.direction).real < -0.9
        passed = max(passed, leader.first + int(np.flatnonzero(is_behind | is_coming).max(initial=0)))
    return min(passed, leader.last)
