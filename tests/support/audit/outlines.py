"""Outlines that touch, and runways with two users. An outline is two crossed bars."""

from itertools import product

import numpy as np
import shapely

from tests.support.audit.field import HALF_RUNWAY_M
from tests.support.audit.run import Fault, ranges

BLOCK_S = 10
NEAR_M = 15.0  # wider gaps are not measured
TALL = 0.3  # of the length
ROLLING_MPS = 20.0  # faster than anything taxis
LOW_M = 30.0
CHUNK = 50_000


def _bars(run, rows):
    """Half sizes. A bar is a tenth of an aeroplane's length wide, or half a rotor; a vehicle is a box."""
    length, span, aeroplane = run.length[rows], run.span[rows], run.aeroplane[rows]
    width = np.where(aeroplane, length / 20, np.where(run.helicopter[rows], span / 4, span / 2))
    return (length / 2, width), (np.minimum(width, length / 2), span / 2)


def _box_gap(offset, turn, a, b):
    """The widest gap along a side of either box: never over the true gap, and not over 0 if they touch.

    `offset` and `turn` place the second box in the frame of the first; `a` and `b` are half sizes."""
    cos, sin, back = np.abs(turn.real), np.abs(turn.imag), offset * turn.conjugate()
    return np.maximum(
        np.maximum(
            np.abs(offset.real) - a[0] - b[0] * cos - b[1] * sin,
            np.abs(offset.imag) - a[1] - b[0] * sin - b[1] * cos,
        ),
        np.maximum(
            np.abs(back.real) - b[0] - a[0] * cos - a[1] * sin,
            np.abs(back.imag) - b[1] - a[0] * sin - a[1] * cos,
        ),
    )


def _between(run, row, following, share):
    point, ahead, alt = (x[row] + (x[following] - x[row]) * share for x in (run.point, run.ahead, run.alt))
    return point, np.exp(1j * np.angle(ahead)), alt


def _gap(run, a, b, pose_a, pose_b):
    """On the plan, and then in height, which does not count between two on the ground."""
    frame = pose_a[1].conjugate()
    offset, turn = (pose_b[0] - pose_a[0]) * frame, pose_b[1] * frame
    pairs = product(_bars(run, a), _bars(run, b))
    flat = np.minimum.reduce([_box_gap(offset, turn, *pair) for pair in pairs])
    above = pose_b[2] - pose_a[2]
    upright = np.abs(above) - TALL * np.where(above > 0, run.length[a], run.length[b])
    return np.where(run.ground[a] & run.ground[b], flat, np.maximum(flat, upright))


def _neighbours(run, radius):
    """(block of time, life, life) for those whose surroundings meet in it, if either has a row there."""
    following = np.minimum(np.arange(len(run.time)) + 1, len(run.time) - 1)
    following = np.where(run.life[following] == run.life, following, np.arange(len(run.time)))
    block, row = ranges(run.time // BLOCK_S, (run.until - 1) // BLOCK_S + 1)
    first = np.flatnonzero(np.diff(block, prepend=-1) | np.diff(run.life[row], prepend=-1))
    axes = run.point.real, run.point.imag
    reach = radius + NEAR_M / 2
    low = [np.minimum.reduceat((np.minimum(x, x[following]) - reach)[row], first) for x in axes]
    high = [np.maximum.reduceat((np.maximum(x, x[following]) + reach)[row], first) for x in axes]
    changes = (run.time[row] // BLOCK_S == block) | (run.until[row] // BLOCK_S <= block + 1)
    active, block, life = np.logical_or.reduceat(changes, first), block[first], run.life[row[first]]
    order = np.argsort(block, kind="stable")
    found = [np.zeros((3, 0), int)]
    for here in np.split(order, np.flatnonzero(np.diff(block[order])) + 1):
        movers = here[active[here]][:, None]
        meet = (movers < here) | ~active[here]
        for lo, hi in zip(low, high, strict=True):
            meet &= (lo[movers] <= hi[here]) & (lo[here] <= hi[movers])
        i, j = np.nonzero(meet)
        found.append(np.stack([block[here[j]], life[movers[i, 0]], life[here[j]]]))
    return np.concatenate(found, axis=1), following


def _shape(run, row):
    corners = np.array([1 + 1j, -1 + 1j, -1 - 1j, 1 - 1j])
    bars = (x * corners.real + 1j * y * corners.imag for x, y in _bars(run, row))
    placed = (run.point[row] + run.ahead[row] * bar for bar in bars)
    return shapely.union(*(shapely.Polygon(np.c_[bar.real, bar.imag]) for bar in placed))


def contacts(run):
    """The first contact of each pair; and the smallest gap on the ground, with when and whose it is."""
    radius = np.maximum(*(np.hypot(*bar) for bar in _bars(run, slice(None))))
    pairs, following = _neighbours(run, radius)
    born = np.array([run.time[life.rows.start] for life in run.lives])
    gone = np.array([run.until[life.rows.stop - 1] for life in run.lives])
    touches, close = {}, []
    for start in range(0, pairs.shape[1], CHUNK // BLOCK_S):
        block, one, other = pairs[:, start : start + CHUNK // BLOCK_S]
        time, source = ranges(
            np.maximum.reduce([block * BLOCK_S, born[one], born[other]]),
            np.minimum.reduce([(block + 1) * BLOCK_S, gone[one], gone[other]]),
        )
        a, b = run.row(one[source], time), run.row(other[source], time)
        a2, b2 = (np.where(run.until[x] == time + 1, following[x], x) for x in (a, b))
        closing = np.abs(run.point[a2] - run.point[a] - run.point[b2] + run.point[b])
        near = np.abs(run.point[a] - run.point[b]) < radius[a] + radius[b] + closing + NEAR_M
        near &= (a != a2) | (b != b2) | (run.time[a] == time) | (run.time[b] == time)
        time, a, b, a2, b2, closing = (x[near] for x in (time, a, b, a2, b2, closing))
        for x, x2 in (a, a2), (b, b2):
            closing += np.abs(run.ahead[x2] - run.ahead[x]) * radius[x] + np.abs(run.alt[x2] - run.alt[x])
        gap = _gap(run, a, b, *((run.point[x], run.ahead[x], run.alt[x]) for x in (a, b)))
        measured = np.flatnonzero(run.ground[a] & run.ground[b] & (gap < NEAR_M))
        close.append(np.stack([gap, time, a, b])[:, measured])
        steps = np.where(gap <= 0, 1, np.where(gap <= closing, np.clip(closing * 4, 1, 400), 0)).astype(int)
        step, i = ranges(np.zeros_like(steps), steps)
        share = step / steps[i]
        poses = _between(run, a[i], a2[i], share), _between(run, b[i], b2[i], share)
        for k in np.unique(i[_gap(run, a[i], b[i], *poses) <= 0]):
            lives = tuple(sorted((run.life[a[k]], run.life[b[k]])))
            if lives not in touches:
                where = "on the ground" if run.ground[a[k]] and run.ground[b[k]] else "in the air"
                ids = tuple(run.lives[life].id for life in lives)
                touches[lives] = Fault(float(time[k]), ids, f"outlines touch {where}")
    least = np.inf, None
    close = np.concatenate([np.zeros((4, 0)), *close], axis=1)
    for bound, time, a, b in close[:, np.argsort(close[0])[:300]].T:
        if max(bound, 0) >= least[0]:
            break
        if (gap := _shape(run, int(a)).distance(_shape(run, int(b)))) < least[0]:
            least = gap, Fault(time, tuple(run.lives[run.life[int(x)]].id for x in (a, b)), f"{gap:.2f} m")
    return sorted(touches.values()), *least


def _may_share(run, one, other, times, frame):
    """Whether two lives may both be on a runway at these seconds.

    Vehicles and helicopters may, unless an aeroplane lands or rolls along it. An aeroplane may line up
    behind another. Those of a group may do more, but not land or roll towards one that faces them."""
    a, b = run.row(one, times), run.row(other, times)
    rolls_a, rolls_b = (run.aeroplane[x] & (~run.ground[x] | (run.speed[x] > ROLLING_MPS)) for x in (a, b))
    rolls_a, rolls_b = (
        rolls & (np.abs((run.ahead[x] * frame).imag) < 0.2) for rolls, x in ((rolls_a, a), (rolls_b, b))
    )
    if not (run.aeroplane[a[0]] and run.aeroplane[b[0]]):
        return not (rolls_a | rolls_b).any()
    apart = run.point[b] - run.point[a]
    closes = rolls_a & ((apart / run.ahead[a]).real > 0) | rolls_b & ((apart / run.ahead[b]).real < 0)
    group = run.lives[one].group_at(times[0])
    if group is None or group != run.lives[other].group_at(times[0]):
        return not (closes | rolls_a & rolls_b).any()
    return not (closes & ((run.ahead[a] / run.ahead[b]).real < -0.5)).any()


def shared_runways(run, airfield):
    """Any part of an outline over the paving counts, on the ground or under `LOW_M`."""
    faults = []
    for name, start, end in airfield.runways:
        frame, half_m = abs(end - start) / (end - start), abs(end - start) / 2
        offset = (run.point - (start + end) / 2) * frame
        rows = np.flatnonzero((np.abs(offset.imag) < 80) & (np.abs(offset.real) < half_m + 60))
        gaps = [
            _box_gap(offset[rows], run.ahead[rows] * frame, (half_m, HALF_RUNWAY_M), bar)
            for bar in _bars(run, rows)
        ]
        rows = rows[np.minimum(*gaps) <= 0]
        rolling = rows[run.ground[rows]]
        if not len(rolling):
            continue
        rolling = rolling[np.argsort(offset.real[rolling])]
        surface = np.interp(offset.real[rows], offset.real[rolling], run.alt[rolling])
        rows = rows[run.ground[rows] | (run.alt[rows] - surface < LOW_M)]
        breaks = np.flatnonzero((np.diff(rows) != 1) | (np.diff(run.life[rows]) != 0))
        firsts, lasts = rows[np.r_[0, breaks + 1]], rows[np.r_[breaks, -1]]
        present = []
        for begin, until, life in sorted(
            zip(run.time[firsts], run.until[lasts], run.life[firsts], strict=True)
        ):
            present = [each for each in present if each[0] > begin]
            for other_until, other in present:
                times = np.arange(begin, min(until, other_until))
                if len(times) and not _may_share(run, other, life, times, frame):
                    what = f"both on runway {name} for {len(times)} s"
                    faults.append(Fault(float(begin), (run.lives[other].id, run.lives[life].id), what))
            present.append((until, life))
    return sorted(faults)
