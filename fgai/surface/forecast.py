"""When each movement will reach each of its samples, if all keep their orders and none dawdles."""

import math
from collections.abc import Container, Sequence

import numpy as np

from fgai.geometry.footprint import Indices
from fgai.geometry.points import Floats
from fgai.surface.movement import NEVER_S, Movement, Run, Wake

STALLED_S = 1e5  # how long an obstacle is taken to stay
WAKE_SPARE_S = 2.0

Forecast = dict[Movement, Floats]


def forecast(
    moves: Sequence[Movement],
    now_s: float,
    pause_s: float,
    paused: Container[Movement],
    without: Movement | None,
) -> Forecast:
    """The `paused` that are on the ground first wait for `pause_s`. Nobody waits for `without`."""
    starts = dict(zip(moves, np.cumsum([0, *(len(move.free_s) for move in moves)]).tolist(), strict=False))
    if without:
        starts.pop(without, None)
    bounds = {
        move: earliest_s(move, now_s, pause_s * (move.committed >= 0 and move in paused)) for move in moves
    }
    waits = {move: _waits(move, bounds[move], starts) for move in moves if move.orders}
    times = {move: paced(move, bounds[move]) for move in moves}
    ahead_s = np.concatenate([*times.values(), [-NEVER_S]])  # of the samples that are yet to be reached
    for move, start in starts.items():
        ahead_s[start : start + move.at + 1] = -NEVER_S
    order, is_settled = sorted(waits, key=lambda move: move.start_s), False
    while not is_settled:  # ends, as the orders form no ring
        is_settled = True
        for move in order:
            gates, needs, after_s = waits[move]
            if ((least_s := ahead_s[needs] + after_s) > times[move][gates] + 0.01).any():
                np.maximum.at(bounds[move], gates, least_s)
                times[move], is_settled = paced(move, bounds[move]), False
                if (start := starts.get(move)) is not None:
                    ahead_s[start + move.at + 1 : start + len(move.free_s)] = times[move][move.at + 1 :]
    return times


def _waits(move: Movement, bounds: Floats, starts: dict[Movement, int]) -> tuple[Indices, Indices, Floats]:
    """Each sample of its own that waits, for which of the others', and how long after. May raise `bounds`."""
    leaders, counts, gates, needs, wakes = move.steps
    firsts = np.repeat([starts.get(leader, -(2**40)) for leader in leaders], counts)
    more = []
    for leader, wake in wakes:
        if move.committed < (gate := wake.follower.gate):
            if wake.leader.moment_s is not None:
                bounds[gate] = max(bounds[gate], after_wake_s(wake, None))
            elif leader in starts:
                gap_s = wake.leader.lead_s + wake.seconds + WAKE_SPARE_S - wake.follower.lead_s
                more.append((gate, starts[leader] + wake.leader.gate, gap_s))
    own, theirs, gaps_s = np.array(more).reshape(-1, 3).T
    return (
        np.append(gates, own.astype(np.intp)),
        np.append(np.maximum(firsts + needs, -1), theirs.astype(np.intp)),
        np.append(move.headways_s[gates], gaps_s),
    )


def after_wake_s(wake: Wake, leader_times_s: Floats | None) -> float:
    """When the follower may reach its gate."""
    return moment_s(wake.leader, leader_times_s) + wake.seconds + WAKE_SPARE_S - wake.follower.lead_s


def earliest_s(move: Movement, now_s: float, pause_s: float) -> Floats:
    """For each sample, a time before which it will not be reached, others aside."""
    bounds = np.full(len(move.free_s), -NEVER_S)
    if move.at < 0 or move.next_s == 0.0:
        bounds[0] = move.start_s if move.at < 0 <= move.committed else max(move.start_s, now_s)
    elif move.at + 1 < len(bounds):
        bounds[move.at + 1] = move.next_s
    if pause_s and move.committed + 2 < len(bounds) and not _is_rolling(move):
        bounds[move.committed + 1] = paced(move, bounds)[move.committed + 1] + pause_s
    if move.stalled_at is not None:
        bounds[max(move.stalled_at, move.at) + 1] = now_s + STALLED_S
    return bounds


def _is_rolling(move: Movement) -> bool:
    return any(first <= move.committed <= last for first, last in move.route.blocks)


def paced(move: Movement, bounds: Floats) -> Floats:
    return np.maximum.accumulate(bounds - move.free_s) + move.free_s


def moment_s(run: Run, times_s: Floats | None) -> float:
    """`times_s` are those of its move, unless that has finished."""
    return run.moment_s or (-math.inf if times_s is None else float(times_s[run.gate]) + run.lead_s)
