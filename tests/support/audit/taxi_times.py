"""How long each taxi took, against the least that its own path allows."""

from typing import NamedTuple

import numpy as np

from tests.support.audit.run import KT

TAXI_MPS = 15 * KT
PUSH_MPS = 1.5
ALONG_MPS2 = 0.5
ACROSS_MPS2 = 0.7
YAW_PER_S = np.radians(8)
CREEP_M, CREEP_MPS = 3.0, 0.7
STEP_M = 1.0


class Taxi(NamedTuple):
    id: str
    kind: str
    begin_s: float
    took_s: float
    alone_s: float
    length_m: float
    shortest_m: float


def taxis(run, airfield):
    """In: from slowing to 15 kt to `on-stand`. Out: from `pushback` or `taxi` to the take-off roll."""
    for index, life in enumerate(run.lives):
        if life.category != "aircraft":
            continue
        begun = {}
        for event in life.events:
            name, time_s = event["event"], event["time_s"]
            if name in ("landed", "pushback", "taxi"):
                begun.setdefault("arrival" if name == "landed" else "departure", time_s)
            kind = {"on-stand": "arrival", "took-off": "departure"}.get(name)
            if kind in begun:
                begin_s = begun[kind]
                first, last = (run.row(index, int(np.ceil(each))) for each in (begin_s, time_s))
                rows = np.arange(max(first, life.rows.start), last + 1)
                if taxi := _taxi(run, airfield, life.id, kind, begin_s, rows):
                    yield taxi
            if kind:
                begun.clear()


def _taxi(run, airfield, name, kind, begin_s, rows):
    slow = np.flatnonzero(run.ground[rows] & (run.speed[rows] <= TAXI_MPS + 0.1))
    if len(slow) < 3:
        return None
    if kind == "arrival":
        rows = rows[slow[0] :]
    else:
        rows = rows[: slow[-1] + 1]
        steady = np.flatnonzero(np.diff(run.speed[rows])[:-1] <= 0.01)
        rows = rows[: steady[-1] + 2] if len(steady) else rows
    length_m = np.abs(np.diff(run.point[rows])).sum()
    if length_m < 10:
        return None
    begin_s = max(begin_s, run.time[rows[0]])
    ends = run.point[rows[[0, -1] if kind == "arrival" else [-1, 0]]]
    alone_s = _alone_s(run, rows, kind)
    return Taxi(
        name, kind, begin_s, run.time[rows[-1]] - begin_s, alone_s, length_m, airfield.shortest_m(*ends)
    )


def _alone_s(run, rows, kind):
    """With no pause anywhere, even for the tug, and nowhere slower than it really went."""
    rows = rows[np.r_[True, np.abs(np.diff(run.point[rows])) > 0.002]]
    step = np.diff(run.point[rows])
    passed = np.r_[0, np.cumsum(np.abs(step))]
    at, spacing = np.linspace(0, passed[-1], int(passed[-1] / STEP_M) + 2, retstep=True)
    heading = np.interp(at, passed, np.unwrap(np.angle(run.ahead[rows])))
    bend = np.abs(np.gradient(heading, spacing)) + 1e-9
    backward = (step / run.ahead[rows[1:]]).real < 0
    backward = backward[np.clip(np.searchsorted(passed, at) - 1, 0, len(step) - 1)]
    limit = np.minimum(np.sqrt(ACROSS_MPS2 / bend), YAW_PER_S / bend)
    limit = np.minimum(limit, np.where(backward, PUSH_MPS, TAXI_MPS))
    limit[np.flatnonzero(np.diff(backward))] = 0
    if kind == "arrival":
        limit[at > at[-1] - CREEP_M] = CREEP_MPS
    limit[-1 if kind == "arrival" else 0] = 0
    gain = 2 * ALONG_MPS2 * at
    squared = np.minimum(
        np.minimum.accumulate(limit**2 - gain) + gain,
        np.minimum.accumulate((limit**2 + gain)[::-1])[::-1] - gain,
    )
    speed = np.sqrt(np.maximum(squared, np.interp(at, passed, run.speed[rows] ** 2)))
    return float((2 * spacing / np.maximum(speed[1:] + speed[:-1], 0.5)).sum())
