"""Tells from an aircraft's flight that it means to land, where, and when."""

import math

from fgai.atc.aerodrome import Aerodrome
from fgai.atc.radar.plots import Intent, Plot
from fgai.geometry.turns import Turns
from fgai.layout.runways import TOUCHDOWN_S, RunwayDirection, why_unfit
from fgai.motion.terminal.approach import SHORTEST_FINAL_S
from fgai.motion.terminal.flight_path import turn_radius_m
from fgai.world.geodesy import MPS_PER_KT

FINAL_S, SURE_S = 330.0, 120.0  # of flight: on a runway in use, and on any other
FINAL_HALF_M, SPLAY = 200.0, 0.13
STEEPEST, OVER_M = 0.085, 150.0
ALIGNED, CIRCUIT_ALIGNED = math.radians(35.0), math.radians(30.0)
CIRCUIT_S, CIRCUIT_HEIGHT_M = 65.0, (90.0, 650.0)  # of flight from the centre line, and over the airport
CLIMBS_MPS, SLOWEST_MPS = 2.5, 15.0


def intent_of(plot: Plot, aerodrome: Aerodrome) -> Intent | None:
    if plot.pose.on_ground or plot.pose.speed_mps < SLOWEST_MPS:
        return None
    plan, place, icao = aerodrome.runways, plot.place(aerodrome.layout.plane), aerodrome.layout.icao
    asked = plot.asked_for[1] if plot.asked_for and plot.asked_for[0] == icao else None
    in_use = [each for each in dict.fromkeys([asked, plan.atis, plan.landing, *plan.relievers]) if each]
    height_m, finals = plot.pose.alt_m - aerodrome.ground_m, {}
    for runway in aerodrome.router.junctions if plot.climb_mps < CLIMBS_MPS else ():
        seen = runway.start.sees(place.point) - runway.threshold.displaced_m
        out_m, reach_m = max(-seen.real, 0.0), (FINAL_S if runway in in_use else SURE_S) * plot.pose.speed_mps
        is_within = (
            -reach_m < seen.real < runway.length_m / 2 and abs(seen.imag) < FINAL_HALF_M + SPLAY * out_m
        )
        if is_within and height_m < OVER_M + STEEPEST * out_m and _turn(place.angle, runway) < ALIGNED:
            is_near = runway == asked and abs(seen.imag) < SPLAY * out_m / 2
            finals[runway] = abs(seen.imag) * (0.2 if is_near else 1.0), out_m
    if finals:
        runway = min(finals, key=finals.__getitem__)
        return _timed(plot, aerodrome, runway, "final", finals[runway][1])
    likely = (each for each in in_use if plot.climb_mps < CLIMBS_MPS and not why_unfit(each, plot.type, True))
    legs = ((runway, _circuit_leg(plot, aerodrome, runway)) for runway in ([asked] if asked else likely))
    found, leg = next((each for each in legs if each[1]), (asked, "inbound"))
    if not found:
        return None
    final_m = SHORTEST_FINAL_S * _threshold_mps(plot, aerodrome, found) * (1.0 if leg != "inbound" else 1.7)
    if leg == "base":
        seen = found.start.sees(place.point)
        return _timed(plot, aerodrome, found, leg, 0.9 * (abs(seen.imag) - seen.real))
    if leg == "downwind":
        seen = found.start.sees(place.point)
        final_m = max(final_m, -seen.real)
        return _timed(plot, aerodrome, found, leg, seen.real + 2 * final_m + abs(seen.imag))
    turns = Turns.between(place, found.place(-final_m), turn_radius_m(plot.type, plot.pose.speed_mps))
    return _timed(plot, aerodrome, found, leg, max(turns.length_m + final_m, height_m / STEEPEST))


def _circuit_leg(plot: Plot, aerodrome: Aerodrome, runway: RunwayDirection) -> str:
    place, wide_m = plot.place(aerodrome.layout.plane), CIRCUIT_S * plot.pose.speed_mps
    seen, (low_m, high_m) = runway.start.sees(place.point), CIRCUIT_HEIGHT_M
    if not (low_m < plot.pose.alt_m - aerodrome.ground_m < high_m and 300.0 < abs(seen.imag) < wide_m):
        return ""
    if -3 * wide_m < seen.real < runway.length_m and _turn(place.angle + math.pi, runway) < CIRCUIT_ALIGNED:
        return "downwind"
    inward = place.angle + math.copysign(math.pi / 2, seen.imag)
    return "base" * (-3 * wide_m < seen.real < -500.0 and _turn(inward, runway) < 2 * CIRCUIT_ALIGNED)


def _turn(angle: float, runway: RunwayDirection) -> float:
    return abs(math.remainder(angle - runway.start.angle, math.tau))


def _threshold_mps(plot: Plot, aerodrome: Aerodrome, runway: RunwayDirection) -> float:
    usual_mps = aerodrome.world.wind.ground_mps(
        plot.type.approach_speed_kt * MPS_PER_KT, runway.threshold.heading_deg
    )
    return min(plot.pose.speed_mps, usual_mps)


def _timed(plot: Plot, aerodrome: Aerodrome, runway: RunwayDirection, leg: str, way_m: float) -> Intent:
    speed_mps, slow_mps = plot.pose.speed_mps, _threshold_mps(plot, aerodrome, runway)
    soonest_s, latest_s = (way_m / mps + TOUCHDOWN_S for mps in (speed_mps, (2 * slow_mps + speed_mps) / 3))
    return Intent(aerodrome.layout.icao, runway, leg, way_m, soonest_s, latest_s)
