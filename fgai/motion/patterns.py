"""Staying in one place."""

from math import copysign, inf, remainder, tau

from fgai.motion.limits import G_MPS2
from fgai.motion.pilot import Height, Manoeuvre, Mark, Pilot
from fgai.motion.steering import Ring

HOLDING_MPS2 = 0.58 * G_MPS2  # 30 degrees of bank
CIRCUIT_M = 300.0
CLIMB_OUT_S = 20
MARKS_A_LAP = 12
SLOW, SLOW_ROTOR_MPS = 1.25, 15.0  # times the least speed; and for a helicopter, which has none


def hold(pilot: Pilot, runway_m: float = -inf, straight_s: int = 0) -> Manoeuvre:
    """An aircraft circles for ever, well above a runway that it is near. The others stop, and mark "rest"."""
    limits = pilot.limits
    if limits.can_stop:
        while pilot.speed_mps or pilot.rate:
            pilot.step(0.0, 0.0)
            yield
        pilot.marks.append(Mark(pilot.time_s, "rest"))
        return
    speed_mps = limits.allowed_mps(pilot.speed_mps)
    if pilot.height.altitude_m < runway_m + CIRCUIT_M:
        pilot.height = Height(runway_m + CIRCUIT_M)
        straight_s = max(straight_s, CLIMB_OUT_S)
    for _ in range(straight_s):
        pilot.step(0.0, speed_mps)
        yield
    lateral_mps2 = copysign(min(limits.lateral_mps2, HOLDING_MPS2), pilot.rate + 0.005)
    while True:
        pilot.step(lateral_mps2 / max(pilot.speed_mps, 1.0), speed_mps)
        yield


def climb_in_circles(pilot: Pilot, altitude_m: float, side: int, swing: float) -> Manoeuvre:
    """Slowly and tightly, for ever. It first turns `swing` radians the other way, which shifts the circle."""
    limits = pilot.limits
    pilot.height = Height(altitude_m)
    speed_mps = limits.allowed_mps(max(SLOW * limits.min_mps, SLOW_ROTOR_MPS))
    while True:
        pilot.step(side * (-inf if swing > 0.0 else inf), speed_mps)
        swing -= abs(pilot.rate)
        yield


def orbit(pilot: Pilot, ring: Ring, speed_mps: float, laps: float | None) -> Manoeuvre:
    """Laps count once it is on the ring. Marks "round" with each part of one flown, and "done" at the end."""
    joined, flown, marked, before = False, 0.0, 0.0, 0.0
    while laps is None or flown < laps:
        sight = pilot.look(ring.centre)
        heading, drift, outside_m = ring.steer(pilot, sight)
        if joined and laps is not None:
            flown += ring.side * remainder(sight[2] - before, tau) / tau
            if flown - marked >= 1 / MARKS_A_LAP:
                pilot.marks.append(Mark(pilot.time_s, "round", value=flown - marked))
                marked = flown
        before = sight[2]
        on_course = abs(remainder(heading - pilot.heading, tau)) < 0.3
        joined = joined or (on_course and abs(outside_m) < 0.1 * ring.radius_m)
        pilot.steer(heading, drift, speed_mps, outside_m - 2 * ring.radius_m - ring.length_m)
        yield
    pilot.marks.append(Mark(pilot.time_s - 1.0, "done"))
