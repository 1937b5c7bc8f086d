"""The flight that follows a take-off roll."""

import random

import numpy as np

from fgai.airport.geometry.path import Place
from fgai.traffic.movement.air import SLOW_MPS, Flying, State, fly_away
from fgai.traffic.movement.driver import Driver

AWAY_S = 900  # it is removed long before, unless somebody watches
AWAY_M = 4000.0
JET_TURN, SLOW_TURN = 0.6, 1.3  # radians, at the most


def climb_out(driver: Driver, chance: random.Random) -> Flying:
    along_m, speed_mps = driver.state(driver.end_s)
    rows = driver.rows(np.array([along_m, max(along_m - speed_mps, 0.0)]), np.array([speed_mps, speed_mps]))
    middle, angle, alt_m, pitch_deg, roll_deg, _ = (column[0].item() for column in rows)
    uphill_mps = max(float(rows.alts_m[0] - rows.alts_m[1]), 0.0)
    start = State(driver.end_s, Place(middle, angle), alt_m, speed_mps, uphill_mps + 0.3, pitch_deg, roll_deg)
    turn = (
        chance.choice((-SLOW_TURN, SLOW_TURN))
        if speed_mps < SLOW_MPS
        else chance.uniform(-JET_TURN, JET_TURN)
    )
    return fly_away(driver.way.type, start, turn, alt_m + AWAY_M, AWAY_S)
