"""Chooses how a unit gets out of the way: many alterations of course and speed are sailed at once, roughly.

Level vectors are complex: metres north + 1j * metres east of the unit.
"""

from collections.abc import Callable
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fgai.motion.limits import Limits
from fgai.motion.pilot import Manoeuvre, Pilot
from fgai.motion.sea.chart import Floats

Points = NDArray[np.complex128]

STEPS, LEAD_STEPS = 40, 10  # as far as a unit looks; and how far ahead on its way it aims, to return to it
TURNS_DEG = (0, 8, -8, 18, -18, 30, -30, 45, -45, 65, -65, 90, -90, 130, -130, 175, -175)
PACES = (1.0, 0.5, 0.0, -0.3)  # of the speed that it wants; the last is astern
HOLDS = (8, 16, 26, STEPS)  # steps
SHIFTS = (0.3, 0.6, 0.9, 1.25, 1.7, 2.4)  # berths to one side of its way, in place of a turn
_TURN, _SHIFT, _PACE, _HOLD = np.array(
    [
        *product(np.radians(TURNS_DEG), [0.0], PACES, HOLDS),
        *product([0.0], [side * shift for shift in SHIFTS for side in (1, -1)], PACES[:2], HOLDS[2:]),
    ]
).T
_DRAWN_OUT = np.array([*[1.0] * (STEPS - 1), 1.5 * STEPS])
_SOONER = np.linspace(1.0, 0.5, STEPS)
BATCHES = (16, 48, 96, 160, 240)  # where each ends, in the alterations with the cheapest first
# Costs, where falling short by the whole run is 1.
INTRUSION, AGROUND, SLOWING, ASTERN, ALTERING = 40.0, 100.0, 0.15, 0.3, 0.03
WAVERING = 3.0
MARGIN = 1.15  # of each berth, so that the unit is not back at it with the next look


class Contacts(NamedTuple):
    """Other ships: a row each, and a column for each step."""

    points: Points
    berths_m: Floats  # the distance to keep

    def intrusion(self, paths: Points, margin: float, goes_on: bool) -> Floats:
        """For each path, contact and step: how far inside the berth it comes, from 0 to 1.

        With `goes_on` the last step is drawn out, so that to put a meeting off is not to avoid it.
        """
        apart = self.points - paths[..., None, :]
        start, run = apart[..., :-1], np.diff(apart)
        share = np.clip(
            -(start * run.conj()).real / (run.real**2 + run.imag**2 + 1e-9),
            0.0,
            _DRAWN_OUT if goes_on else 1.0,
        )
        # One that is already too near may stay so, but come no nearer.
        opening_m = np.abs(np.diff(self.points)).cumsum(axis=-1) * np.linspace(0.0, 0.1, STEPS)
        keep_m = np.minimum(margin * self.berths_m, np.abs(apart[..., :1]) - 0.5 + opening_m)
        depth: Floats = np.maximum(keep_m - np.abs(start + share * run), 0.0) / (self.berths_m + 1.0)
        return depth


class Wish(NamedTuple):
    """What the unit would do if it were alone."""

    way: Points  # STEPS + LEAD_STEPS + 1 of them
    begun: Points | None  # the evasion that it is in
    speed_mps: float
    berth_m: float  # from what is in the way
    port_cost: float  # of turning to port
    waiting_cost: float  # of standing still


class Evasion(NamedTuple):
    step_s: int
    rates: Floats
    speeds_mps: Floats
    hold_s: float  # after this it turns back towards its way

    def sail(self, pilot: Pilot) -> Manoeuvre:
        seconds, samples_s = np.arange(1, STEPS * self.step_s + 1), np.arange(STEPS + 1) * self.step_s
        rates, speeds = (
            np.interp(seconds, samples_s, each).tolist() for each in (self.rates, self.speeds_mps)
        )
        for rate, speed_mps in zip(rates, speeds, strict=True):
            pilot.step(rate, speed_mps)
            yield
        while pilot.speed_mps > 0.0:
            pilot.steer(pilot.heading, 0.0, pilot.speed_mps, np.inf)
            yield


def evade(
    pilot: Pilot, step_s: int, wish: Wish, contacts: Contacts, aground: Callable[[Points, Floats], float]
) -> Evasion:
    """The best of them. Contacts and land are looked at only for those that could still be the best."""
    paths, headings, rates, speeds = _sail_all(pilot, step_s, wish)
    run_m = max(wish.speed_mps, 0.2 * pilot.limits.cruise_mps) * step_s * STEPS
    astray_m = np.abs(paths - wish.way[: STEPS + 1])
    costs = (astray_m[:, -1] + astray_m.mean(axis=1) / 2) / run_m + ALTERING * np.abs(_TURN)
    costs += wish.port_cost * (_TURN + _SHIFT < 0) + SLOWING * (1 - _PACE) + ASTERN * (_PACE < 0)
    if wish.begun is not None:
        costs += WAVERING * np.abs(paths - wish.begun[: STEPS + 1])[:, : STEPS // 2].mean(axis=1) / run_m
    costs += wish.waiting_cost * (_PACE == 0)
    goes_on = abs(wish.way[-1] - wish.way[-2]) > wish.speed_mps * step_s / 2
    reach_m = (1 + goes_on) * np.abs(paths).max(axis=0) + 2 * MARGIN * contacts.berths_m.max(
        axis=1, keepdims=True
    )
    near = (np.abs(contacts.points) < reach_m).any(axis=1)
    contacts = Contacts(*(each[near] for each in contacts))
    best, least = 0, np.inf
    for batch in np.split(np.argsort(costs, kind="stable"), BATCHES):
        if not len(batch := batch[costs[batch] < least]):
            break
        worst = (contacts.intrusion(paths[batch], MARGIN, goes_on) * _SOONER).max(axis=2)
        costs[batch] += INTRUSION * (worst / 4 + worst**2).sum(axis=1)
        for index in batch[np.argsort(costs[batch], kind="stable")].tolist():
            if costs[index] >= least:
                break
            if (cost := costs[index] + AGROUND * aground(paths[index], headings[index])) < least:
                best, least = index, cost
    return Evasion(step_s, rates[best], speeds[best], _HOLD[best] * step_s)


def _sail_all(pilot: Pilot, step_s: int, wish: Wish) -> tuple[Points, Floats, Floats, Floats]:
    limits: Limits = pilot.limits
    paths = np.zeros((len(_TURN), STEPS + 1), complex)
    headings, rates, speeds = (np.full(paths.shape, v) for v in (pilot.heading, pilot.rate, pilot.speed_mps))
    paces_mps = _PACE * np.where(_PACE < 0, min(wish.speed_mps, limits.cruise_mps), wish.speed_mps)
    asides = 1j * np.exp(1j * np.angle(wish.way[LEAD_STEPS:] - wish.way[:-LEAD_STEPS])) * wish.berth_m
    for step in range(STEPS):
        at, heading, rate, speed = paths[:, step], headings[:, step], rates[:, step], speeds[:, step]
        aim = wish.way[step + LEAD_STEPS] - at + (step < _HOLD) * _SHIFT * asides[step]
        holding = (step < _HOLD) & (_SHIFT == 0)
        back = np.angle(aim * np.exp(-1j * heading))
        error = np.where(holding, pilot.heading + _TURN - heading, back)
        wanted = np.where(
            step < _HOLD, paces_mps, np.minimum(np.abs(aim) / (LEAD_STEPS * step_s), wish.speed_mps)
        )
        change = np.clip(
            wanted - speed, -limits.deceleration_mps2 * step_s, limits.acceleration_mps2 * step_s
        )
        speeds[:, step + 1] = end = speed + change
        most = np.abs(end) / np.maximum(end**2 / limits.lateral_mps2, limits.min_radius_m)
        helm = most * step_s / limits.helm_s
        turning = np.clip(error / (limits.helm_s + 2 * step_s), rate - helm, rate + helm)
        rates[:, step + 1] = turning = np.clip(turning, -most, most)
        turn = (rate + turning) / 2 * step_s
        headings[:, step + 1] = heading + turn
        paths[:, step + 1] = at + (speed + end) / 2 * step_s * np.exp(1j * (heading + turn / 2))
    return paths, headings, rates, speeds
